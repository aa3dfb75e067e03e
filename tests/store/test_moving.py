"""Backups, merges and whole exports give the same store."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from helpers import FIXTURES, REVOKE

import hearts_events as he
from hearts_events import permission
from hearts_events.services.keeping.demo import add_demo_games
from hearts_events.services.keeping.store import original_files

RECORD = FIXTURES / "cases" / "record"
SHEET = (RECORD / "evening.csv").read_text()


def by_hand(store, *statements):
    with closing(sqlite3.connect(store.path)) as connection, connection:
        for (name,) in connection.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            connection.execute(f"DROP TRIGGER {name}")
        for statement in statements:
            connection.execute(statement)


@pytest.fixture
def other(tmp_path):
    return he.Store(tmp_path / "other.db")


@pytest.fixture
def club(store, cli, saved, decide):
    """A discarded reading, a mended sheet, an archived game, and an undated game from long ago."""
    cli("import", RECORD / "five-hands.csv")
    cli("import", RECORD / "five-hands.csv", "--cell", "B3=19", "--cell", "C3=4")
    (game,) = store.import_file(saved(SHEET, "evening.csv"))
    decide("ruling", game, "--hand", 1, "--adjust", "Bob=5")
    store.import_file(saved((RECORD / "evening-mended.csv").read_text(), "evening.csv"))
    decide("archive", *store.import_file(REVOKE))
    by_hand(store, "UPDATE streams SET added_at = '2020-01-01T00:00:00+00:00'", "DROP TABLE games")
    assert (len(store.games()), len(store.games(archived=True))) == (2, 5)
    return store


@pytest.mark.parametrize("name", ["all.jsonl", "all.zip", "backup.db"])
def test_a_store_is_restored_and_nothing_is_added_twice(club, other, cli, contents, tmp_path, name):
    path = tmp_path / name
    command = ["backup", path] if name == "backup.db" else ["export", "--all", "--out", path]
    assert cli(*command).exit_code == 0
    expected = contents(club)
    for target in (other, other, club):
        assert cli("import", path, "--db", target.path).exit_code == 0
        assert contents(target) == expected


def test_demo_games_still_do_not_count_after_an_export(store, other, cli, contents):
    add_demo_games(store)
    cli("import", "-", "--db", other.path, stdin=cli("export", "--all").stdout)
    assert contents(other) == contents(store)


def test_a_merge_brings_the_reports_and_the_original_files(club, other):
    for game in other.merge(club.path).ids:
        assert he.audit(other.load(game)) == he.audit(club.load(game))
        assert original_files(other, game) == original_files(club, game) != []
    assert other.verify().ok


@pytest.fixture
def game(store, other, saved):
    """The first four hands of an evening, in both stores."""
    (game,) = store.import_file(saved("".join(SHEET.splitlines(True)[:6]), "evening.csv"))
    store.backup(other.path)
    return game


def test_a_game_that_only_they_decided_on_gets_their_chain(store, other, game, decide):
    decide("ruling", game, "--hand", 1, "--adjust", "Bob=5", db=other.path)
    assert other.merge(store.path).counts == {"unchanged": 1}
    assert store.merge(other.path).counts == {"extended": 1}
    assert store.head(game) == other.head(game)


def test_one_store_may_add_hands_while_the_other_decides(store, other, game, decide, saved):
    other.import_file(saved(SHEET, "evening.csv"))
    decide("ruling", game, "--hand", 1, "--adjust", "Bob=5")
    for ours, theirs in [(store, other), (other, store)] * 2:
        assert ours.merge(theirs.path).conflicts == []
        assert ours.games()[0].totals == [19, 12, 109, 21]


def test_where_both_decided_ours_stays_until_theirs_is_asked_for(store, other, game, decide, cli):
    decide("ruling", game, "--hand", 1, "--adjust", "Bob=5")
    decide("ruling", game, "--hand", 2, "--adjust", "Dara=7", db=other.path)
    decide("withdraw", game, 9, db=other.path)
    decide("ruling", game, "--hand", 2, "--adjust", "Dara=1", db=other.path)
    said = cli("import", other.path).stderr
    assert all(part in said for part in ("Ours: seq 9", "Theirs: seq 9", f"--theirs {game[:8]}"))
    assert store.games()[0].totals == [13, 8, 77, 11]
    for options in (["--theirs", game[:8]], ["--theirs", game[:8]], []):
        assert cli("import", other.path, *options).stderr == ""
        assert (store.games()[0].totals, store.games()[0].events) == ([13, 8, 77, 12], 13)


def test_hands_that_differ_are_never_joined(store, other, game):
    for each, points in ((store, (26, 0, 0, 0)), (other, (13, 13, 0, 0))):
        each.append(game, [he.HandDealt(), he.ScoreReported(points=points)])
    head = store.head(game)
    assert (store.merge(other.path, theirs=game).conflicts, store.head(game)) == ([game], head)


def test_a_decision_follows_a_game_that_the_other_store_mended(store, other, game, decide, saved):
    decide("ruling", game, "--hand", 1, "--adjust", "Bob=5")
    other.import_file(saved((RECORD / "evening-mended.csv").read_text(), "evening.csv"))
    store.backup(before := store.path.with_name("before.db"))
    for ours, theirs in [(store, other.path), (other, before), (store, other.path)]:
        ours.merge(theirs)
        assert [each.totals for each in ours.games()] == [[16, 15, 109, 21]]


def test_two_copies_of_one_sheet_are_pointed_out(store, other, saved):
    store.import_file(saved(SHEET, "evening.csv"))
    other.import_file(saved((RECORD / "evening-mended.csv").read_text(), "evening.csv"))
    assert "Both count until one is archived" in store.merge(other.path).warnings[0]


def test_an_older_store_is_merged_under_any_name_and_left_as_it_was(store, cli, tmp_path):
    (folder := tmp_path / "old").mkdir()
    old = shutil.copy(FIXTURES / "format-1" / "hearts.db", folder / "scores.csv")
    before = old.read_bytes()
    assert cli("import", old).exit_code == 0
    assert (old.read_bytes(), list(folder.iterdir())) == (before, [old])
    assert store.games(archived=True) == he.Store(old).games(archived=True) != []


def test_a_damaged_store_is_neither_backed_up_nor_merged(store, other, game, cli):
    good = other.path.read_bytes()
    by_hand(store, "UPDATE events SET body = replace(body, '20', '19') WHERE seq = 2")
    for command in (["backup", other.path], ["import", store.path, "--db", other.path]):
        result = cli(*command)
        assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
    assert other.path.read_bytes() == good
    assert "will not show it" in cli("export", "--all").stderr


def test_a_lost_event_stays_lost_to_verify_until_a_backup_restores_it(store, other, game, cli):
    by_hand(store, "DELETE FROM events WHERE seq = 8", "DROP TABLE games")
    assert "lost its events" in cli("archive", game, "--by", "TD", "--reason", "x").stderr
    assert (len(store.games()), store.verify().ok) == (1, False)
    store.merge(other.path)
    assert (store.head(game), store.verify().ok) == (other.head(game), True)


def test_a_backup_never_replaces_the_store(store, game, cli):
    assert "the store itself" in cli("backup", store.path).stderr


def test_only_a_director_backs_up_or_merges(store, other, game):
    with permission.calling_as(lambda: permission.Caller("viewer")):
        for operation in (store.backup, store.merge):
            with pytest.raises(he.HeartsError, match="can only read"):
                operation(other.path)
