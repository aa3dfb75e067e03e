"""Stored reviews whose grades are made up, so that no test rests on the engine's judgement."""

from helpers import simulated

import hearts_events as he
from hearts_events.engine.review.results import Move, Option
from hearts_events.services.keeping.store import audited
from hearts_events.services.table.reviewing import Review


def option(cards, cost):
    return Option(cards=cards, points=0, cost=cost, win=None, moon=0)


def game_with_mistakes(store, name, mistakes):
    """Each theme and loss goes to one of seat 0's choices in hand 2. Any other card was best."""
    game = store.new([name, "Ben", "Cat", "Dan"])
    store.append(game, simulated("standard", 4, 3)[1:])
    events = store.load(game).events
    choices = (s for s in he.replay(events) if s.hand == 2 and s.to_move == 0 and s.legal[1:])
    moves = []
    for (theme, loss), state in zip(mistakes, choices, strict=False):
        seq, played = state.seq + 1, events[state.seq + 1].card
        costs = {card: 0 for card in state.legal if card != played} | {played: loss}
        options = [option([card], cost) for card, cost in costs.items()]
        place = {"seq": seq, "address": seq, "hand": 2, "trick": len(state.tricks) + 1, "seat": 0}
        grade = {"loss": loss, "margin": 0.1, "grade": "mistake", "theme": theme, "reason": "Why."}
        moves.append(Move(**place, **grade, kind="play", cards=[played], options=options))
    Review(audited(store, game), store)._keep(2, moves)
    return game, moves
