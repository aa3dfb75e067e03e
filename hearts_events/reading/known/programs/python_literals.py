"""Python 2 and 3 literals as programs print them. They are rewritten as JSON, never evaluated."""

import json
import re
import sys
from typing import Any

from hearts_events.events.codec import load_json

_TOKEN = re.compile(
    r"""[uU]?(?P<string>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")|['"()]"""
    r"|(?<=[0-9])L\b|\b(?:true|false|none|null)\b",
    re.IGNORECASE,
)
_AS_JSON = {"(": "[", ")": "]", "l": "", "none": "null"}
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def as_printed(text: str) -> str:
    """Without the no-break spaces and curly quotes that a web page or a word processor put in."""
    return text if text.isascii() else "\n".join(map(_line_as_printed, text.split("\n")))


def _line_as_printed(line: str) -> str:
    # Python prints a no-break space as an escape, so only in JSON can one be part of a name.
    if '"' not in line or " " not in line:
        line = line.replace("\xa0", " ")
    # Between straight quotes, a curly one is part of a name.
    return line if "'" in line or '"' in line else line.translate(_STRAIGHT_QUOTES)


def load_literal(text: str) -> Any:
    """The value, within the limits set for JSON, which is read too. Raises ValueError."""
    try:
        return load_json(_TOKEN.sub(_as_json, text))
    except ValueError as error:
        # A column of the rewritten text would mislead.
        why = "not a whole Python literal" if str(error).startswith("not JSON") else str(error)
        raise ValueError(why) from None


def _as_json(token: re.Match[str]) -> str:
    if string := token["string"]:
        return json.dumps(_ESCAPE.sub(_unescaped, string[1:-1]))
    word = token[0].lower()
    if word in "'\"":
        raise ValueError("a quotation mark is never closed")
    return _AS_JSON.get(word, word)


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _CONTROLS.get(code, code)
    if (number := int(code[1:], 16)) > sys.maxunicode:
        raise ValueError(f"\\{code} is not a character")
    return chr(number)
