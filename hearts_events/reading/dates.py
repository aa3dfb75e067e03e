"""The day on which a game was played, from a cell, a title or a tab's name."""

import calendar
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = rf"\b(?P<name>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_PLAIN_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)",
        rf"{_DAY}(?: of)?[ -]{_MONTH},?[ -]{_YEAR}",
        rf"{_DAY}-{_MONTH}-(?P<year>\d\d)",
        rf"{_MONTH} {_DAY},? {_YEAR}",
    )
]
_DAY_ZERO = date(1899, 12, 30)
_EITHER_ORDER = re.compile(r"(?<![\d/-])(\d\d?)([/-])(\d\d?)\2(\d{4}|\d\d)(?![\d/-])")
_NO_YEAR = re.compile(rf"(?:[a-z]+,? )?(?:{_MONTH} \d\d?(?:st|nd|rd|th)?|\d\d?[ -][a-z]{{3,9}})")


@lru_cache(maxsize=1024)
def dates_in(text: str) -> tuple[date, ...]:
    """What the text's date may be: 03/04/2026 gives two, the one with the day first in front."""
    text = text[:200].casefold()
    for form in _PLAIN_FORMS:
        if match := form.search(text):
            parts = match.groupdict()
            month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
            return _existing(int(parts["year"]), [(month, int(parts["day"]))])
    if match := _EITHER_ORDER.search(text):
        first, second = int(match[1]), int(match[3])
        return _existing(int(match[4]), dict.fromkeys([(second, first), (first, second)]))
    return ()


def _existing(year: int, days: Iterable[tuple[int, int]]) -> tuple[date, ...]:
    found = []
    for month, day in days:
        with suppress(ValueError):
            found.append(date(year + 2000 * (year < 100), month, day))
    return tuple(found)


def from_a_date_column(text: str) -> str:
    """There, 20260312 is a date, and so is a spreadsheet's count of days, such as 46093."""
    if match := re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text):
        return "-".join(match.groups())
    if match := re.fullmatch(r"([3-5]\d{4})(?:\.\d*)?", text):
        return (_DAY_ZERO + timedelta(days=int(match[1]))).isoformat()
    return text


def is_a_date(text: str) -> bool:
    """With no year, a date still shows where a game begins."""
    plain = text[:40].casefold()
    has_month = any(month in plain for month in _MONTHS)
    return bool(dates_in(text) or (has_month and _NO_YEAR.fullmatch(plain)))


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """None unless some date in the file, such as 19/03/2026, can be read in only one order."""
    orders = set()
    for text in texts:
        match = _EITHER_ORDER.search(text[:200])
        if match and match[1] != match[3] and len(found := dates_in(text)) == 1:
            orders.add(found[0].day == int(match[1]))
    return orders.pop() if len(orders) == 1 else None


def spelled_out(day: date) -> str:
    return f"{day.day} {calendar.month_name[day.month]}"
