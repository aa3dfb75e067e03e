"""A score sheet as it was understood: a part for every cell, and the roles that can overrule it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.score_sheet import load_grids, read_grids
from hearts_events.reading.guessing.score_sheet.grid import Grid
from hearts_events.reading.inputs import Input, identify
from hearts_events.reading.sheet_edits import FIELD_ROLES, LONG_ROLES, RECORD_ROLES
from hearts_events.reading.sheet_edits import SheetEdit as SheetEdit
from hearts_events.reading.sheet_edits import cell_edit as cell_edit
from hearts_events.reading.sheet_edits import letter_of as letter_of


class SheetCell(NamedTuple):
    """`part` is what the cell was read as, `unused`, or empty for a blank that meant nothing.

    The parts are name, heading, title, hand, game, date, direction, seat, points, totals,
    "points and total", moon and winner.
    """

    text: str
    part: str


class SheetLayout(NamedTuple):
    """One tab. `lines` number its rows, and the roles are those that a `SheetEdit` may give."""

    tab: str | None
    lines: list[int]
    rows: list[list[SheetCell]]
    row_roles: tuple[str, ...]
    column_roles: tuple[str, ...]


def sheets_among(documents: Iterable[Document], options: ReadOptions) -> Iterator[Document]:
    for found in identify(documents, options):
        if isinstance(found, Input) and found.format == "score-sheet":
            yield found.document


def layouts_of(sheet: Document, options: ReadOptions) -> list[SheetLayout]:
    """The cells as edited. If no game can be read from them, every one is unused."""
    options = options.for_readers()
    with suppress(FormatError):
        return list(map(_layout, read_grids(sheet, options)[0]))
    return list(map(_layout, load_grids(sheet, options)))


def _layout(grid: Grid) -> SheetLayout:
    rows = [
        [
            SheetCell(cell.text, grid.used.get((r, c), "unused" if cell.text else ""))
            for c, cell in enumerate(row)
        ]
        for r, row in enumerate(grid.rows)
    ]
    if grid.is_long:
        column_roles = (*LONG_ROLES, "date", "ignore")
        return SheetLayout(grid.name, grid.lines, rows, ("ignore",), column_roles)
    roles = (FIELD_ROLES, RECORD_ROLES) if grid.hands_across else (RECORD_ROLES, FIELD_ROLES)
    return SheetLayout(grid.name, grid.lines, rows, *roles)
