"""Ending a game before its rules do: where it stands, or once the hand being played is in."""

from hearts_events.errors import RefusedError
from hearts_events.services.adjudicating.deciding import make_event
from hearts_events.services.keeping.store import Store, audited
from hearts_events.services.table.live_game import hand_to_score


def end_now(store: Store, game_id: str, by: str, reason: str = "The game was stopped") -> None:
    """A half-played hand does not count. A game that is over stays as it is."""
    _end(store, game_id, None, by, reason)


def end_after_this_hand(store: Store, game_id: str, by: str, reason: str = "Last hand") -> None:
    """A game that is over, or whose last hand is called already, stays as it is."""
    game = audited(store, game_id)
    _end(store, game_id, hand_to_score(game), by, reason)


def _end(store: Store, game_id: str, hand: int | None, by: str, reason: str) -> None:
    ruling = make_event("ruling_made", action="end", last_hand=hand, by=by, reason=reason)
    try:
        store.append(game_id, [ruling])
    except RefusedError:
        # Asked afterwards, as the row that ends the game may arrive at any moment.
        game = audited(store, game_id)
        called = game.record.last_hand
        if not (game.ending.winners or (called and hand and called <= hand)):
            raise
