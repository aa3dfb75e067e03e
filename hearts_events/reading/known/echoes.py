"""Programs say most things twice. Events come from one account, and the other is held to it.

Where the two differ, nothing shows which is right, so the audit asks.
"""

from contextlib import suppress
from typing import NamedTuple

from hearts_events.events.observations import Unread
from hearts_events.events.questions import Choice, Question
from hearts_events.reading.base import Draft
from hearts_events.reading.known.programs.python_literals import load_literal
from hearts_events.rules.cards import find_card
from hearts_events.wording import excerpt

_MOST_QUESTIONS = 20  # In a game, as a program that is wrong once may be wrong on every line.
_SHOWN = 80


class Echo(NamedTuple):
    """`label` is the log's own name for it, and `value` may still be text, such as "['2c']"."""

    line: int
    label: str
    value: object


def check_echo(
    draft: Draft, echo: Echo, known: object, about: Unread, ignorable: bool = True
) -> None:
    """It is `ignorable` if `--ignore` with its label would leave out nothing that is needed."""
    if echo.value == known or len(draft.questions) >= _MOST_QUESTIONS:
        return
    stated, expected = _plain(echo.value), _plain(known)
    if stated != expected:
        text = (
            f"line {echo.line} gives {excerpt(echo.label)} as {excerpt(stated, _SHOWN)}, "
            f"but the rest of the log makes it {excerpt(expected, _SHOWN)}"
        )
        choice = Choice(f"Leave out {excerpt(echo.label)}", "ignore", echo.label)
        draft.questions.append(
            Question(about, text, echo.line, choices=(choice,) if ignorable else ())
        )


def _plain(value: object) -> str:
    """The same for every spelling of a card or a name, and for a list in any order."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError):
            value = load_literal(value)
    if isinstance(value, dict):
        value = [f"{_plain(key)}={_plain(item)}" for key, item in value.items()]
    if isinstance(value, list | tuple | set):
        return " ".join(sorted(map(_plain, value)))
    text = " ".join(str(value).split()).removesuffix(".0")
    return find_card(text) or text.casefold()
