import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from statistics import mean, stdev

import psutil
import pytest
from helpers import FIXTURES

import hearts_events as he
from hearts_events.testing import program
from hearts_events.testing.matches import players

DUCK = f"{FIXTURES / 'bots' / 'duck.py'}:play"
FIRST_CARD = "return q['held'][: q['count']] if q['ask'] == 'pass' else q['legal'][0]"


@pytest.fixture
def bot(saved):
    """A function that runs these lines, and then gives its first cards."""

    def write(*lines, name="bot.py"):
        body = "".join(f"    {line}\n" for line in (*lines, FIRST_CARD))
        source = f"import json, os, random, sys, time\ndef play(q):\n{body}"
        return f"{saved(source, name)}:play"

    return write


def command(code):
    return "cmd:" + shlex.join([sys.executable, "-c", code])


def is_exact_tie(result):
    (gap,) = result.comparisons
    return (gap.difference, gap.margin, gap.beyond_chance) == (0, 0, False)


def audited(log):
    reports = [he.audit(game) for game in he.read(log)]
    assert {(r.verdict, len(r.findings), len(r.unchecked)) for r in reports} == {("clean", 0, 0)}
    return reports


RULES = [
    "standard+jd,target=20",
    "two-player",
    "three-player",
    "six-player",
    "openspiel",
    "standard,pass_cycle=scatter/left,opening=left_of_dealer,moon=choose",
    "standard,pass_cycle=any,opening=any_card,minutes=1,hands=2",
    "standard,teams=opposite,exact_totals=13:0",
    "three-player,removed_cards=none,kitty=first_point",
]


@pytest.mark.parametrize("rules", RULES)
def test_two_copies_tie_and_their_log_is_clean(rules, tmp_path):
    result = he.match([DUCK, DUCK], rules=rules, deals=9, out=tmp_path / "log.jsonl")
    assert is_exact_tie(result)
    assert [each.faults for each in result.bots] == [0, 0]
    assert sum(len(report.hands) for report in audited(tmp_path / "log.jsonl")) == 18


@pytest.mark.parametrize("rules", RULES)
def test_two_engines_tie(rules):
    result = he.match(["engine:easy", "engine:easy"], rules=rules, deals=2)
    assert is_exact_tie(result)
    assert [each.faults for each in result.bots] == [0, 0]


def test_the_hardest_engine_ties_itself_and_its_match_can_be_reviewed(cli, store, tmp_path):
    log = tmp_path / "log.jsonl"
    assert is_exact_tie(he.match(["engine", "engine:hard"], rules="standard,hand_size=3", deals=2))
    he.match(["engine:medium", "random"], deals=1, out=log)
    first, _ = store.import_file(log)
    assert cli("replay", first, "--trick", 3).exit_code == 0
    assert he.review(store.load(first), seat=1, effort="quick").moves


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_javascript_bot_is_a_copy_of_the_python_one():
    result = he.match(
        [DUCK, "cmd:" + shlex.join(["node", str(FIXTURES / "bots" / "duck.js")])], deals=8
    )
    assert is_exact_tie(result)
    assert [each.faults for each in result.bots] == [0, 0]


def test_the_figures_follow_from_the_log(tmp_path):
    log = tmp_path / "log.jsonl"
    result = he.match({"A": DUCK, "B": "random"}, deals=21, out=log)
    deals = [e.hands for game in he.read(log) for e in game.events if e.type == "hand_dealt"]
    hands = [(report.players, hand.official) for report in audited(log) for hand in report.hands]
    points = {deal: Counter() for deal in deals}
    for deal, (names, row) in zip(deals, hands, strict=True):
        for name, own in zip(names, row, strict=True):
            points[deal][name] += own / 4
    gaps = [each["B"] - each["A"] for each in points.values()]
    (gap,) = result.comparisons
    assert (len(points), gap.players, gap.hands, gap.beyond_chance) == (21, ("A", "B"), 42, True)
    assert gap.difference == pytest.approx(mean(gaps), abs=0.001)
    t_for_20_degrees = 2.086
    assert gap.margin == pytest.approx(t_for_20_degrees * stdev(gaps) / 21**0.5, abs=0.002)
    own = mean(each["A"] for each in points.values())
    assert result.bots[0].points_per_hand == pytest.approx(own, abs=0.001)


def test_three_bots_each_hold_every_seats_cards_and_change_neighbours(tmp_path):
    he.match(["A=random", "B=random", "C=random"], deals=8, out=tmp_path / "log.jsonl")
    seatings = ["".join(game.players) for game in he.read(tmp_path / "log.jsonl")]
    assert seatings == ["ABCA", "BCAB", "CABC", "ACBA", "CBAC", "BACB"]


