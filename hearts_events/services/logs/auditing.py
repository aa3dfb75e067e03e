"""Auditing many files in one run."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing

from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.causes import Diagnosis as Diagnosis
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.inputs import Source, identify
from hearts_events.running.bulk.batch import Batch as Batch
from hearts_events.running.bulk.pieces import look_ahead, parcels, size_of
from hearts_events.running.bulk.readings import Reading as Reading
from hearts_events.running.bulk.work import Job
from hearts_events.running.bulk.workers import run_jobs
from hearts_events.services.logs.inferring import suggest_rules

_COMPILING = "Compiling the check for large logs. It happens once, and takes some seconds."


def announcing_a_compile(say: Callable[[str], object]) -> AbstractContextManager[None]:
    from hearts_events.kernel.keeping import announcing

    return announcing(lambda: say(_COMPILING))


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
    say: Callable[[str], object] = lambda said: None,
) -> Batch:
    """`progress` is told how many bytes are done, and `say` of a wait for the compiler.

    `on_game` is told of each game that the screen has not passed.
    """
    is_large, work = look_ahead(parcels(identify(sources, options), scheduler is not None))
    screened = screen and is_large
    writes_json = batch.keep is None and batch.sink is not None
    # A job keeps no more reports than the batch has room for when the job is sent.
    jobs = (
        Job(
            each,
            options,
            batch.room(),
            screened,
            batch.coverage.seen,
            batch.deals.room,
            writes_json,
        )
        for each in work
    )
    done = 0
    with ExitStack() as stack:
        if screened:
            stack.enter_context(announcing_a_compile(say))
        results = stack.enter_context(closing(run_jobs(jobs, processes, scheduler, on_game)))
        for job, result in results:
            batch.merge(result)
            if progress:
                progress(done := done + size_of(job.parcel))
    suggest_rules(sources, options, batch)
    return batch
