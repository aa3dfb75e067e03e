import sqlite3
from contextlib import closing

import pytest
from helpers import REVOKE, simulated

import hearts_events as he
from hearts_events.reading.known import event_log, notation
from hearts_events.services.exports.exporting import export
from hearts_events.services.keeping.store import original_files
from hearts_events.store import schema


def sql(store, statement):
    with closing(sqlite3.connect(store.path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_importing_again_adds_nothing_and_the_bytes_are_kept(store):
    (game_id,) = store.import_file(REVOKE)
    assert store.import_file(REVOKE) == store.import_file(REVOKE.with_suffix(".jsonl")) == [game_id]
    assert sql(store, "SELECT count(*) FROM events") == [(230,)]
    assert REVOKE.read_bytes() in dict(original_files(store, game_id)).values()
    assert he.audit(store.load(game_id[:6])) == he.audit(next(he.read(REVOKE)))


def test_a_file_that_has_grown_adds_only_what_is_new(store, saved):
    first, second = simulated("standard", 1), simulated("standard", 2)
    (game_id,) = store.import_file(saved(event_log.write(first[:100])))
    assert store.import_file(saved(event_log.write(first + second)))[0] == game_id
    assert store.import_file(saved(event_log.write(first[:150]))) == [game_id]
    assert sql(store, "SELECT count(*) FROM events") == [(len(first) + len(second),)]


def test_a_file_is_imported_whole_or_not_at_all(store, saved):
    text = REVOKE.read_text()
    with pytest.raises(he.FormatError, match="nothing in this file was stored"):
        store.import_file(saved(text + text.replace("+jd", "+nonsense")))
    assert store.games() == []


def test_other_rules_point_to_correct(cli):
    cli("import", REVOKE)
    assert "hearts-events correct" in cli("import", REVOKE, "--rules", "american").stderr


def test_a_newer_importer_names_the_game_that_it_supersedes(store, cli, monkeypatch):
    (old,) = store.import_file(REVOKE)
    cli("ruling", old, "--hand", 1, "--adjust", "0=5", "--by", "TD", "--reason", "revoke")
    monkeypatch.setattr(notation, "_title", lambda text: "read differently")
    warning = cli("import", REVOKE).stderr
    assert f"supersedes game {old[:8]}" in warning
    assert "1 decision carried over" in warning


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = '{}'",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT game_id, seq, '{}', hash, line FROM events",
        "DELETE FROM file_parts",
    ],
)
def test_triggers_keep_it_append_only(store, statement):
    store.import_file(REVOKE)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(store, statement)


def test_a_writer_that_expects_another_seq_is_refused(store):
    game = store.new(["A", "B"])
    store.append(game, [he.HandDealt()], expect=1)
    with pytest.raises(he.ConflictError, match="is 2, not 1"):
        store.append(game, [he.HandDealt()], expect=1)
    assert len(store.load(game).events) == 2


def test_export_keeps_the_id_and_the_head(store, saved, tmp_path):
    (game,) = store.import_file(REVOKE)
    other = he.Store(tmp_path / "other.db")
    assert other.import_file(saved(export(store.load(game), "events").text)) == [game]
    assert other.head(game) == store.head(game)


def test_summaries_are_a_cache(store):
    store.import_file(REVOKE)
    listed = store.games()
    sql(store, "DROP TABLE games")
    assert store.games() == listed


def test_a_migration_runs_once_and_keeps_the_head(store, monkeypatch):
    (game,) = store.import_file(REVOKE)
    head = store.head(game)
    later = (*schema.MIGRATIONS, lambda db: db.execute("CREATE TABLE later (x)"))
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    assert store.head(game) == head
    assert store.verify(head=head).ok
    assert sql(store, "PRAGMA user_version") == [(len(later),)]


SHEET = ["Hand,A,B,C,D", "1,13,5,4,4", "2,0,20,3,3", "3,1,1,24,0"]


def test_older_copies_of_a_grown_sheet_add_nothing(store, saved):
    copies = [saved("\n".join(SHEET[:rows]), f"{rows}.csv") for rows in (2, 3, 4)]
    assert len({game for path in copies * 2 for game in store.import_file(path)}) == 1
    assert [game.hands for game in store.games()] == [3]


def test_a_totals_row_that_is_new_or_changed_is_not_dropped(store, saved):
    def imported(*rows):
        (game,) = store.import_file(saved("\n".join([*SHEET[:3], *rows])))
        return game, [found.code for found in he.audit(store.load(game)).findings]

    game, _ = imported()
    assert imported("Total,13,25,7,9") == imported("Total,13,25,7,9") == (game, ["wrong-total"])
    mended, findings = imported("Total,13,25,7,7")
    assert (mended != game, findings) == (True, [])
    assert imported(SHEET[3], "Total,14,26,31,7") == (mended, [])


def test_a_store_without_the_importers_lookups_rebuilds_them(store, saved):
    text = "\n".join(SHEET)
    ids = store.import_file(saved(text[:-4]))
    sql(store, "DROP TABLE file_names")
    sql(store, "DROP TABLE openings")
    assert store.import_file(saved(text)) == ids
