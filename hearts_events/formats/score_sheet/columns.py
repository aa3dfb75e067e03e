"""What each column of a section holds, before any is taken for a player's."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from hearts_events.formats.score_sheet import words
from hearts_events.formats.score_sheet.cells import Cell, Kind, hand_number, says_moon
from hearts_events.formats.score_sheet.view import Section, View

_ROWS_WEIGHED = 24


@dataclass
class Column:
    """`cells` are those of the rows that are weighed. `given` is the role that the user set.

    `points` takes a blank for 0, and `steps` takes it for no change. Both have None for unknown.
    `block` is the same for columns with no empty one between them.
    """

    at: int
    heading: str
    role: str | None
    given: str | None
    cells: list[Cell]
    points: list[int | None]
    steps: list[int | None]
    is_numeric: bool
    counts_hands: bool
    is_named: bool = False
    heads_totals: bool = False
    block: int = 0

    @property
    def is_empty(self) -> bool:
        return not self.heading and not any(cell.text for cell in self.cells)


def columns_of(view: View, section: Section, usual_label: str) -> list[Column]:
    scored = (r for r in section.body if _may_be_a_hand(view, r, section.columns, usual_label))
    sample = [view.rows[r] for r in islice(scored, _ROWS_WEIGHED)]
    while (
        sample[1:]
        and sample[-1] != sample[0]
        and _only_repeats(sample[-1], sample[-2], section.columns)
    ):
        sample.pop()
    columns = [_column(view, section, c, [row[c] for row in sample]) for c in section.columns]
    _count_hands_with_moons(view, section, usual_label, columns)
    repeats = Counter(column.heading for column in columns)
    has_totals = sum(column.role == "totals" for column in columns) > 1
    has_two_only = sum(column.is_numeric for column in columns) == 2
    block = 0
    for column in columns:
        if has_two_only and column.heading and not column.role and not view.turned:
            column.counts_hands = False  # A game needs two players, and one may score 1, then 2.
        column.block = block = block + column.is_empty
        # As in Hand, Total, Hand, Total under the players' names.
        is_a_subheading = repeats[column.heading] > 1 and not column.counts_hands
        if is_a_subheading and column.role in ("hand", "points", "score" if has_totals else "hand"):
            column.role = None
        elif words.heads_totals(column.heading):
            column.heads_totals = True
        is_aside = column.role or column.heads_totals or words.heads_an_aside(column.heading)
        is_headed = bool(column.heading) or not section.header
        column.is_named = is_headed and not is_aside and not column.counts_hands
    for _, abreast in groupby(columns, lambda column: column.block):
        _name_those_between_players(list(abreast))
    return columns


def _count_hands_with_moons(
    view: View, section: Section, usual_label: str, columns: list[Column]
) -> None:
    """A moon with no points is not weighed, but it has its place among the hand numbers."""
    hands = (
        view.rows[r]
        for r in section.body
        if _may_be_a_hand(view, r, section.columns, usual_label)
        or _is_a_bare_moon(view, r, section.columns)
    )
    rows = list(islice(hands, _ROWS_WEIGHED))
    for column in columns:
        column.counts_hands |= _counts([row[column.at] for row in rows if row[column.at].text])


def _name_those_between_players(columns: list[Column]) -> None:
    """There, "Day" is a player too, and so is somebody who happens to score 1, 2, 3."""
    named = [column.at for column in columns if column.is_named and column.is_numeric]
    headings = Counter(column.heading for column in columns)
    for column in columns if named else ():
        could_be_a_name = column.heading and column.role in (None, "other")
        is_aside = column.heads_totals or words.heads_an_aside(column.heading)
        is_between = named[0] < column.at < named[-1] and headings[column.heading] == 1
        if could_be_a_name and column.is_numeric and is_between and not is_aside:
            column.is_named, column.counts_hands = True, False


def _only_repeats(row: list[Cell], above: list[Cell], columns: range) -> bool:
    """Whether formulas that were filled in ahead give the row all but its number."""
    numbers = [c for c in columns if row[c].value]
    return len(numbers) > 3 and all(row[c].value == above[c].value for c in numbers[1:])


def label_of_hands(view: View, section: Section) -> str:
    """A word such as "Score" or "Final", if it stands before the hands and not before their sum."""
    span = slice(section.columns.start, section.columns.stop)
    rows = ([cell for cell in view.rows[r][span] if cell.text] for r in section.body)
    scored = (row for row in rows if sum(cell.value is not None for cell in row) > 1)
    labels = [row[0].text for row in islice(scored, _ROWS_WEIGHED)]
    is_usual = labels and labels[0] in labels[1:] and all(map(words.labels_sums, labels))
    return labels[0] if is_usual else ""


def _is_a_bare_moon(view: View, r: int, columns: range) -> bool:
    cells = view.rows[r][columns.start : columns.stop]
    is_bare = sum(cell.value is not None for cell in cells) < 2
    return is_bare and any(says_moon(cell.text) for cell in cells if cell.text)


def _may_be_a_hand(view: View, r: int, columns: range, usual_label: str) -> bool:
    cells = [cell for cell in view.rows[r][columns.start : columns.stop] if cell.text]
    if view.row_roles.get(r) == "totals" or _is_a_bare_moon(view, r, columns):
        return False
    if not any(cell.value is not None for cell in cells):
        return any(cell.kind is Kind.FORMULA for cell in cells[1:]) and cells[0].is_score
    label = cells[0].text if cells[0].kind is Kind.WORDS else ""
    if label in ("", usual_label):
        return True
    return not (words.labels_sums(label) or words.labels_statistics(label))


def _column(view: View, section: Section, c: int, cells: list[Cell]) -> Column:
    headings = [text for r in reversed(section.header) if (text := view.rows[r][c].text)]
    named = () if view.turned else filter(None, map(view.grid.role_named, headings))
    given = view.column_roles.get(c) or next(iter(named), None)
    filled = [cell for cell in cells if cell.text]
    scores = sum(cell.is_score and cell.kind is not Kind.MOON for cell in filled)
    marks = sum(cell.kind is Kind.MOON for cell in filled)
    points = [0 if cell.is_nothing else cell.value for cell in cells]
    steps: list[int | None] = []
    before: int | None = 0
    for cell in cells:
        now = before if cell.is_nothing or cell.kind is Kind.MOON else cell.value
        steps.append(None if now is None or before is None else now - before)
        before = now
    heading = next(iter(headings), "")
    role = words.role_of(heading)
    is_numeric = 2 * scores > len(filled) - marks
    given = "player" if given == "points" else given
    return Column(c, heading, role, given, cells, points, steps, is_numeric, _counts(filled))


def _counts(cells: list[Cell]) -> bool:
    """Whether the column goes 1, 2, 3 or 3, 2, 1, perhaps in several games or with a slip."""
    numbers = [n for cell in cells if (n := hand_number(cell.text)) is not None]
    if len(numbers) < 2 or 2 * len(numbers) < len(cells):
        return False
    if len(numbers) == 2:
        return numbers == [1, 2]
    pairs = list(pairwise(numbers))
    if min(numbers) > 1 and len(numbers) < 5:  # A few scores may well go 4, 5, 6.
        return False
    if numbers[::2] == numbers[1::2]:  # A row of points and one of totals for each hand.
        pairs = pairs[1::2]
    up = sum(b == a + 1 or (b == 1 and a > 2) for a, b in pairs)
    down = sum(b == a - 1 or (a == 1 and b > 2) for a, b in pairs)
    return max(up, down) >= 0.75 * len(pairs) > 0 and len(set(numbers)) > 1
