"""Checks lines of OpenSpiel's actions, each a game of one hand, straight from their bytes."""

import numpy as np
from numpy.typing import NDArray

from hearts_events.kernel.checking import played_hand
from hearts_events.kernel.compiling import entry, inner
from hearts_events.kernel.records import Integers, Records
from hearts_events.kernel.tape import DEAL, PASS

Bytes = NDArray[np.uint8]

_SEATS, _CARDS, _PASS_SIZE = 4, 52, 3
_MOST_ACTIONS = 1 + 2 * _CARDS + _SEATS * _PASS_SIZE
_SEPARATOR, _LINE_END, _ODD = 10, 11, 12
_KNOWN = {str(digit): digit for digit in range(10)} | dict.fromkeys(' \t,;[]"', _SEPARATOR)
_KINDS = np.array([_KNOWN.get(chr(byte), _ODD) for byte in range(256)], np.uint8)
_KINDS[ord("\n")] = _LINE_END


@inner
def _read_line(text: Bytes, at: int, actions: Integers) -> tuple[int, int]:
    """Gives the start of the next line, and how many numbers this one has, or -1 if it is odd."""
    count = number = digits = 0
    is_odd = False
    while True:
        kind = _KINDS[text[np.uint64(at)]]
        at += 1
        # Without branches, since no processor can guess where a number ends.
        is_digit = kind < _SEPARATOR
        is_odd |= (kind == _ODD) | (is_digit & ((digits > 1) | ((digits == 1) & (number == 0))))
        actions[np.uint64(count & 127)] = number
        count += (digits > 0) & (not is_digit)
        number, digits = (number * 10 + kind & 127) * is_digit, (digits + 1) * is_digit
        if kind == _LINE_END:
            return at, -1 if is_odd else count


@inner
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


@entry
def check_lines(
    table: Records, routine: Integers, text: Bytes, places: Integers, checks: Records
) -> list[tuple[int, int, int, int]]:
    """Each line that is not a clean hand: its number from 0, its start, its end, and how many
    clean hands come just before it. The last entry is the empty line after the text.

    The text must end in a line end. `places` has the place in our deck of each card id.
    """
    rules, check = table[0], checks[0]
    actions, tape = np.zeros(128, np.int64), np.zeros(128, np.int64)
    no_counts = np.zeros((0, 0), np.int64)
    left = []
    at = line = clean = 0
    while at < len(text):
        start = at
        at, count = _read_line(text, at, actions)
        check.at, check.stop = 0, _write_tape(actions, count, places, tape)
        if check.stop and played_hand(rules, routine, tape, check, no_counts):
            clean += 1
        elif count:
            left.append((line, start, at, clean))
            clean = 0
        line += 1
    left.append((line, at, at, clean))
    return left
