"""A log that is followed gives the findings of the whole log, each as its hand closes."""

import json
import signal
import subprocess
import sys
from random import Random

import psutil
import pytest
from dialects import Dialect
from helpers import COMMAND, FIXTURES, REVOKE, changed, games_of, seqs_of, simulated

import hearts_events as he
from hearts_events.reading.known import event_log
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.live.feeds import Restart
from hearts_events.running.live.window import Window
from hearts_events.services.exports.exporting import export
from hearts_events.services.keeping.live_import import LiveImport
from hearts_events.services.logs.following import Found, Notice, Withdrawn, follow, from_file
from hearts_events.services.logs.games import as_game, read_options

PROGRAM = FIXTURES / "formats" / "my-program"


def miscounted(seed):
    """Two hands, the first with a wrong score."""
    events = simulated("standard", seed, 2)
    at = seqs_of(events, he.ScoreReported)[0]
    row = (26, 0, 0, 1)
    return event_log.write(changed(events, at, points=row, totals=None)[: at + 54])


def in_pieces(data, rng, most=400):
    at = 0
    while at < len(data):
        yield data[at : (at := at + rng.randint(1, most))]
    yield None


def followed(feed, keeper=None, **options):
    batch = Batch()
    return list(follow("log", iter(feed), read_options(**options), batch, keeper)), batch


def told(news):
    return [(type(each), each.finding.line, each.finding.message) for each in news]


def of_the_whole(text, **options):
    reports = map(he.audit, games_of(text, **options))
    return [(Found, found.line, found.message) for report in reports for found in report.findings]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_event_log_in_any_pieces(encoding):
    text = "".join(map(miscounted, range(4))).replace("North", "Zoë").replace("\n", "\r\n")
    news, batch = followed(in_pieces(text.encode(encoding), Random(1), 900))
    assert told(news) == of_the_whole(text) != []
    assert [report.id for report in batch.reports] == [game.id for game in games_of(text)]


def test_a_finding_is_told_as_its_hand_closes_and_a_half_line_waits():
    lines = (FIXTURES / "examples" / "revoke.jsonl").read_bytes().splitlines(keepends=True)
    last_card = [n for n, line in enumerate(lines) if b"card_played" in line][51]
    sent = []

    def feed():
        for line in lines[: last_card + 3]:
            for half in (line[:20], line[20:]):
                sent.append(half)
                yield half
        yield b'{"type": "card_pl'

    news = follow("log", feed(), read_options(), Batch())
    assert (next(news).finding.code, len(sent)) == ("revoke", 2 * (last_card + 1))
    assert [each for each in news if not isinstance(each, Found)] == [
        Notice("the last line of log was half written, and was not read")
    ]


def test_two_swapped_lines_accuse_nobody_on_the_way():
    lines = event_log.write(simulated("standard", 5, 1)).encode().splitlines(keepends=True)
    lines[30:32] = lines[31], lines[30]
    news, _ = followed([*lines, None])
    assert [(type(each), each.finding.code) for each in news] == [(Found, "out-of-turn")]


def test_a_finding_that_the_next_hand_explains_is_withdrawn():
    events = simulated("standard", 5, 2)
    first, second = seqs_of(events, he.ScoreReported)
    totals = (events[first].totals[0] + 1, *events[first].totals[1:])
    events = changed(changed(events, first, points=None, totals=totals), second, points=None)
    news, _ = followed([*event_log.write(events).encode().splitlines(keepends=True), None])
    assert [(type(each), each.finding.code) for each in news] == [
        (Found, "wrong-score"),
        (Withdrawn, "wrong-score"),
        (Found, "wrong-total"),
    ]


