"""Advice on a position, in the words that the terminal and the dashboard share."""

from typing import NamedTuple

from hearts_events.engine.review.results import Advice
from hearts_events.rules.cards import pretty

COSTS = (
    "A cost is what a choice loses against the best, on average, in points. "
    "Where the totals are known, it counts the chance of winning the game as well as this hand."
)


class OptionRow(NamedTuple):
    cards: str
    cost: str
    win: str  # Empty where the totals give no chance of winning.
    moon: str
    reason: str


def headline(advice: Advice) -> str:
    best = option_rows(advice)[0].cards
    to_whom = f"{advice.player}: " if advice.player else ""
    if advice.kind == "pass":
        return f"{to_whom}Pass {best}"
    return f"{to_whom}Play {best} to trick {advice.trick}"


def option_rows(advice: Advice) -> list[OptionRow]:
    return [
        OptionRow(
            " ".join(map(pretty, option.cards)),
            f"{option.cost:.1f}" if option.cost else "best",
            "" if option.win is None else f"{option.win:.1%}",
            f"{option.moon:.0%}",
            option.reason,
        )
        for option in advice.options
    ]
