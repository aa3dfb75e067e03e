"""JSON objects as the rows of a table, with their keys for its header."""

from collections.abc import Iterable, Iterator
from itertools import islice

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.reading.files.tables import Row, too_many_cells
from hearts_events.reading.guessing.plays_table.columns import names_a_player
from hearts_events.rules.cards import find_card

_OBJECTS_AT_A_TIME = 5_000


def is_json(head: str) -> bool:
    return "".join(head[:200].split()).startswith(('{"', '[{"'))


def json_rows(records: Iterable[tuple[int, object]]) -> Iterator[Row]:
    """The header comes first, and grows if a key turns up late."""
    header, objects = Row(0, []), ((line, _flat(line, each)) for line, each in records)
    while some := list(islice(objects, _OBJECTS_AT_A_TIME)):
        is_first = not header.cells
        header.cells[:] = dict.fromkeys([*header.cells, *(key for _, flat in some for key in flat)])
        if len(header.cells) * len(some) > limits.CELLS:
            raise too_many_cells()
        if is_first:
            yield header
        for line, flat in some:
            values = map(flat.get, header.cells)
            yield Row(line, ["" if value is None else str(value).strip() for value in values])


def _flat(line: int, record: object) -> dict[str, object]:
    if not isinstance(record, dict):
        raise FormatError(f"line {line}: not a JSON object")
    flat: dict[str, object] = {}
    for key, value in record.items():
        flat |= _flattened(key, value) if isinstance(value, dict) else {key: value}
    return flat


def _flattened(key: str, inner: dict[str, object]) -> dict[str, object]:
    """An object such as `winner` is known by its name; any other only wraps its fields."""
    known_by = next((inner[name] for name in ("name", "id", "seat") if name in inner), None)
    if known_by is not None and names_a_player(key) and not any(map(_is_a_card, inner.values())):
        return {key: known_by}
    flat: dict[str, object] = {}
    for name, value in inner.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{below}": each for below, each in value.items()}
        else:
            flat[name] = value
    return flat


def _is_a_card(value: object) -> bool:
    return isinstance(value, str) and find_card(value) is not None
