import pytest
from helpers import FIXTURES

import hearts_events as he

SHEETS = FIXTURES / "cases" / "sheets"
PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]


@pytest.mark.parametrize(
    ("name", "heading"), [("tot-col.csv", "tot"), ("dealer-num.csv", "Dealer")]
)
def test_a_column_is_left_out(name, heading, audit_json):
    (game,) = audit_json(SHEETS / name, "--column", f"ignore={heading}")["games"]
    assert (game["players"], game["findings"]) == (PLAYERS, [])
    assert game["totals"]["official"] == [66, 102, 26, 66]


def test_several_columns_wherever_each_game_has_them(saved, audit_json):
    path = saved(
        "Game 1\nLuck,Hand,Ann,Bob,Cleo,Dev,Bid\n7,1,4,13,6,3,9\n7,2,0,18,5,3,9\n\n"
        "Game 2\nHand,Ann,Bid,Bob,Cleo,Dev\n1,4,9,13,6,3\n\n"
        "Game 3\nHand,Ann,Bob,Cleo,Dev\n1,4,13,6,3\n"
    )
    games = audit_json(path, "--column", "ignore=Luck", "--column", "ignore=Bid")["games"]
    assert [(game["players"], game["findings"]) for game in games] == [(PLAYERS, [])] * 3
    read = he.read(path, columns={"ignore": ["Luck", "Bid"]})
    assert [game.id for game in read] == [game["id"] for game in games]


def test_a_table_of_plays_never_sees_the_role_and_a_missing_heading_gets_a_note():
    path = FIXTURES / "formats" / "plays-table" / "plays.csv"
    game = next(he.read(path, columns={"ignore": "Luck"}))
    assert game.id == next(he.read(path)).id
    assert any("no column is headed 'Luck'" in note for note in game.notes)
