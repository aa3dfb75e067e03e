"""The pages' Python, without a browser, and the frames that the browser is given."""

import pytest
from helpers import REVOKE, ROOT, audit_text, games_of, hidden, simulated, small_game
from streamlit.testing.v1 import AppTest

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.rules.presets import PRESETS
from hearts_events.services.keeping.store import Search, find_games
from hearts_events.services.logs.games import as_game
from hearts_events.views.names import short_names
from hearts_events.views.replay.frames import hand_frames
from hearts_events.views.replay.lines import other_line

DEAL = "2C 5D 2H / 3C 6D QS / AC 7D 3H / 4C 4H 2S"
PLAY = "A: 2C 3C AC 4C; C: 7D 4H 5D 6D; C: 3H 2S 2H QS"


def test_an_empty_store_offers_the_demo_games(store):
    app = AppTest.from_file(ROOT / "dashboard" / "shell" / "app.py", default_timeout=60).run()
    assert not store.path.exists()
    assert not app.button[0].click().run().exception
    reports = [he.audit(store.load(game.id)) for game in store.games()]
    assert [report.verdict for report in reports] == [
        "clean",
        "clean",
        "faulty",
        "faulty",
        *["clean"] * 3,
    ]
    assert any(-26 in hand.computed for hand in reports[4].hands)
    assert [report.rules_name for report in reports[5:]] == ["standard+jd+spot", "two-player"]


def test_search(store):
    store.import_file(REVOKE)
    store.new(["Zoë", "North"], title="Sunday")
    searches = [
        Search(text="north zoe"),
        Search(part_of_a_name="zo"),
        Search(player="ZOË"),
        Search(verdict="faulty"),
        Search(rules="two-player"),
    ]
    assert [find_games(store, search)[1] for search in searches] == [1] * 5
    assert find_games(store, Search(until="2001-01-01"))[1] == 0


def test_frames_mark_moments_voids_and_hindsight():
    hand = hand_frames(adjudicate(games_of(hidden(small_game(DEAL, PLAY)))[0]), 1)
    marks = {frame["text"]: frame["marks"] for frame in hand["frames"]}
    assert (marks["B plays 3♣"], marks["D plays 4♥"]) == (["Forced"], ["Hearts broken"])
    assert marks["B plays Q♠"] == ["The queen", "Moon shot"]
    assert hand["frames"][-1]["voids"] == ["", "H", "", "DH"]
    assert len(hand["hindsight"]) == 12


def test_another_line_takes_only_legal_cards_and_is_scored():
    text = small_game(DEAL, PLAY, "moon=none")
    line = other_line(adjudicate(games_of(text)[0]), "6", ["2S", "2H", "5D"])
    assert (line["cards"][0], line["real"]) == ("2S", tuple(audit_text(text).hands[0].official))
    assert (line["cards"][1] != "2H", line["frames"][-1]["toMove"]) == (True, 3)
    assert sum(line["score"]) == 16


@pytest.mark.parametrize("rules", [*PRESETS, "standard+timed"])
def test_every_held_card_is_legal_or_has_a_reason(rules):
    for frame in hand_frames(adjudicate(as_game(simulated(rules, 1, 1))), 1)["frames"]:
        if frame["toMove"] is not None:
            assert sorted([*frame["legal"], *frame["why"]]) == sorted(
                frame["hands"][frame["toMove"]]
            )


@pytest.mark.parametrize(
    "names",
    [
        ["Alexandria Smith", "Alexandria Jones", "Alexander", "Al"],
        ["random_agent_1", "random_agent_2", "random_agent_3"],
        ["Bot", "Bot", "Bartholomew", "Bartholomea"],
    ],
)
def test_short_names_stay_apart(names):
    short = short_names(names)
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= 6


def test_a_name_that_fits_is_kept_whole():
    assert short_names(["Ann", "Ann Leighton", "Bartholomew"]) == ["Ann", "Ann L", "Barth."]
