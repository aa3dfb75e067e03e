"""The club's settings in a store, and on their way from one store to another."""

import json
from dataclasses import asdict

from pydantic import TypeAdapter

from hearts_events.errors import HeartsError, StoreError
from hearts_events.events.codec import explain
from hearts_events.league.club import Club
from hearts_events.store import club as table
from hearts_events.store.connection import Database


def as_text(club: Club) -> str:
    return json.dumps(asdict(club))


def from_text(text: str) -> Club:
    """Raises ValueError with a message for people."""
    try:
        return TypeAdapter(Club).validate_json(text)
    except (ValueError, HeartsError) as error:
        raise ValueError(explain(error)) from None


def stored(db: Database) -> Club | None:
    text = table.load(db)
    try:
        return None if text is None else from_text(text)
    except ValueError as error:
        raise StoreError(
            f"the club's settings are damaged ({error}); run `hearts-events club --reset`"
        ) from None


def save(db: Database, club: Club) -> None:
    table.save(db, as_text(club))


def adopt(db: Database, theirs: Club | None, source: str) -> str | None:
    """Ours stay if we have any. Gives what to tell the user, as the standings depend on it."""
    if theirs is None or theirs == (ours := stored(db)):
        return None
    if ours:
        return f"{source} has other settings for the club; those of this store are kept"
    save(db, theirs)
    return f"the club's settings are now those of {source}"
