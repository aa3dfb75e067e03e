"""A sheet's cells with the user's edits applied, and what each was understood to be."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from hearts_events import limits
from hearts_events.advice import Message
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.tables import Sheet
from hearts_events.reading.guessing.score_sheet.cells import BLANK, Cell, Kind, cell_of, folded
from hearts_events.reading.sheet_edits import (
    LONG_ROLES,
    ROLES,
    SheetEdit,
    column_lettered,
    letter_of,
)
from hearts_events.wording import unknown

Place = tuple[int, int]  # A row and a column of the grid, both from 0.
_COLUMN_ROLES = tuple(dict.fromkeys([*ROLES, *LONG_ROLES, "score"]))
_WIDEST_MERGE = 2 * limits.PLAYERS


@dataclass
class Grid:
    """`rows` are of one width. `named` holds the user's roles by heading, as (role, heading)."""

    name: str | None
    lines: list[int]
    rows: list[list[Cell]]
    row_roles: dict[int, str] = field(default_factory=dict)
    column_roles: dict[int, str] = field(default_factory=dict)
    named: list[tuple[str, str]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    used: dict[Place, str] = field(default_factory=dict)
    hands_across: bool = False
    is_long: bool = False
    is_hidden: bool = False
    tab_prefix: str = ""  # As in Friday!B4, where the file has other tabs.

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @cached_property
    def letters(self) -> set[str]:
        """Headings that could be mistaken for a column's letter."""
        return {cell.text.casefold() for _, cell in self.filled() if len(cell.text) < 3}

    def address(self, place: Place) -> str:
        return f"{letter_of(place[1])}{self.lines[place[0]]}"

    def filled(self) -> Iterator[tuple[Place, Cell]]:
        for r, row in enumerate(self.rows):
            yield from (((r, c), cell) for c, cell in enumerate(row) if cell.text)

    def role_named(self, heading: str) -> str | None:
        if not self.named:
            return None
        heading = folded(heading)
        return next((role for role, name in self.named if name == heading), None)


def grids_of(sheets: list[Sheet], document: Document, options: ReadOptions) -> list[Grid]:
    grids = list(map(_grid, sheets))
    for grid in grids:
        grid.tab_prefix = f"{grid.name}!" if grids[1:] else ""
        for text in options.ignore:
            _ignore(grid, folded(text))
    given = [*options.columns, *(("ignore", heading) for heading in document.ignored_columns)]
    for role, heading in given:
        if (role := role.strip().lower()) not in _COLUMN_ROLES:
            raise FormatError(unknown("role of a column", role, _COLUMN_ROLES))
        _name_a_column(grids, role, heading)
    for edit in options.sheet_edits:
        if edit.source in (None, document.name):
            _apply(edit, grids)
    return grids


def keep_within(limit: int, count: int, noun: str) -> None:
    if count > limit:
        raise past_limit("has", limit, f"{noun} of scores", "; split it")


def _grid(sheet: Sheet) -> Grid:
    lines = [row.line for row in sheet.rows]
    texts = [row.cells for row in sheet.rows]
    height = max([len(texts), *(line for line, _ in sheet.unsaved)])
    width = max([0, *map(len, texts), *(column + 1 for _, column in sheet.unsaved)])
    keep_within(limits.ROWS_IN_A_SHEET, height, "rows")
    keep_within(limits.COLUMNS_IN_A_SHEET, width, "columns")
    keep_within(limits.CELLS_IN_A_SHEET, width * height, "cells")
    rows = [[*map(cell_of, row), *[BLANK] * (width - len(row))] for row in texts]
    rows += ([BLANK] * width for _ in range(len(rows), height))
    lines += range(len(lines) + 1, height + 1)
    # A workbook has a row for every line.
    for line, column in sheet.unsaved:
        rows[line - 1][column] = Cell("=…", Kind.FORMULA)
    for line, column in sheet.struck:
        if line <= height and column < width and rows[line - 1][column].text:
            rows[line - 1][column] = Cell(rows[line - 1][column].text, Kind.STRUCK)
    for merged_lines, columns in sheet.merged:
        if len(merged_lines) * len(columns) <= _WIDEST_MERGE:
            places = [(n - 1, c) for n in merged_lines for c in columns if 0 < n <= height]
            _spread(rows, [(r, c) for r, c in places if c < width])
    return Grid(sheet.name, lines, rows, is_hidden=sheet.is_hidden)


def _ignore(grid: Grid, text: str) -> None:
    """The column that it heads, and every other row that contains it."""
    has_scores = False
    for r, row in enumerate(grid.rows):
        filled = [folded(cell.text) for cell in row if cell.text]
        has_numbers = any(cell.value is not None for cell in row)
        is_a_header = len(filled) > 2 and not (has_numbers and (has_scores or filled[0] == text))
        if is_a_header and text in filled:
            grid.named.append(("ignore", text))
        elif text in " ".join(filled) or text in ",".join(filled):
            grid.row_roles[r] = "ignore"
        has_scores |= has_numbers and len(filled) > 2


def _spread(rows: list[list[Cell]], merged: list[Place]) -> None:
    """A number that is merged across players is each one's."""
    if merged and (first := rows[merged[0][0]][merged[0][1]]).kind is Kind.NUMBER:
        for r, c in merged:
            rows[r][c] = first


def _name_a_column(grids: list[Grid], role: str, heading: str) -> None:
    """A heading comes before a letter, as players may be called A and B."""
    name = folded(heading)
    tab, _, letter = heading.rpartition("!")
    column = column_lettered(letter)
    texts = (cell.text for grid in grids for _, cell in grid.filled() if cell.value is None)
    if column is None or any(folded(text) == name for text in texts):
        for grid in grids:
            grid.named.append((role, name))
    else:
        _apply(SheetEdit(None, column, role, tab or None), grids)


def _apply(edit: SheetEdit, grids: list[Grid]) -> None:
    chosen = [grid for grid in grids if edit.tab is None or grid.name == edit.tab]
    if not chosen:
        raise FormatError(f"there is no tab called {edit.tab}")
    if edit.row is None and edit.column is not None:
        for grid in chosen:
            grid.column_roles[edit.column] = edit.value
        return
    having = [(grid, grid.lines.index(edit.row or 0)) for grid in chosen if edit.row in grid.lines]
    if not having:
        raise FormatError(f"the sheet has no row {edit.row}")
    if edit.column is None:
        for grid, r in having:
            grid.row_roles[r] = edit.value
        return
    grid, r = having[0]
    if edit.column >= grid.width:
        raise FormatError(f"the sheet has no column {letter_of(edit.column)}")
    was, now = (text or "blank" for text in (grid.rows[r][edit.column].text[:40], edit.value[:40]))
    grid.rows[r][edit.column] = cell_of(edit.value)
    grid.notes.append(f"cell {grid.address((r, edit.column))} was changed from {was} to {now}")
