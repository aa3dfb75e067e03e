"""Copies, files, caches and changes to many games are whole, or do not happen."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from helpers import COMMAND, REVOKE

import hearts_events as he
from hearts_events.services.keeping import store as store_api
from hearts_events.store import connection, reviews
from hearts_events.store.connection import reading, writing


def sql(store, statement):
    with closing(sqlite3.connect(store.path)) as other, other:
        return other.execute(statement).fetchall()


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_plain_copy_has_every_event_while_the_store_is_open_elsewhere(store, tmp_path, journal):
    (game,) = store.import_file(REVOKE)
    sql(store, f"PRAGMA journal_mode = {journal}")
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("SELECT count(*) FROM events").fetchall()
        store.append(game, [he.GameArchived(by="TD", reason="practice")])
        copy = he.Store(shutil.copy(store.path, tmp_path / "copy.db"))
    assert copy.head(game) == store.head(game)
    store.new(["A", "B"])
    assert sql(store, "PRAGMA journal_mode") == [("delete",)]


def test_a_long_write_does_not_keep_readers_out(store, monkeypatch):
    store.import_file(REVOKE)
    monkeypatch.setattr(connection, "_WAIT_SECONDS", 0)
    with writing(store.path) as db:
        db.execute("INSERT INTO file_parts VALUES ('large', 0, zeroblob(20000000))")
        assert len(store.games()) == 1


def test_a_store_that_cannot_be_written_is_read_under_a_lock(store, monkeypatch):
    store.import_file(REVOKE)
    monkeypatch.setattr(connection, "_is_protected", lambda path: True)
    with (
        reading(store.path),
        closing(sqlite3.connect(store.path, timeout=0)) as owner,
        pytest.raises(sqlite3.OperationalError, match="locked"),
    ):
        owner.execute("BEGIN EXCLUSIVE")


def test_one_in_wal_mode_says_so_if_it_changes_while_it_is_read(store, monkeypatch):
    store.import_file(REVOKE)
    sql(store, "PRAGMA journal_mode = WAL")
    monkeypatch.setattr(connection, "_is_protected", lambda path: True)
    with pytest.raises(he.StoreError, match="while it was being read"), reading(store.path):
        sql(store, "INSERT INTO file_parts VALUES ('new', 0, zeroblob(100000))")


def test_a_network_path_is_no_authority():
    uri = connection.uri_of(PureWindowsPath(r"\\server\club nights\a?#%.db"))
    assert uri == "file:////server/club%20nights/a%3F%23%25.db"
    assert connection.uri_of(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db"
    with pytest.raises(sqlite3.OperationalError, match="unable to open"):  # Not "invalid uri".
        sqlite3.connect(f"{uri}?mode=ro", uri=True)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits on a process")
@pytest.mark.parametrize(
    "command", [["export", "--all", "--out"], ["report", REVOKE, "--out"], ["backup"]]
)
def test_a_full_disk_leaves_the_old_file_whole(store, saved, command):
    store.import_file(REVOKE)
    out = saved("the good copy", "out/good")
    limited = ["prlimit", "--fsize=2000", *COMMAND, *command, out]
    assert subprocess.run(limited, capture_output=True, timeout=120).returncode == 2
    assert (out.read_text(), list(out.parent.iterdir())) == ("the good copy", [out])


def test_a_replaced_file_keeps_its_permissions_and_its_links(cli, saved, tmp_path):
    (real := saved("old")).chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    cli("export", REVOKE, "--out", link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert "game_started" in real.read_text()


def test_a_rename_that_is_interrupted_changes_no_game(store, cli, monkeypatch):
    for _ in range(4):
        store.new(["Kate", "Bob"])
    turns = iter(range(2))

    def remember(*_):
        if next(turns, None) is None:
            raise KeyboardInterrupt

    monkeypatch.setattr(store_api, "remember", remember)
    assert cli("rename", "Kate", "Katharine", "--by", "TD", "--reason", "x").exit_code == 130
    assert [game.players[0] for game in store.games()] == ["Kate"] * 4


CHANGES = [
    "UPDATE games SET result = replace(result, 'North', 'Eve')",
    "UPDATE games SET summary = 'x'",
    "UPDATE games SET archived = 1",
    "UPDATE games SET id = 'nobody'",
]


@pytest.mark.parametrize(
    "change", [*CHANGES, "DELETE FROM games", "ALTER TABLE games DROP COLUMN words"]
)
def test_a_changed_summary_is_never_used(store, contents, change):
    store.import_file(REVOKE)
    before = contents(store)
    sql(store, change)
    assert contents(store) == before


@pytest.mark.parametrize("change", CHANGES)
def test_verify_finds_a_changed_summary_and_makes_it_again(store, change):
    store.import_file(REVOKE)
    sql(store, change)
    assert "summary" in store.verify().problems[0].message
    assert store.verify().ok


def test_a_changed_review_is_never_used(store):
    with writing(store.path) as db:
        for hand in (1, 2):
            reviews.save(db, "game", hand, "quick", "basis", "[]")
        db.execute("UPDATE reviews SET moves = '[1]' WHERE hand = 1")
        assert list(reviews.load(db, "game", "quick")) == [(2, "basis", "[]")]


def test_lost_lookups_do_not_get_a_game_stored_twice(store, saved):
    text = "Hand,A,B,C,D\n1,13,5,4,4\n2,0,20,3,3\n3,1,1,24,0"
    ids = store.import_file(saved(text[:-4]))
    sql(store, "DELETE FROM file_names")
    assert store.import_file(saved(text)) == ids


@pytest.mark.parametrize("command", ["games", "standings", "verify", "export --all", "show ab"])
def test_a_db_that_does_not_exist_is_an_error(cli, tmp_path, command):
    result = cli(*command.split(), "--db", tmp_path / "mistyped.db")
    assert (result.exit_code, "there is no store at" in result.stderr) == (2, True)


DAMAGING_THE_KERNELS_CACHE = """
import os, pathlib
from hearts_events.kernel.compiling import entry

