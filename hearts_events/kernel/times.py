"""Times as programs write them, such as "2026-01-31T20:15:00.250Z", and as we store them."""

import numpy as np

from hearts_events.kernel.compiling import bare, inner
from hearts_events.kernel.records import Bytes
from hearts_events.kernel.tokens import (
    MINUS,
    PLUS,
    POINT,
    QUOTE,
    SLACK,
    SPACE,
    ZERO,
    after_digits,
    byte_at,
    digit_at,
    eight_at,
    number_in,
)

_FORM, _OFFSET, _UTC = (
    np.frombuffer(each, np.uint8) for each in (b'"0000-00-00T00:00:00', b"00:00", b"+00:00")
)
_T, _Z = b"TZ"
_PLACE_OF_T = 11
_DAYS = np.array([0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
_DIGITS_STORED, _MOST_DIGITS = 6, 9


@inner
def _fits(text: Bytes, at: int, form: Bytes) -> bool:
    fits = True
    for place in range(len(form)):
        wanted, byte = form[place], byte_at(text, at + place)
        is_a_digit, is_for_t = digit_at(text, at + place) < 10, (wanted == _T) & (byte == SPACE)
        fits &= is_a_digit if wanted == ZERO else (byte == wanted) | is_for_t
    return fits


@inner
def _pair(text: Bytes, at: int) -> int:
    return 10 * digit_at(text, at) + digit_at(text, at + 1)


@inner
def _after_the_seconds(text: Bytes, start: int) -> int:
    at = start + len(_FORM)
    return after_digits(text, at + 1) if byte_at(text, at) == POINT else at


@bare
def is_a_time(text: Bytes, start: int, end: int) -> bool:
    """For a string, with its quotes."""
    if end - start <= len(_FORM) or not _fits(text, start, _FORM):
        return False
    year = 100 * _pair(text, start + 1) + _pair(text, start + 3)
    month, day = _pair(text, start + 6), _pair(text, start + 9)
    is_a_leap_month = month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    if not (year and month <= 12 and 0 < day <= _DAYS[month] + is_a_leap_month):
        return False
    at, zone = start + _PLACE_OF_T + 1, _after_the_seconds(text, start)
    if _pair(text, at) >= 24 or _pair(text, at + 3) >= 60 or _pair(text, at + 6) >= 60:
        return False
    digits, rest = zone - start - len(_FORM) - 1, end - 1 - zone
    if digits == 0 or digits > _MOST_DIGITS:
        return False
    if rest != len(_UTC):
        return rest == (byte_at(text, zone) == _Z)
    is_an_offset = byte_at(text, zone) in (PLUS, MINUS) and _fits(text, zone + 1, _OFFSET)
    return is_an_offset and _pair(text, zone + 1) < 24 and _pair(text, zone + 4) < 60


@inner
def copy(text: Bytes, start: int, end: int, out: Bytes, at: int) -> int:
    """Gives the place in `out` after what is written, as all that write there do. Both arrays need
    their slack."""
    done = 0
    while done < end - start:
        eight = eight_at(text, start + done)
        for place in range(SLACK):
            out[np.uint64(at + done + place)] = eight >> 8 * place & 255
        done += SLACK
    return at + end - start


@inner
def put(constant: Bytes, out: Bytes, at: int) -> int:
    for place in range(len(constant)):
        out[at + place] = constant[place]
    return at + len(constant)


@bare
def write_time(text: Bytes, start: int, end: int, out: Bytes, first: int) -> int:
    """As `isoformat` does."""
    point, zone = start + len(_FORM), _after_the_seconds(text, start)
    at = copy(text, start, point, out, first)
    out[first + _PLACE_OF_T] = _T
    kept = min(zone, point + 1 + _DIGITS_STORED)
    if number_in(text, point + 1, kept):
        for place in range(1 + _DIGITS_STORED):
            out[at + place] = byte_at(text, point + place) if point + place < kept else ZERO
        at += 1 + _DIGITS_STORED
    if byte_at(text, zone) == _Z:
        at = put(_UTC, out, at)
    elif byte_at(text, zone) != QUOTE:
        at = copy(text, zone, end - 1, out, at)
        if not _pair(text, zone + 1) + _pair(text, zone + 4):
            out[at - len(_UTC)] = PLUS
    out[at] = QUOTE
    return at + 1
