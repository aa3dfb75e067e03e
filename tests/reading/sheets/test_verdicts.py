"""Sheets that invite a wrong guess: each is read rightly, or asked about."""

import io
import json
import random

import openpyxl
import pytest
from helpers import FIXTURES, games_of
from openpyxl.styles import Font

import hearts_events as he
from hearts_events.reading.answers import with_choice
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.services.logs.games import read_all

CASES = FIXTURES / "cases" / "sheet-verdicts"
NAMES = ["Ann", "Bob", "Cleo", "Dev"]
HEAD = "Hand,Ann,Bob,Cleo,Dev\n"
POINTS = [[4, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2], [1, 1, 11, 13]]
WRONG = "impossible-score"


def lines(pattern, rows=POINTS, start=1):
    return "".join(pattern.format(*row, n=n) + "\n" for n, row in enumerate(rows, start))


def numbered(rows=POINTS, start=1):
    return lines("{n},{},{},{},{}", rows, start)


def read(data, **options):
    """The one game's players, hands, findings and questions."""
    (game,) = games_of(data, **{"rules": "american"} | options)
    report = he.audit(game)
    findings = [(found.code, found.hand) for found in report.findings]
    return report.players, [hand.reported for hand in report.hands], findings, list(game.questions)


@pytest.mark.parametrize(
    ("name", "totals", "findings"),
    [
        ("dealer-first.csv", [100, 45, 100, 93], []),
        ("member-numbers.xlsx", [104, 50, 47, 84], [(WRONG, 7)]),
        ("struck-row.md", [84, 42, 105, 107], []),
        ("a-line-a-player.txt", [76, 100, 85, 104], [(WRONG, 5)]),
        ("chat-export.txt", [60, 83, 63, 108], [(WRONG, 4)]),
        ("arrow-note.txt", [83, 108, 81, 39], [(WRONG, 6)]),
        ("starred-moon.md", [32, 101, 91, 59], [(WRONG, 2)]),
        ("no-passing.csv", [48, 50, 45, 39], [("wrong-pass-direction", n) for n in range(3, 8)]),
        ("moon-as-taken.csv", [58, 117, 72, 91], []),
        ("database-table.csv", [29, 76, 77, 103], [(WRONG, 4)]),
        ("scores-only.json", [102, 51, 90, 70], [(WRONG, 2)]),
        ("uncalculated-totals.xlsx", [19, 19, 43, 23], []),
        ("hidden-tab.xlsx", [19, 19, 43, 23], []),
    ],
)
def test_each_case(name, totals, findings):
    _, hands, found, questions = read((CASES / name).read_bytes(), rules="american,target=none")
    assert (list(map(sum, zip(*hands, strict=True))), found, questions) == (totals, findings, [])


def test_a_hidden_tab_is_named():
    (game,) = he.read(CASES / "hidden-tab.xlsx")
    assert "the tab Old is hidden, and was skipped" in game.notes


def test_pairs_that_became_dates_are_refused_for_that():
    with pytest.raises(he.FormatError, match="turned cells such as 4/17 into dates"):
        list(he.read(CASES / "pairs-as-dates.xlsx"))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param((CASES / "points-or-totals.csv").read_text(), id="points or totals"),
        pytest.param(HEAD + numbered(POINTS[:3]) + numbered(POINTS[3:], 3), id="a number twice"),
        pytest.param(
            HEAD + numbered(POINTS[:2]) + "Fine,0,10,0,5\n" + numbered(POINTS[2:], 3),
            id="a row among the hands",
        ),
        pytest.param(
            HEAD + numbered() + "Fine,0,10,0,5\nTotal,22,44,27,26", id="a row in the totals"
        ),
        pytest.param(
            "Hand,Ann,Bob,Luck,Cleo,Dev\n" + lines("{n},{0},{1},{n}{0},{2},{3}"),
            id="a column among the players",
        ),
        pytest.param(
            "Date,Ann,Bob,Cleo,Dev\n"
            + lines("2026-03-12,{},{},{},{}")
            + lines("2026-03-19,{},{},{},{}", POINTS[:2]),
            id="a new date in an unfinished game",
        ),
        pytest.param(
            HEAD + numbered().replace(",3\n", ",three\n"), id="a habit that is not understood"
        ),
        pytest.param(HEAD + lines("{n},{0},,{2},{3}"), id="a player with no scores"),
        pytest.param("Ann,Bob,Cy,Di\n4,13,6,3\n0,18,5,3\n1~5,2~33,10~21,13~19", id="odd figures"),
    ],
)
def test_a_doubt_is_a_question_that_accuses_nobody_and_each_choice_settles_it(text):
    options = ReadOptions(rules="american")
    (game,) = read_all([Document("sheet", text.encode())], options)
    (question,) = game.questions
    assert he.audit(game).findings == []
    assert question.choices
    for choice in question.choices:
        given = with_choice(options._replace(rules=None), choice)
        games = list(read_all([Document("sheet", text.encode())], given))
        assert [game.questions for game in games] == [()] * len(games), choice


