"""A proposal as the text of a profile, and as sentences for people."""

import json
import re
from typing import Any

from hearts_events.formats.building.facts import KINDS
from hearts_events.formats.discovery.proposal import Proposal
from hearts_events.formats.fields.shapes import Use
from hearts_events.formats.profiles.cards import CardCodes
from hearts_events.formats.profiles.profile import Profile
from hearts_events.rules.cards import RANKS
from hearts_events.wording import excerpt, listing, printable

NAME = "discovered"
_ALSO_READ = {
    "deal": "deals",
    "pass": "passes",
    "leader": "leaders",
    "trick_winner": "trick winners",
}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{_key(key)} = {_toml(each)}" for key, each in value.items()) + " }"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_]+", key) else _toml(key)


def _section(
    title: str, settings: dict[str, Any], model: type[Profile | CardCodes] | None
) -> list[str]:
    order = list(model.model_fields) if model else list(settings)
    defaults = {name: field.default for name, field in model.model_fields.items()} if model else {}
    lines = [
        f"{name} = {_toml(value)}"
        for name in order
        if (value := settings.get(name)) not in (None, (), {}, RANKS)
        and value != defaults.get(name)
    ]
    return ["", f"[{title}]", *lines] if title and lines else lines


def _example(use: Use, stop: int) -> tuple[int, str]:
    fact = use.facts(stop)[0]
    return fact.line, printable(" ".join(fact.text.split()))


def profile_text(proposal: Proposal) -> str:
    lines = [*_section("", {"name": NAME, **proposal.settings}, Profile), "", "[patterns]"]
    for kind in (kind for kind in KINDS if proposal.of_kind(kind)):
        lines.append(f"{kind} = [")
        for use in proposal.of_kind(kind):
            rule = (use.shape.write(use.roles) or {}) | {"by": use.by, "before": use.before}
            rule = {key: value for key, value in rule.items() if value}
            rule = rule or {"at": ""}
            line, text = _example(use, proposal.stop)
            lines.append(f"    # line {line}: {text[:120]}")
            lines.append(f"    {_toml(rule['text'] if list(rule) == ['text'] else rule)},")
        lines.append("]")
    lines += _section("cards", proposal.cards, CardCodes) + _section("scores", proposal.scale, None)
    return "\n".join(lines) + "\n"


def sentences(proposal: Proposal) -> list[str]:
    main = proposal.hands[0][1].tricks[0].plays[0].fact
    line, text = main.line, printable(" ".join(main.text.split()))
    unit = {"json": "JSON values", "table": "rows"}.get(proposal.settings["source"], "lines")
    how = {"held": "as the cards that leave the hands in", "table": "as the new cards in"}
    example = f"{unit} such as {excerpt(text, 60)} (line {line})"
    said = [f"plays were read {how.get(main.kind, 'from')} {example}; {_turns(proposal)}"]
    read = [noun for kind, noun in _ALSO_READ.items() if proposal.of_kind(kind)]
    read += ["passes"] * bool(proposal.settings.get("passes_like_plays"))
    read += [
        kind for kind in ("points", "totals") if any(kind in use.roles for use in proposal.uses)
    ]
    read += ["the winners of games"] * any(use.roles for use in proposal.of_kind("game_end"))
    said += [f"also read: {listing(read)}"] * bool(read)
    if proposal.scale:
        scale, offset = proposal.scale["scale"], proposal.scale.get("offset", 0)
        points = (f"{offset} - " if offset else "-") + ("n" if scale == -1 else f"{-scale}n")
        said.append(f"a score of n was read as {points} penalty points")
    return [*said, *proposal.remarks]


def _turns(proposal: Proposal) -> str:
    if proposal.settings["order"] == "seat":
        if proposal.of_kind("leader", "table", "held"):
            return "they are listed by seat"
        return "they are listed by seat, so who led each trick was worked out and not checked"
    if proposal.names_each_player:
        return "the log names each card's player"
    if (
        proposal.of_kind("leader", "trick_winner", "deal", "scores")
        or "totals" in proposal.uses[0].roles
    ):
        return "who played each card was worked out from the order of play"
    return "the log names no players, so each hand is a game of its own, opened by Player 0"
