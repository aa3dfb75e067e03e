"""A season worked out by hand.

March 5    Ann 10, Bob 10, Cy 6, Di 52. Cy wins, and Ann and Bob tie for second.
March 12   Hand 1 is void. Then Ann 0, Bobby 26, Cy 26, Di 26 (a moon), and 1, 2, 3, 20.
March 19   Archived.
March 26   Spot hearts, not finished.
"""

import csv
import io
import json
from statistics import stdev

import pytest
from helpers import REVOKE, changed, simulated
from openpyxl import load_workbook
from openskill.models import PlackettLuce

import hearts_events as he
from hearts_events.league.lookalikes import lookalikes
from hearts_events.league.results import GameResult, PlayerResult
from hearts_events.league.student import standard_errors
from hearts_events.reading.known import event_log
from hearts_events.services.keeping.demo import add_demo_games

SIGNED = "--by", "Director", "--reason", "Agreed"
SHEETS = [
    ("5 March 2026\nAnn,Bob,Cy,Di\n4,2,0,20\n1,8,1,16\n5,0,5,16", "american,target=40"),
    ("12 March 2026\nAnn,Bobby,Cy,Di\n13,13,0,0\n0,26,26,26\n1,2,3,20", "american,target=40"),
    ("19 March 2026\nAnn,Bob,Cy,Di\n0,1,2,23\n0,1,2,23", "american,target=40"),
    ("26 March 2026\nAnn,Bob,Cy,Di\n100,54,0,0", "standard+spot"),
]


@pytest.fixture
def games(store, saved, cli):
    ids = [store.import_file(saved(t, f"{n}.csv"), rules=r)[0] for n, (t, r) in enumerate(SHEETS)]
    assert cli("ruling", ids[1], "--hand", 1, "--void", *SIGNED).exit_code == 0
    assert cli("archive", ids[2], *SIGNED).exit_code == 0
    return ids


@pytest.fixture
def standings(cli):
    return lambda *options: json.loads(cli("standings", *options, "--json").stdout)


def columns(table, *names):
    return {player["name"]: [player[name] for name in names] for player in table["players"]}


def test_the_season(games, cli, standings):
    assert standings()["lookalikes"] == [["Bobby", "Bob"]]
    assert "in 1 game" in cli("rename", "Bobby", "Bob", *SIGNED).stdout
    table = standings()
    assert (table["games"], table["lookalikes"]) == (3, [])
    fields = "rank", "games", "wins", "league_points", "points_per_hand", "moons", "queens"
    assert columns(table, *fields) == {
        "Ann": [1, 3, 1, 1.5 + 4, 11 / 5, 1, None],
        "Cy": [2, 3, 1, 4 + 1, 35 / 5, 0, None],
        "Bob": [3, 3, 0, 1.5 + 2, 38 / 5, 0, None],
        "Di": [4, 3, 0, 0, 98 / 5, 0, None],
    }
    ann = table["players"][0]
    assert ann["margin"] == pytest.approx(2.7764 * stdev([4, 1, 5, 0, 1]) / 5**0.5, abs=0.001)
    assert columns(table["averages"][1], "points_per_hand")["Ann"] == [100]
    model = PlackettLuce()
    second, third = (
        model.rate([[model.rating()] for _ in range(4)], ranks=ranks)
        for ranks in ([2, 3, 1, 4], [3, 2, 1, 4])
    )
    rated = [
        [model.rating((a.mu + b.mu) / 2, (a.sigma + b.sigma) / 2)]
        for (a,), (b,) in zip(second, third, strict=True)
    ]
    assert ann["rating"] == round(model.rate(rated, ranks=[1, 2, 3, 4])[0][0].mu, 2)

    cli("rename", "Bobby", "Bob", "--withdraw", *SIGNED)
    assert columns(standings(), "games")["Bobby"] == [1]


def test_which_games_count(games, store, standings):
    add_demo_games(store)
    store.import_file(REVOKE)  # It has no date.
    choices = {
        (): 4,
        ("--include", "archived"): 5,
        ("--include", "demo"): 11,
        ("--from", "2026-03-12"): 2,
        ("--from", "2026-03-06", "--to", "12 March 2026"): 1,
        ("--rules", "american"): 2,
        ("--rules", "american,target=100"): 0,
        ("--rules", "+spot"): 1,
    }
    assert {options: standings(*options)["games"] for options in choices} == choices
    assert columns(standings("--place-points", "3/1"), "league_points")["Ann"] == [3.5]
    assert columns(standings(), "queens")["South"] == [3]


