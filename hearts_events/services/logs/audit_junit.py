"""An audit as a list of tests, for a CI server."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hearts_events.auditing.report.report import GameReport
from hearts_events.errors import RefusedError
from hearts_events.explain.diagnosis.hints import Hint
from hearts_events.junit import Outcome, write_junit
from hearts_events.running.bulk.batch import Batch
from hearts_events.views.verdict import legal_if
from hearts_events.wording import count

_SUITE = "hearts-events audit"
_WHOLE_RUN = "all logs"
_EVERY_GAME = "every game"


class AuditJUnit:
    """Collects the findings of a run, and then writes the file."""

    def __init__(self, path: Path, inputs: Iterable[str]) -> None:
        for log in inputs:
            if log != "-" and path.resolve().is_relative_to(Path(log).resolve()):
                raise RefusedError(f"{path} would be read as a log; put --junit outside {log}")
        self._path = path
        self._findings: list[Outcome] = []
        # This stands if the run is cut short, so an earlier run's file is never taken for its own.
        unfinished = Outcome(_WHOLE_RUN, _EVERY_GAME, "error", "the audit did not finish")
        write_junit(path, _SUITE, [unfinished])

    def add_faulty(self, report: GameReport) -> None:
        for found in report.findings:
            place = f"{found.source}:{found.line}: " if found.source and found.line else ""
            self._findings.append(
                Outcome(
                    report.source or _WHOLE_RUN,
                    f"game {report.id[:8]}, seq {found.address}: {found.code}",
                    "error" if found.code == "unreadable" else "failure",
                    found.message,
                    f"{place}{found.code}: {found.message}\n{legal_if(found)}".strip(),
                )
            )

    def write(self, batch: Batch, incomplete: Sequence[str], hints: Sequence[Hint]) -> None:
        """`incomplete` and `hints` have only what the user asked to fail for."""
        asked_for = [Outcome(_WHOLE_RUN, "complete", "failure", why) for why in incomplete]
        asked_for += [Outcome(_WHOLE_RUN, hint.code, "failure", hint.message) for hint in hints]
        outcomes = [*_unread(batch), *self._findings, *asked_for, *_files(batch), *_left(batch)]
        write_junit(self._path, _SUITE, outcomes)


def _unread(batch: Batch) -> Iterator[Outcome]:
    for failure in batch.errors:
        yield Outcome(failure.source, "it can be read", "error", str(failure.message))
    questions: dict[str, list[str]] = {}
    for asked in batch.questions.values():
        questions.setdefault(asked.source or "", []).append(str(asked.in_one_line()))
    for (source, verdict), games in batch.by_source.items():
        if verdict == "unread":
            # A question that several files share is asked only for the first.
            details = questions.get(source, ["The question is that of an earlier file."])
            message = f"something is unread in {count(games, 'game')}"
            yield Outcome(source, "all of it is read", "error", message, "\n".join(details))
    if not batch.counts["games"] and not batch.errors:
        yield Outcome(_WHOLE_RUN, _EVERY_GAME, "error", "there is no game")


def _files(batch: Batch) -> Iterator[Outcome]:
    """A file passes only if all of it was read, and every game in it is clean."""
    games, with_errors = batch.by_source, {failure.source for failure in batch.errors}
    for source in dict.fromkeys(source for source, _ in games):
        if source in with_errors or games[source, "unread"] or games[source, "faulty"]:
            continue
        if partial := games[source, "partial"]:
            why = f"nothing is wrong, but part of {count(partial, 'game')} could not be checked"
            yield Outcome(source, _EVERY_GAME, "skipped", why)
        else:
            yield Outcome(source, _EVERY_GAME)


def _left(batch: Batch) -> Iterator[Outcome]:
    for what, games in sorted(batch.unchecked.items()):
        yield Outcome(_WHOLE_RUN, f"the {what}", "skipped", f"unchecked in {count(games, 'game')}")
