"""The cells of a sheet that were not read, by column or by kind of row."""

from hearts_events.reading.base import Unused
from hearts_events.reading.guessing.score_sheet.grid import Grid
from hearts_events.reading.sheet_edits import letter_of

_EXAMPLE = 80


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
