"""A game, step by step."""

from collections.abc import Iterable, Iterator

from hearts_events.services.logs.games import Event, Game, adjudicate, as_game
from hearts_events.views.replay.states import State, states


def replay(game: Game | Iterable[Event]) -> Iterator[State]:
    """The state after each event of the record, with corrections applied."""
    return states(adjudicate(as_game(game)))