def double(number):
    return 2 * number

def was_cached():
    compiled = entry(double)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)

cache = pathlib.Path(os.environ["HEARTS_EVENTS_CACHE"])
assert [was_cached(), was_cached()] == [False, True]
for ending in ("nbi", "nbc"):
    for damage in (lambda old: b"", lambda old: old[:100] + b"?" * 64 + old[164:]):
        (file,) = cache.rglob(f"*.{ending}")
        file.write_bytes(damage(file.read_bytes()))
        assert [was_cached(), was_cached()] == [False, True]
(file,) = cache.rglob("*.nbi")
file.unlink()
file.mkdir()
assert [was_cached(), was_cached()] == [False, False]
"""


DAMAGING_MACHINE_CODE = """
import os, pathlib, sys
import numpy as np
from hearts_events.kernel.compiling import quick_entry
from hearts_events.kernel.keeping import announcing

def total(rows, more):
    return sum([rows[1, 0], rows[0, 2], more])

def was_cached():
    compiled = []
    with announcing(lambda: compiled.append(True)):
        assert quick_entry(total)(np.array([[1, 2, 3], [4, 5, 6]]), -20) == -13
    return not compiled

assert "numba" not in sys.modules
assert [was_cached(), was_cached()] == [False, True]
for file in pathlib.Path(os.environ["HEARTS_EVENTS_CACHE"]).rglob("*.code"):
    file.write_bytes(file.read_bytes()[:999] + b"?" * 64 + file.read_bytes()[999 + 64 :])
    assert [was_cached(), was_cached()] == [False, True]
    file.unlink()
    file.mkdir()
    assert not was_cached()
"""


@pytest.mark.parametrize(
    "script",
    [DAMAGING_THE_KERNELS_CACHE, pytest.param(DAMAGING_MACHINE_CODE, marks=pytest.mark.slow)],
    ids=["numba", "machine-code"],
)
def test_a_kernel_cache_that_is_damaged_or_cannot_be_written_is_no_error(saved, tmp_path, script):
    script = saved(script, "damaging.py")
    environment = os.environ | {"HEARTS_EVENTS_CACHE": str(tmp_path / "cache")}
    result = subprocess.run([sys.executable, script], env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