def test_a_game_that_was_read_again_counts_once(store, saved, standings):
    sheet = saved("Ann,Bob,Cy,Di\n4,2,0,20\n5,10,1,36", "sheet.csv")
    for scores in ("points", "totals"):
        store.import_file(sheet, scores=scores)
    assert (standings()["games"], standings("--include", "superseded")["games"]) == (1, 2)


def test_a_team_s_result_counts_for_both_partners(store, saved, standings):
    sheet = saved("Ann & Cy,Bob & Di\n6,20\n4,22", "teams.csv")
    store.import_file(sheet, rules="american,teams=opposite,target=40")
    assert columns(standings(), "wins", "league_points", "points_per_hand") == {
        "Ann": [1, 4, 2.5],
        "Cy": [1, 4, 2.5],
        "Bob": [0, 0, 10.5],
        "Di": [0, 0, 10.5],
    }


def test_a_preview_says_what_moves(games, cli):
    moved = cli("ruling", games[0], "--hand", 1, "--adjust", "Ann=1", "--dry-run", *SIGNED).stdout
    assert "In the standings, Bob goes from 4th to 3rd and Bobby goes from 3rd to 4th" in moved
    assert "Cy goes from 2nd to 1st" in cli("archive", games[1], "--dry-run", *SIGNED).stdout
    assert "No rank or league" in cli("correct", games[0], "--title", "Final", *SIGNED).stdout


def test_details_are_decisions_that_can_each_be_withdrawn(games, cli, store, saved):
    def correct(*options):
        return cli("correct", games[0], *options, *SIGNED)

    assert "Di is now called Dee" in correct("--rename", "di=Dee").stdout
    correct("--date", "6 March 2026", "--title", "Final")
    renaming = he.audit(store.load(games[0])).decisions[0].seq
    assert "same name" in correct("--rename", "Ann=Cy").stderr
    assert "3 April 2026" in correct("--date", "03/04/2026").stderr
    cli("withdraw", games[0], renaming, *SIGNED)
    report = he.audit(store.load(games[0]))
    assert (report.players[3], report.title, report.played_on) == ("Di", "Final", "2026-03-06")
    assert store.import_file(saved(SHEETS[0][0], "0.csv"), rules=SHEETS[0][1]) == games[:1]
    (copy,) = he.read(saved(cli("export", games[0], "--to", "notation").stdout, "copy.hearts"))
    assert he.audit(copy).played_on == "2026-03-06"
    assert "nothing was stored" in cli("rename", "Ann", "Cy", *SIGNED).stderr


def test_names_stay_text_in_spreadsheets(games, cli, tmp_path):
    cli("rename", "Ann", "=1+1", *SIGNED)
    assert list(csv.reader(io.StringIO(cli("standings", "--csv").stdout)))[1][:2] == ["1", "'=1+1"]
    cli("standings", "--sort", "name", "--out", tmp_path / "table.xlsx")
    name = load_workbook(tmp_path / "table.xlsx").active["B2"]
    assert (name.value, name.data_type) == ("=1+1", "s")


def test_a_selection_of_games_exports_at_once(games, cli, tmp_path):
    cli("export", "--from", "2026-03-10", "--out", tmp_path / "some.zip")
    assert [game.id for game in he.read(tmp_path / "some.zip")] == [games[1], games[3]]
    assert "games.zip" in cli("export", "--all", "--to", "html").stderr


def bots(saved, rows, names):
    """One-hand games in which the names move round the table."""
    log = ""
    for number, row in enumerate(rows):
        turned = [(seat + number) % 4 for seat in range(4)]
        start = he.GameStarted(players=[names[n] for n in turned], title=str(number))
        score = he.ScoreReported(points=[row[n] for n in turned])
        log += event_log.write([start, he.HandDealt(), score])
    return saved(log, "bots.jsonl")


