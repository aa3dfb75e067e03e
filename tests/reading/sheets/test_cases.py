"""Sheets as people keep them: one file for each kind."""

import json
import random

import pytest
from helpers import FIXTURES, audit_text, games_of

import hearts_events as he

SHEETS = FIXTURES / "cases" / "sheets"
USUAL = ["Ann", "Bob", "Cleo", "Dev"]
CLEAN = (USUAL, 8, [66, 102, 26, 66], [])
SECOND = (USUAL, 6, [22, 20, 103, 11], [])
SHORT = ["Ann", "Ben", "Cy", "Di"]
OTHERS = ["Ana", "Bo", "Cy", "Di"]
EXPECTED = {
    "countdown.csv": [(OTHERS, 9, [93, 22, 54, 117], [])],
    "keeper-export.csv": [(OTHERS, 9, [93, 22, 54, 117], [])],
    "formula-cell-nocache.xlsx": [(USUAL, 8, None, [])],
    "formula-running.xlsx": [(SHORT, 5, None, [])],
    "mar12.csv": [(USUAL, 1, [0, 26, 26, 26], [])],
    "mar19.csv": [(USUAL, 2, [4, 39, 32, 29], [])],
    "merged-moon.xlsx": [(SHORT, 5, [21, 48, 59, 54], [])],
    "summary-sheet.xlsx": [(SHORT, 5, [21, 48, 59, 54], [])],
    "merged-one-row.xlsx": [(SHORT, 5, [21, 48, 59, 54], [("wrong-total", 4), ("wrong-total", 5)])],
    "merged-two-row.xlsx": [
        (SHORT, 5, [11, 48, 59, 54], [("impossible-score", 4), ("wrong-total", 4)])
    ],
    "player-called-day.csv": [(["Ann", "Bob", "Day", "Dev"], *CLEAN[1:])],
    "queen-column.csv": [([f"P{n} Score" for n in (1, 2, 3, 4)], 9, [103, 35, 48, 100], [])],
    "rows-two-games.csv": [CLEAN, SECOND],
    "two-games-side.csv": [CLEAN, SECOND],
    "wide-2dates.csv": [CLEAN, SECOND],
    "script-ru1251.csv": [(["Анна", "Борис", "Вера", "Глеб"], *CLEAN[1:])],
    "hebrew-names.csv": [(["שרה", "רחל", "דוד", "נועה"], 10, [70, 68, 44, 78], [])],
    "script-zhgbk.csv": [(["小明", "小红", "阿强", "丽丽"], *CLEAN[1:])],
}
ENCODINGS = {"script-ru1251.csv": "cp1251", "script-zhgbk.csv": "gbk"}
SLOW = "slow-100-rows.csv"
ROWS = "1,4,13,6,3\n2,0,18,5,3\n3,17,2,5,2\n"
POINTS = [[4, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2]]
HEAD = "Hand,Ann,Bob,Cleo,Dev\n"


def summary(game):
    report = he.audit(game)
    findings = [(found.code, found.hand) for found in report.findings]
    return report.players, len(report.hands), report.totals.official, findings


def rows_of(game):
    return [list(e.points) for e in game.events if isinstance(e, he.ScoreReported) and e.points]


@pytest.mark.parametrize(
    "name", sorted({path.name for path in SHEETS.iterdir()} - {SLOW, "sheet.ods"})
)
def test_each_kind_of_sheet(name):
    games = list(he.read(SHEETS / name, encoding=ENCODINGS.get(name)))
    assert list(map(summary, games)) == EXPECTED.get(name, [CLEAN])
    assert not any(game.questions for game in games)


def test_wrong_rows_reach_the_audit_unchanged():
    lines = (SHEETS / SLOW).read_text().split()[1:]
    (game,) = he.read(SHEETS / SLOW)
    assert rows_of(game) == [list(map(int, line.split(",")[1:])) for line in lines]


