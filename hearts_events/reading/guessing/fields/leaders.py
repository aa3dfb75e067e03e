"""Where tricks are listed by seat with no leader, a revoke may only be a lead out of turn."""

from hearts_events.game.core.play import following
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.reducer import finish_trick
from hearts_events.reading.guessing.fields.timeline import PlayedHand
from hearts_events.rules.cards import BIT, SUIT_OF

Tricks = tuple[int, ...]  # Counted from 0.


def led_out_of_turn(hand: PlayedHand) -> Tricks:
    """The fewest tricks that other seats must have led for the hand to have no revoke, if any."""
    tricks, seats = hand.read.tricks, hand.rules.players
    is_derived = hand.game.table.dialect.order == "seat" and all(
        trick.leader is None and trick.winner is None for trick in tricks
    )
    if not (is_derived and hand.is_undamaged and (opener := tricks[0].plays[0].seat) is not None):
        return ()
    held = list(hand.holdings)
    best: dict[int | None, Tricks] = {opener: ()}  # By the seat that is then due to lead.
    for number, trick in enumerate(tricks):
        cards = {play.seat: play.card for play in trick.plays}
        if set(cards) != set(range(seats)):
            break
        earlier, best = best, {}
        for leader in range(seats) if number else [opener]:
            led = SUIT_OF[cards[leader]]
            if all(BIT[cards[seat]] & following(held[seat], led) for seat in range(seats)):
                out_of_turn = (*min(earlier.values(), key=len), number)
                leads = min(earlier.get(leader, out_of_turn), out_of_turn, key=len)
                order = (to_the_left(seats, leader, places) for places in range(seats))
                winner = finish_trick(hand.rules, tuple((s, cards[s]) for s in order)).winner
                best[winner] = min(best.get(winner, leads), leads, key=len)
        if not best:  # Whoever led this trick, somebody revoked.
            return ()
        held = [own & ~BIT[cards[seat]] for seat, own in enumerate(held)]
    return min(best.values(), key=len)
