"""A child process that can never block us, and that is ended with all that it started."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

import psutil

from hearts_events import limits
from hearts_events.errors import HeartsError

_ERROR_LINES, _ERROR_LINE_LENGTH = 12, 300
# Waits until our end of its input closes, which happens even if we are killed outright.
_END_THE_GROUP_AFTER_US = 'read line; kill -s KILL -- "-$0"'


class Child:
    """`on_line` is called from another thread, with each line of output and then with b""."""

    def __init__(self, command: Sequence[str], on_line: Callable[[bytes], None]) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,  # A group of its own, where the system has groups.
                env={**os.environ, "PYTHONUNBUFFERED": "1"},  # It is easy to forget to flush.
            )
        except OSError as error:
            raise HeartsError(f"cannot start {command[0]}: {error.strerror}") from None
        if sys.platform != "win32":
            self._keeper = subprocess.Popen(
                ["/bin/sh", "-c", _END_THE_GROUP_AFTER_US, str(self._process.pid)],
                stdin=pipe,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._to_send: SimpleQueue[bytes] = SimpleQueue()
        self._errors: deque[bytes] = deque(maxlen=_ERROR_LINES)
        _in_background(self._write, self._process.stdin)
        self._readers = (
            _in_background(_read, self._process.stdout, on_line),
            _in_background(_read, self._process.stderr, self._errors.append),
        )

    def send(self, line: bytes) -> None:
        self._to_send.put(line)

    def exit_code(self) -> int | None:
        return self._process.poll()

    def last_errors(self) -> str:
        lines = (line.decode(errors="replace").rstrip() for line in self._errors.copy())
        return "\n".join(line[:_ERROR_LINE_LENGTH] for line in lines if line)

    def end(self, seconds: float = 0) -> int | None:
        """Closes its input, and gives its exit code if it then leaves by itself in time."""
        family = []
        try:
            with suppress(psutil.Error):
                family = psutil.Process(self._process.pid).children(recursive=True)
            self._to_send.put(b"")
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            self._kill(family)

    def _kill(self, family: list[psutil.Process]) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._keeper.kill()
            self._keeper.communicate()
        for process in (self._process, *family):
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        for reader in self._readers:
            reader.join(1)

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:  # A child that stops reading is noticed by its silence.
            while line := self._to_send.get():
                stream.write(line)
                stream.flush()


def _read(stream: IO[bytes], on_line: Callable[[bytes], None]) -> None:
    with stream:
        while line := stream.readline(limits.LINE_LENGTH):
            on_line(line)
    on_line(b"")


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
