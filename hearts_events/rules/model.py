"""The rules of one game: frozen data, with every option resolved."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Any

from hearts_events.advice import Message, advised
from hearts_events.errors import RulesError
from hearts_events.rules.cards import ALL_CARDS, BIT, DECK, HEARTS, RANKS, Card, mask_of
from hearts_events.rules.names import RulesName, RulesText, parse_name, resolve
from hearts_events.rules.options import (
    HOUSE_RULES,
    KITTIES,
    MOST_EXACT_TOTALS,
    OPTIONS,
    as_json,
    write_settings,
)
from hearts_events.rules.table import MOONS, NEVER, WINS, RuleTable


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Every option of a game. Make one with `Rules.parse`.

    The defaults are `standard`. An option added later must default to the behaviour from
    before it existed, because stored games do not mention it.
    """

    players: int = 4
    removed_cards: tuple[Card, ...] = ()
    hand_size: int = 13
    pass_cycle: tuple[str, ...] = ("left", "right", "across", "hold")
    pass_size: int = 3
    opening: str = "lowest_club"
    points_on_first_trick: bool = False
    hearts_lead: str = "when_broken"
    queen_lead: str = "when_broken"
    heart_instead_of_queen: bool = False
    broken_by: str = "heart"
    hearts_trump: bool = False
    card_points: tuple[tuple[Card, int], ...] = (("QS", 13), *((rank + "H", 1) for rank in RANKS))
    moon: str = "safety"
    moon_points: int = 26
    sun_points: int | None = None
    no_trick_points: int = 0
    exposed_ace_doubles: bool = False
    doubling_card: Card | None = None
    moon_multiplier: int = -4
    target: int | None = 100
    end_at: str = "reach"
    minutes: int | None = None
    hands: int | None = None
    ties: str = "play_on"
    kitty: str = "none"
    moon_needs: tuple[Card, ...] = ()
    hand_floor: int | None = None
    exact_totals: tuple[str, ...] = ()
    teams: str = "none"
    team_moon: str = "player"
    preset: str = field(default="standard", compare=False)
    variants: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if why := next(_nonsense(self), None):
            raise RulesError(why)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Each game asks several caches. With no text in it, it is the same in every process."""
        return hash(self.table)

    @staticmethod
    def parse(name: RulesText) -> "Rules":
        """Rules from a name such as `standard+jd,target=50`, or from an object of options."""
        return _parse_cached(name if isinstance(name, str) else json.dumps(dict(name), default=str))

    def amend(self, change: RulesText) -> "Rules":
        """These rules with variants or options added, as in `+jd` or `target=50`."""
        return build_rules(name_of(self).amended(parse_name(change)))

    @cached_property
    def name(self) -> str:
        """A name that `parse` reads back as these rules."""
        name = name_of(self)
        head = "+".join([self.preset, *name.variants])
        return f"{head},{write_settings(name.settings)}" if name.settings else head

    def options(self) -> dict[str, Any]:
        """Every option, as JSON values."""
        values, nested = self._options
        return values | {name: values[name].copy() for name in nested}

    @cached_property
    def _options(self) -> tuple[dict[str, Any], list[str]]:
        options = as_json({name: getattr(self, name) for name in OPTIONS})
        options |= {"card_points": dict(self.card_points)}
        return options, [name for name, value in options.items() if isinstance(value, list | dict)]

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team; without teams, each seat is a side of its own."""
        sides = self.table.sides
        return tuple(tuple(range(side, self.players, sides)) for side in range(sides))

    def __str__(self) -> str:
        return self.name

    @cached_property
    def table(self) -> RuleTable:
        """For the package alone: masks are no part of the public API."""
        deck, values = ALL_CARDS & ~mask_of(self.removed_cards), dict(self.card_points)
        doubling = BIT[self.doubling_card] & deck if self.doubling_card else 0
        pairs = [pair.split(":") for pair in self.exact_totals]
        padding = [NEVER] * (MOST_EXACT_TOTALS - len(pairs))
        return RuleTable(
            seats=self.players,
            sides=self.players // 2 if self.teams == "opposite" else self.players,
            hand_size=self.hand_size,
            deck=deck,
            dead_count=deck.bit_count() - self.players * self.hand_size,
            pass_size=self.pass_size,
            opening_rotates=self.opening == "left_of_dealer",
            any_card_opens=self.opening in ("any_card", "left_of_dealer"),
            any_club_opens=self.opening == "any_club",
            club_holder_leads_any=self.opening == "lowest_club_holder",
            points_on_first_trick=self.points_on_first_trick,
            hearts_wait_for_break=self.hearts_lead == "when_broken",
            hearts_wait_a_trick=self.hearts_lead == "after_first_trick",
            queen_waits_for_break=self.queen_lead == "when_broken",
            heart_instead_of_queen=self.heart_instead_of_queen,
            points_break_hearts=self.broken_by == "point_card",
            discards_break_hearts=self.broken_by == "discard",
            trumps=HEARTS if self.hearts_trump else 0,
            card_values=tuple(values.get(card, 0) for card in DECK),
            point_cards=mask_of(card for card in values if values[card] > 0),
            scoring_cards=mask_of(values) | doubling | mask_of(self.moon_needs),
            doubling_card=doubling,
            exposed_ace_doubles=self.exposed_ace_doubles,
            no_trick_points=self.no_trick_points,
            hand_floor=-NEVER if self.hand_floor is None else self.hand_floor,
            kitty=KITTIES.index(self.kitty),
            moon=MOONS.index(self.moon),
            moon_needs=mask_of(self.moon_needs),
            team_moon=self.team_moon == "team",
            moon_points=self.moon_points,
            moon_multiplier=self.moon_multiplier,
            has_sun=self.sun_points is not None,
            sun_points=self.sun_points or 0,
            target=NEVER if self.target is None else self.target + (self.end_at == "exceed"),
            exact_count=len(pairs),
            exact_totals=(*(int(old) for old, _ in pairs), *padding),
            exact_become=(*(WINS if new == "win" else int(new) for _, new in pairs), *padding),
            hands=NEVER if self.hands is None else self.hands,
            is_timed=self.minutes is not None,
            ties_are_shared=self.ties == "shared",
            play_on_if_all_cross=self.ties == "both_over",
        )


