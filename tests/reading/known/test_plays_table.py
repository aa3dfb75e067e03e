import io
import json
import random

import pytest
from helpers import FIXTURES, audit_text, codes, games_of, places, plays_of, simulated, unchecked
from openpyxl import Workbook

from hearts_events import CardPlayed, HandDealt, audit
from hearts_events.errors import FormatError
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.tables import read_sheets

SAMPLE = (FIXTURES / "formats" / "plays-table" / "plays.csv").read_text()
NAMES = ["Zoë", "Mary Ann", "李", "Bob"]
HEADER = ["Hand No.", "Trick", "Player", "Card"]


def rows_of(rules="standard", seats=NAMES, hands=2):
    rows, hand = [], 0
    for event in simulated(rules, 1, hands):
        if isinstance(event, HandDealt):
            hand, played = hand + 1, 0
        elif isinstance(event, CardPlayed):
            rows.append([hand, played // len(seats) + 1, seats[event.seat], event.card])
            played += 1
    return rows


def tricks_of():
    rows = rows_of()
    tricks = (rows[at : at + 4] for at in range(0, len(rows), 4))
    return [[*t[0][:2], *(next(r[3] for r in t if r[2] == n) for n in NAMES)] for t in tricks]


def table(header, rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in [header, *rows])


def workbook(rows, far=None):
    book, data = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if far:
        book.active[far] = 1
    book.save(data)
    return data.getvalue()


def assert_read_whole(text, rules="standard", in_order=True, **options):
    (game,) = games_of(text, **options)
    cards = [play.card for play in plays_of(game.events)]
    expected = [play.card for play in plays_of(simulated(rules, 1, 2))]
    assert cards == expected if in_order else cards[::4] == expected[::4]
    assert (game.format, codes(audit(game))) == ("plays-table", [])
    assert "play" not in unchecked(audit(game))


def test_the_sample_has_one_revoke():
    assert codes(audit_text(SAMPLE)) == ["revoke"]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " | ", "   "])
def test_delimiters_under_a_title(delimiter):
    assert_read_whole("Hearts, Friday; table 2\n\n" + table(HEADER, rows_of(), delimiter))


@pytest.mark.parametrize("seats", ["0123", "1234", "NESW", ["P1", "P2", "P3", "P4"]])
def test_seats(seats):
    assert_read_whole(table(HEADER, rows_of(seats=seats)))


@pytest.mark.parametrize(("rules", "seats"), [("three-player", "abc"), ("five-player", "12345")])
def test_other_tables(rules, seats):
    assert_read_whole(table(HEADER, rows_of(rules, seats)), rules)


def test_workbooks_and_json_lines():
    assert_read_whole(workbook([["Friday"], [], HEADER, *rows_of()]))
    assert_read_whole("\n".join(json.dumps(dict(zip(HEADER, r, strict=True))) for r in rows_of()))


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("round trick seat card", (0, 1, 2, 3)),
        ("deal round seat card", (0, 1, 2, 3)),
        ("round seat card", (0, 2, 3)),
        ("round seat card", (1, 2, 3)),
        ("seat card", (2, 3)),
    ],
)
def test_rounds_and_missing_columns(header, columns):
    assert_read_whole(table(header.split(), [[row[n] for n in columns] for row in rows_of()]))


def test_rank_and_suit_with_blanks_that_carry_down():
    rows = [[*(r[:2] if n % 4 == 0 else ["", ""]), r[2], *r[3]] for n, r in enumerate(rows_of())]
    header = ["hand", "trick", "player", "rank", "suit"]
    assert_read_whole(table(header, rows[:52]) + table(header, rows[52:]))


@pytest.mark.parametrize("key", [lambda r: r[2], lambda r: r[:3], lambda r: [*r[:2], r[3]]])
def test_rows_sorted_another_way(key):
    assert_read_whole(table(HEADER, sorted(rows_of(seats="0123"), key=key)))
    assert_read_whole(table(HEADER, sorted(rows_of(), key=key)), in_order=False)


def test_shuffled_rows_with_an_order():
    rows = [[*row, n % 4] for n, row in enumerate(rows_of())]
    random.Random(1).shuffle(rows)
    assert_read_whole(table([*HEADER, "position"], rows))


