"""A seat's options, each played out to the end of the hand on the same deals."""

from typing import Any, NamedTuple

import numpy as np

from hearts_events.game.chances import chances_after
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.turns import to_the_left
from hearts_events.kernel.compiling import bare, called, entry, inner
from hearts_events.kernel.features import pass_kind
from hearts_events.kernel.habits import OWN_CHOICE, Weights, choose, usual_card
from hearts_events.kernel.hands import find_opener, is_decided, legal, margin, play, score
from hearts_events.kernel.luck import mixed
from hearts_events.kernel.moons import NOBODY, is_made, late_shooter, on_side_of, tricks_unsearched
from hearts_events.kernel.records import Floats, Integers, Record, Records
from hearts_events.limits import PLAYERS

WHIM = 0.4
# What is kept of each play-out, beside its margin and its chance of winning.
TAKEN, SHOOTER, WON_TRICK = range(3)
MARGIN, WIN = range(2)


class Stakes(NamedTuple):
    """The game as the hand began. It has no totals where the hand is played for points."""

    totals: Any  # Integers, which the rules read as a sequence.
    hands_played: int
    usual_hand: tuple[float, float]


@called
def _play_on(
    rules: Record, weights: Weights, hand: Record, card: int, tricks: int, searches: bool
) -> None:
    """Plays the card, if there is one, and then the hand until so many tricks are finished."""
    unsearched = min(tricks, tricks_unsearched(rules)) if searches else tricks
    follow_habits(rules, weights, hand, card, unsearched)
    while hand.finished < tricks and not is_decided(rules, hand):
        if late_shooter(rules, hand) == NOBODY:
            follow_habits(rules, weights, hand, 0, hand.finished + 1)
        else:
            _contest_the_moon(rules, weights, hand, tricks)


@bare
def follow_habits(rules: Record, weights: Weights, hand: Record, card: int, tricks: int) -> None:
    while card or (hand.finished < tricks and not is_decided(rules, hand)):
        play(rules, hand, card or usual_card(rules, weights, hand, legal(rules, hand), WHIM))
        card = 0


@called
def _contest_the_moon(rules: Record, weights: Weights, hand: Record, tricks: int) -> None:
    """Plays on while the moon is alive. Each seat keeps to its habits, unless they lose."""
    shooter = late_shooter(rules, hand)
    beaten = NOBODY  # A seat that has lost whatever it plays. Its side need search no more.
    while hand.finished < tricks:
        if is_decided(rules, hand) or late_shooter(rules, hand) == NOBODY:
            break
        seat, cards = hand.turn, legal(rules, hand)
        card = usual_card(rules, weights, hand, cards, WHIM)
        is_shooting = on_side_of(rules, seat, shooter)
        has_lost = beaten != NOBODY and on_side_of(rules, beaten, shooter) == is_shooting
        if cards != card and not has_lost:
            winning = _settle_the_moon(rules, weights, hand, card, shooter)
            beaten = beaten if winning else seat
            card = winning or card
        play(rules, hand, card)


@called
def _settle_the_moon(rules: Record, weights: Weights, hand: Record, card: int, shooter: int) -> int:
    """The most appealing card that makes the moon, or for a defender stops it. 0 if none does."""
    cards, is_shooting = legal(rules, hand), on_side_of(rules, hand.turn, shooter)
    while card and is_made(rules, hand, card, shooter) != is_shooting:
        cards ^= card
        card = usual_card(rules, weights, hand, cards, WHIM)
    return card


@called
def pick_pass(
    rules: Record,
    weights: Weights,
    hand: Record,
    seat: int,
    cards: Integers,
    offset: int,
    whim: float,
    plan: int = OWN_CHOICE,
) -> None:
    """Takes cards from the seat's hand one by one, until `cards` is full. All serve one plan."""
    for place in range(len(cards)):
        kind, held = pass_kind(rules.seats, offset, len(cards) - place), hand.held[seat]
        cards[place], plan = choose(rules, weights, hand, seat, held, kind, plan, whim)
        hand.held[seat] &= ~cards[place]