@pytest.mark.parametrize(
    "row",
    [
        "~~3~~,~~9~~,~~9~~,~~4~~,~~4~~",
        "~~3,9,9,4,4~~",
        "3,~9~,~9~,~4~,~4~",
        "3,<s>9</s>,<s>9</s>,<s>4</s>,<s>4</s>",
        "3̶,9̶,9̶,4̶,4̶",
        "3,9,9,4,4,misdeal",
        "3 (void),9,9,4,4",
        "3,0,0,0,0,cancelled",
        "3,misdeal",
        "3,x,x,x,x,misdeal",
    ],
)
def test_a_row_that_is_struck_or_cancelled_is_left_out(row):
    text = HEAD + numbered(POINTS[:2]) + row + "\n" + numbered(POINTS[2:], 3)
    assert read(text) == (NAMES, POINTS, [], [])


def test_a_row_that_is_struck_in_a_workbook_is_left_out():
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in [NAMES, *POINTS[:2], [9, 9, 4, 4], *POINTS[2:]]:
        book.active.append(row)
    for cell in book.active[4]:
        cell.font = Font(strike=True)
    book.save(packed)
    assert read(packed.getvalue()) == (NAMES, POINTS, [], [])


BY_PLAYER = dict(zip(NAMES, map(list, zip(*POINTS, strict=True)), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        lines("3/4/26, 8:0{n} PM - Ann: Ann {}, Bob {}, Cleo {}, Dev {}"),
        lines("[20:0{n}] Ann: after {n}: Ann {} Bob {} Cleo {} Dev {} lol"),
        "[20:00] Ann: Ann Bob Cleo Dev\n" + lines("[20:0{n}] Ann: {} {} {} {}"),
        lines("Round {n}\nAnn: {}\nBob: {}\nCleo: {}\nDev: {}\n"),
        lines("- Hand {n}: Ann - {}, Bob - {}, Cleo - {}, Dev - {}"),
        "Ann, Bob, Cleo, Dev\n" + lines("Hand {n}: {}, {}, {}, {}"),
        "Ann Bob Cleo Dev\n" + lines("Hand {n}: {} {} {} {}") + "Total: 22 34 27 21",
        "".join(
            f"{name}: {' + '.join(map(str, row))} = {sum(row)}\n" for name, row in BY_PLAYER.items()
        ),
        "Ann Bob Cleo Dev\n4 13 6 3\n0 18 5 3\nthen we had some tea\n17 2 5 2\n1 1 11 13",
        HEAD + numbered().replace("18", "~~19~~ 18").replace("17", "17 (ouch)"),
        "Runde,Wer,Punkte\n" + lines("{n},Ann,{}\n{n},Bob,{}\n{n},Cleo,{}\n{n},Dev,{}"),
        "The order is Ann, Bob, Cleo and Dev.\n\n"
        + lines("{n}) {}-{}-{}-{}")
        + "Totals 22-34-27-21, so Dev leads.",
        "Playing: Ann, Bob, Cleo, Dev\n" + lines("R{n}: A{} B{} C{} D{}"),
        lines("Hand {n}: {} Ann, {} Bob, {} Cleo, {} Dev"),
        lines("then Ann took {}, Bob took {}, Cleo took {} and Dev took {}."),
        lines("{n}) Ann ({}) Bob ({}) Cleo ({}) Dev ({})")
        + "1. Dev 21\n2. Ann 22\n3. Cleo 27\n4. Bob 34",
        "Hand Ann Bob Cleo Dev\n" + lines("{n} {} {} {} {}") + "22 34 27 21",
        "Ann Bob Cleo Dev\n" + lines("{} {} {} {}") + "Total 22 34 27 21",
        "> Ann  Bob  Cleo  Dev\n" + lines("> {:<5}{:<5}{:<6}{}"),
        "Time,Ann,Bob,Cleo,Dev\n" + lines("20:1{n},{},{},{},{}"),
        "round,p1,s1,p2,s2,p3,s3,p4,s4\n" + lines("{n},Ann,{},Bob,{},Cleo,{},Dev,{}"),
        lines("{n},Ann,{}\n{n},Bob,{}\n{n},Cleo,{}\n{n},Dev,{}"),
        HEAD + numbered().replace("18", "Q+5").replace("17", "4+13"),
        HEAD + numbered() + "\n1,Dev,21\n2,Ann,22\n3,Cleo,27\n4,Bob,34",
        HEAD + numbered() + HEAD + "1,4,13,6,3\n2,4,31,11,6\n3,21,33,16,8\n4,22,34,27,21",
        json.dumps(
            {
                "at": [{"seat": s, "name": n} for s, n in zip("NESW", NAMES, strict=True)],
                "hands": POINTS,
            }
        ),
        json.dumps([{"name": n, "tint": f"#{len(n)}{n}", "s": r} for n, r in BY_PLAYER.items()]),
        json.dumps({"players": NAMES, "rounds": POINTS}),
        json.dumps(BY_PLAYER),
        json.dumps({"players": [{"name": name, "scores": row} for name, row in BY_PLAYER.items()]}),
        json.dumps([dict(zip(NAMES, row, strict=True)) for row in POINTS]),
        json.dumps({"who": NAMES, "log": [{"n": n, "pts": r} for n, r in enumerate(POINTS, 1)]}),
    ],
)
def test_notes_chats_and_json(text):
    assert read(text) == (NAMES, POINTS, [], [])


