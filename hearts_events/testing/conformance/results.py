"""What a run of the cases found."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class _Result(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Kind(_Result):
    """The cases with one `ask`. Those that are in no other count came after a breaking off."""

    ask: str
    cases: int
    right: int
    wrong: int
    skipped: int


class Failure(_Result):
    """A rule, and the shortest of the `cases` that broke it, with the program's `answer`."""

    rule: str
    statement: str
    cases: int
    case: dict[str, Any]
    answer: Any
    message: str
    cause: str | None
    right_if: dict[str, Any] | None


class RuleResult(_Result):
    """A rule is `unclear` if it has wrong answers, and a rule that failed accounts for them."""

    rule: str
    statement: str
    result: Literal["passed", "failed", "unclear", "skipped"]


class BreakOff(_Result):
    """`errors` is the end of the program's standard error, or of a function's traceback."""

    message: str
    case: dict[str, Any]
    errors: str


class Conformance(_Result):
    conform: Literal[1] = 1
    rules: str
    seed: int
    verdict: Literal["passed", "failed", "broke-off", "unanswered"]
    kinds: list[Kind]
    failures: list[Failure]
    checked: list[RuleResult]
    broke_off: BreakOff | None
