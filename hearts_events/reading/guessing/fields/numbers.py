"""Numbers that were not read as scores. Each that looks like one should follow from the cards."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from hearts_events.game.core.points import points_for, value_of
from hearts_events.game.ending import Row, added
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.guessing.fields.columns import (
    SCALES,
    Figure,
    NumberColumn,
    cells_of,
    columns_of,
    is_a_list,
    late_rows,
    numbers_in,
    results,
)
from hearts_events.reading.guessing.fields.doubt import Check, Doubt
from hearts_events.reading.guessing.fields.players import link
from hearts_events.reading.guessing.fields.shapes import Shape
from hearts_events.reading.guessing.fields.timeline import LogPlace, Timeline
from hearts_events.rules.cards import HEARTS

# How often any small number is one of the few that the cards allow at its place.
_CHANCE = 0.25
# A row of scores adds up to 26 or more. One of tricks, hearts, places or seats stays below this.
_LEAST_SUM = 16
_LEAST_STEP = 5  # Somewhere, as one player takes the queen.
_MOST_A_HAND = 4 * 26
_ROUNDING = 0.2
_FEW_MISSES = 0.05
_ROWS_TRIED = 300
# Totals that start again in each hand are the same numbers as the points. Only a word can tell.
_TOTAL_WORDS = re.compile(r"(?i)total|cumul|overall")


def _scores(moment: LogPlace, is_loose: bool) -> list[Row]:
    """A loose field may also give the score so far, a trick behind, or as it starts again."""
    hand, number = moment.behind.hand, moment.behind.number
    zeros = (0,) * hand.rules.players
    read = (tuple(n or 0 for n in row) for row in hand.read.claims.values())
    rows = [*hand.points, *read, *hand.totals] if moment.has_begun else [zeros]
    if is_loose or (moment.ahead.hand.previous is None and moment.ahead.hand is not hand):
        rows.append(zeros)
    for haul in hand.hauls[number : number + 2] if is_loose else ():
        so_far = tuple(points_for(hand.rules.table, cards) for cards in haul.cards)
        rows += [so_far, *(added(before, so_far) for before in hand.totals_before)]
    return [*rows, *hand.totals_before] if is_loose else rows


def _scores_to_come(moment: LogPlace, is_loose: bool) -> list[Row]:
    """A hand's result may head it."""
    return moment.ahead.hand.points


def _trick_points(moment: LogPlace, is_loose: bool) -> list[Row]:
    """The points in the trick, whole or so far, or in the next. They may be any seat's."""
    step, rules = moment.behind, moment.behind.hand.rules
    piles = [step.trick.cards, step.trick.cards & step.gone]
    if is_loose or not moment.has_begun:
        piles += [0, moment.ahead.trick.cards, step.card, moment.ahead.card]
        piles.append(step.trick.cards & step.gone & ~step.card)
    return [(value_of(rules.table, cards),) * rules.players for cards in piles]


def _counts(moment: LogPlace, is_loose: bool) -> list[Row]:
    """The hearts, tricks or cards that each seat has taken, or the cards that it has left."""
    hand, number = moment.behind.hand, moment.behind.number
    rows: list[Row] = []
    for haul in (hand.hauls[0], *hand.hauls[number : number + 2], hand.hauls[-1]):
        rows.append(tuple((cards & HEARTS).bit_count() for cards in haul.cards))
        rows += [haul.tricks, tuple(cards.bit_count() for cards in haul.cards)]
        rows.append((hand.rules.hand_size - sum(haul.tricks),) * hand.rules.players)
    return rows


_Role = Callable[[LogPlace, bool], list[Row]]
_NAMES: dict[_Role, str] = {
    _scores: "a score",
    _scores_to_come: "a score",
    _trick_points: "a trick's points",
    _counts: "a count",
}


class _Way(NamedTuple):
    role: _Role
    scale: tuple[int, int]


_WAYS = [_Way(_scores, scale) for scale in SCALES]
_WAYS += [_Way(*way) for way in product((_scores_to_come, _trick_points, _counts), SCALES[:2])]


