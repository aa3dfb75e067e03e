"""`plays-table`: any table with a row a play, or a row a trick and a column a player."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.events.codec import load_json
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions, Unused
from hearts_events.formats.building.games import ReadGame
from hearts_events.formats.discovery.plays_table.columns import (
    Layout,
    cell,
    check_roles,
    find_layout,
    names_a_player,
    no_layout,
)
from hearts_events.formats.discovery.plays_table.ordering import Shape, read_game
from hearts_events.formats.discovery.plays_table.rows import Entry, read_entries, split_games
from hearts_events.formats.files.document import Document
from hearts_events.formats.files.json_records import json_records
from hearts_events.formats.files.tables import (
    Row,
    Sheet,
    peek,
    read_sheets,
    too_many_cells,
    without_ignored,
)
from hearts_events.formats.numbers import whole_number
from hearts_events.rules.cards import find_card
from hearts_events.wording import count, excerpt, listing


def _is_json(head: str) -> bool:
    return "".join(head[:200].split()).startswith(('{"', '[{"'))


def _json_sheet(records: Iterable[tuple[int, object]]) -> Sheet:
    """The keys are the header."""
    keys: dict[str, None] = {}
    objects = []
    for line, record in records:
        if not isinstance(record, dict):
            raise FormatError(f"line {line}: not a JSON object")
        flat: dict[str, object] = {}
        for key, value in record.items():
            flat |= _flattened(key, value) if isinstance(value, dict) else {key: value}
        keys |= dict.fromkeys(flat)
        objects.append((line, flat))
        if len(keys) * len(objects) > limits.CELLS:
            raise too_many_cells()
    rows = [
        Row(line, ["" if flat.get(key) is None else str(flat[key]).strip() for key in keys])
        for line, flat in objects
    ]
    return Sheet(None, [Row(0, list(keys)), *rows])


def _flattened(key: str, inner: dict[str, object]) -> dict[str, object]:
    """An object such as `winner` is known by its name; any other only wraps its fields."""
    known_by = next((inner[name] for name in ("name", "id", "seat") if name in inner), None)
    if known_by is not None and names_a_player(key) and not any(map(_is_a_card, inner.values())):
        return {key: known_by}
    return inner


def _is_a_card(value: object) -> bool:
    return isinstance(value, str) and find_card(value) is not None


def _filled(sheet: Sheet) -> list[Row]:
    return [row for row in sheet.rows if any(row.cells)]


def detect(document: Document, head: str) -> bool:
    if not _is_json(head):
        sheets = peek(document, head)
    else:
        try:
            lines = islice(filter(str.strip, head.split("\n")[:-1] or [head]), 20)
            sheets = [_json_sheet((0, load_json(line)) for line in lines)]
        except (ValueError, FormatError):
            try:
                sheets = [_json_sheet(islice(json_records(document), 200))]
            except FormatError:
                return False
    layouts = (find_layout(_filled(sheet), {}) for sheet in sheets)
    # Words and cards alone could be any console log.
    return any(found and (found.roles or _is_a_grid(found, sheets)) for found in layouts)


def _is_a_grid(layout: Layout, sheets: list[Sheet]) -> bool:
    return len(layout.hands) == len(layout.header.cells) <= 6 and len(sheets) == 1


class TableOfPlays(NamedTuple):
    """Each game with its notes, and what the table has beside its plays."""

    games: list[tuple[ReadGame, list[str]] | FormatError]
    unused: list[Unused]
    skips_rows: bool


def read_table(document: Document, options: ReadOptions) -> TableOfPlays:
    given = check_roles(options.columns)
    is_json = _is_json(document.head())
    sheets = (
        without_ignored(document, [_json_sheet(json_records(document))])
        if is_json
        else read_sheets(document)
    )
    layouts = [find_layout(_filled(sheet), given) for sheet in sheets]
    if not any(layouts):
        raise no_layout([row for sheet in sheets for row in _filled(sheet)[:10]], given)
    notes = [
        f"sheet {excerpt(sheet.name)} was not read: it is no table of plays"
        for sheet, layout in zip(sheets, layouts, strict=True)
        if not layout and _filled(sheet)
    ]
    table = TableOfPlays([], [], False)
    for sheet, layout in zip(sheets, layouts, strict=True):
        if layout is None:
            continue
        entries, skipped = read_entries(layout, _filled(sheet))
        notes += _left_out(layout, skipped)
        table.unused.extend(_unused(layout, sheet, entries, skipped))
        table = table._replace(skips_rows=table.skips_rows or bool(skipped))
        games = split_games(entries)
        shape = _shape(layout, games)
        for rows in games:
            try:
                game, own_notes = read_game(rows, shape, options.rules)
            except FormatError as error:
                line = "" if str(error).startswith("line ") else f"line {rows[0].row.line}: "
                table.games.append(FormatError(f"{line}{error}"))
                continue
            table.games.append((game, own_notes + notes))
            notes = []
    return table


def read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    games, unused, _ = read_table(document, options)
    for entry in games:
        if isinstance(entry, FormatError):
            yield Failure(document.name, str(entry))
            continue
        draft = entry[0].draft()
        draft.notes, draft.unused, unused = entry[1], unused, []
        yield draft


def _left_out(layout: Layout, skipped: list[int]) -> list[str]:
    notes = []
    if unread := layout.unread():
        notes.append(f"columns that were not read: {listing(map(excerpt, unread[:12]))}")
    if skipped:
        lines = ", ".join(map(str, skipped[:5])) + (", ..." if skipped[5:] else "")
        notes.append(f"no play was read from {count(len(skipped), 'row')} (line {lines})")
    return notes


def _unused(
    layout: Layout, sheet: Sheet, plays: list[Entry], skipped: list[int]
) -> Iterator[Unused]:
    rows = {entry.row.line: entry.row for entry in plays}.values()
    for heading in layout.unread():
        column = layout.header.cells.index(heading)
        if filled := [row for row in rows if cell(row, column)]:
            yield Unused(heading, cell(filled[0], column)[:120], filled[0].line, len(filled))
    if first := next((row for row in sheet.rows if skipped and row.line == skipped[0]), None):
        yield Unused("a row with no play", ", ".join(first.cells)[:120], first.line, len(skipped))


def _shape(layout: Layout, games: list[list[Entry]]) -> Shape:
    hands = [{whole_number(entry.hand) or 0 for entry in game} for game in games]
    runs_on = len(games) > 1 and all(max(a) < min(b) for a, b in pairwise(hands))
    from_zero = any(entry.hand == "0" for game in games for entry in game)
    first_trick = 0 if any(entry.trick == "0" for game in games for entry in game) else 1
    return Shape(bool(layout.hands), None if runs_on else int(not from_zero), first_trick)


FORMAT = Format("plays-table", detect, read)
