"""A hand played and scored in place. Every rule comes from `game/core`."""

from hearts_events.game.core.ending import Standing
from hearts_events.game.core.play import breaks_hearts, openings, playable, winning_card
from hearts_events.game.core.points import (
    Haul,
    moon_award,
    moon_points,
    seat_points,
    shooter_of,
    surely_may_stop,
    takes_the_kitty,
)
from hearts_events.game.core.turns import holder, next_in_trick, opening_card
from hearts_events.kernel.compiling import inner
from hearts_events.kernel.luck import below, mixed
from hearts_events.kernel.records import Integers, Record
from hearts_events.rules.cards import CLUBS, Mask
from hearts_events.rules.table import ADD


@inner
def suit_of(card: Mask) -> Mask:
    return CLUBS << 13 * ((card > CLUBS) + (card > CLUBS << 13) + (card > CLUBS << 26))


@inner
def find_opener(rules: Record, hand: Record) -> None:
    """Where any seat may open and none is due to, luck decides."""
    if hand.turn < 0:
        seat = holder(hand.held[: rules.seats], opening_card(rules, rules.deck & ~hand.dead))
        hand.turn = below(rules.seats, mixed(hand.luck, 0)) if seat is None else seat + 0


@inner
def legal(rules: Record, hand: Record) -> Mask:
    held = hand.held[hand.turn]
    if hand.finished or hand.trick:
        return playable(rules, held, hand.led, hand.finished == 0, hand.broken)
    return openings(rules, held, rules.deck & ~hand.dead)


@inner
def play(rules: Record, hand: Record, card: Mask) -> None:
    seat = hand.turn
    if not hand.broken:
        hand.broken = breaks_hearts(rules, card, hand.led, hand.held[seat])
    if not hand.trick:
        hand.led = suit_of(card)
    hand.voids[seat] |= 0 if card & hand.led else hand.led
    hand.held[seat] &= ~card
    hand.trick |= card
    hand.played |= 1 << seat
    wins = winning_card(rules, hand.trick, hand.led) == card
    hand.winner += (seat - hand.winner) * wins  # No branch, as nothing predicts it.
    if hand.played + 1 == 1 << rules.seats:
        _gather(rules, hand)
    else:
        hand.turn = next_in_trick(rules.seats, seat, hand.played)


@inner
def _gather(rules: Record, hand: Record) -> None:
    winner = hand.winner
    hand.finished += 1
    if rules.kitty and takes_the_kitty(rules, hand.finished, hand.trick, hand.fallen):
        hand.kitty_taker = winner
    hand.takers |= (hand.trick & rules.point_cards != 0) << winner
    hand.taken[winner] |= hand.trick
    hand.tricks[winner] += 1
    hand.fallen |= hand.trick
    hand.trick = hand.led = hand.played = 0
    hand.turn = winner


@inner
def is_decided(rules: Record, hand: Record) -> bool:
    """Whether the hand is over, or nothing in its remaining tricks could change the score."""
    return hand.finished == rules.hand_size or surely_may_stop(rules, ~hand.fallen & ~hand.dead)


@inner
def haul(rules: Record, hand: Record) -> Haul:
    if hand.kitty_taker >= 0:
        hand.taken[hand.kitty_taker] |= hand.dead
    return Haul(hand.taken[: rules.seats], hand.tricks[: rules.seats], hand.ace_exposed)


@inner
def score(
    rules: Record, hand: Record, points: Integers, before: Standing | None = None, choice: int = ADD
) -> int:
    """Fills in each seat's points, and gives the shooter, or -1."""
    taken = haul(rules, hand)
    shooter = shooter_of(rules, taken)
    if shooter is None:
        for seat in range(rules.seats):
            points[seat] = seat_points(rules, taken, seat)
        return -1
    award = moon_award(rules, taken, shooter + 0, before, choice)
    for seat, own in enumerate(moon_points(rules, taken, shooter + 0, award)):
        points[seat] = own
    return shooter + 0


@inner
def margin(rules: Record, points: Integers, seat: int) -> float:
    """The score of the seat's side, less the average of the other sides. Lower is better."""
    own = others = 0
    for other in range(rules.seats):
        if other % rules.sides == seat % rules.sides:
            own += points[other]
        else:
            others += points[other]
    return float(own - others / (rules.sides - 1))
