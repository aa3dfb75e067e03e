"""The unit of work: one parcel of pieces, audited. The same code runs wherever it is sent."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hearts_events.auditing.audited_game import adjudicate
from hearts_events.bulk.batch import Batch
from hearts_events.bulk.pieces import Piece
from hearts_events.bulk.readings import Reading
from hearts_events.errors import HeartsError, RulesError
from hearts_events.events.game import Game
from hearts_events.events.rule_sources import settle
from hearts_events.formats.base import Failure, ReadOptions
from hearts_events.formats.inputs import Input
from hearts_events.formats.reading import games_in
from hearts_events.version import VERSION


class Job(NamedTuple):
    parcel: list[Piece]
    options: ReadOptions
    keep: int | None
    screened: bool = False
    version: str = VERSION


def run_job(job: Job, on_game: Callable[[Game], object] | None = None) -> Batch:
    if job.version != VERSION:
        raise HeartsError(f"a worker has hearts-events {VERSION}, not {job.version}; match them")
    batch = Batch(job.keep)
    for piece in job.parcel:
        if isinstance(piece, Failure):
            batch.errors.append(piece)
            continue
        left = _screened(piece, job.options, batch) if job.screened else piece
        may_be_empty = left is not piece or piece.document.first_line > 1
        for game in games_in(left, job.options, may_be_empty):
            if isinstance(game, Failure):
                batch.errors.append(game)
            else:
                batch.add_game(adjudicate(game))
                if on_game:
                    on_game(game)
    return batch


def _screened(piece: Input, options: ReadOptions, batch: Batch) -> Input:
    """Counts the clean trajectories, and gives what is left with its line numbers unchanged."""
    document = piece.document
    if piece.format != "openspiel" or not document.is_piece:
        return piece
    from hearts_events.bulk.screen import covers, screen
    from hearts_events.formats.openspiel.actions import IMPLIED, SEATS

    try:
        rules = settle(SEATS, None, None, IMPLIED, options.rules).rules
    except RulesError:
        return piece
    data = document.data()
    clean = screen(rules, data).lines.tolist() if covers(rules) else []
    if not clean:
        return piece
    batch.add_clean_hands(len(clean))
    batch.add_reading(Reading(document.name, piece.format, document.encoding))
    lines = data.split(b"\n")
    for number in clean:
        lines[number] = b""
    return piece._replace(document=replace(document, content=b"\n".join(lines)))
