"""A line-template profile: the TOML that describes one program's console log."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, ValidationError

from hearts_events import limits
from hearts_events.errors import FormatError, RulesError
from hearts_events.formats.settings_files import parse_toml, rules_text
from hearts_events.formats.templates.patterns import Pattern, compile_pattern
from hearts_events.game.cards import RANKS, Card, card_words, find_card, parse_card
from hearts_events.game.codec import explain
from hearts_events.game.fields import CardField, Name
from hearts_events.game.naming import parse_name
from hearts_events.game.options import OPTIONS
from hearts_events.game.rules import Rules
from hearts_events.game.settling import FormatRules, still_assumed
from hearts_events.wording import excerpt, listing, unknown

# For each kind of line, the placeholders that it needs: one from each group.
KINDS = {
    "players": ["names name"],
    "game_start": [],
    "hand_start": [],
    "deal": ["seat", "cards card"],
    "pass": ["seat", "to direction", "cards card"],
    "play": ["card cards rank", "card cards suit"],
    "trick_winner": ["seat"],
    "scores": ["points totals"],
    "game_end": [],
    "ignore": [],
}
_MOST_PATTERNS = 200


def _one_or_more(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _symbols(value: object) -> object:
    if not isinstance(value, str):
        return value
    return words if len(words := re.findall(r"[^\s,]+", value)) > 1 else list(value)


_Symbols = Annotated[tuple[str, ...], BeforeValidator(_symbols), Field(max_length=20)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CardCodes(_Section):
    ranks: _Symbols = tuple(RANKS)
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
        return codes | {code.casefold(): card for code, card in self.table.items()}

    def card(self, text: str) -> Card:
        bare = text.strip(" \t.!:*'\"[]()<>{}")
        code = (bare.lstrip("0") or "0") if bare.isdigit() else bare.casefold()
        return self.codes.get(bare.casefold()) or self.codes.get(code) or parse_card(bare)

    def cards(self, text: str) -> tuple[Card, ...]:
        words = [word for word in card_words(text) if word.strip(".!{}") and word.lower() != "and"]
        pairs = [find_card(a + b) for a, b in zip(words[::2], words[1::2], strict=False)]
        if len(words) == 2 * len(pairs) and all(pairs) and not self.codes:
            return tuple(filter(None, pairs))
        return tuple(map(self.card, words))


class Scale(_Section):
    """Penalty points are `scale` times the logged number, plus `offset` a hand."""

    scale: float = Field(default=1, ge=-limits.NUMBER, le=limits.NUMBER)
    offset: float = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)

    def points(self, text: str, hands: int = 1) -> int:
        value = self.scale * float(text.replace("−", "-")) + self.offset * hands
        # A scaled score is often printed rounded.
        slack = 0.2 if abs(self.scale) > 1 and "." in text else 1e-6
        if not abs(value) <= limits.NUMBER or abs(value - round(value)) > slack:
            raise ValueError(f"{excerpt(text)} is not a whole number of points; check [scores]")
        return round(value)


class Profile(_Section):
    name: Name = "template"
    rules: str | dict[str, JsonValue] | None = None
    players: tuple[Name, ...] = Field(default=(), max_length=limits.PLAYERS)
    first_seat: Literal[0, 1] | None = None
    deal_after_pass: bool = False
    patterns: dict[str, Annotated[tuple[str, ...], BeforeValidator(_one_or_more)]]
    cards: CardCodes = CardCodes()
    scores: Scale = Scale()

    @cached_property
    def compiled(self) -> list[Pattern]:
        if sum(map(len, self.patterns.values())) > _MOST_PATTERNS:
            raise FormatError(f"there are more than the limit of {_MOST_PATTERNS} patterns")
        patterns = []
        for kind, texts in self.patterns.items():
            if kind not in KINDS:
                raise FormatError(unknown("kind of pattern", kind, KINDS))
            for text in texts:
                patterns.append(pattern := compile_pattern(kind, text))
                for group in map(str.split, KINDS[kind]):
                    if pattern.fields.isdisjoint(group):
                        needed = listing((f"{{{name}}}" for name in group), "or")
                        raise FormatError(f"the {kind} pattern {excerpt(text)} needs {needed}")
        if not any(pattern.kind in ("play", "scores") for pattern in patterns):
            raise FormatError('[patterns] needs a line such as play = "{seat} plays {card}"')
        return patterns

    @cached_property
    def implied(self) -> FormatRules:
        if not self.rules:
            return FormatRules()
        text = rules_text(self.rules)
        name = parse_name(text)
        if not name.preset:
            return FormatRules(text, still_assumed(tuple(OPTIONS), name))
        stated = "target" in name.settings or Rules.parse(text).target is None
        return FormatRules(text, () if stated else ("target",))


@lru_cache(maxsize=16)
def parse_profile(text: str) -> Profile:
    """Everything that can be wrong with a profile is found here, before any log is read."""
    data = parse_toml(text)
    for key in data.keys() - Profile.model_fields.keys():
        where = "; patterns go under [patterns]" if key in KINDS else ""
        raise FormatError(unknown("key", key, Profile.model_fields) + where)
    try:
        profile = Profile.model_validate(data)
        _ = profile.compiled, profile.implied, profile.cards.codes
    except (ValidationError, ValueError, RulesError) as error:
        raise FormatError(explain(error)) from None
    return profile
