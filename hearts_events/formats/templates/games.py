"""Matched lines cut into games, and who sits where in each."""

import re
from collections.abc import Iterable, Iterator

from hearts_events import limits
from hearts_events.errors import past_limit
from hearts_events.formats.seating import (
    Seating,
    label_key,
    regulars,
    seat_players,
    seated,
    stated_size,
    whole_number,
)
from hearts_events.formats.templates.patterns import Match
from hearts_events.formats.templates.profile import Profile

_OF_A_HAND = ("hand_start", "deal", "pass", "play")


def split_names(text: str) -> list[str]:
    text = re.sub(r"\s+(?:and|&|vs\.?)\s+", ",", " ".join(text[:5000].split()))
    names = re.split(r"[,;|/]", text) if re.search(r"[,;|/]", text) else text.split()
    return [bare for name in names if (bare := name.strip(" .!'\"[](){}"))]


def split_games(matches: Iterable[Match]) -> Iterator[list[Match]]:
    game: list[Match] = []
    begun = ended = False
    last_hand: int | None = None
    players: list[str] = []
    for match in matches:
        number = whole_number(match.get("hand")) if match.kind == "hand_start" else None
        names = split_names(match.get("names")) if match.kind == "players" else []
        if begun and (
            match.kind == "game_start"
            or (ended and match.kind in (*_OF_A_HAND, "players"))
            or (names and players and set(names) != set(players))
            or (number is not None and last_hand is not None and last_hand > number <= 1)
        ):
            yield game
            game, begun, ended, last_hand = [], False, False, None
        game.append(match)
        if len(game) > limits.MATCHES_IN_A_GAME:
            raise past_limit(f"line {match.line}: a game has", limits.MATCHES_IN_A_GAME, "matches")
        begun |= match.kind in ("deal", "pass", "play", "scores", "trick_winner")
        ended |= begun and match.kind == "game_end"
        last_hand = last_hand if number is None else number
        players = names or players
    if begun:
        yield game


def listed_players(game: list[Match]) -> list[str]:
    lines = [match for match in game if match.kind == "players"]
    for match in lines:
        if names := split_names(match.get("names")):
            return names
    by_seat: dict[str, str] = {}
    for match in lines:
        names = match.fields.get("name", [])
        by_seat |= dict(zip(match.fields.get("seat") or names, names, strict=False))
    if all(whole_number(seat) is not None for seat in by_seat):
        return [by_seat[seat] for seat in sorted(by_seat, key=lambda s: whole_number(s) or 0)]
    return list(by_seat.values())


def seating_of(game: list[Match], names: list[str], profile: Profile, rules: str | None) -> Seating:
    labels = {
        kind: [
            label.rstrip(".")
            for match in game
            if match.kind == kind
            for label in match.fields.get("seat", ())
        ]
        for kind in ("play", "deal", "pass", "scores", "trick_winner")
    }
    if names:
        keys = {label_key(label) for found in labels.values() for label in set(found)}
        lowest = int("0" not in keys and str(len(names)) in keys)
        return seated(names, lowest if profile.first_seat is None else profile.first_seat)
    size = stated_size(rules, profile.implied.name)
    plays = labels["play"]
    if len(regulars(plays)) > limits.PLAYERS:  # The words before a name were taken for part of it.
        plays = [label.rpartition(" ")[2] for label in plays]
    dealt = regulars(labels["deal"] or labels["scores"])
    if len(regulars(plays)) < len(dealt) and (labels["deal"] or not plays):
        return seat_players([dealt] * 2, size, profile.first_seat)
    if not plays or all(match.fields.get("cards") for match in game if match.kind == "play"):
        first: int | None = profile.first_seat
        if first is None:
            first = int(str(size or 4) in (*plays, *labels["trick_winner"]))
        return seated([str(first + seat) for seat in range(size or 4)])
    seats = len(regulars(plays)) or 1
    tricks = [plays[at : at + seats] for at in range(0, len(plays), seats)]
    return seat_players(tricks, size, profile.first_seat)
