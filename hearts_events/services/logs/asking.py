"""For work that gives no verdict: refusing a guess, and warning of what was not read."""

from collections.abc import Callable, Iterable, Iterator

from hearts_events.advice import joined
from hearts_events.errors import FormatError
from hearts_events.events.game import Game
from hearts_events.views.questions import questions_about, why_it_is_a_guess


def without_guesses(
    games: Iterable[Game], warn: Callable[[str], object] = lambda said: None
) -> Iterator[Game]:
    """Raises at a game that can be read in several ways, and warns once of each thing unread."""
    told = set()
    for game in games:
        if game.rivals:
            raise FormatError(joined(f"{game.source}: ", why_it_is_a_guess(game)))
        for asked in questions_about(game) if game.questions else ():
            if asked.key not in told:
                told.add(asked.key)
                warn(f"warning: {game.source}: part of it was not read; {asked.in_one_line()}")
        yield game
