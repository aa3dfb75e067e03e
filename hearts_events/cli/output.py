"""All that reaches the terminal passes through here, so users' text stays text."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TextIO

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


def _takes_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "").lower().replace("-", "").startswith("utf")


def _fit(text: str, stream: TextIO) -> str:
    text = printable(text)
    return text if _takes_unicode(stream) else text.translate(_AS_LETTERS)


def _coloured(line: str, style: str) -> str:
    from rich.console import Console
    from rich.text import Text

    styled = Text(line, style=style)
    styled.highlight_regex(_RED_CARDS, "red")
    console = Console(file=sys.stdout, width=10_000, highlight=False, markup=False, emoji=False)
    with console.capture() as captured:
        console.print(styled, soft_wrap=True, end="")
    return captured.get()


def say(text: str = "", style: str = "") -> None:
    line = _fit(text, sys.stdout)
    if (sys.stdout.isatty() or "FORCE_COLOR" in os.environ) and "NO_COLOR" not in os.environ:
        line = _coloured(line, style)
    _write(sys.stdout, line + "\n")


def warn(text: str) -> None:
    _write(sys.stderr, _fit(text, sys.stderr) + "\n")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right: Iterable[int] = ()
) -> None:
    """`right` names the columns of numbers. Rich's own tables take longer to load than an audit."""
    numeric, columns = set(right), []
    for number, given in enumerate(zip_longest(headings, *rows, fillvalue="")):
        cells = [_fit(cell, sys.stdout) for cell in given]
        widest = max(1, *map(_width, cells))
        pad = str.rjust if number in numeric else str.ljust
        columns.append([pad(cell, widest + len(cell) - _width(cell)) for cell in cells])
    head, *lines = map("  ".join, zip(*columns, strict=True))
    say(head.rstrip(), "bold")
    say(("─" if _takes_unicode(sys.stdout) else "-") * _width(head))
    for line in lines:
        say(line.rstrip())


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
