"""An append resumes from the last audit of the game, and gives what a fresh audit would."""

import dataclasses
import gc
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from random import Random
from unittest.mock import patch

import pytest
from helpers import COMMAND, any_rules, seeds, seqs_of, simulated, without
from hypothesis import given

import hearts_events as he
from hearts_events.auditing import passes
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.passes import adjudicate
from hearts_events.events.codec import encode
from hearts_events.explain.explaining import explained_report
from hearts_events.services.keeping import recent_games
from hearts_events.services.keeping.change import Change
from hearts_events.services.league.standings import Season, stored_results
from hearts_events.services.logs.games import as_game
from hearts_events.store import streams

SIGNED = {"by": "TD", "reason": "asked to"}
ENDLESS = "standard,target=100000"


def untidy_game(rules, seed):
    """Six hands, or a sheet of them, with slips, endings and decisions anywhere."""
    rng = Random(seed)
    start, *events = simulated(rules, seed % 5, 6)
    seats = len(start.players)
    limit = rng.choice(["", "", ",target=30", ",hands=3", ",minutes=9"])
    start = start.model_copy(update={"rules": rules + limit, "at": rng.choice([start.at, None])})
    if rng.random() < 0.3:
        events = without(events, he.CardPlayed, he.CardsPassed)
    blank = rng.choice([{}, {"points": None}, {"points": None}, {"totals": None}])
    for at in reversed(seqs_of(events, he.ScoreReported)):
        score = events[at].model_copy(update=blank)
        if score.totals and rng.random() < 0.25:
            score = score.model_copy(update={"totals": (score.totals[0] + 1, *score.totals[1:])})
        end = he.EndReported(winners=[rng.randrange(seats)])
        events[at : at + 1] = rng.choices([[score], [], [score, end]], [6, 2, 1])[0]
    events.insert(0, start)
    for at in seqs_of(events, he.HandDealt):
        if rng.random() < 0.2 and at + 1 < len(events):
            events[at : at + 2] = events[at + 1], events[at]
    for _ in range(rng.randrange(6)):
        at, deals = rng.randrange(1, len(events)), seqs_of(events, he.HandDealt) or [1]
        if rng.random() < 0.3:
            at = rng.choice(deals)
        event, hand, earlier = events[at], rng.choice(deals), rng.randrange(1, at + 1)
        edit = he.Edit(op="insert", seq=earlier, event=he.CardPlayed(seat=0, card="QS"))
        extra = [
            event,
            he.TimeExpired(),
            he.LineUnreadable(text="?", why="not an event"),
            he.RulingMade(action="void", hand=hand, **SIGNED),
            he.RulingMade(action="revoke_penalty", hand=hand, seat=1, **SIGNED),
            he.RecordCorrected(edits=[he.Edit(op="strike", seq=earlier)], **SIGNED),
            he.RecordCorrected(edits=[edit], **SIGNED),
            he.RulesCorrected(rules="QS=2,target=20", **SIGNED),
            he.DecisionWithdrawn(seq=earlier, **SIGNED),
        ]
        events[at : at + 1] = [] if rng.random() < 0.3 else [rng.choice(extra), event]
    return as_game(events)


@pytest.mark.slow
@given(any_rules, seeds)
def test_a_resumed_audit_is_the_same_as_a_fresh_one(rules, seed):
    whole, rng = untidy_game(rules, seed), Random(seed)
    resumed, seq = None, 0
    while seq < len(whole.events):
        game = whole.as_of(seq)
        resumed, fresh = adjudicate(game, resumed), adjudicate(game)
        assert explained_report(resumed) == explained_report(fresh)
        assert resumed.settled == fresh.settled
        # Small steps between hands, where a new event can change an earlier verdict.
        in_play = all(isinstance(event, he.CardPlayed) for event in whole.events[seq : seq + 9])
        seq += rng.choice([8, 8, 70] if in_play else [1, 1, 2, 5])


def begun(store, hands, seed=0):
    """A stored game of so many hands, and the events of two more."""
    start, *events = simulated(ENDLESS, seed, hands + 2)
    game, cut = store.new(start.players, ENDLESS), seqs_of(events, he.HandDealt)[hands]
    store.append(game, events[:cut])
    return game, events[cut:]


def test_an_append_reads_no_old_event_and_checks_only_the_last_hands(store):
    game, rest = begun(store, 12)
    store.append(game, [he.RulingMade(action="stand", hand=1, **SIGNED), *rest[:9]])
    with (
        patch.object(streams, "decode", wraps=streams.decode) as decode,
        patch.object(passes, "infer_holdings", wraps=passes.infer_holdings) as check,
    ):
        change = store.append(game, [rest[9]])
    assert (decode.call_count, [call.args[0].number for call in check.mock_calls]) == (0, [12, 13])
    stored = store.load(game)
    assert (change.before, change.after) == (he.audit(stored.events[:-1]), he.audit(stored))


