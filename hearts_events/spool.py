"""A list that only grows, and keeps most of itself on disk, so that memory stays flat."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import IO, Any, Generic, TypeVar

T = TypeVar("T")
_IN_MEMORY = 2_000


class Spool(Generic[T]):
    def __init__(self, items: Iterable[T] = ()) -> None:
        self._latest: list[T] = []
        self._file: IO[bytes] | None = None
        self._places: list[int] = []  # Where each run of items begins in the file.
        self.extend(items)

    def append(self, item: T) -> None:
        self._latest.append(item)
        if len(self._latest) == _IN_MEMORY:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115 (Closed below.)
                weakref.finalize(self, self._file.close)
            self._places.append(self._file.seek(0, os.SEEK_END))
            pickle.dump(self._latest, self._file)
            self._latest = []

    def extend(self, items: Iterable[T]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._places) * _IN_MEMORY + len(self._latest)

    def __iter__(self) -> Iterator[T]:
        for place in self._places:
            assert self._file
            self._file.seek(place)
            yield from pickle.load(self._file)
        yield from self._latest

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, (list(self),)