def test_a_bot_s_lead_is_beyond_chance_only_if_it_is(saved, standings):
    names = ["new", "old", "new", "old"]
    clear = standings(bots(saved, [(1, 13, 5, 7), (8, 4, 2, 12)] * 20, names))
    (found,) = clear["comparisons"]
    assert (found["players"], found["difference"], found["beyond_chance"]) == (
        ["new", "old"],
        5,
        True,
    )
    close = standings(bots(saved, [(0, 20, 0, 6), (13, 1, 12, 0)] * 20, names))
    assert [each["beyond_chance"] for each in close["comparisons"]] == [False]


def test_bots_are_warned_only_if_their_order_never_changes(saved, standings):
    def notes(*orders):
        hand = [he.HandDealt(), he.ScoreReported(points=[1, 13, 5, 7])]
        log = "".join(event_log.write([he.GameStarted(players=list(o)), *hand]) for o in orders)
        return str(standings(saved(log, "bots.jsonl"))["notes"])

    assert "A, B, C and D always played after the same player" in notes("ABCD", "BCDA")
    assert "always" not in notes("ABCD", "ADCB")


def test_a_log_with_no_score_says_why_it_does_not_count(saved, standings):
    log = saved(event_log.write(simulated("standard", 1, 1)[:20]), "cut.jsonl")
    assert "1 game in which no hand has a score" in str(standings(log)["notes"])


def test_two_winners_are_rated_above_third_place(saved, standings):
    sheet = saved("Ann,Bob,Cy,Di\n1,1,4,20\n1,1,4,20", "tie.csv")
    rated = columns(standings(sheet, "--rules", "american,target=40,ties=shared"), "rating")
    assert rated["Ann"] == rated["Bob"] > rated["Cy"] > rated["Di"]


@pytest.mark.parametrize(
    ("confidence", "samples", "from_a_table"),
    [(0.95, 2, 12.706), (0.95, 3, 4.303), (0.95, 30, 2.045), (0.99, 11, 3.169), (0.95, 999, 1.962)],
)
def test_student_s_t(confidence, samples, from_a_table):
    assert standard_errors(confidence, samples) == pytest.approx(from_a_table, abs=0.001)


def test_an_exported_sheet_gives_back_its_names(saved, cli, tmp_path):
    names = ("@Ann", "'=Bob", "Zoë", "-Di")
    hand = [he.HandDealt(), he.ScoreReported(points=[1, 13, 5, 7])]
    log = saved(event_log.write([he.GameStarted(players=names), *hand]), "game.jsonl")
    cli("export", log, "--to", "csv", "--out", out := tmp_path / "out.csv")
    assert out.read_bytes().startswith("\ufeffHand,'@Ann,''=Bob,Zoë,'-Di".encode())
    assert [game.players for game in he.read(out)] == [names]


def test_the_notation_escapes_what_could_steer_a_terminal(saved, cli):
    names = ("A\x9b2J", "B\u202eob", "Zoë", "Di")
    start = he.GameStarted(players=names, title="T\x9b")
    log = saved(event_log.write([start, he.HandDealt(), he.ScoreReported(points=[1, 13, 5, 7])]))
    text = cli("export", log, "--to", "notation").stdout
    assert all(line.isprintable() for line in text.split("\n"))
    assert [(g.players, g.title) for g in he.read(saved(text, "again.hearts"))] == [
        (names, "T\x9b")
    ]


def test_a_log_s_own_times_give_its_date():
    events = changed(simulated("standard+timed", 1, 1), 0, title="Timed")
    assert he.audit(events).played_on == "2026-01-01"


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        *(("Zoë", "Zoe", True), ("Ann Lee", "Lee, Ann", True), ("Rob", "Robert", True)),
        *(("Ann L.", "Ann Lee", True), ("Kathryn", "Kathrin", True), ("Ann B", "Ann C", False)),
        *(("bot1", "bot2", False), ("North", "South", False), ("Al", "Alice", False)),
    ],
)
def test_names_that_look_like_one_person(one, other, alike):
    def game(*names):
        players = [PlayerResult(name, [0], 0, 0, 0, None, 1) for name in names]
        return GameResult("", None, "standard", 1, [], False, players)

    assert bool(lookalikes([game(one), game(other)])) == alike
    assert lookalikes([game(one, other)]) == []
