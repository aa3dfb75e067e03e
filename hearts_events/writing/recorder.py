"""Lets a Hearts program write a valid event log."""

import os
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, TextIO

from hearts_events.errors import RefusedError
from hearts_events.events import observations as ev
from hearts_events.events.codec import encode, event_from
from hearts_events.events.decisions import Event
from hearts_events.events.rule_sources import FormatRules, settle, usual_preset
from hearts_events.rules.model import Rules

Cards = Iterable[str]


class Recorder:
    """Writes one game to a stream, or adds it to the end of a file.

    It refuses what is malformed, and records what is merely illegal: that is the audit's business.
    """

    def __init__(
        self,
        out: str | os.PathLike[str] | TextIO,
        players: Sequence[str],
        rules: Rules | str | None = None,
        *,
        title: str | None = None,
        timestamps: bool = False,
    ) -> None:
        name = rules.name if isinstance(rules, Rules) else rules
        self._seats = len(players)
        settled = settle(self._seats, usual_preset(self._seats), name, FormatRules(), None)
        self._sides = settled.rules.table.sides
        self._timestamps = timestamps or settled.rules.minutes is not None
        start = self._event("game_started", players=players, rules=name, title=title)
        self._owns_stream = isinstance(out, str | os.PathLike)
        self._stream: TextIO = (
            Path(out).open("a", encoding="utf-8", newline="\n")  # noqa: SIM115
            if isinstance(out, str | os.PathLike)
            else out
        )
        self.record(start)

    def deal(
        self,
        hands: Sequence[Cards | None] | None = None,
        *,
        dead: Cards | None = None,
        after_pass: bool = False,
    ) -> None:
        """Begins a hand. Call it even if the deal is not known."""
        self.record(self._event("hand_dealt", hands=hands, dead=dead, after_pass=after_pass))

    def pass_cards(self, seat: int, to: int, cards: Cards | None) -> None:
        self.record(self._event("cards_passed", seat=seat, to=to, cards=cards))

    def play(self, seat: int, card: str) -> None:
        self.record(self._event("card_played", seat=seat, card=card))

    def trick(self, winner: int) -> None:
        self.record(self._event("trick_reported", winner=winner))

    def score(
        self, points: Sequence[int] | None = None, totals: Sequence[int] | None = None
    ) -> None:
        self.record(self._event("score_reported", points=points, totals=totals))

    def end(self, winners: Sequence[int] | None = None) -> None:
        self.record(self._event("end_reported", winners=winners))

    def record(self, event: Event) -> None:
        """Any event. Each is flushed, so a crash leaves the log whole up to that moment."""
        if why := ev.misfit(event, self._seats, self._sides):
            raise RefusedError(f"{event.type}: {why}")
        self._stream.write(encode(event) + "\n")
        self._stream.flush()

    def close(self) -> None:
        if self._owns_stream:
            self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _event(self, kind: str, **fields: object) -> Event:
        at = datetime.now(UTC) if self._timestamps else None
        try:
            return event_from({"type": kind, "at": at, **fields})
        except ValueError as error:
            raise RefusedError(f"{kind}: {error}") from None
