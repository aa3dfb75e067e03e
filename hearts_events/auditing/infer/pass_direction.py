"""Which way the cards were passed: at most one finding a hand."""

from collections import Counter

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding
from hearts_events.game.core.turns import places_between
from hearts_events.game.passing import SCATTER, direction_name, pass_offset
from hearts_events.rules.words import direction_words


def offsets(hand: HandLog) -> list[int]:
    """How far clockwise each logged pass went."""
    seats = hand.record.rules.players
    return [places_between(seats, noted.event.seat, noted.event.to) for noted in hand.passes]


def is_scatter(hand: HandLog, due: str) -> bool:
    """Whether the logged passes are a scatter, or the start of one."""
    rules = hand.record.rules
    if len(hand.passes) <= rules.players and due not in (SCATTER, "any"):
        return False
    passes = [noted.event for noted in hand.passes if noted.event.seat != noted.event.to]
    receivers = Counter(giver for giver, _ in {(event.seat, event.to) for event in passes})
    if passes and 2 * sum(number > 1 for number in receivers.values()) >= len(receivers):
        return due == SCATTER or 2 * sum(len(e.cards or "?") == 1 for e in passes) > len(passes)
    if due == SCATTER and len(receivers) < rules.players:
        return all(len(event.cards or "?") == 1 for event in passes) and len(passes) == len(
            hand.passes
        )
    singly = bool(passes) and all(len(event.cards or ()) == 1 for event in passes)
    if due == SCATTER:
        return singly or (rules.players == 2 and all(event.cards is None for event in passes))
    may_be_whole = rules.players == 2 or not (hand.plays or hand.closed)
    return due == "any" and singly and rules.pass_size > 1 and may_be_whole


def check_direction(hand: HandLog, due: str) -> Finding | None:
    """Under `any`, the seats must only agree on how far their cards go."""
    record, seats, seen = hand.record, hand.record.rules.players, offsets(hand)
    scattered = is_scatter(hand, due)
    if scattered and due in (SCATTER, "any"):
        return None
    commonest = Counter(seen).most_common(1)[0][0]
    if scattered or due == SCATTER:
        did = (
            f"passed {direction_words(SCATTER)}" if scattered else _what_was_done(commonest, seats)
        )
        return _whole_table(hand, hand.passes[0].at, f"the table {did}; {_due(due)}")
    expected = commonest if due == "any" else pass_offset(due, seats)
    strays = [noted for noted, offset in zip(hand.passes, seen, strict=True) if offset != expected]
    if not strays:
        return None

    first = strays[0]
    should = f"the table passed {_way(expected, seats)}" if due == "any" else _due(due)
    if len(set(seen)) == 1 and len(seen) > 1:
        return _whole_table(hand, first.at, f"the table {_what_was_done(seen[0], seats)}; {should}")

    seat, to = first.event.seat, first.event.to
    if seat == to:
        did = f"{record.name(seat)} exchanged no cards"
    elif sum(noted.event.seat == seat for noted in hand.passes) > 1:
        # The giver also made its proper pass, so the slip is in the receiver's entry.
        did, seat = f"{record.name(to)} received from {record.name(seat)}", to
    else:
        did = f"{record.name(seat)} passed {_way(to - seat, seats)}, to {record.name(to)}"
    return hand.finding("wrong-pass-direction", first.at, f"{did}; {should}", seat=seat)


def _what_was_done(offset: int, seats: int) -> str:
    return f"passed {_way(offset, seats)}" if offset else "held"


def _whole_table(hand: HandLog, index: int, message: str) -> Finding:
    return hand.finding("wrong-pass-direction", index, message, legal_if={"pass_cycle": "any"})


def left_out(hand: HandLog, due: str, seat: int | None = None, to: int | None = None) -> Finding:
    who = "nobody passed" if seat is None else f"{hand.record.name(seat)} did not pass"
    who += "" if to is None else f" to {hand.record.name(to)}"
    return hand.finding(
        "wrong-pass-direction",
        hand.start,
        f"{who}; {'the others did' if due == 'any' else _due(due)}",
        seat=seat,
        legal_if={"pass_cycle": "hold"} if seat is None else None,
    )


def _due(direction: str) -> str:
    if direction == "hold":
        return "this is a hold hand"
    return f"this hand passes {direction_words(direction)}"


def _way(offset: int, seats: int) -> str:
    return direction_words(direction_name(offset, seats))
