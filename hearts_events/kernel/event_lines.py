"""The lines of an event log, from their bytes to the tape and to the form in which they are stored.

It takes any spacing and order of keys, and keys of the program's own. What it takes, `codec.decode`
reads alike. At any other line it stops, and the ordinary reader has that one.
"""

import numpy as np

from hearts_events import limits
from hearts_events.kernel import tape as marks
from hearts_events.kernel import tokens as json
from hearts_events.kernel.compiling import bare, inner, quick_entry
from hearts_events.kernel.records import Bytes, Record, Records
from hearts_events.kernel.times import copy, is_a_time, put, write_time
from hearts_events.kernel.tokens import NULL, TRUE, Words, byte_at, step
from hearts_events.rules.cards import DECK
from hearts_events.rules.table import ADD, SUBTRACT

# How a field is read, and what the tape has for it when it is left out.
SEAT, CARD, CARDS, SEATS, SWITCH, AWARD, HANDS, SCORES = range(8)
_FIELDS = {
    **dict.fromkeys(("seat", "to", "winner"), (SEAT, -1)),
    **dict.fromkeys(("points", "totals"), (SCORES, marks.BLANK)),
    "card": (CARD, 0),
    "cards": (CARDS, marks.HIDDEN),
    "dead": (CARDS, 0),
    "hands": (HANDS, marks.HIDDEN),
    "after_pass": (SWITCH, 0),
    "choice": (AWARD, 0),
    "winners": (SEATS, 0),
}
_PLAY = 0
# Each kind of event with its mark, and its fields in the order of the tape.
KINDS = {
    "card_played": (_PLAY, ("seat", "card")),
    "hand_dealt": (marks.DEAL, ("after_pass", "dead", "hands")),
    "cards_passed": (marks.PASS, ("seat", "to", "cards")),
    "card_exposed": (marks.EXPOSURE, ("seat", "card")),
    "trick_reported": (marks.TRICK, ("winner",)),
    "moon_chosen": (marks.MOON, ("choice",)),
    "score_reported": (marks.SCORE, ("points", "totals")),
    "end_reported": (marks.END, ("winners",)),
    "time_expired": (marks.CLOCK, ()),
}
# A word's number is its place here.
WORDS = ("", *json.LITERALS, "type", "at", "extra", *_FIELDS, *KINDS, "add", "subtract", *DECK)
_TYPE, _AT, _EXTRA, _FIRST_KIND, _ADD, _SUBTRACT, _FIRST_CARD = map(
    WORDS.index, ("type", "at", "extra", "card_played", "add", "subtract", DECK[0])
)
_FORMS = np.array([_FIELDS.get(word, (0, 0)) for word in WORDS[:_FIRST_KIND]])
_MARKS = np.array([mark for mark, _ in KINDS.values()])
_TAPED = np.array(
    [[WORDS.index(n) for n in (*names, "", "", "", "")[:4]] for _, names in KINDS.values()]
)
_CARDS, _NO_CARDS, _EXTRAS = (
    np.frombuffer(text.encode(), np.uint8)
    for text in (
        "".join(f'"{card}"' for card in DECK) + " " * json.SLACK,
        ', "cards": null',
        ', "extra": ',
    )
)
_FOLDED = np.array([ord(chr(byte).lower()) if 32 < byte < 128 else 0 for byte in range(256)])
_OPEN, _CLOSE, _COLON, _COMMA = b"{}:,"
# In the stored lines, the extra fields stand between two of these if they must be written again.
UNSURE = 0

_MOST_LINES = 1 << 14
_WIDEST = 3 + 2 * limits.PLAYERS
# As a draft counts them. The scan stops before a line that would reach the limit of one.
_COUNTS = [(name, np.int64) for name in ("events", "hands", "since_a_play", "values")]
# `shown` has the cards that are dealt, passed or played.
_PLACE = [*((name, np.int64) for name in ("seats", "at", "line")), *_COUNTS, ("shown", np.int64)]
SCAN = np.dtype(
    [
        # For each kind, by its model: its fields in their stored order, and as a bit each.
        ("stored_order", np.int64, (len(KINDS), 8)),
        *((name, np.int64, (len(KINDS),)) for name in ("fields", "required", "always_stored")),
        ("place", _PLACE),
        ("most", _COUNTS),
        ("writes", np.bool_),
        *((name, np.int64) for name in ("taped", "written")),  # The lengths of `tape` and `stored`.
        ("keys", np.int64, (_FIRST_KIND,)),  # The token of each field's key on this line.
        *(
            (name, np.int64) for name in ("kind", "extras")
        ),  # Its kind, and its number of other keys.
        *((name, np.int64, (_MOST_LINES,)) for name in ("starts", "lines")),
        ("tape", np.int64, (2 * _MOST_LINES,)),
        ("stored", np.uint8, (100 * _MOST_LINES,)),
    ],
    align=True,
)


