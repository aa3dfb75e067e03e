"""The bytes of a growing file or a pipe, as they arrive."""

import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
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
    """A file that is gone for a while is waited for, as when logs are rotated."""
    file: IO[bytes] = path.open("rb", buffering=0)
    at, first, last = 0, b"", b""
    try:
        while True:
            is_last_look = should_stop()
            why = None
            if (_read(file, 0, len(first)), _read(file, at - len(last), len(last))) != (
                first,
                last,
            ):
                why = "was cut or overwritten"
            elif data := _read(file, at, MEGABYTE):
                at, first = at + len(data), first + data[: _WITNESS - len(first)]
                last = (last + data)[-_WITNESS:]
                yield data
            elif other := _successor(path, file):
                file.close()
                file, why = other, "was replaced by another file"
            else:
                time.sleep(POLL_SECONDS)
            if why:
                at, first, last = 0, b"", b""
                yield Restart(why)
            if is_last_look:
                if _read(file, at + _WITNESS, 1):
                    raise FormatError(_LEFT_UNREAD)
                return
    finally:
        file.close()


def _read(file: IO[bytes], at: int, size: int) -> bytes:
    file.seek(at)
    return file.read(size)


def _successor(path: Path, file: IO[bytes]) -> IO[bytes] | None:
    with suppress(FileNotFoundError):
        if not os.path.samestat(path.stat(), os.fstat(file.fileno())):
            return path.open("rb", buffering=0)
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
