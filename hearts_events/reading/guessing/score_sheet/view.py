"""A grid seen with a row for each hand, and cut into sections at its headers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from hearts_events.events.questions import Choice
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.cells import BLANK, Cell, Kind, halves, hand_number
from hearts_events.reading.guessing.score_sheet.grid import Grid, Place
from hearts_events.reading.sheet_edits import letter_of

_ROWS_OF_A_HEADER = 3
_NUMERIC = (Kind.NUMBER, Kind.FORMULA, Kind.PAIR)


@dataclass
class TurnedGrid:
    """`origins` gives the grid's column for each column here, or its row if `turned`."""

    grid: Grid
    turned: bool
    rows: list[list[Cell]]
    origins: list[int]
    row_roles: dict[int, str]
    column_roles: dict[int, str]
    struck: list[int]

    def place(self, r: int, c: int) -> Place:
        return (self.origins[c], r) if self.turned else (r, self.origins[c])

    def line(self, r: int, c: int) -> int:
        return self.grid.lines[self.place(r, c)[0]]

    @property
    def column_noun(self) -> str:
        """What a column of this view is on the sheet."""
        return "row" if self.turned else "column"

    @property
    def row_noun(self) -> str:
        return "column" if self.turned else "row"

    def row_choice(self, label: str, role: str, r: int) -> Choice:
        return self._choice(label, self.row_noun, role, self.row_label(r))

    def column_choice(self, label: str, role: str, c: int) -> Choice:
        return self._choice(label, self.column_noun, role, self.column_label(c))

    def _choice(self, label: str, option: str, role: str, place: str) -> Choice:
        if option == "column" and place.casefold() in self.grid.letters:
            place = f"{place}:{place}"
        return Choice(label, option, f"{role}={self.grid.tab_prefix}{place}")

    def row_label(self, r: int) -> str:
        return letter_of(r) if self.turned else str(self.grid.lines[r])

    def column_label(self, c: int) -> str:
        origin = self.origins[c]
        return str(self.grid.lines[origin]) if self.turned else letter_of(origin)


class Section(NamedTuple):
    """Rows of words, and the rows under them as far as the next such."""

    header: list[int]
    body: range
    columns: range


def view_of(grid: Grid, turned: bool) -> TurnedGrid:
    rows = [list(column) for column in zip(*grid.rows, strict=True)] if turned else grid.rows
    row_roles, column_roles = dict(grid.row_roles), grid.column_roles
    if turned:
        row_roles, column_roles = dict(column_roles), row_roles
        for r, row in enumerate(rows if grid.named else ()):
            if role := next(filter(None, (grid.role_named(cell.text) for cell in row)), None):
                row_roles[r] = role
    width = len(rows[0]) if rows else 0
    struck = [r for r, row in enumerate(rows) if r not in row_roles and _is_struck(row)]
    row_roles |= dict.fromkeys(struck, "ignore")
    rows = [[BLANK] * width if row_roles.get(r) == "ignore" else row for r, row in enumerate(rows)]
    paired = {c for row in rows for c, cell in enumerate(row) if cell.kind is Kind.PAIR}
    origins = list(range(width))
    if len(paired) > 1 and (paired := _mostly_pairs(rows, paired)):
        origins = sorted([*origins, *paired])
        rows = [list(_with_pairs_parted(row, paired)) for row in rows]
    roles = {c: column_roles[at] for c, at in enumerate(origins) if at in column_roles}
    for c in range(1, len(origins)):
        if origins[c] == origins[c - 1] and roles.get(c) != "ignore":
            roles.pop(c, None)
    return TurnedGrid(grid, turned, rows, origins, row_roles, roles, struck)


def _is_struck(row: list[Cell]) -> bool:
    """From end to end, whether each cell has its own marks or the row has one pair."""
    kinds = [cell.kind for cell in row if cell.kind in (Kind.STRUCK, *_NUMERIC)]
    is_whole = kinds[:1] == kinds[-1:] == [Kind.STRUCK] or 2 * kinds.count(Kind.STRUCK) > len(kinds)
    return is_whole and kinds.count(Kind.STRUCK) > 1


def _mostly_pairs(rows: list[list[Cell]], columns: set[int]) -> set[int]:
    kinds = {c: Counter(row[c].kind for row in rows) for c in columns}
    return {c for c in columns if 2 * kinds[c][Kind.PAIR] >= kinds[c][Kind.NUMBER]}


def _with_pairs_parted(row: list[Cell], paired: set[int]) -> Iterator[Cell]:
    for c, cell in enumerate(row):
        if c not in paired:
            yield cell
        else:
            yield from (cell.kind is Kind.PAIR and halves(cell.text)) or (cell, BLANK)


