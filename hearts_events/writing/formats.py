"""The formats that a game can be written in. Only `events` is whole."""

from collections.abc import Callable
from typing import NamedTuple

from hearts_events.events.game import Game
from hearts_events.reading.known import event_log
from hearts_events.writing import notation, openspiel, sheet
from hearts_events.writing.export import Export


class Writer(NamedTuple):
    write: Callable[[Game], Export]
    suffix: str
    encoding: str = "utf-8"
    header: str = ""  # A file of several games has it only once.


WRITERS = {
    "events": Writer(lambda game: Export(event_log.write(game.events), []), "jsonl"),
    "notation": Writer(notation.write, "hearts"),
    "openspiel": Writer(openspiel.write, "txt"),
    # Without a byte-order mark, Excel garbles names such as Zoë.
    "csv": Writer(sheet.write, "csv", "utf-8-sig"),
}
