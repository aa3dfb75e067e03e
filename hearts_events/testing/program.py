"""Asking another program questions, each a line of JSON, and reading a line for each answer."""

from codecs import BOM_UTF8
from collections import deque
from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any, Literal, Self

import msgspec

from hearts_events.errors import HeartsError
from hearts_events.testing.child import Child

SECONDS_TO_START = 10.0
SECONDS_TO_CATCH_UP = 3.0
_LEAST_SECONDS_TO_START = 1.0
_SECONDS_TO_LEAVE = 1.0
_QUOTED_LENGTH = 120


class NoAnswerError(HeartsError):
    """Its message has no subject, as in "gave no answer within 2 s".

    `errors` has the last lines of the program's standard error, after a crash.
    """

    def __init__(
        self, kind: Literal["late", "crash", "broken"], message: str, errors: str = ""
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.errors = errors


class Program:
    """A command that is started at the first question, and again at the next after a crash.

    Use it in a `with` block, which ends it and all that it started. Lines that it prints beside
    its answers are skipped.
    """

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        if not command:
            raise HeartsError("the command is empty")
        self._command, self._seconds = command, seconds
        self._seconds_to_start = SECONDS_TO_START
        self._child: Child | None = None
        self._earlier_ids: deque[int] = deque(maxlen=100)
        self._overdue_id: int | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._end(0 if error_type or self._overdue_id is not None else _SECONDS_TO_LEAVE)

    def ask(self, question: Mapping[str, Any]) -> Any:
        """Gives the line's `answer`, or raises NoAnswerError. Each question has its own `id`."""
        is_starting, began = self._child is None, monotonic()
        if self._child is None:
            self._child = Child(self._command)
        allowed = self._seconds
        if is_starting:
            allowed += self._seconds_to_start
        elif self._overdue_id is not None:
            allowed += SECONDS_TO_CATCH_UP
        self._child.send(msgspec.json.encode(question) + b"\n")
        try:
            answer = self._answer(self._child, question, began + allowed)
        except NoAnswerError as error:
            if is_starting and error.kind == "late":  # Waiting that long did not help.
                self._seconds_to_start = min(self._seconds_to_start, _LEAST_SECONDS_TO_START)
            raise
        finally:
            self._earlier_ids.append(question["id"])
        if is_starting:  # Now that we know how long it takes to start, a hang can cost less.
            with_room = _LEAST_SECONDS_TO_START + 3 * (monotonic() - began)
            self._seconds_to_start = min(SECONDS_TO_START, with_room)
        return answer

    def _answer(self, child: Child, question: Mapping[str, Any], deadline: float) -> Any:
        skipped = b""
        while (line := child.read_line(deadline)) is not None:
            if not line:
                raise self._crash(child)
            reply = _parsed(line)
            if "answer" in reply and reply.get("id") == question["id"]:
                self._overdue_id = None
                return reply["answer"]
            if self._overdue_id is not None and reply.get("id") == self._overdue_id:
                # It was busy with the last question until now, so its time starts here.
                self._overdue_id, deadline = None, monotonic() + self._seconds
            elif self._is_meant_as_answer(reply, question["id"]):
                said = f"printed {_quoted(line)}, but an answer is {_shape(question)}"
                raise NoAnswerError("broken", said)
            elif line.strip():
                skipped = line
        if self._overdue_id is not None:  # Still stuck on the last question, not on this one.
            self._end()
            return self.ask(question)
        self._overdue_id = question["id"]
        said = f"gave no answer within {self._seconds:g} s"
        if skipped:
            said += f"; it printed {_quoted(skipped)}, but an answer is {_shape(question)}"
        raise NoAnswerError("late", said)

    def _is_meant_as_answer(self, reply: dict[str, Any], asked_id: int) -> bool:
        if "ask" in reply or reply.get("id") in self._earlier_ids:  # An echo, or a repeat.
            return False
        return "answer" in reply or reply.get("id") == asked_id

    def _crash(self, child: Child) -> NoAnswerError:
        code = self._end(_SECONDS_TO_LEAVE)
        if code is None:
            how = "closed its output"
        elif code < 0:
            how = f"was killed by signal {-code}"
        else:
            how = f"exited with code {code}"
        return NoAnswerError("crash", f"{how} before it answered", child.last_errors())

    def _end(self, seconds: float = 0) -> int | None:
        child, self._child, self._overdue_id = self._child, None, None
        return child.end(seconds) if child else None


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        value = msgspec.json.decode(line.removeprefix(BOM_UTF8))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _quoted(line: bytes) -> str:
    text = line.decode(errors="replace").strip()
    return f"`{text[:_QUOTED_LENGTH]}{'...' if len(text) > _QUOTED_LENGTH else ''}`"


def _shape(question: Mapping[str, Any]) -> str:
    return f'a line like {{"id": {question["id"]}, "answer": ...}}'
