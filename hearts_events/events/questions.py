"""What a reader could not settle by itself, and the answers that would settle it."""

from dataclasses import dataclass

from hearts_events.events.observations import Unread


@dataclass(frozen=True)
class Choice:
    """One answer in plain words, with the option that gives it, such as `scores` and `totals`."""

    label: str
    option: str
    value: str


@dataclass(frozen=True)
class Question:
    """`text` quotes the place and says what it might be. `cell` is a sheet's, such as B4."""

    about: Unread
    text: str
    line: int | None = None
    cell: str | None = None
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Answer:
    """A choice that was made, for the file `source` or else for all. `question` is its text."""

    choice: Choice
    source: str | None
    question: str
