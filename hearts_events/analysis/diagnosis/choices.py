"""Legal choices that a program which is too strict never makes, and where a hand offered them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hearts_events.game.core.play import barred_leads, breaks_hearts, playable
from hearts_events.game.reducer import Trick
from hearts_events.rules.cards import ALL_CARDS, BIT, HEARTS, QUEEN_OF_SPADES, SUIT_OF, Mask
from hearts_events.rules.model import Rules


class Turn(NamedTuple):
    """One play with a choice in it. `led` is 0 for a lead; `leads` has a suit for each trick."""

    card: Mask
    legal: Mask
    led: Mask
    leads: tuple[Mask, ...]
    fallen: Mask
    broken: bool


Cards = Callable[[Rules, Turn], Mask]


class Choice(NamedTuple):
    """`cards` would make the choice at a turn, and `enough` chances rule out luck.

    `elsewhere` is the like choice where no program forbids it, which shows the players' taste.
    At that rate they must have been `expected` to make the choice so many times.
    """

    never: str
    suspect: str
    enough: int
    cards: Cards
    elsewhere: Cards | None = None
    allowed: Callable[[Rules], bool] = lambda rules: True
    expected: int = 10
    tally: str = "0 times in {0:,} chances"


def _early_discards(turn: Turn) -> Mask:
    discarding = turn.led and not turn.legal & turn.led
    return ALL_CARDS if discarding and turn.leads and not turn.broken else 0


def _heart_discard(rules: Rules, turn: Turn) -> Mask:
    return HEARTS & _early_discards(turn)


def _queen_discard(rules: Rules, turn: Turn) -> Mask:
    return QUEEN_OF_SPADES & _early_discards(turn)


def _new_suit(rules: Rules, turn: Turn) -> Mask:
    return 0 if turn.led else ALL_CARDS & ~turn.leads[-1]


def _heart_lead_after_a_discard(rules: Rules, turn: Turn) -> Mask:
    only_discarded = turn.fallen & HEARTS and HEARTS not in turn.leads
    return HEARTS if only_discarded and not turn.led else 0


def _heart_lead_after_the_queen(rules: Rules, turn: Turn) -> Mask:
    only_the_queen = turn.fallen & (HEARTS | QUEEN_OF_SPADES) == QUEEN_OF_SPADES
    return HEARTS if only_the_queen and not turn.led else 0


def _early_heart_lead(rules: Rules, turn: Turn) -> Mask:
    return 0 if turn.led or turn.broken else HEARTS


def _early_queen_lead(rules: Rules, turn: Turn) -> Mask:
    return 0 if turn.led or turn.broken else QUEEN_OF_SPADES


def _first_trick_points(rules: Rules, turn: Turn) -> Mask:
    return 0 if turn.leads else rules.table.point_cards & ~turn.led


def _late_discard(cards: Mask) -> Cards:
    return lambda rules, turn: cards & ~turn.led if turn.led and turn.broken else 0


def _late_lead(cards: Mask) -> Cards:
    return lambda rules, turn: cards if not turn.led and turn.fallen & HEARTS else 0


def _second_heart_lead(rules: Rules, turn: Turn) -> Mask:
    return HEARTS if not turn.led and HEARTS in turn.leads else 0


def _may_lead_unbroken(cards: Mask) -> Callable[[Rules], bool]:
    return lambda rules: not cards & barred_leads(rules.table, first_trick=False, broken=False)


def _queen_frees_hearts(rules: Rules) -> bool:
    waits = not _may_lead_unbroken(HEARTS)(rules)
    return waits and breaks_hearts(rules.table, BIT["QS"], SUIT_OF["QS"], ALL_CARDS)


CHOICES = {
    "no-early-heart-discard": Choice(
        "Nobody ever discards a heart by choice before hearts are broken",
        "forbid it",
        20,
        _heart_discard,
        _late_discard(HEARTS),
    ),
    "no-early-queen-discard": Choice(
        "Nobody ever discards the queen of spades by choice before hearts are broken",
        "forbid it",
        20,
        _queen_discard,
        _late_discard(QUEEN_OF_SPADES),
    ),
    "no-change-of-suit": Choice(
        "The leader repeats the last suit whenever it can",
        "require it",
        40,
        _new_suit,
        tally="{0:,} times in {0:,} chances",
    ),
    "no-heart-lead-after-discard": Choice(
        "Nobody ever leads a heart by choice when only a discard has broken hearts",
        "not count a discard as breaking hearts",
        40,
        _heart_lead_after_a_discard,
        _second_heart_lead,
    ),
    "no-heart-lead-after-queen": Choice(
        "Nobody ever leads a heart by choice when only the queen of spades has broken hearts",
        "not count the queen as breaking hearts",
        40,
        _heart_lead_after_the_queen,
        _late_lead(HEARTS),
        _queen_frees_hearts,
    ),
    "no-early-heart-lead": Choice(
        "Nobody ever leads a heart by choice before hearts are broken",
        "forbid it",
        60,
        _early_heart_lead,
        _late_lead(HEARTS),
        _may_lead_unbroken(HEARTS),
    ),
    "no-early-queen-lead": Choice(
        "Nobody ever leads the queen of spades by choice before hearts are broken",
        "forbid it",
        60,
        _early_queen_lead,
        _late_lead(QUEEN_OF_SPADES),
        _may_lead_unbroken(QUEEN_OF_SPADES),
        expected=20,  # Good players dislike it more before the break than after.
    ),
    "no-first-trick-points": Choice(
        "Nobody ever discards a point card on the first trick by choice",
        "forbid it",
        20,
        _first_trick_points,
        allowed=lambda rules: rules.points_on_first_trick,
    ),
}


def turns(rules: Rules, at_first: Sequence[Mask], tricks: Sequence[Trick]) -> Iterator[Turn]:
    """Legal leads after the opening, and discards: following suit makes none of the choices."""
    held, fallen, broken = list(at_first), 0, False
    leads: tuple[Mask, ...] = ()
    for trick in tricks:
        led = 0
        for seat, card in trick.plays:
            bit = BIT[card]
            if seat is None or not bit:
                return
            if not bit & led and (led or leads):
                legal = playable(rules.table, held[seat], led, not leads, broken)
                if bit & legal and bit != legal:
                    yield Turn(bit, legal, led, leads, fallen, broken)
            broken = broken or breaks_hearts(rules.table, BIT[card], led, held[seat])
            led = led or SUIT_OF[card]
            held[seat] &= ~bit
            fallen |= bit
        leads += (led,)
