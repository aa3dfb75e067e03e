"""Files of JSON that may hold one object, a list of them, or one a line."""

from collections.abc import Callable, Iterator
from typing import Any

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.events.codec import count_values, load_json
from hearts_events.reading.files.document import Document


def json_records(
    document: Document, load: Callable[[str], Any] = load_json
) -> Iterator[tuple[int, Any]]:
    """Each object with the line on which it, or the list that holds it, begins."""
    if sum(map(count_values, document.blocks())) > limits.JSON_VALUES:
        raise past_limit("holds", limits.JSON_VALUES, "JSON values", "; split it")
    lines = document.lines()
    first, text = next(lines, (1, ""))
    try:
        records = [(first, load(text))]
    except ValueError:
        try:
            records = [(first, load(document.text()))]
        except ValueError as error:
            raise FormatError(str(error)) from None
    else:
        for number, line in lines:
            try:
                records.append((number, load(line)))
            except ValueError as error:
                raise FormatError(f"line {number}: {error}") from None
    for number, record in records:
        yield from ((number, item) for item in (record if isinstance(record, list) else [record]))
