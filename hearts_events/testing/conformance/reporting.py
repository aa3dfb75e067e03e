"""A run's result as lines of text."""

import json
from collections.abc import Iterator

from hearts_events.rules.options import write_settings
from hearts_events.testing.conformance.results import BreakOff, BrokenRule, Conformance
from hearts_events.wording import count, listing

NOTHING_ANSWERED = "Your program answered null to every case, so nothing was tested."


def failure_lines(failure: BrokenRule) -> Iterator[str]:
    yield failure.message
    which = "the only one" if failure.cases == 1 else f"the shortest of {failure.cases:,}"
    yield f"That is case {failure.case['id']}, {which} to break this rule."
    if failure.cause:
        option = f" ({write_settings(failure.right_if)} in --rules)" if failure.right_if else ""
        these = "That answer" if failure.cases == 1 else "All those answers"
        yield f"{these} would be right if {failure.cause}{option}."


def summary_lines(result: Conformance) -> Iterator[str]:
    """What was not tested, and then the verdict."""
    if unasked := [f"`{kind.ask}`" for kind in result.kinds if not kind.cases]:
        yield f"Not asked, as these rules leave the answer open: {listing(unasked)}."
    if result.broke_off:
        yield f"Broke off. {result.broke_off.message}"
        yield from (f"  {line}" for line in break_off_details(result.broke_off))
        if result.failures:
            yield f"Failed: {count(len(result.failures), 'rule')} broken before that."
        return
    if result.verdict == "unanswered":
        yield NOTHING_ANSWERED
        return
    skipped = [
        f"{'all' if kind.skipped == kind.cases else f'{kind.skipped:,} of the'} `{kind.ask}` cases"
        for kind in result.kinds
        if kind.skipped
    ]
    if skipped:
        yield f"Skipped, and so not tested: {listing(skipped)}."
    if untested := [each.rule for each in result.checked if each.result == "skipped"]:
        yield f"Rules that no answer tested: {', '.join(untested)}."
    right = sum(kind.right for kind in result.kinds)
    wrong = sum(kind.wrong for kind in result.kinds)
    if result.failures:
        answers = f"{wrong:,} of {count(right + wrong, 'answer')} wrong"
        yield f"Failed: {count(len(result.failures), 'rule')} broken, with {answers}."
    else:
        yield f"Passed: {count(right, 'answer')} right, and none wrong."


def break_off_details(broke_off: BreakOff) -> Iterator[str]:
    yield broke_off.case["about"]
    yield from broke_off.errors.splitlines()
    yield f"The case: {json.dumps(broke_off.case)}"
