"""Carrying decisions over from a game to the version of it that takes its place."""

from collections.abc import Container
from datetime import UTC, datetime

from hearts_events.auditing.admission import admit
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.corrections import apply_corrections
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import RefusedError
from hearts_events.events import decisions as dec
from hearts_events.events.codec import encode_all
from hearts_events.events.descriptions import describe
from hearts_events.events.game import Game
from hearts_events.services.keeping.summarising import save_summary
from hearts_events.store import logged, mending, streams
from hearts_events.store.connection import Database
from hearts_events.wording import count


def in_words(game: Game, seq: int) -> str:
    event = game.events[seq]
    by = f" ({event.by}: {event.reason})" if isinstance(event, dec.BaseDecision) else ""
    return f"seq {seq}, {describe(event, game.players)}{by}"


def carry_over(
    db: Database, old: Game, new: Game, only: Container[int] | None = None
) -> tuple[AuditedGame, str]:
    """Appends each decision whose hands are unchanged. Also gives a clause on what was done."""
    places = mending.unchanged_places(old, new)
    was, game = apply_corrections(old), adjudicate(new)
    in_force = was.in_force()
    waiting = game.corrected.in_force()  # Those of its own that no old decision has matched.
    carried, left = 0, []
    # Those in force come first, as one may have been withdrawn and then made again.
    for seq in sorted(was.decisions, key=lambda seq: seq not in in_force):
        decision = was.decisions[seq]
        if decision.by == logged.IMPORTER or isinstance(decision, dec.DecisionWithdrawn):
            continue
        moved = logged.moved_to(decision, places)
        twin = next((at for at, own in waiting.items() if own == moved), None)
        if twin is not None:
            places[seq] = twin
            del waiting[twin]
        if only is not None and seq not in only:
            continue
        if seq in in_force and twin is None:
            if (
                moved
                and seq not in was.moved
                and _still_applies(decision, old, game, places)
                and (after := _with(game, moved))
            ):
                places[seq] = len(game.record.game.events)
                game, carried = after, carried + 1
            else:
                left.append(seq)
        elif seq not in in_force and twin is not None:
            reason = f"it was withdrawn in game {old.id[:8]}"
            withdrawal = dec.DecisionWithdrawn(seq=twin, by=logged.IMPORTER, reason=reason)
            game = _with(game, withdrawal) or game
    if added := game.record.game.events[len(new.events) :]:
        save_summary(db, game, streams.append(db, new.id, encode_all(added)))
    typed = [seq for seq in logged.by_hand(old) if seq not in was.decisions]
    left += [seq for seq in typed if seq not in places and (only is None or seq in only)]
    said = f"; {count(carried, 'decision')} carried over" if carried else ""
    if left:
        said += "; not carried over: " + "; ".join(in_words(old, seq) for seq in sorted(left))
    return game, said


def _still_applies(
    decision: dec.Event, old: Game, new: AuditedGame, places: Container[int]
) -> bool:
    if isinstance(decision, dec.ScoreCorrected) and decision.totals:
        # Totals depend on the earlier hands too, so all of those must be unchanged.
        end = dec.seq_of(decision.hand) + 1
        return all(seq in places for seq in logged.logged_events(old) if seq <= end)
    if isinstance(decision, dec.PlayerSubstituted) or dec.is_an_ending(decision):
        # These go by the numbers of seats and hands, so neither may have shifted.
        return 0 in places and len(adjudicate(old).entries) == len(new.entries)
    # An archived game was put aside as wrong or unwanted, which its mended copy may not be.
    return not isinstance(decision, dec.GameArchived)


def _with(game: AuditedGame, decision: dec.Event) -> AuditedGame | None:
    try:
        admitted = admit(game, [decision], datetime.now(UTC).replace(microsecond=0))
    except RefusedError:
        return None
    return adjudicate(game.record.game.extended(admitted), game)
