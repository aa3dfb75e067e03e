"""A proposal as the text of a profile, and as sentences for people."""

import json
import re
from typing import Any

from hearts_events.reading.building.facts import KINDS
from hearts_events.reading.guessing.discovery.proposal import Proposal
from hearts_events.reading.guessing.fields.shapes import Use
from hearts_events.reading.profiles.cards import CardCodes, ProfileSection
from hearts_events.reading.profiles.profile import Profile, Scale
from hearts_events.rules.cards import RANKS, SUIT_NAMES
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


def _section(title: str, settings: dict[str, Any], model: type[ProfileSection]) -> list[str]:
    lines = [
        f"{name} = {_toml(value)}"
        for name, field in model.model_fields.items()
        if (value := settings.get(name)) not in (None, (), {}, RANKS, field.default)
    ]
    return ["", f"[{title}]", *lines] if title and lines else lines


def _example(use: Use, stop: int) -> tuple[int, str]:
    first = next(iter(use.facts(stop)), use.shape.records[0])
    return first.line, printable(" ".join(first.text.split()))


def profile_text(proposal: Proposal) -> str:
    shows_games = "totals" in proposal.timeline.scores_read or proposal.of_kind(
        "game_start", "game_end"
    )
    settings = {"name": NAME, "source": proposal.sample.source, "whole_lines": proposal.is_text}
    settings |= proposal.settings | {"unread": () if shows_games else ("end",)}
    lines = [*_section("", settings, Profile), "", "[patterns]"]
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
    lines += _section("cards", proposal.cards, CardCodes)
    lines += _section("scores", dict(zip(("scale", "offset"), proposal.scale, strict=True)), Scale)
    return "\n".join(lines) + "\n"


def sentences(proposal: Proposal) -> list[str]:
    main = proposal.hands[0].plays[0].fact
    line, text = main.line, printable(" ".join(main.text.split()))
    unit = {"json": "JSON values", "table": "rows"}.get(proposal.sample.source, "lines")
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
    if proposal.scale != (1, 0):
        scale, offset = proposal.scale
        points = (f"{offset} - " if offset else "-") + ("n" if scale == -1 else f"{-scale}n")
        said.append(f"a score of n was read as {points} penalty points")
    if "suits" in proposal.cards:
        said.append(f"the cards are numbers, with the suits in the order {_suits(proposal)}")
    return said


def _suits(proposal: Proposal) -> str:
    return listing(f"{SUIT_NAMES[suit]}s" for suit in proposal.cards["suits"])


def difference(proposal: Proposal, rivals: list[Proposal]) -> str:
    """What sets it apart from the others, for the user to choose by."""
    if len({each.cards.get("suits") for each in rivals} - {None}) == len(rivals):
        return f"The suits are numbered in the order {_suits(proposal)}"
    order = "by seat" if proposal.settings["order"] == "seat" else "in order of play"
    tricks = (" ".join(card for _, card in trick.plays) for trick in proposal.hands[0].tricks[:3])
    return f"The cards are listed {order}, and the first tricks are {listing(tricks)}"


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
