"""One browser's kept values on disk, in a folder that only its owner can read."""

import hashlib
import json
import os
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_state_path

from hearts_events.limits import MEGABYTE, UPLOAD
from hearts_events.permission import Caller
from hearts_events.services.logs.files import write_whole
from hearts_events.version import VERSION

from .kept_json import as_json, from_json

DAYS_KEPT = 7
SECONDS_KEPT = DAYS_KEPT * 24 * 3600
_VALUES = "values"


class Room(NamedTuple):
    """Bytes for one browser's values and for its uploads, and what all browsers may take."""

    values: int
    uploads: int
    browsers: int
    in_all: int


# Each kind of key has its own room, so a crowd of viewers cannot push out a director's work.
_FOR_GUESTS = Room(values=64_000, uploads=0, browsers=200, in_all=10 * MEGABYTE)
ROOM = {
    "director": Room(values=5 * MEGABYTE, uploads=2 * UPLOAD, browsers=50, in_all=3 * UPLOAD),
    "scorer": _FOR_GUESTS,
    "viewer": _FOR_GUESTS,
}
_one_writer = threading.Lock()


def _home() -> Path:
    named = os.environ.get("HEARTS_EVENTS_KEPT")
    return Path(named) if named else user_state_path("hearts-events", False) / "kept"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class KeptFiles:
    """`only_in_memory` names the values that the last save could not write."""

    def __init__(self, store: Path, browser: str, caller: Caller) -> None:
        whose = _digest(json.dumps([str(store.resolve()), browser, caller.key]).encode())
        self._folder, self._room = _home() / caller.kind / whose, ROOM[caller.kind]
        self._names: dict[bytes, str] = {}  # So that an upload is hashed once.
        self._written = b"{}"
        self.only_in_memory: set[str] = set()

    def load(self) -> dict[str, Any]:
        """What is damaged, too old or from another version is passed over."""
        try:
            seal, _, text = (self._folder / _VALUES).read_bytes().partition(b"\n")
            if seal != _seal(text) or _is_too_old(self._folder):
                return {}
        except OSError:
            return {}
        self._written, values = text, {}
        uploads: dict[str, bytes] = {}
        for key, data in json.loads(text).items():
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                values[key] = from_json(data, lambda name: self._upload(name, uploads))
        return values

    def _upload(self, name: str, read: dict[str, bytes]) -> bytes:
        if name not in read:
            if _digest(content := (self._folder / name).read_bytes()) != name:
                (self._folder / name).unlink()
                raise ValueError("a kept upload is damaged")
            read[name] = content
        return read[name]

    def save(self, values: dict[str, Any]) -> None:
        """Writes only after a change. With a full or read-only disk, values stay in memory."""
        with _one_writer:
            entries, uploads = self._what_fits(values)
            text = json.dumps(entries, sort_keys=True).encode()
            self._names, self.only_in_memory = uploads, values.keys() - entries.keys()
            try:
                if text != self._written:
                    self._write(text, uploads)
                    self._written = text
                    sweep()
            except OSError:
                self.only_in_memory = set(values)

    def _what_fits(self, values: dict[str, Any]) -> tuple[dict[str, Any], dict[bytes, str]]:
        """The smallest first, so that one huge value does not crowd out the rest."""
        found = []
        for key, value in list(values.items()):
            with suppress(TypeError):
                data, own = self._encoded(value)
                found.append((len(json.dumps({key: data})), key, data, own))
        entries, uploads, used = {}, dict[bytes, str](), 0
        for size, key, data, own in sorted(found):
            uploaded = sum(map(len, uploads | own)) if own else 0
            if used + size <= self._room.values and uploaded <= self._room.uploads:
                entries[key], used = data, used + size
                uploads |= own
        return entries, uploads

    def _encoded(self, value: Any) -> tuple[Any, dict[bytes, str]]:
        own: dict[bytes, str] = {}

        def name_of(content: bytes) -> str:
            own[content] = self._names.get(content) or _digest(content)
            return own[content]

        return as_json(value, name_of), own

    def _write(self, text: bytes, uploads: dict[bytes, str]) -> None:
        if text == b"{}":
            shutil.rmtree(self._folder, ignore_errors=True)
            return
        for folder in (_home(), self._folder.parent, self._folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        for content, name in uploads.items():
            if not (self._folder / name).exists():
                _write_privately(self._folder / name, content)
        _write_privately(self._folder / _VALUES, _seal(text) + b"\n" + text)
        for name in {file.name for file in self._folder.iterdir()} - {_VALUES, *uploads.values()}:
            (self._folder / name).unlink()


def _seal(text: bytes) -> bytes:
    return f"{VERSION} {_digest(text)}".encode()


def _write_privately(path: Path, content: bytes) -> None:
    path.touch(0o600)  # Its replacement takes this mode.
    try:
        write_whole(path, content)
    except OSError:
        path.unlink()
        raise


def _is_too_old(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > SECONDS_KEPT


def sweep() -> None:
    """Deletes the folders that are too old, and then the oldest until the rest have room."""
    for kind, room in ROOM.items():
        with suppress(OSError):  # Another dashboard may be sweeping too.
            ours = (_home() / kind).glob("[0-9a-f]" * 64)
            used = 0
            for place, folder in enumerate(sorted(ours, key=os.path.getmtime, reverse=True)):
                size = sum(file.stat().st_size for file in folder.iterdir())
                if place >= room.browsers or used + size > room.in_all or _is_too_old(folder):
                    shutil.rmtree(folder)
                else:
                    used += size
