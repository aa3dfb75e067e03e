"""Advice on one position, from a log or from memory. The engine is loaded when it is needed."""

from collections.abc import Iterable

from hearts_events.engine.review.memory import Memory as Memory
from hearts_events.engine.review.memory import other_seats as other_seats
from hearts_events.engine.review.memory import player_at as player_at
from hearts_events.engine.review.memory import read_cards as read_cards
from hearts_events.engine.review.memory import read_memory as read_memory
from hearts_events.engine.review.memory import ways_to_pass as ways_to_pass
from hearts_events.engine.review.results import Advice as Advice
from hearts_events.engine.review.results import AdvisedOption
from hearts_events.services.logs.games import Event, Game, adjudicate, as_game
from hearts_events.services.table.reviewing import effort_named, seat_in


def advise(
    game: Game | Iterable[Event],
    *,
    seat: int | str | None = None,
    effort: str = "normal",
    seed: int = 0,
) -> list[AdvisedOption]:
    """The options of the seat that is to pass or play at the end of the log, best first."""
    return advice_on_game(as_game(game), seat, effort, seed).options


def advice_on_game(game: Game, seat: int | str | None, effort: str, seed: int) -> Advice:
    from hearts_events.engine.review.advice import advice_now

    judged = adjudicate(game)
    return advice_now(judged, seat_in(judged, seat), effort_named(effort), seed)


def advice_on_memory(memory: Memory, effort: str = "normal", seed: int = 0) -> Advice:
    from hearts_events.engine.review.advice import advice_from_memory

    return advice_from_memory(memory, effort_named(effort), seed)
