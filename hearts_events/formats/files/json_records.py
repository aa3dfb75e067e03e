"""Files of JSON that may hold one object, a list of them, or one a line."""

from collections.abc import Iterator
from typing import Any

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.formats.files.document import Document
from hearts_events.game.codec import count_values, load_json


def json_records(document: Document) -> Iterator[tuple[int, Any]]:
    """Each object with the line on which it, or the list that holds it, begins."""
    if sum(map(count_values, document.blocks())) > limits.JSON_VALUES:
        raise past_limit("holds", limits.JSON_VALUES, "JSON values", "; split it")
    lines = document.lines()
    first, text = next(lines, (1, ""))
    try:
        records = [(first, load_json(text))]
    except ValueError:
        try:
            records = [(first, load_json(document.text()))]
        except ValueError as error:
            raise FormatError(str(error)) from None
    else:
        for number, line in lines:
            try:
                records.append((number, load_json(line)))
            except ValueError as error:
                raise FormatError(f"line {number}: {error}") from None
    for number, record in records:
        yield from ((number, item) for item in (record if isinstance(record, list) else [record]))
