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


class Gap(NamedTuple):
    line: int
    text: str
    why: str


@dataclass
class LoggedHand:
    """Without a `deal`, it is what comes before the first hand or after the last."""

    line: int
    deal: HandDealt | None = None
    body: list[Play | Placed | Gap] = field(default_factory=list)

    def write_to(self, draft: Draft) -> None:
        if self.deal:
            draft.add(self.deal, self.line)
        for entry in self.body:
            if isinstance(entry, Gap):
                draft.unreadable(entry.text, entry.why, entry.line)
            elif isinstance(entry, Placed):
                draft.add(*entry)
            elif entry.fault:
                draft.unreadable(entry.fact.text, entry.fault, entry.fact.line)
            elif entry.ordered:
                draft.add(CardPlayed(seat=entry.seat, card=entry.card), entry.fact.line)
            else:
                # Any order that we chose could make a legal card look like a revoke.
                unordered = CardPlayed(card=UNSEEN, extra={"seat": entry.seat, "card": entry.card})
                draft.add(unordered, entry.fact.line)
