"""Small helpers for text that people read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from difflib import get_close_matches

# Control codes, and the marks that reorder or break a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_A_FORMULA = re.compile(r"'*\s*[=+@-]")


def printable(text: str) -> str:
    """The text on one line, with anything that could steer a terminal spelled out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    text = printable(text)
    return "'" + text if _A_FORMULA.match(text) else text


def from_spreadsheet(text: str) -> str:
    """Without the quote that `spreadsheet_text` puts before a formula."""
    return text.removeprefix("'") if _A_FORMULA.match(text) else text


def folded(text: str) -> str:
    """The same in any letter case and with any spacing."""
    return " ".join(text.casefold().split())


def searchable(text: str) -> str:
    """Without case or accents, so that "zoe" finds Zoë."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def excerpt(value: object, length: int = 40) -> str:
    text = str(value)
    return f"'{text if len(text) <= length else text[:length] + '...'}'"


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def numbers(row: Sequence[int | None]) -> str:
    return " ".join("?" if number is None else str(number) for number in row)


def column_names(players: Sequence[str], width: int) -> tuple[str, ...]:
    """Whose the numbers of a row are: the players', or the teams'."""
    return tuple(" & ".join(players[column::width]) for column in range(width))


def by_name(names: Sequence[str], row: Sequence[int | None]) -> str:
    """As in "North 4, East 13 and South 9". A colon keeps "Player 1" apart from its score."""
    gap = ": " if any(name[-1:].isdigit() for name in names) else " "
    return listing(f"{name}{gap}{numbers([n])}" for name, n in zip(names, row, strict=False))


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?", "!")))


def day_in_words(day: date | str) -> str:
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return f"{day.day} {day:%B %Y}"


def number_ranges(values: Iterable[int]) -> str:
    """As in "1-3, 7"."""
    runs: list[list[int]] = []
    for value in sorted(set(values)):
        if runs and value == runs[-1][1] + 1:
            runs[-1][1] = value
        else:
            runs.append([value, value])
    return ", ".join(str(low) if low == high else f"{low}-{high}" for low, high in runs)


def unknown(kind: str, name: str, allowed: Iterable[str]) -> str:
    """The message for a name that is not among those allowed."""
    names = list(allowed)
    close = get_close_matches(name[:100], names, n=1)
    hint = f" (did you mean {close[0]}?)" if close else ""
    return f"unknown {kind} {excerpt(name)}{hint}; use one of: {', '.join(names)}"
