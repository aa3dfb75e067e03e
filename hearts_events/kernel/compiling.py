"""The marks that say how a function is compiled. Only `entry` loads Numba at once."""

import os
import sys
from collections.abc import Callable
from functools import cache, wraps
from types import ModuleType
from typing import Any, TypeVar, cast

from hearts_events.kernel import machine_code

F = TypeVar("F", bound=Callable[..., Any])
_untaught: list[tuple[Callable[..., Any], dict[str, bool]]] = []


def inner(function: F) -> F:
    """For a function that compiled code calls. The interpreter can still run it."""
    return _marked(function, forceinline=True)


def called(function: F) -> F:
    """As `inner`, for a function too large to be copied into each of its callers."""
    return _marked(function)


def bare(function: F) -> F:
    """As `called`, for a function that makes no array or list. It is spared counting references,
    and so is all that it calls."""
    return _marked(function, _nrt=False)


def entry(function: F) -> F:
    """For a function that the interpreter calls. Other threads run while it does."""
    return cast(F, _jit().dispatcher(function))


def quick_entry(function: F) -> F:
    """As `entry`, but once compiled it runs without Numba, which takes longer to load than most
    logs take to check. It must take only contiguous arrays and integers, and give an integer."""

    @cache
    def by_numba() -> Callable[..., Any]:
        return entry(function)

    loaded: dict[object, Callable[..., Any]] = {}

    @wraps(function)
    def call(*arguments: Any) -> Any:
        kinds = machine_code.kinds_of(arguments)
        if kinds not in loaded:
            own = _is_usual() and machine_code.load(
                f"{function.__module__}.{function.__name__}",
                kinds,
                lambda: _jit().object_code(function, arguments),
            )
            loaded[kinds] = own or by_numba()
        return loaded[kinds](*arguments)

    return cast(F, call)


def _is_usual() -> bool:
    """Other systems link in ways of their own, and Numba's settings are for Numba to apply."""
    is_set = any(name.startswith("NUMBA_") for name in os.environ)
    return sys.platform == "linux" and sys.maxsize > 2**32 and not is_set


def _marked(function: F, **options: bool) -> F:
    _untaught.append((function, options))
    if "numba" in sys.modules:
        _jit()
    return function


def _jit() -> ModuleType:
    from hearts_events.kernel import jit

    while _untaught:
        function, options = _untaught.pop()
        jit.teach(function, **options)
    return jit