@pytest.mark.parametrize(
    ("name", "said", "unused"),
    [
        ("clean.csv", "each hand's points", []),
        ("countdown.csv", "count down from 100, and turned into penalty points", []),
        ("moon-nohand.csv", "hand 4 is marked as a moon, and read as 26 26 0 26", []),
        ("formula-running.xlsx", "formulas with no saved value", []),
        ("tot-col.csv", "points", [("Tot", 1, 9)]),
        ("footer-wins.csv", "points", [("Moons, 0, 0, 1, 0", 11, 2)]),
        ("summary-sheet.xlsx", "tab Summary", [("Player, Games, Wins, Average", 1, 5)]),
    ],
)
def test_the_report_says_what_was_chosen_and_what_was_left(name, said, unused, audit_json):
    (reading,) = audit_json(SHEETS / name)["readings"]
    assert said in " ".join(reading["chosen"])
    assert [(each["example"], each["line"], each["count"]) for each in reading["unused"]] == unused


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ROWS + "\n* shot the moon",
        HEAD + ROWS + "Total,21,33,16,8\n,3,4,2,1",
        "Ann Bob Cleo Dev\n4 13 6 3\n0 18 5 3\n17 2 5 2\n-----------\n21 33 16 8",
        "Ann,Bob,Cleo,Dev\n" + ROWS,
        "Game,Ann,Bob,Cleo,Dev\n" + ROWS,
        "Ann,Bob,Cleo,Dev\n21,33,16,8\n4,31,11,6\n4,13,6,3",
        "Ann,Bob,Cleo,Dev\n50,50,50,50\n46,37,44,47\n46,19,39,44\n29,17,34,42",
        "Ann,Bob,Cleo,Dev\n4 (+4),13 (+13),6 (+6),3 (+3)\n4 (+0),31 (+18),11 (+5),6 (+3)\n"
        "21 (+17),33 (+2),16 (+5),8 (+2)",
        "Ann,Bob,Cleo,Dev\n4,13 (Q),6,3\n0,18 ♠,5,3\n17Q,2,5,2",
        "     H1 H2 H3\nAnn:  4  0 17\nBob: 13 18  2\nCleo: 6  5  5\nDev:  3  3  2",
    ],
)
def test_more_ways_to_keep_three_hands(text):
    report = audit_text(text)
    assert (report.players, [hand.reported for hand in report.hands]) == (USUAL, POINTS)
    assert report.findings == []


@pytest.mark.parametrize(
    ("row", "rules", "points"),
    [
        ("26,26,Durchmarsch,26", "american", [26, 26, 0, 26]),
        ("0,0,26 (moon),0", "american", [26, 26, 0, 26]),
        (",,🌙,", "moon=subtract", [0, 0, -26, 0]),
        (",,🌙,", "american+jd", [None] * 4),
        ("0,0,26,0", "american", [0, 0, 26, 0]),
    ],
)
def test_a_marked_moon_is_scored_by_the_rules(row, rules, points):
    (game,) = games_of(f"{HEAD}{ROWS}4,{row}", rules=rules)
    assert rows_of(game)[3] == points


@pytest.mark.parametrize(
    ("heading", "rules", "players"),
    [
        ("Ana & Cy,Bo & Di", None, OTHERS),
        ("Ana & Cy,Bo & Di", "american", OTHERS),
        ("Reds,Blues", "american,teams=opposite", ["Reds 1", "Blues 1", "Reds 2", "Blues 2"]),
    ],
)
def test_a_column_a_team(heading, rules, players):
    (game,) = games_of(f"Hand,{heading}\n1,21,5\n2,4,22\n3,0,52", rules=rules)
    assert (list(game.players), game.rules.teams) == (players, "opposite")
    assert (rows_of(game), he.audit(game).findings) == ([[21, 5], [4, 22], [0, 52]], [])


def test_columns_of_random_small_numbers_are_no_sheet():
    rng = random.Random(0)
    for _ in range(20):
        text = "\n".join(f"{rng.randrange(14)},{rng.randrange(14)}" for _ in range(10))
        with pytest.raises(he.FormatError, match="unknown format"):
            games_of(f"width,height\n{text}")


def test_a_sheet_that_is_too_wide_is_refused():
    with pytest.raises(he.FormatError, match="limit of 2,000 columns"):
        games_of(HEAD + ROWS + "4" + ",1" * 3000, format="score-sheet")


