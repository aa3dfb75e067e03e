"""Keeps a function that Numba has compiled, and runs it in later processes through LLVM alone.

It is called by Numba's own convention: a place for the result, one for an error, and then each
argument, with an array spread out into its fields.
"""

import ctypes
import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from hearts_events.kernel.keeping import cache_folder
from hearts_events.whole_files import write_whole

Kinds = tuple[tuple[np.dtype[Any], int] | None, ...]
_DIGEST_SIZE = 32
# By NumPy's C API, an array begins with the address of its data. `array.ctypes` is slow to say so.
_DATA, _WORD = object.__basicsize__, ctypes.c_int64
_FROM_THE_C_LIBRARY = ("memcpy", "memmove", "memset")


def kinds_of(arguments: tuple[Any, ...]) -> Kinds:
    return tuple([(a.dtype, a.ndim) if type(a) is np.ndarray else None for a in arguments])


def load(
    name: str, kinds: Kinds, compile_it: Callable[[], tuple[bytes, bytes, str]]
) -> Callable[..., int] | None:
    """None if the code needs more of Numba than its allocator."""
    numba, folder = _numba_folder(), cache_folder()
    versions = (numba / "_version.py").read_bytes(), llvm.llvm_version_info, sys.version
    processor = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    key = hashlib.sha256(repr((kinds, versions, processor)).encode()).digest()
    path = folder and folder / f"{name}-{key.hex()[:16]}.code"
    kept = b""
    with suppress(OSError):
        kept = path.read_bytes() if path else b""
    digest, body = kept[:_DIGEST_SIZE], kept[_DIGEST_SIZE:]
    if digest != hashlib.sha256(key + body).digest():  # Damaged code would be run like any other.
        code, bitcode, symbol = compile_it()
        needs = [each.name for each in llvm.parse_bitcode(bitcode).functions if each.is_declaration]
        body = pickle.dumps((code, symbol, needs))
        with suppress(OSError):
            if path:
                write_whole(path, hashlib.sha256(key + body).digest() + body)
    return _linked(*pickle.loads(body))


def _linked(code: bytes, symbol: str, needs: list[str]) -> Callable[..., int] | None:
    for name in needs:
        if not name.startswith("llvm.") and name not in _FROM_THE_C_LIBRARY:
            if not (address := _allocator().get(name.removeprefix("NRT_"))):
                return None
            llvm.add_symbol(name, address)
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    address = engine.get_function_address(symbol)

    @cache
    def with_words(count: int) -> Any:
        return ctypes.CFUNCTYPE(ctypes.c_int32, *[_WORD] * count)(address)

    def call(*arguments: Any, _owner_of_the_code: object = engine) -> int:
        result, error = _WORD(), _WORD()
        words = [ctypes.addressof(result), ctypes.addressof(error)]
        for each in arguments:
            if type(each) is not np.ndarray:
                words.append(each)
            elif each.flags.c_contiguous:  # It has no owner and no parent that Numba knows of.
                words += 0, 0, each.size, each.itemsize, _WORD.from_address(id(each) + _DATA).value
                words += each.shape + each.strides
            else:
                raise ValueError("the kernel takes only contiguous arrays")
        if with_words(len(words))(*words):
            raise RuntimeError(f"the kernel failed in {symbol}")
        return result.value

    return call


@cache
def _numba_folder() -> Path:
    spec = find_spec("numba")
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def _allocator() -> dict[str, int]:
    """The addresses of the C functions with which Numba's code makes lists and arrays."""
    name, folder = "numba.core.runtime._nrt_python", _numba_folder() / "core" / "runtime"
    module = sys.modules.get(name)
    if module is None and (spec := PathFinder.find_spec(name, [str(folder)])):
        module = module_from_spec(spec)
    return getattr(module, "c_helpers", {})
