"""Which way the cards are passed."""

from collections.abc import Sequence

from hearts_events.events.observations import CardsPassed
from hearts_events.rules.model import Rules

SCATTER = "scatter"


def pass_direction(rules: Rules, passes_before: int) -> str:
    return rules.pass_cycle[passes_before % len(rules.pass_cycle)]


def pass_offset(direction: str, seats: int) -> int:
    """How many seats clockwise the cards go, in any direction but a scatter."""
    way, distance = (
        (direction[:-1], int(direction[-1])) if direction[-1].isdigit() else (direction, 1)
    )
    return {"hold": 0, "left": distance, "right": -distance}.get(way, seats // 2) % seats


def is_possible(direction: str, seats: int) -> bool:
    if direction[-1].isdigit():
        return int(direction[-1]) < seats
    return direction != "across" or seats % 2 == 0


def receiver(direction: str, giver: int, seats: int) -> int:
    return (giver + pass_offset(direction, seats)) % seats


def receivers(direction: str, giver: int, seats: int) -> list[int]:
    """Everyone to whom the seat passes, going left; nobody in a hold hand."""
    offsets = range(seats) if direction == SCATTER else [pass_offset(direction, seats)]
    return [(giver + offset) % seats for offset in offsets if offset]


def passes_each(direction: str, seats: int) -> int:
    """How many `cards_passed` each seat makes, if it passes at all."""
    return seats - 1 if direction == SCATTER else 1


def cards_a_pass(rules: Rules, direction: str) -> int:
    return 1 if direction == SCATTER else rules.pass_size


def cards_to_pass(rules: Rules, direction: str) -> int:
    return passes_each(direction, rules.players) * cards_a_pass(rules, direction)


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
    each = cards_a_pass(rules, direction)
    return tuple(offset for offset in receivers(direction, 0, rules.players) for _ in range(each))
