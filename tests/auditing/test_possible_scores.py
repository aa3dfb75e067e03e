from itertools import accumulate, product
from random import Random

import pytest
from helpers import FIXTURES, audit_text, codes, simulated

import hearts_events as he
from hearts_events import Rules
from hearts_events.game.possible_scores import is_possible


def sheet(rules, *rows):
    names = ", ".join("ABCDEF"[: len(rows[0].split())])
    return audit_text(
        "\n".join([f"Players: {names}", f"Rules: {rules}", *(f"Score: {r}" for r in rows)])
    )


@pytest.mark.parametrize(
    ("rules", "possible", "impossible"),
    [
        (
            "american",
            ["13 13 0 0", "0 26 26 26"],
            ["7 7 6 6", "26 0 0 0", "-26 0 0 0", "27 -1 0 0"],
        ),
        (
            "american+jd",
            ["16 0 0 0", "0 26 16 26", "-10 26 26 26", "3 5 4 4"],
            ["13 13 0 0", "17 0 0 0"],
        ),
        ("american+spot", ["50 104 0 0", "2 3 50 99"], ["1 153 0 0", "49 49 49 7", "2 2 100 50"]),
        ("american+sun", ["52 0 52 52", "26 0 26 26"], ["52 0 26 26"]),
        ("american+sun+jd", ["52 -10 52 52"], ["42 0 52 52"]),
        ("two-player", ["20 0", "3 3", "13 5", "17 1"], ["2 3", "7 0", "13 4", "10 10"]),
        ("american,no_trick_points=-5", ["-5 -5 25 1"], ["-5 26 26 26", "-4 25 0 0"]),
        ("trend-micro", ["0 0 0 -312", "4 17 0 36"], ["0 0 0 -26"]),
    ],
)
def test_rows_by_the_rule_book(rules, possible, impossible):
    assert [row for row in possible + impossible if sheet(rules, row).findings] == impossible


def test_every_standard_row_against_a_count_by_hand():
    rules = Rules.parse("american")
    for row in product(range(27), repeat=3):
        row = (*row, 26 - sum(row))
        assert is_possible(rules, row) == (min(row) >= 0 and 13 <= max(row) < 26), row


def test_a_safety_shoot_must_go_the_right_way():
    to_60_20_80_22 = ["20 0 6 0"] * 3 + ["0 20 6 0", "0 0 24 2", "0 0 16 10", "0 0 16 10"]
    assert sheet("standard", *to_60_20_80_22, "-26 0 0 0").findings == []
    assert codes(sheet("standard", *to_60_20_80_22, "0 26 26 26")) == ["impossible-score"]
    assert codes(sheet("standard", "-26 0 0 0")) == ["impossible-score"]


def test_a_missing_row_is_checked_with_the_next():
    text = "Hand,A,B,C,D\n1,4,13,6,3\n3,21,33,16,{}"
    assert codes(audit_text(text.format(8), scores="totals")) == []
    assert codes(audit_text(text.format(9), scores="totals")) == ["impossible-score"]


def test_repairs_come_likeliest_first():
    report = audit_text((FIXTURES / "demo" / "3-disputed-sheet.csv").read_text())
    first = {repair.hand: repair for repair in reversed(report.repairs)}
    assert first[4].kind == "miscopied-total"
    assert first[4].points == {"4": [3, 5, 18, 0], "5": [3, 0, 3, 20]}
    assert (first[7].kind, first[7].points) == ("moon-not-awarded", {"7": [26, 26, 0, 26]})


def test_it_cannot_tell_when_the_winner_depends_on_the_repair():
    rows = ["24 1 1 0", "24 0 0 2", "20 2 2 2", "23 1 1 1"]
    close = sheet("american", *rows, "22 1 2 2")
    assert {repair.kind for repair in close.repairs} == {"miscounted-heart"}
    assert close.repair_outlook.startswith("Cannot tell who won")
    clear = sheet("american", *rows, "14 0 7 6")
    assert clear.repair_outlook == "Whichever repair is right, B wins after hand 5."


@pytest.mark.parametrize("rows", ["2,13,5,4,4\n3,9,20,3,3", "2,26,10,8,8\n3,35,30,11,11"])
def test_a_right_totals_row_picks_the_repair_and_survives_it(rows, cli, saved, store):
    sheet = saved(f"Hand,A,B,C,D\n1,13,5,4,4\n{rows}\nTotal,26,30,11,11")
    assert "diagnosis" not in cli("audit", sheet).stdout
    (game,) = store.import_file(sheet)
    assert he.audit(store.load(game)).repairs[0].points == {"3": [0, 20, 3, 3]}
    cli("correct", game, "--hand", 3, "--points", "0 20 3 3", "--by", "A", "--reason", "B")
    report = he.audit(store.load(game))
    assert (report.findings, report.totals.reported) == ([], [26, 30, 11, 11])
    assert "hand 3 changes from" in report.decisions[0].summary


@pytest.mark.parametrize("seed", range(12))
def test_the_outlook_names_the_winners_of_every_combination_of_repairs(seed):
    rng = Random(seed)
    rows = [list(e.points) for e in simulated("american", seed) if isinstance(e, he.ScoreReported)]
    for row in rng.sample(rows, 3):
        row[rng.randrange(4)] += rng.choice([1, 4, 9])
    sheet = "\n".join(["Ann,Bob,Cy,Dee", *(",".join(map(str, row)) for row in rows)])
    report = audit_text(sheet, rules="american", scores="points")
    ways = [
        [r.points[str(n)] for r in report.repairs if r.hand == n] or [row]
        for n, row in enumerate(rows, start=1)
    ]
    winners = set()
    for chosen in product(*ways):
        running = zip(*map(accumulate, zip(*chosen, strict=True)), strict=True)
        last = next((t for t in running if max(t) >= 100 and t.count(min(t)) == 1), None)
        winners.add(last and report.players[last.index(min(last))])
    assert {name for name in report.players if name in report.repair_outlook} == winners - {None}
    assert report.repair_outlook.startswith("Cannot tell") == (len(winners) > 1)


def test_no_row_is_ruled_out_under_a_house_rule_that_the_search_does_not_know(monkeypatch):
    rules, row = "american,hand_floor=0", "7 7 6 6"
    assert codes(sheet(rules, row)) == ["impossible-score"]
    monkeypatch.setattr("hearts_events.game.possible_scores._ALLOWED_FOR", set())
    report = sheet(rules, row)
    assert codes(report) == []
    assert "score" in {entry.what for entry in report.unchecked}


@pytest.mark.parametrize(
    ("limit", "outcome"),
    [
        # A has 5 a hand and B, C and D take turns at the queen. After hand 3k, each of those has
        # 21k, so all three reach 1,050 in hand 150, and B is first to pass it, in hand 151.
        ("target=1060", "A wins after hand 151"),
        ("target=none,hands=120", "A wins after hand 120"),
        ("target=none", "A leads after hand 180"),
    ],
)
def test_the_repairs_of_a_long_sheet_end_it_where_the_rules_do(limit, outcome):
    rows = ["5 15 3 3", "5 3 15 3", "5 3 3 15"] * 60
    rows[70] = "5 3 15 4"
    report = sheet(f"american,{limit}", *rows)
    assert report.repair_outlook == f"Whichever repair is right, {outcome}."
    assert {repair.last_hand for repair in report.repairs} == {int(outcome.split()[-1])}
