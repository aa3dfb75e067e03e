"""The smallest changes that would make a score sheet possible."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import permutations
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import could_score
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.findings import END_CODES
from hearts_events.auditing.report.report import Repair
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.explain.house_rules import HouseRule
from hearts_events.explain.outlook import RepairOutlook, Result, Rows
from hearts_events.game.core.points import sole_taker, value_of
from hearts_events.game.ending import Row, added, narrowed, subtracted
from hearts_events.game.possible_scores import has_a_fixed_sum, is_plain_row, moon_rows
from hearts_events.rules.cards import pretty
from hearts_events.rules.model import varied
from hearts_events.rules.options import write_settings
from hearts_events.rules.words import in_words
from hearts_events.wording import count

_MOST_ROWS = 20
_REPAIRS_A_ROW = 8


class _Idea(NamedTuple):
    """`rows` gives the mended points by hand number. The lowest `cost` is the likeliest."""

    cost: float
    kind: str
    message: str
    rows: Rows


def repairs_for(
    game: AuditedGame, house_rules: Sequence[HouseRule]
) -> tuple[list[Repair], str | None]:
    """The repairs, likeliest first for each row, and a sentence on what they change."""
    if game.record.game.rivals:
        return [], None  # A repair would take this reading for the right one.
    bad, verdict = _impossible_rows(game.folded), None
    by_rule = [_by_a_house_rule(rule) for rule in house_rules if _mends_a_row(rule)]
    if not bad:
        return by_rule, None
    if by_rule and not _impossible_rows((rule := house_rules[0]).outcome.folded):
        outlook = RepairOutlook(rule.outcome)
        result = outlook.describe(outlook.result({}))
        verdict = f"Every row is right if {in_words(rule.settings)}: {result}."
    if len(bad) > _MOST_ROWS:
        too_many = "Cannot tell who won: too many rows are impossible. Check the rules."
        return by_rule, verdict or too_many
    search, outlook = RepairSearch(game, bad), RepairOutlook(game)
    ideas = {number: search.ideas(number) for number in bad}
    repairs = [
        _repair(number, idea.kind, idea.message, idea.rows, outlook.result(idea.rows))
        for number, options in ideas.items()
        for idea in options
    ]
    ways = {number: [idea.rows for idea in options] for number, options in ideas.items()}
    return by_rule + repairs, verdict or outlook.sentence(ways)


def _impossible_rows(entries: Sequence[HandResult]) -> Rows:
    return {
        entry.log.number: row
        for entry in entries
        if not entry.ruled.rulings
        and any(found.code == "impossible-score" for found in entry.findings)
        and (row := whole_row(entry.reported.points))
    }


def _mends_a_row(rule: HouseRule) -> bool:
    return any(found.code in ("impossible-score", "wrong-total") for found in rule.cleared)


def _by_a_house_rule(rule: HouseRule) -> Repair:
    hands = {found.hand for found in rule.cleared if found.hand and found.code not in END_CODES}
    rows = {n: row for n in sorted(hands) if (row := rule.outcome.entries[n - 1].ruled.points)}
    message = f"The sheet is right as it stands if {in_words(rule.settings)}"
    result = RepairOutlook(rule.outcome).result({})
    repair = _repair(min(hands), "house-rule", message, rows, result)
    return repair.model_copy(update={"rules": write_settings(rule.settings)})


def _repair(hand: int, kind: str, message: str, rows: Rows, result: Result | None) -> Repair:
    winners, last_hand = result or ((), None)
    return Repair(
        hand=hand,
        kind=kind,
        message=message,
        points={str(number): list(row) for number, row in rows.items()},
        winners=list(winners),
        last_hand=last_hand,
    )


class RepairSearch:
    def __init__(self, game: AuditedGame, bad: Rows) -> None:
        self._record, self._entries, self._bad = game.record, game.entries, bad

    def _is_possible(self, number: int, row: Row) -> bool:
        return could_score(self._record.rules, row, self._entries[number - 1].before)

    def ideas(self, number: int) -> list[_Idea]:
        row, rules = self._bad[number], self._record.rules
        ideas = list(self._moons(number, row))
        # A moon that was not awarded is no miscount of the shooter's points.
        no_miscounts = moon_rows(varied(rules, "moon=choose") or rules) if ideas else {}
        ideas += (
            idea
            for idea in self._one_number(number, row)
            if len(idea.rows) > 1 or idea.rows[number] not in no_miscounts
        )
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
        if not sums or not self._sum_of_rows or self._record.rules.exact_totals:
            return None
        return added(subtracted(sums, self._sum_of_rows), self._bad[number])

    @cached_property
    def _sum_of_rows(self) -> Row | None:
        rows = [row for entry in self._entries if (row := whole_row(entry.reported.points))]
        return reduce(added, rows) if len(rows) == len(self._entries) else None

    def _moons(self, number: int, row: Row) -> Iterator[_Idea]:
        record = self._record.in_hand(number)
        rules, name, scores = record.rules, record.name, record.scores
        no_moon, either_way = varied(rules, "moon=none"), varied(rules, "moon=choose")
        missed = no_moon is not None and is_plain_row(no_moon, row)
        wrong_way = moon_rows(either_way).get(row, []) if either_way else []
        if not missed and not wrong_way:
            return
        before = self._entries[number - 1].before._replace(limit_assumed=False)
        for moon, hauls in moon_rows(rules).items():
            for haul in hauls if len(moon) == len(row) and could_score(rules, moon, before) else ():
                who = name(sole_taker(rules.table, haul))
                taken = [value_of(rules.table, cards, haul.ace_exposed) for cards in haul.cards]
                if haul in wrong_way:
                    message = f"{who}'s moon was scored the wrong way, and gives {scores(moon)}"
                    yield _Idea(0.5, "moon-wrong-way", message, {number: moon})
                elif narrowed(taken, len(row)) == row:
                    message = f"{who} shot the moon, which should give {scores(moon)}"
                    yield _Idea(0.5, "moon-not-awarded", message, {number: moon})

    def _one_number(self, number: int, row: Row) -> Iterator[_Idea]:
        rules, entry = self._record.rules, self._entries[number - 1]
        following = self._entries[number] if number < len(self._entries) else None
        in_totals = entry.reported.from_totals and following and following.reported.from_totals
        next_row = whole_row(following.reported.points) if following and in_totals else None
        whole = value_of(rules.table, rules.table.deck)
        # Beyond the usual reach, only the change that makes the row add up is worth trying.
        sums = {whole, *map(sum, moon_rows(rules))}
        nearby = () if has_a_fixed_sum(rules) else range(-30, 31)
        changes = sorted(
            {*nearby, *(total - sum(row) for total in sums)} - {0}, key=lambda n: (abs(n), -n)
        )
        for seat, who in enumerate(self._record.in_hand(number).columns(len(row))):
            for change in changes:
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
            kind, cost, why = "miscounted-card", 2.5, f"{pretty(card)} was miscounted"
        else:
            kind, why = "miscounted-points", "a miscount"
            cost = min(abs(change), 5 + abs(change) / 100)
        return _Idea(cost, kind, f"{took} ({why})", {number: mended})

    def _moved_points(self, number: int, row: Row) -> list[_Idea]:
        """The ways to move the fewest points from one column to another."""
        names, ideas = self._record.in_hand(number).columns(len(row)), []
        for amount in range(1, 15):
            points, cost = count(amount, "point"), 5 + amount / 100
            for giver, taker in permutations(range(len(row)), 2):
                mended = _with(_with(row, giver, -amount), taker, amount)
                if self._is_possible(number, mended):
                    message = f"{points} of {names[giver]}'s belonged to {names[taker]}"
                    ideas.append(_Idea(cost, "misplaced-points", message, {number: mended}))
            if ideas:
                break
        return ideas


def _with(row: Row, seat: int, change: int) -> Row:
    return (*row[:seat], row[seat] + change, *row[seat + 1 :])
