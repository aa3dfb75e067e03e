"""How a log spells its cards: the `[cards]` section of a profile."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from hearts_events import limits
from hearts_events.events.fields import CardField
from hearts_events.rules.cards import (
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    Card,
    card_words,
    find_card,
    parse_card,
)
from hearts_events.wording import excerpt

# In English, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Chinese and Japanese.
_OTHER_SUITS = {
    "C": "♣ ♧ kreuz treff trèfle trefle trébol trebol tréboles treboles paus fiori klaver klaveren "
    "треф трефы 梅花 草花 クラブ",
    "D": "♦ ♢ karo carreau diamante diamantes ouros quadri ruiten "
    "бубен бубны 方块 方片 方塊 ダイヤ",
    "S": "♠ ♤ pik pique pica picas espadas picche schoppen пик пики 黑桃 スペード",
    "H": "♥ ♡ ❤ herz cœur coeur corazón corazon corazones copas cuori harten "
    "червей черви 红桃 红心 紅心 ハート",
}
_OTHER_RANKS = {
    "2": "deuce",
    "J": "knave bube valet jota valete fante boer валет",
    "Q": "dame reina dama donna regina vrouw дама",
    "K": "könig koenig roi rey rei re heer король",
    "A": "ass as ás asso aas туз",
}
SUIT_WORDS = {
    word: suit
    for suit, name in SUIT_NAMES.items()
    for word in (suit.lower(), name, f"{name}s", *_OTHER_SUITS[suit].split())
}
RANK_WORDS = {"10": "T"} | {
    word: rank
    for rank, name in RANK_NAMES.items()
    for word in (rank.lower(), name, *_OTHER_RANKS.get(rank, "").split())
}
# An empty place in a list of cards by seat.
BLANK = r"_{2,}|-{2,3}(?!-)|\[ *\]|(?<!\w)\?{1,3}|\b(?:none|null|nil|xx)\b|-(?= ?[,\]])"
# Of the scripts that part their words with spaces.
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ӿ]"
_BETWEEN = r"""(?:[\s,;|/+&\ufe0f]|\s-\s|\s->\s|\band\b){0,12}"""


def any_of(words: list[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def spelled(written: str, rank: str, suit: str) -> str:
    """A regex for a spelling such as "{rank} of {suit}", given one for each of its parts."""
    parts = {"{rank}": f"(?:{rank})", "{suit}": f"(?:{suit})\ufe0f?"}
    pieces = re.split(r"(\{rank\}|\{suit\}|\s+)", written)
    body = "".join(parts.get(p) or (r"\s+" if p.isspace() else re.escape(p)) for p in pieces)
    return rf"(?:(?<!{_LETTER})|(?!{_LETTER})){body}(?:(?!{_LETTER})|(?<!{_LETTER}))"


def run_of(card: str) -> str:
    """A regex for a list of cards, with any brackets, quotes and empty places."""
    one, opens, closes = (
        f"(?:{card}|(?i:{BLANK}))",
        r"""(?:[\[('"<{] *|\*){0,3}""",
        r"""(?: *[\])'">}]|\*){0,3}""",
    )
    # Atomic, as the brackets between two cards can be shared out in many ways.
    return f"{opens}{one}(?>{closes}{_BETWEEN}{opens}{one}){{0,110}}{closes}"


def one_or_more(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]


def _symbols(value: object) -> object:
    if not isinstance(value, str):
        return value
    return words if len(words := re.findall(r"[^\s,]+", value)) > 1 else list(value)


_Symbols = Annotated[tuple[str, ...], BeforeValidator(_symbols), Field(max_length=20)]
_Spelling = Annotated[str, Field(max_length=80, pattern=r"\{rank\}.*\{suit\}|\{suit\}.*\{rank\}")]


class ProfileSection(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CardCodes(ProfileSection):
    """`first` is the lowest code, or where suits are numbers beside ranks, the lowest suit."""

    written: Annotated[tuple[_Spelling, ...], BeforeValidator(one_or_more)] = Field(
        (), max_length=8
    )
    ranks: _Symbols = tuple(RANKS)
    first_rank: int | None = Field(default=None, ge=0, le=2)
    suits: _Symbols = ()
    layout: Literal["by_suit", "by_rank"] = "by_suit"
    first: int = Field(default=0, ge=0, le=limits.NUMBER)
    table: dict[str, CardField] = Field(default_factory=dict)

    @cached_property
    def codes(self) -> dict[str, Card]:
        deck = [[parse_card(rank + suit) for rank in self.ranks] for suit in self.suits]
        rows = deck if self.layout == "by_suit" else zip(*deck, strict=True)
        cards = [card for row in rows for card in row]
        if len(set(cards)) < len(cards):
            raise ValueError("a rank or a suit is listed twice")
        codes = {str(code): card for code, card in enumerate(cards, self.first)}
        table = {code.casefold(): card for code, card in self.table.items()}
        return table if self.written else codes | table

    @cached_property
    def _parts(self) -> tuple[dict[str, str], dict[str, str]]:
        numbered = () if self.first_rank is None else enumerate(self.ranks, self.first_rank)
        ranks = {f"{n:0{width}}": rank for n, rank in numbered for width in (1, 2)}
        suits = {str(number): suit for number, suit in enumerate(self.suits, self.first)}
        return RANK_WORDS | ranks, SUIT_WORDS | suits

    @cached_property
    def regex(self) -> str:
        """One card, as a pattern that covers a whole line finds it."""
        if self.codes:
            return r"(?<![\d.])-?\d+(?!\.?\d)" + "".join(f"|{re.escape(c)}" for c in self.table)
        rank, suit = (any_of(list(part)) for part in self._parts)
        usual = ("{rank}{suit}", "{suit}{rank}", "{rank} of {suit}")
        return "|".join(spelled(each, rank, suit) for each in self.written or usual)

    @cached_property
    def _readers(self) -> list[re.Pattern[str]]:
        rank, suit = (any_of(list(part)) for part in self._parts)
        spellings = (spelled(each, f"(?P<r>{rank})", f"(?P<s>{suit})") for each in self.written)
        return [re.compile(each, re.IGNORECASE) for each in spellings]

    @cached_property
    def _places(self) -> re.Pattern[str]:
        return re.compile(f"({self.regex})|{BLANK}", re.IGNORECASE)

    @cached_property
    def only_cards(self) -> re.Pattern[str]:
        return re.compile(rf"\W*(?:{run_of(self.regex)})?\W*", re.IGNORECASE)

    def card(self, text: str) -> Card:
        bare = text.strip(" \t.!:*'\"[]()<>{}")
        for found in filter(None, (reader.search(text) for reader in self._readers)):
            ranks, suits = self._parts
            rank, suit = ranks.get(found["r"].lower(), "?"), suits.get(found["s"].lower(), "?")
            return parse_card(rank + suit)
        code = (bare.lstrip("0") or "0") if bare.isdigit() else bare.casefold()
        return self.codes.get(bare.casefold()) or self.codes.get(code) or parse_card(bare)

    def cards(self, text: str) -> tuple[Card, ...]:
        """A list in which every word must be a card."""
        if self.written:
            return tuple(filter(None, self.places(text)))
        words = [word for word in card_words(text) if word.strip(".!{}") and word.lower() != "and"]
        pairs = [find_card(a + b) for a, b in zip(words[::2], words[1::2], strict=False)]
        if len(words) == 2 * len(pairs) and all(pairs) and not self.codes:
            return tuple(filter(None, pairs))
        return tuple(map(self.card, words))

    @cached_property
    def places(self) -> Callable[[str], tuple[Card | None, ...]]:
        """Gives the cards in a list, with None for each empty place."""
        place, finder = lru_cache(maxsize=1_024)(self._place), self._places

        @lru_cache(maxsize=10_000)
        def places(text: str) -> tuple[Card | None, ...]:
            found = tuple([place(each[1]) for each in finder.finditer(text)])
            if not found and text.strip(" -[]"):
                raise ValueError(f"{excerpt(text)} is not a card")
            return found or (None,)

        return places

    def _place(self, text: str | None) -> Card | None:
        no_code = self.codes and text in ("-1", "0" if self.first else "52")
        return None if text is None or (no_code and text not in self.codes) else self.card(text)
