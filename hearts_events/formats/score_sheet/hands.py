"""A game's rows as hands, under one way of keeping score."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from hearts_events.formats.score_sheet.arithmetic import Scoring
from hearts_events.formats.score_sheet.cells import Cell, Kind
from hearts_events.formats.score_sheet.entries import Entry
from hearts_events.formats.score_sheet.moons import moon_in
from hearts_events.game.ending import Row

Partial = list[int | None]


class Style(NamedTuple):
    """`kind` is points or totals. With `down_from`, a score is written as that number less it."""

    kind: str
    down_from: int | None = None
    reverse: bool = False

    def penalty(self, written: int | None) -> int | None:
        return written if written is None or self.down_from is None else self.down_from - written


class Totals(NamedTuple):
    """`row` is None if the cells are not numbers."""

    line: int
    row: Partial | None
    text: str


@dataclass
class Hand:
    """`written` is the row in the style's kind, and `points` what the hand scored by it."""

    entry: Entry
    written: Partial
    points: Partial
    totals: list[Totals] = field(default_factory=list)
    is_marked_moon: bool = False

    @property
    def whole(self) -> Row | None:
        return None if None in self.points else cast(Row, tuple(self.points))


class Tally:
    """Takes a game's rows in order, and sorts them into hands, rows of totals and the rest."""

    def __init__(self, entries: Sequence[Entry], style: Style, among: Sequence[Scoring]) -> None:
        self.style, self._among = style, among
        self.hands: list[Hand] = []
        self.fates: list[str] = []
        self._seats = len(entries[0].cells) if entries else 0
        self._sums: Partial = [0] * self._seats  # Of the points, whatever totals are written.
        self._running: Partial = [0] * self._seats
        self._totals_style = _style_of_totals(entries, style)
        self._final: list[Entry] = []
        self._entries = entries
        self._last_hand = _last_hand(entries, style, among)
        for at, entry in enumerate(entries):
            self.fates.append(self._take(at, entry))
        for entry in self._final if self.hands else ():
            self._add_totals(entry)

    def _take(self, at: int, entry: Entry) -> str:
        if entry.label == "hand":
            return self._add_hand(entry)
        if entry.label == "totals" or self._is_totals(at, entry):
            if not any(cell.value is not None for cell in _cells_of_totals(entry)):
                return "unused"
            self._add_totals(entry) if self.hands else self._final.append(entry)
            return "sums"
        if not self.hands and at < self._last_hand and self._is_the_start(entry):
            return "start"
        if at > self._last_hand or self._is_aside(at, entry):
            return "unused"
        return self._add_hand(entry)

    def _values(self, cells: Sequence[Cell]) -> Partial:
        """A dash is 0 points, which among running totals means no change."""
        empty = self._running if self.style.kind == "totals" else [0] * self._seats
        return [
            was if cell.is_nothing or cell.kind is Kind.MOON else self.style.penalty(cell.value)
            for cell, was in zip(cells, empty, strict=True)
        ]

    def _points(self, written: Partial) -> Partial:
        return written if self.style.kind == "points" else _less(written, self._running)

    def _is_possible(self, points: Partial) -> bool:
        row = cast(Row, tuple(points))
        return None not in row and any(each.allows(row) for each in self._among if each.is_strict)

    def _is_the_start(self, entry: Entry) -> bool:
        """Running totals often begin with a row of zeros, or of the target."""
        start = self._totals_style.down_from or 0
        written = {0 if cell.is_nothing else cell.value for cell in entry.cells}
        return not (entry.number or entry.says_moon) and written in ({0}, {start})

    def _is_totals(self, at: int, entry: Entry) -> bool:
        if entry.number is not None:
            return False
        values = [
            self._totals_style.penalty(0 if cell.is_nothing else cell.value)
            for cell in _cells_of_totals(entry)
        ]
        agreeing = max(_same(values, self._sums), _same(values, self._running))
        is_a_hand = self._is_possible(self._points(self._values(entry.cells)))
        if entry.label == "sums":
            return not is_a_hand or not self.hands or agreeing == self._seats
        if not self.hands:
            return entry.label == "odd" and not is_a_hand and self._sums_the_rest(at, values)
        if self.style.kind == "totals":
            is_last = at == len(self._entries) - 1 and len(self.hands) > 1
            return agreeing == self._seats and (is_last or entry.label == "odd")
        if len(self.hands) == 1:
            return agreeing == self._seats and self._totals_follow_each_hand(at)
        if agreeing == self._seats and any(values):
            return not is_a_hand or at == len(self._entries) - 1 or bool(self.hands[-2].totals)
        is_large = _sum(values) > 0.8 * _sum(self._sums) and not is_a_hand
        is_set_apart = self.hands[-1].entry.number is not None and not self._fills_a_gap(at)
        alternates = bool(self.hands[-2].totals) and not self.hands[-1].totals
        return is_large and (is_set_apart or alternates or agreeing > 1 or entry.label == "odd")

    def _sums_the_rest(self, at: int, values: Partial) -> bool:
        rest = (self._values(entry.cells) for entry in self._entries[at + 1 :] if not entry.label)
        sums: Partial = [_sum(column) for column in zip(*rest, strict=True)]
        return 2 * _same(values, sums) > self._seats

    def _totals_follow_each_hand(self, at: int) -> bool:
        """After one hand the totals repeat it, and so could be a second hand."""
        if self.hands[0].entry.number is not None and not self._fills_a_gap(at):
            return True
        later = [self._values(entry.cells) for entry in self._entries[at + 1 : at + 3]]
        if len(later) < 2:
            return False
        return 2 * _same(_less(later[1], later[0]), self._sums) >= self._seats

    def _fills_a_gap(self, at: int) -> bool:
        """Whether the hand numbers before and after this row leave one out for it."""
        last = self.hands[-1].entry.number if self.hands else 0
        later = (each.number for each in self._entries[at + 1 : at + 4] if each.number is not None)
        return last is not None and next(later, last) > last + 1

    def _is_aside(self, at: int, entry: Entry) -> bool:
        """A row of other figures, or a remark on a moon that has a row of its own."""
        if entry.number is not None or self._fills_a_gap(at):
            return False
        if entry.says_moon and all(cell.is_nothing for cell in entry.cells):
            return self._moon_is_written_beside(at, entry)
        places = sorted(cell.value or 0 for cell in entry.cells)
        if self.fates[-1:] == ["sums"] and places == [*range(1, self._seats + 1)]:
            return True
        return entry.label == "odd" and not self._is_possible(
            self._points(self._values(entry.cells))
        )

    def _moon_is_written_beside(self, at: int, entry: Entry) -> bool:
        if self.hands and self.hands[-1].entry.number is not None:
            return any(each.number is not None for each in self._entries[at + 1 :]) or (
                _shows_a_moon(self.hands[-1].points, entry.shooter)
            )
        # After a moon that is itself only words, the same words are another moon.
        near = [hand.points for hand in self.hands[-1:] if not _says_again(entry, hand.entry)]
        near += (self._points(self._values(e.cells)) for e in self._entries[at + 1 : at + 2])
        return any(_shows_a_moon(points, entry.shooter) for points in near)

    def _add_hand(self, entry: Entry) -> str:
        if entry.problem:
            hand = Hand(entry, [None] * self._seats, [None] * self._seats)
        else:
            written = self._values(entry.cells)
            hand = Hand(entry, written, self._points(written))
            standing = (self._running, len(self.hands))
            if moon := moon_in(entry, hand.points, self.style.kind, standing, self._among):
                hand.points, hand.is_marked_moon = moon, True
                hand.written = moon if self.style.kind == "points" else _plus(self._running, moon)
            elif entry.totals and all(cell.kind is Kind.BLANK for cell in entry.cells):
                hand.written = hand.points = [None] * self._seats
        self.hands.append(hand)
        self._sums = _plus(self._sums, hand.points)
        is_totals = self.style.kind == "totals"
        self._running = hand.written if is_totals else _plus(self._running, hand.points)
        if entry.totals and any(c.text and c.kind is not Kind.FORMULA for c in entry.totals):
            self._note_totals(entry.line, entry.totals)
        return "moon" if hand.is_marked_moon else self.style.kind

    def _add_totals(self, entry: Entry) -> None:
        self._note_totals(entry.line, _cells_of_totals(entry))

    def _note_totals(self, line: int, cells: Sequence[Cell]) -> None:
        row: Partial | None = None
        if all(cell.is_score for cell in cells):
            penalty = self._totals_style.penalty
            row = [penalty(0 if cell.kind is Kind.DASH else cell.value) for cell in cells]
            if self.style.kind == "points":
                pairs = zip(row, self._running, strict=True)
                self._running = [was if now is None else now for now, was in pairs]
        known = self.hands[-1].totals
        if not known or row is None or row != known[-1].row:
            known.append(Totals(line, row, ", ".join(cell.text for cell in cells)))