@pytest.mark.parametrize(
    ("title", "day"),
    [
        ("Club night 12 March 2026", "2026-03-12"),
        ("12.03.2026", "2026-03-12"),
        ("3/19/26", "2026-03-19"),
        ("03/04/2026", None),
    ],
)
def test_a_date_in_the_title(title, day):
    report = audit_text(f"{title}\n{HEAD}{ROWS}")
    assert report.played_on == day
    assert any("may be 3 April or 4 March" in note for note in report.notes) == (day is None)


def test_days_as_a_spreadsheet_counts_them_and_a_total_of_all_games():
    text = (SHEETS / "wide-2dates.csv").read_text() + "Total,88,122,129,77"
    games = games_of(text.replace("2026-03-12", "46093").replace("2026-03-19", "46100"))
    assert list(map(summary, games)) == [CLEAN, SECOND]
    assert [str(game.start.played_on) for game in games] == ["2026-03-12", "2026-03-19"]


def test_games_of_different_days_are_different_games(store, saved):
    ids = [store.import_file(SHEETS / name)[0] for name in ("mar12.csv", "mar19.csv")]
    text = (SHEETS / "mar12.csv").read_text()
    later = saved(text.replace("03-12", "03-26"), "later.csv")
    ids += store.import_file(later)
    days = [he.audit(store.load(game)).played_on for game in ids]
    assert days == ["2026-03-12", "2026-03-19", "2026-03-26"]
    assert store.import_file(later) == ids[2:]
    assert store.import_file(saved(HEAD + "1,0,26,26,26", "undated.csv")) == ids[:1]
    assert len(store.games()) == 3


@pytest.mark.parametrize(
    ("options", "players", "hands"),
    [
        (["--cell", "C3=17", "--cell", "B3=1"], USUAL, [[POINTS[0], [1, 17, 5, 3], POINTS[2]]]),
        (["--row", "ignore=4"], USUAL, [POINTS[:2]]),
        (["--row", "new-game=4"], USUAL, [POINTS[:2], [None, None, POINTS[2]]]),
        (["--layout", "newest-first", "--column", "ignore=A"], USUAL, [POINTS[::-1]]),
        (["--column", "ignore=E"], USUAL[:3], [[row[:3] for row in POINTS]]),
    ],
)
def test_the_user_overrules_the_reading(options, players, hands, cli, saved):
    games = json.loads(cli("audit", saved(HEAD + ROWS), "--json", *options).stdout)["games"]
    assert games[0]["players"] == players
    assert [[hand["reported"] for hand in game["hands"]] for game in games] == hands


def test_a_column_can_be_made_a_player_s():
    (game,) = he.read(SHEETS / "moon-col01.csv", columns={"player": "F"})
    assert list(game.players) == [*USUAL, "Moon?"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--cell", "B40=1"], "no row 40"),
        (["--cell", "4B=1"], "is not a cell"),
        (["--row", "total=2"], "did you mean totals"),
        (["--column", "plyer=B"], "did you mean player"),
    ],
)
def test_a_mistake_in_an_option_is_named(options, said, cli, saved):
    result = cli("audit", saved(HEAD + ROWS), *options)
    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("first", "second", "wrong"),
    [
        ("scatter", "left 2", []),
        ("One each", "2 to the left", []),
        ("S", "R2", []),
        ("left", "L2", [1]),
    ],
)
def test_a_column_of_directions_may_scatter_or_go_further_round(first, second, wrong):
    sheet = f"Hand,Pass,A,B,C,D\n1,{first},4,13,6,3\n2,{second},0,18,5,3\n3,left,1,1,11,13\n"
    report = audit_text(sheet, rules="american,pass_cycle=scatter/left2/left")
    assert [(f.code, f.hand) for f in report.findings] == [
        ("wrong-pass-direction", n) for n in wrong
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Friday\nHand 1: Ann 4, Bob 13, Mary Jo 6, Di 3\nHand 2: Bob 18, ann 0, Mary Jo 5, Di 3",
        "Ann: 4 Bob: 13 Mary Jo: 6 Di: 3\nAnn: 4 Bob: 31 Mary Jo: 11 Di: 6",
        "1. Ann=4; Bob=13; Mary Jo=6; Di=3\n2. Ann=0; Bob=18; Mary Jo=5; Di=3\n"
        "Total: Ann=4; Bob=31; Mary Jo=11; Di=6",
        "Ann,Bob,Mary Jo,Di\n4,13,6,3\n4+0=4,13+18=31,6+5=11,3+3=6",
    ],
)
def test_names_on_every_line_and_sums_worked_in_the_cells(text):
    report = audit_text(text)
    assert (report.players, report.findings) == (["Ann", "Bob", "Mary Jo", "Di"], [])
    assert [hand.reported for hand in report.hands] == [[4, 13, 6, 3], [0, 18, 5, 3]]


