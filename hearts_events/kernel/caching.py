"""Numba's cache, made so that whatever is wrong with it only means compiling again."""

import hashlib
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

from hearts_events.whole_files import replacing


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Code is kept with its key and its hash. Numba would run damaged code, or another key's."""

    def save(self, key: object, data: object) -> None:
        code = self._dump((key, data))
        super().save(key, (hashlib.sha256(code).digest(), code))

    def load(self, key: object) -> Any:
        if (kept := super().load(key)) is None:
            return None
        digest, code = kept
        if hashlib.sha256(code).digest() != digest:
            return None
        own_key, data = pickle.loads(code)
        return data if own_key == key else None

    def _load_index(self) -> Any:
        with suppress(Exception):  # A damaged pickle can raise anything.
            return dict(super()._load_index())
        return {}

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[IO[bytes]]:
        with replacing(Path(filepath)) as draft, draft.open("wb") as file:
            yield file


class ForgivingCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: object) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: object, context: object) -> Any:
        with suppress(Exception):
            return super().load_overload(signature, context)
        return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
