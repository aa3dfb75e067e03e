"""An event log's reader, with the kernel's scanner taking the plain lines off it.

The reader is given only the other lines, so it alone says where games begin and what is unreadable.
A line that the scanner took becomes an event only if somebody asks for it.
"""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import numpy as np

from hearts_events import limits
from hearts_events.events.codec import decode, encode, encode_extras, event_from
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game, id_of_lines
from hearts_events.events.observations import CardPlayed, GameStarted, HandDealt, LineUnreadable
from hearts_events.kernel.event_lines import UNSURE, scan_lines
from hearts_events.kernel.records import Integers
from hearts_events.kernel.tape import tape_of
from hearts_events.kernel.tokens import LONGEST_LINE, SLACK, TOKEN
from hearts_events.reading.base import Draft, Failure, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.event_log import read_lines
from hearts_events.rules.cards import cards_in
from hearts_events.running.bulk.vocabulary import VOCABULARY, new_scan

_MISSES_A_PAUSE = (
    4  # Lines in a row that the scanner does not take, for each that it then sits out.
)
_LONGEST_PAUSE = 200
_JSON = json.JSONDecoder()


class _Run(NamedTuple):
    """The events from `first` to before `last`, which the scanner took from these bytes."""

    first: int
    last: int
    begins: int
    ends: int
    tape: Integers
    stored: bytes | None


@dataclass
class ScannedEvents(Sequence[Event]):
    """A game's events. `starts` has the place of each in the text, if it is in one of the runs."""

    text: bytes
    seats: int
    starts: "array[int]" = field(default_factory=lambda: array("q"))
    decoded: dict[int, Event] = field(default_factory=dict)
    runs: list[_Run] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        seq = range(len(self.starts))[index]
        if isinstance(seq, range):
            return tuple(map(self.__getitem__, seq))
        if seq not in self.decoded:
            at = self.starts[seq]
            line = self.text[at : self.text.index(b"\n", at)]
            self.decoded[seq] = event_from(
                _JSON.raw_decode(line.decode().lstrip())[0]
            )  # It is known to be sound.
        return self.decoded[seq]

    def append(self, event: Event) -> None:
        self.decoded[len(self.starts)] = event
        self.starts.append(-1)

    def pop(self) -> Event:
        """Only for an event that was appended."""
        self.starts.pop()
        return self.decoded.pop(len(self.starts))

    def after(self, start: GameStarted) -> "ScannedEvents":
        decoded = {0: start} | {seq + 1: event for seq, event in self.decoded.items()}
        runs = [_Run(run.first + 1, run.last + 1, *run[2:]) for run in self.runs]
        return ScannedEvents(self.text, self.seats, array("q", [-1]) + self.starts, decoded, runs)

    def _parts(self) -> Iterator[_Run | Sequence[Event]]:
        """All but a game's first event."""
        seq = int(isinstance(self.decoded.get(0), GameStarted))
        for run in self.runs:
            yield from (self[seq : run.first], run) if seq < run.first else (run,)
            seq = run.last
        if seq < len(self) or not self.runs:
            yield self[seq:]

    def tape(self) -> Integers | None:
        """As `tape_of` would give it."""
        tapes = []
        for part in self._parts():
            if (tape := part.tape if type(part) is _Run else tape_of(part, self.seats)) is None:
                return None
            tapes.append(tape)
        return np.concatenate(tapes) if tapes[1:] else tapes[0]

    def stored_lines(self) -> Iterator[bytes]:
        """The events as `encode` writes them, some lines at a time, with no line end after them."""
        scanner = None
        for part in self._parts():
            if not isinstance(part, _Run):
                yield from (encode(event).encode() for event in part)
            elif part.stored:
                yield part.stored
            else:
                scanner = scanner or Scanner(writes=True)
                yield from scanner.stored_lines(self, part)


@dataclass
class _ScannedDraft(Draft):
    """`shown` has the cards of the lines that were scanned."""

    events: Any = None
    lines: Any = field(default_factory=lambda: array("q"))
    needs_an_id: bool = True
    shown: int = 0

    def content_id(self, start: GameStarted) -> str:
        return id_of_lines(start, self.events.stored_lines()) if self.needs_an_id else ""

    def showing_its_cards(self) -> Iterator[Event]:
        yield HandDealt(dead=cards_in(self.shown))
        yield from self.events.decoded.values()

    def placed(self, start: GameStarted) -> tuple[tuple[Event, ...], Sequence[int | None]]:
        return self.events.after(start), array("q", [self.line or 0]) + self.lines


