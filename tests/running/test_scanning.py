"""What the scanner takes, the ordinary reader reads alike: the events, the tape and the bytes."""

import hashlib
import json
import random
from itertools import product

import pytest
from helpers import simulated
from hypothesis import given
from hypothesis import strategies as st

from hearts_events import limits
from hearts_events.events.codec import encode
from hearts_events.kernel.tape import tape_of
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.games import games_in
from hearts_events.reading.inputs import Input
from hearts_events.rules.cards import DECK, RANK_NAMES, SUIT_NAMES, pretty
from hearts_events.running.bulk import scanning
from hearts_events.running.bulk.scanning import Scanner, with_id

START = '{"type": "game_started", "players": ["A", "B", "C", "D"]}'
PLAY = '{"type": "card_played", "seat": 1, "card": "QS"}'
EVENTS = [
    {"type": "card_played", "seat": 1, "card": "QS"},
    {"type": "card_played", "card": "TH"},
    {"type": "hand_dealt", "hands": [["2C", "AH"], None, [], ["TD"]], "dead": ["3C"]},
    {"type": "hand_dealt", "after_pass": True},
    {"type": "cards_passed", "seat": 0, "to": 3, "cards": ["AS", "KS", "9D"]},
    {"type": "cards_passed", "seat": 2, "to": 2},
    {"type": "card_exposed", "seat": 3, "card": "AH"},
    {"type": "trick_reported", "winner": 0},
    {"type": "moon_chosen", "choice": "subtract"},
    {"type": "score_reported", "points": [0, -10, None, 26], "totals": [1, 2, 3, 10**9]},
    {"type": "end_reported", "winners": [2, 0]},
    {"type": "time_expired"},
    {"type": "rest_claimed", "seat": 0},
]
KEYS = [
    *{key: None for event in EVENTS for key in event},
    *("at", "extra", "Extra", "Seat", " card", "AT\xa0", "Type", "ms", "né", "", "QS", "null"),
]
# As they are written, since Python would write most of them otherwise or not at all.
WRITTEN = r"""
    null true false nul True NaN 0 -0 1 01 3 4 -1 1.0 1. .5 1.50 1e2 1E+02 1e 1e999 - 1000000001
    0.12345678901234567 "" "1" "add" "ADD" "QS" "??" "null" "time_expired" "Card_Played"
    "é" "\u00e9" "\/" "a\"b" "\x" "\u12" "\ud83d" "\ud83d\ude00"
    "long\/enough" "long\x,enough" "long,enough,é"
    [] [0] [0,0] [4] [1,] [,] [1:2] [1} ["QS"] ["QS","qs"] [["QS"]] [0,1,2] [0,1,2,3,4]
    [null,null,null,null] [0,1,2,true] [[],[],[],"2C"] {} {"a"} {"a":} {1:2} {"a":1,}
    {"ms":1} {"a":1,"a":2} {"a":1,"\u0061":2} {"a":{"a":[{"a":"qs"}]},"at":2.0}
"""
VALUES = [
    *WRITTEN.split(),
    "9" * 19,
    "9" * 400 + ".0",
    "[" * 40 + "]" * 40,
    '"a long\t one"',
    '"AS KS"',
]
TIME_PARTS = [
    ["2026", "2024", "1900", "2000", "0001", "0000", "202x"],
    ["-01-31", "-02-28", "-02-29", "-04-31", "-13-01", "-00-10", "-12-00", "/01/01"],
    ["T", " ", "t", "_"],
    ["20:15:00", "23:59:59", "24:00:00", "20:60:00", "23:59:60", "20:15"],
    ["", ".5", ".000", ".000001", ".0000009", ".123456789", ".1234567891", ".", ",5"],
    ["", "Z", "+00:00", "-00:00", "-05:30", "+23:59", "+24:00", "+01:60", "z", "+0100", "Z "],
]
SPELLINGS = [
    str,
    str.lower,
    pretty,
    lambda card: card[::-1],
    lambda card: f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}s",
]


def respelled(value, spell):
    if isinstance(value, list):
        return [respelled(each, spell) for each in value]
    return spell(value) if value in DECK else value


def a_line(rng, other=None):
    """With `other`, one of its values is drawn from that, so the line is like the one without."""
    spell, in_ascii = rng.choice(SPELLINGS), rng.random() < 0.5
    members = [
        (key, json.dumps(respelled(value, spell), ensure_ascii=in_ascii))
        for key, value in rng.choice(EVENTS).items()
    ]
    if rng.random() < 0.5:
        parts = (rng.choice(each if rng.random() < 0.4 else each[:2]) for each in TIME_PARTS)
        members.append(("at", f'"{"".join(parts)}"'))
    rng.shuffle(members)
    if rng.random() < 0.3:
        members[0] = members[0][0], rng.choice(VALUES)
    del members[: rng.random() < 0.1]
    while rng.random() < 0.4:
        key = rng.choice(rng.choice([KEYS, ["ms", "extra"]]))
        members.insert(rng.randrange(len(members) + 1), (key, rng.choice(VALUES)))
    if other and members:
        at = other.randrange(len(members))
        like = [json.dumps(event[members[at][0]]) for event in EVENTS if members[at][0] in event]
        members[at] = members[at][0], other.choice(other.choice([VALUES, like or VALUES]))
    comma, colon = rng.choice([(", ", ": "), (",", ":"), (" ,\t", " : ")])
    line = "{" + comma.join(f'"{key}"{colon}{value}' for key, value in members) + "}"
    if rng.random() < 0.2:
        at, mark = rng.randrange(len(line) + 1), rng.choice(["", "{}", *'{}[]",:\\ \n0x#'])
        line = line[:at] + mark + line[at + rng.randrange(2) :]
    return line


