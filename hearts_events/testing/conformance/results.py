"""What a run of the cases found."""

from typing import Any, Literal

from hearts_events.auditing.findings import ReportModel


class KindResult(ReportModel):
    """The cases with one `ask`. Those that are in no other count came after a breaking off."""

    ask: str
    cases: int
    right: int
    wrong: int
    skipped: int


class BrokenRule(ReportModel):
    """A rule, and the shortest of the `cases` that broke it, with the program's `answer`."""

    rule: str
    statement: str
    cases: int
    case: dict[str, Any]
    answer: Any
    message: str
    cause: str | None
    right_if: dict[str, Any] | None


class RuleResult(ReportModel):
    """A rule is `unclear` if it has wrong answers, and a rule that failed accounts for them."""

    rule: str
    statement: str
    result: Literal["passed", "failed", "unclear", "skipped"]


class BreakOff(ReportModel):
    """`errors` is the end of the program's standard error, or of a function's traceback."""

    message: str
    case: dict[str, Any]
    errors: str


class Conformance(ReportModel):
    conform: Literal[1] = 1
    rules: str
    seed: int
    verdict: Literal["passed", "failed", "broke-off", "unanswered"]
    kinds: list[KindResult]
    failures: list[BrokenRule]
    checked: list[RuleResult]
    broke_off: BreakOff | None
