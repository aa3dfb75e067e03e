"""The computer as a player. It is given a hand's events, and looks only at its own view of them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from hearts_events.engine.review.position import position_of
from hearts_events.engine.review.results import EFFORTS
from hearts_events.engine.review.search import habitual, weigh
from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardPlayed, CardsPassed, HandDealt
from hearts_events.game.core.ending import Standing
from hearts_events.game.passing import offsets_of, passes_of
from hearts_events.game.reducer import Due, empty_table, evolve, is_over, seat_to_move
from hearts_events.game.seat_view import seat_views
from hearts_events.kernel.keeping import announcing
from hearts_events.rules.cards import CLUBS, Card, cards_in
from hearts_events.rules.model import Rules

# The lower levels go by habit alone, with this much whim. The others look ahead.
_WHIMS = {"easy": 4.0, "medium": 0.8}
_EFFORTS = EFFORTS | {"hard": 3.5}


def choose(
    rules: Rules,
    due: Due,
    events: Sequence[Event],
    seat: int,
    level: str,
    seed: int = 0,
    offsets: Sequence[int] = (),
    standing: Standing | None = None,
) -> list[Card]:
    """The seat's card, or with `offsets` its pass. `level` may also be an effort."""
    views = list(seat_views(rules, events[:1] if offsets else events, seat, due))
    position = position_of(rules, views, seat, seed, offsets, standing)
    if not offsets and position.choices.bit_count() == 1:
        cards: Sequence[int] = [position.choices]
    elif level in _WHIMS:
        cards = habitual(position, np.array([_WHIMS[level]]))[0, 1:].tolist()
    else:
        cards = weigh(position, _EFFORTS[level])[0].cards
    return [cards_in(card)[0] for card in cards]


def passes(
    rules: Rules,
    direction: str,
    deal: HandDealt,
    seats: Iterable[int],
    level: str,
    standing: Standing | None,
) -> Iterator[CardsPassed]:
    offsets = offsets_of(rules, direction)
    for seat in seats:
        cards = choose(rules, Due(direction), [deal], seat, level, 0, offsets, standing)
        yield from passes_of(rules, direction, seat, cards)


def play_on(
    rules: Rules,
    due: Due,
    events: Sequence[Event],
    people: Collection[int],
    level: str,
    opener: int,
    standing: Standing | None,
) -> Iterator[CardPlayed]:
    """The computer's cards, until a person is to play. `opener` is for when any seat may open."""
    events, table = list(events), empty_table(rules, due)
    for event in events:
        table = evolve(rules, table, event)
    while not is_over(rules, table):
        seat = opener if (to_move := seat_to_move(rules, table)) is None else to_move
        if seat in people:
            return
        (card,) = choose(rules, due, events, seat, level, standing=standing)
        events.append(play := CardPlayed(seat=seat, card=card))
        table = evolve(rules, table, play)
        yield play


def get_ready(say_it_is_compiling: Callable[[], object]) -> None:
    """Loads the kernel, or compiles it if this is its first use."""
    with announcing(say_it_is_compiling):
        _weigh_one_pass()


@cache
def _weigh_one_pass() -> None:
    deal = HandDealt(hands=(cards_in(CLUBS), None, None, None))
    choose(Rules(), Due("left"), [deal], 0, "quick", offsets=(1, 1, 1))
    choose(Rules(opening="any_club"), Due("hold"), [deal], 0, "quick")
