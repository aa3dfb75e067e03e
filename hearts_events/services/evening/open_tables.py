"""Who is still playing, and so cannot be given another seat.

An open table is an unfinished game that a draw began, or that was started here on the same day.
Each check is made in the write that gives the seat.
"""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from hearts_events import limits
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.errors import RefusedError
from hearts_events.services.keeping.recent_games import audit_stored
from hearts_events.services.keeping.summarising import rebuild_outdated
from hearts_events.store import summaries, tables
from hearts_events.store.connection import Database
from hearts_events.wording import day_in_words


def still_to_play(game: AuditedGame) -> set[str]:
    """Those who have a seat now, or will take one."""
    hands = () if game.ending.winners else (game.hands_in + 1, limits.HANDS_IN_A_GAME)
    return {name for hand in hands for name in game.record.seating.in_hand(hand)}


def refuse_if_seated(
    db: Database, path: Path, names: Iterable[str], day: date | None, but_at: str | None = None
) -> None:
    """With no `day`, only drawn tables count."""
    rebuild_outdated(db)
    wanted = {name.casefold() for name in names}
    at_a_table = set(tables.latest_first(db)) | {
        game.id
        for game in summaries.arrivals(db)
        if day and game.played_on == str(day) and not game.source and not game.kind
    }
    for game in summaries.find(db, summaries.Search(unfinished=True), None, 0):
        if game.id not in at_a_table or game.id == but_at:
            continue
        for name in sorted(still_to_play(audit_stored(db, path, game.id))):
            if name.casefold() in wanted:
                when = f" of {day_in_words(game.date)}" if game.date else ""
                raise RefusedError(
                    f"{name} is still at an open table: {game.title or 'a game'}{when} "
                    f"(game {game.id[:8]}); end or archive that game first"
                )


def check_substitutes(db: Database, path: Path, before: AuditedGame, after: AuditedGame) -> None:
    """For a substitute, and for a player who returns as a substitution is withdrawn."""
    record, was = after.record, before.record
    has_changed = list(was.seating.substitutes.values()) != list(
        record.seating.substitutes.values()
    )
    is_renaming = list(was.details) != list(record.details)
    if not has_changed or is_renaming or before.ending.winners or record.game.source:
        return
    if newcomers := still_to_play(after) - still_to_play(before):
        day = record.played_on if tables.FIELD in record.game.start.extra else None
        refuse_if_seated(db, path, newcomers, day, but_at=record.game.id)
