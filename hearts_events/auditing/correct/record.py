"""The observations that an audit reads, with corrections already applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain, islice
from typing import Any

from hearts_events.auditing.correct.seating import Seating
from hearts_events.auditing.findings import CODES, Finding
from hearts_events.events.decisions import DECISION_TYPES, Address, DetailsCorrected, Event, seq_of
from hearts_events.events.game import Game
from hearts_events.events.observations import GameStarted
from hearts_events.rules.cards import Mask, cards_in
from hearts_events.rules.model import Rules
from hearts_events.wording import by_name, column_names, listing


@dataclass(frozen=True, slots=True)
class Record:
    """Checks name an event by its index in `events`; `addresses` gives its permanent place.

    `derived` has the scores that follow from a corrected one, each with that decision's seq.
    `standing_rows` numbers the hands whose row is official whatever the cards give.
    `players` names the seats, and a shared one as Ann/Eve; `in_hand` gives one hand's own players.
    `last_hand` is the hand after which a ruling ends the game.
    """

    game: Game
    rules: Rules
    assumed: tuple[str, ...]
    players: tuple[str, ...]
    events: Sequence[Event]
    addresses: Sequence[Address]
    details: Sequence[DetailsCorrected] = ()
    derived: Mapping[Address, int] = field(default_factory=dict)
    standing_rows: frozenset[int] = frozenset()
    shared_seats: Seating | None = None
    last_hand: int | None = None

    @property
    def seating(self) -> Seating:
        return self.shared_seats or Seating(self.players, {})

    def in_hand(self, number: int) -> "Record":
        shared = self.shared_seats
        return replace(self, players=shared.in_hand(number)) if shared else self

    def up_to_hand(self, number: int | None) -> "Record":
        """With the seats named after all who had them up to this hand, or ever."""
        shared = self.shared_seats
        return replace(self, players=shared.seat_names(number)) if shared else self

    @property
    def title(self) -> str | None:
        given = (each.title for each in reversed(self.details) if each.title is not None)
        return next(given, self.game.title) or None

    @property
    def played_on(self) -> date | None:
        """As corrected, as the log gives it, or else the day of its first time."""
        days = [*(each.played_on for each in reversed(self.details)), self.game.start.played_on]
        timed = (
            event.at.date()
            for event in islice(self.game.events, 3)
            if event.at and type(event) not in DECISION_TYPES
        )
        return next(filter(None, chain(days, timed)), None)

    @property
    def start(self) -> GameStarted:
        """A correction that only renames the players does not say how the log was read."""
        first = self.events[0]
        return first if isinstance(first, GameStarted) and first.rules_origin else self.game.start

    @property
    def limit_is_assumed(self) -> bool:
        return ("target" in self.assumed and self.rules.target is not None) or (
            "minutes" in self.assumed and self.rules.minutes is not None
        )

    def name(self, seat: int | None) -> str:
        return "an unknown seat" if seat is None else self.players[seat]

    def columns(self, width: int) -> tuple[str, ...]:
        return column_names(self.players, width)

    def scores(self, row: Sequence[int | None]) -> str:
        return by_name(self.columns(len(row)), row)

    def differences(self, row: Sequence[int | None], due: Sequence[int | None]) -> tuple[str, str]:
        """Where two rows differ: the first with its players' names, and the other bare."""
        columns = zip(self.columns(len(row)), row, due, strict=False)
        odd = [(name, a, b) for name, a, b in columns if a != b and None not in (a, b)]
        named = by_name([name for name, *_ in odd], [a for _, a, _ in odd])
        return named, listing(b for *_, b in odd)

    def line(self, index: int) -> int | None:
        address = self.addresses[index]
        return self.game.line_of(address) if isinstance(address, int) else None

    def finding(
        self,
        code: str,
        index: int,
        message: str,
        *,
        hand: int | None,
        trick: int | None = None,
        seat: int | None = None,
        card: str | None = None,
        evidence: Mask = 0,
        legal_if: dict[str, Any] | None = None,
        caused_by: Finding | None = None,
    ) -> Finding:
        assert code in CODES, "each code must be listed, and so documented"
        address = self.addresses[index]
        place = f"hand {hand}, trick {trick}: " if trick else f"hand {hand}: " if hand else ""
        return Finding(
            key=f"{code}:{address}:{'-' if seat is None else seat}",
            code=code,
            hand=hand,
            trick=trick,
            seat=seat,
            card=card,
            evidence=list(cards_in(evidence)),
            seq=seq_of(address),
            address=address,
            source=self.game.source,
            line=self.line(index),
            legal_if=legal_if,
            caused_by=caused_by.key if caused_by else None,
            message=place + message,
        )
