"""Where tricks are listed by seat with no leader, a revoke may only be a lead out of turn."""

from itertools import product

from hearts_events.game.core.play import following
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.reducer import finish_trick
from hearts_events.reading.guessing.fields.timeline import PlayedHand
from hearts_events.rules.cards import BIT, SUIT_OF


def other_leader(hand: PlayedHand) -> tuple[int, int] | None:
    """A trick, from 0, and a seat whose leading it would leave the hand with no revoke."""
    tricks = hand.read.tricks
    is_derived = hand.game.table.dialect.order == "seat" and all(
        trick.leader is None and trick.winner is None for trick in tricks
    )
    if not (is_derived and hand.is_undamaged and _has_a_revoke(hand, {})):
        return None
    leads = product(range(1, len(tricks)), range(hand.rules.players))
    return next(((n, seat) for n, seat in leads if not _has_a_revoke(hand, {n: seat})), None)


def _has_a_revoke(hand: PlayedHand, leaders: dict[int, int]) -> bool:
    """Each trick that is not in `leaders` is led by the winner of the last."""
    held, seats = list(hand.holdings), hand.rules.players
    leader = hand.read.tricks[0].plays[0].seat
    for number, trick in enumerate(hand.read.tricks):
        cards, leader = {p.seat: p.card for p in trick.plays}, leaders.get(number, leader)
        if leader is None or set(cards) != set(range(seats)):
            break
        order = [to_the_left(seats, leader, places) for places in range(seats)]
        for seat in order:
            if not BIT[cards[seat]] & following(held[seat], SUIT_OF[cards[leader]]):
                return True
            held[seat] &= ~BIT[cards[seat]]
        leader = finish_trick(hand.rules, tuple((seat, cards[seat]) for seat in order)).winner
    return False
