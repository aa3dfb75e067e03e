"""Files of JSON that may hold one object, a list of them, or one a line."""

from collections.abc import Callable, Iterator
from typing import Any

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.events.codec import count_values, load_json
from hearts_events.reading.files.document import Document


def json_records(
    document: Document, load: Callable[[str], Any] = load_json, *, streamed: bool = False
) -> Iterator[tuple[int, Any]]:
    """Each object with the line on which it, or the list that holds it, begins.

    Unless it is `streamed`, the whole file is held to the limits, and read, before any is given.
    """
    if not streamed and sum(map(count_values, document.blocks())) > limits.JSON_VALUES:
        raise past_limit("holds", limits.JSON_VALUES, "JSON values", "; split it")
    values = _values(document, document.lines(streamed=streamed), load)
    for number, value in values if streamed else list(values):
        yield from ((number, item) for item in (value if isinstance(value, list) else [value]))


def _values(
    document: Document, lines: Iterator[tuple[int, str]], load: Callable[[str], Any]
) -> Iterator[tuple[int, Any]]:
    first, text = next(lines, (1, ""))
    try:
        yield first, load(text)
    except ValueError:
        try:
            yield first, load(document.text())
        except ValueError as error:
            raise FormatError(str(error)) from None
        return
    for number, line in lines:
        try:
            yield number, load(line)
        except ValueError as error:
            raise FormatError(f"line {number}: {error}") from None
