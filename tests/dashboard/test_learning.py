"""The chances of winning, a player's themes, and practice, without a browser."""

from datetime import UTC, datetime, timedelta

import pytest
from helpers import FIXTURES, games_of, simulated
from made_up_reviews import game_with_mistakes

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.permission import Caller, calling_as
from hearts_events.services.league import players
from hearts_events.services.logs.games import as_game
from hearts_events.services.table.practising import Practice, choice_in, is_right
from hearts_events.views.replay.chances import chances_data
from hearts_events.views.replay.replay_data import replay_data

NOW = datetime(2030, 1, 1, tzinfo=UTC)
MISTAKES = [("duck", 4), ("general", 9), ("exit", 5), ("duck", 3)]


def chances_of(rules, *rows):
    events = [he.GameStarted(players=("A", "B", "C", "D"))]
    for row in rows:
        events += [he.HandDealt(), he.ScoreReported(points=row)]
    return chances_data(adjudicate(as_game(events, rules)))


def test_chances_start_level_follow_the_totals_and_end_at_the_result():
    rows = [(0, 1, 5, 20), (0, 1, 5, 20), (13, 0, 0, 13)]
    start, first, second, end = chances_of("standard,target=50", *rows)["rows"]
    assert (start, end) == ([25] * 4, [0, 100, 0, 0])
    assert second[0] > first[0] > first[1] > first[2] > first[3] > second[3] > 0
    assert sum(second) == pytest.approx(100, abs=0.3)


def test_partners_have_one_line_and_those_who_tie_share_the_win():
    teams = chances_of("standard,teams=opposite,target=20", (0, 13, 1, 12))
    assert teams == {"sides": ("A & C", "B & D"), "rows": [[50, 50], [100, 0]]}
    tied = chances_of("standard,target=20,ties=shared", (0, 0, 1, 25))
    assert tied["rows"][-1] == [50, 50, 0, 0]


def test_there_is_no_graph_without_an_end_or_without_totals():
    assert chances_of("standard,target=none", (0, 1, 5, 20)) is None
    events = simulated("standard", 1, 2)
    unscored = [e for e in events if isinstance(e, he.GameStarted | he.HandDealt)]
    assert chances_data(adjudicate(as_game(unscored))) is None
    (played_on,) = games_of("A,B,C,D\n" + "0,1,5,20\n1,0,4,21\n" * 6)
    assert chances_data(adjudicate(played_on)) is None  # The target that was assumed is wrong.


def test_a_seat_is_sent_no_chances_beyond_its_hands():
    whole, cut = (adjudicate(as_game(simulated("standard", 3, hands))) for hands in (5, 2))
    sent = replay_data(whole, [1, 2], 0)["chances"]
    assert (sent, len(sent["rows"])) == (replay_data(cut, [1, 2], 0)["chances"], 3)


def test_themes_are_ranked_by_their_cost_and_only_reviewed_games_are_read(store, monkeypatch):
    game, _ = game_with_mistakes(store, "Ann", MISTAKES)
    store.new(["Ann", "Bob"])
    read, audited = [], players.audited
    monkeypatch.setattr(players, "audited", lambda *given: read.append(given[1]) or audited(*given))
    themes = players.costliest_themes(players.reviewed(store, "ann").mistakes)
    assert [each[:2] for each in themes] == [("duck", 7), ("exit", 5), ("general", 9)]
    assert read == [game]
    assert players.reviewed(store, "Ben").mistakes == []


def test_a_missed_position_comes_back_sooner_and_a_restart_forgets_nothing(store):
    game_with_mistakes(store, "Ann", MISTAKES)
    mistakes = right, missed, *new = players.reviewed(store, "Ann").mistakes
    Practice(store, {}).record(right, True, NOW)
    Practice(store, {}).record(missed, False, NOW)

    def queue(**later):
        return Practice(store, {}).queue(mistakes, NOW + timedelta(**later))

    assert queue(seconds=1) == [*new, missed]
    assert queue(hours=1) == [missed, *new]
    assert queue(days=1) == [missed, right, *new]
    answers = (True, True, True, True, False)
    dues = [Practice(store, {}).record(right, answer, NOW).due for answer in answers]
    assert [(due - NOW).days for due in dues] == [3, 7, 21, 21, 0]
    assert store.verify().ok


def test_a_merge_brings_the_progress_that_is_missing_and_keeps_our_own(store, tmp_path):
    game_with_mistakes(store, "Ann", MISTAKES)
    both, only_theirs, *_ = players.reviewed(store, "Ann").mistakes
    Practice(store, {}).record(both, False, NOW)
    ours = he.Store(tmp_path / "ours.db")
    ours.import_file(store.path)
    Practice(ours, {}).record(both, True, NOW)
    Practice(store, {}).record(only_theirs, False, NOW)
    ours.import_file(store.path)
    assert [Practice(ours, {}).progress(each).box for each in (both, only_theirs)] == [1, 0]


def test_a_viewer_practises_and_stores_nothing(store):
    game_with_mistakes(store, "Ann", MISTAKES[:1])
    before, unsaved = store.path.read_bytes(), {}
    with calling_as(lambda: Caller("viewer", "viewer-1")):
        mistakes = players.reviewed(store, "Ann").mistakes
        Practice(store, unsaved).record(mistakes[0], True, NOW)
        assert Practice(store, unsaved).queue(mistakes, NOW) == []
    assert store.path.read_bytes() == before


def test_a_choice_is_right_if_it_would_not_be_marked():
    game = adjudicate(next(he.read(FIXTURES / "demo" / "0-to-review.hearts")))
    move, play = (each for each in he.review(game.record.game, hand=1, seat=2).moves[:2])
    best = move.options[0].cards
    costs = [move.options[0].model_copy(update={"cost": cost}) for cost in (1.4, 1.5)]
    verdicts = [is_right(best, move.model_copy(update={"options": [each]}), game) for each in costs]
    assert verdicts == [True, False]
    lines = [".".join(["2", *best])]
    assert is_right(choice_in(lines, move), move.model_copy(update={"options": []}), game)
    assert (choice_in(["2C"], move), choice_in(lines, play)) == (None, None)