@inner
def _is(token: Record, literal: int) -> bool:
    return bool(token.kind == json.LITERAL and token.value == literal)


@inner
def _bit(token: Record, form: int, seats: int) -> int:
    """A card or a seat as a bit, or 0 if the token is no such thing."""
    if form in (SEAT, SEATS):
        return 1 << token.value if token.kind == json.WHOLE and 0 <= token.value < seats else 0
    is_a_card = token.kind & (json.STRING | json.ESCAPED) and token.value >= _FIRST_CARD
    return 1 << token.value - _FIRST_CARD if is_a_card else 0


@bare
def _set_at(tokens: Records, at: int, form: int, seats: int) -> tuple[int, int]:
    """A list's last token, and its cards or seats: below 0 unless it has only those, each once."""
    bits = 0 if tokens[at].kind == json.LIST else -1
    at += 1
    while bits >= 0 and tokens[at].kind != json.LIST_END:
        bit = _bit(tokens[at], form, seats)
        bits = bits | bit if bit & ~bits else -1
        at += 1
    return at, bits


@bare
def _tape_row(tokens: Records, at: int, form: int, scan: Record, place: int) -> bool:
    """A list with an item, or null, for each seat."""
    if tokens[at].kind != json.LIST:
        return False
    for seat in range(scan.place.seats):
        at += 1
        if _is(tokens[at], NULL):
            word = marks.HIDDEN if form == HANDS else marks.BLANK
        elif form == HANDS:
            at, word = _set_at(tokens, at, CARDS, 0)
            if word < 0:
                return False
            scan.place.shown |= word
        else:
            word = tokens[at].value
            if tokens[at].kind != json.WHOLE or abs(word) > limits.NUMBER:
                return False
        scan.tape[place + seat] = word
    return bool(tokens[at + 1].kind == json.LIST_END)


@inner
def _word_for(tokens: Records, at: int, form: int, seats: int) -> int:
    """Below 0 if the value is not of this form."""
    token = tokens[at]
    if form in (SEAT, CARD):
        bit = _bit(token, form, seats)
        return -1 if not bit else bit if form == CARD else token.value
    if form == SWITCH:
        return 1 if _is(token, TRUE) else 0 if _is(token, json.FALSE) else -1
    if form == AWARD:
        word = token.value if token.kind == json.STRING else 0
        return ADD if word == _ADD else SUBTRACT if word == _SUBTRACT else -1
    return _set_at(tokens, at, form, seats)[1]


@inner
def _tape_event(tokens: Records, kind: int, scan: Record) -> int:
    """Gives the new length of the tape, or 0."""
    first, tape = scan.taped, scan.tape
    tape[first], place = _MARKS[kind], first + 1
    for column in range(_TAPED.shape[1]):
        field = _TAPED[kind, column]
        if not field:
            break
        form, at = _FORMS[field, 0], scan.keys[field] + 1
        width = scan.place.seats if form in (HANDS, SCORES) else 1
        if not scan.keys[field] or (_is(tokens[at], NULL) and form != SWITCH):
            if scan.required[kind] >> field & 1:
                return 0
            for each in range(width):
                tape[place + each] = _FORMS[field, 1]
        elif form in (HANDS, SCORES):
            if not _tape_row(tokens, at, form, scan, place):
                return 0
        else:
            tape[place] = word = _word_for(tokens, at, form, scan.place.seats)
            if word < 0:
                return 0
            scan.place.shown |= word if form == CARDS else 0
        place += width
    if _MARKS[kind] != _PLAY:
        return int(place)
    seat, card = tape[first + 1], tape[first + 2]
    tape[first] = seat + 1 << marks.SEAT_SHIFT | card.bit_length() - 1
    scan.place.shown |= card
    return int(first + 1)


