"""What one cell of a score sheet holds: a number, a mark, two numbers or words."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from hearts_events.reading.numbers import with_plain_dashes, written_ordinal, written_score


class Kind(Enum):
    BLANK = auto()
    DASH = auto()
    NUMBER = auto()
    PAIR = auto()  # Points and a total, as in 4/17.
    MOON = auto()  # A mark with no number.
    UNKNOWN = auto()
    FORMULA = auto()  # One with no saved value.
    FIGURE = auto()  # Digits that are no score: a date, an average, a place.
    STRUCK = auto()
    WORDS = auto()


class Cell(NamedTuple):
    text: str
    kind: Kind
    value: int | None = None
    marks_a_moon: bool = False

    @property
    def is_nothing(self) -> bool:
        """People write a dash, or nothing, for 0."""
        return self.kind in (Kind.BLANK, Kind.DASH)

    @property
    def is_unknown(self) -> bool:
        return self.kind in (Kind.UNKNOWN, Kind.FORMULA)

    @property
    def is_score(self) -> bool:
        return self.kind not in (Kind.WORDS, Kind.FIGURE, Kind.PAIR, Kind.STRUCK)


BLANK = Cell("", Kind.BLANK)
UNKNOWN = Cell("?", Kind.UNKNOWN)

_LONGEST_SCORE = 60
_SIGNS = "*★☆⭐✱✶🌙🌛🌜🌕🌝🌚🌑☾☽🚀"
_MOON = (
    rf"[(\[]?(?:[{_SIGNS}]+|"
    rf"(?:sho+ts? )?(?:the )?moon(?:ed| ?shot)?|shot(?: it)?|stm|m|mond|luna|lune)"
    rf"[! {_SIGNS}]*[)\]]?"
)
_QUEEN = r"[(\[]?(?:q[s♠]?|♠q?|queen|👑|j[d♦]?)[)\]]?"
_BARE_MOON = re.compile(rf"(?:{_MOON} ?){{1,2}}|[x✗✘×]")
_WITH_MOON = re.compile(rf"(.*?\d) ?-? ?{_MOON}|{_MOON}:? ?\(?(.*?\d)\)?")
_WITH_QUEEN = re.compile(rf"(.*?\d) ?{_QUEEN}|{_QUEEN} ?(.*?\d)")
# A remark in brackets, a footnote's mark or a picture, after a number.
_WITH_A_NOTE = re.compile(
    r"(.*?\d) ?(?:[(\[]\D+[)\]]|[!†‡✓✔'\u2600-\u27bf\U0001f300-\U0001faff]+)()"
)
_PAIR = re.compile(r"(.+?) ?(?:[/|\\=→]|-?>) ?(.+)|(.+?) ?[(\[](.+)[)\]]|(\S+) (\S+)")
_WORKED_SUM = re.compile(r"(?:-?\d+ ?[-+] ?\d+ ?)?= ?(-?\d+)")
_TERMS = re.compile(r"(?:\d{1,3}|q)(?: ?\+ ?(?:\d{1,3}|q))+")  # As in 4+13, or Q+4.
_THE_QUEEN = 13
_FIGURE = re.compile(r"[-+$€£]{0,2}\d[\d.,:/%$€£ tz+-]*|\d+(?:st|nd|rd|th)=?")
# Markdown, chats, HTML, or a stroke through each character. A row may share one pair of marks.
_STRUCK = re.compile(r"(~~?)[^~]+\1|<(s|del|strike)>.*?</\2>|(?:.[\u0335-\u0338])+")
_HALF_STRUCK = re.compile(r"(?:~~?|<(?:s|del|strike)>)\w.*|.*\w(?:~~?|</(?:s|del|strike)>)")
_EMPHASIS = re.compile(r"(\*\*|__|`|\*|_)(?=[^*_])(.+?)\1")
_SAYS_MOON = re.compile(rf"\bmoon|\bsho+t\b|\bstm\b|[{_SIGNS[1:]}]")
_HAND_NUMBER = re.compile(
    rf"(?:[^\W\d_]{{1,12}}\.? ?)?(?:no\.? ?|#)?(\d[\d.):]*)"
    rf"(?: ?[^\W\d_]{{1,8}}){{0,2}}(?: ?[-–—:,(] ?[^\W\d_]\D{{0,30}}| [←→↑↔])? ?(?:{_MOON})?"
)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "").split())


def without_emphasis(text: str) -> str:
    """Markdown's bold, italics and code."""
    return _EMPHASIS.sub(r"\2", text) if text[:1] in "*_`" and len(text) < 200 else text


