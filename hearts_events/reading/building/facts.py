"""What one record says, and how a log's records are to be put together."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from hearts_events.events.rule_sources import FormatRules
from hearts_events.rules.cards import Card

# In the order in which they apply, when one record says several things.
KINDS = (
    "game_start",
    "players",
    "hand_start",
    "turn",
    "deal",
    "pass",
    "leader",
    "held",
    "table",
    "attempt",
    "play",
    "trick_winner",
    "scores",
    "game_end",
)
PLAY_KINDS = ("held", "table", "attempt", "play")
SCORE_KINDS = ("points", "totals")


class Fact(Struct, frozen=True, gc=False):
    """`fields` holds the text of each placeholder. `at` counts the records before this one.

    A fact that `is_all` of its line leaves nothing there to be accounted for. A play has its
    `card` if it is of one card by a named player, and that has been made out already.
    """

    kind: str
    fields: dict[str, list[str]]
    line: int
    text: str
    at: int = 0
    is_all: bool = False
    card: Card | None = None

    def get(self, name: str) -> str:
        return texts[0] if (texts := self.fields.get(name)) else ""


class Spelling(Protocol):
    """Both raise ValueError for what they cannot read."""

    def cards_of(self, fact: Fact) -> tuple[Card | None, ...]: ...

    def points_of(self, text: str, hands: int) -> int: ...


class Dialect(NamedTuple):
    """The settings of a profile that the builder goes by; the manual explains each."""

    spelling: Spelling
    implied: FormatRules = FormatRules()
    players: tuple[str, ...] = ()
    aliases: Mapping[str, str] = MappingProxyType({})
    first_seat: int | None = None
    seats: int | None = None
    order: Literal["play", "seat"] | None = None
    last_card_first: bool = False
    deal_after_pass: bool = False
    passes_like_plays: bool = False
    running_scores: Literal["first", "last"] | None = None
    unread: tuple[str, ...] = ()
    has_plays: bool = True
    # Whether every hand is marked, so that its cards never begin another.
    hands_are_marked: bool = False
