"""A large file is imported with the kernel's help, and just the same is stored and reported."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from helpers import seeds, simulated
from hypothesis import given, settings
from hypothesis import strategies as st
from logged_games import EVERY_RULE, as_text, damaged, lines_of, restyled

import hearts_events as he
from hearts_events.auditing import passes
from hearts_events.events.codec import encode, encode_all
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.event_log import event_or_none
from hearts_events.running.bulk import pieces
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.keeping import importing
from hearts_events.store import story, streams

RULING = {"type": "ruling_made", "action": "void", "hand": 1, "by": "TD", "reason": "agreed"}
TABLES = [
    "SELECT * FROM events WHERE body NOT LIKE '%hearts-events import%'",  # Those have a time.
    "SELECT id, position, source, opening FROM streams",
    "SELECT old, new, why FROM replacements ORDER BY old",
    "SELECT name, sql FROM sqlite_master ORDER BY name",
    *(f"SELECT * FROM {name}" for name in ("heads", "origins", "games", "openings", "file_names")),
]


def imported(path, text, is_large):
    """What is said, and all that the store then holds."""
    batch, document = Batch(), Document("log.jsonl", text.encode())
    with (
        patch.object(pieces, "MANY_HANDS", 0 if is_large else 10**9),
        patch.object(importing, "suggest_rules"),
    ):
        result = importing.import_sources(path, [document], ReadOptions(), batch)
    with closing(sqlite3.connect(path)) as db:
        tables = [db.execute(query).fetchall() for query in TABLES]
    return result.as_json(), result.ids, batch.as_json(), tables


def a_game(rules, rng):
    lines = restyled(rules, simulated(rules, rng.randrange(6), rng.randint(1, 3)), rng)
    lines[0] |= rng.choice([{}, {}, {"title": "Zoë's"}, {"played_on": "2026-01-31"}, {"id": "7"}])
    return damaged(lines, rng) if rng.random() < 0.3 else lines + [RULING] * (rng.random() < 0.1)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 3)
@given(st.sampled_from(EVERY_RULE), seeds)
def test_the_same_is_stored_and_reported_either_way(rules, seed):
    rng = Random(seed)
    games = [a_game(rules, rng) for _ in range(3)]
    first = as_text(line for game in games for line in game)
    again = rng.choice([first, "\n" + first, first + as_text(a_game(rules, rng))])
    other = as_text([*games[0], *a_game(rules, rng), *a_game(rules, rng)])
    with TemporaryDirectory() as folder, patch("hearts_events.store.logged._now", lambda: None):
        paths = [Path(folder, name) for name in ("large.db", "small.db")]
        for path in paths:
            imported(path, as_text(lines_of(simulated("standard", 9, 1)[:3])), is_large=False)
        for text in (first, again, other):
            assert imported(paths[0], text, True) == imported(paths[1], text, False)


@given(st.sampled_from(EVERY_RULE), seeds)
def test_a_story_from_stored_lines_is_the_story_from_events(rules, seed):
    lines = as_text(a_game(rules, Random(seed))).splitlines()
    events = list(filter(None, map(event_or_none, lines)))
    assert story.bare_bodies(encode_all(events)) in (None, encode_all(story.bare(events)))


def test_clean_games_are_not_folded_nor_decoded_from_the_store(store):
    def log(*seeds):
        return as_text(line for n in seeds for line in lines_of(simulated("standard", n, 3)))

    with (
        patch.object(passes, "infer_holdings") as fold,
        patch.object(streams, "decode", wraps=streams.decode) as decode,
    ):
        said = [imported(store.path, log(*each), True)[0] for each in ([0, 1], [0, 1], [2, 3])]
    assert [(each["added"], each["unchanged"]) for each in said] == [(2, 0), (0, 2), (2, 0)]
    assert fold.call_count == 0
    assert all("game_started" in call.args[0] for call in decode.mock_calls)


def test_the_store_is_append_only_after_a_large_import_whether_it_fails_or_not(store):
    game = as_text(lines_of(simulated("standard", 0, 1)))
    unknown = encode(he.GameStarted(players=list("ABCD"), rules="no-such-rules"))
    for text, errors in ((game, 0), (game + unknown, 1)):
        assert len(imported(store.path, text, True)[2]["errors"]) == errors
        with closing(sqlite3.connect(store.path)) as db, pytest.raises(sqlite3.IntegrityError):
            db.execute("INSERT OR REPLACE INTO events SELECT * FROM events")