@lru_cache(maxsize=8192)
def cell_of(text: str) -> Cell:
    if not text:
        return BLANK
    if text[0] == "=" and text.strip("= 0123456789"):
        return Cell(text, Kind.FORMULA)
    if len(text) > _LONGEST_SCORE:
        return Cell(text, Kind.WORDS)
    plain = folded(without_emphasis(text))
    if (left := _STRUCK.sub("", plain).strip()) != plain or _HALF_STRUCK.fullmatch(plain):
        mended = _single(left) if left not in ("", plain) else None  # As in ~~14~~ 13.
        return mended._replace(text=text) if mended else Cell(text, Kind.STRUCK)
    if single := _single(plain):
        return single._replace(text=text)
    if halves(plain):
        return Cell(text, Kind.PAIR)
    return Cell(text, Kind.FIGURE if _FIGURE.fullmatch(plain) else Kind.WORDS)


def _single(plain: str) -> Cell | None:
    if not with_plain_dashes(plain).strip("-"):
        return Cell(plain, Kind.DASH)
    if plain == "?":
        return UNKNOWN
    if _BARE_MOON.fullmatch(plain) and not re.match(r"\* ?[a-z]+ ", plain):  # Not a footnote.
        return Cell(plain, Kind.MOON, marks_a_moon=True)
    for marked in () if _TERMS.fullmatch(plain) else (_WITH_MOON, _WITH_QUEEN, _WITH_A_NOTE):
        match = marked.fullmatch(plain)
        if match and (value := written_score(match[1] or match[2])) is not None:
            return Cell(plain, Kind.NUMBER, value, marked is _WITH_MOON)
    if _TERMS.fullmatch(plain):
        terms = re.findall(r"\d+|q", plain)
        return Cell(plain, Kind.NUMBER, sum(_THE_QUEEN if n == "q" else int(n) for n in terms))
    worked = _WORKED_SUM.fullmatch(plain)
    value = written_score(worked[1] if worked else plain)
    return None if value is None else Cell(plain, Kind.NUMBER, value)


def halves(text: str) -> tuple[Cell, Cell] | None:
    """The two numbers of a cell such as 4/17 or 17 (+4)."""
    plain = folded(without_emphasis(text))
    if not (match := _PAIR.fullmatch(re.sub(rf"(?<=[)\]])[{_SIGNS}!† ]+$", "", plain))):
        return None
    first, second = (_single(part) for part in match.groups() if part is not None)
    if first and second and Kind.NUMBER in (first.kind, second.kind):
        return first, second
    return None


def is_a_legend(text: str) -> bool:
    """Such as "* shot the moon" or "M = moon", which explains a mark and is no hand."""
    return bool(re.match(rf"[(\[]?[{_SIGNS}]+ ?[a-z]|.{{1,3}}[=:]", folded(text[:40])))


def says_moon(text: str) -> bool:
    return bool(_SAYS_MOON.search(folded(text[:500])))


@lru_cache(maxsize=4096)
def hand_number(text: str) -> int | None:
    """As in 3, 3., #3, Rd 3, 3rd or 3 - Left."""
    match = _HAND_NUMBER.fullmatch(folded(without_emphasis(text[:_LONGEST_SCORE])))
    return written_ordinal(match[1]) if match else None
