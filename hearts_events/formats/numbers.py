"""Numbers as logs and sheets write them."""

import re

NUMBER = r"[-+−]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_WHOLE = re.compile(r"\+?(\d{1,18})(?:[.,]0*)?")


def whole_number(text: str) -> int | None:
    """A count, such as a seat or a hand's number: never negative."""
    match = _WHOLE.fullmatch(text)
    return int(match[1]) if match else None