class _Judge:
    """Holds one shape's numbers to the cards, taking each record to speak at these `places`."""

    def __init__(self, shape: Shape, timeline: Timeline, places: Sequence[int]) -> None:
        self._shape, self._timeline, self._places = shape, timeline, places
        self._moments = [timeline.at(place) for place in places[:_ROWS_TRIED]]
        self._late = late_rows(timeline, places)[:_ROWS_TRIED]
        hands = {moment.behind.hand for moment in self._moments if moment.has_begun}
        is_repeated = sum(m.has_begun for m in self._moments) > timeline.seats * len(hands)
        is_repeated |= len(self._moments) > len(hands) + 1 and len(shape.numbers) >= timeline.seats
        self._is_running = any(not moment.is_between_hands for moment in self._moments)
        self._is_loose = is_repeated or self._is_running or shape.opens != shape.closes
        self._allowed: dict[tuple[object, int], dict[int, set[int]]] = {}
        self._ways: dict[str, list[_Way]] = {}

    def _seats_with(self, value: float, way: _Way, moment: LogPlace) -> set[int] | None:
        """The seats whose number this could be; None if the hand cannot show that."""
        hand = moment.behind.hand
        if not (moment.can_be_judged and hand.totals and (hand.is_over or not moment.has_begun)):
            return None
        if (key := (way.role, id(moment))) not in self._allowed:
            seats = self._allowed[key] = defaultdict(set)
            for row in way.role(moment, self._is_loose):
                for seat, number in enumerate(row):
                    seats[number].add(seat)
        value = value * way.scale[0] + way.scale[1]
        is_whole = abs(value) < 1e9 and abs(value - round(value)) <= _ROUNDING
        return self._allowed[key].get(round(value), set()) if is_whole else set()

    def ways(self, name: str) -> list[_Way]:
        """Those in which most of the field's numbers could be some seat's. It only saves time."""
        if name not in self._ways:
            said = {
                (value, moment.behind.number, moment.behind.hand): (value, moment)
                for row, moment in enumerate(self._moments)
                for value in numbers_in(self._shape, (name,), row)
            }
            self._ways[name] = [
                way
                for way in _WAYS
                if 2 * sum(self._seats_with(v, way, m) == set() for v, m in said.values())
                <= len(said)
            ]
        return self._ways[name]

    def check(self, column: NumberColumn) -> Check | None:
        ways = [way for way in self.ways(column.numbers[0]) if way in self.ways(column.numbers[-1])]
        if not ways:
            return None
        cells = cells_of(column, self._timeline, range(len(self._moments)), self._places)
        check, way = min(((self._held_to(cells, w), w) for w in ways), key=lambda c: c[0].cost)
        if len(self._places) > _ROWS_TRIED and check.is_clear:
            cells = cells_of(column, self._timeline, range(len(self._places)), self._places)
            return self._held_to(cells, way)
        return check

    def _held_to(self, cells: list[Figure], way: _Way) -> Check:
        fits = ((cell, self._seats_with(cell.value, way, cell.moment)) for cell in cells)
        judged = [(cell, seats) for cell, seats in fits if seats is not None]
        firsts = {cell.label: cell for cell, _ in judged}
        free = {label for label, cell in firsts.items() if cell.is_by_place or cell.seat is None}
        links = link(
            ((c.label, seat) for c, seats in judged if c.label in free for seat in seats),
            (cell.seat for label, cell in firsts.items() if label not in free),
        )
        misses, right = [], set()
        for cell, seats in judged:
            if (links.get(cell.label, -1) if cell.label in free else cell.seat) not in seats:
                misses.append(cell.row)
            elif cell.value * way.scale[0] + way.scale[1]:  # Zeros and repeats prove little.
                right.add((cell.moment.behind.hand, cell.label, cell.value))
        is_varied = len({value for _, _, value in right}) > 1
        return Check(_NAMES[way.role], len(right) if is_varied else 0, misses, _CHANCE)

    def results(self, column: NumberColumn) -> list[list[Figure]]:
        """Each hand's row, if the column has the shape of scores: it is by player, and no count."""
        timeline, seats = self._timeline, self._timeline.seats
        is_a_row = self._shape.are_in_a_row(column.numbers)
        is_by_player = column.labels or column.turns or column.keys or is_a_row
        is_one_number = not (column.labels or column.turns or column.numbers[1:])
        if is_one_number and self._is_running and not is_a_list(self._shape, column.numbers[0]):
            return []
        if not (is_by_player or len(self._shape.numbers) <= seats + 1):
            return []
        if re.search("\x02[A-Z]", self._shape.words):  # Such as cards with no space between.
            return []
        found = results(cells_of(column, timeline, self._late, self._places), seats)
        rows = [list(row.values()) for hand, row in found.items() if hand.is_over]
        rows = [row for row in rows if len(row) == seats or (column.labels and len(row) < seats)]
        cells = [cell for row in rows for cell in row]
        strangers = {cell.label for cell in cells if cell.seat is None}
        if not cells or len(strangers) > seats or sum(map(str.isdigit, strangers)) > 1:
            return []
        sums = [sum(abs(cell.value) for cell in row) for row in rows]
        if not is_by_player:
            return (
                rows if 2 * sum(total % 26 == 0 < total for total in sums) > len(sums) > 1 else []
            )
        steps = {b.value - a.value for row in rows for a, b in pairwise(row)}
        is_whole = all(cell.value.is_integer() for cell in cells)
        is_plausible = _LEAST_SUM <= max(sums) <= _MOST_A_HAND * len(timeline.hands)
        if is_whole and any(sums):
            is_uneven = len(steps) > 1 and max(map(abs, steps)) >= _LEAST_STEP
            return rows if is_plausible and is_uneven else []
        return [] if timeline.scores_read or (self._is_loose and not any(sums)) else rows


