"""A score sheet on the Check logs page: its grid, and changes to it before saving."""

import re

import pytest
from hearts_events.dashboard.shell import navigation
from streamlit.testing.v1 import AppTest

import hearts_events as he

SHEET = "Hand,Ann,Bob,Cleo,<b>![](x),Luck\n1,4,13,6,3,7\n2,0,19,5,3,2\n3,17,2,5,2,9\n4,1,20,0,5,4"


def check_page():
    from hearts_events.dashboard.pages import check

    check.show()


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr(navigation, "link", lambda *_: None)
    app = AppTest.from_function(check_page, default_timeout=60).run()
    return app.file_uploader[0].set_value([("s.csv", SHEET.encode(), "text/csv")]).run()


def cells(app):
    markup = "".join(each.proto.body for each in app.get("html"))
    found = re.findall(r'title="([A-Z]+\d+): ([^"]+)">([^<]*)<', markup)
    return {place: (part, text) for place, part, text in found}


def submit(app, button, *choices):
    """A form's inputs are known by the start of their keys."""
    for name, value in choices:
        widgets = [*app.selectbox, *app.text_input]
        next(w for w in widgets if re.match(rf"{name}-[0-9a-f]{{9}}", w.key or "")).set_value(value)
    assert not next(each for each in app.button if each.label == button).click().run().exception


def test_each_cell_shows_what_it_was_read_as(app):
    shown = cells(app)
    assert [shown[place] for place in ("A2", "B2", "E1", "F2")] == [
        ("Hand number", "1"),
        ("Points", "4"),
        ("Player", "&lt;b&gt;![](x)"),
        ("Not used", "7"),
    ]


def test_what_is_saved_is_what_is_shown(app):
    submit(app, "Mend the cell", ("cell-column", "C"), ("cell-row", 3), ("cell-text", "18"))
    submit(app, "Set the row", ("row", 5), ("row-role", "ignore"))
    submit(app, "Set the column", ("column", "A"), ("column-role", "ignore"))
    shown = cells(app)
    assert (shown["C3"], shown["B5"][0], shown["A2"][0]) == (
        ("Points", "18"),
        "Not used",
        "Not used",
    )
    submit(app, "Save to my games")
    store = he.Store()
    (game,) = store.games()
    hands = [hand.reported for hand in he.audit(store.load(game.id)).hands]
    assert hands == [[4, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2]]
    submit(app, "Undo my changes")
    assert cells(app)["C3"] == ("Points", "19")
