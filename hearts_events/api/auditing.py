"""Auditing many files in one run."""

from collections.abc import Callable, Sequence

from hearts_events.api.inferring import suggest_rules
from hearts_events.bulk.batch import Batch
from hearts_events.bulk.pieces import parcels, size_of
from hearts_events.bulk.work import Job, run_job
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.inputs import Source, identify


def audit_sources(
    sources: Sequence[Source],
    options: ReadOptions,
    batch: Batch,
    progress: Callable[[int], object] | None = None,
) -> Batch:
    """`progress` is told how many bytes are done."""
    done = 0
    for parcel in parcels(identify(sources, options)):
        batch.merge(run_job(Job(parcel, options, batch.keep)))
        if progress:
            progress(done := done + size_of(parcel))
    suggest_rules(sources, options, batch)
    return batch
