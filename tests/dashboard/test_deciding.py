"""What is chosen on Adjudicate, Record and Play is what gets stored."""

import pytest
from hearts_events.dashboard.shell import navigation
from streamlit.testing.v1 import AppTest

import hearts_events as he
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.services.logs.games import games_and_failures
from hearts_events.services.table import matches

SHEET = "Ann,Bob,Cy,Di\n4,13,6,3\n0,18,5,3\n17,2,5,2\n"
SIGNED = {"by": "TD", "reason": "asked to"}


def adjudicate_page():
    from hearts_events.dashboard.pages import adjudicate

    adjudicate.show()


def record_page():
    from hearts_events.dashboard.pages import record

    record.show()


@pytest.fixture(autouse=True)
def _alone(monkeypatch, one_browser):
    monkeypatch.setattr(navigation, "link", lambda *_, **__: None)
    monkeypatch.setattr(navigation, "go", lambda *_, **__: None)


def adjudicating(**address):
    app = AppTest.from_function(adjudicate_page, default_timeout=60)
    app.query_params.update(address)
    return app.run()


def click(app, label):
    assert not next(each for each in app.button if each.label == label).click().run().exception


def rows(store, game):
    return [hand.official for hand in he.audit(store.load(game)).hands]


def test_a_fix_is_recorded_for_a_sheet_that_was_stored_with_decisions(store, saved):
    (game,) = store.import_file(saved(SHEET, "night.csv"))
    store.append(game, [he.RulingMade(action="adjust", hand=1, adjust=(5, 0, 0, 0), **SIGNED)])
    documents = [Document("night.csv", f"{SHEET}0,0,26,0\n".encode())]
    (pasted,) = games_and_failures(documents, ReadOptions())
    app = adjudicating(**navigation.keep_draft(pasted, documents, ReadOptions()))
    click(app, "Use this fix")
    click(app, "Save the game and record this")
    assert rows(store, game) == [[9, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2], [26, 26, 0, 26]]


def test_an_impossible_score_is_recorded_only_when_asked_for_anyway(store, saved):
    (game,) = store.import_file(saved(SHEET, "night.csv"))
    app = adjudicating(game=game)
    click(app, "Correct a score")
    next(each for each in app.number_input if each.label == "Ann").set_value(14).run()
    next(each for each in app.text_input if each.label == "Reason").set_value("As written").run()
    click(app, "Record this decision")
    assert rows(store, game)[0] == [4, 13, 6, 3]
    next(each for each in app.checkbox if each.label == "Store it anyway").check().run()
    click(app, "Record this decision")
    assert rows(store, game)[0] == [14, 13, 6, 3]


def test_a_recorded_game_does_not_start_with_one_name_in_two_seats(store):
    app = AppTest.from_function(record_page, default_timeout=60).run()
    app.text_input(key="record-name-0").set_value("Ann")
    app.text_input(key="record-name-2").set_value("ann")
    click(app, "Start the game")
    assert store.games() == []
    assert any("Two players are called Ann" in each.proto.body for each in app.get("html"))


def test_the_computer_gives_up_a_name_that_the_person_takes(store):
    game = matches.start(store, "west", he.Rules.parse("standard"), "easy")
    assert store.load(game).players == ("west", "Computer", "North", "East")