def test_a_player_called_tot_who_seldom_scores():
    rows = [[13, 13, 0, 0], [4, 20, 2, 0], [17, 2, 6, 1], [9, 1, 16, 0], [3, 3, 20, 0]]
    assert read("Hand,Ann,Bob,Cy,Tot\n" + numbered(rows)) == (
        ["Ann", "Bob", "Cy", "Tot"],
        rows,
        [],
        [],
    )


def test_a_game_that_was_given_up_is_not_continued_by_a_moon_under_a_new_header():
    head = ",".join(NAMES) + "\n"
    games = games_of(head + lines("{},{},{},{}") + head + "26,26,26,0\n4,13,6,3")
    assert [len(he.audit(game).hands) for game in games] == [4, 2]


def test_a_game_over_several_dates_is_one_game():
    rows = [*POINTS, *POINTS, *POINTS[:2], [0, 13, 13, 0]]
    dates = [f"2026-03-{10 + n // 4}" for n in range(len(rows))]
    text = "".join(f"{d},{','.join(map(str, r))}\n" for d, r in zip(dates, rows, strict=True))
    assert read(f"Date,{','.join(NAMES)}\n{text}") == (NAMES, rows, [], [])


def test_ignore_takes_out_a_row_or_a_column():
    rows = lines("{n},{0},{1},{n}{0},{2},{3}").replace("\n3,", "\nFine,0,10,0,0,5\n3,")
    text = "Hand,Ann,Bob,Luck,Cleo,Dev\n" + rows
    assert read(text, ignore=("Luck", "Fine")) == (NAMES, POINTS, [], [])


def test_a_sheet_past_the_limit_of_columns_is_refused_for_that():
    rows = [[name, *row * 525] for name, row in BY_PLAYER.items()]
    with pytest.raises(he.FormatError, match="limit of 2,000 columns"):
        games_of("\n".join(",".join(map(str, row)) for row in rows))


@pytest.mark.parametrize("seed", range(40))
def test_a_table_of_random_numbers_is_no_sheet(seed):
    rng = random.Random(seed)
    width, top = rng.randint(3, 7), rng.choice([10, 14, 27, 100])
    rows = [[rng.randrange(top) for _ in range(width)] for _ in range(rng.randint(5, 30))]
    header = ["north", "south", "east", "west", "left", "right", "up"][:width]
    with pytest.raises(he.FormatError, match=r"unknown format|final scores"):
        games_of("\n".join(",".join(map(str, row)) for row in [header, *rows]))


def test_a_log_whose_cards_cannot_be_read_is_no_sheet(corpus):
    with pytest.raises(he.FormatError):
        list(he.read(corpus / "more-programs" / "alecbenson" / "console.log"))
