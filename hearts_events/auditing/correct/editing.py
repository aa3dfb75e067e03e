"""Applying edits to a game's events, and telling which decisions were withdrawn."""

from collections.abc import Sequence

from hearts_events.events import decisions as dec
from hearts_events.events.decisions import Address, Event
from hearts_events.events.observations import GameStarted

Place = tuple[int, ...]


class EditedEvents:
    """A struck event stays as None, so that later edits can still point at it.

    Each event has a place, which sorts as the event stands in the record.
    """

    def __init__(self) -> None:
        self.events: dict[Address, Event | None] = {}
        self.places: dict[Address, Place] = {}

    def put(self, address: Address, event: Event | None, place: Place = ()) -> None:
        self.events[address] = event
        self.places.setdefault(address, place)

    def apply(self, seq: int, edits: Sequence[dec.Edit]) -> None:
        for number, edit in enumerate(edits):
            if edit.op == "insert":  # Next to its anchor, before any that were inserted earlier.
                self.put(f"{seq}.{number}", edit.event, (*self.places[edit.seq], -seq, number))
            else:
                self.put(edit.seq, edit.event)

    def can_take(self, edits: Sequence[dec.Edit], seats: int) -> bool:
        return all(edit.seq in self.events and not objection(edit, seats) for edit in edits)

    def in_order(self) -> tuple[list[Address], list[Event]]:
        """Those that are not struck."""
        left = {at: event for at, event in self.events.items() if event is not None}
        order = sorted(left, key=self.places.__getitem__)
        return order, [left[at] for at in order]


def withdrawals(decisions: dict[int, dec.Decision]) -> tuple[set[int], set[int]]:
    """The seqs that are withdrawn, and those of the withdrawals that name no decision."""
    withdrawn: set[int] = set()
    stale = set()
    # Latest first, because a withdrawal can itself be withdrawn.
    for seq, decision in reversed(decisions.items()):
        if isinstance(decision, dec.DecisionWithdrawn) and seq not in withdrawn:
            if decision.seq in decisions and decision.seq < seq:
                withdrawn.add(decision.seq)
            else:
                stale.add(seq)
    return withdrawn, stale


def objection(edit: dec.Edit, seats: int) -> str | None:
    """Why no record could take this edit."""
    if edit.seq != 0 or edit.op == "insert":
        return "a game has only one game_started" if isinstance(edit.event, GameStarted) else None
    if not isinstance(edit.event, GameStarted) or len(edit.event.players) != seats:
        return f"seq 0 can only be replaced by a game_started with {seats} players"
    if edit.event.rules:
        return "replacing seq 0 changes names only; correct the rules by themselves"
    return None