def _cells_of_totals(entry: Entry) -> list[Cell]:
    """A row of totals may stand under the points or under the running totals."""
    if entry.totals and any(cell.value is not None for cell in entry.totals):
        under_points = any(cell.value is not None for cell in entry.cells)
        return entry.cells if under_points else entry.totals
    return entry.cells


def _style_of_totals(entries: Sequence[Entry], style: Style) -> Style:
    """Totals beside the points may count down, whichever sign the points have."""
    beside = [entry for entry in entries[:8] if entry.totals and not entry.label]
    if style.kind == "totals" or not beside:
        return style
    ups: Counter[int] = Counter()
    downs: Counter[int] = Counter()
    sums = [0] * len(beside[0].cells)
    for entry in beside:
        for seat, (cell, total) in enumerate(zip(entry.cells, entry.totals or (), strict=True)):
            sums[seat] += style.penalty(cell.value) or 0
            if total.value is not None:
                ups[total.value - sums[seat]] += 1
                downs[total.value + sums[seat]] += 1
    start, agreeing = max(downs.items(), key=lambda each: each[1], default=(0, 0))
    is_down = agreeing > max(ups.values(), default=0) and 2 * agreeing > downs.total()
    return Style("totals", start if is_down else None)


def _last_hand(entries: Sequence[Entry], style: Style, among: Sequence[Scoring]) -> int:
    """Rows are often filled in ahead, by formulas that give 0 or repeat the last totals."""
    places = [at for at, entry in enumerate(entries) if entry.label in ("", "hand")]
    zeros_can_happen = bool(entries and among) and among[0].allows((0,) * len(entries[0].cells))
    while len(places) > 1:
        entry, above = entries[places[-1]], entries[places[-2]]
        values, before = ([cell.value or 0 for cell in each.cells] for each in (entry, above))
        is_plain = not entry.says_moon and all(
            c.value is not None or c.is_nothing for c in entry.cells
        )
        has_numbers = any(cell.value is not None for cell in entry.cells)
        is_empty = not any(values) or (style.kind == "totals" and values == before)
        totals_move = not has_numbers and entry.totals != above.totals
        if entry.label or not is_plain or not is_empty or totals_move:
            break
        if zeros_can_happen and has_numbers:
            break
        places.pop()
    odd = (at for at, entry in enumerate(entries) if entry.label in ("odd", "sums"))
    unfilled = {at for at, entry in enumerate(entries) if not entry.label} - set(places)
    return max(
        [*places[-1:], *(at for at in odd if at < min(unfilled, default=at + 1))], default=-1
    )


def _says_again(entry: Entry, before: Entry) -> bool:
    return all(cell.is_nothing for cell in before.cells) and before.remark in entry.remark


def _shows_a_moon(points: Partial, shooter: int | None) -> bool:
    others = {n for seat, n in enumerate(points) if seat != shooter}
    return shooter is not None and len(others) == 1 and points[shooter] not in others


def _same(row: Partial, other: Partial) -> int:
    return sum(a is not None and a == b for a, b in zip(row, other, strict=False))


def _sum(row: Sequence[int | None]) -> int:
    return sum(filter(None, row))


def _plus(row: Partial, other: Partial) -> Partial:
    return [None if a is None or b is None else a + b for a, b in zip(row, other, strict=True)]


def _less(row: Partial, other: Partial) -> Partial:
    return [None if a is None or b is None else a - b for a, b in zip(row, other, strict=True)]
