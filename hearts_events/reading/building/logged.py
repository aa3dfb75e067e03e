"""A hand as any reader hands it over, and the events that it is written as."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardPlayed, HandDealt
from hearts_events.reading.base import Draft
from hearts_events.reading.building.hands import Play
from hearts_events.rules.cards import UNSEEN


class Placed(NamedTuple):
    event: Event
    line: int


class Won(NamedTuple):
    """The log names a trick's winner."""

    seat: int
    line: int


class Gap(NamedTuple):
    line: int
    text: str
    why: str


Entry = Play | Placed | Won | Gap


@dataclass
class LoggedHand:
    """Without a `deal`, it is what comes before the first hand or after the last."""

    line: int
    deal: HandDealt | None = None
    body: list[Entry] = field(default_factory=list)

    def write_to(self, draft: Draft) -> None:
        if self.deal:
            draft.add(self.deal, self.line)
        for entry in self.body:
            if isinstance(entry, Play):
                if entry.fault:
                    draft.unreadable(entry.fact.text, entry.fault, entry.fact.line)
                elif entry.ordered:
                    draft.add_play(entry.seat, entry.card, entry.fact.line)
                else:
                    # Any order that we chose could make a legal card look like a revoke.
                    said = {"seat": entry.seat, "card": entry.card}
                    draft.add(CardPlayed(card=UNSEEN, extra=said), entry.fact.line)
            elif isinstance(entry, Won):
                draft.add_winner(*entry)
            elif isinstance(entry, Placed):
                draft.add(*entry)
            else:
                draft.unreadable(entry.text, entry.why, entry.line)