def test_the_margin_covers_the_truth_about_95_times_in_100():
    short = "standard,hand_size=3,pass_cycle=hold"
    matches = (he.match(["random"] * 2, rules=short, deals=12, seed=seed) for seed in range(200))
    gaps = [match.comparisons[0] for match in matches]
    assert 181 <= sum(gap.difference <= gap.margin for gap in gaps) <= 198


def test_a_bot_is_told_what_its_seat_knows_and_cannot_change_it(bot, tmp_path):
    told, log = tmp_path / "told.jsonl", tmp_path / "log.jsonl"
    spy = bot(
        f"print(json.dumps(q), file=open({str(told)!r}, 'a'))",
        "q, given = json.loads(json.dumps(q)), q",
        "for value in given.values(): isinstance(value, list) and value.clear()",
    )
    assert he.match([spy, spy], deals=4, out=log).bots[0].faults == 0
    questions = list(map(json.loads, told.read_text().splitlines()))
    assert Counter(q["ask"] for q in questions) == {"pass": 2 * 3 * 4, "play": 2 * 4 * 52}
    game = next(he.read(log))
    states = [state for state in he.replay(game) if state.hand == 2]
    dealt, before_play = states[0], states[4]
    asked = [q for q in questions if q["hand"] == 2][:56]
    for seat, q in enumerate(asked[:4]):
        assert q.keys() == {"id", "ask", "seat", "hand", "totals", "held", "plays", "to", "count"}
        assert (q["seat"], q["to"], q["count"]) == (seat, (seat - 1) % 4, 3)
        assert (set(q["held"]), q["totals"]) == (set(dealt.hands[seat]), list(dealt.totals))
    for number, (q, state) in enumerate(zip(asked[4:], states[4:], strict=False)):
        seat = q["seat"]
        assert q.keys() - asked[0].keys() == {"passed", "received", "legal"}
        assert (set(q["held"]), len(q["plays"])) == (set(state.hands[seat]), number)
        assert set(q["passed"]) == set(dealt.hands[seat]) - set(before_play.hands[seat])
        assert set(q["received"]) == set(before_play.hands[seat]) - set(dealt.hands[seat])


FIRST_PLAY = "q['ask'] == 'play' and q['seat'] == 0 and len(q['held']) == 13"
PASS = "q['ask'] == 'pass' and q['seat'] == 0"


@pytest.mark.parametrize(
    ("when", "does", "kind", "message"),
    [
        (FIRST_PLAY, "return q['held'][-1]", "illegal", "when it could follow suit"),
        (FIRST_PLAY, "return q['passed'][0]", "illegal", "which it does not hold"),
        (FIRST_PLAY, "return None", "broken", "answered null, not a card"),
        (FIRST_PLAY, "return object()", "broken", "<object object"),
        (FIRST_PLAY, "return 1 / 0", "crash", "raised ZeroDivisionError"),
        (FIRST_PLAY, "sys.exit(0)", "crash", "raised SystemExit"),
        (FIRST_PLAY, "input()", "crash", "raised EOFError"),
        (FIRST_PLAY, "os._exit(3)", "crash", "exited with code 3"),
        (FIRST_PLAY, "sum(range(10**12))", "late", "gave no answer within 0.5 s"),
        (PASS, "return q['held'][:2]", "illegal", "passed 2 cards, not 3 cards"),
        (PASS, "return q['held'][:1] * 3", "illegal", "twice"),
        (PASS, "return 'QS'", "broken", "not a list of 3 cards"),
    ],
)
def test_a_fault_is_counted_once_and_play_goes_on(
    when, does, kind, message, bot, tmp_path, monkeypatch
):
    monkeypatch.setattr(program, "SECONDS_TO_CATCH_UP", 0)
    faulty = bot("print('thinking')", f"if {when}: {does}")
    result = he.match([faulty, "random"], deals=1, seconds=0.5, out=tmp_path / "log.jsonl")
    assert [each.faults_by_kind for each in result.bots] == [{kind: 1}, {}]
    (fault,) = result.bots[0].first_faults
    assert message in fault.message
    assert (fault.deal, fault.trick) == (1, 1 if when == FIRST_PLAY else None)
    assert len(audited(tmp_path / "log.jsonl")) == 2


