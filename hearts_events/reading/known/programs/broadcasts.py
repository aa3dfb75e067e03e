"""Games from a table's messages, which number their hands and plays and name their players.

The numbers show where messages are lost, repeated or out of order, so none is put in a wrong place.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.events import observations as ev
from hearts_events.events.codec import explain
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.base import Draft
from hearts_events.reading.building.logged import Gap, LoggedHand, Placed
from hearts_events.reading.known.echoes import Echo, check_echo
from hearts_events.reading.known.programs.loose_fields import Fields
from hearts_events.rules.cards import Card
from hearts_events.wording import excerpt

SEATS = 4
TRICKS = range(1, 14)
HANDS = range(1, 10_001)

Row = tuple[int, ...]


class Chatter(NamedTuple):
    line: int
    text: str


class Message(NamedTuple):
    line: int
    text: str
    name: str
    data: Fields


def roster(data: Fields) -> tuple[str, ...]:
    names = tuple(player.text("playerName") for player in data.objects("players"))
    if not len(names) == len(set(names)) == SEATS:
        raise ValueError(f"players must list {SEATS} different names")
    return ev.GameStarted(players=names).players


@dataclass
class HeldHand:
    """One hand, held back until it ends, as its deal or its number may come last."""

    line: int
    number: int | None = None
    joined_late: bool = False
    totals_before: Row | None = None
    score: ev.ScoreReported | None = None
    score_line: int = 0
    body: list[Placed | Gap] = field(default_factory=list)
    position: int = 0
    has_gap: bool = False
    in_step: bool = True
    played: list[tuple[int, Card]] = field(default_factory=list)

    @property
    def is_whole_so_far(self) -> bool:
        return self.in_step and not (self.has_gap or self.joined_late)

    def played_by(self, seat: int) -> list[Card]:
        return [card for who, card in self.played if who == seat]

    def opening(self) -> list[Placed]:
        """The deal, and whatever else comes before the first play."""
        return [Placed(ev.HandDealt(), self.line)]

    def add_gap(self, gap: Gap) -> None:
        self.body.append(gap)
        self.has_gap = True

    def note_loss(self, message: Message) -> None:
        """One gap explains any number of lost plays. A log may also just begin late."""
        if not self.in_step:
            return
        if not self.has_gap and (self.position or not self.joined_late):
            # From the start of the trick, as the card that is lost may be its lead.
            at = len(self.body) - self.position % SEATS
            self.body.insert(at, Gap(message.line, message.text, "a play before this is missing"))
            self.has_gap = True
        self.in_step = False

    def play(self, message: Message, position: int, seat: int, card: Card) -> None:
        """`position` counts the hand's plays from 1."""
        if position <= self.position:
            raise ValueError("this play is repeated or out of order")
        if position > self.position + 1:
            self.note_loss(message)
        self.position = position
        self.played.append((seat, card))
        if self.in_step or self.has_gap:
            self.body.append(Placed(ev.CardPlayed(seat=seat, card=card), message.line))

    def trick_won(self, message: Message, trick: int, winner: int) -> None:
        if trick * SEATS < self.position:
            raise ValueError(f"the end of trick {trick} is out of order")
        if trick * SEATS > self.position:
            self.note_loss(message)
        if self.in_step:
            self.body.append(Placed(ev.TrickReported(winner=winner), message.line))


H = TypeVar("H", bound=HeldHand)


