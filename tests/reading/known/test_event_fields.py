"""The quick reader of event logs takes nothing that the ordinary one refuses or reads otherwise."""

import json
from random import Random

import pytest
from helpers import simulated

from hearts_events.events.codec import decode, encode
from hearts_events.kernel.tape import tape_of
from hearts_events.reading.known.event_fields import FieldReader

TIMES = [
    f"{day}{parting}{time}{zone}"
    for day in ("2026-01-31", "2026-02-30", "0000-01-01", "9999-12-31", "20260131")
    for parting in "Tt _"
    for time in ("20:15:00", "20:15", "24:00:00", "23:59:60", "20:15:00.5", "23:59:59.9999999")
    for zone in ("", "Z", "z", "+01:00", "-00:00", "+0100", "+01", "+24:00", "+23:60")
]
VALUES = [
    *(None, True, False, 0, 1, 3, 12, -1, 1.0, 1.5, 10**9, 10**9 + 1, 10**30, float("inf")),
    *("", "1", "2C", "10h", "Q♠", "??", "2C 3C", "add", "Add", "\ud800", 'a"b', "Z"),
    *([], [None], [0], [True], ["2C"], [[]], [["2C"], None], [0, 0, None, 26], {}, {"a": 1}),
    *(["2C"] * 1001, [None] * 101),
]
KEYS = ["seat", "Seat", "to", "card", "cards", "hands", "dead", "after_pass", "at", "extra", "note"]
LINES = [
    *{event.type: encode(event) for event in simulated("standard", 0)[1:]}.values(),
    '{"type": "card_exposed", "seat": 1, "card": "AH"}',
    '{"type": "moon_chosen", "choice": "add"}',
    '{"type": "time_expired"}',
]


def spellings(line):
    """Each field with each value, left out, or given twice, in any order and spacing."""
    rng, fields = Random(line), json.loads(line)
    changes = [{key: value} for key in [*fields, *KEYS] for value in VALUES]
    for change in [{}, *changes, *({"at": time} for time in rng.sample(TIMES, 200))]:
        pairs = list((fields | change).items())
        pairs = rng.choice([pairs] * 8 + [pairs[:-1], [*pairs, pairs[-1]], pairs[::-1]])
        colon = rng.choice([":", ": ", " :\t"])
        yield "{" + ",".join(f'"{key}"{colon}{json.dumps(value)}' for key, value in pairs) + "}"


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["type"])
def test_what_is_read_quickly_is_read_alike_by_the_ordinary_reader(line):
    taken = stored = 0
    for text in spellings(line):
        if fields := FieldReader().fields(text.encode()):
            taken += 1
            assert list(tape_of(fields, 4)) == list(tape_of([decode(text)], 4)), text
        if read := FieldReader().fields_and_stored_form(text.encode()):
            stored += 1
            assert read[1] == encode(decode(text))
            assert list(tape_of(read[0], 4)) == list(tape_of([decode(text)], 4)), text
    assert taken > stored > 0


def test_null_is_not_a_switch():
    line = '{"type": "hand_dealt", "after_pass": null}'
    assert FieldReader().fields(line.encode()) is None
    with pytest.raises(ValueError, match="after_pass"):
        decode(line)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2026-01-31T20:15.5Z", "20:15:30"),
        ("20260131T2015,25+0100", "20:15:15"),
        ("20260131T201500.5Z", "20:15:00.500000"),
    ],
)
def test_a_fraction_is_of_the_unit_before_it(written, meant):
    event = decode(json.dumps({"type": "time_expired", "at": written}))
    assert event.at.time().isoformat() == meant


def test_an_hour_with_a_fraction_may_mean_minutes_and_so_is_refused():
    with pytest.raises(ValueError, match="at: "):
        decode('{"type": "time_expired", "at": "2026-01-31T20.15Z"}')
