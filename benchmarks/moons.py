"""How many of the moons that the engine counts on, late in a hand, the defenders could stop."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import hearts_events as he
from hearts_events.engine.review.position import SeatPosition, position_of
from hearts_events.engine.review.search import weigh
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.game.reducer import Due, HandState
from hearts_events.game.seat_view import seat_views
from hearts_events.kernel.deals import sample
from hearts_events.kernel.playouts import SHOOTER
from hearts_events.rules.cards import BIT, SUIT_OF, Mask, cards_in, highest, union

from .measuring import Results

_RULES = he.Rules.parse("american,pass_cycle=hold")
_HANDS, _DEALS, _NEARLY_CERTAIN = 3_000, 5, 0.9


def _late_leads() -> Iterator[SeatPosition]:
    """Seats on lead with three or four tricks left, with every point so far and more to take."""
    for seed in range(_HANDS):
        events = simulate_game(_RULES, str(seed), 1)[1:]
        plays = [event for event in events if isinstance(event, he.CardPlayed)]
        for finished in (9, 10):
            seat, so_far = plays[4 * finished].seat, [events[0], *plays[: 4 * finished]]
            views = list(seat_views(_RULES, so_far, seat, Due("hold")))
            if _takers(views[-1].table) != {seat}:
                break
            if views[-1].table.broken and _points_left(views[-1].table):
                yield position_of(_RULES, views, seat, 0)


def _takers(table: HandState) -> set[int | None]:
    return {trick.winner for trick in table.tricks if trick.cards & _RULES.table.point_cards}


def _points_left(table: HandState) -> Mask:
    return _RULES.table.point_cards & ~union(trick.cards for trick in table.tricks)


@cache
def _is_stopped(hands: tuple[Mask, ...], leader: int) -> bool:
    """Tries every card, with all hands open and without the kernel. The shooter's hand is first."""
    if not union(hands) & _RULES.table.point_cards:
        return False
    return _trick_is_stopped(hands, leader, ())


def _trick_is_stopped(hands: tuple[Mask, ...], leader: int, trick: tuple[Mask, ...]) -> bool:
    led = SUIT_OF[cards_in(trick[0])[0]] if trick else 0
    if len(trick) == 4:
        gone = union(trick)
        winner = (leader + trick.index(highest(gone & led))) % 4
        if winner != 0 and gone & _RULES.table.point_cards:
            return True
        return _is_stopped(tuple(held & ~gone for held in hands), winner)
    seat = (leader + len(trick)) % 4
    cards = cards_in(hands[seat] & led or hands[seat])
    ends = (_trick_is_stopped(hands, leader, (*trick, BIT[card])) for card in cards)
    return all(ends) if seat == 0 else any(ends)


def _is_mostly_stopped(position: SeatPosition, lead: Mask) -> bool:
    seats, stopped = [(position.seat + step) % 4 for step in range(4)], 0
    for deal in sample(position.dealer, 1, _DEALS).tolist():
        hands = tuple(position.table.held[seat] | deal[seat] for seat in seats)
        stopped += _trick_is_stopped(hands, 0, (lead,))
    _is_stopped.cache_clear()
    return 2 * stopped > _DEALS


def run(_: Path, results: Results) -> None:
    stopped = [
        _is_mostly_stopped(position, estimate.cards[0])
        for position in _late_leads()
        for estimate in weigh(position, 1.0)
        if (estimate.outcomes[SHOOTER] == position.seat).mean() >= _NEARLY_CERTAIN
    ]
    what = "Nearly certain moons, late in a hand, that can be stopped in most deals"
    results.row(f"{what}: % of {len(stopped)}", 100 * sum(stopped) / len(stopped), most=2)
