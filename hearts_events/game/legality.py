"""Which cards may be played. The audit, the simulator and the dashboard all ask here."""

from hearts_events.game.reducer import HandState
from hearts_events.rules.cards import (
    BIT,
    CLUBS,
    HEARTS,
    QUEEN_OF_SPADES,
    Card,
    Mask,
    lowest,
    union,
)
from hearts_events.rules.model import Rules

_OFFSETS = {"hold": 0, "left": 1, "right": -1}


def pass_direction(rules: Rules, passes_before: int) -> str:
    return rules.pass_cycle[passes_before % len(rules.pass_cycle)]


def pass_offset(direction: str, seats: int) -> int:
    """How many seats clockwise the cards go."""
    return _OFFSETS.get(direction, seats // 2) % seats


def direction_name(offset: int, seats: int) -> str | None:
    ways = ("hold", "left", "right", "across")[: 3 if seats % 2 else 4]
    return next((way for way in ways if pass_offset(way, seats) == offset % seats), None)


def barred_leads(rules: Rules, first_trick: bool, broken: bool) -> Mask:
    barred = rules._point_cards if first_trick and not rules.points_on_first_trick else 0
    if rules.hearts_lead == "when_broken" and not broken:
        barred |= HEARTS
    if rules.hearts_lead == "after_first_trick" and first_trick:
        barred |= HEARTS
    if rules.queen_lead == "when_broken" and not broken:
        barred |= QUEEN_OF_SPADES
    return barred


def playable(rules: Rules, held: Mask, led: Mask, first_trick: bool, broken: bool) -> Mask:
    """The cards allowed by the rules of following and leading; `led` is 0 for a lead.

    Holding more cards never makes a card legal, so a card that is illegal among the cards
    known to be held is illegal whatever else was held.
    """
    if led:
        cards = held & led or held
        if first_trick and not rules.points_on_first_trick:
            return cards & ~rules._point_cards or cards
        return cards
    if rules.heart_instead_of_queen and not held & ~(HEARTS | QUEEN_OF_SPADES):
        return held
    return held & ~barred_leads(rules, first_trick, broken) or held


def openings(rules: Rules, held: Mask, in_play: Mask) -> Mask:
    """The cards with which a seat may open the hand; none, if another seat must."""
    lowest_club = lowest(in_play & CLUBS)
    if rules.opening == "any_card" or not lowest_club:
        return playable(rules, held, 0, first_trick=True, broken=False)
    if rules.opening == "any_club" and held & lowest_club:
        return held & CLUBS
    return held & lowest_club


def legal_cards(rules: Rules, state: HandState, seat: int) -> Mask:
    if not state.begun:
        return openings(rules, state.held[seat], union(state.held))
    if state.trick and not state.suit_led:  # Nobody saw the lead.
        return state.held[seat]
    return playable(rules, state.held[seat], state.suit_led, not state.tricks, state.broken)


def offence(rules: Rules, state: HandState, held: Mask, card: Card, in_play: Mask) -> str:
    """The rule that an illegal card breaks; the first in the table of codes if it breaks two."""
    bit, led = BIT[card], state.suit_led
    if not state.begun and rules.opening != "any_card" and in_play & CLUBS:
        return "wrong-opening"
    if held & led and not bit & led:
        return "revoke"
    if not state.tricks and not rules.points_on_first_trick and bit & rules._point_cards:
        return "points-on-first-trick"
    return "early-point-lead"
