"""The line of a file that a finding points at."""

from collections.abc import Collection
from contextlib import suppress

from hearts_events.errors import FormatError
from hearts_events.reading.files.document import Document

_LONGEST_SHOWN = 300


def source_lines(document: Document, numbers: Collection[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    last = max(numbers, default=0)
    with suppress(FormatError):  # The audit has already said what is wrong with the file.
        for number, line in () if document.is_zip else document.lines(streamed=True):
            if number > last:
                break
            if number in numbers:
                found[number] = line.strip()[:_LONGEST_SHOWN]
    return found
