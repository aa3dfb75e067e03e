"""The `append` command goes on from a checkpoint, which saves work and changes no result."""

import shutil
import sqlite3
from contextlib import closing
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from helpers import any_rules, seeds, seqs_of, simulated, without
from hypothesis import given, settings
from logged_games import as_text, damaged, restyled

import hearts_events as he
from hearts_events.auditing import passes
from hearts_events.events.codec import encode
from hearts_events.reading.known.event_log import event_or_none
from hearts_events.services.keeping import cold_appending
from hearts_events.services.keeping.cold_appending import append_cold
from hearts_events.store import streams, summaries

ENDLESS = "standard,target=100000"
WRONG = [he.HandDealt(), he.ScoreReported(points=[1, 1, 1, 1])]


def sql(store, *statements):
    with closing(sqlite3.connect(store.path)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def untidy_events(rules, rng):
    """Eight hands, as any logger might keep and damage them."""
    start, *events = simulated(rules, rng.randrange(5), 8)
    if rng.random() < 0.25:
        events = without(events, he.CardPlayed, he.CardsPassed)
    lines = restyled(rules, [start, *events], rng)
    for _ in range(rng.randrange(3) * any(line["type"] == "card_played" for line in lines)):
        lines = damaged(lines, rng) if len(lines) > 60 else lines
    rows = [n for n, line in enumerate(lines) if line["type"] == "score_reported"]
    for at in (at for at in reversed(rows) if rng.random() < 0.15):
        del lines[at - rng.choice([0, 0, len(start.players)]) : at + rng.randrange(2)]
    if len(rows) > 1 and rng.random() < 0.7:
        lines.insert(rows[rng.randrange(2)], {"type": "trick_reported", "winner": 0})
    read = filter(None, map(event_or_none, as_text(lines).splitlines()))
    return start.players, [event for event in read if not isinstance(event, he.GameStarted)]


def answer(append):
    try:
        added = append()
    except he.RefusedError as error:
        return str(error)
    return added.seq, added.findings


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(any_rules, seeds)
def test_the_same_is_said_and_stored_as_with_no_checkpoint(rules, seed):
    rng = Random(seed)
    players, events = untidy_events(rules, rng)
    limit = rng.choice([",target=100000", ",target=100000", ",target=30", ",hands=3", ""])
    if rng.random() < 0.1:
        void = he.RulingMade(action="void", hand=1, by="TD", reason="why", at="2026-01-01T20:00Z")
        events.insert(rng.randrange(len(events) + 1), void)
    with TemporaryDirectory() as folder, patch.object(cold_appending, "_FEWEST_HANDS", 0):
        cold = he.Store(f"{folder}/cold.db")
        game = cold.new(players, rules + limit if rng.random() < 0.9 else None)
        warm = he.Store(shutil.copy(cold.path, f"{folder}/warm.db"))
        cuts = sorted(
            {rng.randrange(len(events) + 1) for _ in range(5)} | {len(events) - 1, len(events)}
        )
        for first, stop in zip([0, *cuts], cuts, strict=False):
            some, strict = events[first:stop], rng.random() < 0.05
            said = answer(lambda: append_cold(cold, game, some, strict=strict))  # noqa: B023
            assert said == answer(lambda: warm.append(game, some, strict=strict))  # noqa: B023
            assert sql(cold, "SELECT * FROM games") == sql(warm, "SELECT * FROM games")


def begun(store, hands, rules=ENDLESS):
    """A game of so many hands, with a wrong score in the third, and the events of one more."""
    start, *events = simulated(ENDLESS, 0, hands + 1)
    third = seqs_of(events, he.ScoreReported)[2]
    events[third] = events[third].model_copy(update={"points": (1, 1, 1, 1)})
    game, cut = store.new(start.players, rules), seqs_of(events, he.HandDealt)[hands]
    append_cold(store, game, events[:cut])
    return game, events[cut:]


def work_of(append):
    with (
        patch.object(streams, "decode", wraps=streams.decode) as decode,
        patch.object(passes, "infer_holdings", wraps=passes.infer_holdings) as check,
    ):
        append()
    return decode.call_count, {call.args[0].number for call in check.mock_calls}


@pytest.mark.parametrize("rules", [ENDLESS, "standard,hands=5"])
def test_the_command_reads_and_checks_only_the_hands_that_matter(store, cli, rules):
    game, rest = begun(store, 24, rules)
    read, checked = work_of(lambda: cli("append", game, stdin=encode(rest[0])))
    assert checked - {4, 5} == {3, 23, 24, 25}
    assert read < 12 * 57 < len(store.load(game).events) / 1.9
    assert (store.games()[0].hands, store.verify().ok) == (25, True)


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE checkpoints",
        "ALTER TABLE checkpoints DROP COLUMN seal",
        "UPDATE checkpoints SET text = replace(text, '[0,', '[9,')",
        "UPDATE checkpoints SET text = x'ff'",
        "UPDATE checkpoints SET length = 'x', text = NULL",
        "UPDATE checkpoints SET length = length - 1",
        "another release",
    ],
)
def test_a_checkpoint_that_is_lost_or_damaged_is_made_again(store, monkeypatch, damage):
    monkeypatch.setattr(cold_appending, "_FEWEST_HANDS", 0)
    game, rest = begun(store, 5)
    if damage == "another release":
        monkeypatch.setattr(summaries, "VERSION", "0")
    else:
        sql(store, damage)
    assert 1 in work_of(lambda: append_cold(store, game, rest[:1]))[1]
    assert 1 not in work_of(lambda: append_cold(store, game, rest[1:]))[1]
    assert store.games()[0].totals == list(rest[-1].totals)


@pytest.mark.parametrize("meddling", ["DELETE FROM events", "UPDATE events SET body = '{'"])
def test_a_damaged_event_before_the_checkpoint_still_refuses_the_append(store, meddling):
    game, _ = begun(store, 16)
    triggers = sql(store, "SELECT name, sql FROM sqlite_master WHERE name LIKE 'events_no_%'")
    drops = [f"DROP TRIGGER {name}" for name, _ in triggers]
    sql(store, *drops, f"{meddling} WHERE seq = 500", *(made for _, made in triggers))
    with pytest.raises(he.StoreError, match=r"event 500 of game \w+ cannot be read"):
        append_cold(store, game, WRONG)