def is_a_running_score(column: NumberColumn, timeline: Timeline) -> bool:
    """Whether each number is a score as it stood at some time in its trick."""
    places = [at for at in column.shape.closes if at <= timeline.hands[-1].places[-1]]
    check = _Judge(column.shape, timeline, places).check(column)
    return check is not None and not check.misses


def doubts_of_numbers(
    shape: Shape, fields: Sequence[str], timeline: Timeline, turns: Sequence[Fact]
) -> Iterator[Doubt]:
    """A field is explained if any column that has it fits a role."""
    # A list's index is no claim. Nor is a number that never changes, if there are scores elsewhere.
    is_steady = bool(timeline.scores_read) and len(shape.opens) > 1
    fields = [n for n in fields if n != "key" and not (is_steady and len(shape.values(n)) == 1)]
    fields = [name for name in fields if not shape.is_in_lists_of_many_lengths(name)]
    if set(fields).isdisjoint(shape.numbers):
        return
    checks: defaultdict[str, list[Check]] = defaultdict(list)
    shaped: dict[str, list[list[Figure]]] = {}
    for column in columns_of(shape, timeline.hands[0].game.table, turns):
        if set(column.numbers) <= set(fields) and (summary := _as_a_summary(column, timeline)):
            fields = [name for name in fields if name not in column.numbers]
            if summary.misses:
                what = "seems to give a hand's score, and the cards give another"
                yield Doubt("score", shape, column.numbers[0], summary.misses, what)
    for places in (shape.closes, *([shape.outer] if shape.outer else [])):
        judge = _Judge(shape, timeline, places)
        for column in columns_of(shape, timeline.hands[0].game.table, turns):
            if set(column.numbers).isdisjoint(fields):
                continue
            check, rows = judge.check(column), judge.results(column)
            for name in column.numbers:
                checks[name] += [check] if check else []
                shaped[name] = shaped.get(name) or rows
    for name in (name for name in fields if name in shaped):
        best = min(
            checks[name], key=lambda c: (bool(c.misses or not c.right), c.cost), default=None
        )
        if doubt := _doubt_of(best, shaped[name], timeline, shape.words_for(name)):
            yield Doubt("score", shape, name, *doubt, ("points", "totals"))


def _as_a_summary(column: NumberColumn, timeline: Timeline) -> Check | None:
    """A table after a game may give each of its hands' scores again."""
    places, hands = column.shape.closes, timeline.hands
    late = [row for row, at in enumerate(places) if timeline.at(at).is_between_hands]
    if len(column.numbers) != timeline.seats or not 2 < len(late) <= 2 * len(hands):
        return None
    known = {row: hand for hand in hands for row in (*hand.points, *hand.totals)}
    earlier, misses = 0, []
    for row, group in groupby(cells_of(column, timeline, late, places), lambda cell: cell.row):
        cells = sorted(group, key=lambda cell: cell.seat or 0)
        if hand := known.get(tuple(round(cell.value) for cell in cells)):
            earlier += hand is not cells[0].moment.behind.hand
        else:
            misses.append(row)
    is_known = all(hand.points for hand in hands)
    return (
        Check("a score", earlier, misses, _CHANCE) if is_known and earlier > len(misses) else None
    )


def _doubt_of(
    best: Check | None, rows: list[list[Figure]], timeline: Timeline, words: str
) -> tuple[list[int], str] | None:
    firsts = [row[0].row for row in rows]
    if best and best.right and not best.misses:
        repeats = [
            row for row in rows if _are_the_points(row) and row[0].moment.behind.hand.previous
        ]
        if repeats and "totals" not in timeline.scores_read and _TOTAL_WORDS.search(words):
            return firsts[1:], "seems to give a total, but gives the points of one hand"
    elif best and best.is_clear and best.role != _NAMES[_counts]:
        if rows or best.misses_at_most(_FEW_MISSES):
            return best.misses, f"seems to give {best.role}, and the cards give another"
    elif rows and len(timeline.scores_read) < 2:
        return firsts, "gives a number for each player, as scores would, but the cards disagree"
    return None


def _are_the_points(row: list[Figure]) -> bool:
    values = sorted(cell.value for cell in row)
    return any(values == sorted(points) for points in row[0].moment.behind.hand.points)
