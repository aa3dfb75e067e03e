"""The tables of numbers in a JSON file, as the rows that a sheet would have."""

import json
from collections.abc import Iterator
from contextlib import suppress

from hearts_events.reading.files.tables import Row, Sheet
from hearts_events.reading.guessing.score_sheet import words

_DEEPEST = 12


def sheet_of_json(text: str) -> Sheet | None:
    """None unless it is JSON. It has no rows unless tables of numbers are much of what it holds."""
    value = _parsed(text)
    if not isinstance(value, dict | list):
        return None
    names = dict(_names_by_id(value, 0))
    rows = [[names.get(cell, cell) for cell in row] for row in _rows(value, [], 0)]
    if 3 * sum(map(len, rows)) < _size(value, 0):
        rows = []
    return Sheet(None, [Row(n, cells) for n, cells in enumerate(rows, start=1)])


def _parsed(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    with suppress(ValueError, RecursionError):
        return [json.loads(line) for line in text.splitlines() if line.strip()]
    return None


def _items(value: object) -> list[tuple[str | int, object]]:
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def _size(value: object, depth: int) -> int:
    return sum(_size(item, depth + 1) for _, item in _items(value) if depth < _DEEPEST) or 1


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _name_of(value: object) -> str | None:
    """A text, or the text in an object that is most like a name."""
    if not isinstance(value, dict):
        return value if isinstance(value, str) else None
    texts = {key: item for key, item in value.items() if isinstance(item, str)}

    def is_unlike(key: str) -> tuple[bool, ...]:
        has_digits = any(map(str.isdigit, texts[key]))
        return words.role_of(key) != "player", has_digits, words.names_a_seat(texts[key])

    return texts[min(texts, key=is_unlike)] if texts else None


def _names_by_id(value: object, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and isinstance(key := value.get("id"), str) and not key.isdigit():
        yield key, _name_of(value) or key
    for _, item in _items(value) if depth < _DEEPEST else ():
        yield from _names_by_id(item, depth + 1)


def _cells(value: object, names: list[str], depth: int = 0) -> list[tuple[str, object]] | None:
    """A row's headings and values, or None if it holds a table of its own."""
    cells: list[tuple[str, object]] = []
    for key, item in _items(value):
        if isinstance(key, int):
            key = names[key] if key < len(names) else "" if names else str(key + 1)
        if not isinstance(item, dict | list):
            cells.append((key, item))
        elif isinstance(value, list) and (name := _name_of(item)) and len(item) <= 3:
            cells += ((name, number) for _, number in _items(item) if _is_number(number))
        elif depth or isinstance(value, list) or (inner := _cells(item, names, 1)) is None:
            return None
        else:
            cells += inner
    return cells


def _rows(value: object, names: list[str], depth: int) -> Iterator[list[str]]:
    items = _items(value) if depth < _DEEPEST else []
    for _, item in items if isinstance(value, dict) else ():
        listed = [_name_of(each) for each in item] if isinstance(item, list) else []
        is_short = all(_size(each, 0) <= 4 for _, each in _items(item))
        if len(set(listed)) == len(listed) > 1 and all(listed) and is_short:
            names = [name for name in listed if name]
            break
    if table := _table(value, names):
        yield from table
        return
    sums = [item for _, item in items if isinstance(item, list) and all(map(_is_number, item))]
    for _, item in items:
        if table := _table(item, names):
            width = sum(heading in names for heading in table[0])
            at = table[0].index(names[0]) if width else 0
            # A number for each player, beside the hands, may be their totals.
            below = [
                ["…", *[""] * (at - 1), *map(str, row)] for row in sums if len(row) == width > 0
            ]
            yield from [*table[:-1], *below, []]
        else:
            yield from _rows(item, names, depth + 1)


def _table(value: object, names: list[str]) -> list[list[str]]:
    """A header, a row for each item, and a blank row."""
    items = _items(value)
    rows = [_cells(item, names) or [] for _, item in items]
    is_even = isinstance(value, list) or len(set(map(len, rows))) == 1
    if not rows or not is_even or not all(any(_is_number(v) for _, v in row) for row in rows):
        return []
    if len(rows) < 2 and isinstance(value, dict):
        return []
    headings = [heading for heading, _ in max(rows, key=len)]
    if len(set(headings)) == len(headings):
        rows = [[(each, dict(row).get(each)) for each in headings] for row in rows]
    body = [
        [key if isinstance(key, str) else "", *("" if v is None else str(v) for _, v in row)]
        for (key, _), row in zip(items, rows, strict=True)
    ]
    is_a_table = sum(map(_is_number, dict(rows[0]).values())) > 1 or len(rows) > 7
    return [["", *headings], *body, []] if is_a_table else []
