"""Whether the repairs of a score sheet change who won, however they are combined."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.game.core.ending import Standing, has_limit, limit_met, reaches_target
from hearts_events.game.ending import (
    Row,
    added,
    carried,
    leaders,
    narrowed,
    seats_of,
    winners_after,
)
from hearts_events.wording import listing, number_ranges

Rows = dict[int, Row]  # Mended points, by hand number.
Ways = Mapping[int, Sequence[Rows]]  # The repairs of each impossible hand.
# Each has the totals, and the mended row that a repair of the last hand has chosen for the next.
_Games = set[tuple[Row, Row | None]]

_MOST_STEPS = 6_000
_HANDS_IN_A_LEAP = 50


class Result(NamedTuple):
    winners: Row
    last_hand: int | None


_NOT_OVER = Result((), None)


class _Leap(NamedTuple):
    """Some hands in a row: the `points` of them all, and the `most` that each column has had."""

    points: Row
    most: Row


class TooManyWaysError(Exception):
    pass


class RepairOutlook:
    def __init__(self, game: AuditedGame) -> None:
        record, rules = game.record, game.record.rules
        self._name, self._entries, self._rules = record.name, game.entries, rules
        self._assumed_target = rules.target if record.limit_is_assumed else None
        self._end_is_checked = has_limit(rules.table) and not game.ending.unchecked
        self._leaps = {} if rules.exact_totals or rules.minutes else dict(_leaps(game))

    def result(self, mended: Rows) -> Result | None:
        """None if some hand has no score."""
        return next(self._results({min(mended): [mended]} if mended else {}))

    def sentence(self, ways: Ways) -> str:
        covered = {hand for options in ways.values() for rows in options for hand in rows}
        if hopeless := ways.keys() - covered:
            return f"Cannot tell who won: no small repair explains hand {number_ranges(hopeless)}."
        sure = self._sure_result(ways)
        results, tried_all = ({sure}, True) if sure else self._some_results(ways)
        known = sorted(filter(None, results), key=lambda r: (r.last_hand or 0, r.winners))
        if len(known) < len(results):
            return "Cannot tell who won: some hand has no score."
        if len({result.winners for result in known}) > 1:
            either = "; or ".join(map(self.describe, known))
            return f"Cannot tell who won: it depends on which repair is right. Either {either}."
        if not tried_all:
            return "Cannot tell who won: these repairs combine in too many ways to try."
        endings = listing(map(self.describe, known), "or")
        if len(known) > 1:
            return f"The winner is the same, but cannot tell which hand was the last: {endings}."
        return f"Whichever repair is right, {endings}."

    def describe(self, result: Result | None) -> str:
        if result is None:
            return "some hand has no score"
        if not result.winners:
            return "the game is not over"
        names = listing(map(self._name, result.winners))
        verb = "win" if self._end_is_checked else "lead"
        said = f"{names} {verb}{'s' * (len(result.winners) == 1)} after hand {result.last_hand}"
        # An assumed target never cuts a game short, so this result waits for the real one.
        if self._assumed_target and result.last_hand != len(self._entries):
            return f"{said} if the game was played to {self._assumed_target}"
        return said

    def _some_results(self, ways: Ways) -> tuple[set[Result | None], bool]:
        """The results of the combinations, and whether all of them were tried."""
        results: set[Result | None] = set()
        try:
            results.update(self._results(ways, _MOST_STEPS))
        except TooManyWaysError:
            # The repairs that favour each side most are the likeliest to show another winner.
            for side in range(self._rules.table.sides):
                favoured = {n: [self._best_for(side, some)] for n, some in ways.items() if some}
                results.update(self._results(favoured))
            return results, False
        return results, True

    def _best_for(self, side: int, options: Sequence[Rows]) -> Rows:
        sides = self._rules.table.sides
        return min(options, key=lambda rows: sum(sum(row[side::sides]) for row in rows.values()))

    def _results(self, ways: Ways, most_steps: int | None = None) -> Iterator[Result | None]:
        """Hand by hand, so that combinations which come to the same totals go on as one."""
        rules, played, steps = self._rules, 0, 0
        games: _Games = {((0,) * rules.players, None)}
        number = 0
        while number < len(self._entries):
            if leapt := self._leap(number, played, games, ways):
                games, number, played = leapt, number + _HANDS_IN_A_LEAP, played + _HANDS_IN_A_LEAP
                steps += _HANDS_IN_A_LEAP * (len(games) - 1)
                if most_steps and steps > most_steps:
                    raise TooManyWaysError
                continue
            entry, number, going_on = self._entries[number], number + 1, set()
            time_up = bool(entry.before.table and entry.before.table.time_up)
            for totals, chosen in games:
                for rows in [{number: chosen}] if chosen else ways.get(number, [{}]):
                    row = rows.get(number, entry.ruled.points)
                    if row is None:
                        yield _NOT_OVER if entry.under_way else None
                        continue
                    after, before = carried(rules, totals, row), Standing(totals, played, time_up)
                    if self._end_is_checked and (winners := winners_after(rules, before, after)):
                        yield Result(winners, number)
                    else:
                        going_on.add((after, rows.get(number + 1)))
            games, played = going_on, played + (not entry.ruled.void)
            steps += len(games) - 1
            if most_steps and steps > most_steps:
                raise TooManyWaysError
            if not games:
                return
        for totals, _ in games:
            last = Result(leaders(rules, totals), len(self._entries))
            yield _NOT_OVER if self._end_is_checked else last

    def _leap(self, done: int, played: int, games: _Games, ways: Ways) -> _Games | None:
        """The games some hands later, if none of those is mended or can end one of them."""
        leap = self._leaps.get(done)
        if leap is None or any(done < number <= done + _HANDS_IN_A_LEAP for number in ways):
            return None
        for totals, chosen in games:
            before, most = Standing(totals, played + _HANDS_IN_A_LEAP - 1), added(totals, leap.most)
            if chosen or (self._end_is_checked and limit_met(self._rules.table, before, most)):
                return None
        return {(added(totals, leap.points), None) for totals, _ in games}

    def _sure_result(self, ways: Ways) -> Result | None:
        """The result, if each side's lowest and highest possible totals are enough to prove it."""
        rules, sides = self._rules, self._rules.table.sides
        if rules.exact_totals or (self._end_is_checked and (rules.hands or rules.minutes)):
            return None
        low = high = (0,) * sides
        every = [rows for options in ways.values() for rows in options]
        for entry in self._entries:
            number = entry.number
            if entry.ruled.points is None:
                return None
            rows = [some[number] for some in every if number in some] or [entry.ruled.points]
            columns = list(zip(*(narrowed(row, sides) for row in rows), strict=True))
            low, high = added(low, [*map(min, columns)]), added(high, [*map(max, columns)])
            if self._end_is_checked and reaches_target(rules.table, max(high)):
                is_over = reaches_target(rules.table, max(low)) and rules.ties != "both_over"
                return self._sure_leader(low, high, number) if is_over else None
        if self._end_is_checked:
            return _NOT_OVER
        return self._sure_leader(low, high, len(self._entries))

    def _sure_leader(self, low: Row, high: Row, number: int) -> Result | None:
        side = high.index(min(high))
        is_alone = all(high[side] < total for other, total in enumerate(low) if other != side)
        return Result(seats_of(self._rules, [side]), number) if is_alone else None


def _leaps(game: AuditedGame) -> Iterator[tuple[int, _Leap]]:
    """By the number of hands before each. They spare a long game a walk for every repair."""
    for done in range(0, len(game.entries) - _HANDS_IN_A_LEAP, _HANDS_IN_A_LEAP):
        hands = (entry.ruled for entry in game.entries[done : done + _HANDS_IN_A_LEAP])
        rows = [hand.points for hand in hands if hand.points and not hand.void]
        if len(rows) == _HANDS_IN_A_LEAP and len(set(map(len, rows))) == 1:
            columns = [list(accumulate(column)) for column in zip(*rows, strict=True)]
            yield done, _Leap(tuple(each[-1] for each in columns), tuple(map(max, columns)))
