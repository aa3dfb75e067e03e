"""Rows and cells, from delimited text, text aligned with spaces, or an xlsx workbook."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, time
from itertools import islice
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.files.archives import check_workbook, open_zip
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.worksheet_xml import cells_styled, merged_cells, unsaved_formulas
from hearts_events.reading.numbers import integer
from hearts_events.wording import folded

_DELIMITERS = "\t;|,"  # On a tie the earlier wins, as a comma may be a decimal mark.
_SAMPLE = 200
_STATED = re.compile(r'\s*"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_RULER = re.compile(r"(?=.*(?:--|==|:-|-:))[\s|+:=-]+")
# A score keeps what belongs to it, as in 4 / 17, 4 (17) and 26 (moon). The words of a
# moon stay together too, or they would pass for a header of four names.
_WORD = re.compile(
    r"-?\d{1,4} (?:/ -?\d{1,4}|\((?:[-+]?\d{1,4}|[Mm]oon!?)\))(?!\S)|"
    r"\S+(?: [Ss]ho+ts? the [Mm]oon\S*)?"
)
_PHRASE = re.compile(r"\S+(?: \S+)*")


class Row(NamedTuple):
    """Cells are stripped text. A blank row has none."""

    line: int
    cells: list[str]


class Sheet(NamedTuple):
    """`name` is a worksheet's, and None for a text file.

    `merged` has the lines and columns of each merged cell, and `unsaved` the line and column of
    each formula that was saved without its value. `struck` has those of cells that are struck out.
    """

    name: str | None
    rows: list[Row]
    merged: tuple[tuple[range, range], ...] = ()
    unsaved: tuple[tuple[int, int], ...] = ()
    struck: tuple[tuple[int, int], ...] = ()
    is_hidden: bool = False


class StreamedSheet(NamedTuple):
    """`rows` goes through them from the top, each time that it is called."""

    name: str | None
    rows: Callable[[], Iterator[Row]]


def streamed_sheets(document: Document) -> list[StreamedSheet]:
    """Text of any length is read a block at a time. A workbook is read whole."""
    if document.is_zip:
        return [StreamedSheet(sheet.name, sheet.rows.__iter__) for sheet in read_sheets(document)]
    return [StreamedSheet(None, lambda: rows_not_ignored(document, _streamed_rows(document)))]


def _streamed_rows(document: Document) -> Iterator[Row]:
    parting = None
    for first, text in _outside_quotes(document):
        lines = text.removesuffix("\n").split("\n")
        parting = parting or _parting_of(lines)
        yield from parting.rows(lines, first)


def _outside_quotes(document: Document) -> Iterator[tuple[int, str]]:
    """The document's blocks, joined where a quoted cell goes on into the next."""
    start, text = document.first_line, ""
    for line, block in document.numbered_blocks():
        if len(text) > limits.LINE_LENGTH or (text.strip() and not text.count('"') % 2):
            yield start, text
            start, text = line, ""
        text += block
    yield start, text


def read_sheets(document: Document) -> list[Sheet]:
    if document.is_zip:
        return without_ignored(document, _worksheets(document, None))
    rows = text_rows(document.text(), document.first_line)
    return without_ignored(document, [Sheet(None, rows)])


def peek(document: Document, head: str) -> list[Sheet]:
    """The first rows of each sheet, for detection; their line numbers are not to be relied on.

    A damaged workbook raises FormatError, which says more than "unknown format" would.
    """
    if document.is_zip:
        return without_ignored(document, _worksheets(document, _SAMPLE))
    lines = islice((line[:10_000] for line in head.split("\n") if line.strip()), _SAMPLE)
    try:
        return without_ignored(document, [Sheet(None, text_rows("\n".join(lines), 1))])
    except FormatError:
        return []


def without_ignored(document: Document, sheets: list[Sheet]) -> list[Sheet]:
    """The sheets less the columns that the user asked to leave out."""
    if not document.ignored_columns:
        return sheets
    return [Sheet(sheet.name, list(rows_not_ignored(document, sheet.rows))) for sheet in sheets]


def rows_not_ignored(document: Document, rows: Iterable[Row]) -> Iterator[Row]:
    ignored = set(map(folded, document.ignored_columns))
    return _rows_without(ignored, rows) if ignored else iter(rows)


