"""A sheet's doubts as questions. A rival reading is the sheet read again with one answer given."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice, Question
from hearts_events.reading.answers import with_choice
from hearts_events.reading.base import Draft, ReadOptions
from hearts_events.reading.guessing.rivals import add_rival

# Each rival costs a reading of the whole file. Past these, a game in doubt just has no findings.
_RIVALS_READ = 4


class SheetDoubt(NamedTuple):
    """The first choice is the one that was taken. With no `has_rivals`, something was left out."""

    question: Question
    has_rivals: bool = True


def doubt(
    said: str, line: int | None, choices: Iterable[Choice], has_rivals: bool = True
) -> SheetDoubt:
    return SheetDoubt(Question("score", said, line, choices=tuple(choices)), has_rivals)


def readings_to_choose(*labels: str) -> list[Choice]:
    return [Choice(label, "reading", str(n)) for n, label in enumerate(labels, start=1)]


def ask(
    doubts: list[tuple[SheetDoubt, list[Draft]]],
    options: ReadOptions,
    read: Callable[[ReadOptions], list[Draft]],
) -> None:
    """Each doubt comes with the games that it bears on."""
    rivals: dict[Choice, list[Draft]] = {}
    for (question, has_rivals), drafts in doubts:
        if has_rivals and not question.choices[1:]:  # The rival is a sheet that we do not have.
            add_rival(drafts, [], question)
        for choice in question.choices[1:] if has_rivals else ():
            if choice not in rivals and len(rivals) < _RIVALS_READ:
                rivals[choice] = []
                with suppress(FormatError):
                    rivals[choice] = read(with_choice(options, choice))
            add_rival(drafts, rivals.get(choice, []), question)
        if not has_rivals and drafts and question not in drafts[0].questions:
            drafts[0].questions.append(question)
