"""The summaries that lists are made from, worked out from a game's adjudication."""

from hearts_events.auditing.audited_game import AuditedGame, adjudicate
from hearts_events.auditing.ledger import Takings
from hearts_events.game.ending import by_seat
from hearts_events.store import streams, summaries
from hearts_events.store.connection import Database


def save_summary(db: Database, game: AuditedGame, head: str) -> None:
    """Not from the report, whose row for each hand would make every append slower."""
    record, events, winners = game.record, game.record.game.events, game.ending.winners
    played_at = events[0].at or (events[1].at if len(events) > 1 else None)
    day = record.game.start.played_on or (played_at.date() if played_at else None)
    totals = by_seat(record.rules, game.official_totals)
    summary = summaries.GameSummary(
        id=record.game.id,
        title=record.game.title,
        players=list(record.players),
        rules=record.rules.name,
        verdict=game.verdict,
        findings=len(game.findings),
        hands=len(game.entries),
        totals=None if totals is None else list(totals),
        finished=bool(winners),
        winners=list(winners),
        archived=game.archived,
        date=day.isoformat() if day else None,
        events=len(events),
        head=head,
    )
    counted = game.counted
    takings = counted[-1].takings if counted else (Takings(),) * len(record.players)
    players = [
        summaries.PlayerRecord(name, 1, int(seat in winners), *takings[seat])
        for seat, name in enumerate(record.players)
    ]
    summaries.save(db, summary, players, "computer" * ("computer" in events[0].extra))


def rebuild_outdated(db: Database) -> None:
    outdated = summaries.outdated(db)
    summaries.ensure_tables(db)
    for game_id in outdated:
        save_summary(db, adjudicate(streams.load(db, game_id)), streams.last_event(db, game_id)[1])
