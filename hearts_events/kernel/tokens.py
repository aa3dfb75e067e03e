"""A line of JSON as tokens. It takes only what `codec.load_json` takes, and not all of that.

A text must be UTF-8 and end in a line end, and the memory after it must have `SLACK` more bytes.
"""

import numpy as np
from numpy.typing import NDArray

from hearts_events.kernel.compiling import bare, inner
from hearts_events.kernel.records import Bytes, Records

# A tree of known words, with a row a node and a column a byte. UTF-8 never has the last two bytes,
# so their columns have the number of the word that ends there, and its kind as a string.
Words = NDArray[np.int16]
ROOT, WORD, KIND = 1, 254, 255
LITERALS = ("null", "true", "false")
NULL, TRUE, FALSE = range(1, 4)  # The first words.

# The kinds of token, a bit each. ESCAPED is a string with a backslash, and REAL any other number.
STRING, ESCAPED, WHOLE, REAL, LITERAL, KEY, LIST, OBJECT, LIST_END, OBJECT_END = (
    1 << bit for bit in range(10)
)
_COLON, _COMMA, _BLANK = (1 << bit for bit in range(10, 13))  # These are not kept.
OPENER, CLOSER, _MARK = LIST | OBJECT, LIST_END | OBJECT_END, _COLON | _COMMA
_SCALAR = STRING | ESCAPED | WHOLE | REAL | LITERAL
_VALUE = _SCALAR | OPENER
# `value` is the number, or the word. `owner` is the token that opens the list or object around it.
TOKEN = np.dtype(
    [(name, np.int64) for name in ("kind", "start", "end", "value", "owner")], align=True
)
LONGEST_LINE = 2048
SLACK = 8  # So many bytes are read at once.

_KINDS = dict(
    zip(
        "[{]}:, \t",
        (LIST, OBJECT, LIST_END, OBJECT_END, _COLON, _COMMA, _BLANK, _BLANK),
        strict=True,
    )
)
_KIND_OF_BYTE = np.array([_KINDS.get(chr(byte), 0) for byte in range(256)])
_IS_PLAIN = np.array([chr(byte) >= " " and chr(byte) not in '"\\' for byte in range(256)])
_MAY_BE_ESCAPED = np.array([chr(byte) in '"\\/bfnrt' for byte in range(256)])
_IS_HEX = np.array([chr(byte) in "0123456789abcdefABCDEF" for byte in range(256)])
LINE_END, SPACE, QUOTE, PLUS, MINUS, POINT, ZERO, _BACKSLASH = b'\n "+-.0\\'
_A, _D, _E, _U = b"adeu"
LOWER = 32  # The bit that makes a letter small.
_MOST_DIGITS, _DEEPEST = 18, 8
_EACH_BYTE = 0x0101010101010101


@inner
def byte_at(text: Bytes, at: int) -> int:
    return int(text[np.uint64(at)])  # An index that cannot be negative needs no test.


@inner
def digit_at(text: Bytes, at: int) -> int:
    """10 or more for what is no digit."""
    return (byte_at(text, at) - ZERO) & 255


@inner
def eight_at(text: Bytes, at: int) -> int:
    """The compiler makes one load of this."""
    eight = 0
    for place in range(SLACK):
        eight |= byte_at(text, at + place) << 8 * place
    return eight


@inner
def _are_plain(eight: int) -> bool:
    """Whether all are ASCII, and none a control, a quote or a backslash. Those would borrow."""
    low = eight & 127 * _EACH_BYTE
    quotes, backslashes = low ^ QUOTE * _EACH_BYTE, low ^ _BACKSLASH * _EACH_BYTE
    borrowed = low - SPACE * _EACH_BYTE | quotes - _EACH_BYTE | backslashes - _EACH_BYTE
    return not (eight | borrowed) >> 7 & _EACH_BYTE


@inner
def step(words: Words, node: int, byte: int) -> int:
    return int(words[np.uint64(node), np.uint64(byte)])


@inner
def after_digits(text: Bytes, at: int) -> int:
    while digit_at(text, at) < 10:
        at += 1
    return at


@inner
def number_in(text: Bytes, start: int, end: int) -> int:
    number = 0
    for at in range(start, end):
        number = 10 * number + digit_at(text, at)
    return number


@bare
def _is_an_escape(text: Bytes, at: int) -> bool:
    """Halves of surrogate pairs are left to the ordinary reader."""
    if byte_at(text, at) != _U:
        return bool(_MAY_BE_ESCAPED[byte_at(text, at)])
    end = at + 1
    while end <= at + 4 and _IS_HEX[byte_at(text, end)]:
        end += 1
    return end > at + 4 and byte_at(text, at + 1) | LOWER != _D


@inner
def _walk(text: Bytes, at: int, words: Words) -> tuple[int, int]:
    """Follows the tree as far as it goes, and gives that place and node."""
    node = ROOT
    while step(words, node, byte_at(text, at)):
        node, at = step(words, node, byte_at(text, at)), at + 1
    return at, node


