"""Tables of scores in which no row is a whole hand: final scores, or a player left out."""

import pytest
from helpers import audit_text, games_of, simulated

import hearts_events as he

NAMES = ["Ann", "Bob", "Cleo", "Dev"]
HEAD = ",".join(NAMES)
FINALS = ["66,102,26,66", "22,20,103,11", "101,35,48,50", "104,80,61,67"]
ARE_FINAL = r"line \d: these look like the final scores of whole games"


def sheet(corner, label, rows, head=HEAD):
    lines = (f"{label.format(n)},{row}\n" for n, row in enumerate(rows, start=1))
    return f"{corner},{head}\n" + "".join(lines)


@pytest.mark.parametrize("games", [2, 3, 4])
@pytest.mark.parametrize(
    ("corner", "label"),
    [
        ("", "Final score"),
        ("", "Total"),
        ("", "Result"),
        ("", "Game {}"),
        ("Game", "{}"),
        ("Round", "{}"),
        ("Date", "2026-03-2{}"),
    ],
)
def test_the_final_scores_of_several_games_are_not_accused_as_hands(corner, label, games):
    with pytest.raises(he.FormatError, match=ARE_FINAL):
        games_of(sheet(corner, label, FINALS[:games]))


@pytest.mark.parametrize(
    "text",
    [
        "Player,Game 1,Game 2,Game 3\nAnn,66,22,101\nBob,102,20,35\nCleo,26,103,48\nDev,66,11,50",
        sheet("Game", "{}", ["60,50,58,40", "33,71,70,34", "45,66,49,48"]),
    ],
    ids=["a row a player", "eight hands a game"],
)
def test_other_lists_of_final_scores_are_known_too(text):
    with pytest.raises(he.FormatError, match=ARE_FINAL):
        games_of(text)


def test_the_user_can_have_such_rows_read_as_hands():
    report = audit_text(sheet("Round", "{}", FINALS[:2]), scores="points")
    assert [hand.reported for hand in report.hands] == [[66, 102, 26, 66], [22, 20, 103, 11]]


def test_final_scores_under_a_game_are_left_out():
    game = f"{HEAD}\n4,13,6,3\n0,18,5,3\n17,2,5,2\n"
    report = audit_text(f"{game}\n{HEAD}\n" + "\n".join(FINALS))
    assert (report.totals.official, report.findings) == ([21, 33, 16, 8], [])


@pytest.mark.parametrize(
    "rows",
    [
        ["40,30,20,14", "60,40,31,25", "70,62,45,31", "101,70,50,39"],
        ["40,14,20,30", "9,60,5,30", "50,24,30,0"],
    ],
    ids=["totals after every other hand", "hearts at face value"],
)
def test_other_large_rows_are_still_read(rows):
    assert len(audit_text(sheet("Hand", "{}", rows)).hands) == len(rows)


@pytest.mark.parametrize("seed", range(24))
def test_an_empty_column_is_named_and_costs_no_other_player_a_seat(seed):
    empty = seed % 4
    events = simulated("standard,target=500", seed, 6 + seed % 5)
    rows = [
        ",".join("" if seat == empty else str(points) for seat, points in enumerate(event.points))
        for event in events
        if isinstance(event, he.ScoreReported)
    ]
    report = audit_text(sheet("Hand", "{}", rows))
    assert set(report.players) | {NAMES[empty]} == set(NAMES)
    said = [*report.notes, *(each.why for each in report.unchecked if each.unread)]
    assert any(f"('{NAMES[empty]}')" in sentence for sentence in said)
