"""Directions of passing by their names, and a pass as events. The rules are in `core`."""

from collections.abc import Sequence

from hearts_events.events.observations import CardsPassed
from hearts_events.game.core.passing import SCATTERED, cards_a_pass, passes_to
from hearts_events.game.core.turns import to_the_left
from hearts_events.rules.model import Rules

SCATTER = "scatter"


def pass_offset(direction: str, seats: int) -> int:
    """How many seats to the left the cards go. Across stands in for `any`."""
    if direction == SCATTER:
        return SCATTERED
    way, distance = (
        (direction[:-1], int(direction[-1])) if direction[-1].isdigit() else (direction, 1)
    )
    return {"hold": 0, "left": distance, "right": -distance}.get(way, seats // 2) % seats


def can_pass(direction: str, seats: int) -> bool:
    if direction[-1].isdigit():
        return int(direction[-1]) < seats
    return direction != "across" or seats % 2 == 0


def receivers(direction: str, giver: int, seats: int) -> list[int]:
    """Everyone to whom the seat passes, going left; nobody in a hold hand."""
    offset = pass_offset(direction, seats)
    others = (to_the_left(seats, giver, places) for places in range(1, seats))
    return [to for to in others if passes_to(seats, offset, giver, to)]


def passes_of(
    rules: Rules, direction: str, seat: int, cards: Sequence[str] | None
) -> list[CardsPassed]:
    """One seat's pass as events. A scatter's cards are in the order of their receivers."""
    going_to = receivers(direction, seat, rules.players)
    if direction != SCATTER or cards is None:
        return [
            CardsPassed.model_validate({"seat": seat, "to": to, "cards": cards}) for to in going_to
        ]
    if len(cards) != len(going_to):
        raise ValueError(f"a scatter is {len(going_to)} cards, one for each player going left")
    return [
        CardsPassed(seat=seat, to=to, cards=(card,))
        for to, card in zip(going_to, cards, strict=True)
    ]


def direction_name(offset: int, seats: int) -> str:
    ways = ["hold", "left", "right", *["across"] * (seats % 2 == 0)]
    ways += [f"{way}{distance}" for distance in range(2, seats) for way in ("left", "right")]
    return next(way for way in ways if pass_offset(way, seats) == offset % seats)


def offsets_of(rules: Rules, direction: str) -> tuple[int, ...]:
    """How many seats to the left each card of a pass goes; none in a hold hand."""
    each = cards_a_pass(rules.table, direction == SCATTER)
    return tuple(offset for offset in receivers(direction, 0, rules.players) for _ in range(each))
