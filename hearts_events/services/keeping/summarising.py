"""The summaries that lists are made from, worked out from a game's adjudication."""

from functools import lru_cache
from pathlib import PureWindowsPath

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding, Unchecked, Verdict
from hearts_events.auditing.passes import adjudicate
from hearts_events.game.ending import by_seat
from hearts_events.league.results import result_from, result_of
from hearts_events.reading.base import ReadOptions
from hearts_events.services.keeping.intake import Checked
from hearts_events.services.logs.demo_files import demo_documents
from hearts_events.services.logs.games import Game, read_all
from hearts_events.store import streams, summaries
from hearts_events.store.connection import Database
from hearts_events.views.verdict import is_under_way


def save_summary(db: Database, game: Checked, head: str) -> None:
    """Not from the report, whose row for each hand would make every append slower."""
    record, decisions = game.corrected.record, game.corrected.in_force().values()
    findings: list[Finding] = []
    unchecked: list[Unchecked] = []
    if isinstance(game, AuditedGame):
        winners, hands, result = game.ending.winners, len(game.entries), result_of(game)
        findings, unchecked = game.findings, game.unchecked
    else:
        winners, hands, outcomes = game.winners, len(game.run), list(game.run.outcomes())
        result = result_from(record, outcomes, winners, game.official_totals, disputed=False)
    totals = by_seat(record.rules, game.official_totals)
    summary = summaries.GameSummary(
        id=record.game.id,
        title=record.title,
        players=list(record.players),
        rules=record.rules.name,
        verdict=Verdict(findings, unchecked).word,
        findings=len(findings),
        hands=hands,
        totals=None if totals is None else list(totals),
        finished=bool(winners),
        winners=list(winners),
        archived=isinstance(game, AuditedGame) and game.archived,
        date=result.played_on,
        played_on=result.played_on,
        rulings=sum(each.type == "ruling_made" for each in decisions),
        events=len(record.game.events),
        head=head,
        under_way=not findings and is_under_way(unchecked),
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