def ignored_in_vain(document: Document) -> list[str]:
    """The headings that were to be left out, but that no sheet has."""
    if not document.ignored_columns:
        return []
    unseen = set(map(folded, document.ignored_columns))
    try:
        sheets = streamed_sheets(replace(document, ignored_columns=()))
        for row in (row for sheet in sheets for row in sheet.rows()):
            if not (unseen := unseen.difference(map(folded, row.cells))):
                break
    except FormatError:
        return []
    return [heading for heading in document.ignored_columns if folded(heading) in unseen]


def _rows_without(ignored: set[str], rows: Iterable[Row]) -> Iterator[Row]:
    header: set[str] = set()
    dropped: set[int] = set()
    for row in rows:
        cells = [folded(cell) for cell in row.cells]
        filled = set(cells) - {""}
        # A later game may have a header of its own, with the column elsewhere or missing.
        is_another_header = len(filled & header) > 1 and not any(map(_has_a_value, filled - header))
        if len(filled) > 1 and (is_another_header if header else filled & ignored):
            header = header or {cell for cell in filled if not _has_a_value(cell)} | ignored
            dropped = {at for at, cell in enumerate(cells) if cell in ignored}
        is_title = len(filled) == 1 and cells[0] and not _has_a_value(cells[0])
        kept = (cell for at, cell in enumerate(row.cells) if is_title or at not in dropped)
        yield _row(row.line, kept)


def _has_a_value(cell: str) -> bool:
    return integer(cell) is not None


def too_many_cells() -> FormatError:
    return past_limit("has", limits.CELLS, "cells", "; split it")


def _row(line: int, cells: Iterable[str]) -> Row:
    stripped = list(map(str.strip, cells))
    return Row(line, stripped if any(stripped) else [])


def text_rows(text: str, first: int) -> list[Row]:
    if text.count("\n") > limits.ROWS:
        raise past_limit("has", limits.ROWS, "rows", "; split it")
    lines = text.removesuffix("\n").split("\n")
    parting = _parting_of(lines)
    if (text.count(parting.delimiter) if parting.delimiter else _count_words(text)) > limits.CELLS:
        raise too_many_cells()
    return parting.rows(lines, first)


class _Parting(NamedTuple):
    """How a table's lines are parted into cells, as a `sample` of the first of them shows."""

    delimiter: str | None
    sample: list[str]

    def rows(self, lines: list[str], first: int) -> list[Row]:
        delimiter, sample = self
        if delimiter in (None, "|"):
            lines = ["" if _RULER.fullmatch(line) else line for line in lines]
        if delimiter is None:
            return _aligned(lines, sample, first)
        if delimiter == "|" and 2 * sum(line.lstrip()[0] == "|" for line in sample) > len(sample):
            lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
        try:
            return list(_quoted_rows(lines, delimiter, first))
        except csv.Error:
            # A stray quote must not swallow the lines after it.
            return [_row(n, _split(line, delimiter)) for n, line in enumerate(lines, first)]


def _parting_of(lines: list[str]) -> _Parting:
    """A first line such as `sep=;` is made blank."""
    delimiter = None
    top = next((n for n, line in enumerate(lines) if line.strip()), 0)
    if stated := _STATED.fullmatch(lines[top][:200]):
        delimiter, lines[top] = stated[1] if stated[1] not in '" ' else None, ""
    sample = list(islice((line[:10_000] for line in lines if line.strip()), _SAMPLE))
    sample = [line for line in sample if not _RULER.fullmatch(line)]
    return _Parting(delimiter or _delimiter(sample), sample)


def _count_words(text: str) -> int:
    return sum(1 for _ in islice(_WORD.finditer(text), limits.CELLS + 1))


def _quoted_rows(lines: list[str], delimiter: str, first: int) -> Iterator[Row]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first
    for cells in reader:
        yield _row(line, cells)
        line = first + reader.line_num


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return line.split(delimiter)


def _usual_width(widths: Iterable[int]) -> tuple[int, int]:
    """How many rows have the commonest width of two cells or more, and that width."""
    counts = Counter(width for width in widths if width > 1)
    return max(((rows, width) for width, rows in counts.items()), default=(0, 0))


