"""Which way the cards are passed."""

from hearts_events.rules.model import Rules

_OFFSETS = {"hold": 0, "left": 1, "right": -1}


def pass_direction(rules: Rules, passes_before: int) -> str:
    return rules.pass_cycle[passes_before % len(rules.pass_cycle)]


def pass_offset(direction: str, seats: int) -> int:
    """How many seats clockwise the cards go."""
    return _OFFSETS.get(direction, seats // 2) % seats


def receiver(direction: str, giver: int, seats: int) -> int:
    return (giver + pass_offset(direction, seats)) % seats


def direction_name(offset: int, seats: int) -> str | None:
    ways = ("hold", "left", "right", "across")[: 3 if seats % 2 else 4]
    return next((way for way in ways if pass_offset(way, seats) == offset % seats), None)
