"""The keys to a store's dashboard, and the links that carry them.

They are in a file of their own, so no copy, backup or export of the store has them. Each change
is one more line of it, so the dashboard and a command can both write without a lock.
"""

import json
import os
import secrets
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hearts_events import permission
from hearts_events.errors import NotAllowedError, RefusedError, StoreError
from hearts_events.permission import Caller, Kind
from hearts_events.services.keeping.store import Store
from hearts_events.wording import excerpt

PARAMETER = "key"
NO_KEY = (
    "this dashboard opens only from a link with a key, and yours is missing or was revoked; "
    "ask the director for a link"
)


class Key(NamedTuple):
    """The `name` is public, and is recorded on decisions. `game` is the id of a scorer's game."""

    name: str
    kind: Kind
    game: str | None
    secret: str


class _Contents(NamedTuple):
    url: str | None
    keys: dict[str, Key]


def keys_file(store: Store) -> Path:
    """Hidden, so that `cp hearts.db*` leaves it behind."""
    path = store.path.resolve()
    return path.with_name(f".{path.name}.keys")


def caller_with(store: Store, secret: str | None) -> Caller:
    given = (secret or "").encode(errors="replace")
    for key in _read(store).keys.values():
        if secrets.compare_digest(key.secret.encode(), given):
            return Caller(key.kind, key.name, key.game)
    raise NotAllowedError(NO_KEY)


def keys_in_use(store: Store) -> list[Key]:
    permission.require_director("give you a link")
    return list(_read(store).keys.values())


def key_for(store: Store, kind: Kind, game: str | None = None) -> Key:
    """The key of that kind, and of that game for a scorer. It is made if there is none."""
    in_use = keys_in_use(store)
    game_id = store.load(game or "").id if kind == "scorer" else None
    for key in in_use:
        if (key.kind, key.game) == (kind, game_id):
            return key
    key = Key(f"{kind}-{secrets.token_hex(3)}", kind, game_id, secrets.token_urlsafe(16))
    _add_line(store, {"made": key._asdict()})
    return key


def revoke(store: Store, name: str) -> None:
    if name not in [key.name for key in keys_in_use(store)]:
        raise RefusedError(f"no key in use is called {excerpt(name)}")
    _add_line(store, {"revoked": name})


def link_to(store: Store, key: Key) -> str:
    """At the address where the dashboard last ran with keys."""
    if (url := _read(store).url) is None:
        raise RefusedError(
            "this store's dashboard has never run with keys, so a link has nowhere to lead; "
            "start it with --address or --public-url first"
        )
    return f"{url}/?{PARAMETER}={key.secret}"


def scorer_link(store: Store, game: str) -> str:
    """The link that keeps this game's score. It is the same one until it is revoked."""
    return link_to(store, key_for(store, "scorer", game))


def hand_on(store: Store, old: str, new: str) -> None:
    """The link that kept one game's score now keeps another's, so a printed code stays good."""
    for key in keys_in_use(store):
        if key.game == old:
            _add_line(store, {"made": key._replace(game=new)._asdict()})


def links_lead_to(store: Store, url: str) -> None:
    permission.require_director("move the dashboard")
    if _read(store).url != url:
        _add_line(store, {"url": url})


def _read(store: Store) -> _Contents:
    path = keys_file(store)
    try:
        return _parsed(path.read_bytes() if path.exists() else b"")
    except OSError as error:
        raise StoreError(f"cannot read the keys in {path}: {error.strerror}") from None
    except (ValueError, TypeError):
        # Passing over the line could bring a revoked key back.
        raise StoreError(
            f"the keys in {path} are damaged; delete that file, which revokes every link"
        ) from None


@lru_cache(maxsize=4)
def _parsed(lines: bytes) -> _Contents:
    """Every message from every phone is checked, and a season's tables make hundreds of keys."""
    url = None
    keys: dict[str, Key] = {}
    for line in lines.splitlines():
        match json.loads(line):
            case {"url": str(latest)}:
                url = latest
            case {"made": dict(fields)} if (key := Key(**fields)).secret:
                keys[key.name] = key
            case {"revoked": str(name)}:
                keys.pop(name, None)
            case _:
                raise ValueError(line)
    return _Contents(url, keys)


def _add_line(store: Store, change: dict[str, object]) -> None:
    path = keys_file(store)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "ab", 0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(json.dumps(change).encode() + b"\n")
            os.fsync(file.fileno())
    except OSError as error:
        raise StoreError(f"cannot keep the keys in {path}: {error.strerror}") from None
