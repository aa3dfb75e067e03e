"""The smallest changes that would make a score sheet possible, and whether they matter."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice, permutations
from typing import NamedTuple

from hearts_events.auditing.checks.scores import could_score
from hearts_events.auditing.ledger import HandResult
from hearts_events.auditing.logged_scores import whole_row
from hearts_events.auditing.record import Record
from hearts_events.auditing.report import Repair
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import sole_taker, value_of
from hearts_events.game.ending import Row, added, leaders, subtracted, winners_after
from hearts_events.game.possible_scores import is_plain_row, moon_rows
from hearts_events.rules.model import varied
from hearts_events.wording import count, listing, number_ranges, numbers

_MOST_ROWS = 20
_REPAIRS_A_ROW = 8
_MOST_COMBINATIONS = 20_000

Rows = dict[int, Row]


class _Idea(NamedTuple):
    """`rows` gives the mended points by hand number. The lowest `cost` is the likeliest."""

    cost: float
    kind: str
    message: str
    rows: Rows


class _Result(NamedTuple):
    winners: Row
    last_hand: int | None


class RepairSearch:
    def __init__(self, record: Record, entries: list[HandResult], end_is_checked: bool) -> None:
        self._record, self._entries, self._end_is_checked = record, entries, end_is_checked
        self._bad = {
            entry.log.number: row
            for entry in entries
            if not entry.ruled.rulings
            and any(found.code == "impossible-score" for found in entry.findings)
            and (row := whole_row(entry.reported.points))
        }

    def repairs(self) -> tuple[list[Repair], str | None]:
        """The repairs, likeliest first for each row, and a sentence on what they change."""
        if not self._bad:
            return [], None
        if len(self._bad) > _MOST_ROWS:
            return [], "Cannot tell who won: too many rows are impossible. Check the rules."
        ideas = {number: self._ideas(number) for number in self._bad}
        repairs = []
        for number, options in ideas.items():
            for idea in options:
                winners, last_hand = self._result(idea.rows) or ((), None)
                repairs.append(
                    Repair(
                        hand=number,
                        kind=idea.kind,
                        message=idea.message,
                        points={str(hand): list(row) for hand, row in idea.rows.items()},
                        winners=list(winners),
                        last_hand=last_hand,
                    )
                )
        return repairs, self._outlook(ideas)

    def _is_possible(self, number: int, row: Row) -> bool:
        return could_score(self._record.rules, row, self._entries[number - 1].before)

    def _ideas(self, number: int) -> list[_Idea]:
        row = self._bad[number]
        ideas = [*self._moons(number, row), *self._one_number(number, row)]
        if all(idea.cost > 5 for idea in ideas):
            ideas += self._moved_points(number, row)
        by_the_totals = {number: self._row_left_by_the_totals(number)}
        ideas = [
            idea._replace(cost=0.1, message=f"{idea.message}; the last totals agree with that")
            if idea.rows == by_the_totals
            else idea
            for idea in ideas
        ]
        distinct: dict[object, _Idea] = {}
        for idea in sorted(ideas, key=lambda idea: idea.cost):
            distinct.setdefault(tuple(idea.rows.items()), idea)
        return list(distinct.values())[:_REPAIRS_A_ROW]

    def _row_left_by_the_totals(self, number: int) -> Row | None:
        """What the sums under the sheet leave for this hand, which is strong evidence."""
        scores = self._entries[-1].log.final_scores
        sums = whole_row(scores[-1].event.totals) if scores else None
        rows = [row for entry in self._entries if (row := whole_row(entry.reported.points))]
        if not sums or len(rows) < len(self._entries):
            return None
        return reduce(subtracted, rows[: number - 1] + rows[number:], sums)

    def _moons(self, number: int, row: Row) -> Iterator[_Idea]:
        rules, name = self._record.rules, self._record.name
        no_moon, either_way = varied(rules, "moon=none"), varied(rules, "moon=choose")
        missed = no_moon is not None and is_plain_row(no_moon, row)
        wrong_way = moon_rows(either_way).get(row, []) if either_way else []
        if not missed and not wrong_way:
            return
        before = self._entries[number - 1].before._replace(limit_assumed=False)
        for moon, hauls in moon_rows(rules).items():
            for haul in hauls if could_score(rules, moon, before) else ():
                who = name(sole_taker(rules.table, haul))
                if haul in wrong_way:
                    message = f"{who}'s moon was scored the wrong way: {numbers(moon)}"
                    yield _Idea(0.5, "moon-wrong-way", message, {number: moon})
                elif (
                    tuple(value_of(rules.table, cards, haul.ace_exposed) for cards in haul.cards)
                    == row
                ):
                    message = f"{who} shot the moon, and it was not awarded: {numbers(moon)}"
                    yield _Idea(0.5, "moon-not-awarded", message, {number: moon})

    def _one_number(self, number: int, row: Row) -> Iterator[_Idea]:
        rules, entry = self._record.rules, self._entries[number - 1]
        following = self._entries[number] if number < len(self._entries) else None
        in_totals = entry.reported.from_totals and following and following.reported.from_totals
        next_row = whole_row(following.reported.points) if following and in_totals else None
        whole = value_of(rules.table, rules.table.deck)
        # Beyond the usual reach, only the change that makes the row add up is worth trying.
        sums = {whole, *map(sum, moon_rows(rules))}
        changes = {*range(-30, 31), *(total - sum(row) for total in sums)} - {0}
        for seat, who in enumerate(self._record.players):
            for change in sorted(changes, key=abs):
                mended = _with(row, seat, change)
                if not self._is_possible(number, mended):
                    continue
                after = _with(next_row, seat, -change) if next_row else None
                if after and number + 1 in self._bad and self._is_possible(number + 1, after):
                    total = entry.reported.totals[seat] or 0
                    message = (
                        f"{who}'s total of {total} was miscopied, and should be {total + change}; "
                        f"that explains hands {number} and {number + 1}"
                    )
                    yield _Idea(0, "miscopied-total", message, {number: mended, number + 1: after})
                else:
                    yield self._miscount(number, who, row[seat], change, mended)

    def _miscount(self, number: int, who: str, written: int, change: int, mended: Row) -> _Idea:
        values = dict(self._record.rules.card_points)
        card = next((c for c in ("QS", "JD") if abs(values.get(c, 0)) == abs(change)), None)
        took = f"{who} took {written + change}, not {written}"
        if abs(change) == values.get("2H") == values.get("AH"):
            kind, cost, why = "miscounted-heart", 1.0, "a heart was miscounted"
        elif card:
            kind, cost, why = "miscounted-card", 2.5, f"{card} was miscounted"
        else:
            kind, cost, why = (
                "miscounted-points",
                min(abs(change), 5 + abs(change) / 100),
                "a miscount",
            )
        return _Idea(cost, kind, f"{took} ({why}): {numbers(mended)}", {number: mended})

    def _moved_points(self, number: int, row: Row) -> Iterator[_Idea]:
        name = self._record.name
        for amount in range(1, 15):
            moves = [
                (giver, taker, mended)
                for giver, taker in permutations(range(len(row)), 2)
                if self._is_possible(
                    number, mended := _with(_with(row, giver, -amount), taker, amount)
                )
            ]
            for giver, taker, mended in moves:
                points = count(amount, "point")
                message = (
                    f"{points} of {name(giver)}'s belonged to {name(taker)}: {numbers(mended)}"
                )
                yield _Idea(5 + amount / 100, "misplaced-points", message, {number: mended})
            if moves:
                return

    def _result(self, mended: Rows) -> _Result | None:
        rules = self._record.rules
        standing = Standing((0,) * rules.players)
        for entry in self._entries:
            row = mended.get(entry.log.number, entry.ruled.points)
            if row is None:
                return _Result((), None) if entry.under_way else None
            totals = added(standing.totals, row)
            standing = standing._replace(
                time_up=bool(entry.before.table and entry.before.table.time_up)
            )
            if self._end_is_checked and (winners := winners_after(rules, standing, totals)):
                return _Result(winners, entry.log.number)
            standing = Standing(totals, standing.hands_played + (not entry.ruled.void))
        if self._end_is_checked:
            return _Result((), None)
        return _Result(leaders(standing.totals), len(self._entries))

    def _combinations(self, ideas: dict[int, list[_Idea]], chosen: Rows) -> Iterator[Rows]:
        number = next((number for number in ideas if number not in chosen), None)
        if number is None:
            yield chosen
            return
        for idea in ideas[number]:
            yield from self._combinations(ideas, chosen | idea.rows)

    def _outlook(self, ideas: dict[int, list[_Idea]]) -> str:
        covered = {hand for options in ideas.values() for idea in options for hand in idea.rows}
        if hopeless := ideas.keys() - covered:
            return f"Cannot tell who won: no small repair explains hand {number_ranges(hopeless)}."
        ways = list(islice(self._combinations(ideas, {}), _MOST_COMBINATIONS + 1))
        results = {self._result(way) for way in ways[:_MOST_COMBINATIONS]}
        known = sorted((result for result in results if result), key=lambda r: r.last_hand or 0)
        if len(known) < len(results) or not known:
            return "Cannot tell who won: some hand has no score."
        endings = listing(map(self._ending, known), "or")
        if len({result.winners for result in known}) > 1:
            return f"Cannot tell who won: depending on the repair, {endings}."
        if len(ways) > _MOST_COMBINATIONS:
            return "Cannot tell who won: these repairs combine in too many ways to try."
        if len(known) > 1:
            return f"The winner is the same, but cannot tell which hand was the last: {endings}."
        same = "The winner and the last hand are" if known[0].winners else "The result is"
        return f"{same} the same under each of these repairs: {endings}."

    def _ending(self, result: _Result) -> str:
        if not result.winners:
            return "the game is not over"
        names = listing(map(self._record.name, result.winners))
        verb = "win" if self._end_is_checked else "lead"
        return f"{names} {verb}{'s' * (len(result.winners) == 1)} after hand {result.last_hand}"


def _with(row: Row, seat: int, change: int) -> Row:
    return (*row[:seat], row[seat] + change, *row[seat + 1 :])
