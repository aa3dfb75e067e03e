"""The bytes of a growing file or a pipe, as they arrive."""

import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from hearts_events.errors import FormatError
from hearts_events.limits import MEGABYTE

POLL_SECONDS = 0.1
_LEFT_UNREAD = "following was stopped before it had caught up, so the rest was not checked"
_WITNESS = 4096  # So many bytes, at the start and at the end of what was read, must stay the same.


class Restart(NamedTuple):
    """What follows is another log. `why` says what happened to the last."""

    why: str


Feed = Iterator[bytes | Restart | None]  # None comes last, if the log has ended by itself.


def from_file(path: Path, should_stop: Callable[[], bool]) -> Feed:
    """The file is open only for each look, as Windows cannot rotate a log that is held open."""
    followed, seen = path.stat(), _Seen()
    while True:
        is_last_look = should_stop()
        data = _unseen(path, followed, seen)
        if isinstance(data, Restart):
            seen = _Seen()
            yield data
        elif data:
            seen = seen.after(data)
            yield data
        elif (now := _stat(path)) and not os.path.samestat(now, followed):
            followed, seen = now, _Seen()
            yield Restart("was replaced by another file")
        else:
            time.sleep(POLL_SECONDS)
        if is_last_look:
            if (now := _stat(path)) and now.st_size > seen.length + _WITNESS:
                raise FormatError(_LEFT_UNREAD)
            return


class _Seen(NamedTuple):
    length: int = 0
    first: bytes = b""
    last: bytes = b""

    def after(self, data: bytes) -> "_Seen":
        first = self.first + data[: _WITNESS - len(self.first)]
        return _Seen(self.length + len(data), first, (self.last + data)[-_WITNESS:])


def _unseen(path: Path, followed: os.stat_result, seen: _Seen) -> bytes | Restart:
    """A log that was rotated is found under its new name, so that its last lines are read."""
    for place in chain([path], path.parent.glob("*")):
        if (stat := _stat(place)) and os.path.samestat(stat, followed):
            with suppress(FileNotFoundError), place.open("rb") as file:
                if not os.path.samestat(os.fstat(file.fileno()), followed):
                    break
                first = file.read(len(seen.first))
                file.seek(seen.length - len(seen.last))
                if (first, file.read(len(seen.last))) != (seen.first, seen.last):
                    return Restart("was cut or overwritten")
                return file.read(MEGABYTE)
    return b""


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def from_pipe(opened: Callable[[], IO[bytes]], should_stop: Callable[[], bool]) -> Feed:
    """A thread does the waiting, which no signal could end on every system."""
    arrived: queue.Queue[bytes | OSError] = queue.Queue(256)

    def read() -> None:
        try:
            pipe = opened()
            while data := pipe.read(64 * 1024):
                arrived.put(data)
            arrived.put(b"")
        except OSError as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    has_ended = is_last_look = False
    while not (has_ended or is_last_look):
        is_last_look, taken = should_stop(), bytearray()
        with suppress(queue.Empty):
            while len(taken) < MEGABYTE:
                data = arrived.get(timeout=0.005 if taken else POLL_SECONDS)
                if isinstance(data, OSError):
                    raise data
                if not data:
                    has_ended = True
                    break
                taken += data
        if taken:
            yield bytes(taken)
    if has_ended:
        yield None
    elif len(taken) >= MEGABYTE:
        raise FormatError(_LEFT_UNREAD)