def _delimiter(sample: list[str]) -> str | None:
    """The one that parts most lines, and parts them alike, so a title cannot decide it."""
    fits = {}
    for delimiter in _DELIMITERS:
        widths = [len(_split(line, delimiter)) for line in sample]
        parted, (alike, width) = sum(width > 1 for width in widths), _usual_width(widths)
        if 2 * parted >= len(sample) or (alike > 1 and width > 2 and 4 * parted >= len(sample)):
            fits[delimiter] = parted + alike
    return max(fits, key=fits.__getitem__, default=None)


def _aligned(lines: list[str], sample: list[str], first: int) -> list[Row]:
    """Cells are words, unless wider gaps part the lines more evenly (as with "Mary Ann")."""
    shapes = {
        cell: _usual_width(len(cell.findall(line)) for line in sample) for cell in (_WORD, _PHRASE)
    }
    cell = max(shapes, key=lambda cell: shapes[cell][0])
    found = [list(cell.finditer(line)) for line in sample]
    width = max((n for n, rows in Counter(map(len, found)).items() if rows > 1), default=0)
    full = [cells for cells in found if len(cells) == width]
    spans = [
        (min(cell.start() for cell in column), max(cell.end() for cell in column))
        for column in zip(*full, strict=True)
    ]
    if len(spans) > 50 or len(spans) * len(lines) > limits.CELLS:
        spans = []
    return [
        _row(n, _placed(list(cell.finditer(line)), spans)) for n, line in enumerate(lines, first)
    ]


def _placed(cells: list[re.Match[str]], spans: list[tuple[int, int]]) -> list[str]:
    """A short row keeps its blanks, if each of its cells stands under one column."""
    words = [cell[0] for cell in cells]
    if len(cells) >= len(spans):
        return words
    placed = [""] * len(spans)
    for cell in cells:
        under = [
            n for n, (low, high) in enumerate(spans) if cell.start() < high and low < cell.end()
        ]
        if len(under) != 1 or placed[under[0]]:
            return words
        placed[under[0]] = cell[0]
    return placed


def _worksheets(document: Document, most_rows: int | None) -> list[Sheet]:
    from openpyxl import load_workbook

    with open_zip(document) as archive, warnings.catch_warnings():
        check_workbook(archive)
        warnings.simplefilter("ignore")  # They concern styles and extensions, never values.
        try:
            data = io.BytesIO(document.data())
            book = load_workbook(data, read_only=True, data_only=True, keep_links=False)
            room, sheets = limits.CELLS, []
            fonts, styles = vars(book)["_fonts"], vars(book)["_cell_styles"]
            struck = {n for n, style in enumerate(styles) if fonts[style.fontId].strike}
            is_stale = bool(book.calculation and book.calculation.fullCalcOnLoad)
            for sheet in book.worksheets:
                # The size that a sheet declares may be far too large, or too small.
                sheet.reset_dimensions()
                rows: list[Row] = []
                for line, values in enumerate(islice(sheet.values, most_rows), 1):
                    if (room := room - (len(values) or 1)) < 0:
                        raise too_many_cells()
                    if values.count(None) < len(values):
                        rows += (Row(blank, []) for blank in range(len(rows) + 1, line))
                        looked_at = values[:most_rows]  # As many columns as rows.
                        rows.append(_row(line, map(_cell_text, looked_at)))
                # Reading row by row, openpyxl tells of neither merges nor formulas.
                xml = b"" if most_rows else archive.read(vars(sheet)["_worksheet_path"])
                marks = (
                    merged_cells(xml),
                    unsaved_formulas(xml, is_stale),
                    cells_styled(xml, struck),
                )
                is_hidden = sheet.sheet_state != "visible"
                sheets.append(Sheet(sheet.title, _squared(rows), *marks, is_hidden))
        except FormatError:
            raise
        except Exception as error:  # openpyxl lets through whatever its parsers raise.
            why = str(error).partition("\n")[0][:100] or type(error).__name__
            raise FormatError(f"the workbook is damaged, or is not xlsx: {why}") from None
    return sheets


def _squared(rows: list[Row]) -> list[Row]:
    """Rows of one width, as the same sheet saved as CSV would have."""
    filled = [row.cells for row in rows if row.cells]
    for cells in filled:
        while not cells[-1]:
            cells.pop()
    width = max(map(len, filled), default=0)
    if width * len(filled) > limits.CELLS:
        raise too_many_cells()
    for cells in filled:
        cells += [""] * (width - len(cells))
    return rows


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value)
