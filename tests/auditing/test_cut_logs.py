"""A log may stop anywhere. That accuses nobody, and in mid-hand it is never clean."""

import pytest
from helpers import changed, codes, seqs_of, simulated, unchecked, without_deals

import hearts_events as he
from hearts_events.kernel.tape import tape_of
from hearts_events.running.bulk.passed import passed
from hearts_events.services.logs.games import adjudicate, as_game
from hearts_events.views.verdict import verdict_sentence


@pytest.mark.parametrize("rules", ["american", "three-player", "standard,pass_cycle=scatter"])
@pytest.mark.parametrize("hide", [list, without_deals])
def test_every_cut_of_a_legal_game(rules, hide):
    events = hide(simulated(rules, seed=1, hands=2))
    scores = seqs_of(events, he.ScoreReported)
    for last in range(1, len(events)):
        game = adjudicate(as_game(events[: last + 1]))
        is_between_hands = last in scores or last + 1 in scores
        assert game.findings == []
        assert ("end" in unchecked(game)) == (not is_between_hands)
        assert not any(entry.unread for entry in game.unchecked)


def test_the_kernel_passes_no_game_that_stops_in_a_hand():
    events = simulated(hands=2)
    scores = seqs_of(events, he.ScoreReported)
    for last in range(1, len(events)):
        game = as_game(events[: last + 1])
        if passed(game, tape_of(game.events[1:], len(game.players)), 0, 0):
            assert last in scores or last + 1 in scores
    assert passed(as_game(events), tape_of(events[1:], 4), 0, 0)


def from_a_console(events):
    game = as_game(events)
    return changed(game.events, 0, source_format="discovered")


@pytest.mark.parametrize("shown", [(13, 13), (13, 13, 5), (4, 4, 3, 3)])
def test_a_deal_that_was_being_printed_is_unchecked(shown):
    start, deal = simulated(hands=1)[:2]
    hands = tuple(cards[:size] for cards, size in zip(deal.hands, shown, strict=False))
    events = [start, he.HandDealt(hands=hands)]
    report = he.audit(from_a_console(events))
    assert (codes(report), unchecked(report)) == ([], ["deal", "end"])
    assert codes(he.audit(events)) == ["bad-deal"]
    assert codes(he.audit(from_a_console([*events, he.CardPlayed(card="2C")]))) == ["bad-deal"]


def test_a_pass_that_was_being_printed_is_unchecked():
    events = simulated(hands=1)
    events = changed(events, 3, cards=events[3].cards[:1])
    assert codes(he.audit(from_a_console(events[:4]))) == []
    assert codes(he.audit(from_a_console(events))) == ["bad-pass"]


def test_a_game_in_progress_is_described_calmly():
    assert verdict_sentence(he.audit(simulated(hands=2)[:70])).endswith(
        "the game is not over. Everything so far checks out, and hand 2 is not finished."
    )


def test_an_end_before_any_deal_is_listed():
    start, *events = simulated(hands=1)
    assert unchecked(he.audit([start, he.EndReported(winners=(1,)), *events])) == ["end"]
