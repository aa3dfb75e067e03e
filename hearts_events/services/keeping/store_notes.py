"""What a store knows of a game beyond its events, as a comment line in an exported event log.

A note is written only where an import would otherwise give other standings.
"""

import re
from collections import defaultdict
from datetime import UTC
from pathlib import PureWindowsPath

from pydantic import AwareDatetime, BaseModel, ValidationError

from hearts_events.errors import FormatError
from hearts_events.events.codec import explain
from hearts_events.reading.files.document import Document
from hearts_events.store import replacements, summaries
from hearts_events.store.connection import Database
from hearts_events.store.replacements import Replacement

_MARK = "# hearts-events store: "
_A_NOTE = re.compile(rf"^{_MARK}(.*)$", re.MULTILINE)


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
    return {note.game: f"{_MARK}{note.model_dump_json(exclude_defaults=True)}\n" for note in notes}


def notes_in(document: Document) -> dict[str, Note]:
    blocks = (block for _, block in document.numbered_blocks() if _MARK in block)
    texts = [text for block in blocks for text in _A_NOTE.findall(block)]
    try:
        notes = list(map(Note.model_validate_json, texts))
    except ValidationError as error:
        raise FormatError(f'a line that begins "{_MARK}" is damaged: {explain(error)}') from None
    return {note.game: note for note in notes}
