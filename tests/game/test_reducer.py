"""The audit and the replay run one reducer, and so must agree."""

from unittest.mock import patch

from helpers import any_rules, changed, seqs_of, simulated
from hypothesis import given
from hypothesis import strategies as st

import hearts_events as he
from hearts_events.auditing import play as hand_fold


@given(any_rules, st.integers(0, 3), st.data())
def test_a_card_is_legal_exactly_when_playing_it_gives_no_finding(rules, seed, data):
    events = simulated(rules, seed, 1)
    plays = seqs_of(events, he.CardPlayed)
    seq = data.draw(st.sampled_from(plays[:8]) | st.sampled_from(plays))
    *_, state = he.replay(events[:seq])
    seat = events[seq].seat
    if state.to_move is None:  # Any seat may open.
        state = list(he.replay(events[: seq + 1]))[-2]
    assert state.to_move == seat
    for card in state.hands[seat]:
        findings = he.audit([*events[:seq], he.CardPlayed(seat=seat, card=card)]).findings
        assert (card in state.legal) == (not findings), card


def test_with_no_deal_the_replay_bars_the_opening_that_the_audit_reports():
    events = [
        he.GameStarted(players=tuple("ABCD")),
        he.HandDealt(),
        he.CardPlayed(seat=0, card="5C"),
    ]
    assert [found.code for found in he.audit(events).findings] == ["wrong-opening"]
    assert "5C" not in list(he.replay(events))[1].legal


def test_a_clean_audit_plays_every_card_through_the_reducer():
    with patch.object(hand_fold, "play_card", wraps=hand_fold.play_card) as play_card:
        assert he.audit(simulated("standard", 0, 2)).verdict == "clean"
    assert play_card.call_count == 104


def test_every_seat_holds_a_full_hand_after_passes_that_are_hidden():
    events = simulated("standard", 0, 1)
    passes = seqs_of(events, he.CardsPassed)
    for seq in passes[1:]:
        events = changed(events, seq, cards=None)
    for log in (events, events[: passes[-1] + 1]):
        state = list(he.replay(log))[passes[-1]]
        assert [len(h) + n for h, n in zip(state.hands, state.hidden, strict=True)] == [13] * 4
