"""The cells of a sheet that were not read, by column or by kind of row."""

from hearts_events.events.questions import Choice, Question
from hearts_events.formats.base import Unused
from hearts_events.formats.score_sheet.asking import Doubt
from hearts_events.formats.score_sheet.cells import Cell
from hearts_events.formats.score_sheet.grid import Grid
from hearts_events.formats.score_sheet.words import labels_statistics
from hearts_events.formats.sheet_edits import letter_of

_EXAMPLE = 80


def rows_passed_over(grid: Grid) -> list[Doubt]:
    """A question on rows with figures under the players that were not read. They may be hands."""
    scored = {c for (_, c), part in grid.used.items() if part.startswith(("points", "totals"))}
    used_rows = {r for r, _ in grid.used}
    lines = [
        grid.lines[r]
        for r in range(min(used_rows, default=0), 0 if grid.hands_across else len(grid.rows))
        if r not in used_rows
        and r not in grid.row_roles
        and sum(_is_garbled(grid.rows[r][c]) for c in scored) > max(1, len(scored) / 2)
        and not any(labels_statistics(cell.text) for cell in grid.rows[r])
    ]
    said = "row {}: the figures are not whole numbers, and were not read"
    choices = {n: (Choice("It is no hand", "row", f"ignore={n}"),) for n in lines}
    return [Doubt(Question("score", said.format(n), n, choices=choices[n]), False) for n in lines]


def _is_garbled(cell: Cell) -> bool:
    return not cell.is_score and any(map(str.isdigit, cell.text))


def unused_in(grid: Grid) -> list[Unused]:
    """`count` is the number of rows that have such cells."""
    used_rows = {r for r, _ in grid.used}
    used_columns = {c for _, c in grid.used}
    tab = f" of the tab {grid.name}" if grid.name else ""
    kinds: dict[str, Unused] = {}
    for r, row in enumerate(grid.rows):
        left = [c for c, cell in enumerate(row) if cell.text and (r, c) not in grid.used]
        parts: dict[str, list[str]] = {}
        for c in left:
            if not grid.used:
                kind = f"the tab {grid.name}, which holds no game"
            elif r in used_rows or c not in used_columns:
                kind = f"column {letter_of(c)}{tab}"
            else:
                kind = f"rows{tab} that are no part of a game"
            parts.setdefault(kind, []).append(row[c].text)
        for kind, texts in parts.items():
            if kind not in kinds:
                kinds[kind] = Unused(kind, ", ".join(texts)[:_EXAMPLE], grid.lines[r], 0)
            kinds[kind].count += 1
    return list(kinds.values())
