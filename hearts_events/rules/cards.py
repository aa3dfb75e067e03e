"""Cards are strings such as "QS". Sets of cards are bit masks, which stay private."""

import re
from collections.abc import Iterable

from hearts_events.wording import excerpt

Card = str
Mask = int

RANKS = "23456789TJQKA"
SUITS = "CDSH"  # The order in which a hand is sorted.
UNSEEN = "??"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

BIT = {card: 1 << place for place, card in enumerate(DECK)} | {UNSEEN: 0}
CLUBS, DIAMONDS, SPADES, HEARTS = SUIT_MASKS = tuple(0x1FFF << 13 * n for n in range(4))
SUIT_OF = {card: SUIT_MASKS[SUITS.index(card[1])] for card in DECK} | {UNSEEN: 0}
ALL_CARDS = CLUBS | DIAMONDS | SPADES | HEARTS
QUEEN_OF_SPADES = BIT["QS"]

SUIT_NAMES = {"C": "club", "D": "diamond", "S": "spade", "H": "heart"}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "S": "♠", "H": "♥"}
_RANK_WORDS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.lower().split(), strict=True))

_RANK_SPELLINGS = (
    {rank: rank for rank in RANKS}
    | {name.upper(): rank for rank, name in RANK_NAMES.items()}
    | {"10": "T", "DEUCE": "2"}
)
_SUIT_SPELLINGS = {
    spelling: suit
    for (suit, name), hollow in zip(SUIT_NAMES.items(), "♧♢♤♡", strict=True)
    for spelling in (suit, name.upper(), name.upper() + "S", SUIT_SYMBOLS[suit], hollow)
}
_SPELLINGS = {UNSEEN: UNSEEN} | {
    spelling: rank + suit
    for rank_text, rank in _RANK_SPELLINGS.items()
    for suit_text, suit in _SUIT_SPELLINGS.items()
    for spelling in (rank_text + suit_text, suit_text + rank_text, f"{rank_text}OF{suit_text}")
}
# Phones add a variation selector to suit symbols.
_FILLER = re.compile("[\\s_\\-\ufe0e\ufe0f]+")
_WORD = re.compile(r"\w+\s+of\s+\w+|[^\s,;|/\[\]()'\"]+", re.IGNORECASE)


def find_card(text: str) -> Card | None:
    """The card that the text spells, in any of the accepted ways."""
    return _SPELLINGS.get(text) or _SPELLINGS.get(_FILLER.sub("", text).upper())


def parse_card(text: object) -> Card:
    card = find_card(text) if isinstance(text, str) else None
    if card is None:
        raise ValueError(f"{excerpt(text)} is not a card; write rank then suit, such as QS or 10c")
    return card


def card_words(text: str) -> list[str]:
    """A list of cards as people write one, split into a string a card."""
    return _WORD.findall(text)


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in card_words(text))


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


def union(masks: Iterable[Mask]) -> Mask:
    merged = 0
    for mask in masks:
        merged |= mask
    return merged


def cards_in(mask: Mask) -> tuple[Card, ...]:
    """In the order of a sorted hand."""
    cards = []
    while mask:
        bit = mask & -mask
        cards.append(DECK[bit.bit_length() - 1])
        mask ^= bit
    return tuple(cards)


def lowest(mask: Mask) -> Mask:
    return mask & -mask


def highest(mask: Mask) -> Mask:
    return 1 << mask.bit_length() >> 1


def repeated(cards: Iterable[Card]) -> Mask:
    """The cards that appear more than once."""
    seen = twice = 0
    for card in cards:
        twice |= seen & BIT[card]
        seen |= BIT[card]
    return twice


def pretty(card: Card) -> str:
    if card == UNSEEN:
        return card
    return ("10" if card[0] == "T" else card[0]) + SUIT_SYMBOLS[card[1]]


def pretty_cards(mask: Mask) -> str:
    return " ".join(pretty(card) for card in cards_in(mask))
