"""Checks lines of OpenSpiel's actions, each a game of one hand, straight from their bytes."""

import numpy as np
from numpy.typing import NDArray

from hearts_events.game.core.ending import Standing
from hearts_events.game.core.situations import IN_A_POSITION
from hearts_events.kernel import hands
from hearts_events.kernel.checking import note_scored, played_hand
from hearts_events.kernel.compiling import bare, inner, quick_entry
from hearts_events.kernel.records import Integers, Record, Records
from hearts_events.kernel.tape import DEAL, PASS
from hearts_events.rules.table import ADD

Bytes = NDArray[np.uint8]

_SEATS, _CARDS, _PASS_SIZE = 4, 52, 3
DEAL_WIDTH = 2 + 2 * _SEATS
_MOST_ACTIONS = 1 + 2 * _CARDS + _SEATS * _PASS_SIZE
_ZERO, _LINE_END = b"0\n"
_IS_A_SEPARATOR = np.array([chr(byte) in ' \t,;[]"' for byte in range(256)])


@inner
def _byte(text: Bytes, at: int) -> int:
    return int(text[np.uint64(at)])  # An index that cannot be negative needs no test.


@inner
def _digit(text: Bytes, at: int) -> int:
    """10 or more for what is no digit."""
    return (_byte(text, at) - _ZERO) & 255


@bare
def _read_line(text: Bytes, at: int, actions: Integers) -> tuple[int, int]:
    """Gives the start of the next line, and how many numbers this one has, or -1 if it is odd."""
    count, is_odd = 0, False
    while True:
        first = _digit(text, at)
        if first < 10:
            # Sums take the place of branches, since no processor can guess a number's length.
            second = _digit(text, at + 1)
            is_long = int(second < 10)
            actions[np.uint64(count & 127)] = first + (9 * first + second) * is_long
            is_odd |= (first == 0) & (second < 10)
            count, at = count + 1, at + 1 + is_long
        byte = _byte(text, at)
        at += 1
        if byte == _LINE_END:
            return at, -1 if is_odd else count
        is_odd |= not _IS_A_SEPARATOR[byte]


@bare
def _write_tape(actions: Integers, count: int, places: Integers, tape: Integers) -> int:
    """Gives the length of the tape, or 0 unless the actions could be a whole hand."""
    offset = actions[0]
    if offset >= _SEATS or count != _MOST_ACTIONS - (0 if offset else _SEATS * _PASS_SIZE):
        return 0
    for at in range(1, count):
        if actions[at] >= _CARDS:
            return 0
        actions[at] = places[actions[at]]
    tape[0], tape[1], tape[2] = DEAL, 0, 0
    for seat in range(_SEATS):
        cards = 0
        for at in range(1 + seat, 1 + _CARDS, _SEATS):
            cards |= 1 << actions[at]
        tape[3 + seat] = cards
    length = 3 + _SEATS
    for seat in range(_SEATS if offset else 0):
        at = 1 + _CARDS + seat * _PASS_SIZE
        tape[length], tape[length + 1], tape[length + 2] = PASS, seat, (seat + offset) % _SEATS
        tape[length + 3] = 1 << actions[at] | 1 << actions[at + 1] | 1 << actions[at + 2]
        length += 4
    for play in range(_CARDS):
        tape[length + play] = actions[count - _CARDS + play]
    return length + _CARDS


@inner
def _note_clean_hand(rules: Record, check: Record, points: Integers) -> None:
    """Takes the hand's situations off those that are sought."""
    if check.sought & ~IN_A_POSITION:
        before = Standing(check.totals[:_SEATS], 0, False)
        hands.score(rules, check.hand, points, before, ADD)
        note_scored(rules, check, points, before)
    check.sought &= ~check.found


@inner
def _write_deal(check: Record, line: int, row: Integers) -> None:
    row[0], row[1] = line, 1
    for seat in range(_SEATS):
        row[2 + seat], row[2 + _SEATS + seat] = check.dealt[seat], check.hand.taken[seat]


@quick_entry
def check_lines(
    table: Records,
    cycle: Integers,
    text: Bytes,
    places: Integers,
    checks: Records,
    deals: Integers,
    left: Integers,
) -> int:
    """Gives how many rows of `left` it fills, one for each line that is not a clean hand: its
    number from 0, its start, its end, and how many clean hands come just before it. The last row
    is for the empty line after the text.

    The text must end in a line end. `places` has the place in our deck of each card id.
    While `deals` has room, each clean hand gets a row: its line, its number in its game, and each
    seat's cards dealt and taken.
    """
    rules, check = table[0], checks[0]
    actions, tape = np.zeros(128, np.int64), np.zeros(128, np.int64)
    no_counts = np.zeros((0, 0), np.int64)
    points = np.zeros(_SEATS, np.int64)
    at = line = clean = kept = rows = 0
    while at < len(text):
        start = at
        at, count = _read_line(text, at, actions)
        check.at, check.stop = 0, _write_tape(actions, count, places, tape)
        check.found = 0
        if check.stop and played_hand(rules, cycle, tape, check, no_counts):
            clean += 1
            _note_clean_hand(rules, check, points)
            if kept < len(deals):
                _write_deal(check, line, deals[kept])
                kept += 1
        elif count:
            left[rows, 0], left[rows, 1], left[rows, 2], left[rows, 3] = line, start, at, clean
            rows, clean = rows + 1, 0
        line += 1
    left[rows, 0], left[rows, 1], left[rows, 2], left[rows, 3] = line, at, at, clean
    return rows + 1
