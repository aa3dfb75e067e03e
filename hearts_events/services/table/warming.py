"""Getting the engine ready while the dashboard starts, so that its first use need not wait."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from hearts_events.services.table.reviewing import prepare_engine

_PREPARING = "The computer player is getting ready. The first time, that takes about half a minute."
_COMPILE = f"from {prepare_engine.__module__} import prepare_engine; prepare_engine(str)"
_UNNOTICED_SECONDS = 1
_LOADING_SECONDS = 3

_idle = Event()
_idle.set()


@contextmanager
def warming_up() -> Iterator[None]:
    """Another process compiles, as a thread would slow every page and could not be stopped."""
    quiet = subprocess.DEVNULL  # If it fails, the engine's first use tries again, and says why.
    command = [sys.executable, "-P", "-c", _COMPILE]
    compiler = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    _idle.clear()
    Thread(target=_load_after, args=(compiler,), daemon=True).start()
    try:
        yield
    finally:
        compiler.kill()
        _idle.wait(_LOADING_SECONDS)


def _load_after(compiler: subprocess.Popen[bytes]) -> None:
    try:
        if compiler.wait() == 0:
            prepare_engine(str)
    finally:
        _idle.set()


def wait_for_engine(say: Callable[[str], object]) -> None:
    """As `prepare_engine`, but it does not repeat what `warming_up` is doing."""
    if not _idle.wait(_UNNOTICED_SECONDS):
        say(_PREPARING)
        _idle.wait()
    prepare_engine(say)
