"""JUnit XML, which CI servers show as a list of tests."""

import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from hearts_events.whole_files import write_whole
from hearts_events.wording import printable

_RESULTS = {"failure": Failure, "error": Error, "skipped": Skipped}
_NOT_IN_XML = re.compile("[\ufffe\uffff]")  # `printable` spells out the rest.


class Outcome(NamedTuple):
    """One test. Servers list the tests of a `group` together, and `details` may have many lines."""

    group: str
    name: str
    result: Literal["passed", "failure", "error", "skipped"] = "passed"
    message: str = ""
    details: str = ""


def write_junit(path: Path, suite_name: str, outcomes: Iterable[Outcome]) -> None:
    suite = TestSuite(_line(suite_name))
    suite.add_testcases([_test_case(outcome) for outcome in outcomes])
    report, data = JUnitXml(), BytesIO()
    report.add_testsuite(suite)
    report.update_statistics()  # type: ignore[no-untyped-call]
    report.write(data)
    write_whole(path, data.getvalue())


def _test_case(outcome: Outcome) -> TestCase:
    case = TestCase(_line(outcome.name), _line(outcome.group))
    if outcome.result != "passed":
        result = _RESULTS[outcome.result](_line(outcome.message))
        result.text = "\n".join(map(_line, (outcome.details or outcome.message).split("\n")))
        case.result = [result]
    return case


def _line(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], printable(text))
