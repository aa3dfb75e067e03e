"""What a user can say about a score sheet, to overrule how it is read."""

import re
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.wording import excerpt, unknown

SCORE_READINGS = ("points", "totals", "negative", "countdown")
LAYOUTS = ("hands-down", "hands-across", "oldest-first", "newest-first")
# For a line of the sheet that runs through all the hands, and for one that runs across the players.
FIELD_ROLES = ("player", "totals", "hand", "game", "date", "direction", "ignore")
RECORD_ROLES = ("hand", "totals", "names", "new-game", "same-game", "ignore")
LONG_ROLES = ("game", "hand", "player", "seat", "points", "totals", "direction", "from", "to")
ROLES = tuple(dict.fromkeys([*FIELD_ROLES, *RECORD_ROLES]))


class SheetEdit(NamedTuple):
    """A role for a row or a column, or new text for a cell, which has both.

    Rows count from 1, as lines do, and columns from 0. With no `source` the edit is for every
    file. With no `tab`, a role is for every tab and a cell's text for the first.
    """

    row: int | None
    column: int | None
    value: str
    tab: str | None = None
    source: str | None = None


def letter_of(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter_of(before - 1) if before else "") + chr(ord("A") + last)


def column_lettered(text: str) -> int | None:
    """C, or C:C where a column is headed C."""
    if not (match := re.fullmatch(r"([A-Z]{1,2})(?::\1)?", text.strip().upper())):
        return None
    *before, last = (ord(letter) - ord("A") for letter in match[1])
    return last + 26 * sum(n + 1 for n in before)


def row_edit(role: str, place: str) -> SheetEdit:
    tab, _, row = place.rpartition("!")
    if (role := role.strip().lower()) not in ROLES:
        raise FormatError(unknown("role of a row", role, ROLES))
    if not re.fullmatch("[1-9][0-9]{0,6}", row.strip()):
        raise FormatError(f"{excerpt(place)} is not a row's number; write --row {role}=4")
    return SheetEdit(int(row), None, role, tab or None)


def cell_edit(place: str, text: str) -> SheetEdit:
    tab, _, cell = place.rpartition("!")
    if not (match := re.fullmatch("([A-Za-z]{1,2})([1-9][0-9]{0,6})", cell.strip())):
        raise FormatError(f"{excerpt(place)} is not a cell; write --cell B4=13")
    return SheetEdit(int(match[2]), column_lettered(match[1]), text.strip(), tab or None)
