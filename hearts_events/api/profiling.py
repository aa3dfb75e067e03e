"""The profile that reads a log, and the log's first hand as that profile sees it."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.formats.base import Failure, ReadOptions
from hearts_events.formats.building.facts import Fact
from hearts_events.formats.building.games import read_games
from hearts_events.formats.discovery.evidence import hands_played
from hearts_events.formats.discovery.reading import discover
from hearts_events.formats.discovery.search import NotDiscovered, start_of
from hearts_events.formats.files.document import Document
from hearts_events.formats.inputs import Source, documents_in, with_options
from hearts_events.formats.profiles.matching import Matching
from hearts_events.formats.profiles.profile import parse_profile
from hearts_events.formats.records import records_in

_MOST_LINES = 1_500
_MARKS = {
    "card": "card",
    "cards": "card",
    "rank": "card",
    "suit": "card",
    "seat": "seat",
    "to": "seat",
    "seats": "seat",
    "points": "score",
    "totals": "score",
}


class MarkedLine(NamedTuple):
    """`parts` are pieces of the text, each marked as a card, a seat, a score, or nothing."""

    line: int
    kinds: list[str]
    parts: list[tuple[str, str]]


class ShownTrick(NamedTuple):
    plays: list[tuple[str, str]]
    winner: str | None
    line: int


class FirstHand(NamedTuple):
    lines: list[MarkedLine]
    tricks: list[ShownTrick]


def profile_of(source: Source, options: ReadOptions) -> str:
    """The TOML that discovery writes for the first log in the source."""
    found = next(documents_in(source))
    if isinstance(found, Failure):
        raise FormatError(f"{found.source}: {found.message}")
    try:
        return discover(with_options(found, options), options.rules).profile
    except NotDiscovered as error:
        raise FormatError(f"{found.name}: no profile fits: {error}") from None
    except FormatError as error:
        raise FormatError(f"{found.name}: {error}") from None


def first_hand(document: Document, profile_text: str, rules: str | None) -> FirstHand:
    profile = parse_profile(profile_text)
    records = list(records_in(start_of(document), profile.source))
    facts = list(Matching(profile).facts(records))
    hands = list(hands_played(read_games(facts, profile.dialect, rules)))
    stop = min(play.fact.at for play in hands[1][1].tricks[0].plays) if hands[1:] else len(records)
    said: dict[int, list[Fact]] = {}
    for fact in facts:
        said.setdefault(fact.at, []).append(fact)
    lines = [
        MarkedLine(
            record.line,
            [f.kind for f in said.get(at, ())],
            list(_marked(record.text, said.get(at, []))),
        )
        for at, record in enumerate(records[: min(stop, _MOST_LINES)])
        if record.text
        and (at in said or profile.reads_lines or not record.path.endswith("*"))
        and (at in said or record.phase != "closes")
    ]
    tricks = []
    for game, hand in hands[:1]:
        names = dict(enumerate(game.table.seating.names))
        for trick in hand.tricks:
            winner = (
                trick.as_played(game.table.rules).winner
                if trick.is_whole(game.table.rules) and trick.plays[0].ordered
                else None
            )
            plays = [
                (names.get(-1 if p.seat is None else p.seat, "?"), p.card) for p in trick.plays
            ]
            tricks.append(
                ShownTrick(
                    plays, None if winner is None else names[winner], trick.plays[0].fact.line
                )
            )
    return FirstHand(lines, tricks)


def _marked(text: str, facts: list[Fact]) -> Iterator[tuple[str, str]]:
    marks = [""] * len(text)
    for fact in facts:
        for role, values in fact.fields.items():
            for value in filter(None, values) if role in _MARKS else ():
                for start, end in _places(text, value):
                    if not any(marks[start:end]):
                        marks[start:end] = [_MARKS[role]] * (end - start)
                        break
    for mark, run in groupby(zip(text, marks, strict=True), key=lambda pair: pair[1]):
        yield "".join(letter for letter, _ in run), mark


def _places(text: str, value: str) -> Iterator[tuple[int, int]]:
    found = re.finditer(rf"(?<![\d.]){re.escape(value)}(?!\d)", text)
    return (each.span() for each in found)
