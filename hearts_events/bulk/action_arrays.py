"""Trajectory lines as NumPy arrays. Only lines that are plainly a whole hand are taken."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_HELD, _PASSED = 105, 117  # The lengths of a whole hand's action list.
_ODD, _SEPARATOR, _LINE_END = 128, 254, 255
_KNOWN = {str(digit): digit for digit in range(10)}
_KNOWN |= {" ": _SEPARATOR, ",": _SEPARATOR, "\n": _LINE_END}
_CODES = bytes(_KNOWN.get(chr(byte), _ODD) for byte in range(256))

# Once it has freed one large block, glibc reuses the memory of smaller arrays. Until then it
# maps each afresh, which takes longer than the work done on it.
np.empty(24 * 2**20, np.uint8)


class Actions(NamedTuple):
    """A column a hand. `lines` says which line each is, from 0. Unused passes are junk."""

    lines: NDArray[np.intp]
    offset: NDArray[np.uint8]
    deal: NDArray[np.uint8]
    passes: NDArray[np.uint8]
    plays: NDArray[np.uint8]


def _tokens(data: bytes) -> NDArray[np.uint8]:
    """A byte for each number, line end, and anything odd. Separators are dropped."""
    codes = np.frombuffer((b"  " + data + b"\n ").translate(_CODES), np.uint8)
    is_digit = codes < 10
    here, follows_a_digit, is_last = codes[2:-1], is_digit[1:-2], ~is_digit[3:]
    in_a_number = is_digit[2:-1] & follows_a_digit
    values = here + codes[1:-2] * in_a_number * np.uint8(10)
    # A third digit, or a leading zero, makes the number too large to be a card.
    values |= (in_a_number & (is_digit[:-3] | (codes[1:-2] == 0))) * np.uint8(_ODD)
    kept = (here != _SEPARATOR) & (is_last | ~is_digit[2:-1])
    return values.take(np.flatnonzero(kept))


def parse_actions(data: bytes) -> Actions:
    tokens = _tokens(data + b"\n" * _PASSED)  # Room for the windows below.
    stops = np.flatnonzero(tokens == _LINE_END)
    lengths = np.diff(stops, prepend=-1) - 1
    starts = stops - lengths
    offsets = tokens[starts]
    whole = (offsets < 4) & (lengths == np.where(offsets == 0, _HELD, _PASSED))
    whole[np.searchsorted(stops, np.flatnonzero((tokens > 51) & (tokens != _LINE_END)))] = False
    lines = np.flatnonzero(whole)
    dealt = sliding_window_view(tokens, 64)[starts[lines] + 1].T.copy()
    plays = sliding_window_view(tokens, 52)[stops[lines] - 52].T.copy()
    return Actions(lines, offsets[lines], dealt[:52], dealt[52:], plays)
