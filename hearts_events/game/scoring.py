"""The score of a hand: a pure function of the cards taken, the rules and the totals so far."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import (
    Haul,
    is_sun,
    moon_award,
    moon_points,
    plain_points,
    shooter_of,
    takes_the_kitty,
)
from hearts_events.game.ending import Row
from hearts_events.game.reducer import Trick
from hearts_events.rules.cards import Mask
from hearts_events.rules.model import Rules
from hearts_events.rules.table import MOONS


class Score(NamedTuple):
    points: Row
    shooter: int | None = None
    award: str | None = None  # add, subtract or multiply
    sun: bool = False


def haul_of(
    rules: Rules, tricks: Sequence[Trick], ace_exposed: bool = False, dead: Mask | None = None
) -> Haul:
    """Tricks whose winner is unknown go to nobody.

    Unless the `dead` cards are given, a kitty is the cards left when the last trick is over.
    """
    cards, won, left = [0] * rules.players, [0] * rules.players, rules.table.deck
    for trick in tricks:
        left &= ~trick.cards
        if trick.winner is not None:
            cards[trick.winner] |= trick.cards
            won[trick.winner] += 1
    if rules.table.kitty and (taker := kitty_taker(rules, tricks)) is not None:
        left = left if len(tricks) >= rules.hand_size else 0
        cards[taker] |= left if dead is None else dead
    return Haul(tuple(cards), tuple(won), ace_exposed)


def kitty_taker(rules: Rules, tricks: Sequence[Trick]) -> int | None:
    fallen = 0
    for number, trick in enumerate(tricks, start=1):
        if takes_the_kitty(rules.table, number, trick.cards, fallen):
            return trick.winner
        fallen |= trick.cards
    return None


def score_hand(
    rules: Rules, haul: Haul, standing: Standing | None = None, choice: str | None = None
) -> Score:
    """Without the standing or a choice to say otherwise, a moon is added."""
    shooter = shooter_of(rules.table, haul)
    if shooter is None:
        return Score(tuple(plain_points(rules.table, haul)))
    award = moon_award(rules.table, haul, shooter, standing, MOONS.index(choice or "add"))
    return moon_score(rules, haul, shooter, MOONS[award])


def moon_score(rules: Rules, haul: Haul, shooter: int, award: str) -> Score:
    points = moon_points(rules.table, haul, shooter, MOONS.index(award))
    sun = award != "multiply" and is_sun(rules.table, haul, shooter)
    return Score(tuple(points), shooter, award, sun)
