"""Patterns such as `Player {seat} plays: {card}`, matched within a time limit."""

import re
from collections.abc import Iterator, Sequence
from time import process_time
from typing import TYPE_CHECKING, NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.wording import excerpt, unknown

if TYPE_CHECKING:
    import regex

NUMBER = r"[-+−]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_LETTER = r"""[^\s:,;|()\[\]{}*=<>"!]"""
_NAME = rf"(?:\d+|[\p{{L}}\p{{So}}_]{_LETTER}*LAZY(?:[ \t]+{_LETTER}+LAZY){{0,3}}LAZY)"
_CARD = (
    r"""[\[('"<]?(?:\w+\s+of\s+\w+|(?:10|[2-9TJQKA])\s+(?:[♣♦♥♠♧♢♡♤]\ufe0f?|[CDHS]\b)"""
    r"""|[^\s,;|()\[\]]+)[\])]?|$"""
)
_NAMES = ("seat", "to", "name")
_LISTS = ("cards", "names", "seats", "points", "totals")
_SHAPES = {
    "card": _CARD,
    "rank": r"10|\w+?",
    "suit": r"[♣♦♥♠♧♢♡♤]\ufe0f?|\w+",
    "hand": r"\d+",
    "number": NUMBER,
    "direction": r"\w+",
}
PLACEHOLDERS = (*_NAMES, *_LISTS, *_SHAPES, "*")
_TOKEN = re.compile(r"\{\{|\}\}|\{[^{}]*\}|\w+|\s+|.")
_LONGEST_PATTERN = 500


class Pattern(NamedTuple):
    """`word` is in every line that matches. `weight` is the length of the literal text."""

    kind: str
    text: str
    compiled: "regex.Pattern[str]"
    fields: frozenset[str]
    word: str
    weight: int


class Match(NamedTuple):
    kind: str
    fields: dict[str, list[str]]
    line: int
    text: str

    def get(self, name: str) -> str:
        return next(iter(self.fields.get(name, ())), "")


def _placeholder(token: str) -> str | None:
    if len(token) < 2 or token[0] != "{" or token == "{{":
        return None
    name = token[1:-1].strip().lower()
    name = {"total": "totals", "player": "seat", "any": "*", "_": "*", "": "*"}.get(name, name)
    if name not in PLACEHOLDERS:
        raise FormatError(unknown("placeholder", name, PLACEHOLDERS))
    return name


def compile_pattern(kind: str, text: str, any_score: bool = False) -> Pattern:
    """With `any_score`, a word such as NaN matches where a score should be."""
    import regex

    if not text.strip() or len(text) > _LONGEST_PATTERN:
        raise FormatError(f"a pattern must have 1 to {_LONGEST_PATTERN} characters")
    tokens = _TOKEN.findall(text.strip())
    names = [_placeholder(token) for token in tokens]
    parts = []
    for at, (token, name) in enumerate(zip(tokens, names, strict=True)):
        last = at == len(tokens) - 1
        if name == "*":
            parts.append(".*" if last else ".*?")
        elif name:
            one_score = "seat" in names or names.count(name) > 1
            if name in ("points", "totals") and one_score:
                shape = r"[-+]?[\w.]+" if any_score else NUMBER
            elif name in _NAMES:
                shape = _NAME.replace("LAZY", "" if last else "?")
            else:
                shape = _SHAPES.get(name, ".*" if last else ".+?")
            parts.append(f"(?P<{name}>{shape})")
        elif token.isspace():
            # Without a gap, "{seat} plays" would find a seat in "displays".
            wordy = (names[n] in _NAMES or names[n] == "card" for n in (at - 1, at + 1))
            parts.append(r"(?:\s++|\b|(?<=\d)|(?<=\W)|(?=\d))" if any(wordy) else r"\s*+")
        elif token[0].isalnum() or token[0] == "_":
            parts.append(regex.escape(token))
        else:
            before = "" if at == 0 or tokens[at - 1].isspace() else r"\s*+"
            after = "" if last or tokens[at + 1].isspace() else r"\s*+"
            parts.append(before + regex.escape(token[0]) + after)
    words = [token for token in tokens if token.isalnum()]
    start = r"(?<!\w)" if tokens[0].isalnum() or names[0] not in (None, "*") else ""
    end = r"(?!\p{L})" if tokens[-1].isalnum() else ""
    source = ("^" if names[0] == "*" and kind == "ignore" else start) + "".join(parts) + end
    word = max((word.lower() for word in words if word.isascii()), key=len, default="")
    fields = frozenset(name for name in names if name)
    weight = sum(len(token.strip()) for token, name in zip(tokens, names, strict=True) if not name)
    return Pattern(kind, text, regex.compile(source, regex.IGNORECASE), fields, word, weight)


class Matcher:
    """Has a time limit for each search, and one for the file that grows with its length."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = patterns
        self._seconds_left = 5 * limits.PATTERN_SECONDS

    def matches(self, text: str, line: int) -> Iterator[Match]:
        """In order of position. A line that is to be ignored gives that match alone."""
        self._seconds_left += limits.PATTERN_SECONDS * min(len(text), 200) / 20_000
        lower = text.lower()
        ahead = [
            (pattern, found)
            for pattern in self._patterns
            if pattern.word in lower and (found := self._search(pattern, text, 0, line))
        ]
        if any(pattern.kind == "ignore" for pattern, _ in ahead):
            yield Match("ignore", {}, line, text)
            return
        while ahead:
            pattern, found = min(ahead, key=_precedence)
            yield Match(pattern.kind, found.capturesdict(), line, text[:500])
            end = max(found.end(), found.start() + 1)
            ahead = [
                (pattern, again)
                for pattern, old in ahead
                if end < len(text)
                and (again := old if old.start() >= end else self._search(pattern, text, end, line))
            ]

    def _search(self, pattern: Pattern, text: str, at: int, line: int) -> "regex.Match[str] | None":
        began = process_time()
        try:
            if self._seconds_left > 0:
                return pattern.compiled.search(text, at, timeout=limits.PATTERN_SECONDS)
        except TimeoutError:
            pass
        finally:
            self._seconds_left -= process_time() - began
        raise FormatError(
            f"line {line}: the pattern {excerpt(pattern.text)} takes too long to match; "
            "give it more literal text and fewer placeholders"
        )


def _precedence(candidate: tuple[Pattern, "regex.Match[str]"]) -> tuple[int, int, int]:
    """The earliest; then one that takes no other's words for a name; then the fullest."""
    pattern, found = candidate
    opens_with_a_name = "seat" in pattern.fields and found.starts("seat")[0] == found.start()
    extra_words = len(found.captures("seat")[0].split()) - 1 if opens_with_a_name else 0
    return found.start(), extra_words, -pattern.weight
