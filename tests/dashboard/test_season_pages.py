"""The club's settings, closing a game, a substitute, and what Standings and Player then say."""

from datetime import date

import pytest
from hearts_events.dashboard.shell import navigation
from streamlit.testing.v1 import AppTest

import hearts_events as he
from hearts_events.services.league.club import Club, club_of


def page(name):
    from importlib import import_module

    import_module(f"hearts_events.dashboard.pages.{name}").show()


@pytest.fixture(autouse=True)
def _alone(monkeypatch, one_browser):
    monkeypatch.setattr(navigation, "link", lambda *_, **__: None)
    monkeypatch.setattr(navigation, "go", lambda *_, **__: None)


@pytest.fixture
def game(store):
    game = store.new(["Ann", "Bob", "Cy", "Di"])
    store.append(game, [he.HandDealt(), he.ScoreReported(points=(1, 2, 10, 13))] * 2)
    return game


def opened(page_name, **address):
    app = AppTest.from_function(page, args=(page_name,), default_timeout=60)
    app.query_params.update(address)
    return app.run()


def labelled(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))


def said(app):
    assert not app.exception
    return " ".join(each.proto.body for each in app.get("html"))


def test_the_director_seats_a_substitute_and_ends_the_game(game):
    def recorded(app):
        labelled(app.text_input, "Reason").set_value("It is late").run()
        labelled(app.button, "Record this").click().run()
        return opened("adjudicate", game=game)

    app = opened("adjudicate", game=game)
    labelled(app.button, "Seat a substitute").click().run()
    labelled(app.number_input, "From hand").set_value(2).run()
    labelled(app.text_input, "Substitute").set_value("Bob").run()
    assert "Bob is already at the table" in said(app)
    labelled(app.text_input, "Substitute").set_value("Eve").run()
    app = recorded(app)
    labelled(app.button, "End the game").click().run()
    app = recorded(app)
    assert "Ann/Eve won with 2 after 2 hands" in said(app)
    assert "and 1 win" in said(opened("player", name="Eve"))
    assert "Played a part" in str(opened("player", name="Ann").get("vega_lite_chart")[0].proto)


def test_the_club_s_settings_are_saved_from_standings(store, game):
    def run(app):
        app.session_state["club-settings"] = True
        return app.run()

    app = run(opened("standings"))
    labelled(app.text_input, "League points").set_value("5/3/1/0")
    labelled(app.number_input, "Games needed").set_value(3)
    labelled(app.radio, "Rules for").set_value(5)
    run(app).selectbox(key="club-form-5-preset").set_value("black-maria")
    labelled(run(app).button, "Save the settings").click()
    assert "a table of 5 are for 3 players" in said(run(app))
    assert club_of(store) == Club()
    app.selectbox(key="club-form-5-preset").set_value("five-player")
    labelled(run(app).radio, "Rules for").set_value(3)
    run(app).selectbox(key="club-form-3-preset").set_value("black-maria")
    labelled(run(app).button, "Save the settings").click()
    assert "League points by place are 5/3/1/0" in said(run(app))
    assert club_of(store) == Club(
        rules={3: "black-maria"}, place_points=(5, 3, 1, 0), least_games=3
    )


def test_a_player_s_page_shows_the_choices_that_it_goes_by(game):
    chart = opened("player", name="Ann").get("vega_lite_chart")[0].proto
    assert ("Unfinished" in str(chart), "Did not win" in str(chart)) == (True, False)
    labelled(opened("standings").date_input, "Until").set_value(date(2020, 1, 31)).run()
    app = opened("player", name="Ann")
    assert "Counting games until 31 January 2020" in said(app)
    labelled(app.button, "Clear these choices").click().run()
    assert "1 game in the standings" in said(app)
    assert "Counting games" not in said(app)
