"""Scores joined as results are, by dashes or slashes: "Hand 1: 4-13-6-3"."""

import re
from collections import Counter

from hearts_events import limits
from hearts_events.formats.dates import is_a_date
from hearts_events.formats.files.tables import Row, Sheet
from hearts_events.formats.score_sheet.cells import Kind, cell_of
from hearts_events.formats.score_sheet.words import labels_sums

# A dash with a space on one side only is a minus sign.
JOINER = re.compile(r"(?<=[\w*?)])(?:[-–—/]| [-–—/] )(?=[-−]?[\w*?])")
_LABEL = re.compile(
    r"((?:hand|round|deal|rd|[hr#]) ?\d{1,4}|totals?|final(?: scores?)?|\d{1,4}(?=[:.)]| \d))\b"
    r"(?:[:.)]| [-–—](?= ))? ?",
    re.IGNORECASE,
)
_LONGEST_LINE = 400
_FIRST_ROWS = 20


def with_scores_parted(sheet: Sheet) -> Sheet:
    """The sheet unchanged, unless most of its lines with figures are joined scores."""
    if sheet.name is not None or not any(map(_joined_width, sheet.rows[:_FIRST_ROWS])):
        return sheet
    joined = list(filter(_joined_width, sheet.rows))
    with_figures = sum(any(map(str.isdigit, _text(row))) for row in sheet.rows)
    if 2 * len(joined) <= with_figures or _dashes_have_a_heading(joined[0], sheet):
        return sheet
    ((width, _),) = Counter(map(_joined_width, joined)).most_common(1)
    return Sheet(None, [_in_columns(row, width) for row in sheet.rows])


def _dashes_have_a_heading(first: Row, sheet: Sheet) -> bool:
    """Under five headings, the dashes in "1 - 13 - 13" are two players' zeros."""
    above = (row for row in sheet.rows[:_FIRST_ROWS] if row.line < first.line)
    stand_alone = _has_a_dash(first) and not any(map(JOINER.search, first.cells))
    return stand_alone and any(
        _filled(row) == _filled(first) and not _has_a_dash(row) for row in above
    )


def _text(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _has_a_dash(row: Row) -> bool:
    return any(cell_of(cell).kind is Kind.DASH for cell in row.cells)


def _split(row: Row) -> tuple[str, list[str]]:
    """The line's label, and what is joined after it."""
    text = _text(row).rstrip(".,;")[:_LONGEST_LINE]
    label = _LABEL.match(text)
    return label[1] if label else "", JOINER.split(text[label.end() if label else 0 :])


def _joined_width(row: Row) -> int:
    """How many scores the line joins, or 0 if it is anything else."""
    _, parts = _split(row)
    are_scores = all(cell_of(part).kind is Kind.NUMBER and not part[3:].isdigit() for part in parts)
    return len(parts) if are_scores and 2 < len(parts) <= limits.PLAYERS + 1 else 0


def _in_columns(row: Row, width: int) -> Row:
    label, parts = _split(row)
    text = _text(row)
    words = re.findall(r"[^\s,;]+", " ".join(parts))
    if len(parts) != width and is_a_date(text):
        return row
    for cells in (parts, words):
        if len(cells) == width:
            return Row(row.line, [label, *cells])
    numbers = sum(cell_of(word).kind is Kind.NUMBER for word in words)
    # Where the hand's number is joined to its scores, the names and the totals have none.
    if not numbers or labels_sums(label):
        for cells in (parts, words):
            if len(cells) == width - 1 > 2:
                return Row(row.line, ["", label, *cells])
    if numbers > 1 and len(parts) > 1:
        # With a score too few or too many, nothing says whose the others are.
        return Row(row.line, [label, text, *["?"] * (width - 1)])
    return row
