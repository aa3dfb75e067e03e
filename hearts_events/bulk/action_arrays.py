"""Trajectory lines as NumPy arrays. Only lines that are plainly a whole hand are taken."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_HELD, _PASSED = 105, 117  # The lengths of a whole hand's action list.
_NEWLINE, _ZERO = ord("\n"), ord("0")


class Actions(NamedTuple):
    """A column a hand. `lines` says which line each is, from 0. Unused passes are junk."""

    lines: NDArray[np.intp]
    offset: NDArray[np.uint8]
    deal: NDArray[np.uint8]
    passes: NDArray[np.uint8]
    plays: NDArray[np.uint8]


def parse_actions(data: bytes) -> Actions:
    text = np.frombuffer(b"  " + data + b"\n", np.uint8)
    digits = text - np.uint8(_ZERO)
    is_digit, is_newline = digits < 10, text == _NEWLINE
    line_ends = np.flatnonzero(is_newline)
    last_digits = np.flatnonzero(is_digit[:-1] > is_digit[1:])
    digits *= is_digit
    values = digits[last_digits] + np.uint8(10) * digits[last_digits - 1]

    odd = ~(is_digit | is_newline | (text == ord(" ")) | (text == ord(",")))
    odd[2:] |= is_digit[2:] & is_digit[1:-1] & is_digit[:-2]
    odd[1:] |= is_digit[1:] & (text[:-1] == _ZERO)
    plain = np.ones(len(line_ends), bool)
    plain[np.searchsorted(line_ends, np.flatnonzero(odd))] = False
    plain[np.searchsorted(line_ends, last_digits[values > 51])] = False

    stops = np.searchsorted(last_digits, line_ends)
    lengths = np.diff(stops, prepend=0)
    lines = np.flatnonzero(plain & ((lengths == _HELD) | (lengths == _PASSED)))
    offset = values[stops[lines] - lengths[lines]]
    whole = (offset < 4) & ((offset == 0) == (lengths[lines] == _HELD))
    lines, offset = lines[whole], offset[whole]
    starts = stops[lines] - lengths[lines]
    dealt = values[np.arange(1, 65)[:, None] + starts]
    plays = values[np.arange(-52, 0)[:, None] + stops[lines]]
    return Actions(lines, offset, dealt[:52], dealt[52:], plays)
