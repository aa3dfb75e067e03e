"""Scores with no cards: CSV, TSV, xlsx, JSON or pasted text, read by their arithmetic."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.dates import is_a_date
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.tables import Sheet, peek, read_sheets
from hearts_events.reading.guessing.score_sheet.asking import ask
from hearts_events.reading.guessing.score_sheet.cells import Kind
from hearts_events.reading.guessing.score_sheet.from_json import sheet_of_json
from hearts_events.reading.guessing.score_sheet.games import games_in
from hearts_events.reading.guessing.score_sheet.grid import Grid, grids_of, keep_within
from hearts_events.reading.guessing.score_sheet.readings import TableReading, layout_of
from hearts_events.reading.guessing.score_sheet.typed import sheet_of
from hearts_events.reading.guessing.score_sheet.unused import unused_in
from hearts_events.rules.cards import find_card

_PEEKED_AT = 200  # Rows, and columns.
_ROWS_WEIGHED = 60
_LARGEST_JSON = 1_000_000
_CARDS_IN_NOTES = 7  # Notes may name who took the queen, but not so many cards as plays do.
_OTHER_FIGURES = 4  # With so many rows of other figures for each of scores, a file is a log.
_NO_OPTIONS = ReadOptions()


def detect(document: Document, head: str, options: ReadOptions = _NO_OPTIONS) -> bool:
    if document.is_zip:
        sheets = peek(replace(document, ignored_columns=()), head)
    elif saved := _as_json(document, head):
        sheets = [saved]
    else:
        short = re.sub(r"\n{3,}", "\n\n", head).split("\n", _PEEKED_AT)
        lines = [line[:10_000] for line in short[:_PEEKED_AT]]
        sheets = [sheet_of("\n".join(lines), 1)]
    sheets = list(map(_corner, sheets))
    plain = ReadOptions(rules=options.rules, ignore=options.ignore)
    for grid in grids_of(sheets, replace(document, ignored_columns=()), plain):
        if _lists_cards(grid):
            continue
        try:
            _refuse_pairs_made_dates(grid)
            layout = layout_of(grid, plain)
        except FormatError:
            return True  # Reading it will say what is wrong with it.
        found = [*layout.games, *(each for each in layout.others if each.lists_final_scores)]
        found = [each for each in found if not _is_prose(each)]
        if found and (grid.is_long or not _is_a_log(grid, found)):
            return True
    return False


def _corner(sheet: Sheet) -> Sheet:
    filled = [at for at, row in enumerate(sheet.rows) if row.cells][:_ROWS_WEIGHED]
    rows = sheet.rows[: max(filled, default=0) + 1]
    return sheet._replace(rows=[row._replace(cells=row.cells[:_PEEKED_AT]) for row in rows])


def _lists_cards(grid: Grid) -> bool:
    texts = {word for _, cell in grid.filled() for word in re.findall(r"[\w♠♥♦♣]+", cell.text)}
    # H2 may be the second hand.
    cards = {find_card(text) for text in texts if not re.fullmatch(r"[Hh]\d+", text)}
    return len(cards - {None}) > _CARDS_IN_NOTES


def _is_prose(reading: TableReading) -> bool:
    """Any text about Hearts mentions the moon, so that alone makes no sheet."""
    hands = [entry for run in reading.table.runs for entry in run.hands]
    worded = sum(entry.says_moon and not any(entry.values) for entry in hands)
    right = sum(kept.tallies[0].right for kept in reading.kept)
    return not reading.table.has_names and worded > 0 and right <= worded


def _is_a_log(grid: Grid, found: list[TableReading]) -> bool:
    runs = [run for each in found for run in each.table.runs]
    read = sum(len(run.players if grid.hands_across else run.entries) + 1 for run in runs)
    figured = sum(any(re.search(r"\d", cell.text) for cell in row) for row in grid.rows)
    return figured > _OTHER_FIGURES * read


def _refuse_pairs_made_dates(grid: Grid) -> None:
    """Such dates share both their rows and their columns with the pairs that were spared."""
    cells = [(at, cell) for at, cell in grid.filled() if at[0] < _PEEKED_AT]
    pairs = [at for at, cell in cells if cell.kind is Kind.PAIR and "/" in cell.text]
    rows, columns = ({at[n] for at in pairs} for n in (0, 1))
    among = (cell for (r, c), cell in cells if r in rows and c in columns)
    if sum(cell.kind is not Kind.PAIR and is_a_date(cell.text) for cell in among) > 1:
        raise FormatError(
            "the spreadsheet has turned cells such as 4/17 into dates, so the scores are lost; "
            "format the columns as text and type them again, or put points and totals apart"
        )


def _as_json(document: Document, head: str) -> Sheet | None:
    may_be = head.lstrip()[:1] in ("{", "[") and document.size <= _LARGEST_JSON
    return sheet_of_json(document.text()) if may_be else None


def _sheets_in(document: Document) -> list[Sheet]:
    if document.is_zip:
        # Ignored columns stay in the grid, so that the others keep their letters.
        sheets = read_sheets(replace(document, ignored_columns=()))
    else:
        text = document.text()
        keep_within(limits.ROWS_IN_A_SHEET, text.count("\n"), "rows")
        sheets = [_as_json(document, text[:1000]) or sheet_of(text, document.first_line)]
    keep_within(limits.ROWS_IN_A_SHEET, sum(len(sheet.rows) for sheet in sheets), "rows")
    return sheets


def load_grids(document: Document, options: ReadOptions) -> list[Grid]:
    return grids_of(_sheets_in(document), document, options)


def read_grids(document: Document, options: ReadOptions) -> tuple[list[Grid], list[Draft]]:
    """The games, and the grids with each cell marked as it was understood."""
    sheets = _sheets_in(document)
    grids = grids_of(sheets, document, options)
    for grid in grids:
        _refuse_pairs_made_dates(grid)
    drafts, doubts = games_in(grids, options)
    ask(doubts, options, lambda given: games_in(grids_of(sheets, document, given), given)[0])
    for grid in grids if drafts else ():
        drafts[0].notes += grid.notes if grid.used else []
        drafts[0].unused += unused_in(grid)
        if not grid.used and grid.rows:
            why = "is hidden" if grid.is_hidden else "holds no game"
            drafts[0].notes.append(f"the tab {grid.name} {why}, and was skipped")
    return grids, drafts


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    yield from read_grids(document, options)[1]


FORMAT = Format("score-sheet", detect, _read)
