"""Cases for some rules, and how another program answers them."""

import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hearts_events.errors import HeartsError
from hearts_events.rules.model import Rules
from hearts_events.services.rules import rules_named
from hearts_events.testing.conformance.asking import Answerer, run_cases
from hearts_events.testing.conformance.case import with_answers
from hearts_events.testing.conformance.choosing import choose_cases
from hearts_events.testing.conformance.reporting import failure_lines as failure_lines
from hearts_events.testing.conformance.reporting import summary_lines as summary_lines
from hearts_events.testing.conformance.results import Conformance as Conformance


def cases(rules: Rules | str = "standard", *, seed: int = 0) -> Iterator[dict[str, Any]]:
    """Questions about the rules, each with the right answer in `expect`."""
    parsed = _parsed(rules)
    chosen = enumerate(choose_cases(parsed, seed), start=1)
    return (with_answers(parsed, case, number) for number, case in chosen)


def conform(
    program: Answerer | Sequence[str | os.PathLike[str]] | str,
    rules: Rules | str = "standard",
    *,
    seed: int = 0,
    seconds: float = 5,
) -> Conformance:
    """Puts each case to a function, or to a command, which has `seconds` for each answer."""
    if not 0 < seconds < float("inf"):
        raise HeartsError(f"the time for an answer must be more than 0 seconds, not {seconds:g}")
    parsed = _parsed(rules)
    asked = program if callable(program) else _words_of(program)
    return run_cases(parsed, seed, choose_cases(parsed, seed), asked, seconds)


def write_conformance_junit(path: Path, result: Conformance) -> None:
    from hearts_events.junit import write_junit
    from hearts_events.testing.conformance.outcomes import junit_outcomes

    write_junit(path, f"conform {result.rules}", junit_outcomes(result))


def _parsed(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else rules_named(rules)


def _words_of(command: Sequence[str | os.PathLike[str]] | str) -> list[str]:
    if not isinstance(command, str):
        return [os.fspath(word) for word in command]
    try:
        return shlex.split(command)
    except ValueError as error:
        raise HeartsError(f"cannot read the command: {error}") from None
