"""Numba, taught the rules. Importing this takes a quarter of a second, so it waits until needed."""

import inspect
import platform
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import config, event
from numba.extending import intrinsic, overload_method, register_jitable

from hearts_events.game import chances
from hearts_events.game.core import ending, points, situations
from hearts_events.kernel.caching import ForgivingCache
from hearts_events.kernel.keeping import CORE, announce, cache_folder
from hearts_events.rules import cards

Function = Callable[..., Any]


def teach(function: Function, **options: bool) -> None:
    register_jitable(error_model="numpy", **options)(function)


def dispatcher(function: Function) -> Any:
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    if folder := cache_folder():
        # Numba reads this setting as it makes a cache, and the program may have its own.
        theirs, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled._cache = ForgivingCache(function)
        finally:
            config.CACHE_DIR = theirs
    return compiled


def object_code(function: Function, arguments: tuple[Any, ...]) -> tuple[bytes, bytes, str]:
    """The function for arguments like these: its machine code, its bitcode and its symbol."""
    signature = numba.int64(*map(numba.typeof, arguments))
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(signature, error_model="numpy", **unwrapped)(function)
    (result,) = compiled.overloads.values()
    code, bitcode = result.library.serialize_using_object_code()[2]
    return code, bitcode, result.fndesc.llvm_func_name


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        announce()

    def on_end(self, _: object) -> None:
        pass


@intrinsic  # type: ignore[untyped-decorator]
def _ones(_: Any, number: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(*args)


@intrinsic  # type: ignore[untyped-decorator]
def _leading_zeros(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


if platform.machine() == "x86_64":
    # LLVM would turn some choices back into branches, which nothing predicts where cards decide.
    llvm.set_option("", "-x86-cmov-converter=false")
event.register("numba:compile", _Announcer())
overload_method(numba.types.Integer, "bit_count")(lambda number: lambda number: _ones(number))
overload_method(numba.types.Integer, "bit_length")(
    lambda number: lambda number: 64 - _leading_zeros(number)
)
_LARGE = (points.moon_award, situations.of_hand, situations.of_moon_in_game, situations.of_totals)
for _module in CORE:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            teach(_function, forceinline=_module is not ending and _function not in _LARGE)
teach(chances.chances_before)
teach(chances.chances_after)
teach(cards.lowest, forceinline=True)
teach(cards.highest, forceinline=True)
