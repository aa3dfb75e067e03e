"""A progress bar on standard error, for a terminal and for work that takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

from hearts_events.services.logs.auditing import Batch
from hearts_events.wording import count

_QUIET_SECONDS = 0.3
Advance = Callable[[int | None], None]


def progress_bar(paths: list[str], batch: Batch) -> AbstractContextManager[Advance]:
    """Gives a function to call with the bytes done, or None where that is not known."""
    return _bar(lambda: _size(paths), lambda _: count(batch.counts["hands"], "hand"))


def counting_bar(total: int, noun: str) -> AbstractContextManager[Advance]:
    """Gives a function to call with how many are done."""
    return _bar(lambda: total, lambda done: f"{done:,} of {count(total, noun)}")


@contextmanager
def _bar(
    total: Callable[[], int | None], describe: Callable[[int | None], str]
) -> Iterator[Advance]:
    began = monotonic()
    bar: Any = None
    with ExitStack() as stack:

        def advance(done: int | None) -> None:
            nonlocal bar
            if not sys.stderr.isatty() or monotonic() - began < _QUIET_SECONDS:
                return
            if bar is None:
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bar.add_task("", total=total() if done else None)
            bar.update(bar.task_ids[0], completed=done, description=describe(done))

        yield advance


def _size(paths: list[str]) -> int | None:
    files = [file for path in map(Path, paths) for file in (path, *path.rglob("*"))]
    packed = any(file.suffix in (".gz", ".zip") for file in files)
    return None if packed else sum(file.stat().st_size for file in files if file.is_file()) or None
