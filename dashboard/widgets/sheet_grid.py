"""A score sheet as a grid, with each part marked as it was read, and ways to overrule that."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

import streamlit as st

from hearts_events.errors import HeartsError
from hearts_events.services.logs.files import Document, ReadOptions, options_for
from hearts_events.services.logs.sheets import (
    SheetCell,
    SheetEdit,
    SheetLayout,
    cell_edit,
    layouts_of,
    letter_of,
)

from ..shell.kept import one_of
from . import text
from .paging import page_of

_ROWS_A_PAGE = 100
_ROWS_AROUND = 5
_COLUMNS_SHOWN = 60
_AS_FOUND = "As found"
_PARTS = {
    "name": "Player",
    "points": "Points",
    "totals": "Total",
    "points and total": "Points and total",
    "moon": "Moon",
    "hand": "Hand number",
    "game": "Game",
    "date": "Date",
    "direction": "Pass",
    "seat": "Seat",
    "title": "Title",
    "heading": "Heading",
    "winner": "Winner",
    "unused": "Not used",
}
_ROLES = {
    "player": "A player",
    "totals": "Totals",
    "hand": "Hand numbers",
    "game": "Game numbers",
    "date": "Dates",
    "direction": "The pass",
    "names": "The players' names",
    "new-game": "The first hand of a game",
    "same-game": "A hand of the game before",
    "seat": "Seats",
    "points": "Points",
    "from": "Who passed to the player",
    "to": "Who the player passed to",
    "ignore": "Not used",
}


@dataclass
class Sheets:
    """The sheets of one upload, and the user's changes to them."""

    edits: tuple[SheetEdit, ...] = ()
    key: str = field(default_factory=secrets.token_hex)
    _layouts: dict[tuple[str, ReadOptions], list[SheetLayout]] = field(
        default_factory=dict, init=False
    )

    def layouts(self, sheet: Document, options: ReadOptions) -> list[SheetLayout]:
        if (key := (sheet.name, options)) not in self._layouts:
            try:
                self._layouts = {key: [each for each in layouts_of(sheet, options) if each.rows]}
            except HeartsError:  # The check has reported it.
                return []
        return self._layouts[key]

    def change(self, edit: SheetEdit) -> None:
        """It takes the place of any earlier change to that row, column or cell."""
        others = [each for each in self.edits if each._replace(value=edit.value) != edit]
        self.edits = (*others, *([] if edit.value == _AS_FOUND else [edit]))

    def undo(self) -> None:
        self.edits = ()


def show(sheets: Sheets, found: dict[str, Document], options: ReadOptions) -> None:
    st.subheader("How the sheet was read", anchor=False)
    name = one_of(list(found), "Sheet to show", key=f"sheet-{sheets.key}")
    if tabs := {each.tab: each for each in sheets.layouts(found[name], options_for(name, options))}:
        layout = tabs[one_of(list(tabs), "Tab", key=f"tab-{name}")]
        grid, changes = st.columns([3, 2])
        own = [each for each in sheets.edits if (each.source, each.tab) == (name, layout.tab)]
        with grid, page_of(len(layout.rows), _ROWS_A_PAGE, "sheet-rows") as rows:
            st.html(_grid(layout, rows, {(each.row, each.column) for each in own}))
        with changes:
            _changes(sheets, layout, rows, SheetEdit(None, None, "", layout.tab, name))
    if sheets.edits:
        text.lines(map(_in_words, sheets.edits))
        st.button("Undo my changes", on_click=sheets.undo)


def around(sheet: Document, options: ReadOptions, line: int | None, cell: str | None) -> None:
    """The rows near a question, with its cell or its row outlined."""
    place = cell_edit(cell, "") if cell else SheetEdit(line, None, "")
    layouts = Sheets().layouts(sheet, options)
    on_the_tab = [each for each in layouts if each.tab == place.tab]
    if not on_the_tab and len(layouts) != 1:
        return
    layout = (on_the_tab or layouts)[0]
    at = layout.lines.index(place.row) if place.row in layout.lines else 0
    first = max(0, at - _ROWS_AROUND)
    rows = range(first, min(len(layout.rows), first + 2 * _ROWS_AROUND + 1))
    columns = range(_COLUMNS_SHOWN) if place.column is None else [place.column]
    st.html(_grid(layout, rows, {(place.row, column) for column in columns}))


