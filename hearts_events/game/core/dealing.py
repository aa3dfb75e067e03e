"""What a valid deal is."""

from collections.abc import Sequence

from hearts_events.rules.cards import Mask
from hearts_events.rules.table import RuleTable


def is_whole_deal(table: RuleTable, dealt: Mask) -> bool:
    return dealt.bit_count() == table.seats * table.hand_size


def foreign_cards(table: RuleTable, dealt: Mask) -> Mask:
    return dealt & ~table.deck


def dead_cards(table: RuleTable, dealt: Mask) -> Mask:
    return table.deck & ~dealt


def is_valid_deal(table: RuleTable, held: Sequence[Mask]) -> bool:
    """Every seat has a full hand, from this deck, and no card is dealt twice."""
    dealt = 0
    for seat in range(table.seats):
        if held[seat].bit_count() != table.hand_size:
            return False
        dealt |= held[seat]
    return is_whole_deal(table, dealt) and not foreign_cards(table, dealt)
