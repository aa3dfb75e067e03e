"""Long work tells how far it is, is not cut short by a click, and is not done twice."""

import json
from types import SimpleNamespace

import pytest
import streamlit as st
from hearts_events.dashboard.pages import check
from hearts_events.dashboard.shell import navigation
from hearts_events.dashboard.widgets import progress_bar as bars
from helpers import REVOKE
from streamlit.runtime.scriptrunner import StopException
from streamlit.testing.v1 import AppTest

import hearts_events as he
from hearts_events.progress import counted, watched_by
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document


@pytest.fixture
def slot(monkeypatch):
    drawn = []
    slot = SimpleNamespace(drawn=drawn, progress=lambda *bar: drawn.append(bar), empty=list)
    monkeypatch.setattr(st, "empty", lambda: slot)
    monkeypatch.setattr(bars, "_SECONDS_APART", 0)
    return slot


def test_one_long_game_is_followed_by_lines_and_then_by_hands(slot, saved):
    sheet = saved("A,B,C,D\n" + "4,13,6,3\n0,18,5,3\n" * 200, "long.csv")
    with bars.progress_bar("Checking", 401):
        (game,) = he.read(sheet, rules="standard,target=none", scores="points")
        assert slot.drawn[-1][0] == 1
        assert slot.drawn[-1][1].startswith("Checking: reading line 401 of 401")
    slot.drawn.clear()
    with bars.progress_bar("Checking"):
        he.audit(game)
    assert slot.drawn == [(n / 400, f"Checking: hand {n} of 400") for n in range(1, 401)]


def test_a_click_waits_for_the_work(slot):
    def interrupt(*_):
        raise StopException

    slot.progress, done = interrupt, []
    with pytest.raises(StopException), bars.progress_bar("Saving"):
        done.extend(counted("game", "abc"))
    assert done == ["a", "b", "c"]


def test_a_merge_and_a_backup_count_their_games(store, tmp_path):
    other, steps = he.Store(tmp_path / "other.db"), []
    for names in ("AB", "CD"):
        other.new(list(names))
    with watched_by(steps.append):
        store.merge(other.path)
        store.backup(tmp_path / "backup.db")
    # The other store is verified and then merged, and the backup is verified.
    assert steps == [("game", 1, 2), ("game", 2, 2)] * 3


def test_the_json_report_has_the_games_that_are_not_listed_with_no_second_audit(monkeypatch):
    monkeypatch.setattr(check, "_CLEAN_GAMES_KEPT", 0)
    clean = REVOKE.parents[1] / "demo" / "1-clean.hearts"
    checked = check._check([Document(p.name, p) for p in (REVOKE, clean)], ReadOptions(), {})
    monkeypatch.delattr(check, "audit_sources")
    games = json.loads(check._whole_report(checked.batch))["games"]
    assert ([game["verdict"] for game in games], len(checked.reports)) == (["faulty", "clean"], 1)


def check_page():
    from hearts_events.dashboard.pages import check

    check.show()


def test_pasted_text_stays_in_sight_and_a_filter_ends_with_its_log(monkeypatch):
    monkeypatch.setattr(navigation, "link", lambda *_, **__: None)
    app = AppTest.from_function(check_page, default_timeout=60).run()

    def paste(text):
        app.text_area("pasted").input(text)
        next(each for each in app.button if each.label == "Check the text").click().run()

    rows = "".join(f"{hand},{'0,18,5,3' if hand % 3 else '13,4,6,4'}\n" for hand in range(1, 19))
    paste(sheet := f"Hand,A,B,C,D\n{rows}")
    assert [box.proto.expanded for box in app.expander if "files (1)" in box.label] == [True]
    app.selectbox("problems-with-kind").set_value("impossible-score").run()
    assert "Clear the filters" in [each.label for each in app.button]
    paste(sheet.replace("A", "E"))
    assert app.selectbox("problems-with-kind").value is None