def test_columns_by_name():
    text = table(["a", "b", "c", "d"], rows_of())
    assert_read_whole(text, columns=(("hand", "a"), ("trick", "b"), ("player", "c"), ("card", "d")))
    with pytest.raises(FormatError, match="no column is headed 'e'"):
        games_of(text, columns=(("card", "e"),))


def test_a_row_a_trick():
    assert_read_whole(table(["hand", "trick", *NAMES], tricks_of()))


def test_cards_in_order_of_play_after_a_leader():
    rows = rows_of(seats="0123")
    tricks = [[*rows[n][:3], *(r[3] for r in rows[n : n + 4])] for n in range(0, len(rows), 4)]
    assert_read_whole(
        table(["hand", "trick", "leader", "card1", "card2", "card3", "card4"], tricks)
    )


def test_nobody_is_accused_when_the_leader_is_unknown():
    rows = tricks_of()
    rows[13][2:], rows[20][2:] = rows[20][2:], rows[13][2:]
    report = audit_text(table(["hand", "trick", *NAMES], rows))
    assert (codes(report), report.verdict) == ([], "partial")
    assert any(entry.what == "play" and entry.hand == 2 for entry in report.unchecked)


def test_a_wrong_winner_is_reported():
    rows = rows_of()
    rows = [[*r, rows[min(n // 4 * 4 + 4, 48)][2]] for n, r in enumerate(rows[:48])]
    for row in rows[:4]:
        row[4] = next(name for name in NAMES if name != rows[4][2])
    assert codes(audit_text(table([*HEADER, "winner"], rows))) == ["wrong-trick-winner"]


def test_skipped_hands_and_tricks():
    assert len(audit_text(table(HEADER, [[2 * r[0], *r[1:]] for r in rows_of()])).hands) == 4
    report = audit_text(table(HEADER, [row for row in rows_of() if row[:2] != [1, 5]]))
    assert places(report) == [("unreadable", 1, None, None)]


@pytest.mark.parametrize("column", [0, 1, 2, 3])
def test_a_bad_cell_is_unreadable(column):
    rows = rows_of()
    rows[9][column] = "zz"
    assert codes(audit_text(table(HEADER, rows))) == ["unreadable"]


@pytest.mark.parametrize("seed", range(60))
def test_damage_raises_only_format_errors(seed):
    chance = random.Random(seed)
    whole = [SAMPLE, table(["hand", "trick", *NAMES], tricks_of())][seed % 2]
    lines = whole[: chance.randrange(30, len(whole))].splitlines()
    lines += chance.choices(lines, k=seed % 5)
    lines[1:] = [
        line[chance.randrange(9) :] if chance.random() < 0.1 else line for line in lines[1:]
    ]
    try:
        reports = [audit(game) for game in games_of("\n".join(lines), format="plays-table")]
    except FormatError:
        return
    assert reports


def test_sheets():
    def cells(data):
        return [row.cells for row in read_sheets(Document("t", data))[0].rows]

    assert cells(b"| a | b |\n|---|--:|\n| 1 |   |") == [["a", "b"], [], ["1", ""]]
    assert cells(b"sep=;\na,b;c") == [[], ["a,b", "c"]]
    assert cells(workbook([[13.0, 1.5]])) == [["13", "1.5"]]
    with pytest.raises(FormatError, match="cells"):
        cells(workbook([[1]] * 300, far="XFD9999"))
    with pytest.raises(FormatError):
        cells(workbook([[1]])[:-99])


def test_rows_that_make_no_sense_are_a_question_and_one_regular_fault_is_not():
    rows = [[*row[:2], NAMES[n % 4], row[3]] for n, row in enumerate(rows_of(hands=6))]
    report = audit_text(table(HEADER, rows), format="plays-table")
    assert (codes(report), [each.line for each in report.unchecked if each.unread]) == ([], [2])
    lawless = rows_of("standard,opening=any_card,hearts_lead=any_time", hands=6)
    assert "wrong-opening" in codes(audit_text(table(HEADER, lawless), rules="american"))
