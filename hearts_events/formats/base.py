"""What an importer is given, and what it gives back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.formats.document import Document
from hearts_events.game.codec import explain
from hearts_events.game.decisions import Event
from hearts_events.game.events import GameStarted, LineUnreadable
from hearts_events.game.settling import FormatRules


class ReadOptions(NamedTuple):
    """What the user said about the input. `profile` is the text of a line-template profile."""

    rules: str | None = None
    format: str | None = None
    profile: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    scores: str | None = None


class Failure(NamedTuple):
    """A file, or a game in one, that could not be read at all."""

    source: str
    message: str


@dataclass
class Draft:
    """A game as its importer reads it, before its rules and id are settled."""

    start: GameStarted
    line: int | None = 1
    implied: FormatRules = field(default_factory=FormatRules)
    events: list[Event] = field(default_factory=list)
    lines: list[int | None] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unreadable_lines: int = 0

    def add(self, event: Event, line: int | None) -> None:
        if len(self.events) >= limits.EVENTS_IN_A_GAME:
            raise FormatError(
                f"line {line}: a game has more than the limit of {limits.EVENTS_IN_A_GAME:,} events"
            )
        self.events.append(event)
        self.lines.append(line)

    def unreadable(self, text: str, why: str | Exception, line: int | None) -> None:
        self.unreadable_lines += 1
        reason = why if isinstance(why, str) else explain(why)
        if self.unreadable_lines > limits.UNREADABLE_LINES_IN_A_GAME:
            raise FormatError(
                f"line {line}: more than the limit of {limits.UNREADABLE_LINES_IN_A_GAME:,} lines "
                f"in one game cannot be read (this one: {reason}); check the format"
            )
        self.add(LineUnreadable(text=text, why=reason), line)


class Format(NamedTuple):
    """`detect` is given the document and its head. `read` raises FormatError for a hopeless file.

    `cutter` gives, for a document that may be read in pieces, a function that finds the last
    place in a text where a game begins. `bundle_key` is equal for files that share a game.
    """

    name: str
    detect: Callable[[Document, str], bool]
    read: Callable[[Document, ReadOptions], Iterator[Draft | Failure]]
    cutter: Callable[[str], Callable[[str], int] | None] | None = None
    bundle_key: Callable[[Document, str], object] | None = None
