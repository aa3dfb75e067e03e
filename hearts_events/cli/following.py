"""`audit --follow` and `import --follow`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from hearts_events.cli import report_text
from hearts_events.cli.output import pipe_is_closed, say, warn, write_json
from hearts_events.errors import RefusedError
from hearts_events.services.logs import following
from hearts_events.services.logs.auditing import Batch
from hearts_events.services.logs.files import ReadOptions
from hearts_events.services.logs.following import Feed, Found, News, Notice, Withdrawn
from hearts_events.views.questions import Asked
from hearts_events.views.verdict import GameReport


def follow_log(
    paths: list[str],
    options: ReadOptions,
    json: bool,
    store: Path | None = None,
    *,
    unfolded: bool = False,
    on_faulty: Callable[[GameReport], None] | None = None,
) -> Batch:
    """With a `store`, the games are imported too."""
    if len(paths) != 1 or Path(paths[0]).is_dir():
        raise RefusedError("--follow reads one log: a file, a pipe, or - for standard input")
    name = "<stdin>" if paths == ["-"] else paths[0]
    batch, keeper = Batch(0, sink=lambda report: None, on_faulty=on_faulty), None
    if store:
        from hearts_events.services.keeping.live_import import LiveImport

        keeper = LiveImport(store, name)
    with _until_ctrl_c() as should_stop:
        for news in following.follow(name, _feed(paths[0], should_stop), options, batch, keeper):
            if json:
                write_json(_as_json(news))
            else:
                _show(news)
    if json:
        report = {key: value for key, value in batch.as_json().items() if key != "games"}
        more = {"imported": keeper.imported.as_json()} if keeper else {}
        write_json({"type": "summary"} | report | more)
    else:
        report_text.show_remarks(batch, batch.diagnoses())
        if not store:
            report_text.show_untested(batch, unfolded)
        if batch.counts["games"]:
            report_text.show_summary(batch)
        elif not batch.errors:
            say("No game had arrived, so nothing was checked.")
    if keeper and store:
        report_text.show_imported(keeper.imported, store, json)
    return batch


def _feed(path: str, should_stop: Callable[[], bool]) -> Feed:
    if path == "-":
        # Unbuffered, since Python cannot end while a thread waits on a buffer.
        stdin = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return following.from_pipe(lambda: stdin, should_stop)
    if not Path(path).exists():
        raise RefusedError(f"{path}: no such file; check the path")
    if Path(path).is_file():
        return following.from_file(Path(path), should_stop)
    return following.from_pipe(lambda: Path(path).open("rb", buffering=0), should_stop)


@contextmanager
def _until_ctrl_c() -> Iterator[Callable[[], bool]]:
    """The first Ctrl-C lets the work in hand finish. A second one does not wait."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        if stopping.is_set():
            raise KeyboardInterrupt
        stopping.set()

    theirs = {each: signal.signal(each, stop) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield lambda: stopping.is_set() or pipe_is_closed()
    finally:
        for each, handler in theirs.items():
            signal.signal(each, handler)


def _as_json(news: News) -> dict[str, object]:
    if isinstance(news, Withdrawn):
        return {"type": "withdrawn", "game": news.game, "finding": news.finding.model_dump()}
    if isinstance(news, Asked):
        return {"type": "question"} | asdict(news)
    if isinstance(news, Found):
        return {"type": "finding", "game": news.game} | news.finding.model_dump()
    if isinstance(news, Notice):
        return {"type": "notice", "message": str(news.message)}
    return {"type": "error", **news.as_json()}


def _show(news: News) -> None:
    if isinstance(news, Withdrawn):
        place = f"{news.finding.source}:{news.finding.line}"
        say(f"{place}: withdrawn, as later lines explain it otherwise: {news.finding.message}")
    elif isinstance(news, Found):
        report_text.show_finding(news.finding, f"game {news.game}")
    elif isinstance(news, Asked):
        report_text.show_questions([news])
    elif isinstance(news, Notice):
        warn(f"note: {news.message}")
    else:
        warn(f"error: {news.source}: {news.message}")