def sections_of(view: TurnedGrid) -> list[Section]:
    """Tables that stand side by side are cut apart only if their headers are on different rows."""
    whole = range(len(view.origins))
    counts = Counter(c for row in view.rows for c, cell in enumerate(row) if cell.kind in _NUMERIC)
    filled = {c for row in view.rows for c, cell in enumerate(row) if cell.text}
    bands = [list(run) for is_filled, run in groupby(whole, filled.__contains__) if is_filled]
    starts = [band[0] for band in bands if sum(counts[c] > 0 for c in band) > 1]
    if len(starts) > 1:
        edges = [0, *starts[1:], len(whole)]
        apart = [_sections(view, range(edges[n], edges[n + 1])) for n in range(len(starts))]
        if len({tuple(section.body.start for section in each) for each in apart}) > 1:
            found = [section for each in apart for section in each]
            across = sorted(found, key=lambda each: min(each.header, default=each.body.start))
            # Under one another in the sheet, the games of a turned view are in order already.
            return found if view.turned else across
    return _sections(view, whole)


def _sections(view: TurnedGrid, columns: range) -> list[Section]:
    numbers = [{c for c in columns if row[c].kind in _NUMERIC} for row in view.rows]
    first = next((r for r, found in enumerate(numbers) if len(found) > 1), None)
    sections: list[Section] = []
    header: list[int] = []
    start, has_scores = 0, False
    for r in range(len(view.rows)):
        is_header = _is_header(view, r, columns, numbers, r == first)
        if is_header and not (header and _is_a_remark(view, r, header, columns, has_scores)):
            if has_scores:
                sections.append(Section(header, range(start, r), columns))
                header, has_scores = [], False
            header = [*header, r][-_ROWS_OF_A_HEADER:]
            start = r + 1
        elif len(numbers[r]) > (0 if header else 1):
            has_scores = True
    if has_scores:
        sections.append(Section(header, range(start, len(view.rows)), columns))
    return sections


def _is_header(
    view: TurnedGrid, r: int, columns: range, numbers: list[set[int]], is_first: bool
) -> bool:
    """Whether words stand here where the next rows have numbers."""
    if role := view.row_roles.get(r):
        return role == "names"
    if not columns:
        return False
    row = view.rows[r]
    worded = {c for c in columns if row[c].kind is Kind.WORDS}
    is_one_word_repeated = len(worded) > 1 and len({row[c].text for c in worded}) == 1
    if is_one_word_repeated and not row[min(worded)].text.isalpha():
        return False  # A rule, or a row of arrows.
    if not worded and not is_first and not row[columns[0]].text.startswith("#"):
        return False
    labels = [each[columns.start].text for each in view.rows[max(0, r - 1) : r + 2]]
    label = row[columns.start].text
    is_on_every_row = bool(label) and labels.count(label) > 1  # As in Hand 1, Hand 2.
    own = row[columns.start : columns.stop]
    if len(numbers[r]) > 1 and not is_on_every_row and _numbers_the_players(own, is_first):
        return True
    moons = {c for c in columns if row[c].kind is Kind.MOON}
    if len(worded | moons) < 2:
        return False
    below: set[int] = set().union(*islice(filter(None, numbers[r + 1 : r + 8]), 3))
    # Somebody who has yet to score has an empty column.
    scored = set(columns) if len(below) == 1 and not numbers[r] and not r else below
    # M is an initial beside names, or among more such marks than moons could explain.
    # Beside a note alone, it is still a moon.
    headings = worded if 2 * len(moons & below) > len(below) else worded & scored
    if any(hand_number(row[c].text) is None for c in headings):
        worded |= moons
    over_scores = worded & scored
    if len(over_scores) < 2 or len(over_scores) <= len(numbers[r] & below):
        return False
    return words.winner_text(row[min(worded)].text) is None


def _is_a_remark(
    view: TurnedGrid, r: int, header: list[int], columns: range, has_scores: bool
) -> bool:
    """A sentence that spaces or commas have parted has words in lower case, unlike the header."""
    if r in view.row_roles or not has_scores:
        return False
    texts = {view.rows[r][c].text for c in columns} - {""}
    known = {view.rows[at][c].text for at in header for c in columns}
    if any(text.islower() for text in known) or all(text.isdigit() for text in known - {""}):
        return False
    return 2 * sum(text[0].islower() for text in texts - known) >= len(texts)


def _numbers_the_players(row: list[Cell], is_first: bool) -> bool:
    values = [cell.value for cell in row if cell.value is not None]
    counts = len(values) > 2 and values in ([*range(len(values))], [*range(1, len(values) + 1)])
    has_a_moon = any(cell.marks_a_moon for cell in row)
    return words.role_of(row[0].text) == "hand" or (is_first and counts and not has_a_moon)
