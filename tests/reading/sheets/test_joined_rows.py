"""Scores joined by dashes or slashes."""

import pytest
from helpers import audit_text, games_of

import hearts_events as he

NAMES = ["Ann", "Bob", "Cleo", "Dev"]
POINTS = [[4, 13, 6, 3], [0, 18, 5, 3], [26, 26, 0, 26], [17, 2, 5, 2]]
TOTALS = [[4, 13, 6, 3], [4, 31, 11, 6], [30, 57, 11, 32], [47, 59, 16, 34]]


def typed(rows, joiner="-", label=""):
    return "".join(
        f"{label.format(n)}{joiner.join(map(str, row))}\n" for n, row in enumerate(rows, start=1)
    )


def reported(report):
    return [hand.reported for hand in report.hands]


@pytest.mark.parametrize("joiner", ["-", " - ", "–", "/", " / "])
@pytest.mark.parametrize("label", ["", "Hand {}: ", "Round {} - ", "R{}: ", "{}. ", "{} "])
@pytest.mark.parametrize("rows", [POINTS, TOTALS], ids=["points", "totals"])
def test_joined_scores_are_a_column_each(joiner, label, rows):
    for between_names in (joiner, " ", ", "):
        report = audit_text(f"Game 1\n\n{between_names.join(NAMES)}\n{typed(rows, joiner, label)}")
        assert (report.players, reported(report), report.findings) == (NAMES, POINTS, [])


def test_a_title_a_date_a_moon_s_mark_and_a_totals_line_keep_their_meaning():
    rows = typed([*POINTS[:2], [26, 26, "M", 26], POINTS[3]])
    text = f"Hearts at the club\n2026-03-19\nAnn Mary-Jo Cleo Dev\n{rows}Total: 47-59-16-35\n"
    report = audit_text(text)
    assert (report.players, reported(report)) == (["Ann", "Mary-Jo", "Cleo", "Dev"], POINTS)
    assert (report.played_on, [f.code for f in report.findings]) == ("2026-03-19", ["wrong-total"])


@pytest.mark.parametrize("head", ["Hand - Ann - Bob - Cleo - Dev", "Ann Bob Cleo Dev"])
@pytest.mark.parametrize(("last", "codes"), [(34, []), (35, ["wrong-total"])])
def test_the_hand_s_number_may_be_joined_to_its_scores(head, last, codes):
    report = audit_text(f"{head}\n{typed(POINTS, ' - ', '{} - ')}Total - 47 - 59 - 16 - {last}")
    assert (report.players, reported(report)) == (NAMES, POINTS)
    assert [finding.code for finding in report.findings] == codes


@pytest.mark.parametrize("gap", [",", " "])
def test_a_dash_under_a_name_is_a_zero(gap):
    report = audit_text("Hand Ann Bob Cleo Dev\n1 - 13 - 13\n2 - 20 - 6".replace(" ", gap))
    assert (report.players, reported(report)) == (NAMES, [[0, 13, 0, 13], [0, 20, 0, 6]])


@pytest.mark.parametrize(
    ("row", "code"), [([0, 18, 5, 4], "impossible-score"), ([18, 5, 3], "unreadable")]
)
def test_a_wrong_or_short_row_is_found(row, code):
    report = audit_text(f"{' '.join(NAMES)}\n" + typed([POINTS[0], row, *POINTS[2:]]))
    assert [(f.code, f.hand) for f in report.findings] == [(code, 2)]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("4 - 22 -\n- 13 - 13\n9 - 4 13\n", [[4, 0, 22, 0], [0, 13, 0, 13], [9, 0, 4, 13]]),
        ("-4 -13 -6 -3\n0 -18 -5 -3\n-17 -2 -5 -2\n", [*POINTS[:2], POINTS[3]]),
    ],
    ids=["zeros", "minus signs"],
)
def test_other_dashes_join_nothing(text, rows):
    assert reported(audit_text(f"{' '.join(NAMES)}\n{text}")) == rows


@pytest.mark.parametrize(
    "text",
    ["3/19/26\n3/26/26\n4/2/26\n4/9/26\n", "555-010-123\n555-010-456\n", "Hand,Ann,Bob,Cy\n"],
)
def test_what_has_no_scores_is_refused_for_that(text):
    with pytest.raises(he.FormatError, match="no rows of Hearts scores"):
        games_of(text)


@pytest.mark.parametrize(
    "third",
    ["26-26-0-26 (Cleo shot the moon)", "26-26-0-26 close one", "Cleo shot the moon", "26 26 0 26"],
)
@pytest.mark.parametrize("last", ["", "played 7-9 pm, table 2", "thanks for the game"])
def test_remarks_are_neither_hands_nor_names(third, last):
    text = f"{' '.join(NAMES)}\n{typed(POINTS[:2])}{third}\n{typed(POINTS[3:])}{last}"
    report = audit_text(text)
    assert (report.players, reported(report), report.findings) == (NAMES, POINTS, [])


@pytest.mark.parametrize("date", ["2026-03-19", "19/03/2026", "3-19-26", "Thursday 19 March 2026"])
def test_a_date_is_no_hand_of_three_players(date):
    report = audit_text(f"{date}\nAnn Bob Cleo\n4-13-9\n3-18-5\n20-1-5\n")
    assert (report.played_on, len(report.hands), report.findings) == ("2026-03-19", 3, [])


def test_a_moon_in_words_is_no_header_among_spaced_scores_either():
    text = f"{' '.join(NAMES)}\n{typed(POINTS[:2], ' ')}Cleo shot the moon\n17 2 5 2"
    report = audit_text(text)
    assert (report.players, reported(report), report.findings) == (NAMES, POINTS, [])


@pytest.mark.parametrize("row", [[3, 12, 11], ["o", "l8", 5, 3]], ids=["like a date", "mistyped"])
def test_a_bad_row_is_not_lost(row):
    report = audit_text(f"{' '.join(NAMES)}\n" + typed([POINTS[0], row, *POINTS[2:]]))
    assert [(f.code, f.hand) for f in report.findings] == [("unreadable", 2)]


@pytest.mark.parametrize("between", ["Game 2 at 9\n", "\nGame of 26/03/2026\n"])
def test_a_title_begins_a_game(between):
    rows = "4-13-9\n3-18-5\n"
    reports = map(he.audit, games_of(f"Ann Bob Moon\n{rows}20-1-5\n{between}{rows}"))
    found = [(r.players, len(r.hands), r.findings) for r in reports]
    assert found == [(["Ann", "Bob", "Moon"], hands, []) for hands in (3, 2)]


def test_a_later_game_may_have_fewer_players():
    games = games_of(f"{' '.join(NAMES)}\n{typed(POINTS)}\nAnn Bob Cleo\n4-13-9\n3-18-5\n")
    found = [(r.players, reported(r), r.findings) for r in map(he.audit, games)]
    assert found == [(NAMES, POINTS, []), (NAMES[:3], [[4, 13, 9], [3, 18, 5]], [])]
