"""The record cut into hands, with each hand's events sorted by kind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.findings import Finding, Unchecked
from hearts_events.events import observations as ev
from hearts_events.events.decisions import Address, Event
from hearts_events.game.reducer import Play
from hearts_events.wording import excerpt

E = TypeVar("E")
HandSet = int  # Bit n is set for hand n.


class Noted(NamedTuple, Generic[E]):
    """An event, its index in the record, and how many cards had been played before it."""

    at: int
    plays_before: int
    event: E


@dataclass(slots=True)
class HandLog:
    """One hand's events. Only `hands_from` fills it in."""

    record: Record
    number: int
    start: int
    stop: int = 0
    deal: ev.HandDealt | None = None
    plays: list[Play] = field(default_factory=list)
    play_indexes: list[int] = field(default_factory=list)
    passes: list[Noted[ev.CardsPassed]] = field(default_factory=list)
    exposures: list[Noted[ev.CardExposed]] = field(default_factory=list)
    trick_reports: list[Noted[ev.TrickReported]] = field(default_factory=list)
    claims: list[Noted[ev.RestClaimed]] = field(default_factory=list)
    scores: list[Noted[ev.ScoreReported]] = field(default_factory=list)
    ends: list[Noted[ev.EndReported]] = field(default_factory=list)
    gaps: list[Noted[str]] = field(default_factory=list)
    choice: str | None = None
    followed: bool = False

    @property
    def whole(self) -> int:
        """The number of plays in a hand that is played out."""
        return self.record.rules.players * self.record.rules.hand_size

    @property
    def closed(self) -> bool:
        """Whether the log moves on from this hand, rather than stopping in it."""
        return self.followed or bool(self.ends or self.final_scores)

    @property
    def final_scores(self) -> list[Noted[ev.ScoreReported]]:
        return [score for score in self.scores if score.plays_before == len(self.plays)]

    @property
    def claim(self) -> Noted[ev.RestClaimed] | None:
        """The claim that ended the hand."""
        last = self.claims[-1] if self.claims else None
        return last if last and last.plays_before == len(self.plays) < self.whole else None

    @property
    def addresses(self) -> Sequence[Address]:
        """What a ruling may call the hand: its first event, or its deal if that is a line late."""
        is_late = self.deal is not None and self.record.events[self.start] is not self.deal
        return self.record.addresses[self.start : self.start + 1 + is_late]

    def trick_of(self, play: int) -> int:
        return play // self.record.rules.players + 1

    def finding(self, code: str, index: int, message: str, **details: Any) -> Finding:
        return self.record.finding(code, index, message, hand=self.number, **details)

    def play_finding(self, code: str, play: int, message: str, **details: Any) -> Finding:
        index = self.play_indexes[play]
        return self.finding(code, index, message, trick=self.trick_of(play), **details)

    def unreadable(self) -> list[Finding]:
        finding, hand = self.record.finding, self.number or None
        return [finding("unreadable", at, why, hand=hand) for at, _, why in self.gaps]

    def not_checked(self, what: str, why: str) -> Unchecked:
        return Unchecked(hand=self.number, what=what, why=why)


def split_hands(record: Record, number: int = 0, start: int = 0) -> list[HandLog]:
    """The hands from the one with this number and start. Number 0 is what precedes the first."""
    return list(hands_from(record, number, start))


def hands_from(record: Record, number: int, start: int) -> Iterator[HandLog]:
    """As `split_hands`, but it reads no further than the hands that are asked for."""
    seats, events = record.rules.players, record.events
    hand = HandLog(record.in_hand(number), number, start)
    in_mid_hand = False
    for index in range(start, len(events)):
        event = events[index]
        if in_mid_hand and type(event) is ev.CardPlayed:
            play = (event.seat, event.card)
            if (play[0] or 0) < seats:
                hand.plays.append(play)
                hand.play_indexes.append(index)
                continue
        if why := ev.misfit(event, seats, record.rules.table.sides):
            hand.gaps.append(Noted(index, len(hand.plays), f"{event.type}: {why}"))
        else:
            if index > start and _begins_a_hand(hand, index, event):
                hand.stop, hand.followed = index, True
                yield hand
                hand = HandLog(record.in_hand(hand.number + 1), hand.number + 1, index)
            _note(hand, index, event)
        in_mid_hand = hand.number > 0 and not (hand.gaps or hand.scores)
    hand.stop = len(events)
    yield hand


def numbers_in(hands: HandSet) -> tuple[int, ...]:
    first = (hands & -hands).bit_length() - 1
    bits = reversed(f"{hands >> first:b}")
    return tuple(number for number, bit in enumerate(bits, first) if bit == "1")


def _begins_a_hand(hand: HandLog, index: int, event: Event) -> bool:
    """Whether the event is a deal, or begins a hand whose deal is late, lost or never logged."""
    if type(event) is ev.HandDealt:
        # A lone line without a deal is no hand of its own: it has changed places with this one.
        is_lone = hand.number and hand.deal is None and hand.start == index - 1
        return not (is_lone and (hand.plays or hand.passes or hand.exposures))
    if type(event) in (ev.CardsPassed, ev.CardExposed) and len(hand.plays) >= hand.whole:
        following = hand.record.events[index + 1 : index + 2]
        if following and type(following[0]) is ev.HandDealt:
            return True
    if hand.number and not (hand.gaps or hand.scores):
        return False
    played = len(hand.plays)
    gap = bool(hand.gaps) and hand.gaps[-1].plays_before == played
    scored = bool(hand.scores) and hand.scores[-1].plays_before == played
    if isinstance(event, ev.ScoreReported):
        if hand.number == 0:  # Totals of 0 before the first hand say nothing.
            return any(event.points or ()) or any(event.totals or ())
        return scored and gap and hand.gaps[-1].at > hand.scores[-1].at
    if not isinstance(event, ev.CardPlayed | ev.CardsPassed | ev.CardExposed | ev.RestClaimed):
        return False
    if hand.number == 0:
        return True
    if isinstance(event, ev.RestClaimed) or not played or not (gap or scored):
        return False
    if isinstance(event, ev.CardPlayed):
        return played >= hand.whole or bool(hand.claim) or (gap and scored)
    return isinstance(event, ev.CardsPassed)


def _note(hand: HandLog, index: int, event: Event) -> None:
    played = len(hand.plays)
    match event:
        case ev.CardsPassed():
            hand.passes.append(Noted(index, played, event))
        case ev.CardPlayed():
            hand.plays.append((event.seat, event.card))
            hand.play_indexes.append(index)
        case ev.HandDealt():
            hand.deal = event
        case ev.ScoreReported():
            hand.scores.append(Noted(index, played, event))
        case ev.TrickReported():
            hand.trick_reports.append(Noted(index, played, event))
        case ev.CardExposed():
            hand.exposures.append(Noted(index, played, event))
        case ev.RestClaimed():
            hand.claims.append(Noted(index, played, event))
        case ev.MoonChosen():
            hand.choice = event.choice
        case ev.EndReported():
            hand.ends.append(Noted(index, played, event))
        case ev.LineUnreadable():
            first_line = event.text.strip().partition("\n")[0]
            hand.gaps.append(Noted(index, played, f"{event.why}, in {excerpt(first_line, 60)}"))
