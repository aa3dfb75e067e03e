"""Checks lines of OpenSpiel's actions, each a game of one hand, straight from their bytes."""

import numpy as np

from hearts_events.game.core.ending import Standing
from hearts_events.game.core.situations import IN_A_POSITION
from hearts_events.kernel import hands
from hearts_events.kernel.checking import note_scored, played_hand
from hearts_events.kernel.compiling import bare, inner, quick_entry
from hearts_events.kernel.records import Bytes, Integers, Record, Records
from hearts_events.kernel.tape import DEAL, PASS
from hearts_events.kernel.tokens import LINE_END, QUOTE, SPACE, byte_at, digit_at
from hearts_events.rules.table import ADD

_SEATS, _CARDS, _PASS_SIZE = 4, 52, 3
DEAL_WIDTH = 2 + 2 * _SEATS
_MOST_ACTIONS = 1 + 2 * _CARDS + _SEATS * _PASS_SIZE
_TAB, _COMMA, _SEMICOLON, _OPEN, _CLOSE = b"\t,;[]"
_END_OF_LINE, _ODD, _NOTHING = range(253, 256)
MARGIN = b"  "


@bare
def _read_numbers(text: Bytes, numbers: Bytes) -> int:
    """Gives how many it writes. Among them are the line ends, and a mark for whatever is odd.

    No processor can guess a number's length, so each byte is first judged by itself and its
    neighbours, with no branch. That is done for many bytes at once.
    """
    size = len(text) - 2 * len(MARGIN)
    for at in range(size):
        byte, digit, tens = byte_at(text, at + 2), digit_at(text, at + 2), digit_at(text, at + 1)
        is_odd = (tens == 0) | (tens < 10) & (digit_at(text, at) < 10)
        number = _ODD if is_odd else digit + 10 * tens * (tens < 10)
        number = _NOTHING if digit_at(text, at + 3) < 10 else number
        is_a_gap = (byte == SPACE) | (byte == _TAB) | (byte == _COMMA) | (byte == _SEMICOLON)
        is_a_gap |= (byte == _OPEN) | (byte == _CLOSE) | (byte == QUOTE)
        other = _NOTHING if is_a_gap else _END_OF_LINE if byte == LINE_END else _ODD
        numbers[np.uint64(at)] = number if digit < 10 else other
    count = 0
    for at in range(size):
        numbers[np.uint64(count)] = number = byte_at(numbers, at)
        count += number != _NOTHING
    return count


@inner
def _write_tape(actions: Bytes, first: int, count: int, places: Integers, tape: Integers) -> int:
    """Gives the length of the tape, or 0 unless the actions could be a whole hand."""
    offset = byte_at(actions, first)
    if offset >= _SEATS or count != _MOST_ACTIONS - (0 if offset else _SEATS * _PASS_SIZE):
        return 0
    tape[0], tape[1], tape[2] = DEAL, 0, 0
    for seat in range(_SEATS):
        cards = 0
        for card in range(_CARDS // _SEATS):
            cards |= 1 << _place(actions, first + 1 + seat + _SEATS * card, places)
        tape[3 + seat] = cards
    length = 3 + _SEATS
    for seat in range(_SEATS if offset else 0):
        cards = 0
        for card in range(_PASS_SIZE):
            cards |= 1 << _place(actions, first + 1 + _CARDS + seat * _PASS_SIZE + card, places)
        tape[length], tape[length + 1], tape[length + 2] = PASS, seat, (seat + offset) % _SEATS
        tape[length + 3] = cards
        length += 4
    for play in range(_CARDS):
        tape[np.uint64(length + play)] = _place(actions, first + count - _CARDS + play, places)
    return length + _CARDS


@inner
def _place(actions: Bytes, at: int, places: Integers) -> int:
    return int(places[np.uint64(byte_at(actions, at))])


@inner
def _end_of_line(actions: Bytes, at: int) -> tuple[int, bool]:
    """And whether every number on the line could be a card."""
    are_cards = True
    while byte_at(actions, at) != _END_OF_LINE:
        are_cards &= byte_at(actions, at) < _CARDS
        at += 1
    return at, are_cards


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
    runs: Integers,
) -> int:
    """Gives how many rows of `runs` it fills, which are 0 until then. Each has a number of clean
    hands, and then the range of the other lines that follow them, counted from 0.

    The text must end in a line end, and have a `MARGIN` on each side. `places` has the place in our
    deck of each card id. While `deals` has room, each clean hand gets a row: its line, its number
    in its game, and each seat's cards dealt and taken.
    """
    rules, check = table[0], checks[0]
    actions, tape = np.empty(len(text), np.uint8), np.zeros(128, np.int64)
    no_counts = np.zeros((0, 0), np.int64)
    points = np.zeros(_SEATS, np.int64)
    size = _read_numbers(text, actions)
    at = line = kept = row = 0
    while at < size:
        end, are_cards = _end_of_line(actions, at)
        check.at = check.found = 0
        check.stop = _write_tape(actions, at, end - at, places, tape) if are_cards else 0
        if check.stop and played_hand(rules, cycle, tape, check, no_counts):
            row += runs[row, 2] > 0
            runs[row, 0] += 1
            _note_clean_hand(rules, check, points)
            if kept < len(deals):
                _write_deal(check, line, deals[kept])
                kept += 1
        elif end > at:
            runs[row, 1], runs[row, 2] = runs[row, 1] if runs[row, 2] else line, line + 1
        at, line = end + 1, line + 1
    return row + 1
