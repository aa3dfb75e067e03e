"""Legal choices that a program which is too strict never makes, counted turn by turn."""

from typing import Any, NamedTuple

from hearts_events.rules.cards import ALL_CARDS, HEARTS, QUEEN_OF_SPADES, Mask
from hearts_events.rules.table import RuleTable

KINDS = 9
(
    EARLY_HEART_DISCARD,
    EARLY_QUEEN_DISCARD,
    CHANGE_OF_SUIT,
    HEART_LEAD_AFTER_DISCARD,
    HEART_LEAD_AFTER_QUEEN,
    EARLY_HEART_LEAD,
    EARLY_QUEEN_LEAD,
    FIRST_TRICK_POINTS,
    HEART_LEAD,
) = range(KINDS)
# The columns of a kind's counts. "Elsewhere" is the like choice where no program forbids it.
COLUMNS = 4
TAKEN, PASSED_OVER, OFFERED_ELSEWHERE, TAKEN_ELSEWHERE = range(COLUMNS)


class Turn(NamedTuple):
    """One play. `led` is 0 for a lead, and `last_led` and `ever_led` are 0 in the first trick."""

    card: Mask
    legal: Mask
    led: Mask
    last_led: Mask
    ever_led: Mask
    fallen: Mask
    broken: bool


def _at_a_discard(table: RuleTable, kind: int, turn: Turn) -> tuple[Mask, Mask]:
    if kind == FIRST_TRICK_POINTS:
        return (0 if turn.last_led else table.point_cards), 0
    if kind > EARLY_QUEEN_DISCARD:
        return 0, 0
    cards = HEARTS if kind == EARLY_HEART_DISCARD else QUEEN_OF_SPADES
    return (0, cards) if turn.broken else (cards if turn.last_led else 0, 0)


def _at_a_lead(kind: int, turn: Turn) -> tuple[Mask, Mask]:
    cards = QUEEN_OF_SPADES if kind == EARLY_QUEEN_LEAD else HEARTS
    after_a_heart = cards if turn.fallen & HEARTS else 0
    if kind == CHANGE_OF_SUIT:
        return ALL_CARDS & ~turn.last_led, 0
    if kind == HEART_LEAD:
        return (HEARTS if turn.broken else 0), 0
    if kind == HEART_LEAD_AFTER_DISCARD:
        return (0, HEARTS) if turn.ever_led & HEARTS else (after_a_heart, 0)
    if kind == HEART_LEAD_AFTER_QUEEN:
        only_the_queen = turn.fallen & (HEARTS | QUEEN_OF_SPADES) == QUEEN_OF_SPADES
        return (HEARTS if only_the_queen else 0), after_a_heart
    if kind in (EARLY_HEART_LEAD, EARLY_QUEEN_LEAD):
        return (0 if turn.broken else cards), after_a_heart
    return 0, 0


def makes_a_choice(card: Mask, led: Mask, last_led: Mask) -> bool:
    """Only discards do, and leads after the opening."""
    return not card & led and led | last_led != 0


def count_choices(table: RuleTable, watched: int, turn: Turn, counts: Any) -> None:
    """`watched` has a bit for each kind to count, and `counts` a row."""
    for kind in range(KINDS):
        if not watched >> kind & 1:
            continue
        here, elsewhere = _at_a_discard(table, kind, turn) if turn.led else _at_a_lead(kind, turn)
        # A chance is a turn with legal cards that make the choice, and others that do not.
        if turn.legal & here and turn.legal & ~here:
            counts[kind][TAKEN if turn.card & here else PASSED_OVER] += 1
        elif turn.legal & elsewhere and turn.legal & ~elsewhere:
            counts[kind][OFFERED_ELSEWHERE] += 1
            counts[kind][TAKEN_ELSEWHERE] += turn.card & elsewhere != 0
