"""How the kernel is compiled, and where the result is kept."""

import hashlib
import importlib
import inspect
import os
import pkgutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config, event
from numba.extending import intrinsic, overload_method, register_jitable
from platformdirs import user_cache_path

from hearts_events import limits
from hearts_events.game import chances, core
from hearts_events.game.core import ending, points, situations
from hearts_events.kernel.caching import ForgivingCache
from hearts_events.rules import cards, table

F = TypeVar("F", bound=Callable[..., Any])
_CORE = [
    importlib.import_module(f"{core.__name__}.{module.name}")
    for module in pkgutil.iter_modules(core.__path__)
]


def inner(function: F) -> F:
    """For a function that compiled code calls. The interpreter can still run it."""
    return cast(F, register_jitable(forceinline=True, error_model="numpy")(function))


def called(function: F) -> F:
    """As `inner`, for a function too large to be copied into each of its callers."""
    return cast(F, register_jitable(error_model="numpy")(function))


def bare(function: F) -> F:
    """As `called`, for a function that makes no array or list. It is spared counting references,
    and so is all that it calls."""
    return cast(F, register_jitable(error_model="numpy", _nrt=False)(function))


def entry(function: F) -> F:
    """For a function that the interpreter calls. Other threads run while it does."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    if folder := _cache_folder():
        # Numba reads this setting as it makes a cache, and the program may have its own.
        theirs, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled._cache = ForgivingCache(function)
        finally:
            config.CACHE_DIR = theirs
    return cast(F, compiled)


@cache
def _cache_folder() -> Path | None:
    """Named by the source, because Numba would not notice a changed rule in another file."""
    own = sorted(Path(__file__).parent.glob("*.py"))
    rules = [Path(inspect.getfile(module)) for module in (limits, cards, table, chances, *_CORE)]
    source = hashlib.sha256(b"".join(path.read_bytes() for path in (*rules, *own))).hexdigest()
    home = os.environ.get("HEARTS_EVENTS_CACHE") or user_cache_path("hearts-events", False)
    folder = Path(home, f"kernel-{source[:16]}")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return folder
    return None


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, say: Callable[[], object]) -> None:
        self._say: Callable[[], object] | None = say

    def on_start(self, _: object) -> None:
        say, self._say = self._say, None
        if say:
            say()

    def on_end(self, _: object) -> None:
        pass


def announcing(say: Callable[[], object]) -> Any:
    """A context in which `say` is called once, if anything has to be compiled."""
    return event.install_listener("numba:compile", _Announcer(say))


@intrinsic  # type: ignore[untyped-decorator]
def _ones(_: Any, number: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(*args)


@intrinsic  # type: ignore[untyped-decorator]
def _leading_zeros(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


overload_method(numba.types.Integer, "bit_count")(lambda number: lambda number: _ones(number))
overload_method(numba.types.Integer, "bit_length")(
    lambda number: lambda number: 64 - _leading_zeros(number)
)
_LARGE = (points.moon_award, situations.of_hand, situations.of_moon_in_game, situations.of_totals)
for _module in _CORE:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            (called if _module is ending or _function in _LARGE else inner)(_function)
called(chances.chances_before)
called(chances.chances_after)
inner(cards.lowest)
inner(cards.highest)
