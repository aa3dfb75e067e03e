"""A reader's question is answered with a click, on Check logs and on Adjudicate."""

import re
from html import unescape

import asking_reader
import pytest
from asking_reader import TWO_WAYS, UNREAD
from hearts_events.dashboard.shell import navigation
from helpers import simulated
from streamlit.testing.v1 import AppTest

import hearts_events as he
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known import event_log
from hearts_events.services.logs.games import games_and_failures


def check_page():
    from hearts_events.dashboard.pages import check

    check.show()


def adjudicate_page():
    from hearts_events.dashboard.pages import adjudicate

    adjudicate.show()


@pytest.fixture(autouse=True)
def _alone(monkeypatch, one_browser):
    asking_reader.install(monkeypatch)
    monkeypatch.setattr(navigation, "link", lambda *_, **__: None)


def checking(**files):
    app = AppTest.from_function(check_page, default_timeout=60).run()
    given = [(name, text.encode(), "text/plain") for name, text in files.items()]
    return app.file_uploader[0].set_value(given).run()


def adjudicating(text):
    documents = [Document("log", text.encode())]
    (game,) = games_and_failures(documents, ReadOptions())
    app = AppTest.from_function(adjudicate_page, default_timeout=60)
    app.query_params.update(navigation.keep_draft(game, documents, ReadOptions()))
    return app.run()


def words(app):
    return unescape(re.sub("<[^>]*>", "", "\n".join(each.proto.body for each in app.get("html"))))


def buttons(app, start):
    return [each for each in app.button if each.label.startswith(start)]


def click(app, start):
    assert not buttons(app, start)[0].click().run().exception


@pytest.mark.parametrize("page", [lambda text: checking(log=text), adjudicating])
def test_a_click_answers_and_can_be_undone(page):
    app = page(TWO_WAYS)
    assert "It may be 19 or 18" in words(app) and "3  Score: 0 19 5 3" in words(app)
    click(app, "It is 18")
    assert "Ann leads with 4" in words(app) and "You answered: It is 18" in words(app)
    assert not buttons(app, "It is")
    click(app, "Undo")
    assert "leads" not in words(app)
    click(app, "It is 19")
    assert "1 problem" in words(app)


def with_the_jack(seed, **start):
    events = simulated("standard+jd", seed, 4)
    return event_log.write([he.GameStarted(players=events[0].players, **start), *events[1:]])


def test_suggested_rules_leave_alone_a_game_that_states_its_own():
    stated = event_log.write(simulated("american", 3, 4))
    app = checking(assumed=with_the_jack(1), stated=stated)
    click(app, "Use these rules")
    assert "Checked 2 games with 8 hands. Nothing is wrong" in words(app)


def test_saving_again_under_other_rules_offers_to_correct_them(store):
    app = checking(log=with_the_jack(1))
    for label in ("Save to my games", "Use these rules", "Save to my games", "Give 1 stored game"):
        click(app, label)
    (game,) = store.games()
    assert he.audit(store.load(game.id)).findings == [] and not buttons(app, "Give")


def test_a_guess_is_saved_only_once_it_is_answered(store):
    app = checking(log=TWO_WAYS)
    click(app, "Save")
    assert "Not saved: log" in words(app) and "--reading" not in words(app)
    assert store.games() == []
    click(app, "It is 18")
    click(app, "Save")
    assert [game.totals for game in store.games()] == [[4, 31, 11, 6]]


def test_an_answer_about_one_file_leaves_the_other_in_question():
    app = checking(a=TWO_WAYS, b=TWO_WAYS.replace("Ann", "Al"))
    assert len(buttons(app, "It is 18")) == 2
    click(app, "It is 18")
    assert len(buttons(app, "It is 18")) == 1


def test_text_to_leave_out_is_asked_once_and_stays_text():
    app = checking(a=UNREAD, b=UNREAD.replace("Ann", "Al"))
    assert [each.label for each in buttons(app, "Leave out")] == [
        r"Leave out Bob's \$take \!\[\]\(x\)"
    ]
    click(app, "Leave out")
    assert not buttons(app, "Leave out")


def test_a_stored_game_leads_back_to_its_question(store, saved, monkeypatch):
    visited = []
    monkeypatch.setattr(navigation, "go", visited.append)
    app = AppTest.from_function(adjudicate_page, default_timeout=60)
    (app.query_params["game"],) = store.import_file(saved(UNREAD))
    click(app.run(), "Answer it in Check logs")
    checks = AppTest.from_function(check_page, default_timeout=60)
    assert (visited, len(buttons(checks.run(), "Leave out"))) == (["check"], 1)


def games_page():
    from hearts_events.dashboard.pages import games

    games.show()


def test_a_game_in_mid_hand_is_listed_as_under_way(store):
    start, *events = simulated(hands=1)
    store.append(store.new(start.players), events[:20])
    shown = words(AppTest.from_function(games_page, default_timeout=60).run())
    assert "Under way" in shown and "Partly checked" not in shown
