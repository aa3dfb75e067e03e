"""The format `discovered`: profiles are found from a sample, and then held to the whole log."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.advice import Message, advised
from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice, Question
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.discovery.proposal import YOU, Proposal
from hearts_events.reading.guessing.discovery.search import NotDiscovered, propose
from hearts_events.reading.guessing.discovery.writing import (
    NAME,
    difference,
    profile_text,
    sentences,
)
from hearts_events.reading.guessing.fields.account import ROLES, doubts_of
from hearts_events.reading.guessing.fields.cards import MAY_BE_PLAYS
from hearts_events.reading.guessing.fields.shapes import Use
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.guessing.rivals import add_rival
from hearts_events.reading.profiles.profile import parse_profile
from hearts_events.reading.profiles.reading import Matched
from hearts_events.reading.records import records_in
from hearts_events.reading.records.record import RawRecord
from hearts_events.wording import count, excerpt

_CRASH = re.compile(
    r"Traceback \(|Exception in thread|panicked at|^panic:|Segmentation fault|^at \S+ ?\("
)
_MOST_RIVALS = 5
_MOST_REPAIRS = 3
_RECORDS_COMPARED = 600


class Discovered(NamedTuple):
    """A reading, the profile that it is written as, and the whole log as that profile reads it."""

    reading: Proposal
    profile: str
    matched: Matched
    weight: Weight


def discover(document: Document, options: ReadOptions) -> list[Discovered]:
    """The readings that survive, best first, or only the one that the user chose."""
    readings = propose(document, options)[: _MOST_RIVALS + 1]
    if options.reading is not None and len(readings) > 1:
        if not 1 <= options.reading <= len(readings):
            raise FormatError(f"there is no reading {options.reading}; {len(readings)} fit the log")
        readings = [readings[options.reading - 1]]
    found = [
        _of_the_whole(each, list(records_in(document, each.sample.source))) for each in readings
    ]
    if not found[0].weight.is_believable:
        raise NotDiscovered("found plays at its start, but what follows does not fit them")
    return found


def _applied(reading: Proposal, records: Sequence[RawRecord]) -> Discovered:
    text = profile_text(reading)
    matched = Matched(parse_profile(text), records, reading.sample.options.rules)
    return Discovered(reading, text, matched, Weight(matched.timeline.hands))


def _of_the_whole(reading: Proposal, records: Sequence[RawRecord]) -> Discovered:
    """A profile takes any names, so that it serves for other games, unless that misleads it."""
    if not (reading.is_text and reading.settings.get("players")):
        return _applied(reading, records)
    choices = [reading, reading.adding(only_listed_players=True)]
    any_names, listed = (
        _applied(each, records[:_RECORDS_COMPARED]).matched.log.facts for each in choices
    )
    first, second = choices if any_names == listed else choices[::-1]
    found = _applied(first, records)
    for _ in range(_MOST_REPAIRS):
        tried = (_applied(each, records) for each in _repairs(found, second))
        best = min([found, *tried], key=lambda each: each.weight.cost)
        if best is found:
            break
        found = best
    return found


def _repairs(found: Discovered, with_other_names: Proposal) -> Iterator[Proposal]:
    """The rest of the log may have other players, or rare ways of saying that a card is played."""
    reading, hands = found.reading, found.matched.timeline.hands
    is_listed = reading.settings.get("only_listed_players")
    if not (is_listed or any(found.weight.slips_by_hand) or not hands):
        return
    doubts = [doubt for doubt in doubts_of(found.matched.log, ()) if doubt.what == MAY_BE_PLAYS]
    if doubts or not is_listed:
        yield with_other_names
    for doubt in doubts[:_MOST_REPAIRS] if reading.of_kind("play") else ():
        use = Use("play", doubt.shape, {"card": (doubt.field,)})
        if not reading.names_each_player:
            yield reading.adding(use)
            continue
        for name in doubt.shape.labels[:2]:
            yield reading.adding(use._replace(roles={"seat": (name,), **use.roles}))
        if reading.find(YOU) is not None:
            yield reading.adding(use._replace(by=YOU))


def _notes(found: Discovered) -> list[Message]:
    said, records = list[Message](sentences(found.reading)), found.matched.records
    if unused := found.matched.unused:
        is_text = found.reading.is_text
        kinds = count(len(unused), "kind") + (" of line" if is_text else " of field")
        example = excerpt(unused[0].example if is_text else unused[0].kind)
        note = f"not used: {kinds}, such as {example} (line {unused[0].line})"
        said.append(advised(note, "; --all lists them"))
    last = [record for record in records[-60:] if not record.fields]
    if crash := next((record for record in last if _CRASH.search(record.text)), None):
        said.append(
            f"the log ends in a traceback (line {crash.line}): {excerpt(last[-1].text, 80)}"
        )
    return said


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    try:
        best, *rivals = found = discover(document, options)
    except NotDiscovered as error:
        raise error.explained() from None
    drafts = best.matched.drafts(document.name, _notes(best), options, ROLES)
    ways = [difference(each.reading, [other.reading for other in found]) for each in found]
    question = Question(
        "play",
        f"the plays can be read in {len(found)} ways, and nothing in the log says which is right",
        best.matched.timeline.hands[0].plays[0].fact.line,
        choices=tuple(Choice(way, "reading", str(n)) for n, way in enumerate(ways, 1)),
    )
    for rival in rivals:
        others = [game.draft() for game in rival.matched.games if not isinstance(game, FormatError)]
        add_rival([draft for draft in drafts if isinstance(draft, Draft)], others, question)
    return iter(drafts)


FORMAT = Format(NAME, lambda document, head: True, _read)
