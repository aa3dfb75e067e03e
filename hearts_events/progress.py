"""Long work says how far it is, to whoever is watching. With no watcher, nothing happens."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")
# A shorter game is over too soon to be worth following hand by hand.
LONG_GAME = 200


class Step(NamedTuple):
    """Such as "hand", 7, 12. `of` is None if the worker does not know it."""

    what: str
    number: int
    of: int | None


_watcher: ContextVar[Callable[[Step], object] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Callable[[Step], object]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tell(what: str, number: int, of: int | None = None) -> None:
    if watcher := _watcher.get():
        watcher(Step(what, number, of))


def counted(what: str, items: Collection[T]) -> Iterator[T]:
    for number, item in enumerate(items, start=1):
        tell(what, number, len(items))
        yield item
