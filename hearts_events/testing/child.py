"""A child process whose output never blocks us, and that is ended with all that it started."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from select import select
from time import monotonic
from typing import IO, Any

import psutil

from hearts_events import limits
from hearts_events.errors import HeartsError

_CHUNK = 65_536
_SECONDS_BETWEEN_LOOKS = 0.1
_ERROR_LINES, _ERROR_LINE_LENGTH = 12, 300
# It is easy to forget to flush, and the order of a set would change from run to run.
_PYTHON_SETTINGS = {"PYTHONUNBUFFERED": "1", "PYTHONHASHSEED": "0"}
# Waits until our end of its input closes, which happens even if we are killed outright.
_END_THE_GROUP_AFTER_US = 'read line; kill -s KILL -- "-$0"'


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,  # A group of its own, where the system has groups.
                env=_PYTHON_SETTINGS | dict(os.environ),
            )
        except OSError as error:
            raise HeartsError(f"cannot start {command[0]}: {error.strerror}") from None
        assert self._process.stdin and self._process.stdout
        self._input = self._process.stdin
        if sys.platform != "win32":
            os.set_blocking(self._input.fileno(), False)
            self._keeper = subprocess.Popen(
                ["/bin/sh", "-c", _END_THE_GROUP_AFTER_US, str(self._process.pid)],
                stdin=pipe,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._output = _waitable(self._process.stdout)
        self._unread = b""
        self._errors: deque[bytes] = deque(maxlen=_ERROR_LINES)
        self._error_reader = _in_background(self._read_errors, self._process.stderr)

    def send(self, line: bytes) -> None:
        with suppress(OSError):  # A child that has stopped reading is noticed by its silence.
            os.write(self._input.fileno(), line)

    def read_line(self, deadline: float) -> bytes | None:
        """None at the deadline, and b"" once its output has ended."""
        has_exited = False
        while b"\n" not in self._unread and len(self._unread) < limits.LINE_LENGTH:
            if (left := deadline - monotonic()) <= 0:
                return None
            if select([self._output], [], [], min(left, _SECONDS_BETWEEN_LOOKS))[0]:
                if not (chunk := self._output.read(_CHUNK)):
                    break
                self._unread += chunk
            elif has_exited:  # A process that it started holds its output open.
                break
            else:
                has_exited = self._process.poll() is not None
        line, newline, self._unread = self._unread.partition(b"\n")
        return line + newline

    def last_errors(self) -> str:
        lines = (line.decode(errors="replace").rstrip() for line in self._errors.copy())
        return "\n".join(line[:_ERROR_LINE_LENGTH] for line in lines if line)

    def end(self, seconds: float = 0) -> int | None:
        """Closes its input, and gives its exit code if it then leaves by itself in time."""
        family = []
        try:
            with suppress(psutil.Error):
                family = psutil.Process(self._process.pid).children(recursive=True)
            self._input.close()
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
        self._error_reader.join(1)
        self._output.close()

    def _read_errors(self, stream: Any) -> None:
        with BufferedReader(stream) as lines:
            while line := lines.readline(_CHUNK):
                self._errors.append(line)


def _waitable(pipe: IO[bytes]) -> Any:
    """Windows can wait only on a socket. Elsewhere, a thread would double an answer's cost."""
    if sys.platform != "win32":
        return pipe
    ours, theirs = socket.socketpair()

    def copy() -> None:
        with suppress(OSError), pipe, theirs:
            while chunk := pipe.read(_CHUNK):
                theirs.sendall(chunk)

    _in_background(copy)
    with ours:  # It stays open until the file is closed.
        return ours.makefile("rb", buffering=0)


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