@inner
def _string(text: Bytes, start: int, words: Words) -> tuple[int, int, int]:
    """Its kind, or 0 if it is none; its end; and its word. So too for the next two."""
    at, node = _walk(text, start + 1, words)
    if byte_at(text, at) == QUOTE and step(words, node, WORD):
        return step(words, node, KIND), at + 1, step(words, node, WORD)
    kind, at = STRING, start + 1
    while _are_plain(eight_at(text, at)):
        at += SLACK
    while True:
        while _IS_PLAIN[byte_at(text, at)]:
            at += 1
        if byte_at(text, at) != _BACKSLASH or not _is_an_escape(text, at + 1):
            return kind * (byte_at(text, at) == QUOTE), at + 1, 0
        kind, at = ESCAPED, at + 2


@inner
def _literal(text: Bytes, start: int, words: Words) -> tuple[int, int, int]:
    at, node = _walk(text, start, words)
    return LITERAL * (NULL <= step(words, node, WORD) <= FALSE), at, step(words, node, WORD)


@inner
def _number(text: Bytes, start: int) -> tuple[int, int, int]:
    """With few digits before its point and in its exponent, a number is surely finite."""
    first = start + (byte_at(text, start) == MINUS)
    at = whole = after_digits(text, first)
    is_sound = 0 < at - first <= _MOST_DIGITS and (digit_at(text, first) > 0 or at == first + 1)
    if byte_at(text, at) == POINT:
        at = after_digits(text, at + 1)
        is_sound &= at > whole + 1
    if byte_at(text, at) | LOWER == _E:
        exponent = at + 1 + (byte_at(text, at + 1) in (PLUS, MINUS))
        at = after_digits(text, exponent)
        is_sound &= 0 < at - exponent <= 2
    size = number_in(text, first, whole) if is_sound else 0
    kind = REAL if at > whole or (first > start and not size) else WHOLE
    return kind * is_sound, at, -size if first > start else size


@inner
def _scalar(text: Bytes, at: int, words: Words) -> tuple[int, int, int]:
    if byte_at(text, at) == QUOTE:
        return _string(text, at, words)
    return _literal(text, at, words) if byte_at(text, at) >= _A else _number(text, at)


@bare
def split_line(text: Bytes, start: int, words: Words, tokens: Records) -> tuple[int, int]:
    """Gives the start of the next line, and the number of tokens: 0 unless the line is one object.

    `tokens` must have room for the longest line.
    """
    at, count, depth, owner = start, 0, 0, 0
    allowed, after_a_mark, closer = OBJECT, 0, 0
    while at - start < LONGEST_LINE:
        byte = byte_at(text, at)
        kind, end, value = _KIND_OF_BYTE[byte], at + 1, 0
        if kind & (_BLANK | _MARK & allowed):
            at, allowed = end, allowed if kind == _BLANK else after_a_mark
            continue
        if byte == LINE_END:
            return end, 0 if allowed else count
        if not kind:
            kind, end, value = _scalar(text, at, words)
            kind = KEY if allowed & KEY and kind == STRING else kind
        if not kind & allowed or depth > _DEEPEST:
            break
        token = tokens[np.uint64(count)]
        token.kind, token.start, token.end, token.value, token.owner = kind, at, end, value, owner
        if kind == KEY:
            allowed, after_a_mark = _COLON, _VALUE
        elif kind & OPENER:
            owner, depth, closer = count, depth + 1, OBJECT_END if kind == OBJECT else LIST_END
            allowed = closer | (KEY if kind == OBJECT else _VALUE)
        else:
            if kind & CLOSER:
                owner, depth = tokens[np.uint64(owner)].owner, depth - 1
                closer = OBJECT_END if tokens[np.uint64(owner)].kind == OBJECT else LIST_END
            allowed = _COMMA | closer if depth else 0
            after_a_mark = KEY if closer == OBJECT_END else _VALUE
        at, count = end, count + 1
    return at, 0


@inner
def _are_the_same(text: Bytes, at: int, other: int, size: int) -> bool:
    while size > SLACK and eight_at(text, at) == eight_at(text, other):
        at, other, size = at + SLACK, other + SLACK, size - SLACK
    return not (eight_at(text, at) ^ eight_at(text, other)) << 8 * max(SLACK - size, 0)


@inner
def split_alike(
    text: Bytes, was: int, start: int, words: Words, tokens: Records, count: int
) -> int:
    """Most lines differ only in their values from the line before, which began at `was` and has
    these tokens. For such a line, it changes them and gives the start of the next; or else 0."""
    at = start
    for place in range(count):
        token = tokens[np.uint64(place)]
        if not token.kind & _SCALAR:
            token.start, token.end = token.start + at - was, token.end + at - was
            continue
        if not _are_the_same(text, at, was, token.start - was):
            return 0
        token.start, was = at + token.start - was, token.end
        token.kind, at, token.value = _scalar(text, token.start, words)
        token.end = at
        if not token.kind:
            return 0
    return at + start - was if _are_the_same(text, at, was, start - was) else 0


@bare
def repeats_a_key(text: Bytes, tokens: Records, count: int) -> bool:
    for later in range(count):
        key = tokens[later]
        for earlier in range(key.owner + 1, later if key.kind == KEY else 0):
            other = tokens[earlier]
            is_beside_it = other.kind == KEY and other.owner == key.owner
            if is_beside_it and _are_the_same(text, key.start, other.start, key.end - key.start):
                return True
    return False