def test_the_summary_is_that_of_the_whole_game(store):
    game, rest = begun(store, 4)
    for event in rest:
        store.append(game, [event])
    report, (summary,) = he.audit(store.load(game)), store.games()
    assert (summary.hands, summary.totals, summary.verdict) == (6, list(rest[-1].totals), "clean")
    (result,) = stored_results(store, Season())[0]
    assert [player.points for player in result.players] == report.totals.official
    assert (result.hands, sum(player.queens for player in result.players)) == (6, 6)


def test_what_another_process_appended_is_seen(store):
    game, rest = begun(store, 4)
    lines = "\n".join(map(encode, rest[:70]))
    subprocess.run([*COMMAND, "append", game], input=lines, text=True, check=True)
    change = store.append(game, rest[70:])
    assert (change.after, change.after.verdict) == (he.audit(store.load(game)), "clean")


def test_a_store_that_is_put_back_from_a_copy_is_read_afresh(store, tmp_path):
    game, rest = begun(store, 4)
    copy = he.Store(shutil.copy(store.path, tmp_path / "copy.db"))
    store.append(game, [he.HandDealt(), he.ScoreReported(points=[1, 1, 1, 1])])
    copy.append(game, rest[:2])
    shutil.copy(copy.path, store.path)
    assert store.append(game, rest[2:]).after.verdict == "clean"


def test_a_dry_run_or_a_refusal_leaves_nothing_behind(store):
    game, rest = begun(store, 4)
    wrong = [he.HandDealt(), he.ScoreReported(points=[1, 1, 1, 1])]
    assert [f.code for f in store.append(game, wrong, dry_run=True).findings] == [
        "impossible-score"
    ]
    with pytest.raises(he.RefusedError, match="impossible-score"):
        store.append(game, wrong, strict=True)
    assert store.append(game, rest).after.verdict == "clean"


def test_threads_each_get_the_report_of_their_own_append(store):
    game, _ = begun(store, 4)
    hand = [he.HandDealt(), he.ScoreReported(points=[13, 13, 0, 0])]
    with ThreadPoolExecutor(4) as pool:
        changes = list(pool.map(lambda n: store.append(game, hand, dry_run=n % 3 == 0), range(12)))
    stored = store.load(game)
    assert len(he.audit(stored).hands) == 4 + 8
    for change in changes:
        assert change.after == he.audit(stored.as_of(change.seq - 1).extended(hand))


@pytest.mark.parametrize(("bound", "value"), [("_MOST_GAMES", 2), ("_MOST_EVENTS", 150)])
def test_only_the_latest_games_are_kept(store, monkeypatch, bound, value):
    monkeypatch.setattr(recent_games, bound, value)
    games = [begun(store, 1)[0] for _ in range(4)]
    assert [game for _, game in recent_games._recent] == games[-2:]


def test_a_long_game_does_not_keep_a_copy_of_its_record_for_each_hand():
    game = as_game([he.GameStarted(players=list("ABCD"), rules=ENDLESS, title="Long")])
    audited = adjudicate(game)
    for _ in range(100):
        game = game.extended([he.HandDealt(), he.ScoreReported(points=[13, 13, 0, 0])])
        audited = adjudicate(game, audited)
    assert explained_report(audited) == he.audit(game)
    assert sum(type(each) is Record and each.game.id == game.id for each in gc.get_objects()) < 25


def test_a_change_can_be_made_from_two_reports(store):
    game, _ = begun(store, 1)
    change = store.append(game, [he.HandDealt(), he.ScoreReported(points=[1, 1, 1, 1])])
    made = Change(change.seq, before=change.before, after=change.after)
    assert (made, made.findings) == (change, change.after.findings)
    assert dataclasses.replace(change, after=change.before).findings == []


def test_a_finding_is_placed_among_inserted_events_after_resuming():
    hand, wrong = [he.HandDealt(), he.ScoreReported(points=[13, 13, 0, 0])], [1, 1, 1, 1]
    insert = he.Edit(op="insert", seq=2, event=he.LineUnreadable(text="?", why="not an event"))
    start = he.GameStarted(players=list("ABCD"), rules=ENDLESS)
    game = as_game([start, *hand * 4, he.RecordCorrected(edits=[insert], **SIGNED)])
    longer = game.extended([he.HandDealt(), he.ScoreReported(points=wrong)])
    found = adjudicate(longer, adjudicate(game)).findings
    assert [(f.code, f.hand) for f in found] == [("unreadable", 1), ("impossible-score", 5)]
