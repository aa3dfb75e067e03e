"""What the Games page exports, backs up and merges."""

import pytest
from helpers import FIXTURES, REVOKE
from streamlit.testing.v1 import AppTest

import hearts_events as he
from hearts_events.services.table import matches


def games_page():
    from hearts_events.dashboard.pages import games
    from hearts_events.dashboard.shell import navigation

    link, navigation.link = navigation.link, lambda *_, **__: None
    try:
        games.show()
    finally:
        navigation.link = link


@pytest.fixture
def app():
    return AppTest.from_function(games_page, default_timeout=60)


def export_label(app):
    labels = (each.proto.popover.label for each in app.get("popover"))
    return next(label for label in labels if label.startswith("Export "))


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def test_a_selected_game_that_the_filters_hide_is_not_exported(app, store):
    friday, _ = (store.new(["A", "B"], title=title) for title in ("Friday", "Sunday"))
    app.run().checkbox(f"tick-{friday}").check().run()
    assert export_label(app) == "Export the 1 selected"
    app.text_input[0].input("Sunday").run()
    assert export_label(app) == "Export all 1"
    assert "1 selected game that the filters hide" in app.caption[0].value


def test_an_export_says_that_it_leaves_out_a_hand_under_way(app, store):
    game = matches.start(store, "Ann", he.Rules.parse("standard"), "easy")
    store.append(game, [he.HandDealt()])
    assert ["under way" in each.value for each in app.run().caption] == [True, True]


def test_a_backup_is_offered_and_an_uploaded_store_is_merged(app, store, tmp_path):
    (game,) = store.import_file(REVOKE)
    store.backup((other := he.Store(tmp_path / "other.db")).path)
    other.new(["A", "B"])
    for each, title in ((store, "ours"), (other, "theirs")):
        each.append(game, [he.DetailsCorrected(by="TD", reason="named", title=title)])
    press(app.run(), "Make a backup")
    assert "Download the backup" in [each.proto.label for each in app.get("download_button")]
    app.file_uploader[0].upload("other.db", other.path.read_bytes()).run()
    press(app, "Merge")
    assert [each.title for each in store.games()] == [None, "ours"]
    press(app, "Add their decisions")
    assert [each.title for each in store.games()] == [None, "theirs"]


def words(app):
    return " ".join(each.proto.body for each in app.get("html"))


def test_a_disputed_sheet_has_no_winner_that_its_repairs_take_away(app, store):
    store.import_file(FIXTURES / "demo" / "3-disputed-sheet.csv")
    assert "Whichever repair is right, the game is not over." in words(app.run())
    assert "won" not in words(app)


def test_a_filter_that_is_on_is_named_and_can_be_cleared(app, store):
    store.new(["Ann", "Bob"], title="Friday")
    app.run().text_input("games-player").input("Zed").run()
    assert "Showing only games with a player like “Zed”." in words(app)
    press(app, "Clear the filters")
    assert "Friday" in words(app)
    assert "Showing" not in words(app)


def test_a_large_export_is_packed_before_it_is_offered(app, store, monkeypatch):
    monkeypatch.setattr("hearts_events.dashboard.pages.games._EXPORTED_AT_ONCE", 0)
    store.import_file(REVOKE)
    press(app.run(), "The whole record")
    assert "Download hearts-events.zip" in [each.proto.label for each in app.get("download_button")]
