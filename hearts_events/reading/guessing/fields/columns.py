"""The ways in which a shape's numbers could be one for each player."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.meanings import Table
from hearts_events.reading.guessing.fields.shapes import Fields, Shape
from hearts_events.reading.guessing.fields.timeline import LogPlace, PlayedHand, Timeline
from hearts_events.reading.numbers import NUMBER

# Each as a factor and an offset: penalty points, negative points, points saved, and rewards.
SCALES = ((1, 0), (-1, 0), (-1, 26), (-26, 26), (-26, 0))
_MOST_NUMBERS, _MOST_LABELS = 40, 8
_NUMBER = re.compile(NUMBER)


class NumberColumn(NamedTuple):
    """A number's player is told by its `labels`, its key, the last of the `turns`, or its place."""

    shape: Shape
    numbers: Fields
    labels: Fields = ()
    turns: Sequence[Fact] = ()
    keys: tuple[str, ...] = ()


class Figure(NamedTuple):
    """A label such as "#2" is a place in a row."""

    row: int
    label: str
    value: float
    moment: LogPlace

    @property
    def is_by_place(self) -> bool:
        return len(self.label) == 2 and self.label[0] == "#"

    @property
    def seat(self) -> int | None:
        table = self.moment.behind.hand.game.table
        if self.is_by_place and self.label[1].isdigit():
            return table.seating.at_place(int(self.label[1]) % table.rules.players)
        return table.find(self.label)


def columns_of(shape: Shape, table: Table, turns: Sequence[Fact]) -> Iterator[NumberColumn]:
    """Where the log says whose each number is, its place is not allowed to say otherwise."""
    seats = table.rules.players

    def name_everyone(labels: Iterable[str]) -> bool:
        return len({table.find(label) for label in labels} - {None}) == seats

    numbers, order = shape.numbers[:_MOST_NUMBERS], list(shape.fields)
    labels = [name for name in shape.labels if len(shape.values(name)) >= seats - 1][:_MOST_LABELS]
    for name in numbers:
        yield from (NumberColumn(shape, (name,), (label,)) for label in labels if label != name)
        own = (label for label in labels if label != name and len(shape.values(label)) == seats)
        if not any(name_everyone(shape.values(label)) for label in own) or is_a_list(shape, name):
            yield NumberColumn(shape, (name,), (), turns)
    # A number that never changes may be part of a name, or the score of a seat that takes nothing.
    varying = [name for name in numbers if len(shape.values(name)) > 1]
    rows = dict.fromkeys(
        tuple(some[start::step][:seats])
        for some, step in product((numbers, varying), (1, 2, 3, 4))
        for start in range(len(some) - step * (seats - 1))
    )
    for row in (row for row in rows if shape.is_text or _are_alike(row)):
        for back in (1, 2, 3):
            names = tuple(order[order.index(name) - back] for name in row)
            if set(names) <= {*shape.labels} - {*row} and len(set(shape.texts(names, 0))) == seats:
                yield NumberColumn(shape, row, names)
        keys = tuple(name.rpartition(".")[2] for name in row)
        if name_everyone(keys):
            yield NumberColumn(shape, row, keys=keys)
            # The keys of a JSON object may come in any order, and not only round the table.
            seated = sorted(zip(row, keys, strict=True), key=lambda pair: table.find(pair[1]) or 0)
            if (by_seat := tuple(name for name, _ in seated)) != row:
                yield NumberColumn(shape, by_seat, keys=tuple(key for _, key in seated))
        elif not (shape.is_text and _lists_the_players(shape.records[0].text, table)):
            yield NumberColumn(shape, row)


def is_a_list(shape: Shape, name: str) -> bool:
    first = next((row for row, value in enumerate(shape.fields[name]) if value), 0)
    return len(numbers_in(shape, (name,), first)) > 1


def _lists_the_players(text: str, table: Table) -> bool:
    return all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in table.seating.names)


def _are_alike(fields: Fields) -> bool:
    """Such as `points.Ann` and `points.Bo`, and unlike `points.Bo` and `totals.Ann`."""
    return any(len({name.rpartition(".")[part] for name in fields}) == 1 for part in (0, 2))


def numbers_in(shape: Shape, fields: Fields, row: int) -> list[float]:
    texts = _NUMBER.findall(" ".join(shape.texts(fields, row)))
    return [float(text.replace("−", "-")) for text in texts]


def cells_of(
    column: NumberColumn, timeline: Timeline, rows: Iterable[int], places: Sequence[int]
) -> list[Figure]:
    """`places` says where in the log each of the shape's records is taken to speak."""
    shape, turns, cells, in_a_run = column.shape, column.turns, list[Figure](), 0
    for row in rows:
        moment, values = timeline.at(places[row]), numbers_in(shape, column.numbers, row)
        seats = moment.behind.hand.rules.players
        in_a_run = in_a_run + 1 if cells and cells[-1].moment is moment else 0
        if column.labels:
            labels = shape.texts(column.labels, row)
        elif len(values) > 1:
            labels = list(column.keys) or [f"#{seat}" for seat in range(seats)]
        elif turns:
            labels = [turns[bisect_right(turns, places[row], key=lambda f: f.at) - 1].get("seat")]
        else:
            labels = [f"#{in_a_run % seats}"]
        if len(labels) == len(values) and all(labels):
            cells += (Figure(row, *pair, moment) for pair in zip(labels, values, strict=True))
    return cells


def late_rows(timeline: Timeline, places: Sequence[int]) -> list[int]:
    """The rows in a hand's last two tricks, or after them."""
    steps = (timeline.at(place) for place in places)
    return [
        row
        for row, (step, _, has_begun) in enumerate(steps)
        if has_begun and step.number >= len(step.hand.tricks) - 2
    ]


def results(cells: Sequence[Figure], seats: int) -> dict[PlayedHand, dict[str, Figure]]:
    """What is first said of each player once a hand is over, or else is said all along."""
    rows = {}
    for hand, of_a_hand in groupby(cells, key=lambda cell: cell.moment.behind.hand):
        some = list(of_a_hand)
        late = [cell for cell in some if cell.moment.is_between_hands]
        is_steady = len({(cell.label, cell.value) for cell in some}) == seats
        row: dict[str, Figure] = {}
        for cell in some if is_steady else late:
            row.setdefault(cell.label, cell)
        if len(row) >= max(2, seats - 1):
            rows[hand] = row
    return rows
