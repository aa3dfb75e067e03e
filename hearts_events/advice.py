"""Messages that carry their remedy as data: a flag in the terminal, and a button on a page."""

from collections.abc import Mapping
from typing import Any


class Advised(str):
    """A message as the terminal prints it. `said` leaves out the advice about the command line.

    `remedy` has the options that would help, each with its value if one is known. Adding text to
    either end keeps all of this, which an f-string does not.
    """

    said: str
    remedy: Mapping[str, str]

    def __new__(cls, text: str, said: str, remedy: Mapping[str, str]) -> "Advised":
        message = super().__new__(cls, text)
        message.said, message.remedy = said, remedy
        return message

    def __str__(self) -> "Advised":
        return self

    def __add__(self, after: str) -> "Advised":
        text, remedy = str.__add__(self, after), {**self.remedy, **remedy_of(after)}
        return Advised(text, self.said + without_advice(after), remedy)

    def __radd__(self, before: str) -> "Advised":
        return Advised(str.__add__(before, self), before + self.said, self.remedy)

    def __reduce__(self) -> tuple[Any, ...]:
        return Advised, (str.__str__(self), self.said, self.remedy)


def advised(said: str, advice: str, /, **remedy: str) -> Advised:
    """In `advice`, {flags} stands for the remedy as it is typed."""
    flags = " ".join(f"--{option} {value}".strip() for option, value in remedy.items())
    return Advised(said + advice.replace("{flags}", flags), said, remedy)


def changeable(said: str, /, **remedy: str) -> Advised:
    """A choice that a reader made, with the options that would make the other one."""
    return advised(said, "; {flags} changes that", **remedy)


def without_advice(message: str) -> str:
    return message.said if isinstance(message, Advised) else message


def remedy_of(message: str) -> Mapping[str, str]:
    return message.remedy if isinstance(message, Advised) else {}