def _nonsense(rules: Rules) -> Iterator[Message]:
    """Why these options cannot go together."""
    table, seats, ways = rules.table, rules.players, set(rules.pass_cycle)
    if table.dead_count < 0:
        yield advised(
            f"{table.deck.bit_count()} cards do not give {seats} players {rules.hand_size} each",
            "; lower hand_size or remove fewer cards",
        )
    if "across" in ways and seats % 2:
        yield advised(f"{seats} players have nobody across", "; set pass_cycle=left/right/hold")
    for way in sorted(ways):
        if way[-1].isdigit() and int(way[-1]) >= seats:
            yield f"{seats} players cannot pass {way}; the furthest is {seats - 1} seats on"
    if rules.pass_size > rules.hand_size and ways - {"hold", "scatter"}:
        yield advised(
            f"a player with {rules.hand_size} cards cannot pass more",
            "; pass_size must be at most hand_size",
        )
    if "scatter" in ways and rules.hand_size < seats - 1:
        yield f"{rules.hand_size} cards are too few to scatter to {seats - 1} other players"
    if table.kitty and not table.dead_count:
        yield advised(
            "no card is left over for a kitty", "; set removed_cards=none, or lower hand_size"
        )
    if table.moon_needs & ~table.deck:
        yield advised("a moon cannot need a card that is not in the deck", "; change moon_needs")
    if rules.teams != "none" and (seats % 2 or seats < 4):
        yield f"{seats} players cannot sit in teams of two opposite each other"
    if table.team_moon and rules.teams == "none":
        yield advised("a moon that partners shoot together needs teams", "; add teams=opposite")


_STANDARD = {option.name: option.default for option in fields(Rules) if option.name in OPTIONS}


def build_rules(name: RulesName) -> Rules:
    options = resolve(name, _STANDARD)
    return Rules(**options, preset=name.preset or "standard", variants=name.variants)


@lru_cache(maxsize=256)
def _parse_cached(text: str) -> Rules:
    try:
        parsed = json.loads(text) if text.startswith("{") else text
    except (ValueError, RecursionError):
        parsed = text
    return build_rules(parse_name(parsed))


def name_of(rules: Rules) -> RulesName:
    """The rules as a preset, variants, and the options that differ from those."""
    try:
        plain = build_rules(RulesName(rules.preset, rules.variants, {}))
    except RulesError:  # The variants make sense only beside the explicit options.
        plain = build_rules(RulesName(rules.preset, (), {}))
    settings = differences(plain, rules)
    # These are derived from other options unless they are stated.
    if "players" in settings or "removed_cards" in settings:
        settings["hand_size"] = rules.hand_size
    if "sun" in plain.variants and "moon_points" in settings:
        settings["sun_points"] = rules.sun_points
    return RulesName(rules.preset, plain.variants, settings)


def differences(old: Rules, new: Rules) -> dict[str, Any]:
    """The settings that turn the old rules into the new, with card values one by one."""
    old_points, new_points = dict(old.card_points), dict(new.card_points)
    return {
        name: getattr(new, name)
        for name in OPTIONS
        if name != "card_points" and getattr(old, name) != getattr(new, name)
    } | {
        card: new_points.get(card, 0)
        for card in DECK
        if old_points.get(card) != new_points.get(card) and card not in new.removed_cards
    }


def stored_form(rules: Rules) -> dict[str, Any]:
    """The options spelled out, so that mending a preset never changes a stored game."""
    options = rules.options()
    for name in HOUSE_RULES:
        if getattr(rules, name) == _STANDARD[name]:
            del options[name]
    return {"preset": rules.preset, "variants": list(rules.variants), **options}


@lru_cache(maxsize=1024)
def varied(rules: Rules, change: str) -> Rules | None:
    """The rules with one change, for trying things out; None if that makes no sense."""
    options = {name: getattr(rules, name) for name in OPTIONS}
    try:
        return build_rules(RulesName(None, (), options).amended(parse_name(change)))
    except RulesError:
        return None