def test_under_a_profile():
    profile, log = PROGRAM / "my-program.toml", PROGRAM / "game.log"
    news, batch = followed(in_pieces(log.read_bytes(), Random(2), 60), format=profile)
    reports = [he.audit(game) for game in he.read(log, format=profile)]
    assert [each.finding.key for each in news] == [f.key for r in reports for f in r.findings]
    assert [report.hands for report in batch.reports] == [report.hands for report in reports]


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_layout_is_discovered_once_enough_has_arrived(seed):
    dialect = Dialect(seed)
    text = dialect.write(dialect.hands(5, True))
    feed = in_pieces(text.encode(), Random(seed), len(text) // 3)
    news = [each for each in followed(feed, rules=dialect.rules)[0] if isinstance(each, Found)]
    assert told(news) == of_the_whole(text, rules=dialect.rules) != []


def test_no_format_is_taken_from_the_first_lines_alone():
    text = (PROGRAM / "game.log").read_text(encoding="utf-8")
    lines = text.encode().splitlines(keepends=True)
    news, _ = followed([*lines[:4], b"".join(lines[4:]), None])
    assert told(news) == of_the_whole(text) != []


def test_what_looks_like_a_sheet_waits_for_its_end():
    window = Window("log", read_options())
    window.add("Ann Bo Cy Di\n" + "1 13 5 8\n0 13 5 8\n" * 3)
    assert [len(window.read(is_whole).games) for is_whole in (False, True)] == [0, 1]


def test_stopping_behind_a_backlog_is_an_error(saved):
    path = saved(miscounted(1) + "\n" * 2_000_000)
    news, batch = followed(from_file(path, lambda: True))
    assert (batch.errors, "rest was not checked" in news[-1].message) == (news[-1:], True)


def test_a_deal_over_several_lines_is_stored_with_no_correction(store):
    lines = (PROGRAM / "game.log").read_bytes().splitlines(keepends=True)
    followed([*lines, None], LiveImport(store.path, "log"), format=PROGRAM / "my-program.toml")
    (report,) = (he.audit(store.load(game.id)) for game in store.games())
    assert ([found.code for found in report.findings], report.decisions) == (["revoke"], [])


def test_older_games_are_let_go():
    window = Window("log", read_options())
    for seed in range(8):
        window.add(export(as_game(simulated("standard", seed, 1)), "notation").text + "\n")
        first, _, games, *_ = window.read(is_whole=False)
    assert (first, len(games)) == (5, 3)


def test_a_file_that_is_cut_or_replaced_is_noticed(saved):
    path = saved("one\n")
    feed = from_file(path, lambda: False)
    assert next(feed) == b"one\n"
    path.write_text("two and more\n")
    assert [next(feed), next(feed)] == [Restart("was cut or overwritten"), b"two and more\n"]
    path.write_text("")
    assert next(feed) == Restart("was cut or overwritten")
    saved("three\n", "other.txt").replace(path)
    assert [next(feed), next(feed)] == [Restart("was replaced by another file"), b"three\n"]


def test_a_log_is_not_held_open_and_is_read_to_its_end_when_rotated(saved):
    path = saved("one\n")
    feed = from_file(path, lambda: False)
    assert next(feed) == b"one\n"
    assert str(path) not in [file.path for file in psutil.Process().open_files()]
    path.write_text("one\ntwo\n")
    path.rename(path.with_suffix(".1"))
    path.write_text("three\n")
    rotated = [b"two\n", Restart("was replaced by another file"), b"three\n"]
    assert [next(feed) for _ in rotated] == rotated


def test_an_import_stores_each_card_and_the_file_once(store, saved):
    text = "".join(event_log.write(simulated("standard", seed, 1)[:30]) for seed in (1, 2))
    path, lengths = saved(text), []

    def feed():
        for line in text.encode().splitlines(keepends=True):
            yield line
            if store.path.exists():
                lengths.append(sum(len(store.load(each.id).events) for each in store.games()))
        yield None

    keeper = LiveImport(store.path, str(path))
    followed(feed(), keeper)
    assert (lengths[:3], lengths[-1]) == ([2, 3, 4], text.count("\n"))
    assert (keeper.imported.counts, keeper.imported.warnings) == ({"added": 2}, [])
    ids = {each.id for each in store.games()}
    assert (set(store.import_file(path)), len(store.games())) == (ids, 2)
    again = LiveImport(store.path, str(path))
    followed(in_pieces(text.encode(), Random(3)), again)
    assert (again.imported.counts, len(store.games())) == ({"unchanged": 2}, 2)


def test_standard_input_is_followed_to_its_end(cli):
    result = cli("audit", "-", "--follow", "--json", stdin=REVOKE.read_text().rstrip())
    *findings, summary = map(json.loads, result.stdout.splitlines())
    expected = he.audit(next(he.read(REVOKE))).findings
    assert [each["key"] for each in findings] == [found.key for found in expected]
    assert (result.exit_code, summary["summary"]["faulty_games"]) == (1, 1)


def test_what_cannot_be_read_is_an_error(cli):
    result = cli("audit", "-", "--follow", stdin="not a log\n")
    assert (result.exit_code, "unknown format" in result.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
@pytest.mark.parametrize("is_a_pipe", [False, True])
def test_ctrl_c_ends_with_a_summary(saved, is_a_pipe):
    path = saved("")
    command = [*COMMAND, "audit", "-" if is_a_pipe else path, "--follow"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as audit, path.open("a") as file:
        print(miscounted(1), end="", file=audit.stdin if is_a_pipe else file, flush=True)
        assert "wrong-score" in audit.stdout.readline()
        audit.send_signal(signal.SIGINT)
        assert (audit.wait(30), audit.stderr.read()) == (1, "")
        assert "1 game, 2 hands: 1 faulty" in audit.stdout.read()
