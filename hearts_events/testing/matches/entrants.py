"""The bots of a match as they are named: plain data, which can be sent to a worker."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from hearts_events import limits
from hearts_events.engine.review.results import level_named
from hearts_events.errors import HeartsError
from hearts_events.wording import excerpt, folded

Bot = str | Callable[[dict[str, Any]], object]
_NAMED = re.compile(r"([^=:]*)=(.*)", re.DOTALL)
_LONGEST_DEFAULT_NAME = 60


class Entrant(NamedTuple):
    """`words` are the engine's level, a command, or a function's file and name.

    A function that was given as an object is `pickled` instead.
    """

    name: str
    kind: Literal["random", "engine", "command", "function"]
    words: tuple[str, ...] = ()
    pickled: bytes = b""


def entrants_of(bots: Sequence[Bot] | Mapping[str, Bot], seats: int) -> tuple[Entrant, ...]:
    if isinstance(bots, str) or not 2 <= len(bots) <= seats:
        most = "2" if seats == 2 else f"2 to {seats}"
        raise HeartsError(f"a match at a table of {seats} needs {most} bots")
    named = list(bots.items() if isinstance(bots, Mapping) else map(_name_and_bot, bots))
    taken: set[str] = set()
    for name in (name for name, _ in named if name is not None):
        if not 1 <= len(name.strip()) <= limits.NAME_LENGTH:
            raise HeartsError(f"a bot's name needs 1 to {limits.NAME_LENGTH} characters")
        if folded(name) in taken:
            raise HeartsError(f"two bots are named {excerpt(name)}")
        taken.add(folded(name))
    return tuple(_entrant((name or _free_name(bot, taken)).strip(), bot) for name, bot in named)


def _name_and_bot(bot: Bot) -> tuple[str | None, Bot]:
    found = _NAMED.fullmatch(bot) if isinstance(bot, str) else None
    return (found[1], found[2]) if found else (None, bot)


def _free_name(bot: Bot, taken: set[str]) -> str:
    text = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
    text = " ".join(text.split())[:_LONGEST_DEFAULT_NAME]
    names = (text if number == 1 else f"{text} ({number})" for number in count(1))
    name = next(name for name in names if folded(name) not in taken)
    taken.add(folded(name))
    return name


def _entrant(name: str, bot: Bot) -> Entrant:
    if callable(bot):
        return Entrant(name, "function", pickled=_pickled(name, bot))
    kind, _, rest = str(bot).partition(":")
    if bot == "random":
        return Entrant(name, "random")
    if kind == "engine":
        return Entrant(name, "engine", (level_named(rest or "hard"),))
    if kind == "cmd":
        return Entrant(name, "command", _command(rest))
    file, _, function = str(bot).rpartition(":")
    if not file.endswith(".py") or not function.isidentifier():
        raise HeartsError(
            f"{excerpt(bot)} is not a bot; write random, engine, engine:LEVEL, FILE.py:FUNCTION "
            "or cmd:COMMAND"
        )
    path = Path(file).expanduser()
    if not path.is_file():
        raise HeartsError(f"there is no file {file}")
    return Entrant(name, "function", (str(path.resolve()), function))


def _command(text: str) -> tuple[str, ...]:
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise HeartsError(f"cannot read the command {excerpt(text)}: {error}") from None
    if not words:
        raise HeartsError('cmd: needs a command, as in "cmd:node bot.js"')
    return tuple(words)


def _pickled(name: str, function: object) -> bytes:
    """With our import path, which the function's own process needs before it can load it."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps((sys.path, cloudpickle.dumps(function))))
    except Exception as error:  # An object may refuse to be pickled with any error.
        raise HeartsError(
            f"{name} cannot be copied to a process of its own ({error}); put it in a file, and "
            "give FILE.py:FUNCTION"
        ) from None
