"""Auditing many files in one run."""

from collections.abc import Callable, Sequence
from contextlib import closing

from hearts_events.api.inferring import suggest_rules
from hearts_events.bulk.batch import Batch as Batch
from hearts_events.bulk.pieces import parcels, size_of
from hearts_events.bulk.readings import Reading as Reading
from hearts_events.bulk.work import Job
from hearts_events.bulk.workers import run_jobs
from hearts_events.events.game import Game
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.inputs import Source, identify


def audit_sources(
    sources: Sequence[Source],
    options: ReadOptions,
    batch: Batch,
    progress: Callable[[int], object] | None = None,
    *,
    screen: bool = True,
    processes: int | None = 1,
    scheduler: str | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> Batch:
    """`progress` is told how many bytes are done. The screen serves if no clean game is kept."""
    screened = screen and batch.keep == 0
    jobs = (
        Job(each, options, batch.keep, screened) for each in parcels(identify(sources, options))
    )
    done = 0
    with closing(run_jobs(jobs, processes, scheduler, on_game)) as results:
        for job, result in results:
            batch.merge(result)
            if progress:
                progress(done := done + size_of(job.parcel))
    suggest_rules(sources, options, batch)
    return batch
