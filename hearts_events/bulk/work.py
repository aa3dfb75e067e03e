"""The unit of work: one parcel of pieces, audited. The same code runs wherever it is sent."""

from typing import NamedTuple

from hearts_events.adjudication.adjudicate import adjudicate
from hearts_events.bulk.batch import Batch
from hearts_events.bulk.pieces import Piece
from hearts_events.formats.base import Failure, ReadOptions
from hearts_events.formats.reading import games_in


class Job(NamedTuple):
    parcel: list[Piece]
    options: ReadOptions
    keep: int | None


def run_job(job: Job) -> Batch:
    batch = Batch(job.keep)
    for piece in job.parcel:
        if isinstance(piece, Failure):
            batch.errors.append(piece)
            continue
        for game in games_in(piece, job.options):
            if isinstance(game, Failure):
                batch.errors.append(game)
            else:
                batch.add_game(adjudicate(game))
    return batch