def a_pair(rng):
    seed = rng.random()
    first, second = a_line(random.Random(seed)), a_line(random.Random(seed), rng)
    if rng.random() < 0.3:
        at = rng.randrange(len(first))
        second = first[:at] + rng.choice('x0",}: ') + first[at + 1 :]
    return first + rng.choice(["\n", "\n", "\n", "\n\n"]) + second


def read(text, scanner=None):
    piece = Input(Document("log", text.encode(), is_piece=True, known_encoding="utf-8"), "events")
    return list(games_in(piece, ReadOptions(), read=scanner and scanner.read))


def assert_read_alike(text):
    expected = read(text)
    for writes in (False, True):
        for ours, theirs in zip(read(text, Scanner(writes=writes)), expected, strict=True):
            if isinstance(theirs, Failure):
                assert ours == theirs
                continue
            events = with_id(ours).events
            assert (tuple(events), list(ours.lines)) == (theirs.events, theirs.lines)
            if not isinstance(events, tuple):
                stored = b"\n".join(events.stored_lines()).decode()
                assert stored == "\n".join(map(encode, theirs.events[1:]))
                tape = tape_of(theirs.events[1:], len(theirs.players))
                assert events.tape().tolist() == tape.tolist()


@given(st.integers())
def test_any_line_is_read_as_the_ordinary_reader_reads_it(seed):
    rng = random.Random(seed)
    others = [START, START, START.replace(', "C", "D"', ""), START[:-5], "# a note", "", "  "]
    # After a play, each line meets the scanner, which rests while it fails and after a gap.
    lines = [rng.choice(others) if rng.random() < 0.1 else a_pair(rng) for _ in range(30)]
    gap = rng.choice(["\n", f"\n{PLAY}\n{PLAY}\n", f"\n{PLAY}\n{PLAY}\n"])
    assert_read_alike(gap.join([rng.choice([START, START, "Starting"]), START, *lines]))


def test_every_day_and_time_is_read_alike():
    days, times = (map("".join, product(*parts)) for parts in (TIME_PARTS[:2], TIME_PARTS[3:]))
    whole = [*(f"{day}T20:15:00" for day in days), *(f"2026-01-31 {time}" for time in times)]
    assert_read_alike("".join(f'{START}\n{PLAY[:-1]}, "at": "{time}"}}\n' for time in whole))


@pytest.mark.parametrize(
    "change",
    [
        lambda line: line | {"at": "2026-03-01T20:15:00.123456789Z"},
        lambda line: dict(reversed(line.items())),
        lambda line: line | {"ms": 0.1 + 0.2, "table": "7", "extra": {"bot": {"tags": ["é"]}}},
        lambda line: {"at": None, "extra": {}, "winners": 1 << 50} | line,
        lambda line: {key: respelled(value, pretty) for key, value in line.items()},
    ],
)
def test_a_loggers_own_ways_and_a_damaged_line_leave_the_rest_to_the_scanner(change):
    lines = [json.dumps(change(json.loads(encode(e)))) for e in simulated("standard", 1, 2)]
    lines[70] = lines[70][:-9]
    assert_read_alike(text := "\n".join([*lines, "# The end."]))
    (game,) = read(text, Scanner(writes=True))
    assert list(game.events.decoded) == [0, 69, 70, 71]  # The start, and around the gap.


def test_a_long_game_gets_its_id_in_a_process_that_knows_no_other_spelling(monkeypatch):
    text = "\n".join([START, *[PLAY, ""] * 20_000, *[PLAY.replace("QS", "sq")] * 3, ""])
    (game,) = read(text, Scanner(writes=False))
    monkeypatch.setattr(scanning, "VOCABULARY", type(scanning.VOCABULARY)())
    header = '{"type": "game_started", "format": 1, "players": ["A", "B", "C", "D"]}'
    stored = "\n".join([header, *[PLAY] * 20_003])
    assert with_id(game).id == hashlib.sha256(stored.encode()).hexdigest()[:32]


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ("EVENTS_IN_A_GAME", PLAY),
        ("HANDS_IN_A_GAME", '{"type": "hand_dealt"}'),
        ("EVENTS_WITH_NO_PLAY", '{"type": "time_expired"}'),
        ("JSON_VALUES", PLAY[:-1] + f', "weights": {[0] * 113}}}'),
    ],
    ids=lambda each: each[:20],
)
def test_the_readers_limits_hold_at_the_same_line(limit, line, monkeypatch):
    monkeypatch.setattr(limits, limit, 1000)
    text = "\n".join([START, *[line] * 1005])
    (refusal,) = read(text)
    assert "limit of 1,000" in refusal.message
    assert read(text, Scanner(writes=False)) == [refusal]
