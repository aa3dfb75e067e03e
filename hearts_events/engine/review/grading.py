"""Each move of a hand, graded from what its player had seen."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.steps import Moment, due_in, moments_of, own_cards, standing_in
from hearts_events.engine.review.position import SeatPosition, alike_cards, position_of
from hearts_events.engine.review.reasons import reason
from hearts_events.engine.review.results import EFFORTS, FAULTS, Grade, Move, Option
from hearts_events.engine.review.search import Choice, Estimate, canonical, scale_of, weigh
from hearts_events.errors import RefusedError
from hearts_events.events.decisions import Event, seq_of
from hearts_events.events.observations import CardPlayed, CardsPassed, HandDealt, misfit
from hearts_events.game.seat_view import View, seat_views
from hearts_events.kernel.playouts import SHOOTER
from hearts_events.rules.cards import BIT, cards_in, union
from hearts_events.wording import sentence

_BEYOND_THE_MARGIN = 2 / 3  # The share of a grade's size that a loss, less its margin, must reach.


class _Decision(NamedTuple):
    move: Move  # Not graded yet.
    views: Sequence[View]
    offsets: tuple[int, ...] = ()


def grade_hand(
    game: AuditedGame, entry: HandResult, seats: Sequence[int], effort: float, seed: int
) -> list[Move]:
    rules = game.record.rules

    def graded(decision: _Decision) -> Move:
        move, views, offsets = decision
        try:
            position = position_of(rules, views, move.seat, seed, offsets, standing_in(entry))
            return move.model_copy(update=_verdict(position, move.cards, effort))
        except RefusedError as why:
            return move.model_copy(update={"reason": sentence(str(why))})

    moments = list(moments_of(game, entry))
    decisions = [each for seat in seats for each in _decisions(game, entry, moments, seat)]
    places = {game.record.addresses[moment.at]: moment.at for moment in moments}
    decisions.sort(key=lambda decision: places[decision.move.address])
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return list(threads.map(graded, decisions))


def cost_instead(game: AuditedGame, move: Move, cards: Sequence[str]) -> float:
    """What other cards would have cost in the place of a move that was graded."""
    entry = game.entries[move.hand - 1]
    decisions = _decisions(game, entry, list(moments_of(game, entry)), move.seat)
    _, views, offsets = next(each for each in decisions if each.move.address == move.address)
    position = position_of(game.record.rules, views, move.seat, 0, offsets, standing_in(entry))
    return float(_verdict(position, cards, EFFORTS["normal"])["loss"])


def views_of(entry: HandResult, events: Sequence[Event], seat: int) -> list[View]:
    """The seat's view before any of the events, and after each."""
    rules, start = entry.log.record.rules, HandDealt()
    return list(seat_views(rules, [start, *events], seat, due_in(entry), own_cards(entry, seat)))


def _decisions(
    game: AuditedGame, entry: HandResult, moments: Sequence[Moment], seat: int
) -> Iterator[_Decision]:
    rules, events = game.record.rules, [moment.event for moment in moments]
    views = views_of(entry, events, seat)

    def move(place: int, **fields: Any) -> Move:
        address = game.record.addresses[moments[place].at]
        where = {"seq": seq_of(address), "address": address, "hand": entry.log.number}
        return Move(**where | fields, seat=seat)

    passes = {
        place: event
        for place, event in enumerate(events)
        if isinstance(event, CardsPassed) and event.seat == seat != event.to
        if event.cards and not misfit(event, rules.players)
    }
    if passes:
        going = [((e.to - seat) % rules.players, c) for e in passes.values() for c in e.cards or ()]
        offsets, cards = zip(*sorted(going, key=lambda each: each[0]), strict=True)
        made = move(min(passes), trick=None, kind="pass", cards=cards)
        yield _Decision(made, views_of(entry, [], seat), offsets)
    for place, event in enumerate(events):
        if isinstance(event, CardPlayed) and event.seat == seat:
            trick = len(views[place].table.tricks) + 1
            made = move(place, trick=trick, kind="play", cards=[event.card])
            yield _Decision(made, before_playing(entry, views[: place + 1], seat))


def before_playing(entry: HandResult, views: list[View], seat: int) -> list[View]:
    """An opener had picked up their cards, even if the log shows nothing of the pass."""
    table, own = views[-1].table, own_cards(entry, seat)[1]
    if table.begun or not own:
        return views
    held = tuple(own if s == seat else cards & ~own for s, cards in enumerate(table.held))
    return [*views[:-1], views[-1]._replace(table=table._replace(held=held))]


def _verdict(position: SeatPosition, cards: Sequence[str], effort: float) -> dict[str, Any]:
    chosen = tuple(BIT[card] for card in cards)
    if not all(chosen):
        raise RefusedError("the log does not show the card")
    if union(chosen) & ~position.choices or len(set(chosen)) < len(chosen):
        raise RefusedError("the rules did not allow this, so it is a matter for the audit")
    estimates = weigh(position, effort, chosen)
    same = canonical(position, chosen, alike_cards(position))
    played = next(each for each in estimates if each.cards == same)._replace(cards=chosen)
    best = estimates[0]
    loss = round(played.cost, 2)
    margin = round(played.margin, 2)
    grade = _grade(position, loss, margin)
    why = reason([position], played, best) if grade in FAULTS else None
    others = [each for each in estimates if not position.offsets or each.cards != same]
    return {
        "best": _names(best.cards) if loss else list(cards),
        "loss": loss,
        "margin": margin,
        "grade": grade,
        "reason": why and why.text,
        "theme": why and why.theme,
        "options": options_of(position, [played, *others] if position.offsets else others, cards),
    }


def _grade(position: SeatPosition, loss: float, margin: float) -> Grade:
    if position.choices.bit_count() == (len(position.offsets) or 1):
        return "forced"
    if not loss:
        return "best"
    for grade, least in FAULTS.items():
        size = least * scale_of(position.rules)
        if loss >= size and loss - margin >= _BEYOND_THE_MARGIN * size:
            return grade
    return "good"


def options_of(
    position: SeatPosition, estimates: Sequence[Estimate], first: Sequence[str] = ()
) -> list[Option]:
    """Best first, and `first` before its equals. Equivalent cards are each listed."""
    if not position.offsets:
        runs = {run[0]: run for run in alike_cards(position)}
        estimates = [e._replace(cards=(card,)) for e in estimates for card in runs[e.cards[0]]]
    options = [
        Option(
            cards=_names(e.cards),
            points=round(e.points, 2) + 0.0,
            cost=round(e.cost, 2),
            win=e.win and round(e.win, 3),
            moon=round(moon_chance(position, e), 2),
        )
        for e in estimates
    ]
    return sorted(options, key=lambda option: (option.cost, option.cards != list(first)))


def moon_chance(position: SeatPosition, estimate: Estimate) -> float:
    return float((estimate.outcomes[SHOOTER] == position.seat).mean())


def _names(cards: Choice) -> list[str]:
    return [cards_in(card)[0] for card in cards]
