"""Games made of real hands, whose totals come to the edges of the rules for ending."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from operator import add
from random import Random
from typing import NamedTuple

from hearts_events.game.core.ending import Standing, by_side, game_ends, limit_met
from hearts_events.game.core.points import moon_points, shooter_of
from hearts_events.game.ending import Row, carried
from hearts_events.game.scoring import score_hand
from hearts_events.rules.model import Rules
from hearts_events.rules.table import ADD, NEVER
from hearts_events.testing.conformance.histories import History, turned

_GAMES, _MOST_HANDS = 48, 60
_LAST_STANDINGS = 3  # Of each game, as those are within a hand of its end.
_HANDS_TO_CHOOSE_FROM = 6
_HANDS_TRIED = 250
_EXAMPLES_OF_A_SHAPE = 2
_ROUNDS_BEFORE_THE_END = 4


class _PlayedHand(NamedTuple):
    """For a moon, `points` and `by_side` are those of adding it."""

    history: History
    shooter: int | None
    points: Row
    by_side: list[int]


def _near(difference: int) -> int:
    return -2 if difference < -2 else 2 if difference > 2 else difference


class Games:
    """Every standing here is one that these hands lead to, with the game not yet over."""

    def __init__(self, rules: Rules, histories: Sequence[History], rng: Random) -> None:
        self._rules, self._table, self._rng = rules, rules.table, rng
        from_every_seat = (
            each.turned(places) for each in histories for places in range(rules.players)
        )
        self._hands = list(map(self._scored, from_every_seat))
        self._moons = [hand for hand in self._hands if hand.shooter is not None]
        plain = {hand.points: hand for hand in self._hands if hand.shooter is None}
        self._varied = [*plain.values()] or self._moons
        self.start = Standing((0,) * rules.players)
        tastes = (self._evenness, self._race_for_first, self._race_for_first, lambda totals: 0)
        early = [self._game(self.start, taste) for taste in tastes]
        late = self._near_the_end()
        games = [self._game(late, tastes[number % len(tastes)]) for number in range(_GAMES)]
        self.early = sorted((each for game in early for each in game), key=lambda s: s.hands_played)
        self._late = [self.start, *(each for game in games for each in game[-_LAST_STANDINGS:])]

    def edges(self) -> tuple[list[tuple[Standing, Row]], list[tuple[Standing, History]]]:
        """Points that take the totals to each edge, and moons that are shot at each."""
        endings = list(self._endings(self._late))
        overtime = [
            after
            for before, points in endings
            if (after := self._after(before, points))
            and limit_met(self._table, before, after.totals)
        ]
        endings += self._endings(overtime)
        return endings, [*self._moons_at_edges(self._late), *self._moons_at_edges(overtime)]

    def _scored(self, history: History) -> _PlayedHand:
        shooter = shooter_of(self._table, history.taken)
        if shooter is None:
            points = score_hand(self._rules, history.taken).points
        else:
            points = tuple(moon_points(self._table, history.taken, shooter, ADD))
        return _PlayedHand(history, shooter, points, by_side(self._table.sides, points))

    def _points(self, before: Standing, hand: _PlayedHand) -> Row:
        if hand.shooter is None:
            return hand.points
        return score_hand(self._rules, hand.history.taken, before).points

    def _after(self, before: Standing, points: Row) -> Standing | None:
        """None if the game is over."""
        totals = carried(self._rules, before.totals, points)
        if game_ends(self._table, before, totals):
            return None
        return Standing(totals, before.hands_played + 1)

    def _evenness(self, totals: Row) -> int:
        return max(by_side(self._table.sides, totals))

    def _race_for_first(self, totals: Row) -> int:
        first, second, *_ = sorted(by_side(self._table.sides, totals))
        return second - first

    def _game(self, start: Standing, cost: Callable[[Row], int]) -> list[Standing]:
        """Of a few hands, the one with the least cost is played, until any would end the game."""
        game = [start]
        while len(game) < _MOST_HANDS:
            hands = self._rng.choices(self._varied, k=_HANDS_TO_CHOOSE_FROM)
            options = (self._after(game[-1], self._points(game[-1], hand)) for hand in hands)
            if not (going_on := [after for after in options if after]):
                break
            game.append(min(going_on, key=lambda after: cost(tuple(after.totals))))
        return game

    def _near_the_end(self) -> Standing:
        """Skips most of a long game by rounds in which one hand is played from every seat."""
        table = self._table
        points = max((self._points(self.start, hand) for hand in self._varied), key=sum)
        partners = table.seats // table.sides
        rounds = table.hands // table.seats if table.hands < NEVER else NEVER
        if table.target < NEVER and sum(points) > 0:
            room = table.target - partners * sum(own for own in points if own > 0)
            rounds = min(rounds, room // (partners * sum(points)))
        rounds = 0 if rounds == NEVER else max(0, rounds - _ROUNDS_BEFORE_THE_END)
        return Standing((rounds * sum(points),) * table.seats, rounds * table.seats)

    def _some_hands(self) -> list[_PlayedHand]:
        return self._rng.sample(self._varied, min(len(self._varied), _HANDS_TRIED))

    def _hands_left(self, hands_played: int) -> int:
        return _near(self._table.hands - hands_played - 1)

    def _endings(self, standings: Sequence[Standing]) -> Iterator[tuple[Standing, Row]]:
        """A few of each shape. Shapes only choose cases, so they may leave out fine points."""
        table, seen = self._table, Counter[Hashable]()
        exact = table.exact_totals[: table.exact_count]
        special = {total + off for total in exact for off in (-1, 0, 1)}
        for before in standings:
            sums = by_side(table.sides, before.totals)
            hands_left = self._hands_left(before.hands_played)
            for hand in self._some_hands():
                after = sorted(map(add, sums, hand.by_side))
                shape: Hashable = (
                    _near(after[-1] - table.target),
                    hands_left,
                    after[0] == after[1],
                )
                if after[-1] >= table.target - 1 or hands_left <= 0:
                    shape = (shape, _places(after, table.target))
                if special and (landed := special.intersection(after)):
                    is_unmoved = not landed.isdisjoint(sums)
                    is_first, is_last = after[0] in landed, after[-1] in landed
                    is_over = after[-1] > table.target
                    shape = (min(landed), is_unmoved, is_first, is_last, is_over)
                if seen[shape] < _EXAMPLES_OF_A_SHAPE:
                    seen[shape] += 1
                    # Most come from the first few standings, where the same seats are ahead.
                    places = self._rng.randrange(table.seats)
                    moved = before._replace(totals=turned(tuple(before.totals), places))
                    yield moved, turned(self._points(before, hand), places)

    def _moons_at_edges(self, standings: Sequence[Standing]) -> Iterator[tuple[Standing, History]]:
        """Each is shot at one of the standings, or one hand later, which gives far more totals."""
        seen = Counter[Hashable]()
        for before in standings if self._moons else ():
            sums = by_side(self._table.sides, before.totals)
            between = [None, None, *self._some_hands()]
            moons = self._rng.choices(self._moons, k=len(between))
            for hand, moon in zip(between, moons, strict=True):
                now = list(map(add, sums, hand.by_side)) if hand else sums
                if hand and max(now) >= self._table.target:
                    continue
                shape = self._shape_of_moon(now, before.hands_played + bool(hand), moon)
                if seen[shape] >= _EXAMPLES_OF_A_SHAPE:
                    continue
                if standing := self._after(before, self._points(before, hand)) if hand else before:
                    seen[shape] += 1
                    yield standing, moon.history

    def _shape_of_moon(self, sums: list[int], hands_played: int, moon: _PlayedHand) -> Hashable:
        """How near the game is to ending if the moon is added, and the shooter to winning it."""
        table = self._table
        others = list(map(add, sums, moon.by_side))
        overshoot = _near(max(others) - table.target)
        landed = table.exact_count and not set(others).isdisjoint(table.exact_totals)
        own = others.pop((moon.shooter or 0) % table.sides)
        best = min(others)
        lead, is_tied = _near(best - own), others.count(best) > 1
        return overshoot, lead, is_tied, self._hands_left(hands_played), landed


def _places(totals: list[int], target: int) -> Hashable:
    """Of sorted totals: how many reach the target, and which places are tied or nearly so."""
    middle = totals[1:-1]
    return (
        totals[-2] >= target,
        totals[0] >= target,
        min(3, totals.count(totals[0])),
        totals[1] - totals[0] == 1,
        any(totals[0] < a == b < totals[-1] for a, b in pairwise(middle)),
        totals[-1] == totals[-2],
    )
