"""Which cards may be played, what breaks hearts, and which card takes a trick."""

from hearts_events.game.core.turns import opening_card
from hearts_events.rules.cards import CLUBS, HEARTS, QUEEN_OF_SPADES, SPADES, Mask, highest
from hearts_events.rules.table import RuleTable


def opens_freely(table: RuleTable, held: Mask, in_play: Mask) -> bool:
    """Whether a seat with these cards may open with any card that the rules of leading allow."""
    club = opening_card(table, in_play)
    return not club or (table.club_holder_leads_any and held & club != 0)


def openings(table: RuleTable, held: Mask, in_play: Mask) -> Mask:
    """The cards with which a seat may open the hand; none, if another seat must."""
    if opens_freely(table, held, in_play):
        return playable(table, held, 0, True, False)
    club = held & opening_card(table, in_play)
    return held & CLUBS if table.any_club_opens and club else club


def barred_leads(table: RuleTable, first_trick: bool, broken: bool) -> Mask:
    barred = table.point_cards if first_trick and not table.points_on_first_trick else 0
    if table.hearts_wait_for_break and not broken:
        barred |= HEARTS
    if table.hearts_wait_a_trick and first_trick:
        barred |= HEARTS
    if table.queen_waits_for_break and not broken:
        barred |= QUEEN_OF_SPADES
    return barred


def following(held: Mask, led: Mask) -> Mask:
    """The cards that follow suit; all of them, if none does."""
    return held & led or held


def playable(table: RuleTable, held: Mask, led: Mask, first_trick: bool, broken: bool) -> Mask:
    """The cards allowed by the rules of following and leading; `led` is 0 for a lead.

    Holding more cards never makes a card legal, so a card that is illegal among the cards
    known to be held is illegal whatever else was held.
    """
    if led:
        cards = following(held, led)
        if first_trick and not table.points_on_first_trick:
            return cards & ~table.point_cards or cards
        return cards
    if table.heart_instead_of_queen and not held & ~(HEARTS | QUEEN_OF_SPADES):
        return held
    return held & ~barred_leads(table, first_trick, broken) or held


def breaks_hearts(table: RuleTable, card: Mask, led: Mask, held: Mask) -> bool:
    """A card that nobody saw is 0, and counts as having broken them."""
    if not card or card & HEARTS:
        return True
    if table.points_break_hearts:
        return card & table.point_cards != 0
    if table.discards_break_hearts:
        return (led != 0 and not card & led) or not (held | card) & ~SPADES
    return False


def winning_card(table: RuleTable, trick: Mask, led: Mask) -> Mask:
    contenders = trick & table.trumps or trick & led
    return highest(contenders)
