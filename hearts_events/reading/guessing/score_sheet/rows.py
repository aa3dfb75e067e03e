"""What each row of a run may be: a hand, totals, the start, or something else.

Each row's roles are proposed with their prices, and the cheapest tallies are carried down the
rows. So a row is settled by what comes after it, as much as by what came before.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import log2
from typing import NamedTuple, cast

from hearts_events.game.ending import Row
from hearts_events.reading.guessing.cost import MARGIN, survivors
from hearts_events.reading.guessing.score_sheet.arithmetic import Scoring, bits
from hearts_events.reading.guessing.score_sheet.cells import Cell, Kind
from hearts_events.reading.guessing.score_sheet.entries import (
    Entry,
    Partial,
    Style,
    less,
    plus,
    total_of,
)
from hearts_events.reading.guessing.score_sheet.moons import (
    moon_by_the_rules,
    moon_in,
    shows_a_moon,
)

# Prices, in bits. For scale, a possible hand saves 5, and the first wrong one costs about 6.
_A_HINT = 3.0  # Against what the row's words suggest.
_UNMARKED = 4.0  # A role that nothing in the row's shape shows, the first time.
_UNFINISHED = 4.0  # A game that stops before its target.
_PAST_THE_END = 3.0  # Each of the first few hands after a game is over.
_UNUSUAL = 8.0
_RARE = 16.0
_A_MISS = 1.5  # For each doubling of the amount by which a hand is wrong.

_A_TOTAL_BY_CHANCE = 1 / 8
_TALLIES_KEPT = 6
_FURTHEST_BEHIND = 30.0
_HANDS_PAST_THE_END = 4


@dataclass(frozen=True, eq=False, slots=True)
class RowRole:
    """A row in its role: `hand`, `moon`, `totals`, `start`, `aside`, or `idle` if it says nothing.

    `written` is a hand in the style's kind, and `points` what it scored by that. `begins` is true
    for the first hand of a later game.
    """

    before: "RowRole | None"
    entry: Entry
    role: str
    written: Partial = ()
    points: Partial = ()
    totals: Partial | None = None
    begins: bool = False


class RowsSoFar(NamedTuple):
    """One reading of the rows so far.

    `sums` add up the game's points that are known, `grand` those of every game, and `running`
    follows the totals that are written. `owed` is what the last hand was wrong by. `top` is a row
    of totals above the hands, and `habits` are the unmarked roles that have been paid for.
    """

    sums: Row
    grand: Row
    running: Partial
    step: RowRole | None = None
    hands: int = 0
    number: int | None = None
    right: int = 0
    wrong: int = 0
    agreeing: int = 0
    differing: int = 0
    price: float = 0
    owed: int = 0
    past: int = 0
    top: Partial | None = None
    habits: frozenset[str] = frozenset()

    @property
    def steps(self) -> list[RowRole]:
        found, step = [], self.step
        while step:
            found.append(step)
            step = step.before
        return found[::-1]


class Rows:
    """`own` are the rules that the game is played under, and `scoring` those that fit best."""

    def __init__(
        self, entries: Sequence[Entry], style: Style, own: Scoring, scoring: Scoring
    ) -> None:
        self.entries, self.style, self.own, self.scoring = entries, style, own, scoring
        self._zeros = (0,) * len(entries[0].cells)
        self._totals_style = _style_of_totals(entries, style)
        self._first_idle = self._filled_in_ahead()
        hands = [entry for entry in entries if entry.may_be_a_hand]
        # A gap or a new date before most hands marks nothing.
        self._is_spaced = 3 * sum(bool(entry.follows) for entry in hands[1:]) > 2 * len(hands)

    def evidence(self, tally: RowsSoFar) -> float:
        totals = bits(tally.agreeing, tally.differing, _A_TOTAL_BY_CHANCE)
        return self.scoring.cost(tally.right, tally.right + tally.wrong) + totals

    def cost(self, tally: RowsSoFar) -> float:
        return tally.price + self.evidence(tally)

    def tallies(self, earlier: Row | None = None) -> list[RowsSoFar]:
        """Those that survive, best first. `earlier` sums the same players' earlier games."""
        tallies = [RowsSoFar(self._zeros, earlier or self._zeros, self._zeros)]
        for at, entry in enumerate(self.entries):
            tallies = [new for tally in tallies for new in self._roles(tally, at, entry)]
            tallies = self._cheapest(tallies) if tallies[1:] else tallies
        return survivors(map(self._ended, tallies), self.cost)

    def _cheapest(self, tallies: list[RowsSoFar]) -> list[RowsSoFar]:
        """Of tallies that stand alike, one that is out of the margin can never come back."""
        ranked = sorted(((self.cost(each), each) for each in tallies), key=lambda pair: pair[0])
        best: dict[object, float] = {}
        kept = []
        for cost, tally in ranked:
            state = (tally.sums, tally.running, tally.top, tally.number)
            if cost < min(best.setdefault(state, cost) + MARGIN, ranked[0][0] + _FURTHEST_BEHIND):
                kept.append(tally)
        return kept[:_TALLIES_KEPT]

    def _roles(self, tally: RowsSoFar, at: int, entry: Entry) -> Iterator[RowsSoFar]:
        is_uncalculated = all(cell.kind is Kind.FORMULA for cell in entry.cells)
        if entry.given == "totals" or (is_uncalculated and (entry.shape or entry.says == "sums")):
            yield self._as_totals(tally, entry, 0)
        elif entry.given != "hand" and (role := self._says_nothing(tally, at, entry)):
            yield tally._replace(step=RowRole(tally.step, entry, role))
        else:
            yield from self._as_hands(tally, at, entry)
            if entry.given in ("", "same-game") and not is_uncalculated:
                yield from self._as_others(tally, at, entry)

    def _says_nothing(self, tally: RowsSoFar, at: int, entry: Entry) -> str | None:
        """A row of zeros or of the target at the start, or one that repeats its neighbour."""
        written = {0 if cell.is_nothing else cell.value for cell in entry.cells}
        is_level = written in ({0}, {self._totals_style.down_from or 0}) and not entry.says_moon
        if is_level and not tally.hands and not entry.number and self.entries[at + 1 :]:
            return "start"
        if at >= self._first_idle and entry.may_be_a_hand:
            is_final = self.style.kind == "totals" and entry.number is None and written != {0}
            is_final &= tally.hands > 1
            return None if is_final else "idle"
        is_only_words = entry.shooter is not None and not any(cell.text for cell in entry.cells)
        return "idle" if is_only_words and self._is_a_remark(tally, at, entry) else None

    def _is_a_remark(self, tally: RowsSoFar, at: int, entry: Entry) -> bool:
        """Whether words about a moon are about one that has a row of its own."""
        if entry.number is not None or self._fills_a_gap(tally, at):
            return False
        if tally.number is not None and self._next_number(at) is not None:
            return True
        step, near = tally.step, []
        while step and not step.points:
            step = step.before
        # After a moon that is itself only words, the same words are another moon.
        if step and (step.entry.text or step.entry.remark not in entry.remark):
            near.append(step.points)
        near += (self._scores(tally, each)[1] for each in self.entries[at + 1 : at + 2])
        return any(shows_a_moon(points, entry.shooter) for points in near)

    def _next_number(self, at: int) -> int | None:
        later = (each.number for each in self.entries[at + 1 : at + 4])
        return next((number for number in later if number is not None), None)

    def _fills_a_gap(self, tally: RowsSoFar, at: int) -> bool:
        """Whether the hand numbers before and after this row leave one out for it."""
        return (self._next_number(at) or 0) > (tally.number or 0) + 1

    def _scores(self, tally: RowsSoFar, entry: Entry) -> tuple[Partial, Partial]:
        """As written and as points. A dash is 0, which among running totals means no change."""
        is_blank = entry.totals and not entry.says_moon and not any(c.text for c in entry.cells)
        if entry.problem or is_blank:
            return ((None,) * len(entry.cells),) * 2
        is_totals = self.style.kind == "totals"
        written = tuple(
            was if cell.is_nothing or cell.kind is Kind.MOON else self.style.penalty(cell.value)
            for cell, was in zip(
                entry.cells, tally.running if is_totals else self._zeros, strict=True
            )
        )
        return written, less(written, tally.running) if is_totals else written

    def _is_over(self, tally: RowsSoFar) -> bool:
        target = self.style.down_from or self.own.rules.target
        return target is not None and max(n or 0 for n in tally.running) >= target

    def _mark_before(self, tally: RowsSoFar, entry: Entry) -> str:
        """What stands above a row and may part two games: as `follows`, or else `totals`."""
        is_over = self._is_over(tally)
        mark = "" if self._is_spaced and not is_over else entry.follows
        if mark not in ("", "gap") or tally.step is None or tally.step.role != "totals":
            return mark
        are_the_first = tally.agreeing + tally.differing <= len(entry.cells) and tally.hands > 1
        is_labelled = bool(tally.step.entry.label)
        if is_over or (is_labelled and are_the_first):
            return "totals"
        return "gap" if is_labelled else mark

    def _as_hands(self, tally: RowsSoFar, at: int, entry: Entry) -> Iterator[RowsSoFar]:
        price = _A_HINT if entry.says else 0.0
        if entry.number is None and not self._fills_a_gap(tally, at):
            price += {"odd": 1, "bare": 2, "": 0}[entry.shape]
        elif _repeats(tally, entry):
            price += _UNUSUAL + _UNMARKED
        is_over = self._is_over(tally)
        mark = self._mark_before(tally, entry)
        goes_on = price + (_PAST_THE_END if is_over and tally.past < _HANDS_PAST_THE_END else 0)
        goes_on += _UNUSUAL if mark and (is_over or mark == "label") and not self._is_spaced else 0
        yield from self._as_a_hand(tally._replace(past=tally.past + is_over), entry, goes_on)
        may_begin = tally.hands and entry.given != "same-game" and entry.may_be_a_hand
        is_numbered_on = (entry.number or 0) > 1 and not (is_over and entry.follows)
        if may_begin and not is_numbered_on and (mark or self.style.kind == "totals"):
            if entry.number == 1:
                price = 0
            elif not is_over and mark in ("", "gap"):
                price += _UNMARKED if mark else _UNUSUAL if tally.hands > 3 else _RARE + _UNUSUAL
            fresh = self._ended(tally)._replace(sums=self._zeros, running=self._zeros)
            fresh = fresh._replace(hands=0, owed=0, past=0, top=None, number=None)
            begun = self._as_a_hand(fresh, entry, price, begins=True)
            yield from (each for each in begun if mark or each.wrong == tally.wrong)

    def _as_a_hand(
        self, tally: RowsSoFar, entry: Entry, price: float, begins: bool = False
    ) -> Iterator[RowsSoFar]:
        written, points = self._scores(tally, entry)
        step = partial(RowRole, tally.step, entry, begins=begins)
        kind, standing = self.style.kind, (tally.running, tally.hands)
        if moon := moon_in(entry, points, kind, standing, self.own):
            written = moon if kind == "points" else plus(tally.running, moon)
            yield self._scored(tally, step("moon", written, moon), price)
            return
        yield self._scored(tally, step("hand", written, points), price)
        took_all = total_of(points) == self.own.whole and self.own.whole in points
        if took_all and kind == "points" and entry.given != "hand":
            # Only totals can show that a moon written as it was taken was also awarded.
            moon = moon_by_the_rules(self.own, points.index(self.own.whole), len(points), standing)
            if moon and moon != points:
                price += 0 if "moon" in tally.habits else _UNUSUAL + _A_HINT
                paid = tally._replace(habits=tally.habits | {"moon"})
                yield self._scored(paid, step("moon", moon, moon), price)

    def _scored(self, tally: RowsSoFar, step: RowRole, price: float) -> RowsSoFar:
        points, entry = step.points, step.entry
        right, wrong, owed = tally.right, tally.wrong, 0
        if None in points:
            price += _A_HINT if entry.problem else 0
        elif step.role == "moon" or self.scoring.allows(cast(Row, points)):
            right += 1
        elif tally.owed and total_of(points) + tally.owed == self.scoring.whole:
            right += 1  # One wrong total spoils two hands, and is one slip.
        else:
            wrong += 1
            owed = total_of(points) - self.scoring.whole if self.style.kind == "totals" else 0
            price += 2 * _RARE if entry.says == "sums" else 0
            miss = _A_MISS * log2(1 + self.scoring.miss(total_of(points)))
            miss += _A_HINT * sum((n or 0) < 0 for n in points)
            # Among totals, somebody may write a hand's points by mistake.
            is_points = None not in step.written and self.scoring.allows(cast(Row, step.written))
            price += _UNUSUAL if is_points else miss
        tally = tally._replace(
            sums=tuple(was + (n or 0) for was, n in zip(tally.sums, points, strict=True)),
            grand=tuple(was + (n or 0) for was, n in zip(tally.grand, points, strict=True)),
            running=step.written if self.style.kind == "totals" else plus(tally.running, points),
            step=step,
            hands=tally.hands + 1,
            number=entry.number if entry.number is not None else tally.number and tally.number + 1,
            right=right,
            wrong=wrong,
            price=tally.price + price,
            owed=owed,
        )
        if entry.totals and any(c.text and c.kind is not Kind.FORMULA for c in entry.totals):
            totals = self._totals_in(entry.totals)
            return self._checked(tally._replace(step=replace(step, totals=totals)), totals)
        return tally

    def _totals_in(self, cells: Sequence[Cell]) -> Partial:
        penalty = self._totals_style.penalty
        return tuple(penalty(0 if cell.kind is Kind.DASH else cell.value) for cell in cells)

    def _checked(self, tally: RowsSoFar, totals: Partial) -> RowsSoFar:
        """A total may follow from the one before it, or from all the points."""
        agreeing, differing, price = tally.agreeing, tally.differing, tally.price
        before = tally.step and tally.step.before
        is_news = not (before and before.totals == totals)
        for total, running, known in zip(totals, tally.running, tally.sums, strict=True):
            if total is not None and total in (running, known):
                agreeing += is_news
            elif total is not None and running is None:
                price += log2(1 + max(0, known - total))
            elif total is not None and running is not None:
                differing, price = differing + 1, price + log2(1 + abs(total - running))
        if self.style.kind == "points":
            pairs = zip(totals, tally.running, strict=True)
            tally = tally._replace(running=tuple(was if n is None else n for n, was in pairs))
        return tally._replace(agreeing=agreeing, differing=differing, price=price)

    def _as_totals(self, tally: RowsSoFar, entry: Entry, price: float) -> RowsSoFar:
        totals = self._totals_in(_cells_of_totals(entry))
        step = RowRole(tally.step, entry, "totals", totals=totals)
        tally = tally._replace(step=step, price=tally.price + price)
        return self._checked(tally, totals) if tally.hands else tally._replace(top=totals)

    def _as_others(self, tally: RowsSoFar, at: int, entry: Entry) -> Iterator[RowsSoFar]:
        is_marked = entry.says == "sums" or bool(entry.shape)
        repeats = _repeats(tally, entry)
        breaks_the_count = (entry.number or 0) > (tally.number or 0) + 1 and tally.hands > 0
        has_no_numbers = all(cell.value is None for cell in _cells_of_totals(entry))
        if (has_no_numbers or entry.problem) and not is_marked and "totals" not in tally.habits:
            return
        if is_marked or repeats:
            yield self._as_totals(tally, entry, _A_HINT if entry.says == "statistics" else 0)
        elif breaks_the_count or (entry.number is None and self._may_sum(tally, at)):
            is_usual = "totals" in tally.habits and self.style.kind == "points"
            paid = tally._replace(habits=tally.habits | {"totals"})
            checked = self._as_totals(paid, entry, 0 if is_usual else _UNMARKED)
            differing = 0 if is_usual else checked.differing - tally.differing
            if self.style.kind == "points" or not differing:
                yield checked._replace(price=checked.price + _A_MISS * max(0, differing - 1))
        if (price := self._price_of_an_aside(tally, at, entry, repeats)) is not None:
            step = RowRole(tally.step, entry, "aside")
            yield tally._replace(step=step, price=tally.price + price)

    def _may_sum(self, tally: RowsSoFar, at: int) -> bool:
        """Totals after one hand only repeat it, so it takes the next totals to show them."""
        later = [self._scores(tally, each)[0] for each in self.entries[at + 2 : at + 3]]
        follow = any(total_of(row) > total_of(tally.running) + self.own.whole / 2 for row in later)
        return tally.hands > 1 or (tally.hands == 1 and follow)

    def _price_of_an_aside(
        self, tally: RowsSoFar, at: int, entry: Entry, repeats: bool
    ) -> float | None:
        """None if the row is too like the hands to be anything else."""
        values = self._totals_in(_cells_of_totals(entry))
        size, seats = total_of(values), len(values)
        follows_totals = tally.step is not None and tally.step.role in ("totals", "aside")
        are_places = follows_totals and 0 < size <= seats * (seats + 1) / 2
        if entry.number is not None and (repeats or entry.number == self._next_number(at)):
            return 0 if entry.says == "cancelled" else _UNUSUAL - (_A_HINT if entry.remark else 0)
        if entry.says == "cancelled":
            return 0 if not size else _A_HINT / 2
        if entry.says == "statistics" or values == tally.grand != tally.sums:
            return 0
        if entry.number is None and are_places:
            return 0
        if entry.says == "sums":
            # Above the hands, totals may be those of a longer sheet than we were given.
            return _RARE if follows_totals or not tally.hands else None
        if entry.shape == "odd":
            is_like_totals = 2 * abs(size - sum(tally.sums)) < sum(tally.sums)
            return _RARE + _UNUSUAL if is_like_totals and not follows_totals else 2
        return _RARE if entry.remark or entry.shape else None

    def _ended(self, tally: RowsSoFar) -> RowsSoFar:
        if tally.top:
            tally = self._checked(tally, tally.top)
        return tally._replace(price=tally.price + (0 if self._is_over(tally) else _UNFINISHED))

    def _filled_in_ahead(self) -> int:
        """Where the rows begin that formulas fill with 0, or with the last totals."""
        places = [at for at, entry in enumerate(self.entries) if entry.may_be_a_hand]
        first = len(self.entries)
        while len(places) > 1:
            entry, above = self.entries[places[-1]], self.entries[places[-2]]
            values, before = entry.values, above.values
            is_plain = all(cell.value is not None or cell.is_nothing for cell in entry.cells)
            is_empty = not any(values) or (self.style.kind == "totals" and values == before)
            has_numbers = any(cell.value is not None for cell in entry.cells)
            may_be_real = (
                self.own.allows(self._zeros) if has_numbers else entry.totals != above.totals
            )
            if entry.says_moon or not is_plain or not is_empty or may_be_real:
                break
            first = places.pop()
        return first


