"""Who is still playing, and so cannot be given another seat.

An open table is an unfinished game that a draw began, or that was started here on the same day.
Each check is made in the write that gives the seat.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from hearts_events import limits
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.errors import RefusedError
from hearts_events.events import decisions
from hearts_events.services.keeping.recent_games import audit_stored
from hearts_events.services.keeping.summarising import rebuild_outdated
from hearts_events.store import summaries, tables
from hearts_events.store.connection import Database
from hearts_events.wording import day_in_words


def still_to_play(game: AuditedGame) -> set[str]:
    """Those who have a seat now, or will take one."""
    is_over = game.ending.winners or game.archived
    hands = () if is_over else (game.hands_in + 1, limits.HANDS_IN_A_GAME)
    return {name for hand in hands for name in game.record.seating.in_hand(hand)}


def refuse_if_seated(
    db: Database, path: Path, names: Iterable[str], day: date | None, but_at: str | None = None
) -> None:
    """With no `day`, only drawn tables count."""
    drawn = set(tables.latest_first(db))
    if not (drawn or day):
        return
    rebuild_outdated(db)
    wanted = {name.casefold() for name in names}
    at_a_table = drawn | {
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


def check_newcomers(db: Database, path: Path, before: AuditedGame, after: AuditedGame) -> None:
    """For whoever a change seats: by a substitution, by a new name, or by reopening the game."""
    record, had = after.record, {name.casefold() for name in still_to_play(before)}
    newcomers = {name for name in still_to_play(after) if name.casefold() not in had}
    start, stored = record.game.start, record.game.events
    if not newcomers or record.game.source or "computer" in start.extra:
        return
    # To undo a row is no reason to bring back whoever played it.
    if had and before.record.seating.places() == record.seating.places():
        return
    if all(_settles_a_score(each, stored) for each in stored[len(before.record.game.events) :]):
        return
    if tables.FIELD in start.extra:
        refuse_if_seated(db, path, newcomers, record.played_on, but_at=record.game.id)
    elif record.played_on == date.today() or record.details == before.record.details:
        # A name may be mended in a game that was left unfinished long ago.
        refuse_if_seated(db, path, newcomers, None, but_at=record.game.id)


def _settles_a_score(event: decisions.Event, stored: Sequence[decisions.Event]) -> bool:
    """A true score is never refused, even if the game then turns out not to be over."""
    match event:
        case decisions.ScoreCorrected() | decisions.RulesCorrected():
            return True
        case decisions.BaseDecision(by=decisions.SCOREKEEPER):
            return False
        case decisions.DecisionWithdrawn():
            return _settles_a_score(stored[event.seq], stored)
        case decisions.RulingMade():
            return not decisions.is_an_ending(event)
    return isinstance(event, decisions.RecordCorrected)
