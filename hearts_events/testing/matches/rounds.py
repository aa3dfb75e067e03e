"""Playing a round: a deal for each pass of the rules' cycle, as one game for each rotation.

There is a rotation for each bot. In each, the cards stay where they are and the bots move on by
one seat, so every bot holds each seat's cards exactly once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import permutations
from random import Random
from typing import NamedTuple

import msgspec

from hearts_events.engine.simulation.games import shuffled
from hearts_events.events.decisions import Event
from hearts_events.events.observations import EndReported, GameStarted, MoonChosen, ScoreReported
from hearts_events.game.core.passing import pass_due
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.ending import added, leaders
from hearts_events.game.passing import can_pass
from hearts_events.game.reducer import Due
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.reading.known.event_log import write
from hearts_events.rules.model import Rules
from hearts_events.testing.matches.answers import FaultError, cards_answered, random_cards
from hearts_events.testing.matches.entrants import Entrant
from hearts_events.testing.matches.hand import Deal, MatchHand, Question
from hearts_events.testing.matches.players import Player, seated
from hearts_events.testing.matches.results import Fault, Faults, Played
from hearts_events.wording import number_ranges

_USUAL_CYCLE = Rules().pass_cycle


class Plan(NamedTuple):
    """Everything that decides a match. Its rules come from `without_an_end`."""

    rules: Rules
    entrants: tuple[Entrant, ...]
    deals: int
    seed: int
    seconds: float
    keeps_log: bool

    @property
    def rounds(self) -> range:
        return range(-(-self.deals // len(self.rules.pass_cycle)))


def without_an_end(rules: Rules) -> Rules:
    """If the totals could end a game, one rotation would play a deal that another did not."""
    return replace(rules, target=None, hands=None, minutes=None, exact_totals=())


def play_rounds(plan: Plan, rounds: range) -> Iterator[Played]:
    """Close it if you stop early, to end the bots' processes."""
    with ExitStack() as stack:
        players = [seated(entrant, plan.seconds, stack) for entrant in plan.entrants]
        for number in rounds:
            yield _Round(plan, players, number).play()


def _deal(plan: Plan, index: int) -> Deal:
    rules, rng = plan.rules, Random(f"{plan.seed}/{index}")
    direction = pass_due(rules.pass_cycle, index)
    if direction == "any":
        direction = pass_due([way for way in _USUAL_CYCLE if can_pass(way, rules.players)], index)
    opener = to_the_left(rules.players, 0, index)
    return Deal(
        number=index + 1,
        cards=shuffled(rules, rng),
        seed=rng.getrandbits(48),
        hand=index % len(rules.pass_cycle) + 1,
        due=Due(direction, opener if rules.table.opening_rotates else None),
        opener=opener,
    )


class _Round:
    def __init__(self, plan: Plan, players: Sequence[Player], number: int) -> None:
        self._plan, self._players, self._number = plan, players, number
        size = len(plan.rules.pass_cycle)
        indexes = range(plan.deals)[number * size : (number + 1) * size]
        self._deals = [_deal(plan, index) for index in indexes]
        # Whom a bot follows matters, and rotating never changes that, so each round has its order.
        orders = list(permutations(range(1, len(players))))
        self._order = (0, *orders[number % len(orders)])
        self._points = [[0] * len(players) for _ in self._deals]
        self._faults = [Faults() for _ in players]

    def play(self) -> Played:
        events = [event for rotation in range(len(self._players)) for event in self._game(rotation)]
        return Played(self._points, self._faults, write(events) if self._plan.keeps_log else "")

    def _game(self, rotation: int) -> Iterator[Event]:
        plan, rules, rotations = self._plan, self._plan.rules, len(self._players)
        bot_at = [self._order[(seat + rotation) % rotations] for seat in range(rules.players)]
        game = self._number * rotations + rotation
        deals = number_ranges(deal.number for deal in self._deals)
        yield GameStarted(
            players=tuple(plan.entrants[bot].name for bot in bot_at),
            rules=rules.name,
            title=f"Match with seed {plan.seed}, deals {deals}, rotation {rotation + 1}",
        )
        totals = (0,) * rules.players
        for deal, points_by_bot in zip(self._deals, self._points, strict=True):
            hand = MatchHand(rules, deal, game * len(rules.pass_cycle) + deal.hand - 1, totals)
            for question in hand.questions():
                hand.take(question, self._cards(bot_at[question["seat"]], game, hand, question))
            score = score_hand(rules, haul_of(rules, hand.state.tricks))
            totals = added(totals, score.points)
            for bot, points in zip(bot_at, score.points, strict=True):
                points_by_bot[bot] += points
            if plan.keeps_log:
                yield from hand.events()
            if score.shooter is not None and rules.moon == "choose":
                yield MoonChosen(choice="add")
            yield ScoreReported(points=score.points, totals=totals)
        yield EndReported(winners=leaders(rules, totals))

    def _cards(self, bot: int, game: int, hand: MatchHand, question: Question) -> list[str]:
        try:
            return cards_answered(hand, question, self._players[bot](hand, question))
        except FaultError as error:
            # Seeded by the position alone, so that two copies of a faulty bot still tie.
            rng = Random(f"{hand.deal.seed}/{question['held']}")
            fault = Fault(
                kind=error.kind,
                message=str(error),
                deal=hand.deal.number,
                game=game + 1,
                hand=hand.deal.hand,
                trick=len(hand.state.tricks) + 1 if question["ask"] == "play" else None,
                seat=question["seat"],
                question=msgspec.json.decode(msgspec.json.encode(question)),
                played=random_cards(question, rng),
                errors=error.errors,
            )
            self._faults[bot].add(Counter([fault.kind]), [fault])
            return fault.played
