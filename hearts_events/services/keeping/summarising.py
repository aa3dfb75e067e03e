"""The summaries that lists are made from, worked out from a game's adjudication."""

from functools import lru_cache
from pathlib import PureWindowsPath

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.game.ending import by_seat
from hearts_events.league.results import result_of
from hearts_events.reading.base import ReadOptions
from hearts_events.services.logs.demo_files import demo_documents
from hearts_events.services.logs.games import Game, read_all
from hearts_events.store import streams, summaries
from hearts_events.store.connection import Database
from hearts_events.views.verdict import is_under_way


def save_summary(db: Database, game: AuditedGame, head: str) -> None:
    """Not from the report, whose row for each hand would make every append slower."""
    record, events, winners = game.record, game.record.game.events, game.ending.winners
    result = result_of(game)
    totals = by_seat(record.rules, game.official_totals)
    summary = summaries.GameSummary(
        id=record.game.id,
        title=record.title,
        players=list(record.players),
        rules=record.rules.name,
        verdict=game.verdict,
        findings=len(game.findings),
        hands=len(game.entries),
        totals=None if totals is None else list(totals),
        finished=bool(winners),
        winners=list(winners),
        archived=game.archived,
        date=result.played_on,
        played_on=result.played_on,
        rulings=sum(each.type == "ruling_made" for each in game.corrected.in_force().values()),
        events=len(events),
        head=head,
        under_way=not game.findings and is_under_way(game.unchecked),
    )
    renamed = any(details.players or details.substitutes for details in record.details)
    summaries.save(db, summary, record.seating.people(), result, _kind(record.game), renamed)


def _kind(game: Game) -> str:
    if "computer" in game.start.extra:
        return "computer"
    return "demo" if game.id in _demo_ids(PureWindowsPath(game.source or "").name) else ""


@lru_cache(maxsize=64)
def _demo_ids(file_name: str) -> set[str]:
    documents = [each for each in demo_documents() if each.name == file_name]
    return {game.id for game in read_all(documents, ReadOptions())}


def rebuild_outdated(db: Database) -> None:
    outdated = summaries.outdated(db)
    summaries.ensure_tables(db)
    for game_id in outdated:
        summaries.drop(db, game_id)
        if streams.exists(db, game_id):
            game = adjudicate(streams.load(db, game_id))
            save_summary(db, game, streams.last_event(db, game_id)[1])
