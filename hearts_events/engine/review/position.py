"""A seat's decision in the kernel's terms. It is made from the seat's own view and nothing else."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_events.engine.review.inference import ruled_out
from hearts_events.errors import RefusedError
from hearts_events.events.observations import CardsPassed
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.turns import lowest_club
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import HandState, finish_trick, is_over
from hearts_events.game.scoring import haul_of, kitty_taker
from hearts_events.game.seat_view import View
from hearts_events.kernel.deals import Dealer, dealer_for
from hearts_events.kernel.records import Records, new_hand
from hearts_events.kernel.tells import Past
from hearts_events.rules.cards import (
    BIT,
    QUEEN_OF_SPADES,
    SUIT_OF,
    Mask,
    cards_in,
    mask_of,
    union,
)
from hearts_events.rules.model import Rules

_DAMAGED = "the record of this hand is incomplete or damaged before this move"


class SeatPosition(NamedTuple):
    """With `offsets`, the seat is to pass a card that many seats left for each of them."""

    rules: Rules
    seat: int
    table: HandState
    choices: Mask
    offsets: tuple[int, ...]
    hand: Records
    dealer: Dealer
    seed: int
    past: Past
    standing: Standing | None  # The game as the hand began, if its totals are known.


def position_of(
    rules: Rules,
    views: Sequence[View],
    seat: int,
    seed: int,
    offsets: Sequence[int] = (),
    standing: Standing | None = None,
) -> SeatPosition:
    """`views` are the seat's, up to its decision. Refuses if that cannot be weighed."""
    table, own = views[-1].table, views[-1].table.held[seat]
    if own.bit_count() != table.sizes[seat] or not own:
        raise RefusedError("the log does not show all of this player's cards")
    if not offsets and (is_over(rules, table) or table.turn not in (None, seat)):
        raise RefusedError("it was not this player's turn")
    hand = _record(rules, table, seat, passing=bool(offsets))
    choices = own if offsets else legal_cards(rules, table, seat)
    known = repr((seed, seat, table.held, table.trick, [trick.plays for trick in table.tricks]))
    own_seed = int.from_bytes(hashlib.sha256(known.encode()).digest()[:7])
    dealer, past = _dealer(rules, views), _past(views, seat)
    return SeatPosition(
        rules, seat, table, choices, tuple(offsets), hand, dealer, own_seed, past, standing
    )


def position_at(
    rules: Rules,
    table: HandState,
    lacks: Sequence[Mask],
    voids: Sequence[Mask],
    seed: int,
    offsets: Sequence[int] = (),
    standing: Standing | None = None,
) -> SeatPosition | None:
    """Seat 0's decision, where the plays of earlier tricks are unknown. None if no deal fits."""
    dealer = _dealer_without(rules, table, lacks)
    if dealer is None:
        return None
    hand = _record(rules, table, 0, passing=bool(offsets))
    hand[0]["voids"][: rules.players] |= voids
    choices = table.held[0] if offsets else legal_cards(rules, table, 0)
    past = Past(np.empty((0, 2), np.int64), -1, -1, 0)
    return SeatPosition(
        rules, 0, table, choices, tuple(offsets), hand, dealer, seed, past, standing
    )


def _past(views: Sequence[View], seat: int) -> Past:
    table = views[-1].table
    plays = table.plays
    rows = np.array([(player, BIT[card]) for player, card in plays], np.int64).reshape(-1, 2)
    passes = [view.event for view in views if isinstance(view.event, CardsPassed)]
    givers = {each.seat for each in passes if each.to == seat != each.seat}
    receivers = {each.to for each in passes if each.seat == seat != each.to}
    if len(givers) != 1 or len(receivers) != 1:
        return Past(rows, -1, -1, 0)
    own = table.held[seat] | mask_of(card for player, card in plays if player == seat)
    return Past(rows, givers.pop(), receivers.pop(), own & table.passed)


def _record(rules: Rules, table: HandState, seat: int, passing: bool) -> Records:
    records = new_hand()
    hand, seats = records[0], rules.players
    for plays in (*(trick.plays for trick in table.tricks), table.trick):
        players = {player for player, card in plays if player is not None and BIT[card]}
        if len(players) < len(plays):
            raise RefusedError(_DAMAGED)
        for player, card in plays:
            led = SUIT_OF[plays[0][1]]
            hand["voids"][player] |= 0 if BIT[card] & led else led
    played = {player for player, _ in table.trick if player is not None}
    left = [rules.hand_size - len(table.tricks) - (each in played) for each in range(seats)]
    if left != list(table.sizes):
        raise RefusedError(_DAMAGED)
    haul = haul_of(rules, table.tricks, dead=0)
    hand["held"][:seats], hand["taken"][:seats], hand["tricks"][:seats] = table.held, *haul[:2]
    hand["fallen"], hand["finished"] = union(haul.cards), len(table.tricks)
    hand["takers"] = union(1 << s for s in range(seats) if haul.cards[s] & rules.table.point_cards)
    hand["broken"], hand["ace_exposed"] = table.broken, table.ace_exposed
    if (taker := kitty_taker(rules, table.tricks)) is not None:
        hand["kitty_taker"] = taker
    if table.trick:
        so_far = finish_trick(rules, table.trick)
        hand["trick"], hand["led"], hand["winner"] = so_far.cards, table.led, so_far.winner
        hand["played"] = union(1 << player for player in played)
    opener = -1 if table.due.opener is None else table.due.opener
    hand["turn"] = opener if passing else seat
    return records


def _dealer(rules: Rules, views: Sequence[View]) -> Dealer:
    lacks, seats = ruled_out(rules.table, views), range(rules.players)
    # If no deal fits, somebody has played illegally: as few seats as possible are doubted.
    for doubted in ((), *([seat] for seat in seats), seats):
        trusted = [0 if seat in doubted else lacks[seat] for seat in seats]
        if dealer := _dealer_without(rules, views[-1].table, trusted):
            return dealer
    raise RefusedError(_DAMAGED)


def _dealer_without(rules: Rules, table: HandState, lacks: Sequence[Mask]) -> Dealer | None:
    deck = rules.table.deck
    fallen = union(trick.cards for trick in table.tricks) | mask_of(c for _, c in table.trick)
    unseen = deck & ~fallen & ~union(table.held)
    lacking = [size - held.bit_count() for size, held in zip(table.sizes, table.held, strict=True)]
    may_hold = [deck & ~cards for cards in lacks]
    return dealer_for(unseen, [*lacking, rules.table.dead_count], [*may_hold, deck])


def alike_cards(position: SeatPosition) -> list[list[Mask]]:
    """The choices in runs, each from its top, within which it cannot matter which card goes."""
    rules, table = position.rules.table, position.table
    gone = union(trick.cards for trick in table.tricks)
    between = rules.deck & ~gone & ~table.held[position.seat]
    opens = lowest_club(rules.deck) if position.offsets else 0
    special = QUEEN_OF_SPADES * (rules.queen_waits_for_break or rules.heart_instead_of_queen)

    def kind(card: str) -> tuple[Mask, ...]:
        bit = BIT[card]
        marked = bit & (rules.doubling_card | opens | special), bool(bit & rules.moon_needs)
        value = rules.card_values[bit.bit_length() - 1]
        return SUIT_OF[card], between & SUIT_OF[card] & bit - 1, value, *marked

    runs: dict[tuple[Mask, ...], list[Mask]] = {}
    for card in reversed(cards_in(position.choices)):
        runs.setdefault(kind(card), []).append(BIT[card])
    return list(runs.values())
