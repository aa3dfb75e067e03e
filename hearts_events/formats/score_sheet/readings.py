"""Whether a sheet's numbers are each hand's points or running totals, told from the data."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from hearts_events.errors import RulesError
from hearts_events.events.rule_sources import FormatRules, settle, usual_preset
from hearts_events.formats.score_sheet.cells import SheetHand, is_nothing, number_in
from hearts_events.game.ending import Row, subtracted
from hearts_events.game.possible_scores import can_be_searched, is_possible
from hearts_events.rules.model import Rules

READINGS = ("points", "totals")
_HANDS_LOOKED_AT = 60


@lru_cache(maxsize=64)
def likely_rules(seats: int, user: str | None) -> list[Rules]:
    """The game's rules, then common variants: those it is played under may not be stated."""
    found = []
    for change in (
        None,
        "+jd",
        "+spot",
        "+spot+jd",
        "moon=choose",
        "moon=none",
        "two-player-52",
        "black-maria",
    ):
        with suppress(RulesError):
            rules = settle(seats, usual_preset(seats), None, FormatRules(), user).rules
            other = rules.amend(change) if change else rules
            found += [other] if other.players == seats and can_be_searched(other) else []
    return found


def values(texts: Sequence[str], before: Sequence[int | None] | None = None) -> list[int | None]:
    """A dash is 0 points, which among running totals (`before`) means no change."""
    empty = before or [0] * len(texts)
    return [
        was if is_nothing(text) else number_in(text) for text, was in zip(texts, empty, strict=True)
    ]


def rows_as(reading: str, hands: Sequence[SheetHand]) -> Iterator[Row]:
    """The hands' points under one reading, leaving out those that it cannot give."""
    before: list[int | None] = [0] * len(hands[0].cells) if hands else []
    for hand in hands[:_HANDS_LOOKED_AT]:
        row = values(hand.cells, before if reading == "totals" else None)
        if None not in row and None not in before:
            yield subtracted([n or 0 for n in row], [n or 0 for n in before])
        before = row if reading == "totals" else before


def possible_rows(reading: str, hands: Sequence[SheetHand], candidates: list[Rules]) -> int:
    rows = list(rows_as(reading, hands))
    return max((sum(is_possible(rules, row) for row in rows) for rules in candidates), default=0)


def lean(hands: Sequence[SheetHand], candidates: list[Rules]) -> int:
    """Above 0 if more rows are possible as totals, and below if more are as points."""
    for rules in (candidates[:1], candidates):
        as_points, as_totals = (possible_rows(reading, hands, rules) for reading in READINGS)
        # Other rules are consulted only if the game's own leave some row impossible either way.
        if max(as_points, as_totals) == min(len(hands), _HANDS_LOOKED_AT):
            break
    return as_totals - as_points


def never_falls(hands: Sequence[SheetHand]) -> bool:
    return len(hands) > 2 and all(min(row) >= 0 for row in rows_as("totals", hands))
