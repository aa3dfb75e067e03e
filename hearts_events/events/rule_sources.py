"""Which rules a game is read under: the user's, the log's, its format's, or assumed ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hearts_events.advice import Message, advised
from hearts_events.errors import RulesError
from hearts_events.events.decisions import Event
from hearts_events.events.observations import (
    CardPlayed,
    CardsPassed,
    GameStarted,
    HandDealt,
    RulesOrigin,
)
from hearts_events.rules.cards import Mask, mask_of
from hearts_events.rules.model import Rules, build_rules, differences, name_of
from hearts_events.rules.names import RulesName, RulesText, parse_name
from hearts_events.rules.options import ALWAYS_STORED
from hearts_events.rules.presets import PRESET_FOR_PLAYERS
from hearts_events.rules.words import in_words


class Settled(NamedTuple):
    rules: Rules
    origin: RulesOrigin
    assumed: tuple[str, ...] = ()
    overridden: Message | None = None


class FormatRules(NamedTuple):
    """What a format implies about the rules of its games."""

    name: str | None = None
    unlogged: tuple[str, ...] = ()
    fixed_hands: int | None = None


def usual_preset(seats: int, events: Iterable[Event] = ()) -> str | None:
    if seats == 2 and _cards_seen(events) & ~Rules.parse("two-player").table.deck:
        return "two-player-52"
    return PRESET_FOR_PLAYERS.get(seats)


def _cards_seen(events: Iterable[Event]) -> Mask:
    seen = 0
    for event in events:
        if isinstance(event, CardPlayed):
            seen |= mask_of([event.card])
        elif isinstance(event, CardsPassed):
            seen |= mask_of(event.cards or ())
        elif isinstance(event, HandDealt):
            for cards in (*(event.hands or ()), event.dead):
                seen |= mask_of(cards or ())
    return seen


def settle(
    seats: int, usual: str | None, logged: RulesText | None, implied: FormatRules, user: str | None
) -> Settled:
    """Each source of rules amends the one before it, or replaces it by naming a preset."""
    name, assumed = RulesName(usual, (), {}), ALWAYS_STORED
    origin: RulesOrigin = "assumed"
    sources: Sequence[tuple[RulesOrigin, RulesText | None]]
    sources = [("format", implied.name), ("log", logged), ("user", user)]
    replaced = None
    for source, text in sources:
        if not text:
            continue
        try:
            change = parse_name(text)
        except RulesError:
            if source == "log" and user and parse_name(user).preset:
                continue
            raise
        if source == "user" and origin == "log" and change.preset:
            replaced = name
        name, origin = name.amended(change), source
        assumed = implied.unlogged if source == "format" else still_assumed(assumed, change)
    if name.preset is None and "players" not in name.settings:
        raise RulesError(f"no preset is for {seats} players; give rules with players={seats}")
    rules = for_seats(build_rules(_with_length(name, implied)), seats)
    overridden = _overridden(_with_length(replaced, implied), rules) if replaced else None
    return Settled(rules, origin, assumed, overridden)


def _with_length(name: RulesName, implied: FormatRules) -> RulesName:
    if implied.fixed_hands is None:
        return name
    return name._replace(settings={"hands": implied.fixed_hands, "ties": "shared"} | name.settings)


def _overridden(logged: RulesName, rules: Rules) -> Message | None:
    try:
        own = build_rules(logged)
    except RulesError:
        return None
    lost = differences(rules, own)
    if not lost:
        return None
    return advised(
        f"the rules given override the log's own, in which {in_words(lost)}", f" ({own.name})"
    )


def still_assumed(assumed: Sequence[str], change: RulesName) -> tuple[str, ...]:
    return () if change.preset else tuple(name for name in assumed if name not in change.settings)


def for_seats(rules: Rules, seats: int) -> Rules:
    if rules.players != seats:
        usual = PRESET_FOR_PLAYERS.get(seats, f"players={seats}")
        said = f"{rules.preset} is for {rules.players} players, but the game has {seats}"
        raise RulesError(advised(said, f"; use rules such as {usual}", rules=""))
    return rules


def settled_in(start: GameStarted) -> Settled:
    """The rules of a game that has been read before."""
    rules = for_seats(Rules.parse(start.rules or "standard"), len(start.players))
    return Settled(rules, start.rules_origin or "log", start.assumed)


def resettle(old: Settled, text: RulesText) -> Settled:
    """Settled rules as the user replaces or amends them."""
    change = parse_name(text)
    rules = for_seats(build_rules(name_of(old.rules).amended(change)), old.rules.players)
    overridden = _overridden(name_of(old.rules), rules) if change.preset else None
    return Settled(rules, "user", still_assumed(old.assumed, change), overridden)