@inner
def _is_among(word: int, fields: int) -> bool:
    return word < _FIRST_KIND and fields >> word & 1 != 0


@inner
def _find_keys(tokens: Records, count: int, scan: Record) -> tuple[int, int]:
    """Gives how many keys the line has, and those that name a field of any event, a bit each."""
    keys = named = 0
    for word in range(_FIRST_KIND):
        scan.keys[word] = 0
    for at in range(count):
        token = tokens[np.uint64(at)]
        if token.kind == json.KEY and not token.owner:
            keys += 1
            if token.value < _FIRST_KIND:
                scan.keys[token.value], named = at, named | 1 << token.value
    return keys, named


@bare
def _has_sound_extras(text: Bytes, words: Words, tokens: Records, count: int, fields: int) -> bool:
    """A key such as " Seat" is the field itself to the ordinary reader, and so is not let in."""
    for at in range(count):
        key = tokens[at]
        if key.kind == json.KEY and not key.owner and not _is_among(key.value, fields):
            node = json.ROOT
            for place in range(key.start + 1, key.end - 1):
                letter = _FOLDED[byte_at(text, place)]
                if letter:
                    node = step(words, node, letter)
            is_ours = key.value == _EXTRA and tokens[at + 1].kind == json.OBJECT
            if _is_among(step(words, node, json.WORD), fields | 1 << _EXTRA) and not is_ours:
                return False
    return not json.repeats_a_key(text, tokens, count)


@inner
def _write_gap(mark: int, out: Bytes, at: int) -> int:
    out[np.uint64(at)], out[np.uint64(at + 1)] = mark, json.SPACE
    return at + 2


@bare
def _write_member(
    text: Bytes, tokens: Records, key: int, is_a_field: bool, out: Bytes, at: int
) -> int:
    """A key and its value, spaced as we store them."""
    for place in range(key, len(tokens)):
        token = tokens[np.uint64(place)]
        if place > key:
            if not token.owner and token.kind & (json.KEY | json.OBJECT_END):
                break
            before = tokens[np.uint64(place - 1)].kind
            if not (before & json.OPENER or token.kind & json.CLOSER):
                at = _write_gap(_COLON if before == json.KEY else _COMMA, out, at)
        if is_a_field and _bit(token, CARD, 0):
            card = 4 * (token.value - _FIRST_CARD)
            at = copy(_CARDS, card, card + 4, out, at)
        elif is_a_field and token.kind == json.STRING and tokens[key].value == _AT:
            at = write_time(text, token.start, token.end, out, at)
        else:
            at = copy(text, token.start, token.end, out, at)
    return at


@bare
def _write_extras(
    text: Bytes, tokens: Records, count: int, fields: int, out: Bytes, at: int
) -> int:
    is_unsure = False
    for place in range(count):
        token = tokens[place]
        is_ours = token.kind == json.KEY and token.value == _EXTRA
        is_unsure |= is_ours or token.kind & (json.ESCAPED | json.REAL) != 0
    at = put(_EXTRAS, out, at)
    out[at] = UNSURE
    out[at + is_unsure] = _OPEN
    at = first = at + is_unsure + 1
    for place in range(count):
        key = tokens[place]
        if key.kind == json.KEY and not key.owner and not _is_among(key.value, fields):
            at = _write_gap(_COMMA, out, at) if at > first else at
            at = _write_member(text, tokens, place, False, out, at)
    out[at], out[at + 1] = _CLOSE, UNSURE
    return at + 1 + is_unsure


@bare
def _write_fields(text: Bytes, tokens: Records, kind: int, scan: Record) -> int:
    out, at = scan.stored, scan.written + 1
    out[scan.written] = _OPEN
    for column in range(scan.stored_order.shape[1]):
        field = scan.stored_order[kind, column]
        if not field:
            break
        key = scan.keys[field]
        if key and (tokens[key + 1].kind != json.LITERAL or tokens[key + 1].value == TRUE):
            at = _write_gap(_COMMA, out, at) if column else at
            at = _write_member(text, tokens, key, True, out, at)
        elif scan.always_stored[kind] >> field & 1:
            at = put(_NO_CARDS, out, at)
    return int(at)


