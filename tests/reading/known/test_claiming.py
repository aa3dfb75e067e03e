"""A named format takes its own files in every form, and leaves other programs' alone."""

import json
from random import Random
from xml.sax.saxutils import escape

import numpy as np
import pyspiel
import pytest
from helpers import FIXTURES, REVOKE, audit_text, codes, games_of
from samples import FORMATS

import hearts_events as he
from hearts_events.reading import registry
from hearts_events.reading.files.document import Document

NAMED = [
    "events",
    "notation",
    "openspiel",
    "fit2102",
    "trend-micro",
    "cardstock",
    "cards-with-cats",
    "gym-hearts",
    "heartsgym",
]


def claimed_by(content):
    document = Document("log", content.encode() if isinstance(content, str) else content)
    return [name for name in NAMED if registry.format_named(name).detect(document, document.head())]


def lines_of(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def played_out(seed):
    state, rng = pyspiel.load_game("hearts").new_initial_state(), Random(seed)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def each(write):
    return lambda states: "".join(f"{write(state)}\n" for state in states)


PRINTED = {
    "serialize": each(lambda state: state.serialize()),
    "serialize with no gap": each(lambda state: state.serialize().strip()),
    "numpy": each(lambda state: np.array(state.history())),
    "numpy's repr": each(lambda state: repr(np.array(state.history(), np.int8))),
    "dict": each(lambda state: state.to_dict()),
    "text and returns": each(lambda state: f"{state}\nReturns: {state.returns()}"),
    "lists": lambda states: json.dumps([state.history() for state in states]),
    "indented lists": lambda states: json.dumps([state.history() for state in states], indent=1),
}


@pytest.mark.parametrize("hands", [1, 6])
@pytest.mark.parametrize("form", PRINTED)
def test_openspiel_as_people_print_it(form, hands, saved, audit_json):
    states = [played_out(seed) for seed in range(hands)]
    games = audit_json(saved(PRINTED[form](states)))["games"]
    assert [(game["format"], game["verdict"], game["hands"][0]["computed"]) for game in games] == [
        ("openspiel", "clean", [26 - value for value in state.returns()]) for state in states
    ]


def test_returns_that_contradict_the_cards_are_found():
    assert codes(audit_text(f"{played_out(0)}\nReturns: [26.0, 26.0, 25.0, 1.0]\n"))


DECK = list(range(52))
PLAYS = [{"type": "card_played", "player": name, "card": "2C"} for name in "ABCD"]
NOT_OURS = {
    "a pass direction": '{"pass_direction": "left", "hands": [], "tricks": []}',
    "a state inside something else": json.dumps({"state": played_out(0).to_dict()}),
    "a pass direction in words": "Pass direction: left\nAnn plays 2C\n",
    "an ini file": "[Game]\nplayers = 4\n",
    "rows of features": "0,1,0,0,1,0,0,0,1,0,0,0,0,1,0,0,0,1,0,0,0,1\n" * 9,
    "plays as numbers": " ".join(map(str, DECK)),
    "plays with no start": lines_of(*PLAYS * 3),
    "another start": lines_of({"type": "game_started", "players": [{"name": "A"}]}, *PLAYS),
    "other events": lines_of(
        {"type": "game_started", "players": list("ABCD")}, *[*PLAYS, {"type": "trick_won"}] * 3
    ),
    "events inside an object": json.dumps({"events": PLAYS}, indent=1),
    "an event name": '{"eventName": "new_game", "seats": 4}',
    "a console log": (FORMATS / "my-program" / "game.log").read_text(),
    "one player": "Player: Ann\nCard: 2C\n",
}


@pytest.mark.parametrize("what", NOT_OURS)
def test_a_likeness_is_not_enough(what):
    assert claimed_by(NOT_OURS[what]) == []


def test_no_other_program_is_claimed(corpus):
    logs = sorted((corpus / "programs").glob("*/*"))
    assert {str(log): names for log in logs if (names := claimed_by(log.read_bytes()))} == {}


def test_damaged_files_are_still_claimed():
    events, notation = REVOKE.with_suffix(".jsonl").read_text(), REVOKE.read_text()
    for damaged in (events[20:], events[:45], events.partition("\n")[2], "Hello\n" + events):
        assert claimed_by(damaged) == ["events"]
    for damaged in (notation.replace("North", "Nroth", 1), notation.replace("C ", "X ")):
        assert claimed_by(damaged) == ["notation"]
    assert claimed_by(played_out(0).to_json()[:-40]) == ["openspiel"]


def test_player_for_players():
    text = REVOKE.read_text()
    assert audit_text(text.replace("Players:", "Player:")).id == audit_text(text).id
    assert codes(audit_text(text.replace("North", "Player"))) == ["revoke"]


def test_trend_micros_second_greeting():
    log = (FORMATS / "trend-micro" / "client.log").read_text()
    greeting = lines_of({"eventName": "new_peer_2", "data": {"players": []}})
    assert [game.id for game in games_of(greeting + log)] == [game.id for game in games_of(log)]


def test_gym_hearts_in_human_mode():
    log = (FORMATS / "gym-hearts" / "console.txt").read_text("utf-8")
    own = [line for line in log.splitlines() if "'hand':" not in line or "'Ann'" in line]
    (game,) = games_of("\n".join(own))
    deals = [event for event in game.events if isinstance(event, he.HandDealt)]
    assert {tuple(cards is None for cards in deal.hands) for deal in deals} == {
        (False, True, True, True)
    }
    report = he.audit(game)
    assert (codes(report), report.totals.official) == ([], audit_text(log).totals.official)


PREFERENCES = {
    "json": lambda match: json.dumps({"flutter.volume": 1, "flutter.heartsMatch": match}),
    "json with no prefix": lambda match: json.dumps({"heartsMatch": match}, indent=2),
    "xml": lambda match: (
        "<?xml version='1.0' encoding='utf-8' standalone='yes' ?>\n<map>\n"
        f'<string name="flutter.heartsMatch">{escape(match, {chr(34): "&quot;"})}</string></map>'
    ),
}
MATCH = (FORMATS / "cards-with-cats" / "match.json").read_text()


@pytest.mark.parametrize("form", PREFERENCES)
def test_cards_with_cats_preferences(form):
    assert audit_text(PREFERENCES[form](MATCH)).id == audit_text(MATCH).id


def test_preferences_may_not_define_entities():
    hostile = PREFERENCES["xml"](MATCH).replace("<map>", '<!DOCTYPE map [<!ENTITY a "b">]><map>')
    with pytest.raises(he.FormatError, match="cannot be read as XML"):
        games_of(hostile)


@pytest.mark.parametrize("name", ["at.jsonl", "at-basic.jsonl"])
def test_times_in_the_basic_iso_form(name):
    (game,) = he.read(FIXTURES / "cases" / "logs" / name)
    assert [event.at.isoformat() for event in game.events[:3]] == [
        "2026-01-31T00:00:00",
        "2026-01-31T00:01:00+00:00",
        "2026-01-31T00:05:00+00:00",
    ]


def test_other_digits_are_no_time_unless_plainly_unix_time():
    assert he.TimeExpired(at="1769817600").at.isoformat() == "2026-01-31T00:00:00+00:00"
    for text in ("2026", "20261341", "20260131000500"):
        with pytest.raises(ValueError, match="ISO 8601"):
            he.TimeExpired(at=text)
