"""Giving a seat to another player from some hand on."""

from typing import Any

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.services.adjudicating.deciding import make_event, seat_named
from hearts_events.services.keeping.change import Change
from hearts_events.services.keeping.store import Store, audited


def substitution(game: AuditedGame, old: str, new: str, hand: int) -> dict[str, Any]:
    """The fields of the decision. `old` is who would have played that hand, or a seat's number."""
    seat = seat_named(game.record.seating.in_hand(hand), old)
    return {"seat": seat, "from_hand": hand, "player": new}


def substitute(
    store: Store,
    game_id: str,
    old: str,
    new: str,
    hand: int,
    by: str,
    reason: str = "A change of player",
) -> Change:
    fields = substitution(audited(store, game_id), old, new, hand)
    return store.append(game_id, [make_event("player_substituted", by=by, reason=reason, **fields)])


def seated_now(game: AuditedGame) -> tuple[str, ...]:
    """By seat, after every substitution. In a game that is over, those who finished it."""
    hand = game.ending.counted if game.ending.winners else len(game.entries) + 1
    return game.record.seating.in_hand(hand)