def _repeats(tally: RowsSoFar, entry: Entry) -> bool:
    """Whether the row has the last hand's number, unless the user has said that both are hands."""
    is_settled = tally.step is not None and "hand" in (tally.step.entry.given, entry.given)
    return entry.number is not None and entry.number == tally.number and not is_settled


def _cells_of_totals(entry: Entry) -> list[Cell]:
    """A row of totals may stand under the points or under the running totals."""
    under_points = any(cell.value is not None for cell in entry.cells)
    return entry.cells if under_points or not entry.totals else entry.totals


def _style_of_totals(entries: Sequence[Entry], style: Style) -> Style:
    """Totals beside the points may count down, whichever sign the points have."""
    beside = [entry for entry in entries[:8] if entry.totals and entry.may_be_a_hand]
    if style.kind == "totals" or not beside:
        return style
    ups, downs, sums = [], [], [0] * len(beside[0].cells)
    for entry in beside:
        for seat, (cell, total) in enumerate(zip(entry.cells, entry.totals or (), strict=True)):
            sums[seat] += style.penalty(cell.value) or 0
            if total.value is not None:
                ups.append(total.value - sums[seat])
                downs.append(total.value + sums[seat])
    start = max(downs, key=downs.count, default=0)
    is_down = downs.count(start) > max([len(downs) / 2, *map(ups.count, ups)])
    return Style("totals", start if is_down else None)
