"""The Evening page, without a browser."""

import shlex
from datetime import date

import pytest
from hearts_events.dashboard.shell import navigation
from streamlit.testing.v1 import AppTest

from hearts_events.services.evening.seating import draw_tables
from hearts_events.services.evening.tables import latest_evening


def evening_page():
    from hearts_events.dashboard.pages import evening

    evening.show()


@pytest.fixture(autouse=True)
def _alone(monkeypatch):
    monkeypatch.setattr(navigation, "link", lambda *_, **__: None)


def opened():
    return AppTest.from_function(evening_page, default_timeout=60).run()


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


def said(app):
    assert not app.exception
    return " ".join(each.proto.body for each in app.get("html"))


def test_on_loopback_it_gives_the_command_for_phones_with_this_store(store):
    *_, command, flag, address, db, path = shlex.split(opened().code[0].value)
    assert [command, flag, address, db] == ["dashboard", "--address", "0.0.0.0", "--db"]
    assert path == str(store.path.resolve())


def test_known_players_are_ticked_new_ones_typed_and_a_name_twice_refused(store, saved):
    store.import_file(saved("Ann,Bob,Cy,Di\n4,13,6,3\n0,18,5,3\n", "earlier.csv"))
    app = opened()
    for name in ("Ann", "Cy"):
        labelled(app.checkbox, name).check()
    app.text_area[0].set_value("ANN\nEd")
    assert "Ann is given twice" in said(labelled(app.button, "Draw").click().run())
    app.text_area[0].set_value("bob\n\nEd")
    assert "twice" not in said(labelled(app.button, "Draw").click().run())
    assert [sorted(table.players) for table in latest_evening(store)] == [
        ["Ann", "Bob", "Cy", "Ed"]
    ]


def test_a_player_is_moved_and_the_tables_are_cleared(store):
    four, three = draw_tables(store, list("ABCDEFG"))
    app = opened()
    labelled(app.selectbox, "Who").select(four.players[0])
    labelled(app.selectbox, "Where to").select("Round 1, table 2, in an extra chair")
    assert "is seated" in said(labelled(app.button, "Move").click().run())
    moved = [four.players[1:], [*three.players, four.players[0]]]
    assert [table.players for table in latest_evening(store)] == moved
    labelled(app.button, "Clear the tables that have not begun").click().run()
    assert (store.games(), sorted(app.text_area[0].value.split())) == ([], list("ABCDEFG"))


def test_an_earlier_evenings_open_table_is_shown_and_can_be_ended(store):
    draw_tables(store, ["Ann", "Bob"], date(2026, 3, 6))
    draw_tables(store, ["Cy", "Di"])
    app = opened()
    assert "6 March 2026 is unfinished" in said(app)
    assert "unfinished" not in said(labelled(app.button, "End it where it stands").click().run())
    assert draw_tables(store, ["Ann", "Bob"])
