"""Proposes how numbers are kept: as points or totals, up or down, oldest or newest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

from hearts_events.game.ending import Row
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.guessing.cost import MARGIN, survivors
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.arithmetic import (
    Scoring,
    best_scoring,
    plays_in_teams,
    rules_for,
    scorings,
)
from hearts_events.reading.guessing.score_sheet.entries import Entry, Run, Style, less
from hearts_events.reading.guessing.score_sheet.rows import Rows, RowsSoFar

# Prices, in bits.
_COUNTING_DOWN = 3.0
_NEWEST_FIRST = 8.5  # With no hand numbers to show it.
_UNLIKE_THE_REST = 6.0  # Against the headings, or the file's earlier games.

_ROWS_WEIGHED = 48
_USUAL_TARGETS = (100, 50, 500, 150, 200, 250, 75, 101, 125, 300)


class Kept(NamedTuple):
    """One way in which a run may be kept, weighed on its first rows."""

    rows: Rows
    tallies: list[RowsSoFar]
    teams: bool
    cost: float

    @property
    def hands(self) -> list[tuple[int | None, ...]]:
        return [step.points for step in self.tallies[0].steps if step.points]

    def in_full(self, run: Run, earlier: Row | None) -> "Kept":
        style, own, scoring = self.rows.style, self.rows.own, self.rows.scoring
        if len(run.entries) <= _ROWS_WEIGHED and not earlier:
            return self
        rows = Rows(_in_order(run.entries, style.reverse), style, own, scoring)
        return self._replace(rows=rows, tallies=rows.tallies(earlier))


def ways_to_keep(run: Run, options: ReadOptions, usual: str | None = None) -> list[Kept]:
    """Those that survive, best first. `usual` is how the game before it was kept."""
    seats, user = len(run.players), options.rules
    are_teams = [plays_in_teams(seats, user)]
    if "teams" not in (user or ""):
        if seats == 2 and (options.reading == 2 or _add_up_as_teams(run, user)):
            are_teams = [True]
        elif all(map(words.names_a_team, run.players)):
            are_teams.insert(0, True)
    proposed = []
    for teams in are_teams:
        among = scorings(seats, user, teams)
        for style, price in _styles(run, among[0], options) if among and run.entries else ():
            entries = _in_order(run.entries, style.reverse)[:_ROWS_WEIGHED]
            first_look, scoring = best_scoring(_hands(entries, style), among)
            price += _UNLIKE_THE_REST if (run.headed_as or usual or style.kind) != style.kind else 0
            rows = Rows(entries, style, among[0], scoring)
            proposed.append((first_look + price, price, rows, teams))
    found, best = [], min((each[0] for each in proposed), default=0)
    for first_look, price, rows, teams in proposed:
        if first_look < best + 4 * MARGIN:
            tallies = rows.tallies()
            found.append(Kept(rows, tallies, teams, price + rows.cost(tallies[0])))
    ranked = survivors(found, lambda kept: kept.cost)
    rivals = (kept for kept in ranked[1:] if kept.teams == ranked[0].teams)
    return [*ranked[:1], *(kept for kept in rivals if not _totals_keep_falling(kept))]


def _totals_keep_falling(kept: Kept) -> bool:
    """In most hands, and by no moon or card that the rules allow. Then they are no totals."""
    later = [cast(Row, row) for row in kept.hands[1:] if None not in row]
    falls = sum(min(row) < 0 and not kept.rows.scoring.allows(row) for row in later)
    return kept.rows.style.kind == "totals" and 2 * falls > len(later)


def _add_up_as_teams(run: Run, user: str | None) -> bool:
    """Under rules for more than two players, two columns can only be teams."""
    among = scorings(2, user, teams=True) if user and not rules_for(2, user) else ()
    ways = (_hands(run.entries[:_ROWS_WEIGHED], Style(kind)) for kind in ("points", "totals"))
    return any(2 * sum(map(own.allows, rows)) > len(rows) for rows in ways for own in among[:1])


def _styles(run: Run, own: Scoring, options: ReadOptions) -> Iterator[tuple[Style, float]]:
    said = [word == "newest-first" for word in options.layout if word.endswith("first")]
    hands = run.hands
    orders = {said[-1] if said else run.newest_first: 0.0}
    if not said and hands[1:] and all(entry.number is None for entry in hands):
        orders[True] = _NEWEST_FIRST
    has_both = any(entry.totals for entry in hands[:1])
    is_negative = any(sum(entry.values) < 0 for entry in hands)
    is_calculated = bool(hands[1:]) and all(c.is_unknown for e in hands[1:] for c in e.cells)
    for reverse, price in orders.items():
        start = _start(hands[-1 if reverse else 0], own) if hands else 0
        for style, is_likely in (
            (Style("points", None, reverse), True),
            (Style("totals", None, reverse), not has_both),
            (Style("points", 0, reverse), is_negative),
            (Style("totals", start, reverse), not has_both),
        ):
            if price and style.kind == "points" and any(entry.follows for entry in hands[1:]):
                continue  # Turned over, several games could be parted in too many ways.
            if style.word == options.scores or (is_likely and not options.scores):
                # Formulas in every later row most likely add to the row above.
                tilt = style.kind == "points" and is_calculated
                yield style, price + tilt + (0 if style.down_from is None else _COUNTING_DOWN)


def _hands(entries: Sequence[Entry], style: Style) -> list[Row]:
    """A first look at the points, taking every row that is shaped like a hand for one."""
    written = [
        tuple(0 if cell.is_nothing else style.penalty(cell.value) for cell in entry.cells)
        for entry in entries
        if entry.may_be_a_hand
    ]
    if style.kind == "totals" and written:
        written = [less(now, was) for was, now in pairwise([(0,) * len(written[0]), *written])]
    return [cast(Row, row) for row in written if any(row) and None not in row]


def _start(first: Entry, own: Scoring) -> int:
    """What a countdown began at: its first row, or the number that makes that nearest a hand."""
    known = [cell.value for cell in first.cells if cell.value is not None]
    if len(set(known)) == 1 and len(known) > 1 and not first.number:
        return known[0]
    starts = [own.rules.target or _USUAL_TARGETS[0], 0, *_USUAL_TARGETS]
    if (first.number or 0) > 1:  # The first hands are missing, so the numbers cannot show it.
        return next((start for start in starts if start >= max(known, default=0)), starts[0])
    return min(starts, key=lambda start: own.miss(sum(start - n for n in known)))


def _in_order(entries: list[Entry], reverse: bool) -> list[Entry]:
    """Oldest first. A hand keeps the totals under it, and those of a whole game go last."""
    hands = [at for at, entry in enumerate(entries) if entry.may_be_a_hand]
    if not reverse or not hands:
        return entries
    starts = [at for at in hands if entries[at].number is not None] or hands
    starts = [at for at in starts if not at or entries[at].number != (entries[at - 1].number or -1)]
    has_totals_between = len(starts) < starts[-1] - starts[0] + 1
    end = starts[-1] + (2 if has_totals_between else 1)
    groups = [entries[a:b] for a, b in pairwise([*starts, end])][::-1]
    # A gap that stood above a hand now comes after it.
    marks = ["", *(group[0].follows for group in groups)]
    turned = ([replace(g[0], follows=mark), *g[1:]] for g, mark in zip(groups, marks, strict=False))
    return [*(entry for group in turned for entry in group), *entries[: starts[0]], *entries[end:]]
