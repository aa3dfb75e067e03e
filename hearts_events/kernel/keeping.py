"""Where compiled code is kept, and who is told when there is none to be found."""

import hashlib
import importlib
import inspect
import os
import pkgutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from hearts_events import limits
from hearts_events.game import chances, core
from hearts_events.rules import cards, table

CORE = [
    importlib.import_module(f"{core.__name__}.{module.name}")
    for module in pkgutil.iter_modules(core.__path__)
]
_waiting: dict[object, Callable[[], object]] = {}


@cache
def cache_folder() -> Path | None:
    """Named by the source, because Numba would not notice a changed rule in another file."""
    own = sorted(Path(__file__).parent.glob("*.py"))
    rules = [Path(inspect.getfile(module)) for module in (limits, cards, table, chances, *CORE)]
    source = hashlib.sha256(b"".join(path.read_bytes() for path in (*rules, *own))).hexdigest()
    home = os.environ.get("HEARTS_EVENTS_CACHE") or user_cache_path("hearts-events", False)
    folder = Path(home, f"kernel-{source[:16]}")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return folder
    return None


@contextmanager
def announcing(say: Callable[[], object]) -> Iterator[None]:
    """A context in which `say` is called once, if anything has to be compiled."""
    _waiting[ticket := object()] = say
    try:
        yield
    finally:
        _waiting.pop(ticket, None)


def announce() -> None:
    for ticket in list(_waiting):
        if say := _waiting.pop(ticket, None):
            say()
