"""What `--ignore TEXT` means in one file: a field if one has that name, and otherwise lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from hearts_events.reading.files.document import Document
from hearts_events.reading.files.tables import peek
from hearts_events.reading.numbers import integer
from hearts_events.rules.cards import find_card

_KEY = re.compile(r"""[{,]\s*u?["']([^"'\n]{1,200})["']\s*:""")


def without_ignored_lines(
    document: Document, texts: Sequence[str], may_be_a_table: bool = True
) -> Document:
    """Fields are left to the readers of tables and JSON."""
    if not texts or document.is_zip:
        return document
    head = document.head()
    names = {key.casefold() for key in _KEY.findall(head)}
    if may_be_a_table:
        names |= _headings(document, head)
    of_lines = (text for text in texts if text.strip() and text.strip().casefold() not in names)
    return replace(document, ignored_lines=tuple(of_lines))


def _headings(document: Document, head: str) -> set[str]:
    """The cells of a table's first full row, and of any later one with no number or card in it."""
    rows = [row.cells for sheet in peek(document, head) for row in sheet.rows if row.cells]
    ((width, _),) = Counter(map(len, rows or [[]])).most_common(1)
    full = [cells for cells in rows if len(cells) == width]
    headers = [cells for cells in full if cells is full[0] or not any(map(_is_a_value, cells))]
    if width < 2 or len(full) - len(headers) < len(rows) / 2:
        return set()
    return {cell.casefold() for cells in headers for cell in cells}


def _is_a_value(cell: str) -> bool:
    return integer(cell) is not None or find_card(cell) is not None