def test_rows_of_figures_that_cannot_be_read_are_named():
    report = audit_text("Ann,Bob,Cy,Di\n4,13,6,3\n0,18,5,3\n1~5,2~33,10~21,13~19")
    assert [each.line for each in report.unchecked if each.unread] == [4]


@pytest.mark.parametrize("label", ["Total,6", "Sum,6", "Total,3", "Total,", "\nTotal,6"])
@pytest.mark.parametrize(("last", "wrong"), [(8, []), (9, [("wrong-total", 3)])])
def test_a_totals_row_may_add_up_the_hand_numbers_too(label, last, wrong):
    dated = "".join(f"2026-03-14,{row}\n" for row in ROWS.splitlines())
    (game,) = games_of(f"Date,{HEAD}{dated}{label},21,33,16,{last}\n")
    assert (rows_of(game), summary(game)[3]) == (POINTS, wrong)


@pytest.mark.parametrize(
    "text",
    [
        "Stage,Hand,A,B,C,D\nFinal,1,4,13,6,3\nFinal,2,0,18,5,3\nFinal,3,17,2,5,2",
        "Stage,A,B,C,D\nFinal,4,13,6,3\nFinal,0,18,5,3\nFinal,17,2,5,2",
        ",A,B,C,D\nScore,4,13,6,3\nScore,0,18,5,3\nScore,17,2,5,2\nTotal,21,33,16,8",
        ",A,B,C,D\nTotal,4,13,6,3\nTotal,4,31,11,6\nTotal,21,33,16,8",
        ",A,B,C,D\nScore,4,13,6,3\nTotal,4,13,6,3\nScore,0,18,5,3\nTotal,4,31,11,6\n"
        "Score,17,2,5,2\nTotal,21,33,16,8",
    ],
)
def test_a_word_such_as_score_before_every_hand_marks_no_totals_row(text):
    report = audit_text(text)
    assert ([hand.reported for hand in report.hands], report.findings) == (POINTS, [])


@pytest.mark.parametrize(
    ("rows", "hands"),
    [
        ("Heat,1,4,13,6,3\nHeat,2,0,18,5,3\nTotal,3,4,31,11,6", 2),
        ("Total,3,4,31,11,6\nHeat,1,4,13,6,3\nHeat,2,0,18,5,3", 2),
        ("Heat,1,4,13,6,3\nHeat,2,0,18,5,3\nFinal,3,17,2,5,2\nFinal,4,1,1,11,13", 4),
        ("Heat,1,4,13,6,3\nHeat,2,0,18,5,3\nFinal,4,17,2,5,2", 4),
    ],
)
def test_a_labelled_row_keeps_its_hand_number_unless_that_is_a_sum(rows, hands):
    (game,) = games_of(f"Stage,{HEAD}{rows}")
    _, counted, _, findings = summary(game)
    assert (counted, findings) == (hands, [])


@pytest.mark.parametrize(
    ("then", "moons"),
    [("Bob shot the moon", 2), ("Bob shot the moon again", 2), ("Well done Bob on the moon", 1)],
)
def test_a_moon_in_words_is_counted_again_only_if_it_is_said_again(then, moons):
    report = audit_text(f"Ann,Bob,Cy,Di\n4,13,6,3\nBob shot the moon\n{then}\n0,18,5,3\n")
    rows = [[4, 13, 6, 3], *[[26, 0, 26, 26]] * moons, [0, 18, 5, 3]]
    assert [hand.reported for hand in report.hands] == rows
