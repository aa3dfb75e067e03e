"""What a reader could not settle, in words, with the options that settle it."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from hearts_events.advice import Advised, Message, joined
from hearts_events.auditing.agree import unread_in
from hearts_events.auditing.findings import Unchecked
from hearts_events.events.game import Game
from hearts_events.events.questions import Choice as Choice

_A_SHEETS_COLUMN = re.compile(r"[=!][A-Z]{1,2}(:[A-Z]{1,2})?$")


@dataclass
class Asked:
    """A question where it first came up, and the number of games that it bears on."""

    source: str | None
    line: int | None
    cell: str | None
    what: str
    why: str
    choices: Sequence[Choice] = ()
    games: int = 1

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for questions that are asked only once."""
        if self.choices and all(map(names_text, self.choices)):
            return tuple(self.choices)
        return self.source, self.why, *self.choices

    @property
    def place(self) -> str:
        """As an editor can jump to it."""
        line = f"{self.source}:{self.line}" if self.source and self.line else self.source
        return ": ".join(filter(None, [line, self.cell and f"cell {self.cell}"]))

    def in_one_line(self) -> Message:
        """For an error or a warning that already names the file."""
        place = f"cell {self.cell}: " if self.cell else f"line {self.line}: " if self.line else ""
        said = place + self.why
        if not self.choices:
            return said
        answers = ", or ".join(f"{as_typed(choice)} ({choice.label})" for choice in self.choices)
        return Advised(said, f"{said.removesuffix('.')} [answer with {answers}]")


def names_text(choice: Choice) -> bool:
    """Such an answer means the same in every file of one program."""
    is_heading = choice.option == "column" and not _A_SHEETS_COLUMN.search(choice.value)
    return is_heading or choice.option == "ignore"


def as_typed(choice: Choice) -> str:
    """Ready to paste into a shell."""
    return f"--{choice.option} {shlex.quote(choice.value)}"


def questions_in(source: str | None, unchecked: Sequence[Unchecked]) -> list[Asked]:
    unread = (each for each in unchecked if each.unread)
    return [Asked(source, e.line, e.cell, e.what, e.why, tuple(e.choices)) for e in unread]


def questions_about(game: Game) -> list[Asked]:
    return questions_in(game.source, unread_in(game.questions, game.start.unread))


def why_it_is_a_guess(game: Game) -> Message:
    """For a game that has rivals. It does not name the file."""
    said: Message = "it can be read in more than one way"
    for asked in questions_about(game):
        said = joined(said, "; ", asked.in_one_line())
    return said
