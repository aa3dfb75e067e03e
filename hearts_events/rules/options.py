"""Every option of the rules: what it means, and how its value is read and written."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from hearts_events import limits
from hearts_events.errors import RulesError
from hearts_events.rules.cards import DECK, UNSEEN, Card, cards_in, find_card, mask_of
from hearts_events.wording import excerpt, listing, unknown

_DIRECTION = re.compile("(left|right)[2-9]?|across|scatter|hold|any")
Settings = dict[str, Any]  # Values, by the name of their option.
MOST_EXACT_TOTALS = 8
KITTIES = ("none", "first_trick", "first_point", "last_trick")


class RuleOption(NamedTuple):
    meaning: str
    read: Callable[[Any], Any]
    choices: tuple[Any, ...] = ()


def _word(value: object) -> str:
    return str(value).strip().lower().replace("-", "_")


def _is_none(value: object) -> bool:
    return _word(value) in ("none", "null")


def _items(value: object) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    return [] if _is_none(value) else [item for item in re.split(r"[/\s]+", str(value)) if item]


def _pairs(value: object) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.items())
    return [item.split(":") if isinstance(item, str) else item for item in _items(value)]


def _number(low: int, high: int = limits.NUMBER, *, or_none: bool = False) -> Callable[[Any], Any]:
    def read(value: object) -> int | None:
        if or_none and _is_none(value):
            return None
        text = str(value).strip().removesuffix(".0")
        if not re.fullmatch(r"[-+]?[0-9]{1,10}", text) or not low <= int(text) <= high:
            bounds = f"from {low} " + ("up" if high == limits.NUMBER else f"to {high}")
            raise ValueError(f"a whole number {bounds}" + (", or none" if or_none else ""))
        return int(text)

    return read


def _choice(meaning: str, *choices: str) -> RuleOption:
    def read(value: object) -> str:
        if _word(value) not in choices:
            raise ValueError(listing(choices, "or"))
        return _word(value)

    return RuleOption(meaning, read, choices)


def _switch(meaning: str) -> RuleOption:
    def read(value: object) -> bool:
        if _word(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise ValueError("true or false")
        return _word(value) in ("true", "yes", "on", "1")

    return RuleOption(meaning, read, (False, True))


def _card(value: object) -> Card:
    card = find_card(str(value))
    if card is None or card == UNSEEN:
        raise ValueError("cards such as 2D")
    return card


def _cards(value: object) -> tuple[Card, ...]:
    return cards_in(mask_of(map(_card, _items(value))))


def _cycle(value: object) -> tuple[str, ...]:
    words = (re.sub("^(left|right)_?1$", r"\1", _word(item)) for item in _items(value))
    cycle = tuple(re.sub("_(?=[2-9]$)", "", word) for word in words) or ("hold",)
    if not all(map(_DIRECTION.fullmatch, cycle)) or ("any" in cycle and len(cycle) > 1):
        raise ValueError(
            "left, right, across, hold, scatter and distances such as left2, joined by /, "
            "or just any"
        )
    return cycle


_points = _number(-10_000, 10_000)


def _card_points(value: object) -> tuple[tuple[Card, int], ...]:
    pairs = _pairs(value)
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise ValueError("cards with their points, such as QS:13/JD:-10")
    points = {_card(card): _points(number) for card, number in pairs}
    return tuple((card, points[card]) for card in DECK if points.get(card))


def _exact_totals(value: object) -> tuple[str, ...]:
    pairs = _pairs(re.sub(r"\s*:\s*", ":", value) if isinstance(value, str) else value)
    wanted = f"up to {MOST_EXACT_TOTALS} pairs such as 100:50 or 100:win, joined by /"
    try:
        becomes = {
            _points(old): "win" if _word(new) == "win" else _points(new) for old, new in pairs
        }
    except (ValueError, TypeError):
        raise ValueError(wanted) from None
    if len(becomes) > MOST_EXACT_TOTALS:
        raise ValueError(wanted)
    if len(becomes) < len(pairs):
        raise ValueError("each total once")
    if any(becomes.get(new) == "win" for new in becomes.values()):
        raise ValueError("pairs of which none leads to a total that wins")
    return tuple(f"{old}:{new}" for old, new in sorted(becomes.items()))


OPTIONS: dict[str, RuleOption] = {
    "players": RuleOption("Seats at the table", _number(2, limits.PLAYERS)),
    "removed_cards": RuleOption("Cards taken out of the deck", _cards),
    "hand_size": RuleOption("Cards dealt to each player", _number(1, 26)),
    "pass_cycle": RuleOption("The pass, hand by hand, as left/right/hold", _cycle),
    "pass_size": RuleOption("Cards that each player passes", _number(1, 26)),
    "opening": _choice(
        "The first card of a hand",
        "lowest_club",
        "any_club",
        "any_card",
        "lowest_club_holder",
        "left_of_dealer",
    ),
    "points_on_first_trick": _switch("Whether points may fall on the first trick"),
    "hearts_lead": _choice(
        "When a heart may be led", "when_broken", "after_first_trick", "any_time"
    ),
    "queen_lead": _choice("When Q♠ may be led", "when_broken", "any_time"),
    "heart_instead_of_queen": _switch("Whether a player with only hearts and Q♠ may lead any"),
    "broken_by": _choice("What breaks hearts", "heart", "point_card", "discard"),
    "hearts_trump": _switch("Whether a heart beats the suit led"),
    "card_points": RuleOption("What each card is worth, as QS:13/JD:-10", _card_points),
    "moon": _choice(
        "How a moon is awarded", "safety", "add", "subtract", "choose", "none", "multiply"
    ),
    "moon_points": RuleOption("The award for a moon", _number(0, 100_000)),
    "sun_points": RuleOption("The award for taking every trick", _number(0, 200_000, or_none=True)),
    "no_trick_points": RuleOption("Points for a player who takes no trick", _points),
    "exposed_ace_doubles": _switch("Whether hearts count double once A♥ is exposed"),
    "doubling_card": RuleOption(
        "The card that doubles its taker's points",
        lambda value: None if _is_none(value) else _card(value),
    ),
    "moon_multiplier": RuleOption("What a multiplying moon multiplies by", _number(-100, 100)),
    "target": RuleOption("The total that ends the game", _number(1, or_none=True)),
    "end_at": _choice("Whether the target must be reached or passed", "reach", "exceed"),
    "minutes": RuleOption("The time limit, in minutes", _number(1, 1_000_000, or_none=True)),
    "hands": RuleOption("The number of hands in a game", _number(1, or_none=True)),
    "ties": _choice("What a tie for first does", "play_on", "shared", "both_over"),
    "kitty": _choice("Which trick's winner takes the cards left over", *KITTIES),
    "moon_needs": RuleOption("Cards that a moon needs, beside the point cards, as JD", _cards),
    "hand_floor": RuleOption(
        "The least that a hand can score", _number(-10_000, 10_000, or_none=True)
    ),
    "exact_totals": RuleOption("What a total becomes on landing exactly, as 100:50", _exact_totals),
    "teams": _choice("Whether players opposite each other are partners", "none", "opposite"),
    "team_moon": _choice("Who must take every point card for a moon", "player", "team"),
}
# A stored game names these only if it uses them, as games stored in format 1 name none of them.
HOUSE_RULES = ("kitty", "moon_needs", "hand_floor", "exact_totals", "teams", "team_moon")
ALWAYS_STORED = tuple(name for name in OPTIONS if name not in HOUSE_RULES)


def read_setting(name: str, value: object) -> tuple[str, Any]:
    """An option's name and value in their proper form. A card is the option for its points."""
    key, card = _word(name), find_card(name)
    if key in OPTIONS:
        read = OPTIONS[key].read
    elif card in DECK:
        key, read = str(card), _points
    else:
        raise RulesError(unknown("option", name, OPTIONS) + ", or a card such as JD")
    try:
        return key, read(value)
    except ValueError as error:
        raise RulesError(f"{key} cannot be {excerpt(value)}; it takes {error}") from None


def write_value(value: object) -> str:
    """A value as it is written in a name of rules."""
    if isinstance(value, Mapping):
        value = [f"{card}:{points}" for card, points in value.items()]
    if isinstance(value, list | tuple):
        return "/".join(value) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def write_settings(settings: Mapping[str, object]) -> str:
    return ",".join(f"{name}={write_value(value)}" for name, value in settings.items())


def as_json(settings: Settings) -> Settings:
    return {name: list(v) if isinstance(v, tuple) else v for name, v in settings.items()}
