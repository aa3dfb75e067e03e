"""What a store knows of a game beyond its events, as a comment line in an exported event log.

A note is written only where an import would otherwise give other standings. The club's settings
have a line of their own.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC
from pathlib import PureWindowsPath
from typing import TypeVar

from pydantic import AwareDatetime, BaseModel

from hearts_events.errors import FormatError
from hearts_events.events.codec import explain
from hearts_events.league.club import Club
from hearts_events.reading.files.document import Document
from hearts_events.services.keeping import club_settings
from hearts_events.store import replacements, summaries
from hearts_events.store.connection import Database
from hearts_events.store.replacements import Replacement

T = TypeVar("T")

_OURS = "# hearts-events "
_MARK = f"{_OURS}store: "
_CLUB_MARK = f"{_OURS}club: "


class _Superseded(BaseModel):
    game: str
    why: replacements.Why
    at: AwareDatetime


class Note(BaseModel):
    game: str
    supersedes: list[_Superseded] = []
    added_at: AwareDatetime | None = None  # Gives an undated game its place in the order of play.
    source: str | None = None  # Tells a demo game from one that counts.

    def replacements(self) -> list[Replacement]:
        return [
            Replacement(
                old.at.astimezone(UTC).isoformat(timespec="microseconds"),
                old.game,
                self.game,
                old.why,
            )
            for old in self.supersedes
        ]


def lines_for(db: Database) -> dict[str, str]:
    """By the game's id. The summaries must be up to date."""
    fields: dict[str, dict[str, object]] = defaultdict(dict)
    superseded = defaultdict(list)
    for row in replacements.every(db):
        superseded[row.new].append({"game": row.old, "why": row.why, "at": row.at})
    for game_id, games in superseded.items():
        fields[game_id]["supersedes"] = games
    stored = summaries.arrivals(db)
    here = sorted(stored, key=lambda game: game.played_on or game.added_at[:10])
    imported_later = sorted(stored, key=lambda game: (not game.played_on, game.played_on or ""))
    for game in stored:
        if not game.played_on and here != imported_later:
            fields[game.id]["added_at"] = game.added_at
        if game.kind == "demo":
            fields[game.id]["source"] = PureWindowsPath(game.source or "").name
    notes = (Note.model_validate({"game": game_id, **own}) for game_id, own in fields.items())
    lines = {note.game: f"{_MARK}{note.model_dump_json(exclude_defaults=True)}\n" for note in notes}
    if stored and (club := club_settings.stored(db)):
        last = stored[-1].id
        lines[last] = f"{lines.get(last, '')}{_CLUB_MARK}{club_settings.as_text(club)}\n"
    return lines


def notes_in(document: Document) -> tuple[dict[str, Note], Club | None]:
    """The notes by game, and the club's settings."""
    blocks = (block for block in document.blocks() if _OURS in block)
    text = "\n".join(line for block in blocks for line in re.findall(f"(?m)^{_OURS}.*$", block))
    notes = {note.game: note for note in _read(text, _MARK, Note.model_validate_json)}
    return notes, next(reversed(_read(text, _CLUB_MARK, club_settings.from_text)), None)


def _read(text: str, mark: str, parse: Callable[[str], T]) -> list[T]:
    texts = re.findall(rf"(?m)^{mark}(.*)$", text)
    try:
        return list(map(parse, texts))
    except ValueError as error:
        raise FormatError(f'a line that begins "{mark}" is damaged: {explain(error)}') from None
