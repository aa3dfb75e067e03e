"""Where jobs run: here, in a pool of processes, or on a Dask cluster. Results keep their order."""

import gc
import mmap
import os
import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hearts_events import limits
from hearts_events.errors import HeartsError
from hearts_events.events.game import Game
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.bulk.work import Job, run_job

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# Starting a pool costs about as much as auditing this many parcels.
_SMALL, _SMALL_IF_SCREENED = 3, 12
_MOST_BY_DEFAULT = 8
_NO_RESULT = "so the work is incomplete and there is no result"
_OUT_FOR_A_WORKER = 2  # Only a few tasks are out at a time, so memory does not grow with the input.
_TRAY_SIZE = 8 * limits.MEGABYTE
_trays: Sequence[mmap.mmap] = ()  # In a worker, the memory that it shares with its parent.
_Task = TypeVar("_Task")
_Done = TypeVar("_Done")


class _Workers(NamedTuple):
    """`trouble` says what is wrong, if waiting longer would be in vain.

    Tasks are left in the `trays` in turn, if there are any, as a pipe is slow to carry megabytes.
    """

    executor: "Executor"
    size: int
    trouble: Callable[[], str | None] = lambda: None
    trays: Sequence[mmap.mmap] = ()


def run_jobs(
    jobs: Iterable[Job],
    processes: int | None,
    scheduler: str | None,
    on_game: Callable[[Game], object] | None = None,
) -> Generator[tuple[Job, Batch], None, None]:
    """`on_game` is told of each game, if the jobs run in this process."""
    jobs = iter(jobs)
    processes = processes or min(os.cpu_count() or 1, _MOST_BY_DEFAULT)
    if scheduler is None and processes > 1:
        first = list(islice(jobs, 1))
        small = _SMALL
        if first and first[0].screened:
            # The workers are then forked with the kernel loaded, or find it compiled.
            yield first[0], run_job(first.pop(), on_game)
            small = _SMALL_IF_SCREENED
        first += islice(jobs, small + 1 - len(first))
        processes, jobs = processes if len(first) > small else 1, chain(first, jobs)
    if scheduler is None and processes == 1:
        yield from ((job, run_job(job, on_game)) for job in jobs)
        return
    yield from on_workers(run_job, jobs, processes, scheduler)


def on_workers(
    work: Callable[[_Task], _Done], tasks: Iterable[_Task], processes: int, scheduler: str | None
) -> Generator[tuple[_Task, _Done], None, None]:
    with _pool(processes) if scheduler is None else _cluster(scheduler) as workers:
        waiting: deque[tuple[_Task, Future[_Done]]] = deque()
        for number, task in enumerate(chain(tasks, [None])):
            if task is not None:
                waiting.append((task, _send(work, task, number, workers)))
            while len(waiting) > (0 if task is None else _OUT_FOR_A_WORKER * workers.size):
                sent, future = waiting.popleft()
                yield sent, _result(future, workers)


def _send(
    work: Callable[[_Task], _Done], task: _Task, number: int, workers: _Workers
) -> "Future[_Done]":
    if workers.trays:
        tray = workers.trays[number := number % len(workers.trays)]
        tray.seek(0)
        with suppress(ValueError):  # It does not fit.
            pickle.dump(task, tray)
            return workers.executor.submit(_from_tray, work, number)
    return workers.executor.submit(work, task)


def _from_tray(work: Callable[[Any], _Done], number: int) -> _Done:
    return work(pickle.loads(_trays[number]))


def _result(future: "Future[_Done]", workers: _Workers) -> _Done:
    while True:
        try:
            return future.result(timeout=1)
        except TimeoutError:
            if trouble := workers.trouble():
                raise HeartsError(f"{trouble}, {_NO_RESULT}") from None


@contextmanager
def _pool(processes: int) -> Iterator[_Workers]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    # A fork starts at once, and is safe only on Linux with no other thread running.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    most_out = _OUT_FOR_A_WORKER * processes + 1
    trays = [mmap.mmap(-1, _TRAY_SIZE) for _ in range(most_out if method == "fork" else 0)]
    context = multiprocessing.get_context(method)
    pool = ProcessPoolExecutor(processes, context, _start_worker, (trays,))
    try:
        yield _Workers(pool, processes, trays=trays)
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if sys.version_info < (3, 11, 5):  # Debian 12's Python would write to dead workers forever.
            pool._call_queue._reader.close()  # type: ignore[attr-defined]
        if isinstance(error, BrokenExecutor):
            raise HeartsError(f"a worker process died, {_NO_RESULT}; try fewer --jobs") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(trays: Sequence[mmap.mmap]) -> None:
    import multiprocessing
    import signal

    gc.freeze()  # A collection would copy all the parent's pages.
    global _trays
    _trays = trays

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report.
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[_Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise HeartsError('--scheduler needs Dask; install this package as ".[cluster]"') from None
    try:
        client = Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HeartsError(f"no Dask scheduler answers at {address}: {error}") from None

    def trouble() -> str | None:
        if client.status != "running":
            return "the Dask scheduler is gone"
        return None if client.nthreads() else "the Dask cluster has no worker left"

    try:
        threads = max(1, sum(client.nthreads().values()))
        yield _Workers(client.get_executor(pure=False), threads, trouble)
    except HeartsError:
        raise
    except Exception as error:  # A cluster fails in many ways, and each is to be reported alike.
        why = f"{type(error).__name__}: {str(error)[:200]}"
        raise HeartsError(f"the Dask cluster failed ({why}), {_NO_RESULT}") from None
    finally:
        client.close(timeout=2)
