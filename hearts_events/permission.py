"""Who is calling, and what they may do. The store and the operations ask here before they act.

Commands and programs may do anything. A dashboard that needs keys says whose key each call has.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Literal, NamedTuple

from hearts_events.errors import NotAllowedError

Kind = Literal["director", "scorer", "viewer"]


class Caller(NamedTuple):
    """`key` is the public name of the caller's key, and `game` is the id of a scorer's game."""

    kind: Kind
    key: str | None = None
    game: str | None = None


# Asked at every check, so that a revoked key stops at once. It raises NotAllowedError for nobody.
Identify = Callable[[], Caller]

_LIMITS = {"scorer": "can only keep the score of its own game", "viewer": "can only read"}
_in_this_call: ContextVar[Identify | None] = ContextVar("caller", default=None)
_otherwise: Identify = partial(Caller, "director")


def identify_by_default(identify: Identify) -> None:
    """For a server, in which a call that is outside `calling_as` must not pass for the owner's."""
    global _otherwise
    _otherwise = identify


@contextmanager
def calling_as(identify: Identify) -> Iterator[None]:
    token = _in_this_call.set(identify)
    try:
        yield
    finally:
        _in_this_call.reset(token)


def caller() -> Caller:
    return (_in_this_call.get() or _otherwise)()


def is_director() -> bool:
    """For a page, to leave out what would be refused."""
    return caller().kind == "director"


def refusal(action: str) -> NotAllowedError:
    limit = _LIMITS[caller().kind]
    return NotAllowedError(f"your link {limit}; ask the director to {action}")


def require_director(action: str) -> None:
    """`action` ends the sentence "ask the director to ..."."""
    if not is_director():
        raise refusal(action)


def require_every_game() -> None:
    if caller().kind == "scorer":
        raise refusal("show you the other games")


def require_game(id_or_its_start: str) -> None:
    if not (caller().game or "").startswith(id_or_its_start):
        require_every_game()
