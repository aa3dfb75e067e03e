"""What was typed or uploaded outlives a restart, privately and within bounds."""

import os
import stat
import time
from datetime import date

import pytest
import streamlit as st
from hearts_events.dashboard.shell import kept, kept_files, navigation
from hearts_events.dashboard.shell.kept_files import KeptFiles
from hearts_events.dashboard.shell.kept_json import from_json
from helpers import REVOKE
from streamlit.testing.v1 import AppTest

from hearts_events.permission import Caller
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document

DIRECTOR, VIEWER = Caller("director", "director-1"), Caller("viewer", "viewer-1")
VALUES = {
    "text": "Zoë \udc80",
    "day": date(2026, 5, 1),
    "ticked": {"a"},
    "boxes": {("game", 3): [None, 1.5, True]},
    "upload": (Document("a.log", b"\xffNorth"), ReadOptions("standard", layout=("hands-down",))),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HEARTS_EVENTS_KEPT", str(tmp_path / "kept"))
    return tmp_path / "kept"


@pytest.fixture
def files(store):
    return lambda browser="one", caller=DIRECTOR: KeptFiles(store.path, browser, caller)


def test_values_come_back_only_to_their_browser_key_and_store(files, home, tmp_path):
    files().save(VALUES | {"cache": object()})
    assert files().load() == VALUES
    other_store = KeptFiles(tmp_path / "other.db", "one", DIRECTOR)
    others = [files("two"), files(caller=VIEWER), files(caller=Caller("director", "director-2"))]
    assert [each.load() for each in (*others, other_store)] == [{}] * 4
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home, *home.rglob("*"))} == {
        0o700,
        0o600,
    }


def test_a_damaged_upload_loses_only_itself(files, home):
    files().save(VALUES)
    (upload,) = (path for path in home.glob("*/*/*") if path.name != "values")
    upload.write_bytes(b"\xffSouth")
    assert files().load().keys() == VALUES.keys() - {"upload"}


@pytest.mark.parametrize("harm", ["emptied", "cut", "changed", "other version", "old"])
def test_a_file_that_cannot_be_trusted_is_passed_over(files, home, harm, monkeypatch):
    files().save(VALUES)
    (path,) = home.glob("*/*/values")
    was = path.read_bytes()
    harmed = {"emptied": b"", "cut": was[:-9], "changed": was.replace(b"1.5", b"2.5")}
    path.write_bytes(harmed.get(harm, was))
    if harm == "other version":
        monkeypatch.setattr(kept_files, "VERSION", "99.0")
    if harm == "old":
        os.utime(path.parent, (0, time.time() - 8 * 24 * 3600))
    assert files().load() == {}
    kept_files.sweep()
    assert path.exists() == (harm != "old")
    files().save({"text": "new"})
    assert files().load() == {"text": "new"}


def test_only_our_own_records_are_built():
    with pytest.raises(TypeError, match="cannot be kept"):
        from_json(["collections:OrderedDict", {}], bytes)


def test_viewers_have_little_room_and_never_take_the_director_s(files, home, monkeypatch):
    monkeypatch.setitem(kept_files.ROOM, "viewer", kept_files.ROOM["viewer"]._replace(browsers=3))
    files().save(VALUES)
    for number in range(6):
        viewer = files(str(number), VIEWER)
        viewer.save({"search": "Ann", "long": "x" * 70_000, "upload": b"x"})
    assert viewer.only_in_memory == {"long", "upload"}
    assert len(list(home.glob("viewer/*"))) == 3
    assert files().load() == VALUES


def test_where_nothing_can_be_written_the_values_stay_in_memory(files, home):
    home.write_text("not a folder")
    (mine := files()).save(VALUES)
    assert mine.only_in_memory == VALUES.keys()


def page(name):
    from importlib import import_module

    from hearts_events.dashboard.shell import kept

    with kept.saving():
        import_module(f"hearts_events.dashboard.pages.{name}").show()


def test_an_upload_and_its_unsaved_game_outlive_a_restart_until_forgotten(store, home, monkeypatch):
    address = {}
    monkeypatch.setattr(type(st.context), "cookies", {kept.COOKIE: "one"})
    monkeypatch.setattr(navigation, "link", lambda *_, **__: None)
    monkeypatch.setattr(navigation, "is_offered", lambda _: True)
    monkeypatch.setattr(navigation, "go", lambda _, **given: address.update(given))

    def restarted(name, **query):
        kept._browser_named.clear()
        app = AppTest.from_function(page, args=(name,), default_timeout=60)
        app.query_params.update(query)
        return app.run()

    def press(app, label):
        assert not next(b for b in app.button if b.label == label).click().run().exception

    def said(app):
        return "".join(each.proto.body for each in app.get("html"))

    restarted("check").file_uploader[0].upload("friday.hearts", REVOKE.read_bytes()).run()
    restarted("adjudicate").text_area("sheet").input("Ann,Bob").run()
    press(restarted("check"), "Adjudicate")
    assert "revoke" in said(restarted("adjudicate", **address))
    assert restarted("adjudicate").text_area("sheet").value == "Ann,Bob"
    assert not store.path.exists()

    press(restarted("home"), "Forget it all")
    assert list(home.glob("*/*")) == []
    assert "does not have it" in restarted("adjudicate", **address).exception[0].message


def page_whose_first_run_is_cut_short():
    import streamlit as st
    from hearts_events.dashboard.shell import kept

    with kept.saving():
        kept.kept(st.text_input, "Name", key="name", start="Ann")
        if not st.session_state.get("has_run"):
            st.session_state["has_run"] = True
            st.stop()


def test_a_value_is_sent_until_a_whole_run_has_shown_it():
    app = AppTest.from_function(page_whose_first_run_is_cut_short, default_timeout=60).run().run()
    assert (app.text_input[0].proto.set_value, app.text_input[0].proto.value) == (True, "Ann")
    assert not app.run().text_input[0].proto.set_value  # It would undo what is being typed.
