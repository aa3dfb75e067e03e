"""The score of a hand: a pure function of the cards taken, the rules and the totals so far."""

from collections.abc import Iterable
from typing import NamedTuple

from hearts_events.game.ending import Row, Standing, added, winners_after
from hearts_events.game.reducer import Trick
from hearts_events.rules.cards import BIT, HEARTS, Mask, union
from hearts_events.rules.model import Rules


class Taken(NamedTuple):
    """What each seat took in a hand."""

    cards: tuple[Mask, ...]
    tricks: Row
    ace_exposed: bool = False


class Score(NamedTuple):
    points: Row
    shooter: int | None = None
    award: str | None = None  # add, subtract or multiply
    sun: bool = False


def haul_of(seats: int, tricks: Iterable[Trick], ace_exposed: bool = False) -> Taken:
    """Tricks whose winner is unknown go to nobody."""
    cards, won = [0] * seats, [0] * seats
    for trick in tricks:
        if trick.winner is not None:
            cards[trick.winner] |= trick.cards
            won[trick.winner] += 1
    return Taken(tuple(cards), tuple(won), ace_exposed)


def value_of(rules: Rules, cards: Mask, ace_exposed: bool = False) -> int:
    points = 0
    for value, worth_it in rules._cards_by_value:
        points += value * (cards & worth_it).bit_count()
    if ace_exposed and rules.exposed_ace_doubles:
        points += value_of(rules, cards & HEARTS)
    return points


def points_for(rules: Rules, cards: Mask, ace_exposed: bool = False) -> int:
    """What one seat's cards come to, with no moon."""
    if not cards & rules._scoring_cards:
        return 0
    doubled = rules.doubling_card and cards & BIT[rules.doubling_card]
    return value_of(rules, cards, ace_exposed) * (2 if doubled else 1)


def sole_taker(rules: Rules, haul: Taken) -> int | None:
    """The seat that took every point card in play, if one did."""
    # By cards, not by points: spot cards add up to 154 and a dead card lowers the total.
    in_play = union(haul.cards) & rules._point_cards
    for seat, cards in enumerate(haul.cards):
        if in_play and cards & in_play == in_play:
            return seat
    return None


def score_hand(
    rules: Rules, haul: Taken, standing: Standing | None = None, choice: str | None = None
) -> Score:
    """Without the standing or a choice to say otherwise, a moon is added."""
    shooter = None if rules.moon == "none" else sole_taker(rules, haul)
    if shooter is None:
        points = [
            points_for(rules, cards, haul.ace_exposed) if won else rules.no_trick_points
            for cards, won in zip(haul.cards, haul.tricks, strict=True)
        ]
        return Score(tuple(points))
    if rules.moon == "safety":
        award = _safety_award(rules, haul, shooter, standing) if standing else "add"
    else:
        award = (choice or "add") if rules.moon == "choose" else rules.moon
    return moon_score(rules, haul, shooter, award)


def moon_score(rules: Rules, haul: Taken, shooter: int, award: str) -> Score:
    # A card worth less than 0 stays with its taker.
    points = [points_for(rules, cards & ~rules._point_cards) for cards in haul.cards]
    if award == "multiply":
        taken = points_for(rules, haul.cards[shooter], haul.ace_exposed) - points[shooter]
        points[shooter] += taken * rules.moon_multiplier
        return Score(tuple(points), shooter, award)
    sun = rules.sun_points is not None and haul.tricks[shooter] == sum(haul.tricks)
    size = (rules.sun_points or 0) if sun else rules.moon_points
    if award == "subtract":
        points[shooter] -= size
    else:
        points = [own + (0 if seat == shooter else size) for seat, own in enumerate(points)]
    return Score(tuple(points), shooter, award, sun)


def winners_with(rules: Rules, standing: Standing, score: Score) -> Row:
    return winners_after(rules, standing, added(standing.totals, score.points))


def _safety_award(rules: Rules, haul: Taken, shooter: int, standing: Standing) -> str:
    if_added = winners_with(rules, standing, moon_score(rules, haul, shooter, "add"))
    if_subtracted = winners_with(rules, standing, moon_score(rules, haul, shooter, "subtract"))
    adding_loses = bool(if_added) and shooter not in if_added
    return "subtract" if adding_loses and not if_subtracted else "add"
