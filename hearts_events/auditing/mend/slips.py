"""The single slips that a hand's record may have suffered, each with the edits that undo it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog, split_hands
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.lost_plays import go_clockwise, players_of
from hearts_events.events.decisions import Edit
from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.turns import to_the_left
from hearts_events.rules.cards import BIT, Card, cards_in, mask_of, pretty, repeated


class Slip(NamedTuple):
    """`play` is the number of the play at which it happened, and `mending` says what to do."""

    kind: str  # swapped, doubled, miskeyed or lost
    play: int
    mending: str
    edits: tuple[Edit, ...]


def undone(hand: HandLog, edits: Sequence[Edit]) -> HandLog:
    """The hand by itself, with the edits applied. An inserted event shares its anchor's address."""
    record, by_address = hand.record, {edit.seq: edit for edit in edits}
    events, addresses = [], []
    for index in range(hand.start, hand.stop):
        edit = by_address.get(record.addresses[index])
        kept = [record.events[index]] if edit is None or edit.op == "insert" else []
        for event in [*kept, edit.event] if edit and edit.event else kept:
            events.append(event)
            addresses.append(record.addresses[index])
    mended = split_hands(replace(record, events=events, addresses=addresses), hand.number)[0]
    return replace(mended, followed=hand.followed)


def exchange(hand: HandLog, first: int, second: int) -> tuple[Edit, Edit]:
    """The edits that put each of two events of the record in the other's place."""
    one, other = hand.record.events[first], hand.record.events[second]
    return _edit(hand, "replace", first, other), _edit(hand, "replace", second, one)


def _edit(hand: HandLog, op: str, index: int, event: object = None) -> Edit:
    return Edit.model_validate({"op": op, "seq": hand.record.addresses[index], "event": event})


def swaps(checked: AuditedHand, first_sign: int) -> Iterator[Slip]:
    """Two cards of one seat can change places and show nothing until the next trick is over."""
    hand = checked.log
    seats, order = hand.record.rules.players, players_of(hand, checked.known.given)
    for at in range(min(first_sign, len(order) - 2), max(first_sign - seats - 2, -1), -1):
        if go_clockwise([*order[:at], order[at + 1], order[at], *order[at + 2 :]], seats):
            first, second = (pretty(card) for _, card in hand.plays[at : at + 2])
            mending = f"{second} played before {first}"
            yield Slip("swapped", at, mending, exchange(hand, *hand.play_indexes[at : at + 2]))


def doublings(hand: HandLog) -> Iterator[Slip]:
    for at, play in enumerate(hand.plays if len(set(hand.plays)) < len(hand.plays) else ()):
        if BIT[play[1]] and play in hand.plays[:at]:
            mending = f"the second {pretty(play[1])} struck out"
            yield Slip("doubled", at, mending, (_edit(hand, "strike", hand.play_indexes[at]),))


def miskeyings(checked: AuditedHand, not_held: list[int]) -> Iterator[Slip]:
    """A card that is logged twice, or was not held, may stand for one that never falls."""
    hand = checked.log
    twice = repeated(card for _, card in hand.plays)
    for at, (_, card) in enumerate(hand.plays if twice.bit_count() < 2 else ()):
        if BIT[card] & twice or at in not_held:
            index = hand.play_indexes[at]
            for other in _never_played(checked):
                mending = f"{pretty(other)} in place of {pretty(card)} in trick {hand.trick_of(at)}"
                event = hand.record.events[index].model_copy(update={"card": other})
                yield Slip("miskeyed", at, mending, (_edit(hand, "replace", index, event),))


def losses(checked: AuditedHand) -> Iterator[Slip]:
    hand = checked.log
    seats, order = hand.record.rules.players, [seat for seat, _ in hand.plays]
    short = None if None in order else min(range(seats), key=order.count)
    for at in range(len(order) + 1 if len(order) == hand.whole - 1 else 0):
        yield from _put_back(hand, order, at, short, _never_played(checked))


def last_losses(checked: AuditedHand, until: int) -> Iterator[Slip]:
    """Where the log stops in the hand, no count of its cards shows that one is lost."""
    hand, known = checked.log, checked.known
    seats, order = hand.record.rules.players, [seat for seat, _ in known.plays]
    if hand.closed or hand.claim or None in order or len(order) >= hand.whole:
        return
    for at in range(until + 1):
        # Its player sits just after the one before, or just before the one who seems to lead.
        beside, places = (order[at - 1], 1) if at % seats else (order[at], -1)
        seat = to_the_left(seats, beside or 0, places)
        theirs = checked.held[seat] | known.maybe[seat]
        cards = (card for card in _never_played(checked) if BIT[card] & theirs)
        yield from _put_back(hand, order, at, seat, cards)


def _put_back(
    hand: HandLog, order: list[int | None], at: int, seat: int | None, cards: Iterable[Card]
) -> Iterator[Slip]:
    seats = hand.record.rules.players
    if not go_clockwise([*order[:at], seat, *order[at:]], seats):
        return
    # A lead goes after whatever the log says of the trick before, but never before the deal.
    anchor = hand.play_indexes[at - 1] if at % seats else hand.play_indexes[at] - 1
    for card in cards if anchor >= hand.start else ():
        edit = _edit(hand, "insert", anchor, CardPlayed(seat=seat, card=card))
        yield Slip("lost", at, f"{pretty(card)} put into trick {hand.trick_of(at)}", (edit,))


def _never_played(checked: AuditedHand) -> tuple[Card, ...]:
    hand = checked.log
    played = mask_of(card for _, card in hand.plays)
    return cards_in(hand.record.rules.table.deck & ~checked.deal.dead & ~played)
