"""Why a choice was worse, in one sentence, from what differed most in the play-outs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearts_events.engine.review.position import SeatPosition
from hearts_events.engine.review.search import Choice, Estimate, scale_of
from hearts_events.game.core.points import value_of
from hearts_events.kernel.playouts import SHOOTER, TAKEN, WON_TRICK
from hearts_events.kernel.records import Floats, Integers, rules_record
from hearts_events.rules.cards import BIT, HEARTS, cards_in, pretty, pretty_cards
from hearts_events.wording import sentence

_NAMES = {"QS": "the queen", "JD": "the jack"}


class _Cause(NamedTuple):
    cost: float
    does: str
    chances: Floats  # After the choice, and after the best.


def reason(position: SeatPosition, played: Estimate, best: Estimate) -> str:
    met = min(played.outcomes.shape[1], best.outcomes.shape[1])
    outcomes = np.stack([played.outcomes[:, :met], best.outcomes[:, :met]], axis=1)
    chosen = f"{_verb(position, played.cards)} {_cards(played.cards)}"
    better = ("passing " if position.offsets else "") + _cards(best.cards)
    hearts, name = _small_points(position, outcomes)
    more = float(hearts[0] - hearts[1])
    causes = [c for c in _causes(position, outcomes) if len({*map(_how_often, c.chances)}) > 1]
    cause = max(causes, key=lambda each: each.cost, default=None)
    if cause and cause.cost > max(0, more * _weight(position)):
        # Whichever makes it likelier comes first.
        often, seldom = sorted(cause.chances, reverse=True)
        first, second = (chosen, better) if often == cause.chances[0] else (better, chosen)
        rest = f"does so {_how_often(seldom)}" if round(10 * seldom) else "almost never does"
        return sentence(f"{first} {cause.does} {_how_often(often)}; {second} {rest}")
    if more < 0.3 * scale_of(position.rules):
        loss = played.cost - best.cost
        return sentence(f"{chosen} ends about {loss:.1f} points worse than {better}, in small ways")
    wins = outcomes[WON_TRICK].mean(axis=1)
    if not position.offsets and wins[0] - wins[1] > 0.5:
        chosen += " wins the trick and" if wins[0] > 0.95 else " usually wins the trick and"
    return sentence(f"{chosen} takes about {hearts[0]:.1f} {name}; {better} takes {hearts[1]:.1f}")


def _weight(position: SeatPosition) -> float:
    """A point taken is also a point that the other sides do not take."""
    return 1 + 1 / (position.rules.table.sides - 1)


def _causes(position: SeatPosition, outcomes: Integers) -> Iterator[_Cause]:
    """Each thing that may happen, with the points that the change in its chance costs."""
    table, record = position.rules.table, rules_record(position.rules)[0]
    shooter, moon = outcomes[SHOOTER], table.moon_points
    ours = (shooter >= 0) & (shooter % table.sides == position.seat % table.sides)
    happenings = [
        ("lets an opponent shoot the moon", (shooter >= 0) & ~ours, moon / (table.sides - 1)),
        ("shoots the moon", ours, -moon),
    ]
    for card in cards_in(int(record["big_cards"] | record["bonus_cards"] | table.doubling_card)):
        worth = value_of(table, BIT[card]) or moon / 4
        taken = (outcomes[TAKEN] & BIT[card] != 0) & (~ours | (worth < 0))
        does = f"{'takes' if worth > 0 else 'wins'} {_NAMES.get(card, pretty(card))}"
        happenings.append((does, taken, worth * _weight(position)))
    for does, happened, worth in happenings:
        chances = happened.mean(axis=1)
        yield _Cause(float(chances[0] - chances[1]) * worth, does, chances)


def _small_points(position: SeatPosition, outcomes: Integers) -> tuple[Floats, str]:
    """The points that each takes in the lesser cards, where nobody shoots."""
    table = position.rules.table
    small = table.point_cards & ~int(rules_record(position.rules)["big_cards"][0])
    taken = np.where(outcomes[SHOOTER] < 0, outcomes[TAKEN], 0)
    points = np.zeros(2)
    for card in cards_in(small):
        points += (taken & BIT[card] != 0).mean(axis=1) * value_of(table, BIT[card])
    return points, "points" if small & ~HEARTS else "points in hearts"


def _verb(position: SeatPosition, cards: Choice) -> str:
    if position.offsets:
        return "passing"
    if not position.table.trick:
        return "leading"
    return "playing" if cards[0] & position.table.led else "discarding"


def _cards(cards: Choice) -> str:
    return " ".join(map(pretty_cards, cards))


def _how_often(chance: float) -> str:
    tenths = round(10 * chance)
    if chance == 1:
        return "every time"
    return {0: "almost never", 1: "once in 10", 10: "almost always"}.get(
        tenths, f"{tenths} times in 10"
    )
