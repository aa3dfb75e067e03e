"""A table's rows as records. A field is named by its heading, or else by its column's number."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from hearts_events.reading.files.document import Document
from hearts_events.reading.files.tables import Row, streamed_sheets
from hearts_events.reading.numbers import whole_number
from hearts_events.reading.records.record import (
    CARD_FIELD,
    RawRecord,
    Value,
    rank_and_suit,
    with_pairs_parted,
)
from hearts_events.rules.cards import find_card

TITLE = "title"
_FIRST_ROWS = 50


def row_records(document: Document) -> Iterator[RawRecord]:
    for sheet in streamed_sheets(document):
        rows = (row for row in sheet.rows() if row.cells)
        header = _header(start := list(islice(rows, _FIRST_ROWS)))
        headings = header.cells if header else []
        card = rank_and_suit(names := _names(headings, len(headings)))
        for row in chain(start, rows):
            if len(row.cells) > len(names):
                names = _names(headings, len(row.cells))
            text = ", ".join(row.cells)
            if header and row.line < header.line:
                yield RawRecord(row.line, text, TITLE)
            elif not header or row.cells != header.cells:
                fields: dict[str, Value] = dict(zip(names, row.cells, strict=False))
                if card and all(map(fields.get, card)):
                    fields[CARD_FIELD] = f"{fields[card[0]]}/{fields[card[1]]}"
                yield RawRecord(row.line, text, "", with_pairs_parted(fields))


def _header(rows: list[Row]) -> Row | None:
    """The first row of the usual width, if it holds words and no card."""
    widths = Counter(len(row.cells) for row in rows)
    usual = max(widths, key=lambda width: width * widths[width], default=0)
    full = (row for row in rows if 2 * sum(map(bool, row.cells)) > usual)
    first = next((row for row in full if len(row.cells) >= usual), None)
    if first is None or any(map(find_card, first.cells)):
        return None
    numbers = sum(whole_number(cell.lstrip("-")) is not None for cell in first.cells)
    return first if not numbers or first.cells[-numbers:] in _counts(numbers) else None


def _counts(length: int) -> list[list[str]]:
    """Columns may be headed by their seats' numbers."""
    return [[str(first + n) for n in range(length)] for first in (0, 1)] if length > 2 else []


def _names(headings: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for column in range(width):
        heading = headings[column] if column < len(headings) else ""
        names[heading if heading and heading not in names else f"column {column + 1}"] = None
    return list(names)
