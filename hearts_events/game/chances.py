"""Each side's chance of winning the game, from the totals, if all play equally well.

The end of the game is judged by the rules. Until then a lead counts for more the fewer hands are
left. `tools/fit_chances.py` fits the constants to games of self-play.
"""

from collections.abc import Sequence
from math import exp, sqrt

from hearts_events.game.core.ending import Standing, by_side, game_ends, totals_after, winning_sides
from hearts_events.game.core.points import value_of
from hearts_events.rules.cards import lowest
from hearts_events.rules.table import NEVER, NO_MOON, RuleTable

_CLUMPING = 0.4  # Small point cards fall together, so their sum swings by this share of its square.
_FITTED = (0.6, 1.45, 0.3)  # As `chances_before` names them.


def has_an_end(table: RuleTable) -> bool:
    """Whether the totals show how near the end is. A game of one hand is played for points."""
    return min(table.target, table.hands) < NEVER and table.hands > 1


def is_over_at(table: RuleTable, standing: Standing) -> bool:
    start = Standing((0,) * len(standing.totals), standing.hands_played - 1)
    return game_ends(table, start, standing.totals)


def usual_hand(table: RuleTable) -> tuple[float, float]:
    """The mean and the standard deviation of a side's points in a hand."""
    whole, left, small, squares = value_of(table, table.point_cards), table.scoring_cards, 0, 0
    while left:
        value = value_of(table, lowest(left))
        left ^= lowest(left)
        if value < 0 or 6 * value > whole:
            squares += value * value
        else:
            small += value
    share = 1 / table.sides
    moons = (2 * share * table.moon_points) ** 2 * (table.moon != NO_MOON)
    spread = sqrt(share * (1 - share) * (squares + _CLUMPING * small * small + moons))
    return share * value_of(table, table.scoring_cards), max(1.0, spread)


def chances_before(
    table: RuleTable,
    standing: Standing,
    usual: tuple[float, float],
    fitted: tuple[float, float, float] = _FITTED,
) -> list[float]:
    """A chance for each side, in a game that goes on. `usual` is what `usual_hand` gives."""
    (mean, spread), (blur, last_hands, bad_luck) = usual, fitted
    totals = by_side(table.sides, standing.totals)
    best, worst = min(totals), max(totals)
    to_the_target = (table.target - worst) / (max(0.0, mean) + bad_luck * spread) + last_hands
    hands_left = max(1.0, min(to_the_target, float(table.hands - standing.hands_played)))
    scale = blur * spread * sqrt(hands_left) * (table.sides / (table.sides - 1)) ** 0.5
    weights = [exp((best - total) / scale) for total in totals]
    whole = sum(weights)
    return [weight / whole for weight in weights]


def chances_after(
    table: RuleTable, before: Standing, points: Sequence[int], usual: tuple[float, float]
) -> list[float]:
    """A chance for each side, once a hand has these points. Those who tie share the win."""
    totals = totals_after(table, before.totals, points)
    if not game_ends(table, before, totals):
        return chances_before(table, Standing(totals, before.hands_played + 1, False), usual)
    winners = winning_sides(table, before, totals)
    return [(side in winners) / len(winners) for side in range(table.sides)]
