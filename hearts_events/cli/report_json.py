"""The JSON report, printed only once it is whole, without holding its games in memory."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import Any

from hearts_events.cli.output import as_json, write_ascii
from hearts_events.limits import MEGABYTE
from hearts_events.services.logs.auditing import Batch


def _as_ascii(text: str) -> str:
    return text if text.isascii() and "\x7f" not in text else as_json(json.loads(text))


@contextmanager
def json_report(keep: int | None) -> Iterator[tuple[Batch, dict[str, Any]]]:
    """A batch to fill, and a place for further top-level fields."""
    with SpooledTemporaryFile(MEGABYTE, mode="w+", encoding="ascii") as games:

        def spool(report: str) -> None:
            games.write((",\n" if games.tell() else "\n") + _as_ascii(report))

        batch = Batch(keep, spool)
        more: dict[str, Any] = {}
        yield batch, more
        fields = {key: value for key, value in batch.as_json().items() if key != "games"}
        write_ascii(as_json(fields | more)[:-1] + ', "games": [')
        games.seek(0)
        while part := games.read(MEGABYTE):
            write_ascii(part)
        write_ascii("]}\n")
