"""The summaries that lists are made from, worked out from a game's adjudication."""

from hearts_events.auditing.audited_game import AuditedGame, adjudicate
from hearts_events.rules.cards import QUEEN_OF_SPADES
from hearts_events.store import streams, summaries
from hearts_events.store.connection import Database


def save_summary(db: Database, game: AuditedGame, head: str) -> None:
    report, events = game.report, game.record.game.events
    played_at = events[0].at or (events[1].at if events[1:] else None)
    summary = summaries.GameSummary(
        id=report.id,
        title=report.title,
        players=report.players,
        rules=report.rules_name,
        verdict=report.verdict,
        findings=len(report.findings),
        hands=len(report.hands),
        totals=report.totals.official,
        finished=report.finished,
        winners=report.winners,
        archived=report.archived,
        date=played_at.date().isoformat() if played_at else None,
        events=len(events),
        head=head,
    )
    scored = [(e, e.ruled.points) for e in game.counted if e.ruled.points and not e.ruled.void]
    hauls = [entry.hand.haul for entry, _ in scored if entry.hand.haul]
    players = [
        summaries.PlayerRecord(
            name=name,
            games=1,
            wins=int(seat in report.winners),
            hands=len(scored),
            points=sum(points[seat] for _, points in scored),
            moons=sum(entry.shooter == seat for entry, _ in scored),
            queens=sum(bool(haul.cards[seat] & QUEEN_OF_SPADES) for haul in hauls),
        )
        for seat, name in enumerate(report.players)
    ]
    summaries.save(db, summary, players)


def rebuild_outdated(db: Database) -> None:
    outdated = summaries.outdated(db)
    summaries.ensure_tables(db)
    for game_id in outdated:
        save_summary(db, adjudicate(streams.load(db, game_id)), streams.last_event(db, game_id)[1])
