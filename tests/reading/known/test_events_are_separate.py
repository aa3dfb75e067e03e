"""Each game has events of its own, so changing one game cannot change another."""

import json

import pytest
from helpers import REVOKE, games_of
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import samples

import hearts_events as he
from hearts_events.events.codec import decode, encode, event_from, load_json


def shared(games):
    """The events, and the dictionaries in them, that are met more than once."""
    events = [event for game in games for event in game.events]
    parts = [*events, *(part for event in events for _, part in event if isinstance(part, dict))]
    by_id = {}
    return [part for at, part in enumerate(parts) if by_id.setdefault(id(part), at) != at]


@pytest.mark.parametrize("name", samples())
def test_no_event_is_shared_between_games(name):
    content, options = samples()[name]
    assert shared(games_of(content, **options) + games_of(content, **options)) == []


def test_no_event_is_shared_between_loads_of_a_stored_game(store):
    (game,) = store.import_file(REVOKE)
    assert shared([store.load(game), store.load(game)]) == []


@pytest.mark.parametrize("seat", [{}, {"seat": 0}])
@pytest.mark.parametrize("at", [{}, {"at": "2026-01-31T20:15:00.250000+01:00"}])
def test_a_play_is_written_as_any_other_json(seat, at):
    fields = {"type": "card_played", **seat, "card": "QS", **at}
    assert encode(he.CardPlayed(**fields)) == json.dumps(fields)
    assert decode(json.dumps(fields)) == he.CardPlayed(**fields)


def outcome(read, line):
    try:
        return encode(read(line))
    except ValueError as error:
        return str(error)


@settings(max_examples=20 * settings.default.max_examples)
@given(
    st.sampled_from(["", ".5", "Z", ".250000+01:00", "-00:00"]),
    st.integers(20, 90),
    st.text('0123456789-+:.", TZ{}\\', max_size=2),
    st.integers(0, 2),
)
def test_a_play_is_read_as_any_other_json_however_it_is_damaged(zone, at, inserted, lost):
    line = f'{{"type":"card_played","seat":1,"card":"QS","at":"2026-01-31T20:15:00{zone}"}}'
    line = line[:at] + inserted + line[at + lost :]
    assert outcome(decode, line) == outcome(lambda text: event_from(load_json(text)), line)
