"""Findings about cards, on hands small enough to check by eye."""

import json

import pytest
from helpers import (
    FIXTURES,
    audit_text,
    changed,
    codes,
    hidden,
    places,
    seqs_of,
    simulated,
    small_game,
    unchecked,
    without,
    without_deals,
)

import hearts_events as he
from hearts_events import audit

DEAL = "2C 5D 2H / 3C 6D QS / AC 7D 3H / 4C 4H 2S"
LEGAL = "A: 2C 3C AC 4C; C: 7D 4H 5D 6D; C: 3H 2S 2H QS"


@pytest.mark.parametrize("name", ["revoke.hearts", "revoke.jsonl"])
def test_the_example_game(name):
    expected = json.loads((FIXTURES / "examples" / "revoke.expected.json").read_text())
    (game,) = he.read(FIXTURES / "examples" / name)
    report = audit(game)
    assert [hand.computed for hand in report.hands] == expected["computed"]
    assert (report.totals.official, report.winners) == (expected["totals"], expected["winners"])
    fields = set(expected["findings"][0])
    assert [found.model_dump(include=fields) for found in report.findings] == expected["findings"]
    assert report.findings[0].evidence == ["6D", "9D", "JD"]


def test_all_plays_with_no_deal_and_no_pass_due_is_clean():
    assert audit_text(hidden(small_game(DEAL, LEGAL))).verdict == "clean"


@pytest.mark.parametrize("show", [str, hidden])
@pytest.mark.parametrize(
    ("play", "place", "evidence", "legal_if"),
    [
        (
            "B: 3C AC 4C 2C; C: 7D 4H 5D 6D; C: 3H 2S 2H QS",
            ("wrong-opening", 1, 1, 1),
            ["2C"],
            {"opening": "any_card"},
        ),
        (
            "A: 2C 3C AC 4C; C: 3H 4H 2H QS; D: 2S 5D 6D 7D",
            ("early-point-lead", 1, 2, 2),
            ["7D"],
            {"hearts_lead": "after_first_trick"},
        ),
        ("A: 2C QS AC 4C; C: 7D 4H 5D 6D; C: 3H 2S 2H 3C", ("revoke", 1, 1, 1), ["3C"], None),
        ("A: 2C C AC B 3C 4C; C: 7D 4H 5D 6D; C: 3H 2S 2H QS", ("out-of-turn", 1, 1, 2), [], None),
        ("A: 2C 3C AC 4C; A: 5D 6D 7D 4H; C: 3H 2S 2H QS", ("out-of-turn", 1, 2, 0), [], None),
    ],
)
def test_an_illegal_play_is_one_finding_with_its_proof(show, play, place, evidence, legal_if):
    report = audit_text(show(small_game(DEAL, play)))
    assert places(report) == [place]
    assert (report.findings[0].evidence, report.findings[0].legal_if) == (evidence, legal_if)


def test_a_duplicate_with_no_deal_names_both_plays_and_blames_neither():
    report = audit_text(hidden(small_game(DEAL, LEGAL.replace("QS", "6D"))))
    assert places(report) == [("duplicate-card", 1, 3, None)]
    assert "in trick 2" in report.findings[0].message
    assert (report.hands[0].computed, report.totals.computed) == (None, None)


def test_a_discard_is_unchecked_while_the_rest_of_the_hand_is_unknown():
    report = audit_text(hidden(small_game(DEAL, "A: 2C 3C AC 4C; C: 7D 4H")))
    assert (report.verdict, unchecked(report)) == ("partial", ["play", "end"])


def test_an_unseen_card_may_have_broken_hearts():
    report = audit_text(small_game(DEAL, "A: 2C 3C AC ??; C: 3H 4H 2H QS; D: 2S 5D 6D 7D"))
    assert (report.findings, report.verdict) == ([], "partial")


def test_a_misawarded_trick_lets_either_seat_lead_and_causes_the_wrong_score():
    play = "A: 2C 3C AC 4C; C: 7D 4H 5D 6D; Won: A; A: 2H QS 3H 2S; Score: 1 0 15 0"
    report = audit_text(small_game(DEAL, play))
    assert codes(report) == ["wrong-trick-winner", "wrong-score"]
    assert report.findings[1].caused_by == report.findings[0].key


def test_hearts_are_trumps_and_a_dead_queen_leaves_a_moon_of_20():
    text = """Players: A, B
        Rules: two-player
        Deal A: 2C 4C 6C 8C TC QC AC 2D 4D 6D 8D TD QD
        Deal B: 2H 4H 6H 8H TH QH AH 2S 4S 6S 8S TS AS
        A: 2C 2H
        B: 4H 4C
        B: 6H 6C
        B: 8H 8C
        B: TH TC
        B: QH QC
        B: AH AC
        Score: 20 0"""
    report = audit_text(text)
    assert (report.verdict, report.hands[0].computed) == ("clean", [20, 0])


def test_an_unlogged_pass_is_unchecked_unless_the_plays_match_the_deal():
    passed = without(simulated("standard", 1, 1), he.CardsPassed)
    assert (codes(audit(passed)), unchecked(audit(passed))) == ([], ["pass"])
    held = changed(simulated("standard,pass_cycle=hold", 1, 1), 0, rules="standard")
    assert places(audit(held)) == [("wrong-pass-direction", 1, None, None)]
    assert audit(without_deals(held)).verdict == "partial"


def test_a_pass_on_a_hold_hand_is_the_whole_table_s():
    events = changed(simulated("standard", 1, 1), 0, rules="standard,pass_cycle=hold")
    assert places(audit(events)) == [("wrong-pass-direction", 1, None, None)]


def test_a_card_just_received_cannot_be_passed_on():
    events = simulated("standard", 1, 1)
    first, second = seqs_of(events, he.CardsPassed)[:2]
    events = changed(events, second, cards=(events[first].cards[0], *events[second].cards[1:]))
    assert places(audit(events)) == [("bad-pass", 1, None, 1)]


def test_hidden_hands_and_passes_still_give_a_score():
    events = simulated("standard", 1, 1)
    expected = events[-1].points
    events = changed(events, 1, hands=(events[1].hands[0], None, None, None))
    for seq in seqs_of(events, he.CardsPassed)[1:]:
        events = changed(events, seq, cards=None)
    report = audit(events)
    assert (codes(report), unchecked(report)) == ([], ["pass"])
    assert tuple(report.hands[0].computed) == expected


def test_a_hand_that_lacks_a_trick_without_points_is_not_clean():
    deal = "2C 5D 2D 2H / 3C 6D 3D QS / AC 7D 8D 3H / 4C 4D 9D 2S"
    plays = "A: 2C 3C AC 4C; C: 7D 4D 5D 6D; C: 8D 9D 2D 3D; Score: 0 0 0 0"
    assert unchecked(audit_text(small_game(deal, plays, "QS=0,2H=0,3H=0"))) == ["play"]


def test_several_lost_plays_accuse_nobody_of_an_illegal_card():
    for seed in range(10):
        events = simulated(seed=seed, hands=1)
        leads = seqs_of(events, he.CardPlayed)[::4]
        kept = [event for seq, event in enumerate(events) if seq not in leads]
        assert codes(audit(kept)) == ["out-of-turn"]
