"""Many trajectories at once. It says "clean, with these scores" or "ask the reducer", no more.

So it can miss nothing by being wrong about a fault, only by being wrong about a legal hand, and a
property test holds it to the reducer there.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_events.bulk.action_arrays import Actions, parse_actions
from hearts_events.formats.openspiel.actions import CARDS, HAND_SIZE, PASS_SIZE, SEATS
from hearts_events.game.core.play import barred_leads
from hearts_events.game.passing import pass_offset
from hearts_events.rules.cards import (
    ALL_CARDS,
    BIT,
    CLUBS,
    HEARTS,
    QUEEN_OF_SPADES,
    SUIT_OF,
    mask_of,
)
from hearts_events.rules.model import Rules, stored_form
from hearts_events.rules.options import HOUSE_RULES

Masks = NDArray[np.int64]
Flags = NDArray[np.bool_]
_BITS: Masks = np.array([BIT[card] for card in CARDS], np.int64)
_SUITS: Masks = np.array([SUIT_OF[card] for card in CARDS], np.int64)
_IN_TURN = (np.arange(SEATS)[:, None] + np.arange(SEATS)) % SEATS  # A column a leader.


class Screened(NamedTuple):
    """The lines, from 0, that are clean, and a row of points for each."""

    lines: NDArray[np.intp]
    points: NDArray[np.int64]


def covers(rules: Rules) -> bool:
    """Whether every option is one that the screen applies, or one that cannot matter here."""
    table = (rules.players, rules.hand_size, rules.pass_size, rules.removed_cards)
    return (
        table == (SEATS, HAND_SIZE, PASS_SIZE, ())
        and (rules.hands, rules.ties, rules.minutes) == (1, "shared", None)
        and rules.broken_by != "discard"
        and rules.moon != "multiply"
        and rules.doubling_card is None
        and rules.opening != "lowest_club_holder"
        and rules.pass_cycle[0] != "scatter"
        and stored_form(rules).keys().isdisjoint(HOUSE_RULES)
    )


def screen(rules: Rules, data: bytes) -> Screened:
    actions = parse_actions(data)
    held, sound = _deal_and_pass(rules, actions)
    taken, legal = _play(rules, held, actions)
    clean = sound & legal
    return Screened(actions.lines[clean], _score(rules, taken[:, clean]))


def _deal_and_pass(rules: Rules, actions: Actions) -> tuple[Masks, Flags]:
    hands = len(actions.lines)
    dealt = np.bitwise_or.reduce(_BITS.take(actions.deal).reshape(HAND_SIZE, SEATS, hands), axis=0)
    passed = np.bitwise_or.reduce(_BITS.take(actions.passes).reshape(SEATS, PASS_SIZE, hands), 1)
    passes = actions.offset != 0
    passed *= passes
    sound = np.bitwise_or.reduce(dealt, axis=0) == ALL_CARDS
    sound &= (np.bitwise_count(passed & dealt) == PASS_SIZE * passes).all(axis=0)
    if rules.pass_cycle[0] != "any":
        sound &= actions.offset == pass_offset(rules.pass_cycle[0], SEATS)
    givers = (np.arange(SEATS)[:, None] - actions.offset) % SEATS
    return dealt & ~passed | np.take_along_axis(passed, givers, axis=0), sound


def _or_else(preferred: Masks, fallback: Masks) -> Masks:
    return np.where(preferred != 0, preferred, fallback)


def _leads(rules: Rules, held: Masks, first_trick: bool, broken: Flags) -> Masks:
    if first_trick and not rules.table.any_card_opens:
        has_lowest = (held & BIT["2C"]) != 0
        return np.where(has_lowest, held & (CLUBS if rules.opening == "any_club" else BIT["2C"]), 0)
    barred = np.where(
        broken, *(barred_leads(rules.table, first_trick, flag) for flag in (True, False))
    )
    if rules.heart_instead_of_queen:
        barred *= (held & ~(HEARTS | QUEEN_OF_SPADES)) != 0
    return _or_else(held & ~barred, held)


def _play(rules: Rules, held: Masks, actions: Actions) -> tuple[Masks, Flags]:
    """The cards that each seat takes, and whether every play is held and legal."""
    hands = held.shape[1]
    column = np.arange(hands)
    bits = _BITS.take(actions.plays).reshape(HAND_SIZE, SEATS, hands)
    breakers = HEARTS | (rules.table.point_cards if rules.broken_by == "point_card" else 0)
    taken = np.zeros_like(held)
    gone = np.zeros(hands, np.int64)
    legal = np.ones(hands, bool)
    leader = ((held & bits[0, 0]) != 0).argmax(axis=0)
    for number, trick in enumerate(bits):
        holding = held.take(_IN_TURN.take(leader, axis=1) * hands + column) & ~gone
        led = _SUITS.take(actions.plays[SEATS * number])
        follows = _or_else(holding[1:] & led, holding[1:])
        if number == 0 and not rules.points_on_first_trick:
            follows = _or_else(follows & ~rules.table.point_cards, follows)
        legal &= (trick[0] & _leads(rules, holding[0], number == 0, (gone & breakers) != 0)) != 0
        legal &= ((trick[1:] & follows) != 0).all(axis=0)
        contenders = led | HEARTS if rules.hearts_trump else led
        best = (trick & contenders).max(axis=0)
        leader = (leader + ((trick == best) * _IN_TURN[:, :1]).max(axis=0)) % SEATS
        cards = np.bitwise_or.reduce(trick, axis=0)
        taken[leader, column] |= cards
        gone |= cards
    return taken, legal


def _score(rules: Rules, taken: Masks) -> NDArray[np.int64]:
    def value(cards: Masks) -> NDArray[np.int64]:
        points = np.zeros_like(cards)
        for worth in {points for _, points in rules.card_points}:
            mask = mask_of(card for card, points in rules.card_points if points == worth)
            points += worth * np.bitwise_count(cards & mask).astype(np.int64)
        return points

    plain: NDArray[np.int64] = value(taken) + rules.no_trick_points * (taken == 0)
    if rules.moon == "none" or not rules.table.point_cards:
        return plain.T
    shooter = (taken & rules.table.point_cards) == rules.table.point_cards
    sun = (taken == ALL_CARDS).any(axis=0) & (rules.sun_points is not None)
    award = np.where(sun, rules.sun_points or 0, rules.moon_points)
    # A game of one hand ends either way, so a safety shoot is always added.
    moon = value(taken & ~rules.table.point_cards)
    moon += -award * shooter if rules.moon == "subtract" else award * ~shooter
    return np.where(shooter.any(axis=0), moon, plain).T
