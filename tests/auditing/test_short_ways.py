"""The short ways through plain hands and plain lines give what the general ways give."""

import json
from unittest.mock import patch

import pytest
from helpers import ALL_RULES, any_rules, changed, seeds, seqs_of, simulated
from hypothesis import given, settings
from hypothesis import strategies as st

import hearts_events as he
from hearts_events.api.games import as_game
from hearts_events.auditing import hand
from hearts_events.events import codec
from hearts_events.events.plain_lines import read_plain
from hearts_events.rules.cards import DECK


def with_trick_reports(events):
    states = list(he.replay(events))
    for seq in reversed(seqs_of(events, he.CardPlayed)):
        if not states[seq].trick:
            events.insert(seq + 1, he.TrickReported(winner=states[seq].tricks[-1].winner))
    return events


def slipped(events, rng):
    plays, seats = seqs_of(events, he.CardPlayed), len(events[0].players)
    kinds = (he.HandDealt, he.CardsPassed, he.CardPlayed, he.TrickReported)
    seq = rng.choice(seqs_of(events, rng.choice(kinds)) or plays)
    event, other = events[seq], events[rng.choice(plays)]
    if rng.random() < 0.2:
        return events[:seq] + [event] * rng.choice([0, 2]) + events[seq + 1 :]
    if isinstance(event, he.CardPlayed):
        own = [at for at in plays if events[at].seat == event.seat]
        at = rng.choice(rng.choice([own, own, plays, own[-1:]]))
        return changed(changed(events, seq, card=events[at].card), at, card=event.card)
    field, value = rng.choice(
        {
            he.CardsPassed: [
                ("to", rng.randrange(seats)),
                ("seat", rng.randrange(seats)),
                ("cards", rng.choice([None, (other.card,), tuple(rng.sample(DECK, 3))])),
            ],
            he.HandDealt: [("after_pass", True), ("dead", None), ("hands", None)],
            he.TrickReported: [("winner", rng.randrange(seats))],
        }[type(event)]
    )
    return changed(events, seq, **{field: value})


@settings(max_examples=8 * settings.default.max_examples)
@given(any_rules, st.integers(0, 3), st.randoms(use_true_random=True))
def test_the_short_way_through_a_hand_changes_no_report(rules, seed, rng):
    events = simulated(rules, seed, 2)
    events = with_trick_reports(events) if rng.random() < 0.3 else events
    events = slipped(events, rng) if rng.random() < 0.7 else events
    if rng.random() < 0.3:
        events = [he.CardPlayed(card=e.card) if type(e) is he.CardPlayed else e for e in events]
    others = ["opening=any_club", "broken_by=discard", "pass_cycle=any", "pass_cycle=hold"]
    others += ["points_on_first_trick=false,hearts_lead=when_broken", "hearts_trump=true"]
    game = as_game(events, rng.choice([None, rng.choice(others)]))
    report = he.audit(game)
    with patch.object(hand, "plain_hand", return_value=None):
        assert he.audit(game) == report


@pytest.mark.parametrize("rules", ALL_RULES[:8])
def test_a_legal_hand_that_is_all_shown_goes_the_short_way(rules):
    with patch.object(hand, "check_plays", side_effect=AssertionError("the long way")):
        assert he.audit(simulated(rules, 0, 4)).verdict == "clean"


@given(any_rules, seeds)
def test_plain_lines_are_the_general_ones(rules, seed):
    for event in simulated(rules, seed, 1):
        with patch.object(codec, "write_plain", return_value=None):
            line = codec.encode(event)
        assert codec.encode_all([event, codec.decode(line)]) == [line, line]
        assert codec.decode(line) == codec.event_from(json.loads(line)) == event


@settings(max_examples=8 * settings.default.max_examples)
@given(st.data(), st.text('0123456789-", []?cCQ\\', max_size=2), st.integers(0, 4))
def test_a_damaged_line_is_read_the_general_way_or_alike(data, inserted, cut):
    lines = [line for line in codec.encode_all(simulated(hands=1)) if read_plain(line)]
    line = data.draw(st.sampled_from(lines))
    at = data.draw(st.integers(20, len(line)))
    line = line[:at] + inserted + line[at + cut :]
    if event := read_plain(line):
        assert event == codec.event_from(json.loads(line))
        assert codec.encode(event) == line
