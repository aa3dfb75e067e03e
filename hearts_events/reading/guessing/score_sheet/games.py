"""From the tables that were chosen to their games, with a doubt for whatever is still open."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from hearts_events.game.ending import Row
from hearts_events.reading.base import Draft, ReadOptions
from hearts_events.reading.dates import day_comes_first
from hearts_events.reading.guessing.score_sheet import doubts
from hearts_events.reading.guessing.score_sheet.asking import SheetDoubt
from hearts_events.reading.guessing.score_sheet.cells import Kind
from hearts_events.reading.guessing.score_sheet.drafts import draft_of
from hearts_events.reading.guessing.score_sheet.entries import Run, ScoreBlock, less
from hearts_events.reading.guessing.score_sheet.grid import Grid
from hearts_events.reading.guessing.score_sheet.readings import games_among, layout_of
from hearts_events.reading.guessing.score_sheet.rows import RowRole
from hearts_events.reading.guessing.score_sheet.styles import Kept, ways_to_keep

Doubts = list[tuple[SheetDoubt, list[Draft]]]
_ONE_HAND = 26
_WORDED = (Kind.WORDS, Kind.MOON)


def games_in(grids: list[Grid], options: ReadOptions) -> tuple[list[Draft], Doubts]:
    """Each doubt comes with the games that it bears on. Also marks the cells that were used."""
    layouts = [layout_of(grid, options) for grid in grids if not grid.is_hidden]
    readings = games_among(layouts, options)
    runs = _joined([each.table for each in readings])
    dates = {entry.date for _, run in runs for entry in run.entries}
    day_first = day_comes_first(dates | {run.date for _, run in runs})
    drafts: list[Draft] = []
    found: Doubts = []
    by_table: dict[int, list[Draft]] = {}
    earlier: dict[tuple[str, ...], Row] = {}
    usual = _usual_kind([kept for each in readings for kept in each.kept])
    for reading in readings:
        reading.table.view.grid.used.update(reading.table.used)
    for tables, run in runs:
        if not (ways := ways_to_keep(run, options, usual)):
            continue
        kept = ways[0].in_full(run, earlier.get(tuple(run.players)))
        earlier[tuple(run.players)], steps = kept.tallies[0].grand, kept.tallies[0].steps
        own = [
            draft_of(game, part, kept.rows.style, kept.teams, day_first, options)
            for game, part in _parted(run, steps)
        ]
        drafts += own
        for table in tables:
            by_table.setdefault(id(table), []).extend(own)
            _mark(table, steps, kept)
        found += ((doubt, own) for doubt in doubts.about_a_run(tables[0], kept, ways, options))
    for reading in readings:
        own = by_table.get(id(reading.table), [])
        found += ((doubt, own) for doubt in doubts.about_a_table(reading))
    for layout in layouts:
        found += ((doubt, drafts) for doubt in doubts.about_a_layout(layout, readings, options))
    return drafts, found


def _usual_kind(kept: list[Kept]) -> str | None:
    """A game that cannot tell points from totals by itself is read like the rest of its file."""
    kinds = {each.rows.style.kind for each in kept if each.tallies[0].right > 2}
    return kinds.pop() if len(kinds) == 1 and len(kept) > 1 else None


def _joined(tables: list[ScoreBlock]) -> list[tuple[list[ScoreBlock], Run]]:
    """Each run, with the tables that it is in."""
    found: list[tuple[list[ScoreBlock], Run]] = []
    for table in tables:
        first, *others = table.runs
        above, before = found[-1] if found else ([], first)
        if above and above[-1].view is table.view and (both := _as_one(before, first, table)):
            found[-1] = [*above, table], both
        else:
            found.append(([table], first))
        found += (([table], run) for run in others)
    return found


def _as_one(before: Run, run: Run, table: ScoreBlock) -> Run | None:
    """A header is repeated at the top of each printed page, and the game goes on under it."""
    if _goes_on(before, run):
        return replace(before, entries=[*before.entries, *run.entries], winners=run.winners)
    if both := _with_totals(before, run) or _with_totals(run, before):
        places = (table.view.place(entry.row, c) for entry in run.entries for c in table.players)
        table.used.update(dict.fromkeys(places, "points and total"))
    return both


def _with_totals(points: Run, totals: Run) -> Run | None:
    """One game may be kept in two tables, of points and of running totals."""
    hands, running = points.hands, totals.hands
    if points.players != totals.players or len(hands) != len(running):
        return None
    steps = (less(now.values, was.values) for was, now in pairwise(running))
    agreeing = sum(step == hand.values for step, hand in zip(steps, hands[1:], strict=True))
    if 2 * agreeing <= len(hands):
        return None
    twins = {id(hand): twin.cells for hand, twin in zip(hands, running, strict=True)}
    return replace(points, entries=[replace(e, totals=twins.get(id(e))) for e in points.entries])


def _goes_on(before: Run, run: Run) -> bool:
    above, below = before.hands, run.hands
    if before.players != run.players or not above or not below or below[0].given == "new-game":
        return False
    last, first = above[-1], below[0]
    if first.number is not None:
        step = first.number - (last.number or 0)
        return step == -1 if before.newest_first else first.number > 1 and not run.newest_first
    was, now = last.values, first.values
    is_a_moon = sorted(now)[1] == max(now) and not min(now)
    have_risen = all(b >= a for a, b in zip(was, now, strict=True)) and not is_a_moon
    return first.given == "same-game" or (
        have_risen and sum(now) - sum(was) >= _ONE_HAND <= sum(was)
    )


def _parted(run: Run, steps: list[RowRole]) -> Iterator[tuple[Run, list[RowRole]]]:
    starts = [0, *(at for at, step in enumerate(steps) if step.begins)]
    for start, end in zip(starts, [*starts[1:], len(steps)], strict=True):
        game = replace(run, line=steps[start].entry.line, title=None, notes=[]) if start else run
        if any(step.points for step in steps[start:end]):
            yield game if end == len(steps) else replace(game, winners=None), steps[start:end]


def _mark(table: ScoreBlock, steps: list[RowRole], kept: Kept) -> None:
    """`steps` may run on into the next table, under a repeated header."""
    view, used = table.view, table.view.grid.used
    for step in steps:
        if step.role in ("aside", "idle") or step.entry.row not in table.body:
            continue
        r, is_a_hand = step.entry.row, bool(step.points)
        part = "moon" if step.role == "moon" else kept.rows.style.kind if is_a_hand else "totals"
        worded = [c for c, cell in enumerate(view.rows[r]) if cell.text in step.entry.remark]
        if step.role == "moon":
            parts = dict.fromkeys(worded, "moon")
        else:
            parts = {c: "heading" for c in worded if not is_a_hand and c < table.players[0]}
        parts = {c: part for c, part in parts.items() if view.rows[r][c].kind in _WORDED}
        parts |= {c: role for role, c in table.fields.items() if is_a_hand}
        parts |= dict.fromkeys(table.players, part)
        for c in table.totals:
            is_shared = view.origins[c] in (view.origins[at] for at in table.players)
            parts[c] = "points and total" if is_shared and is_a_hand else "totals"
        used.update((view.place(r, c), parts[c]) for c in parts)
