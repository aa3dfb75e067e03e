"""What a hand is played for: the game where the totals matter, and otherwise its points."""

from functools import lru_cache

import numpy as np

from hearts_events.game.chances import chances_after, has_an_end, usual_hand
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import value_of
from hearts_events.kernel.hands import margin
from hearts_events.kernel.playouts import MARGIN, WIN, Stakes
from hearts_events.kernel.records import Floats
from hearts_events.rules.table import NO_MOON, SUBTRACT, RuleTable

# A swing of all the hand's points counts for this much chance of winning, on top of what it
# really moves. It decides once the game is as good as won or lost.
_PRIDE = 0.03


def stakes_of(table: RuleTable, standing: Standing | None) -> Stakes:
    totals = standing.totals if standing and has_an_end(table) else ()
    return Stakes(
        np.array(totals, np.int64), standing.hands_played if standing else 0, _usual(table)
    )


_usual = lru_cache(usual_hand)


def costs_of(table: RuleTable, standing: Standing | None, seat: int, values: Floats) -> Floats:
    """What `play_out` found, as one number in points. Lower is better.

    A lost chance of winning is scaled back to points, so that grades compare through a game.
    """
    margins: Floats = values[MARGIN]
    if not (standing and has_an_end(table)):
        return margins
    pride = _PRIDE / max(1, value_of(table, table.point_cards))
    costs: Floats = (pride * margins - values[WIN]) / (
        pride + _chance_a_point(table, standing, seat)
    )
    return costs


@lru_cache(maxsize=256)
def _chance_a_point(table: RuleTable, standing: Standing, seat: int) -> float:
    """The most that one hand can move the seat's chance, over the most that it moves its margin."""
    whole, seats, rows = value_of(table, table.point_cards), range(table.seats), []
    for taker in seats:
        most = round(0.75 * whole)
        rows.append([most if s == taker else (whole - most) // (table.seats - 1) for s in seats])
        if table.moon == SUBTRACT:
            rows.append([-table.moon_points * (s == taker) for s in seats])
        elif table.moon != NO_MOON:
            rows.append([table.moon_points * ((s - taker) % table.sides > 0) for s in seats])
    wins = [chances_after(table, standing, row, _usual(table))[seat % table.sides] for row in rows]
    margins = [margin(table, np.array(row), seat) for row in rows]
    return (max(wins) - min(wins)) / max(1, max(margins) - min(margins))
