"""Scores joined as results are, by dashes or slashes: "Hand 1: 4-13-6-3"."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hearts_events import limits
from hearts_events.reading.dates import is_a_date
from hearts_events.reading.files.tables import Row, Sheet
from hearts_events.reading.guessing.score_sheet.cells import Kind, cell_of
from hearts_events.reading.guessing.score_sheet.words import labels_sums

# A dash with a space on one side only is a minus sign.
JOINER = re.compile(r"(?<=[\w*?)])(?:[-–—/]| [-–—/] )(?=[-−]?[\w*?])")
_LABEL = re.compile(
    r"((?:hand|round|deal|rd|[hr#]) ?\d{1,4}|totals?|final(?: scores?)?|"
    r"\d{1,4}(?=[:.)]| \d+ ?[-–—/]))\b"
    r"(?:[:.)]| [-–—](?= ))? ?",
    re.IGNORECASE,
)
_LONGEST_LINE = 400
_ROWS_SAMPLED = 20


class _Line(NamedTuple):
    """`parts` are what is joined after the label. `width` counts them if they are scores."""

    row: Row
    label: str
    parts: list[str]
    words: list[str]
    remark: str
    width: int


def with_scores_parted(sheet: Sheet) -> Sheet:
    """The sheet unchanged, unless most of its lines with figures are joined scores."""
    if sheet.name is not None or not any(_line(row).width for row in sheet.rows[:_ROWS_SAMPLED]):
        return sheet
    lines = list(map(_line, sheet.rows))
    joined = [line.row for line in lines if line.width]
    with_figures = sum(any(map(str.isdigit, _text(row))) for row in sheet.rows)
    if 2 * len(joined) <= with_figures or _dashes_have_a_heading(joined[0], sheet):
        return sheet
    return Sheet(None, list(_in_columns(lines)))


def _dashes_have_a_heading(first: Row, sheet: Sheet) -> bool:
    """Under five headings, the dashes in "1 - 13 - 13" are two players' zeros."""
    above = (row for row in sheet.rows[:_ROWS_SAMPLED] if row.line < first.line)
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


def _is_a_score(text: str) -> bool:
    cell = cell_of(text)
    return cell.is_score and abs(cell.value or 0) < 1000  # A larger number is a year.


def _numbers(texts: list[str]) -> int:
    return sum(cell_of(text).value is not None for text in texts)


def _line(row: Row) -> _Line:
    text = _text(row).rstrip(".,;")[:_LONGEST_LINE]
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    parts, words, remark = JOINER.split(text), re.findall(r"[^\s,;]+", text), ""
    if parts[1:] and _is_a_score(parts[-2]) and not _is_a_score(parts[-1]):
        last, _, remark = parts[-1].partition(" ")
        parts[-1] = last.rstrip(",.;:")
    are_scores = all(map(_is_a_score, parts)) and 2 < len(parts) <= limits.PLAYERS + 1
    return _Line(row, label[1] if label else "", parts, words, remark, len(parts) * are_scores)


def _in_columns(lines: list[_Line]) -> Iterator[Row]:
    """Only scores and their header are parted. Any other line stays whole, as a title would."""
    width, header, follows_a_hand = _usual_width(lines), None, False
    for at, line in enumerate(lines):
        below = [each for each in lines[at + 1 : at + _ROWS_SAMPLED] if each.row.cells]
        names = _names(line, below)
        # With no break before it, only the same names again are a header.
        if names and (header in (None, names) or not follows_a_hand):
            width, header, cells = len(names) - 1, names, names
        else:
            is_above_the_names = not header and below and _names(below[0], below[1:])
            may_be_a_date = not follows_a_hand and (is_above_the_names or line.width != width)
            is_a_title = may_be_a_date and is_a_date(_text(line.row))
            cells = [] if is_a_title else _scores(line, width)
        follows_a_hand = bool(cells) and cells is not names
        yield Row(line.row.line, cells or [_text(line.row)]) if line.row.cells else line.row


def _usual_width(lines: list[_Line]) -> int:
    widths = Counter(line.width for line in lines if line.width)
    return max(widths, key=widths.__getitem__, default=0)


def _names(line: _Line, below: list[_Line]) -> list[str]:
    """The line as a header, if it has a word for each of the scores below it."""
    has_numbers = line.width or _numbers(line.parts) or _numbers(line.words)
    if has_numbers or "the moon" in _text(line.row).lower():
        return []
    run = list(takewhile(lambda each: each.width, below))
    return _under(_usual_width(run), line, may_lack_a_number=True) if run else []


def _under(width: int, line: _Line, may_lack_a_number: bool) -> list[str]:
    """Where the hand's number is joined to its scores, the names and the totals have none."""
    for gaps in range(1 + (may_lack_a_number and width > 3)):
        for cells in (line.parts, line.words):
            if len(cells) == width - gaps:
                return [*[""] * gaps, line.label, *cells]
    return []


def _scores(line: _Line, width: int) -> list[str]:
    """A label, the scores and any remark; or nothing, for a line that is no row of scores."""
    is_mistyped = len(line.parts) == width and _numbers(line.parts) > 1
    is_figures = any(1 < _numbers(cells) == len(cells) for cells in (line.parts, line.words))
    if not line.width and (not (is_mistyped or is_figures) or is_a_date(_text(line.row))):
        return []
    if placed := _under(width, line, labels_sums(line.label)):
        return [*placed, line.remark]
    # With a score too few or too many, nothing says whose the others are.
    return [line.label, _text(line.row), *["?"] * (width - 1)]
