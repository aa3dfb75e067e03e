"""Profiles that come in a folder or a zip, beside the logs that they describe."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.settings_files import names_a_file, settings_text
from hearts_events.reading.registry import format_for

# By its look and not by parsing, so that a profile with a mistake is still known for one.
_SIGN = re.compile(r"^[ \t]*(?:\[?[ \t]*patterns?\b|(?:play|scores)[ \t]*=)", re.MULTILINE)
_MOST_TRIED = 5


def is_a_profile(document: Document) -> bool:
    try:
        return names_a_file(document.name) and bool(_SIGN.search(settings_text(document)))
    except FormatError:
        return False


def _format_of(text: str) -> Format:
    return format_for("profile", ReadOptions(profile=text))


class PackedProfile(NamedTuple):
    name: str
    text: str
    mistake: str | None

    def reads(self, log: Document, options: ReadOptions) -> bool:
        try:
            return any(isinstance(each, Draft) for each in _format_of(self.text).read(log, options))
        except (FormatError, ValueError):
            return False


@dataclass
class PackedProfiles:
    _by_folder: dict[PurePath, list[PackedProfile]] = field(default_factory=dict)

    @property
    def found(self) -> list[PackedProfile]:
        return [profile for folder in self._by_folder.values() for profile in folder]

    def add(self, document: Document) -> None:
        text, mistake = settings_text(document), None
        try:
            _format_of(text)
        except FormatError as error:
            mistake = str(error)
        folder = self._by_folder.setdefault(PurePath(document.name).parent, [])
        folder.append(PackedProfile(document.name, text, mistake))

    def beside(self, log: Document) -> list[PackedProfile]:
        """Those in the log's folder or above it: its namesake first, and then the nearest."""
        if not self._by_folder:
            return []
        path = PurePath(log.name)
        above = [each for folder in path.parents for each in self._by_folder.get(folder, ())]
        namesake = f"{path.stem}.toml"
        return sorted(above, key=lambda each: not each.name.endswith(namesake))[:_MOST_TRIED]

    def mistakes(self) -> list[Failure]:
        return [
            Failure(each.name, f"{each.mistake} (no log was read with this profile)")
            for each in self.found
            if each.mistake
        ]
