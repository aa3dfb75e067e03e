"""What a player reads about a game and about each decision."""

import pickle

import pytest
from helpers import REVOKE, audit_text, games_of

import hearts_events as he
from hearts_events.advice import joined, remedy_of, without_advice
from hearts_events.explain.explaining import explained_report
from hearts_events.services.adjudicating import fixes
from hearts_events.services.adjudicating.deciding import make_event, stated_score
from hearts_events.services.keeping.appending import append_once
from hearts_events.services.keeping.store import audited
from hearts_events.services.logs.games import adjudicate
from hearts_events.services.table import live_game
from hearts_events.views.effects import result_change
from hearts_events.views.verdict import outcome, verdict_sentence

POINTS = "Ann,Bob,Cy,Di\n4,13,6,3\n0,8,5,3\n17,2,5,2\n1,20,0,5"
TOTALS = "Ann,Bob,Cy,Di\n4,13,6,3\n4,21,11,6\n21,23,16,8\n22,43,16,13"


def game_of(text, rules="american,target=40"):
    return adjudicate(games_of(text, rules=rules)[0])


def corrected(game, hand, points):
    return fixes.after_deciding(game, stated_score(game, hand, points, anyway=True))


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        (POINTS, "Bob's hand 2 changes from 8 to 18"),
        (TOTALS, "Bob's hand 2 changes from 8 to 18; the totals follow"),
    ],
)
def test_one_corrected_hand_is_one_sentence(sheet, said):
    before = game_of(sheet)
    after = explained_report(corrected(before, 2, (0, 18, 5, 3)))
    assert before.findings[0].message == "hand 2: the scores add up to 16, not 26"
    assert after.decisions[0].summary == said
    assert (
        result_change(explained_report(before), after)
        == "Di still wins. Bob's total goes from 43 to 53."
    )
    assert verdict_sentence(after).startswith(
        "Di won with 13 after 4 hands, ahead of Cy 16, Ann 22 and Bob 53. Every hand adds up"
    )


def test_a_hand_after_the_end_is_not_counted_in_the_result():
    report = audit_text(POINTS.replace("0,8", "0,18"), rules="american,target=30")
    assert outcome(report).startswith("Ann won with 4 after 2 hands")


@pytest.mark.parametrize("sheet", [POINTS.replace("0,8", "0,l8"), TOTALS.replace("4,21", "4,3l")])
def test_a_corrected_unreadable_row_loses_its_finding(sheet):
    after = corrected(game_of(sheet), 2, (0, 18, 5, 3))
    assert "unreadable" not in [found.code for found in after.findings]
    assert explained_report(after).hands[1].official == [0, 18, 5, 3]


def test_a_repair_promises_no_winner_that_an_assumed_target_cannot_give():
    rows = ["23,1,1,1"] * 4 + ["3,2,4,7", "0,13,12,1"]
    report = audit_text("\n".join(["Ann,Bob,Cy,Di", *rows]))
    assert "if the game was played to 100" in report.repair_outlook
    assert "won with" not in verdict_sentence(report)


def test_every_fix_that_is_offered_settles_its_problem():
    miscounted = REVOKE.read_text().replace("Totals: -5 3 51", "Totals: -4 3 51")
    games = [game_of(POINTS), game_of(TOTALS), game_of(miscounted, None)]
    offered = [
        (g, p, fix)
        for g in games
        for p in fixes.problems(explained_report(g))
        for fix in fixes.fixes(g, p)
    ]
    assert {problem.first.code for _, problem, _ in offered} == {"impossible-score", "wrong-score"}
    for game, problem, fix in offered:
        left = fixes.after_deciding(game, fix.fields).findings
        assert problem.first.key not in [found.key for found in left]


def test_a_struck_row_is_told_with_its_own_hand(store):
    game = store.new(["Ann", "Bob", "Cy", "Di"])
    for points in ((4, 13, 6, 3), (0, 18, 5, 3)):
        store.append(game, live_game.score(audited(store, game), points, None, False))
    report = store.append(game, live_game.undo(audited(store, game))).after
    assert report.decisions[0].summary == "Hand 2 is struck out (Ann 0, Bob 18, Cy 5 and Di 3)"
    with pytest.raises(he.RefusedError, match="nothing to claim"):
        live_game.claim(audited(store, game), 0)


def test_a_write_that_arrives_twice_is_stored_once_and_a_stale_one_not_at_all(store):
    game = store.new(["Ann", "Bob", "Cy", "Di"])

    def row(*points):
        return lambda seen: live_game.score(seen, points, None, False)

    assert [append_once(store, game, 1, row(4, 13, 6, 3)).length for _ in range(2)] == [3, 3]
    with pytest.raises(he.ConflictError):
        append_once(store, game, 1, row(0, 18, 5, 3))
    archive = [make_event("game_archived", by="Dee", reason="Done")]
    assert [append_once(store, game, 3, lambda _: archive).length for _ in range(2)] == [4, 4]


def test_a_note_carries_its_remedy_to_a_worker_and_back():
    (note,) = pickle.loads(pickle.dumps(games_of(TOTALS)[0].messages))
    assert (
        str(joined("file: ", note)) == "file: read as running totals; --scores points changes that"
    )
    assert without_advice(joined("file: ", note, ".")) == "file: read as running totals."
    assert remedy_of(joined("file: ", note)) == {"scores": "points"}