@inner
def hand_over(rules: Record, hand: Record, seat: int, cards: Integers, offsets: Integers) -> None:
    for place, offset in enumerate(offsets):
        hand.held[seat] &= ~cards[place]
        hand.held[to_the_left(rules.seats, seat, offset)] |= cards[place]


@entry
def play_out(
    rules_record: Records,
    weights: Weights,
    position: Records,
    stakes: Stakes,
    seat: int,
    offsets: Integers,
    options: Integers,
    deals: Integers,
    seed: int,
) -> tuple[Floats, Integers]:
    """Each option's `MARGIN` and chance to `WIN` on each deal, and what happened.

    An option is whether the seat goes for the moon, and then its cards. With `offsets`, those are
    a pass, and each goes that many seats left. A deal has each seat's unseen cards, then the dead.
    """
    rules, hands = rules_record[0], np.empty(2, position.dtype)
    dealt, hand = hands[0], hands[1]
    values = np.zeros((2, len(options), len(deals)))
    before = Standing(stakes.totals, stakes.hands_played, False)
    # A search sees all hands. Earlier in the hand, that would make defenders seem too good.
    searches = position[0].finished >= tricks_unsearched(rules) - 1
    outcomes = np.empty((3, len(options), len(deals)), np.int64)
    points, passes = np.zeros(PLAYERS, np.int64), np.zeros((rules.seats, len(offsets)), np.int64)
    row: Any = points[: rules.seats]
    for number in range(len(deals)):
        hands[0] = position[0]
        dealt.luck, dealt.dead = mixed(seed, number), dealt.dead | deals[number, rules.seats]
        for other in range(rules.seats):
            dealt.held[other] |= deals[number, other]
        for other in range(rules.seats if len(offsets) else 0):
            if other != seat:
                pick_pass(rules, weights, dealt, other, passes[other], offsets[0], WHIM)
        for other in range(rules.seats if len(offsets) else 0):
            if other != seat:
                hand_over(rules, dealt, other, passes[other], offsets)
        for choice in range(len(options)):
            hands[1] = hands[0]
            hand.shooting = options[choice, 0] << seat
            if len(offsets):
                hand_over(rules, hand, seat, options[choice, 1:], offsets)
                find_opener(rules, hand)
            card = 0 if len(offsets) else options[choice, 1]
            _play_on(rules, weights, hand, card, dealt.finished + 1, searches)
            outcomes[WON_TRICK, choice, number] = hand.turn == seat
            _play_on(rules, weights, hand, 0, rules.hand_size, searches)
            if len(stakes.totals):
                outcomes[SHOOTER, choice, number] = score(rules, hand, points, before)
                chances = chances_after(rules, before, row, stakes.usual_hand)
                values[WIN, choice, number] = chances[seat % rules.sides]
            else:
                outcomes[SHOOTER, choice, number] = score(rules, hand, points)
            partner = (seat + rules.sides) % rules.seats
            outcomes[TAKEN, choice, number] = hand.taken[seat] | hand.taken[partner]
            values[MARGIN, choice, number] = margin(rules, points, seat)
    return values, outcomes


@entry
def by_habit(
    rules_record: Records,
    weights: Weights,
    position: Records,
    seat: int,
    legal_cards: int,
    offset: int,
    whims: Floats,
    options: Integers,
    seed: int,
) -> None:
    """Fills in each option's cards, with its own whim: a pass that far left, or a legal card."""
    rules, hands = rules_record[0], position.copy()
    for number in range(len(options)):
        hands[0] = position[0]
        hand = hands[0]
        hand.luck, hand.shooting = mixed(seed, number), options[number, 0] << seat
        if offset:
            pick_pass(rules, weights, hand, seat, options[number, 1:], offset, whims[number])
        else:
            options[number, 1] = usual_card(rules, weights, hand, legal_cards, whims[number])
