"""Which way a grid is laid out, and which of a file's tables are games."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hearts_events.advice import changeable
from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice, Question
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.score_sheet import long
from hearts_events.formats.score_sheet.arithmetic import Fit
from hearts_events.formats.score_sheet.asking import Doubt
from hearts_events.formats.score_sheet.grid import Grid
from hearts_events.formats.score_sheet.tables import Table, tables_in
from hearts_events.formats.score_sheet.view import view_of

_MOST_ROWS_TURNED = 400
_CLEAR_LEAD = 0.5


@dataclass
class Layout:
    """A grid holds tables with a column or a row a player, or else one long list."""

    grid: Grid
    tables: list[Table] = field(default_factory=list)
    listed: long.Listed | None = None

    @property
    def fits(self) -> list[Fit]:
        return [self.listed.fit] if self.listed else [table.fit for table in self.tables]


def layouts_of(grids: list[Grid], options: ReadOptions) -> list[Layout]:
    """Once some table is plainly a game, those that are plainly not are left out."""
    layouts = [_layout(grid, options) for grid in grids]
    if not all(table.lists_final_scores for layout in layouts for table in layout.tables):
        for layout in layouts:
            layout.tables = [table for table in layout.tables if not table.lists_final_scores]
    if not any(fit.is_telling for layout in layouts for fit in layout.fits):
        return layouts
    known = {tuple(t.names) for layout in layouts for t in layout.tables if t.fit.is_telling}
    for layout in layouts:
        layout.tables = [table for table in layout.tables if _is_a_game(table, known)]
        if layout.listed and not (layout.listed.fit.is_telling or layout.listed.has_hands):
            layout.listed = None
    return layouts


def _is_a_game(table: Table, known: set[tuple[str, ...]]) -> bool:
    """A short game may have no right row, but it is laid out like the others."""
    if table.fit.is_telling or "player" in table.view.column_roles.values():
        return True
    is_bare = table.span.start == table.players[0]
    is_familiar = tuple(table.names) in known and table.names_row is not None
    return table.by_headings and (table.says_hands or (is_familiar and is_bare))


def _layout(grid: Grid, options: ReadOptions) -> Layout:
    across = _said_to_be_across(grid, options)
    listed, refusal = None, None
    try:
        listed = None if across or "hands-down" in options.layout else long.read(grid, options)
    except FormatError as error:
        refusal = error
    if listed and listed.fit.is_telling:
        return Layout(grid, listed=listed)
    tables = _tables(grid, options.rules, across)
    if any(table.fit.is_telling and table.fit.evidence > 0.9 for table in tables):
        return Layout(grid, tables)
    if refusal and (not tables or long.has_hands(grid)):
        raise refusal
    if listed and (listed.has_hands or not tables):
        return Layout(grid, listed=listed)
    return Layout(grid, tables)


def _said_to_be_across(grid: Grid, options: ReadOptions) -> bool | None:
    if "hands-across" in options.layout or "player" in grid.row_roles.values():
        return True
    return False if "hands-down" in options.layout else None


def _tables(grid: Grid, user: str | None, across: bool | None) -> list[Table]:
    down = [] if across else tables_in(view_of(grid, turned=False), user)
    if across is False or (across is None and _needs_no_rival(grid, down)):
        return down
    turned = tables_in(view_of(grid, turned=True), user)
    if not across and _evidence(down) and all(table.names_row is None for table in turned):
        return down
    lead = _merit(turned) - _merit(down)
    grid.hands_across = bool(across) or lead > 0
    is_close = abs(lead) < _CLEAR_LEAD and min(_evidence(turned), _evidence(down)) > 0
    ways = ("across", "down") if grid.hands_across else ("down", "across")
    if not across and (is_close or grid.hands_across):
        doubt = f", but they fit as well running {ways[1]}" if is_close else ""
        said = f"the hands run {ways[0]} the sheet{doubt}"
        grid.notes.append(changeable(said, layout=f"hands-{ways[1]}"))
        choices = tuple(Choice(f"The hands run {way}", "layout", f"hands-{way}") for way in ways)
        grid.doubts += [Doubt(Question("score", said, choices=choices))] if is_close else []
    return turned if grid.hands_across else down


def _needs_no_rival(grid: Grid, down: list[Table]) -> bool:
    is_sure = _evidence(down) >= 3 and all(t.by_headings and t.fit.share > 0.7 for t in down)
    # Several sets of columns that each add up by chance prove nothing together.
    proven = [t for t in down if t.by_headings or t.fit.is_beyond_chance]
    is_sure |= _evidence(t for t in proven if len(t.players) > 2) >= 6
    is_sure |= bool(down) and all(map(_is_headed_plainly, down))
    return is_sure or len(grid.rows) > _MOST_ROWS_TURNED


def _is_headed_plainly(table: Table) -> bool:
    """Hands 1, 2, 3 under "Hand", beside names. Turned, such a table can fit only by chance."""
    has_names = not any(name[-1].isdigit() for name in table.names)
    return table.says_hands and table.counts_hands and has_names


def _evidence(tables: Iterable[Table]) -> float:
    return sum(table.fit.evidence for table in tables if table.fit.is_telling)


def _merit(tables: list[Table]) -> float:
    """Besides the arithmetic: players have names, and hands have numbers."""
    merit = 0.0
    for table in tables:
        names = [name for name in table.names if not name[-1].isdigit()]
        shape = (len(set(names)) == len(table.names)) + ("hand" in table.fields) / 2
        evidence = table.fit.evidence * (1 if table.fit.is_telling else 0.25)
        merit += evidence * table.fit.share + shape * (1 if table.by_headings else 0.5)
    return merit if _evidence(tables) else merit / max(1, len(tables))
