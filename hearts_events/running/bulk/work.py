"""The unit of work: one parcel of pieces, audited. The same code runs wherever it is sent."""

from collections.abc import Callable
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import HeartsError
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.deals import MOST_DEALS, Deals
from hearts_events.explain.untested import Coverage
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.games import games_in
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.bulk.pieces import Piece
from hearts_events.version import VERSION


class Job(NamedTuple):
    parcel: list[Piece]
    options: ReadOptions
    keep: int | None
    screened: bool = False
    seen: int = 0  # The situations that need no more looking for.
    room_for_deals: int = MOST_DEALS
    writes_json: bool = False
    version: str = VERSION


def run_job(job: Job, on_game: Callable[[Game], object] | None = None) -> Batch:
    if job.version != VERSION:
        raise HeartsError(f"a worker has hearts-events {VERSION}, not {job.version}; match them")
    batch = Batch(job.keep, coverage=Coverage(seen=job.seen), deals=Deals(job.room_for_deals))
    batch.written = [] if job.writes_json else None
    for piece in job.parcel:
        if isinstance(piece, Failure):
            batch.errors.append(piece)
            continue
        may_be_empty = piece.document.first_line > 1
        if job.screened:
            from hearts_events.running.bulk.screen import screened

            games = screened(piece, job.options, batch, may_be_empty)
        else:
            games = games_in(piece, job.options, may_be_empty)
        for game in games:
            if isinstance(game, Failure):
                batch.errors.append(game)
            elif isinstance(game, AuditedGame):
                batch.add_game(game)
            else:
                batch.add_game(adjudicate(game))
                if on_game:
                    on_game(game)
    return batch
