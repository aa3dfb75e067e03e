"""Cards as people read them."""

from collections.abc import Collection, Iterable

from hearts_events.rules.cards import DECK, SUIT_MASKS, SUITS, UNSEEN, Mask, pretty
from hearts_events.rules.cards import SUIT_SYMBOLS as SUIT_SYMBOLS


def cards_text(cards: Iterable[str], face_down: int = 0) -> str:
    return " ".join(map(pretty, [*cards, *[UNSEEN] * face_down]))


def cards_by_suit(left_out: Collection[str]) -> dict[str, list[str]]:
    """The deck in rows, as a hand is sorted."""
    return {s: [card for card in DECK if card[1] == s and card not in left_out] for s in SUITS}


def suits_in(cards: Mask) -> list[str]:
    return [suit for suit, whole in zip(SUITS, SUIT_MASKS, strict=True) if cards & whole]
