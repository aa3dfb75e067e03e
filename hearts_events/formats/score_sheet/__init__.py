"""Scores with no cards: CSV, TSV, xlsx or pasted text, read by their arithmetic."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.formats.files.tables import Sheet, peek, read_sheets
from hearts_events.formats.score_sheet import long
from hearts_events.formats.score_sheet.arithmetic import rules_for
from hearts_events.formats.score_sheet.asking import Doubt, ask
from hearts_events.formats.score_sheet.games import drafts_of
from hearts_events.formats.score_sheet.grid import Grid, grids_of
from hearts_events.formats.score_sheet.layouts import layouts_of
from hearts_events.formats.score_sheet.tables import Table
from hearts_events.formats.score_sheet.unused import rows_passed_over, unused_in
from hearts_events.rules.cards import find_card

_COLUMNS_PEEKED_AT = 200


def _detect(document: Document, head: str) -> bool:
    return _detect_under(document, head, ReadOptions())


def _detect_under(document: Document, head: str, options: ReadOptions) -> bool:
    """Any table of numbers has the shape of a sheet, so some rows must look like Hearts."""
    sheets = [
        Sheet(name, [row._replace(cells=row.cells[:_COLUMNS_PEEKED_AT]) for row in rows])
        for name, rows, *_ in peek(document, head)
    ]
    plain = ReadOptions(rules=options.rules)
    grids = grids_of(sheets, replace(document, ignored_columns=()), plain)
    if any(map(long.has_hands, grids)):
        return True  # A long sheet's first rows need not hold one whole hand.
    if any(map(_lists_cards, sheets)):
        return False
    try:
        layouts = layouts_of(grids, plain)
    except FormatError:
        return False
    return any(
        layout.listed.fit.is_telling
        if layout.listed
        else any(_looks_like_hearts(table, options.rules) for table in layout.tables)
        for layout in layouts
    )


def _lists_cards(sheet: Sheet) -> bool:
    """A column of notes may name who took the queen, but not so many cards as plays do."""
    texts = {text for row in sheet.rows for text in row.cells}
    # H2 may be the second hand.
    cards = {find_card(text) for text in texts if not re.fullmatch(r"[Hh]\d+", text)}
    return len(cards - {None}) > 7


def _looks_like_hearts(table: Table, user: str | None) -> bool:
    fit, seats = table.fit, len(table.players)
    if seats > limits.PLAYERS:
        return False
    header = [table.view.rows[r][c].text for r in table.section.header for c in table.span]
    if table.says_hands and {"hand", "deal"} & {text.lower() for text in header}:
        return True
    has_names = not any(name[-1].isdigit() for name in table.names)
    if table.leaves_most_out or (table.view.turned and not has_names):
        is_numbered = "hand" in table.fields and fit.share == 1 and has_names
        return seats > 2 and (is_numbered or (fit.is_beyond_chance and fit.share > 0.6))
    if seats == 2:
        if user and rules_for(2, user) and table.by_headings:
            return fit.share >= 0.25
        is_steady = fit.possible > 4 and fit.share >= 0.7
        return fit.is_telling and (is_steady or (fit.share == 1 and table.by_headings))
    if not table.by_headings:
        return fit.is_beyond_chance or (has_names and fit.share > 0.6)
    rows = [table.view.rows[r] for r in table.section.body]
    sums = [total for row in rows if (total := sum(row[c].value or 0 for c in table.players))]
    steps = [now - before for before, now in zip([0, *sums], sums, strict=False)]
    for each in (sums, steps):
        whole = sum(total > 0 and total % 26 == 0 for total in each)
        # Small random numbers often come near 26, but not in row after row.
        near = sum(abs(total - 26) <= 4 for total in each) if len(each) < 6 else 0
        if any(share and 4 * share >= len(each) for share in (whole, near)):
            return True
    return fit.share >= 0.25


def read_grids(document: Document, options: ReadOptions) -> tuple[list[Grid], list[Draft]]:
    """The games, and the grids with each cell marked as it was understood."""
    grids = load_grids(document, options)
    doubts: list[tuple[Doubt, list[Draft]]] = []
    drafts = drafts_of(layouts_of(grids, options), options, doubts)
    for grid in grids:
        doubts += ((doubt, drafts) for doubt in (*grid.doubts, *rows_passed_over(grid)))
    ask(
        doubts,
        options,
        lambda given: drafts_of(layouts_of(load_grids(document, given), given), given, []),
    )
    for grid in grids if drafts else ():
        drafts[0].notes += grid.notes if grid.used else []
        drafts[0].unused += unused_in(grid)
        if not grid.used and grid.rows:
            drafts[0].notes.append(f"the tab {grid.name} holds no game, and was skipped")
    return grids, drafts


def load_grids(document: Document, options: ReadOptions) -> list[Grid]:
    # Ignored columns stay in the grid, so that the others keep their letters.
    sheets = read_sheets(
        replace(document, ignored_columns=()) if document.ignored_columns else document
    )
    if sum(len(sheet.rows) for sheet in sheets) > limits.ROWS_IN_A_SHEET:
        raise past_limit("has", limits.ROWS_IN_A_SHEET, "rows of scores", "; split it")
    return grids_of(sheets, document, options)


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    yield from read_grids(document, options)[1]


FORMAT = Format("score-sheet", _detect, _read, detect_under=_detect_under)
