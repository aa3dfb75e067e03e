"""The files that people give, and the formats that they can be in."""

from collections.abc import Iterable

from hearts_events import limits
from hearts_events.errors import RefusedError
from hearts_events.events.codec import decode
from hearts_events.events.codec import json_schema as json_schema
from hearts_events.events.decisions import Event
from hearts_events.events.questions import Answer as Answer
from hearts_events.reading.answers import options_for as options_for
from hearts_events.reading.answers import role_pairs as role_pairs
from hearts_events.reading.base import ReadOptions as ReadOptions
from hearts_events.reading.files.document import Document as Document
from hearts_events.reading.inputs import Source as Source
from hearts_events.reading.inputs import documents_in
from hearts_events.reading.registry import FORMATS
from hearts_events.whole_files import write_whole as write_whole


def format_summaries() -> dict[str, str]:
    return {name: listed.summary for name, listed in FORMATS.items()}


def unpacked(documents: Iterable[Document]) -> list[Document]:
    """The documents, with each zip replaced by the files in it."""
    found = (each for given in documents for each in documents_in(given))
    return [each for each in found if isinstance(each, Document)]


def events_to_append(data: bytes) -> list[Event]:
    """One event a line. A line that cannot be read refuses them all."""
    events = []
    for number, line in Document("-", data).lines():
        try:
            events.append(decode(line))
        except ValueError as error:
            raise RefusedError(f"line {number}: {error}; nothing was stored") from None
        if len(events) > limits.EVENTS_IN_A_GAME:
            raise RefusedError(f"a game holds at most {limits.EVENTS_IN_A_GAME:,} events")
    return events
