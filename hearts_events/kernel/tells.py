"""What the other seats' passes and cards tell of the cards that they still hold.

Each thing that a seat did makes it more or less likely to hold each unseen card.
`tools/train_tells.py` learns by how much, from players who often err, so no deal is ruled out.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from hearts_events.game.core.play import winning_card
from hearts_events.kernel.compiling import called, entry, inner
from hearts_events.kernel.deals import Dealer
from hearts_events.kernel.features import ROLES, kind_of, role_of
from hearts_events.kernel.hands import play, suit_of
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.records import HAND, Floats, Integers, Record, Records
from hearts_events.rules.cards import CLUBS, Mask, lowest

_LED, _DUCKED, _WON, _DISCARDED, _PASSED = range(5)
_BY_ROLE = 0
_BY_HEIGHT = _BY_ROLE + 5 * ROLES * ROLES * 5 * 4
_BY_PASS = _BY_HEIGHT + 5 * 5 * 5 * 3 * 4 * 3 * 2
_BY_LENGTH = _BY_PASS + 5 * ROLES * 13
_BY_LAST_CARD = _BY_LENGTH + 5 * 4 * 9
TELLS = _BY_LAST_CARD + (1 + 5 * ROLES * 5 * 3 * 2) * 5
MOST_CLUES = 2 * 52 + 1
_SWAPS_A_CARD = 6
TELLS_FILE = Path(__file__).with_name("tells.npz")
TELL_STEP = 1 / 64


class Past(NamedTuple):
    """What a seat saw of the hand. Without one giver and one receiver, both are below 0."""

    plays: Integers  # A row each: the seat and the card.
    giver: int
    receiver: int
    received: Mask


class Odds(NamedTuple):
    """A deal's likelihood is the product of these, over its holders."""

    of_cards: Floats  # By holder, and the card's place among the dealer's.
    of_lengths: Floats  # By holder, suit, and how many unseen cards of it the holder gets.


def load_tells() -> Floats:
    with np.load(TELLS_FILE) as saved:
        return np.asarray(saved["tells"] * TELL_STEP, np.float64)


@called
def states_before(rules: Record, plays: Integers) -> Records:
    """The table as all saw it before each play."""
    states = np.zeros(len(plays) + 1, HAND)
    for number in range(len(plays)):
        states[number].turn = plays[number, 0]
        states[number + 1] = states[number]
        play(rules, states[number + 1], plays[number, 1])
    return states


@inner
def _height(live: Mask, card: Mask) -> int:
    """From 0 to 4, by its place among the live cards of its suit."""
    suit = (live | card) & suit_of(card)
    return (10 * (suit & card - 1).bit_count() + 5) // (2 * suit.bit_count())


@inner
def _part_in_the_pass(past: Past, seat: int) -> int:
    return 0 if past.giver < 0 else 1 + (seat == past.giver) + 2 * (seat == past.receiver)


@inner
def _what_it_did(rules: Record, state: Record, card: Mask) -> int:
    if card & state.led:
        return _WON if winning_card(rules, state.trick | card, state.led) == card else _DUCKED
    return _DISCARDED if state.trick else _LED


