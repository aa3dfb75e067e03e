"""A profile: the TOML that says what the records of one program's log mean."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue, ValidationError

from hearts_events import limits
from hearts_events.errors import FormatError, RulesError
from hearts_events.events.codec import explain
from hearts_events.events.fields import Name
from hearts_events.events.observations import Unread
from hearts_events.events.rule_sources import FormatRules, still_assumed
from hearts_events.reading.building.facts import KINDS, PLAY_KINDS, Dialect, Fact
from hearts_events.reading.files.settings_files import parse_toml, rules_text
from hearts_events.reading.numbers import NUMBER
from hearts_events.reading.profiles.cards import CardCodes, ProfileSection, any_of, one_or_more
from hearts_events.reading.profiles.patterns import Pattern, compile_pattern, compile_whole_line
from hearts_events.reading.records import Source
from hearts_events.rules.cards import Card
from hearts_events.rules.model import Rules
from hearts_events.rules.names import parse_name
from hearts_events.rules.options import ALWAYS_STORED
from hearts_events.wording import excerpt, listing, unknown

_CARDS = ["card cards rank", "card cards suit"]
# For each kind of record, the placeholders that it needs: one from each group.
_NEEDS = {kind: list[str]() for kind in (*KINDS, "ignore")} | {
    "players": ["names name"],
    **dict.fromkeys(("turn", "leader", "trick_winner"), ["seat"]),  # noqa: RUF024
    **dict.fromkeys(("deal", "pass", *PLAY_KINDS), _CARDS),
    "scores": ["points totals"],
}
_MOST_PATTERNS = 200
_Fields = Annotated[tuple[str, ...], BeforeValidator(one_or_more)]


class Rule(ProfileSection):
    """One pattern. For a line it is `text`; for JSON or a row, each placeholder names its field."""

    text: str | None = None
    under: str | None = None
    at: str = ""
    when: dict[str, Annotated[str, Field(coerce_numbers_to_str=True)]] = Field(default_factory=dict)
    by: Name | None = None
    before: bool = False
    seat: _Fields = ()
    seats: _Fields = ()
    to: _Fields = ()
    direction: _Fields = ()
    name: _Fields = ()
    names: _Fields = ()
    card: _Fields = ()
    cards: _Fields = ()
    rank: _Fields = ()
    suit: _Fields = ()
    hand: _Fields = ()
    game: _Fields = ()
    points: _Fields = ()
    totals: _Fields = ()

    @cached_property
    def fields(self) -> dict[str, tuple[str, ...]]:
        return {role: names for role, names in self if isinstance(names, tuple) and names}


def _rules(value: object) -> object:
    return [{"text": rule} if isinstance(rule, str) else rule for rule in one_or_more(value)]


class Scale(ProfileSection):
    """Penalty points are `scale` times the logged number, plus `offset` a hand."""

    scale: float = Field(default=1, ge=-limits.NUMBER, le=limits.NUMBER)
    offset: float = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)

    @cached_property
    def _changes_nothing(self) -> bool:
        return (self.scale, self.offset) == (1, 0)

    def points(self, text: str, hands: int = 1) -> int:
        if text.isdecimal() and len(text) < 9 and self._changes_nothing:
            return int(text)
        if not re.fullmatch(NUMBER, text.strip()):
            raise ValueError("the score is not a number")
        value = self.scale * float(text.replace("−", "-")) + self.offset * hands
        # A scaled score is often printed rounded.
        slack = 0.2 if abs(self.scale) > 1 and "." in text else 1e-6
        if not abs(value) <= limits.NUMBER or abs(value - round(value)) > slack:
            raise ValueError(f"{excerpt(text)} is not a whole number of points; check [scores]")
        return round(value)


class Profile(ProfileSection):
    name: Name = "template"
    rules: str | dict[str, JsonValue] | None = None
    source: Source = "text"
    whole_lines: bool = False
    seats: int | None = Field(default=None, ge=2, le=limits.PLAYERS)
    order: Literal["play", "seat"] | None = None
    last_card_first: bool = False
    players: tuple[Name, ...] = Field(default=(), max_length=limits.PLAYERS)
    first_seat: Literal[0, 1] | None = None
    aliases: dict[str, Name] = Field(default_factory=dict, max_length=100)
    only_listed_players: bool = False
    deal_after_pass: bool = False
    passes_like_plays: bool = False
    running_scores: Literal["first", "last"] | None = None
    unread: tuple[Unread, ...] = ()
    patterns: dict[str, Annotated[tuple[Rule, ...], BeforeValidator(_rules)]]
    cards: CardCodes = CardCodes()
    scores: Scale = Scale()

    @property
    def reads_lines(self) -> bool:
        return self.source in ("text", "html")

    @cached_property
    def in_order(self) -> list[tuple[str, Rule]]:
        """Each rule with its kind, in the order in which they apply to one record."""
        if sum(map(len, self.patterns.values())) > _MOST_PATTERNS:
            raise FormatError(f"there are more than the limit of {_MOST_PATTERNS} patterns")
        for kind in self.patterns.keys() - _NEEDS.keys():
            raise FormatError(unknown("kind of pattern", kind, _NEEDS))
        if not any(self.patterns.get(kind) for kind in (*PLAY_KINDS, "scores")):
            raise FormatError('[patterns] needs a line such as play = "{seat} plays {card}"')
        rules = [(kind, rule) for kind, some in self.patterns.items() for rule in some]
        if self.reads_lines and not self.whole_lines:
            return rules
        order = ["ignore", *KINDS]
        return sorted(rules, key=lambda entry: (not entry[1].before, order.index(entry[0])))

    @cached_property
    def compiled(self) -> list[Pattern]:
        """The pattern of each rule, for a profile that reads lines."""
        patterns = []
        for kind, rule in self.in_order:
            if self.reads_lines == (rule.text is None):
                form = (
                    'text such as "{seat} plays {card}"' if self.reads_lines else "{ card = ... }"
                )
                raise FormatError(f"with source = {self.source!r}, a {kind} pattern is {form}")
            if rule.text is not None:
                patterns.append(self.pattern(kind, rule.text))
            fields = set(patterns[-1].fields if rule.text else rule.fields)
            if rule.by:
                fields.add("seat")
            needs = _NEEDS[kind]
            if kind in ("deal", "pass") and "turn" not in self.patterns:
                needs = [*needs, "seat"]
            for group in (group for group in map(str.split, needs) if fields.isdisjoint(group)):
                needed = listing((f"{{{name}}}" for name in group), "or")
                raise FormatError(
                    f"the {kind} pattern {excerpt(rule.text or rule.at)} needs {needed}"
                )
        return patterns

    def pattern(self, kind: str, text: str) -> Pattern:
        if not self.whole_lines:
            return compile_pattern(kind, text)
        name = r"\S.{0,199}?"
        if self.only_listed_players:
            name = any_of([*self.players, *self.aliases])
            if self.first_seat is not None:
                name += r"|\d\d?"
        return compile_whole_line(kind, text, self.cards.regex, name)

    @cached_property
    def implied(self) -> FormatRules:
        if not self.rules:
            return FormatRules()
        text = rules_text(self.rules)
        name = parse_name(text)
        if not name.preset:
            return FormatRules(text, still_assumed(ALWAYS_STORED, name))
        stated = "target" in name.settings or Rules.parse(text).target is None
        return FormatRules(text, () if stated else ("target",))

    @cached_property
    def dialect(self) -> Dialect:
        shared = Dialect._fields & type(self).model_fields.keys()
        settings: dict[str, Any] = {name: getattr(self, name) for name in shared}
        if self.whole_lines or not self.reads_lines:
            settings["order"] = self.order or "play"
        has_plays = any(kind in self.patterns for kind in PLAY_KINDS)
        marked = not self.reads_lines
        spelling = _Spelling(self)
        return Dialect(
            spelling, self.implied, has_plays=has_plays, hands_are_marked=marked, **settings
        )


class _Spelling:
    """Nearly every fact comes through here, so what it needs of the profile is looked up once."""

    def __init__(self, profile: Profile) -> None:
        self._codes, self._places = profile.cards, profile.cards.places
        self._has_blanks = profile.whole_lines or not profile.reads_lines
        self.points_of = profile.scores.points

    def cards_of(self, fact: Fact) -> tuple[Card | None, ...]:
        fields, codes = fact.fields, self._codes
        texts = fields.get("cards") or fields.get("card") or []
        if not texts and "rank" in fields:
            between = "/" * any("/" in spelling for spelling in codes.written)
            texts = [
                between.join(pair) for pair in zip(fields["rank"], fields["suit"], strict=False)
            ]
        if self._has_blanks and len(texts) == 1:
            return self._places(texts[0])
        if self._has_blanks:
            return tuple([card for text in texts for card in self._places(text)])
        return codes.cards(" ".join(texts)) if "cards" in fields else tuple(map(codes.card, texts))


@lru_cache(maxsize=16)
def parse_profile(text: str) -> Profile:
    """Everything that can be wrong with a profile is found here, before any log is read."""
    data = parse_toml(text)
    for key in data.keys() - Profile.model_fields.keys():
        where = "; patterns go under [patterns]" if key in _NEEDS else ""
        raise FormatError(unknown("key", key, Profile.model_fields) + where)
    try:
        profile = Profile.model_validate(data)
        _ = profile.cards.codes, profile.compiled, profile.implied
    except (ValidationError, ValueError, RulesError) as error:
        raise FormatError(explain(error)) from None
    return profile
