"""Which cards may be played in a state. The audit, the replay and the simulator all ask here."""

from hearts_events.game.core.play import following, openings, opens_freely, playable
from hearts_events.game.reducer import HandState
from hearts_events.rules.cards import BIT, Card, Mask
from hearts_events.rules.model import Rules


def allowed(rules: Rules, state: HandState, seat: int, held: Mask) -> Mask:
    """The cards that the seat could play now, if these were all that it held."""
    if state.trick and not state.led:  # Nobody saw the lead.
        return held
    if state.trick or state.tricks:
        return playable(rules.table, held, state.led, not state.tricks, state.broken)
    if state.due.opener not in (None, seat):
        return 0
    return openings(rules.table, held, state.in_play | held)


def is_legal(rules: Rules, state: HandState, seat: int, card: Card) -> bool:
    """Only the cards that the seat is proved to hold can count against it."""
    bit = BIT[card]
    return bool(bit & allowed(rules, state, seat, state.held[seat] & ~state.doubted | bit))


def legal_cards(rules: Rules, state: HandState, seat: int) -> Mask:
    return allowed(rules, state, seat, state.held[seat])


def offence(rules: Rules, state: HandState, seat: int, held: Mask, card: Card) -> str:
    """The rule that an illegal card breaks; the first in the table of codes if it breaks two."""
    bit, table = BIT[card], rules.table
    if not state.begun:
        is_its_turn = state.due.opener in (None, seat)
        if not (is_its_turn and opens_freely(table, held, state.in_play)):
            return "wrong-opening"
    if not bit & following(held, state.led):
        return "revoke"
    if not state.tricks and not table.points_on_first_trick and bit & table.point_cards:
        return "points-on-first-trick"
    return "early-point-lead"
