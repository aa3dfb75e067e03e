import io

import openpyxl
import pytest
from helpers import ALL_RULES, audit_text, codes, games_of, places, seeds, simulated
from hypothesis import given, settings

import hearts_events as he

POINTS = [[4, 13, 6, 3], [0, 18, 5, 3], [26, 26, 0, 26], [0, 0, 25, 1]]
NAMES = ("Ann", "Bo", "Zoë", "李")


def reported(game):
    return [hand.reported for hand in he.audit(game).hands]


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo,Zoë,李\n4,13,6,3\n0,18,5,3\n26,26,0,26\n0,0,25,1",
        "Friday\n\nRound;Ann;Bo;Zoë;李;Notes\n1;4;13;6;3;\n2;-;18;5;3;tea\n3;26;26;;26;moon!\n"
        "4;–;-;25;1;\nTotal;30;57;36;33;",
        "#\tAnn\tBo\tZoë\t李\n1\t4\t13\t6\t3\n2\t4\t31\t11\t6\n3\t30\t57\t-\t32\n4\t30\t57\t36\t33",
        "Ann Bo Zoë 李\n4 13 6 3\n\n0 18 5 3\n26 26 0 26\n0 0 25 1\n30 57 36 33",
        "Date,Pass,Ann,Bo,Zoë,李,Sum\n2026-01-02,Left,4,13,6,3,26\n2026-01-02,Right,0,18,5,3,26\n"
        "2026-01-02,Across,26,26,0,26,78\n2026-01-02,Hold,0,0,25,1,26",
        "Player,1,2,3,4,Total\nAnn,4,0,26,0,30\nBo,13,18,26,0,57\nZoë,6,5,0,25,36\n李,3,3,26,1,33",
        "player,hand,points\n"
        + "\n".join(
            f"{NAMES[s]},{h + 1},{POINTS[h][s]}" for s in (3, 0, 2, 1) for h in (2, 0, 3, 1)
        ),
    ],
)
def test_one_game_however_it_is_kept(text):
    (game,) = games_of(text)
    assert (game.format, game.players, reported(game)) == ("score-sheet", NAMES, POINTS)
    assert he.audit(game).findings == []


def test_several_games_one_under_another_or_one_a_worksheet():
    rows = [["Hand", *NAMES], *([n, *row] for n, row in enumerate(POINTS, start=1))]
    text = "\n".join(",".join(map(str, row)) for row in [*rows, *rows[1:3], [], *rows[:2]])
    assert [reported(game) for game in games_of(text)] == [POINTS, POINTS[:2], POINTS[:1]]
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Second")):
        for row in rows:
            sheet.append(row)
    book.save(packed)
    assert [reported(game) for game in games_of(packed.getvalue())] == [POINTS, POINTS]


def test_the_reading_is_named_and_can_be_forced():
    text = "A,B,C,D\n4,13,6,3\n4,31,11,6"
    assert "read as running totals" in audit_text(text).notes[0]
    assert codes(audit_text(text, scores="points")) == ["impossible-score"]
    (game,) = games_of("A,B,C,D\n4,13,6,3\n10,16,19,7\n13,5,4,4")
    assert [choice.value for choice in game.questions[0].choices] == ["points", "totals"]


def test_a_bad_cell_is_unreadable_and_accuses_no_other_row():
    report = audit_text("Hand,A,B,C,D\n1,4,13,6,3\n2,4,3l,11,6\n3,21,33,16,8\n4,24,38,34,8")
    assert [(found.code, found.line) for found in report.findings] == [("unreadable", 3)]
    assert report.totals.official == [24, 38, 34, 8]


def test_a_wrong_totals_row_and_a_wrong_pass():
    report = audit_text("Hand,Pass,A,B,C,D\n1,left,4,13,6,3\n2,left,0,18,5,3\nTotal,,4,30,11,6")
    assert codes(report) == ["wrong-pass-direction", "wrong-total"]


def test_a_sheet_that_has_grown_adds_only_its_new_hands(store, saved):
    head = "Hand,A,B,C,D\n1,4,13,6,3\n2,0,18,5,3\n"
    (game,) = store.import_file(saved(head + "Total,4,31,11,6"))
    assert store.import_file(saved(head + "3,0,0,25,1\nTotal,4,31,36,7")) == [game]
    report = he.audit(store.load(game))
    assert (len(store.games()), report.findings, report.totals.official) == (1, [], [4, 31, 36, 7])


@pytest.mark.sampled(one_in=4)
@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES)
@settings(max_examples=max(2, settings.default.max_examples // 40))
@given(seed=seeds)
def test_the_sheet_of_a_simulated_game_has_no_finding(rules, seed):
    events = simulated(rules, seed)
    scores = [event for event in events if isinstance(event, he.ScoreReported)]
    for reading in ("points", "totals"):
        rows = [["Hand", *events[0].players]]
        rows += [[n, *getattr(score, reading)] for n, score in enumerate(scores, start=1)]
        text = "\n".join(",".join(map(str, row)) for row in rows)
        report = audit_text(text, rules=rules)
        assert (places(report), report.verdict) == ([], "partial")
        if not any(each.unread for each in report.unchecked):
            assert report.totals.official == list(scores[-1].totals)


def test_the_family_s_sheet(corpus, audit_json):
    report = audit_json(corpus / "score-sheet" / "family.csv", "--rules", "american")
    games = dict(enumerate(report["games"], start=1))

    def hands_with(code):
        return [
            (n, f["hand"]) for n, g in games.items() for f in g["findings"] if f["code"] == code
        ]

    last_game = [(9, hand) for hand in range(1, 6)]
    assert hands_with("impossible-score") == [
        (1, 4),
        (1, 6),
        (1, 8),
        (3, 8),
        (7, 4),
        (8, 8),
        *last_game,
    ]
    assert {game for game, _ in hands_with("wrong-pass-direction")} == {3, 5}
    assert [n for n, game in games.items() if not game["finished"]] == [5, 8]
    assert [n for n, game in games.items() if not game["findings"]] == [2, 4, 6]
    assert "pass-column-out-of-step" in [each["code"] for each in report["diagnoses"]]


def test_plays_under_unknown_headings_are_not_taken_for_scores():
    plays = [event for event in simulated(hands=1) if isinstance(event, he.CardPlayed)]
    rows = [f"1,{n // 4 + 1},{NAMES[play.seat]},{play.card}" for n, play in enumerate(plays)]
    report = audit_text("\n".join(["a,b,c,d", *rows]))
    assert (report.format, report.findings) == ("discovered", [])
    assert sum(report.hands[0].computed) in (26, 78)


@pytest.mark.parametrize(
    "text",
    ["A,B,C,D\n0,0,0,0\n4,13,6,3\n4,31,11,6", "#,A,B,C,D\n0,-,-,-,-\n1,4,13,6,3\n2,4,31,11,6"],
)
def test_a_first_row_of_zeros_is_no_hand(text):
    (game,) = games_of(text)
    assert (reported(game), codes(he.audit(game))) == (POINTS[:2], [])


def test_a_cell_may_say_moon():
    (game,) = games_of("A,B,C,D\n4,13,6,3\n26,26,0 (moon),26")
    assert reported(game) == [POINTS[0], POINTS[2]]
