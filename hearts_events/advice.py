"""Messages that carry their remedy as data: a flag in the terminal, and a button on a page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Advised:
    """`said` is for a page, and `in_terminal` adds advice about the command line.

    `remedy` has the options that would help, each with its value if one is known.
    """

    said: str
    in_terminal: str
    remedy: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return self.in_terminal


Message = str | Advised


def advised(said: str, advice: str, /, **remedy: str) -> Advised:
    """In `advice`, {flags} stands for the remedy as it is typed."""
    flags = " ".join(f"--{option} {value}".strip() for option, value in remedy.items())
    return Advised(said, said + advice.replace("{flags}", flags), tuple(remedy.items()))


def changeable(said: str, /, **remedy: str) -> Advised:
    """A choice that a reader made, with the options that would make the other one."""
    return advised(said, "; {flags} changes that", **remedy)


def joined(*parts: Message) -> Advised:
    """Unlike an f-string, this keeps each part's advice apart from what it says."""
    remedy = tuple(pair for part in parts for pair in remedy_of(part).items())
    return Advised("".join(map(without_advice, parts)), "".join(map(str, parts)), remedy)


def without_advice(message: Message) -> str:
    return message.said if isinstance(message, Advised) else message


def remedy_of(message: Message) -> dict[str, str]:
    return dict(message.remedy) if isinstance(message, Advised) else {}
