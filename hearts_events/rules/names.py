"""Names of rules, `PRESET[+VARIANT...][,option=value...]`, and the options that they come to."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hearts_events.advice import advised
from hearts_events.errors import RulesError
from hearts_events.rules.cards import DECK, RANKS
from hearts_events.rules.options import OPTIONS, read_setting
from hearts_events.rules.presets import PRESETS, VARIANTS
from hearts_events.wording import excerpt, unknown

RulesText = str | Mapping[str, Any]


class RulesName(NamedTuple):
    """What somebody asked for. Without a preset, it amends other rules."""

    preset: str | None
    variants: tuple[str, ...]
    settings: dict[str, Any]

    def amended(self, change: "RulesName") -> "RulesName":
        if change.preset:
            return change
        kept = self.settings
        if "card_points" in change.settings:
            kept = {name: value for name, value in kept.items() if name in OPTIONS}
        variants = _in_order([*self.variants, *change.variants])
        return RulesName(self.preset, variants, kept | change.settings)


def parse_name(text: RulesText) -> RulesName:
    head, pairs = _split_text(text) if isinstance(text, str) else _split_object(text)
    preset, *variants = (re.sub(r"[\s_]+", "-", word.strip().lower()) for word in head.split("+"))
    if preset and preset not in PRESETS:
        hint = f"; as a variant it is written +{preset}" if preset in VARIANTS else ""
        raise RulesError(unknown("rules", preset, PRESETS) + hint)
    for variant in variants:
        if variant not in VARIANTS:
            raise RulesError(unknown("variant", variant, VARIANTS))
    settings = dict(read_setting(name, value) for name, value in pairs)
    return RulesName(preset or None, _in_order(variants), settings)


def _split_text(text: str) -> tuple[str, list[tuple[str, Any]]]:
    parts = [part.strip() for part in text.split(",") if part.strip()]
    head = parts.pop(0) if parts and "=" not in parts[0] else ""
    pairs = []
    for part in parts:
        name, equals, value = part.partition("=")
        if equals:
            pairs.append((name, value))
        elif part.startswith("+"):
            head += part
        else:
            raise RulesError(f"cannot read {excerpt(part)} in the rules; write option=value")
    return head, pairs


def _split_object(options: Mapping[str, Any]) -> tuple[str, list[tuple[str, Any]]]:
    rest = {str(name).strip().lower(): value for name, value in options.items()}
    head, pairs = _split_text(str(rest.pop("preset", None) or ""))
    variants = rest.pop("variants", None) or []
    for variant in variants if isinstance(variants, list | tuple) else [variants]:
        head += f"+{variant}"
    return head, pairs + list(rest.items())


def _in_order(variants: list[str]) -> tuple[str, ...]:
    return tuple(variant for variant in VARIANTS if variant in variants)


def resolve(name: RulesName, standard: Mapping[str, Any]) -> dict[str, Any]:
    """Every option: the preset, then variants, then explicit options, then what follows."""
    options = dict(standard)
    _apply(options, parse_name(PRESETS[name.preset or "standard"].settings).settings)
    seats_in_preset = options["players"]
    _apply(options, _variant_settings(name, options))
    _apply(options, name.settings)

    deck = [card for card in DECK if card not in options["removed_cards"]]
    points = dict(options["card_points"])
    for card in [*name.settings, *(["JD"] if "jd" in name.variants else [])]:
        if points.get(card) and card not in deck:
            raise RulesError(f"{card} cannot score: it is not in the deck of these rules")
    options["card_points"] = tuple((card, points[card]) for card in deck if points.get(card))

    if "sun" in name.variants and "sun_points" not in name.settings:
        options["sun_points"] = 2 * options["moon_points"]
    seats = options["players"]
    if "hand_size" not in name.settings and (
        seats != seats_in_preset or seats * options["hand_size"] > len(deck)
    ):
        options["hand_size"] = max(1, len(deck) // seats)
    return options


def _apply(options: dict[str, Any], settings: Mapping[str, Any]) -> None:
    options.update((name, value) for name, value in settings.items() if name in OPTIONS)
    cards = {name: value for name, value in settings.items() if name not in OPTIONS}
    options["card_points"] = dict(options["card_points"]) | cards


def _variant_settings(name: RulesName, preset: Mapping[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if "spot" in name.variants:
        settings |= {rank + "H": value for value, rank in enumerate(RANKS, start=2)}
        settings |= {"QS": 50, "moon_points": 150, "target": 500}
    if "jd" in name.variants:
        settings["JD"] = -40 if "spot" in name.variants else -10
    if "timed" in name.variants:
        settings |= {"target": None, "minutes": 30}
    if "sun" in name.variants and preset["moon"] == "none" and "moon" not in name.settings:
        raise RulesError(
            advised(f"{name.preset} has no moon, so it has no sun", "; drop +sun or set moon=add")
        )
    if "always-pass" in name.variants and "pass_cycle" not in name.settings:
        settings["pass_cycle"] = tuple(way for way in preset["pass_cycle"] if way != "hold")
        if settings["pass_cycle"] in ((), ("any",)):
            raise RulesError(
                advised(
                    f"{name.preset} has no cycle of passes to take the hold hand out of",
                    "; drop +always-pass, or set a cycle such as pass_cycle=left/right",
                )
            )
    return settings
