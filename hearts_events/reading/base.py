"""What an importer is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from hearts_events import limits
from hearts_events.advice import Message
from hearts_events.errors import FormatError, past_limit
from hearts_events.events.codec import explain
from hearts_events.events.decisions import DECISION_TYPES, Event
from hearts_events.events.game import Unused as Unused
from hearts_events.events.game import content_id
from hearts_events.events.observations import (
    CardPlayed,
    GameStarted,
    HandDealt,
    LineUnreadable,
    TrickReported,
)
from hearts_events.events.questions import Answer, Question
from hearts_events.events.rule_sources import FormatRules
from hearts_events.progress import LONG_GAME, tell
from hearts_events.reading.files.document import Document
from hearts_events.reading.sheet_edits import SheetEdit

_MOST_HANDS_SKIPPED = 100
_HANDS_NOT_SHARED = 100


class ReadOptions(NamedTuple):
    """What the user said about the input. `profile` is the text of a line-template profile."""

    rules: str | None = None
    format: str | None = None
    profile: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    scores: str | None = None
    encoding: str | None = None
    layout: tuple[str, ...] = ()
    sheet_edits: tuple[SheetEdit, ...] = ()
    ignore: tuple[str, ...] = ()
    reading: int | None = None  # Which of the readings that fit alike, counting from 1.
    answers: tuple[Answer, ...] = ()  # Further options, which `options_for` applies to a file.
    keep_stated_rules: bool = False  # Then `rules` is only for games whose rules were assumed.

    @property
    def ignored_columns(self) -> tuple[str, ...]:
        return tuple(heading for role, heading in self.columns if _is_ignore(role))

    def for_readers(self) -> "ReadOptions":
        """Ignored columns are gone from a table before any reader sees it."""
        return self._replace(columns=tuple(c for c in self.columns if not _is_ignore(c[0])))


def _is_ignore(role: str) -> bool:
    return role.strip().lower() == "ignore"


class Failure(NamedTuple):
    """A file, or a game in one, that could not be read at all."""

    source: str
    message: Message

    def as_json(self) -> dict[str, str]:
        return {"source": self.source, "message": str(self.message)}


class Stopped(Failure):
    """A failure after which the rest of the document was not read."""


@dataclass
class Draft:
    """A game as its importer reads it, before its rules and id are settled.

    `needs` are options without which its events make no sense, whichever preset the user names.
    """

    start: GameStarted
    line: int | None = 1
    implied: FormatRules = field(default_factory=FormatRules)
    events: list[Event] = field(default_factory=list)
    lines: MutableSequence[int | None] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    rivals: list[list["Draft"]] = field(default_factory=list)
    needs: str | None = None
    unreadable_lines: int = 0
    hands: int = 0
    values: int = 0  # Of JSON, on the lines that have extra fields.
    since_a_play: int = 0
    # In a game far longer than people play, one event serves for all equal plays or winners.
    _plays: dict[tuple[int | None, str], CardPlayed] = field(default_factory=dict)
    _winners: dict[int, TrickReported] = field(default_factory=dict)

    def add(self, event: Event, line: int | None) -> None:
        if len(self.events) >= limits.EVENTS_IN_A_GAME:
            raise past_limit(f"line {line}: a game has", limits.EVENTS_IN_A_GAME, "events")
        if type(event) is not CardPlayed:
            self._hold_to_limits(event, line)
        self.events.append(event)
        self.lines.append(line)

    def add_play(self, seat: int | None, card: str, line: int) -> None:
        if (play := self._plays.get((seat, card))) is None:
            play = CardPlayed(seat=seat, card=card)
            if self.hands > _HANDS_NOT_SHARED:
                self._plays[seat, card] = play
        self.events.append(play)  # The next deal is held to the limits.
        self.lines.append(line)

    def add_winner(self, seat: int, line: int) -> None:
        winner = self._winners.get(seat) or TrickReported(winner=seat)
        if self.hands > _HANDS_NOT_SHARED:
            self._winners[seat] = winner
        self.add(winner, line)

    def _hold_to_limits(self, event: Event, line: int | None) -> None:
        if self.events and type(self.events[-1]) is CardPlayed:
            self.since_a_play = 0
        if type(event) is HandDealt:
            self.hands, self.since_a_play = self.hands + 1, 0
            if self.hands > limits.HANDS_IN_A_GAME:
                raise past_limit(f"line {line}: a game has", limits.HANDS_IN_A_GAME, "hands")
            if self.hands >= LONG_GAME and line:
                tell("reading line", line)
        elif type(event) not in DECISION_TYPES:
            self.since_a_play += 1
            if self.since_a_play > limits.EVENTS_WITH_NO_PLAY:
                unit = "events in a row with no deal or play"
                raise past_limit(f"line {line}: a game has", limits.EVENTS_WITH_NO_PLAY, unit)

    def begin_hand(self, skipped: int, line: int | None) -> None:
        """Hands that the numbers skip were played but not written down, unless they are many."""
        for _ in range(1 + (skipped if 0 < skipped <= _MOST_HANDS_SKIPPED else 0)):
            self.add(HandDealt(), line)

    def unreadable(self, text: str, why: str | Exception, line: int | None) -> None:
        reason = why if isinstance(why, str) else explain(why)
        self.count_unreadable(reason, line)
        self.add(LineUnreadable(text=text, why=reason), line)

    def count_unreadable(self, why: str, line: int | None) -> None:
        self.unreadable_lines += 1
        if self.unreadable_lines > limits.UNREADABLE_LINES_IN_A_GAME:
            raise too_many_unreadable(line, why)

    # These three read every event, which a draft of scanned lines has other ways to answer.
    def content_id(self, start: GameStarted) -> str:
        return content_id(start, self.events)

    def showing_its_cards(self) -> Iterable[Event]:
        return self.events

    def placed(self, start: GameStarted) -> tuple[tuple[Event, ...], Sequence[int | None]]:
        """The game's events, and the line of each."""
        lines = self.lines[:]
        lines.insert(0, self.line)
        return tuple(chain([start], self.events)), lines


def too_many_unreadable(line: int | None, why: str) -> FormatError:
    advice = f" in one game cannot be read (this one: {why}); check the format"
    return past_limit(f"line {line}:", limits.UNREADABLE_LINES_IN_A_GAME, "lines", advice)


Reader = Callable[[Document, ReadOptions], Iterator[Draft | Failure]]


class Format(NamedTuple):
    """`detect` is given the document and its head. `read` raises FormatError for a hopeless file.

    `cutter` gives, for a document that may be read in pieces, a function that finds the last
    place in a text where a game begins. `bundle_key` is equal for files that share a game.
    """

    name: str
    detect: Callable[[Document, str], bool]
    read: Reader
    cutter: Callable[[str], Callable[[str], int] | None] | None = None
    bundle_key: Callable[[Document, str], object] | None = None
