"""A game: its events in order, and where they came from."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import cast

from hearts_events.advice import Message
from hearts_events.errors import RefusedError
from hearts_events.events.codec import encode, encode_all
from hearts_events.events.decisions import Event
from hearts_events.events.observations import GameStarted
from hearts_events.events.questions import Question
from hearts_events.rules.model import Rules


@dataclass
class Unused:
    """A kind of line, path, row or column that was not read, with the first of them."""

    kind: str
    example: str
    line: int
    count: int


@dataclass(frozen=True, kw_only=True)
class Game:
    """An event's `seq` is its index in `events`. The first is always `GameStarted`.

    `rivals` has, for each other reading of the file that fits as well, its games at this place.
    `unused` lists what the reader passed over, and `messages` what it tells the user. Neither is
    stored or bears on the verdict, as `questions` and the kinds in `start.unread` do.
    """

    events: tuple[Event, ...] = field(repr=False)
    source: str | None = None
    format: str = "events"
    lines: Sequence[int | None] = field(default=(), repr=False, compare=False)
    messages: tuple[Message, ...] = field(default=(), compare=False)
    encoding: str | None = field(default=None, repr=False, compare=False)
    unused: tuple[Unused, ...] = field(default=(), repr=False, compare=False)
    questions: tuple[Question, ...] = field(default=(), repr=False, compare=False)
    rivals: tuple[tuple["Game", ...], ...] = field(default=(), repr=False, compare=False)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(map(str, self.messages))

    @property
    def start(self) -> GameStarted:
        return cast(GameStarted, self.events[0])

    @property
    def id(self) -> str:
        return self.start.id or ""

    @property
    def players(self) -> tuple[str, ...]:
        return self.start.players

    @property
    def title(self) -> str | None:
        return self.start.title

    @cached_property
    def rules(self) -> Rules:
        """The rules that the game began with. A report gives them as corrected."""
        return Rules.parse(self.start.rules or "standard")

    @cached_property
    def _bodies(self) -> list[str]:
        if not hasattr(self.events, "stored_lines"):
            return encode_all(self.events)
        lines = [encode(self.start).encode(), *self.events.stored_lines()]
        return b"\n".join(lines).decode().split("\n")

    def line_of(self, seq: int) -> int | None:
        return self.lines[seq] if seq < len(self.lines) else None

    def as_of(self, seq: int) -> "Game":
        """The game as it stood once the event at `seq` had been appended."""
        if not 0 <= seq < len(self.events):
            raise RefusedError(f"there is no seq {seq}; this game has 0 to {len(self.events) - 1}")
        return replace(self, events=self.events[: seq + 1])

    def extended(self, events: Iterable[Event]) -> "Game":
        lines = self.lines[: len(self.events)]
        return replace(self, events=(*self.events, *events), lines=lines)


def bodies_of(game: Game) -> list[str]:
    """The events as they are stored, worked out once. Those that were scanned are not decoded."""
    return game._bodies


def content_id(start: GameStarted, events: Iterable[Event]) -> str:
    """128 bits from what the log says happened, whichever rules it is read under."""
    return id_of_lines(start, _lots_of_lines(iter(events)))


def _lots_of_lines(events: Iterator[Event]) -> Iterator[bytes]:
    """An event that serves many times in a long game is written out once for each lot."""
    while some := list(islice(events, 10_000)):
        distinct = dict(zip(map(id, some), some, strict=True))
        lines = dict(zip(distinct, encode_all(distinct.values()), strict=True))
        yield "\n".join(map(lines.__getitem__, map(id, some))).encode()


def id_of_bodies(start: GameStarted, lines: Sequence[str]) -> str:
    return id_of_lines(start, ["\n".join(lines).encode()] if lines else [])


def id_of_lines(start: GameStarted, lines: Iterable[bytes]) -> str:
    """For the stored lines, some at a time, with no line end after each lot."""
    header = GameStarted(players=start.players, title=start.title, at=start.at, extra=start.extra)
    digest = hashlib.sha256(encode(header).encode())
    for some in lines:
        digest.update(b"\n")
        digest.update(some)
    return digest.hexdigest()[:32]


def dated_id(start: GameStarted, plain_id: str) -> str:
    """For a game whose content is that of another, played on a different day."""
    text = f"{plain_id} {start.played_on}"
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def own_id(label: str | None) -> str | None:
    """The id that a log gives itself, if it is 128 bits of hex or a UUID."""
    digits = (label or "").strip().lower().replace("-", "")
    return digits if re.fullmatch("[0-9a-f]{32}", digits) else None


def chain(bodies: Iterable[str], head: str = "") -> list[str]:
    """The hash after each event: SHA-256 of the hash before it, in hex, and the event's JSON."""
    hashes = []
    for body in bodies:
        head = hashlib.sha256((head + body).encode()).hexdigest()
        hashes.append(head)
    return hashes