class BroadcastReader(ABC, Generic[H]):
    """Reads the games of one file. A format says what each of its messages means."""

    implied: FormatRules

    def __init__(self, ignored: tuple[str, ...]) -> None:
        self._ignored = ignored
        self.players: tuple[str, ...] = ()
        self.hand: H | None = None
        self.playing = False
        self.hands_written = 0
        self.totals: Row | None = None
        self._draft: Draft | None = None
        self._finished: list[Draft] = []
        self._gaps: list[Gap] = []
        self._hands_not_logged = 0

    @abstractmethod
    def take(self, message: Message) -> None:
        """Raises ValueError for a message that cannot be read."""

    @abstractmethod
    def hear(self, line: int, text: str) -> None:
        """Takes a line that is no message, which may repeat a part of one."""

    def check(self, echo: Echo, known: object, about: ev.Unread) -> None:
        if echo.label not in self._ignored:
            check_echo(self.draft, echo, known, about)

    def read(self, entries: Iterable[Message | Gap | Chatter]) -> Iterator[Draft]:
        for entry in entries:
            if isinstance(entry, Gap):
                self.add_gap(entry)
            elif isinstance(entry, Chatter):
                self.hear(*entry)
            else:
                try:
                    self.take(entry)
                except ValueError as error:
                    self.add_gap(Gap(entry.line, entry.text, explain(error)))
            yield from self._finished
            self._finished.clear()
        self.close_hand()
        if self._draft:
            self._write_gaps()
            yield from (*self._finished, self._draft)
        elif self._gaps:
            raise FormatError(f"line {self._gaps[0].line}: {self._gaps[0].why}")

    @property
    def draft(self) -> Draft:
        if self._draft is None:
            raise ValueError("no game has begun")
        return self._draft

    def seat(self, name: str) -> int:
        if name in self.players:
            return self.players.index(name)
        alike = [n for n, own in enumerate(self.players) if own.casefold() == name.casefold()]
        if len(alike) != 1:
            raise ValueError(f"{excerpt(name)} is not one of the players")
        return alike[0]

    def by_seat(self, data: Fields) -> list[Fields]:
        seated = {self.seat(one.text("playerName")): one for one in data.objects("players")}
        if not len(seated) == len(data.items("players")) == SEATS:
            raise ValueError("players must list each player once")
        return [seated[seat] for seat in range(SEATS)]

    def add_gap(self, gap: Gap) -> None:
        if self.hand:
            self.hand.add_gap(gap)
            return
        self._gaps.append(gap)
        if len(self._gaps) > limits.UNREADABLE_LINES_IN_A_GAME:
            first = self._gaps[0]
            raise FormatError(f"from line {first.line}, too much cannot be read ({first.why})")

    def begin_game(self, players: tuple[str, ...], line: int) -> None:
        self.close_hand()
        self.players, self.playing = players, True
        self._new_draft(line)

    def begin_hand(self, hand: H) -> H:
        self.close_hand()
        self.hand = hand
        for gap in self._gaps:
            hand.add_gap(gap)
        self._gaps.clear()
        return hand

    def close_hand(self) -> None:
        hand, self.hand = self.hand, None
        if hand is None:
            return
        number = hand.number or self.hands_written + 1
        if number <= self.hands_written:
            why = f"hand {number} follows hand {self.hands_written}, so is read as another game's"
            self._new_draft(hand.line)
            self.draft.unreadable(f"hand {number}", why, hand.line)
        self._catch_up(number - 1, hand.totals_before, hand.line)
        score = [Placed(hand.score, hand.score_line)] if hand.score else []
        LoggedHand(hand.line, body=[*hand.opening(), *hand.body, *score]).write_to(self.draft)
        if not hand.in_step and not hand.has_gap:
            self.draft.notes.append(
                f"the log begins during hand {number}, whose plays are not read"
            )
        totals = hand.score.totals if hand.score else None
        self.totals = tuple(total or 0 for total in totals) if totals else None
        self.hands_written = number

    def end_game(self, line: int, hands: int | None, totals: Row, winners: Row) -> None:
        self.close_hand()
        if hands is not None and hands < self.hands_written:
            raise ValueError(f"the game ends at hand {hands}, after hand {self.hands_written}")
        self._catch_up(hands or self.hands_written, totals, line)
        self.draft.add(ev.EndReported(winners=winners), line)
        self._write_gaps()
        self.playing = False

    def _new_draft(self, line: int) -> None:
        if self._draft:
            self._finished.append(self._draft)
        self._draft = Draft(ev.GameStarted(players=self.players), line, self.implied)
        self.hands_written, self.totals = 0, (0,) * SEATS

    def _catch_up(self, hands: int, totals: Row | None, line: int) -> None:
        """Hands that are not logged keep their places, so that passes and totals stay in step."""
        for _ in range(self.hands_written, hands):
            self._hands_not_logged += 1
            if self._hands_not_logged not in HANDS:
                raise FormatError(f"line {line}: more than {HANDS[-1]:,} hands are left out")
            self.draft.add(ev.HandDealt(), line)
            self.hands_written, self.totals = hands, None
        if totals is None or totals == self.totals:
            return
        if self.hands_written:
            self.draft.add(ev.ScoreReported(totals=totals), line)
        else:
            self.draft.unreadable(str(totals), "there are totals before the first hand", line)

    def _write_gaps(self) -> None:
        for gap in self._gaps:
            self.draft.unreadable(gap.text, gap.why, gap.line)
        self._gaps.clear()
