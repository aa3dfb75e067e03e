"""Patterns such as `Player {seat} plays: {card}`, matched within a time limit."""

import re
from collections.abc import Iterator, Sequence
from time import process_time
from typing import TYPE_CHECKING, NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.numbers import NUMBER
from hearts_events.reading.profiles.cards import run_of
from hearts_events.wording import excerpt, unknown

if TYPE_CHECKING:
    import regex

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
TIME = (
    rf"(?:\d{{4}}[-/]\d\d[-/]\d\d[T ]|(?:\w{{3}},? )?(?:\d\d? )?{_MONTH} +[\d, ]{{2,10}})?"
    r"\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:?\d\d| ?[AP]M\b)?"
)
_PLAIN = r"""[^\s:,;|()\[\]{}*=<>"!]"""
_LETTER = rf"(?:{_PLAIN}|\({_PLAIN}{{1,40}}\)|\[{_PLAIN}{{1,40}}\])"  # As in "bot(1)".
_NAME = rf"(?:\d+|[\p{{L}}\p{{So}}_]{_LETTER}*LAZY(?:[ \t]+{_PLAIN}+LAZY){{0,3}}LAZY)"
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
    "game": r"\S+",
    "time": TIME,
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


def _placeholder(token: str) -> str | None:
    if len(token) < 2 or token[0] != "{" or token == "{{":
        return None
    name = token[1:-1].strip().lower()
    name = {"total": "totals", "player": "seat", "any": "*", "_": "*", "": "*"}.get(name, name)
    if name not in PLACEHOLDERS:
        raise FormatError(unknown("placeholder", name, PLACEHOLDERS))
    return name


def _tokens(text: str) -> tuple[list[str], list[str | None]]:
    """The pieces of a pattern, and for each the placeholder that it is."""
    if not text.strip() or len(text) > _LONGEST_PATTERN:
        raise FormatError(f"a pattern must have 1 to {_LONGEST_PATTERN} characters")
    tokens = _TOKEN.findall(text.strip())
    return tokens, [_placeholder(token) for token in tokens]


def _pattern(kind: str, text: str, source: str) -> Pattern:
    import regex

    tokens, names = _tokens(text)
    words = [token.lower() for token in tokens if token.isalnum() and token.isascii()]
    weight = sum(len(token.strip()) for token, name in zip(tokens, names, strict=True) if not name)
    fields, word = frozenset(filter(None, names)), max(words, key=len, default="")
    return Pattern(kind, text, regex.compile(source, regex.IGNORECASE), fields, word, weight)


def compile_whole_line(kind: str, text: str, card: str, name: str) -> Pattern:
    """A pattern that must cover its line. `card` and `name` are regexes for one of each."""
    shapes = _SHAPES | dict.fromkeys(_NAMES, name) | {"card": run_of(card), "cards": run_of(card)}
    score = rf"{NUMBER}(?!\d)"  # Or in a row that lacks a number, 15 would pass for 1 and 5.
    shapes |= dict.fromkeys(("points", "totals"), rf"{score}(?:[\s,;|]+{score})*?")
    shapes |= dict.fromkeys(("rank", "suit"), r"\w+?|[^\w\s]")
    parts = []
    for token, field in zip(*_tokens(text), strict=True):
        if field:
            parts.append(".*?" if field == "*" else f"(?P<{field}>{shapes.get(field, '.+?')})")
        else:
            literal = token[0] if token in ("{{", "}}") else token
            parts.append(r"\s*" if token.isspace() else re.escape(literal))
    return _pattern(kind, text, rf"\A{''.join(parts)}\Z")


def compile_pattern(kind: str, text: str, any_score: bool = False) -> Pattern:
    """A pattern for any part of a line. With `any_score`, a word such as NaN is a score too."""
    import regex

    tokens, names = _tokens(text)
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
    start = r"(?<!\w)" if tokens[0].isalnum() or names[0] not in (None, "*") else ""
    end = r"(?!\p{L})" if tokens[-1].isalnum() else ""
    source = ("^" if names[0] == "*" and kind == "ignore" else start) + "".join(parts) + end
    return _pattern(kind, text, source)


class Matcher:
    """Has a time limit for each search, and one for the file that grows with its length."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = patterns
        self._seconds_left = 5 * limits.PATTERN_SECONDS

    def first_matches(self, text: str, line: int) -> "list[tuple[Pattern, regex.Match[str]]]":
        self._seconds_left += limits.PATTERN_SECONDS * min(len(text), 200) / 20_000
        lower = text.lower()
        return [
            (pattern, found)
            for pattern in self._patterns
            if pattern.word in lower and (found := self._search(pattern, text, 0, line))
        ]

    def matches(self, text: str, line: int) -> Iterator[Fact]:
        """In order of position. A line that is to be ignored gives that match alone."""
        ahead = self.first_matches(text, line)
        if any(pattern.kind == "ignore" for pattern, _ in ahead):
            yield Fact("ignore", {}, line, text)
            return
        while ahead:
            pattern, found = min(ahead, key=_precedence)
            yield Fact(pattern.kind, found.capturesdict(), line, text[:500])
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
