"""A run's result as tests for a CI server."""

import json
from collections.abc import Iterator

from hearts_events.junit import Outcome
from hearts_events.testing.conformance.reporting import (
    NOTHING_ANSWERED,
    break_off_details,
    failure_lines,
)
from hearts_events.testing.conformance.results import Conformance

_UNTESTED = {
    "skipped": "No case of this rule was answered.",
    "unclear": "Some answers are wrong, but a rule that failed accounts for them. Fix that first.",
}


def junit_outcomes(result: Conformance) -> Iterator[Outcome]:
    """A test for each rule, so that its name stays the same from one run to the next."""
    group, failures = f"conform.{result.rules}", {each.rule: each for each in result.failures}
    if result.broke_off:
        details = "\n".join(break_off_details(result.broke_off))
        yield Outcome(group, "answers", "error", result.broke_off.message, details)
    elif result.verdict == "unanswered":
        yield Outcome(group, "answers", "error", NOTHING_ANSWERED)
    for each in result.checked:
        if failure := failures.get(each.rule):
            lines = [each.statement, *failure_lines(failure), json.dumps(failure.case)]
            yield Outcome(group, each.rule, "failure", failure.message, "\n".join(lines))
        elif each.result == "passed":
            yield Outcome(group, each.rule)
        else:
            yield Outcome(group, each.rule, "skipped", _UNTESTED[each.result])
