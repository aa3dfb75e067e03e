"""What a worksheet's XML says besides its values: merges, styles, and formulas with no value."""

import re

_CELL = rb"([A-Z]{1,3})([1-9][0-9]{0,6})"
_MERGED = re.compile(rb'mergeCell ref="%b:%b"' % (_CELL, _CELL))
# A formula that gives the empty text has t="str", and is rightly read as blank.
_UNSAVED = re.compile(
    rb'<c r="%b"(?![^<>]*t="str")[^<>]*><f\b(?:[^<>]*/>|[^<>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
    % _CELL
)
_SAVED = re.compile(rb'<c r="%b"[^<>]*><f\b(?:[^<>]*/>|[^<>]*>[^<]*</f>)<v>([^<]+)</v>' % _CELL)
_STYLED = re.compile(rb'<c r="%b"[^<>]* s="([0-9]{1,6})"' % _CELL)


def merged_cells(xml: bytes) -> tuple[tuple[range, range], ...]:
    """The lines and the columns of each."""
    return tuple(
        (range(int(top), int(bottom) + 1), range(_column(left), _column(right) + 1))
        for left, top, right, bottom in _MERGED.findall(xml)
    )


def unsaved_formulas(xml: bytes, is_stale: bool) -> tuple[tuple[int, int], ...]:
    """A program that cannot calculate saves 0 for each, and marks the workbook as stale."""
    cells, saved = _UNSAVED.findall(xml), _SAVED.findall(xml) if is_stale else []
    if all(value == b"0" for *_, value in saved):
        cells += saved
    return tuple((int(line), _column(letters)) for letters, line, *_ in cells)


def cells_styled(xml: bytes, styles: set[int]) -> tuple[tuple[int, int], ...]:
    cells = _STYLED.findall(xml) if styles else []
    return tuple((int(line), _column(letters)) for letters, line, n in cells if int(n) in styles)


def _column(letters: bytes) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters.decode()) - 1