def test_a_fault_is_shown_with_its_position(cli, bot):
    faulty = bot(f"if {FIRST_PLAY}: return q['held'][-1]")
    shown = cli("match", f"mine={faulty}", "random", "--deals", 1).stdout
    assert "mine had 1 illegal move." in shown
    assert "hand 1), trick 1, seat" in shown
    assert "when it could follow suit\n    held: " in shown
    assert "trick so far: 2♣\n    legal: " in shown


def test_a_command_that_always_crashes_is_given_up_on(monkeypatch):
    monkeypatch.setitem(players._MOST_IN_A_ROW, "crash", 2)
    result = he.match([command("raise SystemExit('no model')"), "random"], deals=2).bots[0]
    assert result.faults_by_kind == {"crash": 2, "unasked": 2 * 56 - 2}
    assert result.first_faults[0].errors == "no model"


def test_jobs_and_a_cluster_change_nothing(bot, tmp_path):
    from distributed import LocalCluster

    bots = [bot("if random.random() < 0.1: return 'XX'"), "random"]
    alone = he.match(bots, deals=10, out=tmp_path / "alone.jsonl")
    assert alone.bots[0].faults > 3
    assert he.match(bots, deals=10, jobs=2, out=tmp_path / "pool.jsonl") == alone
    assert (tmp_path / "pool.jsonl").read_bytes() == (tmp_path / "alone.jsonl").read_bytes()
    local = {"dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, scheduler_kwargs=local) as cluster:
        assert he.match(bots, deals=10, scheduler=cluster.scheduler_address) == alone


def test_a_function_can_be_given_itself():
    def last_card(question):
        return question["held"][-3:] if question["ask"] == "pass" else question["legal"][-1]

    result = he.match([last_card, last_card], deals=2)
    assert [(b.name, b.faults) for b in result.bots] == [("last_card", 0), ("last_card (2)", 0)]


def test_two_versions_of_a_bot_keep_their_own_modules(bot, saved):
    saved("ANSWER = None", "old/strategy.py")
    saved("ANSWER = 'XX'", "new/strategy.py")
    lines = ("from strategy import ANSWER", "if ANSWER: return ANSWER")
    result = he.match([bot(*lines, name="old/bot.py"), bot(*lines, name="new/bot.py")], deals=1)
    assert [each.faults for each in result.bots] == [0, 56]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "needs 2 to 4 bots"),
        (["random"] * 5, "needs 2 to 4 bots"),
        (["random", "randmo"], "'randmo' is not a bot"),
        (["random", "engine:best"], "unknown level"),
        (["a=random", "A=random"], "two bots are named"),
        (["random", "missing.py:play"], "there is no file missing.py"),
        (["random", DUCK + "s"], "duck.py has no function plays"),
        (["random", "cmd:"], "needs a command"),
        (["random", "cmd:no-such-bot --fast=1"], "cannot start no-such-bot"),
        (["random", "random", "--seconds", "nan"], "above 0"),
    ],
)
def test_a_mistake_is_refused_and_the_old_log_kept(arguments, message, cli, saved):
    log = saved("old")
    result = cli("match", *arguments, "--out", log)
    assert (result.exit_code, log.read_text()) == (2, "old")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [("def play(:", "line 2: SyntaxError"), ("import no_such", "line 2: ModuleNotFoundError")],
)
def test_a_file_that_cannot_be_loaded_is_refused_with_the_place(line, message, saved):
    with pytest.raises(he.HeartsError, match=f"bot.py, {message}"):
        he.match([f"{saved(chr(10) + line, 'bot.py')}:play", "random"])


def test_the_log_never_replaces_a_bot(cli, bot):
    mine = bot()
    assert "holds a bot" in cli("match", mine, "random", "--out", mine.removesuffix(":play")).stderr


def test_numba_is_loaded_only_for_the_engine():
    code = "import sys, hearts_events as he; he.match(['random'] * 2, deals=1); print(*sys.modules)"
    assert b"numba" not in subprocess.check_output([sys.executable, "-c", code]).split()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_leaves_no_process_and_no_log(jobs, bot, tmp_path):
    asked = tmp_path / "asked"
    stuck = bot(f"open({str(asked)!r}, 'w')", "time.sleep(60)")
    arguments = ["match", stuck, "random", "--jobs", jobs, "--out", tmp_path / "log.jsonl"]
    with psutil.Popen(
        [sys.executable, "-m", "hearts_events", *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as match:
        while not asked.exists() and match.poll() is None:
            time.sleep(0.05)
        family = match.children(recursive=True)
        match.send_signal(signal.SIGINT)
        assert match.wait(20) == 130
    left = psutil.wait_procs(family, timeout=3)[1]
    assert family and [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
    assert {path.name for path in tmp_path.glob("*.*")} == {"bot.py"}