@inner
def _values_in(text: Bytes, start: int, end: int) -> int:
    """As a draft counts them."""
    values = 0
    for at in range(start, end):
        values += (byte_at(text, at) == _COMMA) | (byte_at(text, at) | json.LOWER == _OPEN)  # , [ {
    return max(0, values - limits.VALUES_ON_ANY_LINE)


@inner
def _kind_of(tokens: Records, scan: Record) -> int:
    value = tokens[scan.keys[_TYPE] + 1]
    return int(value.value - _FIRST_KIND) if scan.keys[_TYPE] and value.kind == json.STRING else -1


@bare
def _take_shape(text: Bytes, words: Words, tokens: Records, count: int, scan: Record) -> bool:
    """Notes what the line's keys and its type say, which holds for the lines like it too."""
    keys, named = _find_keys(tokens, count, scan)
    scan.kind = _kind_of(tokens, scan)
    if not 0 <= scan.kind < len(_MARKS):
        return False
    fields, ours = scan.fields[scan.kind], scan.keys[_EXTRA]
    extras = keys - (named & fields).bit_count()
    scan.extras = extras - (ours > 0 and tokens[ours + 2].kind == json.OBJECT_END)
    return not extras or _has_sound_extras(text, words, tokens, count, fields)


@inner
def _take(text: Bytes, tokens: Records, count: int, end: int, scan: Record) -> bool:
    kind, extras, time = scan.kind, scan.extras, tokens[scan.keys[_AT] + 1]
    has_a_time = scan.keys[_AT] and not _is(time, NULL)
    if has_a_time and not (time.kind == json.STRING and is_a_time(text, time.start, time.end)):
        return False
    values = scan.place.values + (_values_in(text, scan.place.at, end) if extras else 0)
    hands = scan.place.hands + (_MARKS[kind] == marks.DEAL)
    idle = 0 if _MARKS[kind] in (_PLAY, marks.DEAL) else scan.place.since_a_play + 1
    if values > scan.most.values or hands > scan.most.hands:
        return False
    taped = _tape_event(tokens, kind, scan)
    if idle > scan.most.since_a_play or not taped:
        return False
    scan.place.values, scan.place.hands, scan.place.since_a_play, scan.taped = (
        values,
        hands,
        idle,
        taped,
    )
    if scan.writes:
        at = _write_fields(text, tokens, kind, scan)
        if extras:
            at = _write_extras(text, tokens, count, scan.fields[kind], scan.stored, at)
        scan.stored[at], scan.stored[at + 1], scan.written = _CLOSE, json.LINE_END, at + 2
    return True


@bare
def _take_lines(text: Bytes, words: Words, tokens: Records, scan: Record) -> int:
    place, taken, count = scan.place, 0, 0
    while (
        place.at < len(text)
        and taken < min(_MOST_LINES, scan.most.events - 1 - place.events)
        and scan.taped < len(scan.tape) - _WIDEST
        and scan.written < len(scan.stored) - 3 * json.LONGEST_LINE
    ):
        at, shown = place.at, place.shown
        if byte_at(text, at) == json.LINE_END:
            place.at, place.line, count = at + 1, place.line + 1, 0
            continue
        end = (
            json.split_alike(text, scan.starts[taken - 1], at, words, tokens, count) if count else 0
        )
        if not end or _kind_of(tokens, scan) != scan.kind:
            end, count = json.split_line(text, at, words, tokens)
            if not (count and _take_shape(text, words, tokens, count, scan)):
                break
        if end - at > json.LONGEST_LINE or not _take(text, tokens, count, end, scan):
            place.shown = shown
            break
        scan.starts[taken], scan.lines[taken] = at, place.line
        place.at, place.line, taken = end, place.line + 1, taken + 1
    return taken


@quick_entry
def scan_lines(text: Bytes, words: Words, tokens: Records, scans: Records) -> int:
    """Takes line after line from the scan's `at`, while there is room, and gives how many."""
    scans[0].taped = scans[0].written = 0
    return _take_lines(text, words, tokens, scans[0])
