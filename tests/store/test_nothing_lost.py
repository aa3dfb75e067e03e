"""Real processes that crash, compete, and meet stores that they cannot use."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from helpers import COMMAND, REVOKE, changed, simulated

import hearts_events as he
from hearts_events.reading.known.event_log import write

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits on a process")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.PIPE}
# All begin together, once each has loaded.
WRITER = """
import sys, hearts_events as he
store, name = he.Store(sys.argv[1]), sys.argv[2]
print(flush=True)
sys.stdin.readline()
"""


def run(*arguments, before=(), **options):
    command = [*before, *COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def many_games(count):
    return "".join(write(changed(simulated(), 0, title=str(n))) for n in range(count))


def together(path, work, writers):
    commands = ([sys.executable, "-c", WRITER + work, path, str(n)] for n in range(writers))
    processes = [subprocess.Popen(command, text=True, **PIPES) for command in commands]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    return processes


def errors_of(processes):
    return [process.communicate(timeout=120)[1] for process in processes]


@pytest.mark.slow
def test_a_kill_in_mid_import_leaves_whole_files_or_none(store, saved):
    store.import_file(REVOKE)
    large, size = saved(many_games(300)), store.path.stat().st_size
    spilling = "from hearts_events.store import connection; connection._PAGES_HELD = 10; "
    command = [sys.executable, "-c", spilling + "from hearts_events.cli import main; main()"]
    with subprocess.Popen([*command, "import", large], **PIPES) as importer:
        # Rows of the large file have reached the disk, in a transaction that is still open.
        while store.path.stat().st_size < size + 2_000_000:
            assert importer.poll() is None
            time.sleep(0.005)
        importer.kill()
    assert (len(store.games()), store.verify().ok) == (1, True)
    assert len(store.import_file(large)) == 300
    assert (len(store.games()), store.verify().ok) == (301, True)


def test_processes_create_one_store_at_once(tmp_path):
    work = "for n in range(15): he.Store(f'{store.path}/{n}/hearts.db').new([name, 'B'])"
    assert errors_of(together(tmp_path, work, 3)) == [""] * 3
    assert [len(he.Store(tmp_path / str(n) / "hearts.db").games()) for n in range(15)] == [3] * 15


def test_writers_and_a_reading_dashboard_share_a_store(store):
    from streamlit.testing.v1 import AppTest

    game = store.new(["A", "B"])
    app = AppTest.from_file(
        REVOKE.parents[2] / "dashboard" / "shell" / "app.py", default_timeout=60
    ).run()
    work = f"""
for n in range(40):
    store.append("{game}", [he.HandDealt(extra={{"by": name, "n": n}})])
    store.new([name, "B"])
"""
    writers, pages_shown = together(store.path, work, 3), 0
    while not pages_shown or any(writer.poll() is None for writer in writers):
        assert not app.run().exception
        assert "cannot use" not in repr(app.main)
        pages_shown += 1
    said = "".join(errors_of(writers)).splitlines()
    assert [line for line in said if "waiting for another program" not in line] == []
    appended = {(event.extra["by"], event.extra["n"]) for event in store.load(game).events[1:]}
    assert (len(appended), len(store.games()), store.verify().ok) == (120, 121, True)


def assert_refused(result, advice):
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert advice in result.stderr


@linux_only
def test_a_full_disk_leaves_the_store_as_it_was(store, saved):
    store.import_file(REVOKE)
    before = store.path.read_bytes()
    result = run("import", saved(many_games(30)), before=["prlimit", "--fsize=500000"])
    assert_refused(result, "full")
    assert (len(store.games()), store.path.read_bytes()) == (1, before)


@linux_only
@pytest.mark.parametrize("interrupted", [True, False])
def test_a_writer_that_waits_says_so_and_obeys_ctrl_c(store, interrupted):
    store.import_file(REVOKE)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writer = subprocess.Popen(
            [*COMMAND, "new", "A", "B"],
            text=True,
            # A test run in the background would hand on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **PIPES,
        )
        assert "waiting for another program" in writer.stderr.readline()
        if interrupted:
            writer.send_signal(signal.SIGINT)
            writer.wait(timeout=10)
    writer.communicate(timeout=60)
    assert (writer.returncode, len(store.games())) == ((130, 1) if interrupted else (0, 2))


@pytest.fixture
def unprivileged():
    """Permissions bind root only once it gives up the right to override them."""
    if os.geteuid() != 0:
        return []
    if not shutil.which("setpriv"):
        pytest.skip("root can write anywhere, and setpriv is not installed")
    return ["setpriv", "--bounding-set=-dac_override"]


@linux_only
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_using_a_write_protected_store_leaves_nothing_beside_it(store, unprivileged, journal):
    store.import_file(REVOKE)
    sql(store.path, f"PRAGMA journal_mode = {journal}")
    store.path.chmod(0o444)
    assert "North" in run("games", before=unprivileged).stdout
    assert_refused(run("new", "A", "B", before=unprivileged), "read-only")
    assert list(store.path.parent.iterdir()) == [store.path]


@linux_only
def test_a_read_only_side_file_does_not_block_writing(store, unprivileged):
    store.import_file(REVOKE)
    sql(store.path, "PRAGMA journal_mode = WAL")
    left = store.path.with_name("hearts.db-shm")
    left.write_bytes(bytes(32_768))
    left.chmod(0o444)
    assert run("new", "A", "B", before=unprivileged).returncode == 0


@linux_only
def test_a_read_only_folder_can_be_read_and_not_written(store, unprivileged):
    store.import_file(REVOKE)
    before = store.path.read_bytes()
    store.path.parent.chmod(0o555)
    try:
        assert_refused(run("new", "A", "B", before=unprivileged), "read-only")
        other = store.path.with_name("other.db")
        assert_refused(run("new", "A", "B", "--db", other, before=unprivileged), "written to")
        assert "North" in run("games", before=unprivileged).stdout
    finally:
        store.path.parent.chmod(0o755)
    assert store.path.read_bytes() == before


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize("kind", ["text", "one byte", "another program's", "newer"])
def test_a_file_that_is_not_ours_to_use_is_left_alone(kind, tmp_path, cli):
    path = tmp_path / "given.db"
    if kind == "newer":
        he.Store(path).import_file(REVOKE)
        sql(path, "PRAGMA user_version = 999")
    elif kind == "another program's":
        sql(path, "CREATE TABLE events (x)")
    else:
        path.write_bytes(REVOKE.read_bytes() if kind == "text" else b"x")
    before = path.read_bytes()
    for command in (["import", REVOKE], ["new", "A", "B"], ["games"], ["verify"], ["show", "ab"]):
        result = cli(*command, "--db", path)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert ("upgrade" if kind == "newer" else "not a hearts-events store") in result.stderr
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_commands_that_only_read_create_no_store(cli, store):
    for command in ("audit", "infer", "show", "replay", "report", "export"):
        assert cli(command, REVOKE).exit_code in (0, 1)
    for command in ("show", "replay", "report", "export", "history", "verify"):
        assert cli(command, "abcdef").exit_code == 2
    assert cli("games").exit_code == 0
    assert not store.path.parent.exists()
