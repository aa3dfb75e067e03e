"""`heartsgym`: a console log, read through the profile beside this file."""

import re
from collections.abc import Iterator
from importlib.resources import files

from hearts_events.events.observations import CardPlayed, TrickReported
from hearts_events.game.core.points import value_of
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.echoes import Echo, check_echo
from hearts_events.rules.cards import mask_of
from hearts_events.rules.model import Rules

_SIGNS = (
    re.compile(r"player\s{0,9}\d\s{0,9}plays\s{0,9}:", re.IGNORECASE),
    re.compile(
        r"\*\s{0,9}round\s{1,9}over\s{0,9}:\s{0,9}player\s{0,9}\d\s{1,9}wins", re.IGNORECASE
    ),
)
_TRICK_POINTS = re.compile(r"gets\s{1,9}(\S{1,30})\s{1,9}point", re.IGNORECASE)


def _detect(document: Document, head: str) -> bool:
    """Its plays alone look like those of many programs, whose rules differ."""
    return all(sign.search(head) for sign in _SIGNS)


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    from hearts_events.reading.profiles.reading import profile_format

    profile = (files(__package__) / "heartsgym.toml").read_text("utf-8")
    lines = ((number, _TRICK_POINTS.search(line)) for number, line in document.lines())
    stated = {number: found[1] for number, found in lines if found}
    for draft in profile_format(profile).read(document, options):
        if isinstance(draft, Draft) and not draft.unreadable_lines:
            _check_trick_points(draft, stated)
        yield draft


def _check_trick_points(draft: Draft, stated: dict[int, str]) -> None:
    table, trick = Rules.parse("heartsgym").table, []
    for event, line in zip(draft.events, draft.lines, strict=True):
        if isinstance(event, CardPlayed):
            trick.append(event.card)
        elif isinstance(event, TrickReported):
            if line in stated and len(trick) == len(draft.start.players):
                echo = Echo(line, "the trick's points", stated[line])
                check_echo(draft, echo, value_of(table, mask_of(trick)), "score", ignorable=False)
            trick = []


FORMAT = Format("heartsgym", _detect, _read)