def _grid(layout: SheetLayout, rows: range, changed: set[tuple[int | None, int | None]]) -> str:
    shown = [layout.rows[r][:_COLUMNS_SHOWN] for r in rows]
    parts = {cell.part for row in shown for cell in row}
    key = "".join(
        f'<span class="{_class(part)}">{label}</span>'
        for part, label in _PARTS.items()
        if part in parts
    )
    head = "".join(f'<th scope="col">{letter_of(c)}</th>' for c in range(len(shown[0])))
    body = "".join(
        f'<tr><th scope="row">{line}</th>{"".join(_cells(row, line, changed))}</tr>'
        for line, row in zip(layout.lines[rows.start :], shown, strict=False)
    )
    hidden = len(layout.rows[0]) - len(shown[0])
    more = f'<p class="he-quiet">{hidden:,} more columns are not shown.</p>' if hidden else ""
    grid = text.scrolling(f"<table><tr><th></th>{head}</tr>{body}</table>", "The sheet", "he-sheet")
    return f'<p class="he-caption he-parts">{key}</p>{grid}{more}'


def _cells(
    row: list[SheetCell], line: int, changed: set[tuple[int | None, int | None]]
) -> Iterator[str]:
    for c, cell in enumerate(row):
        mark = " he-mended" if (line, c) in changed else ""
        title = f"{letter_of(c)}{line}: {_PARTS.get(cell.part, 'Blank')}"
        shown = escape(cell.text[:200])
        yield f'<td class="{_class(cell.part)}{mark}" title="{title}">{shown}</td>'


def _class(part: str) -> str:
    return f"he-part-{part.replace(' ', '-') if part in _PARTS else 'blank'}"


def _changes(sheets: Sheets, layout: SheetLayout, rows: range, blank: SheetEdit) -> None:
    key = f"{sheets.key}-{blank.source}-{blank.tab}-{rows.start}"
    lines = layout.lines[rows.start : rows.stop]
    letters = {letter_of(c): c for c in range(min(len(layout.rows[0]), _COLUMNS_SHOWN))}

    def picked(name: str) -> str:
        return str(st.session_state[f"{name}-{key}"])

    def role(name: str, roles: tuple[str, ...]) -> None:
        # Along the players a "hand" is one hand, and along the hands it is their numbers.
        labels = _ROLES | ({"hand": "A hand"} if "names" in roles else {})
        choices = [*roles, _AS_FOUND]
        st.selectbox("Holds", choices, format_func=lambda r: labels.get(r, r), key=f"{name}-{key}")

    def set_column() -> None:
        sheets.change(blank._replace(column=letters[picked("column")], value=picked("column-role")))

    def set_row() -> None:
        sheets.change(blank._replace(row=int(picked("row")), value=picked("row-role")))

    def mend() -> None:
        row, column = int(picked("cell-row")), letters[picked("cell-column")]
        sheets.change(blank._replace(row=row, column=column, value=picked("cell-text").strip()))

    with st.form("column-role"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Column", letters, key=f"column-{key}", width=80)
        role("column-role", layout.column_roles)
        st.form_submit_button("Set the column", on_click=set_column)
    with st.form("row-role"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Row", lines, key=f"row-{key}", width=80)
        role("row-role", layout.row_roles)
        st.form_submit_button("Set the row", on_click=set_row)
    with st.form("cell"), st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("In column", letters, key=f"cell-column-{key}", width=80)
        st.selectbox("In row", lines, key=f"cell-row-{key}", width=80)
        st.text_input("Write", key=f"cell-text-{key}", max_chars=200, width=90)
        st.form_submit_button("Mend the cell", on_click=mend)


def _in_words(edit: SheetEdit) -> str:
    place = ", ".join(filter(None, [edit.source, edit.tab]))
    if edit.row is not None and edit.column is not None:
        return (
            f"{place}: cell {letter_of(edit.column)}{edit.row} now reads {edit.value or 'blank'}."
        )
    line = f"row {edit.row}" if edit.column is None else f"column {letter_of(edit.column)}"
    return f"{place}: {line} is set to “{'Hand' if edit.value == 'hand' else _ROLES[edit.value]}”."