class Scanner:
    """Unless it `writes` the stored form, a game that has no id of its own waits for `with_id`."""

    def __init__(self, *, writes: bool) -> None:
        self._scans, self._tokens = new_scan(), np.empty(LONGEST_LINE, TOKEN)
        self._scan, self._writes = self._scans[0], writes
        self._scan["writes"] = writes
        self._scan["most"] = (
            limits.EVENTS_IN_A_GAME,
            limits.HANDS_IN_A_GAME,
            limits.EVENTS_WITH_NO_PLAY,
            limits.JSON_VALUES,
        )
        self._draft: _ScannedDraft | None = None

    def read(self, piece: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
        text = piece.data()

        def begin(start: GameStarted, line: int) -> Draft:
            events = ScannedEvents(text, len(start.players))
            self._draft = _ScannedDraft(start, line, events=events, needs_an_id=self._writes)
            return self._draft

        for draft in read_lines(piece, self._other_lines(text, piece.first_line), begin):
            self._draft = None
            yield draft

    def _other_lines(self, text: bytes, number: int) -> Iterator[tuple[int, str]]:
        whole_lines = np.frombuffer(text, np.uint8, text.rfind(b"\n", 0, -SLACK) + 1)
        at = misses = pause = 0
        while at < len(text):
            draft, pause = self._draft, pause - 1
            last = draft.events.decoded.get(len(draft.events) - 1) if draft else None
            # What follows an unreadable line may show that it began another game.
            if is_tried := draft and pause < 0 and type(last) is not LineUnreadable:
                before = len(draft.events)
                at, number = self._add_run(draft, whole_lines, at, number, last)
                misses = 0 if len(draft.events) > before else misses + 1
                pause = min(misses // _MISSES_A_PAUSE, _LONGEST_PAUSE)
            end = text.find(b"\n", at) + 1 or len(text)
            if (line := text[at:end].decode().removesuffix("\n")).strip():
                yield number, line
                if is_tried and self._draft is draft:
                    VOCABULARY.learn_from(line)
            at, number = end, number + 1

    def _add_run(
        self, draft: _ScannedDraft, text: Any, at: int, line: int, last: Event | None
    ) -> tuple[int, int]:
        """Gives the place and the number of the next line."""
        scan, events = self._scan, draft.events
        first, idle = len(events), 0 if type(last) is CardPlayed else draft.since_a_play
        scan["place"] = events.seats, at, line, first, draft.hands, idle, draft.values, draft.shown
        taken = scan_lines(text, VOCABULARY.words, self._tokens, self._scans)
        _, ends, line, _, hands, idle, values, shown = scan["place"].tolist()
        if taken:
            draft.hands, draft.since_a_play, draft.values, draft.shown = hands, idle, values, shown
            events.starts.frombytes(scan["starts"][:taken].tobytes())
            draft.lines.frombytes(scan["lines"][:taken].tobytes())
            tape = scan["tape"][: scan["taped"]].copy()
            events.runs.append(_Run(first, first + taken, at, ends, tape, self._stored()))
        return ends, line

    def stored_lines(self, events: ScannedEvents, run: _Run) -> Iterator[bytes]:
        text, at = np.frombuffer(events.text, np.uint8, run.ends), run.begins
        while at < run.ends:
            self._scan["place"] = events.seats, at, 0, 0, 0, 0, 0, 0
            if scan_lines(text, VOCABULARY.words, self._tokens, self._scans):
                yield cast(bytes, self._stored())
            at = int(self._scan["place"]["at"])
            if at < run.ends:  # It is full, or the line has a spelling that another process learnt.
                line = events.text[at : events.text.index(b"\n", at)]
                at += len(line) + 1
                yield from [encode(decode(line.decode())).encode()] if line else []

    def _stored(self) -> bytes | None:
        if not self._writes:
            return None
        stored: bytes = self._scan["stored"][: self._scan["written"] - 1].tobytes()
        if UNSURE not in stored:
            return stored
        parts = stored.split(bytes([UNSURE]))
        parts[1::2] = _as_stored(parts[1::2])
        return b"".join(parts)


def _as_stored(extras: Iterable[bytes]) -> list[bytes]:
    """Python alone knows how it writes a fraction. Keys under `extra` join the others."""
    read = json.loads(b"[%b]" % b",".join(extras))
    joined = (each.pop("extra") | each if "extra" in each else each for each in read)
    return list(map(str.encode, encode_extras(joined)))


def with_id(game: Game) -> Game:
    if isinstance(events := game.events, ScannedEvents) and not game.id:
        whole = id_of_lines(game.start, events.stored_lines())
        events.decoded[0] = game.start.model_copy(update={"id": whole})
    return game
