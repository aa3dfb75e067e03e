"""Numbers as logs and sheets write them."""

import re

from hearts_events import limits
from hearts_events.wording import excerpt

NUMBER = r"[-+−]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_WHOLE = re.compile(r"\+?(\d{1,18})(?:[.,]0*)?")
_NUMBER = re.compile(NUMBER)
_INTEGER = re.compile(r"([-+]?[0-9]{1,18})(?:\.0*|,0{1,2})?")
# As a spreadsheet writes 26. Looser, it would take a name or an id such as 12e3 for a number.
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,15})?[eE][-+]?0?[0-5]")
# In a sheet, "1." numbers a row and "1.000" may be a thousand.
_IN_A_CELL = re.compile(
    r"([-+]?[0-9]{1,6}(?:[.,]0{1,2})?)\*?(?: ?(?:pts?|points?)\.?| ?\(?moon!?\)?)?"
)
_IN_BRACKETS = re.compile(r"\(([0-9]{1,6})\)")
_DASHES = str.maketrans("−–—", "---")


def whole_number(text: str) -> int | None:
    """A count, such as a seat or a hand's number: never negative."""
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None


def with_plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def decimal(text: str) -> float | None:
    """Any NUMBER, such as a reward."""
    text = with_plain_dashes(text.strip())
    return float(text) if _NUMBER.fullmatch(text) else None


def integer(text: str) -> int | None:
    """Points, which may be negative: -5, +5, 5.0 or 2.6E+01."""
    text = with_plain_dashes(text.strip())
    if match := _INTEGER.fullmatch(text):
        return int(match[1])
    return int(float(text)) if _SCIENTIFIC.fullmatch(text) and float(text).is_integer() else None


def required_number(value: object, what: str, allowed: range | None = None) -> int:
    """An integer within the limits. Raises ValueError with a message for people."""
    number = integer(str(value))
    if number is None or abs(number) > limits.NUMBER:
        raise ValueError(f"{what} is {excerpt(value)}, not a whole number")
    if allowed is not None and number not in allowed:
        raise ValueError(f"{what} is {number}, not from {allowed[0]} to {allowed[-1]}")
    return number


def written_score(text: str) -> int | None:
    """An integer as people put it in a sheet, in lower case: 26*, 13 pts, or (26) for -26."""
    text = with_plain_dashes(text).removeprefix("'").replace("- ", "-")
    if match := _IN_A_CELL.fullmatch(text):
        return integer(match[1])
    if match := _IN_BRACKETS.fullmatch(text):
        return -int(match[1])
    return integer(text) if _SCIENTIFIC.fullmatch(text) else None


def written_ordinal(text: str) -> int | None:
    """A row's number as people write it: 3, 3., 3) or 3:."""
    match = re.fullmatch(r"([0-9]{1,5})(?:\.0?|[):])?", text)
    return int(match[1]) if match else None
