"""`heartsgym`: a console log, read through the profile beside this file."""

import re
from collections.abc import Iterator
from importlib.resources import files

from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.files.document import Document

_SIGNS = (
    re.compile(r"player\s{0,9}\d\s{0,9}plays\s{0,9}:", re.IGNORECASE),
    re.compile(
        r"\*\s{0,9}round\s{1,9}over\s{0,9}:\s{0,9}player\s{0,9}\d\s{1,9}wins", re.IGNORECASE
    ),
)


def detect(document: Document, head: str) -> bool:
    """Its plays alone look like those of many programs, whose rules differ."""
    return all(sign.search(head) for sign in _SIGNS)


def read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    from hearts_events.formats.profiles.reading import profile_format

    profile = (files(__package__) / "heartsgym.toml").read_text("utf-8")
    return profile_format(profile).read(document, options)


FORMAT = Format("heartsgym", detect, read)
