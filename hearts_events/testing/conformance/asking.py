"""Putting the cases to a program, and judging its answers."""

import json
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, get_args

from hearts_events.rules.model import Rules
from hearts_events.testing.conformance.case import (
    Ask,
    Case,
    question,
    read_answer,
    right_answers,
    with_answers,
    written,
)
from hearts_events.testing.conformance.causes import Explanation, cause_of
from hearts_events.testing.conformance.results import (
    BreakOff,
    BrokenRule,
    Conformance,
    KindResult,
    RuleResult,
)
from hearts_events.testing.conformance.rulebook import STATEMENTS, statement
from hearts_events.testing.conformance.trials import Reply, Trial, blame, trials_of
from hearts_events.testing.conformance.words import quoted, wrong_answer
from hearts_events.testing.program import NoAnswerError, Program

Answerer = Callable[[dict[str, Any]], object]

_TRACEBACK_FRAMES = 4
_ONE_AT_A_TIME = (
    " The next case is sent only when this one is answered, so read a line, print its answer, and"
    " flush the output."
)


def run_cases(
    rules: Rules,
    seed: int,
    cases: Sequence[Case],
    program: Answerer | Sequence[str],
    seconds: float,
) -> Conformance:
    """A program that breaks off is asked no more."""
    replies, broke_off = [], None
    with _answerer(program, seconds) as ask:
        for number, case in enumerate(cases, start=1):
            try:
                said = ask(question(case, number))
            except NoAnswerError as error:
                broke_off = _break_off(error, with_answers(rules, case, number))
                break
            answer = read_answer(case.ask, rules.players, said)
            replies.append(Reply(number, case, right_answers(rules, case), said, answer))
    unasked = [
        Reply(number, case, right_answers(rules, case), None, None)
        for number, case in enumerate(cases[len(replies) :], start=len(replies) + 1)
    ]
    trials = [trial for reply in (*replies, *unasked) for trial in trials_of(rules, reply)]
    failures = _failures(rules, replies, trials)
    return Conformance(
        rules=rules.name,
        seed=seed,
        verdict=_verdict(replies, failures, broke_off),
        kinds=[_kind(ask, cases, replies) for ask in get_args(Ask)],
        failures=failures,
        checked=list(_checked(rules, trials, failures)),
        broke_off=broke_off,
    )


@contextmanager
def _answerer(program: Answerer | Sequence[str], seconds: float) -> Iterator[Answerer]:
    if not callable(program):
        with Program(program, seconds) as running:
            yield running.ask
        return

    def ask(case: dict[str, Any]) -> object:
        try:
            return program(case)
        except Exception as error:
            errors = "".join(traceback.format_exception(error, limit=-_TRACEBACK_FRAMES))
            raise NoAnswerError("crash", f"raised {error!r}", errors.rstrip()) from error

    yield ask


def _break_off(error: NoAnswerError, case: dict[str, Any]) -> BreakOff:
    message = f"At case {case['id']} (`{case['ask']}`), your program {error}."
    if error.kind == "late" and case["id"] == 1:
        message += _ONE_AT_A_TIME
    return BreakOff(message=message, case=case, errors=error.errors)


def _verdict(
    replies: Sequence[Reply], failures: Sequence[BrokenRule], broke_off: BreakOff | None
) -> Literal["passed", "failed", "broke-off", "unanswered"]:
    # An engine that refuses a legal card often crashes on the next history that has one.
    if failures:
        return "failed"
    if broke_off:
        return "broke-off"
    return "unanswered" if all(reply.said is None for reply in replies) else "passed"


def _kind(ask: Ask, cases: Sequence[Case], replies: Sequence[Reply]) -> KindResult:
    own = [reply for reply in replies if reply.case.ask == ask]
    right = sum(reply.answer in reply.right for reply in own)
    skipped = sum(reply.said is None for reply in own)
    total = sum(case.ask == ask for case in cases)
    return KindResult(
        ask=ask, cases=total, right=right, wrong=len(own) - right - skipped, skipped=skipped
    )


def _failures(rules: Rules, replies: Sequence[Reply], trials: Sequence[Trial]) -> list[BrokenRule]:
    answered = [reply for reply in replies if reply.answer is not None]
    malformed = [reply for reply in replies if reply.answer is None and reply.said is not None]
    failures = [_failure(rules, "bad-answer", malformed, None)] if malformed else []
    blamed = blame([trial for trial in trials if trial.reply.answer is not None])
    all_wrong = [reply for wrong in blamed.values() for reply in wrong]
    # One cause for them all is likelier than a cause for each.
    common = cause_of(rules, all_wrong, answered) if len(blamed) > 1 else None
    for code, wrong in blamed.items():
        failures.append(_failure(rules, code, wrong, common or cause_of(rules, wrong, answered)))
    return failures


def _failure(
    rules: Rules, code: str, wrong: Sequence[Reply], cause: Explanation | None
) -> BrokenRule:
    shortest = min(wrong, key=lambda reply: reply.case.length)
    answer = shortest.answer
    return BrokenRule(
        rule=code,
        statement=statement(rules, code),
        cases=len(wrong),
        case=with_answers(rules, shortest.case, shortest.id),
        answer=_as_json(shortest.said) if answer is None else written(shortest.case.ask, answer),
        message=wrong_answer(rules, shortest),
        cause=cause.words if cause else None,
        right_if=cause.settings if cause else None,
    )


def _as_json(said: object) -> object:
    try:
        return json.loads(json.dumps(said, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        return quoted(said)


def _checked(
    rules: Rules, trials: Sequence[Trial], failures: Sequence[BrokenRule]
) -> Iterator[RuleResult]:
    failed = {failure.rule for failure in failures}
    asked = {code for trial in trials for code in trial.codes}
    answered = [trial for trial in trials if trial.reply.answer is not None]
    tried = {code for trial in answered for code in trial.codes}
    in_doubt = {code for trial in answered if trial.is_wrong for code in trial.codes}
    for code in STATEMENTS:
        result = partial(RuleResult, rule=code, statement=statement(rules, code))
        if code in failed:
            yield result(result="failed")
        elif code in in_doubt:
            yield result(result="unclear")
        elif code in tried:
            yield result(result="passed")
        elif code in asked:
            yield result(result="skipped")
