"""All that reaches the terminal passes through here, so users' text stays text."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from hearts_events.wording import printable

_RED_CARDS = r"\b(?:10|[2-9JQKA])[♥♦]"
_AS_LETTERS = str.maketrans({"♣": "C", "♦": "D", "♠": "S", "♥": "H"})
_closed: set[int] = set()


def pipe_is_closed() -> bool:
    return id(sys.stdout) in _closed


def _write(stream: TextIO, data: str | bytes) -> None:
    """A reader that has gone away is no error, and must not change the exit status."""
    try:
        if isinstance(data, bytes):
            stream.buffer.write(data)
        else:
            stream.write(data)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        _closed.add(id(stream))
        # Windows reports a closed pipe as an invalid argument.
        if not isinstance(error, BrokenPipeError) and (os.name, error.errno) != ("nt", 22):
            raise


def _fit(text: str, stream: TextIO) -> str:
    text = printable(text)
    unicode = (stream.encoding or "").lower().replace("-", "").startswith("utf")
    return text if unicode else text.translate(_AS_LETTERS)


def _render(thing: Any, **options: Any) -> None:
    from rich.console import Console

    console = Console(file=sys.stdout, width=10_000, highlight=False, markup=False, emoji=False)
    with console.capture() as captured:
        console.print(thing, **options)
    _write(sys.stdout, re.sub(r" +\n", "\n", captured.get()))


def _styled(text: str, style: str = "") -> Any:
    from rich.text import Text

    styled = Text(_fit(text, sys.stdout), style=style)
    styled.highlight_regex(_RED_CARDS, "red")
    return styled


def say(text: str = "", style: str = "") -> None:
    if (sys.stdout.isatty() or "FORCE_COLOR" in os.environ) and "NO_COLOR" not in os.environ:
        _render(_styled(text, style), soft_wrap=True)
    else:
        _write(sys.stdout, _fit(text, sys.stdout) + "\n")


def warn(text: str) -> None:
    _write(sys.stderr, _fit(text, sys.stderr) + "\n")


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right: Iterable[int] = ()
) -> None:
    """`right` names the columns of numbers."""
    from rich import box
    from rich.table import Table

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    numeric = set(right)
    for column, heading in enumerate(headings):
        grid.add_column(_styled(heading), justify="right" if column in numeric else "left")
    for row in rows:
        grid.add_row(*map(_styled, row))
    _render(grid)


def write_data(text: str) -> None:
    """A file's content: UTF-8 whatever the console is."""
    if sys.stdout.isatty():
        for line in text.removesuffix("\n").split("\n"):
            say(line)
    else:
        _write(sys.stdout, text.encode())


def as_json(data: object) -> str:
    return json.dumps(data).replace("\x7f", "\\u007f")


def write_json(data: object) -> None:
    write_ascii(as_json(data) + "\n")


def write_ascii(text: str) -> None:
    _write(sys.stdout, text)
