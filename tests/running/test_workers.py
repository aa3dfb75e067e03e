"""However an audit is run, its report is the same; and if it is cut short, there is none."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from distributed import LocalCluster
from helpers import COMMAND, REVOKE, changed, simulated

import hearts_events as he
from hearts_events import spool
from hearts_events.reading.files import document
from hearts_events.reading.known import event_log
from hearts_events.running.bulk import pieces
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def trajectories(games):
    return "".join(
        export(as_game(simulated("openspiel", n)), "openspiel").text for n in range(games)
    )


@pytest.fixture
def logs(saved):
    games = [simulated("american,moon=none", seed) for seed in range(12)]
    saved(
        "".join(event_log.write(changed(game, 0, rules="american")) for game in games),
        "logs/a.jsonl",
    )
    saved(trajectories(150).replace(" 17 ", " 18 ", 3), "logs/b.txt")
    saved("not a log", "logs/c.txt")
    return saved(REVOKE.read_text(), "logs/d.hearts").parent


@pytest.fixture
def cut_small(monkeypatch):
    def cut():
        monkeypatch.setattr(pieces, "PIECE_SIZE", 20_000)
        monkeypatch.setattr(pieces, "MANY_HANDS", 0)
        monkeypatch.setattr(document, "_BLOCK", 7_001)

    return cut


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(
        n_workers=2, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options
    ) as cluster:
        yield cluster


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("flags", [["--json"], ["--json", "--summary"], []])
def test_pieces_and_pools_change_nothing(cli, logs, cut_small, flags):
    whole = cli("audit", logs, "--jobs", 1, *flags)
    cut_small()
    for jobs in (1, 2):
        result = cli("audit", logs, "--jobs", jobs, *flags)
        assert (result.exit_code, result.stdout, result.stderr) == (2, whole.stdout, whole.stderr)
    assert "moon=none" in whole.stdout


def test_the_games_before_a_byte_that_is_no_text_are_audited(cli, saved):
    games = "".join(event_log.write(simulated("standard", seed, 1)) for seed in range(3))
    log = saved(games.encode() + b"# A small file is refused whole.\n" * 9999 + b"\xff\n")
    result = cli("audit", log, "--json", "--encoding", "utf-8")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["summary"]["games"], len(report["errors"])) == (2, 2, 1)


@pytest.mark.slow
def test_a_dask_cluster_changes_nothing_and_an_empty_one_is_an_error(cli, logs, cut_small, cluster):
    whole = cli("audit", logs, "--json")
    cut_small()
    assert (
        cli("audit", logs, "--json", "--scheduler", cluster.scheduler_address).stdout
        == whole.stdout
    )
    cluster.scale(0)
    while cluster.scheduler.workers:
        time.sleep(0.1)
    result = cli("audit", logs, "--json", "--scheduler", cluster.scheduler_address)
    assert (result.exit_code, result.stdout, "no worker left" in result.stderr) == (2, "", True)


@posix_only
@pytest.mark.parametrize("victim", ["a worker", "the audit"])
def test_a_dead_worker_or_ctrl_c_leaves_no_result(saved, victim):
    command = [*COMMAND, "audit", saved(trajectories(50) * 300), "--json", "--jobs", "2"]
    command.append("--no-screen")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A job in the background ignores SIGINT, and so would its children.
    as_at_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, start_new_session=True, preexec_fn=as_at_a_terminal, **pipes
    ) as audit:
        workers = []
        while len(workers) < 2 and audit.poll() is None:
            time.sleep(0.05)
            children = psutil.Process(audit.pid).children()
            workers = [child for child in children if child.num_threads() > 1]
        if victim == "a worker":
            workers[0].kill()
        else:
            os.killpg(audit.pid, signal.SIGINT)
        try:
            out, err = audit.communicate(timeout=60)
        finally:
            audit.kill()
    assert (audit.returncode, out, err.count("\n")) == (2 if victim == "a worker" else 130, "", 1)
    assert "there is no result" in err
    assert not any(worker.is_running() for worker in workers)


@posix_only
def test_a_terminal_shows_progress(saved):
    ours, theirs = os.openpty()
    command = [*COMMAND, "audit", saved(trajectories(50) * 20), "--jobs", "1"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(theirs)
        shown = b""
        with os.fdopen(ours, "rb", buffering=0) as terminal, pytest.raises((OSError, EOFError)):
            while part := terminal.read(4096):
                shown += part
            raise EOFError
    assert b" hands" in shown


def test_a_game_is_never_cut_in_two(saved, cut_small, audit_json):
    events = simulated("standard,target=400", 1)
    cut_small()
    hands = sum(isinstance(event, he.HandDealt) for event in events)
    summary = audit_json(saved(event_log.write(events) * 2), "--jobs", 1)["summary"]
    assert (summary["games"], summary["hands"], summary["findings"]) == (2, 2 * hands, {})


def test_findings_that_wait_on_disk_give_the_same_report(cli, logs, monkeypatch):
    whole = cli("audit", logs, "--all").stdout
    monkeypatch.setattr(spool, "_IN_MEMORY", 2)
    assert cli("audit", logs, "--all").stdout == whole