@called
def _of_a_choice(
    rules: Record, state: Record, chosen: Mask, card: Mask, passing: bool
) -> tuple[int, int]:
    """The rows that say how likely the choice was, for a seat that also held the card."""
    live = rules.deck & ~(state.fallen | state.trick)
    did = _PASSED if passing else _what_it_did(rules, state, chosen)
    order = (suit_of(card) == suit_of(chosen)) * (1 + (card > chosen))
    would_win = card & state.led != 0 and card > state.trick & state.led
    is_last = state.played.bit_count() == rules.seats - 1
    trick = 2 * is_last + (state.trick & rules.point_cards != 0)
    roles = role_of(rules, 0, live, chosen) * ROLES + role_of(rules, 0, live, card)
    heights = _height(live, chosen) * 5 + _height(live, card)
    stage = min(2, (state.finished + 3) // 4)
    kind = ((did * 25 + heights) * 3 + order) * 4 + kind_of(rules, live, suit_of(card))
    return (
        _BY_ROLE + ((did * ROLES * ROLES + roles) * 5 + order + 2 * would_win) * 4 + trick,
        _BY_HEIGHT + (kind * 3 + stage) * 2 + (state.takers == 1 << state.turn),
    )


@called
def clues(
    rules: Record, past: Past, states: Records, seat: int, card: Mask, rows: Integers
) -> Integers:
    """The rows whose tells add up to the logarithm of the odds that the seat holds the card."""
    role = _part_in_the_pass(past, seat) * ROLES + role_of(rules, 0, rules.deck, card)
    rows[0], count = _BY_PASS + role * 13 + (card.bit_length() - 1) % 13, 1
    passed = past.received * (seat == past.giver)
    while passed:
        rows[count], rows[count + 1] = _of_a_choice(rules, states[0], lowest(passed), card, True)
        passed, count = passed & passed - 1, count + 2
    for number in range(len(past.plays)):
        if past.plays[number, 0] == seat:
            chosen = past.plays[number, 1]
            rows[count], rows[count + 1] = _of_a_choice(rules, states[number], chosen, card, False)
            count += 2
    return rows[:count]


@called
def length_clues(
    rules: Record, past: Past, states: Records, seat: int, suit: Mask, held: int
) -> tuple[int, int]:
    """The rows for holding so many cards of a suit now.

    A pass leaves suits long or short, and an odd card may have been the last of its suit.
    """
    played = last = 0
    passed = past.received * (seat == past.giver) & suit
    if passed:
        role, height = role_of(rules, 0, rules.deck, lowest(passed)), _height(-1, lowest(passed))
        last = (
            1 + (((_PASSED * ROLES + role) * 5 + height) * 3 + min(3, passed.bit_count()) - 1) * 2
        )
    for number in range(len(past.plays)):
        state, card = states[number], past.plays[number, 1]
        if past.plays[number, 0] == seat and card & suit:
            live = rules.deck & ~(state.fallen | state.trick)
            how = _what_it_did(rules, state, card) * ROLES + role_of(rules, 0, live, card)
            has_points = state.trick & rules.point_cards != 0
            last = 1 + ((how * 5 + _height(live, card)) * 3 + min(2, played)) * 2 + has_points
            played += 1
    kind = _part_in_the_pass(past, seat) * 4 + kind_of(rules, rules.deck, suit)
    at_first = min(8, max(0, held + played + (13 - rules.hand_size) // 4))
    return _BY_LENGTH + kind * 9 + at_first, _BY_LAST_CARD + last * 5 + min(4, held)


@entry
def odds_for(
    rules_record: Records, tells: Floats, position: Records, past: Past, dealer: Dealer
) -> Odds:
    rules, holders = rules_record[0], len(dealer.holders)
    states, rows = states_before(rules, past.plays), np.empty(MOST_CLUES, np.int64)
    odds = Odds(np.zeros((holders, len(dealer.cards))), np.ones((holders, 4, 15)))
    for holder in range(holders):
        for place, card in enumerate(dealer.cards):
            if dealer.may_hold[holder] & card:
                told = 0.0
                if holder < rules.seats:
                    for row in clues(rules, past, states, holder, card, rows):
                        told += tells[row]
                odds.of_cards[holder, place] = np.exp(told)
        for suit in range(4 * (holder < rules.seats)):
            known = (position[0].held[holder] & CLUBS << 13 * suit).bit_count()
            for more in range(15):
                a, b = length_clues(rules, past, states, holder, CLUBS << 13 * suit, known + more)
                odds.of_lengths[holder, suit, more] = np.exp(tells[a] + tells[b])
    return odds


@inner
def _gain_by_length(odds: Odds, holder: int, held: Mask, lost: int, gained: int) -> float:
    lengths = odds.of_lengths
    long, short = (held >> 13 * lost & CLUBS).bit_count(), (held >> 13 * gained & CLUBS).bit_count()
    now = lengths[holder, lost, long] * lengths[holder, gained, short]
    return float(lengths[holder, lost, long - 1] * lengths[holder, gained, short + 1] / now)


@entry
def make_likely(dealer: Dealer, odds: Odds, seed: int, deals: Integers) -> None:
    """Swaps cards within each even deal, by Metropolis's rule, until it is drawn by the odds."""
    cards, size = dealer.cards, len(dealer.cards)
    holders = np.zeros(size, np.int64)
    for number in range(len(deals)):
        for holder in range(deals.shape[1]):
            for place in range(size):
                holders[place] = holder if deals[number, holder] & cards[place] else holders[place]
        luck = mixed(~seed, number)
        for swap in range(_SWAPS_A_CARD * size):
            bits = mixed(luck, swap)
            one, other = swap % size, (bits & 0xFFFF) * size >> 16
            a, b = holders[one], holders[other]
            gain = odds.of_cards[a, other] * odds.of_cards[b, one]
            gain /= odds.of_cards[a, one] * odds.of_cards[b, other]
            suits = (cards[one].bit_length() - 1) // 13, (cards[other].bit_length() - 1) // 13
            if suits[0] != suits[1]:
                gain *= _gain_by_length(odds, a, deals[number, a], suits[0], suits[1])
                gain *= _gain_by_length(odds, b, deals[number, b], suits[1], suits[0])
            is_made = bits >> 31 < gain * (1 << 32)
            deals[number, a] ^= (cards[one] | cards[other]) * is_made
            deals[number, b] ^= (cards[one] | cards[other]) * is_made
            holders[one], holders[other] = (b, a) if is_made else (a, b)
