"""Times in an event log."""

import json

import pytest

from hearts_events.events.codec import decode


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
