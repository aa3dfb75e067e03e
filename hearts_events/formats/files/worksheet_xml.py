"""What a worksheet's XML says besides its values: merged cells, and formulas with no value."""

import re

_CELL = rb"([A-Z]{1,3})([1-9][0-9]{0,6})"
_MERGED = re.compile(rb'mergeCell ref="%b:%b"' % (_CELL, _CELL))
# A formula that gives the empty text has t="str", and is rightly read as blank.
_UNSAVED = re.compile(
    rb'<c r="%b"(?![^<>]*t="str")[^<>]*><f\b(?:[^<>]*/>|[^<>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
    % _CELL
)


def merged_cells(xml: bytes) -> tuple[tuple[range, range], ...]:
    """The lines and the columns of each."""
    return tuple(
        (range(int(top), int(bottom) + 1), range(_column(left), _column(right) + 1))
        for left, top, right, bottom in _MERGED.findall(xml)
    )


def unsaved_formulas(xml: bytes) -> tuple[tuple[int, int], ...]:
    return tuple((int(line), _column(letters)) for letters, line in _UNSAVED.findall(xml))


def _column(letters: bytes) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters.decode()) - 1
