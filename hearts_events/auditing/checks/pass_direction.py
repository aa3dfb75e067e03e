"""Which way the cards were passed: at most one finding a hand."""

from collections import Counter

from hearts_events.auditing.findings import Finding
from hearts_events.auditing.hand_log import HandLog
from hearts_events.game.passing import direction_name, pass_offset


def offsets(hand: HandLog) -> list[int]:
    """How far clockwise each logged pass went."""
    seats = hand.record.rules.players
    return [(noted.event.to - noted.event.seat) % seats for noted in hand.passes]


def check_direction(hand: HandLog, due: str) -> Finding | None:
    """Under `any`, the seats must only agree on how far their cards go."""
    record, seats, seen = hand.record, hand.record.rules.players, offsets(hand)
    commonest = Counter(seen).most_common(1)[0][0]
    expected = commonest if due == "any" else pass_offset(due, seats)
    strays = [noted for noted, offset in zip(hand.passes, seen, strict=True) if offset != expected]
    if not strays:
        return None

    first = strays[0]
    should = f"the table passed {_way(expected, seats)}" if due == "any" else _due(due)
    if len(set(seen)) == 1 and len(seen) > 1:
        did = f"passed {_way(seen[0], seats)}" if seen[0] else "held"
        fits = {"pass_cycle": "any"}
        return hand.finding(
            "wrong-pass-direction", first.at, f"the table {did}; {should}", legal_if=fits
        )

    seat, to = first.event.seat, first.event.to
    if seat == to:
        did = f"{record.name(seat)} exchanged no cards"
    elif sum(noted.event.seat == seat for noted in hand.passes) > 1:
        # The giver also made its proper pass, so the slip is in the receiver's entry.
        did, seat = f"{record.name(to)} received from {record.name(seat)}", to
    else:
        did = f"{record.name(seat)} passed {_way(to - seat, seats)}, to {record.name(to)}"
    return hand.finding("wrong-pass-direction", first.at, f"{did}; {should}", seat=seat)


def left_out(hand: HandLog, due: str, seat: int | None = None) -> Finding:
    who = "nobody passed" if seat is None else f"{hand.record.name(seat)} did not pass"
    return hand.finding(
        "wrong-pass-direction",
        hand.start,
        f"{who}; {'the others did' if due == 'any' else _due(due)}",
        seat=seat,
        legal_if={"pass_cycle": "hold"} if seat is None else None,
    )


def _due(direction: str) -> str:
    return "this is a hold hand" if direction == "hold" else f"this hand passes {direction}"


def _way(offset: int, seats: int) -> str:
    return direction_name(offset, seats) or f"{offset % seats} seats to the left"
