"""Each game has events of its own, so changing one game cannot change another."""

import json

import pytest
from helpers import REVOKE, games_of
from samples import samples

import hearts_events as he
from hearts_events.events.codec import decode, encode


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
