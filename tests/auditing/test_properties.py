"""What must hold under every preset and variant."""

from collections import Counter

import pytest
from helpers import (
    ALL_RULES,
    any_rules,
    changed,
    codes,
    games_of,
    places,
    plays_of,
    seeds,
    seqs_of,
    simulated,
    without,
    without_deals,
)
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hearts_events as he
from hearts_events import audit, replay
from hearts_events.game.reducer import empty_table, evolve
from hearts_events.rules.cards import DECK
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

every_rules = pytest.mark.parametrize("rules", ALL_RULES)
few = settings(max_examples=max(3, settings.default.max_examples // 40))


@pytest.mark.sampled(one_in=5)
@pytest.mark.slow
@every_rules
@few
@given(seed=seeds)
def test_a_simulated_game_is_clean_and_survives_export(rules, seed):
    game = as_game(simulated(rules, seed))
    report = audit(game)
    assert (report.verdict, report.finished) == ("clean", True)
    assert games_of(export(game, "events").text)[0].events == game.events
    retyped = audit(games_of(export(game, "notation").text)[0])
    assert (retyped.findings, retyped.totals) == ([], report.totals)


@pytest.mark.sampled(one_in=5)
@every_rules
@few
@given(seed=seeds)
def test_no_card_is_lost_or_made(rules, seed):
    deck = Counter(set(DECK) - set(he.Rules.parse(rules).removed_cards))
    for state in list(replay(simulated(rules, seed, 2)))[1:]:
        played = [play.card for trick in state.tricks for play in trick.plays]
        on_table = [play.card for play in state.trick]
        held = [card for cards in state.hands for card in cards]
        assert Counter([*held, *played, *on_table, *state.dead]) == deck


def cards_only(rules, seed):
    return without(simulated(rules, seed, 1), he.ScoreReported, he.EndReported)


def with_a_revoke(events, choose):
    """The hand up to a seat that follows suit, which now plays another suit instead."""
    states = list(replay(events))
    chances = [
        (seq, card)
        for seq in seqs_of(events, he.CardPlayed)
        if states[seq - 1].trick and events[seq].card[1] == states[seq - 1].trick[0].card[1]
        for card in states[seq - 1].hands[events[seq].seat]
        if card[1] != events[seq].card[1]
    ]
    seq, card = choose(chances)
    return changed(events, seq, card=card)[: seq + 1], seq


def played_out(events):
    """The hand finished with legal cards."""
    while (state := list(replay(events))[-1]).legal:
        events = [*events, he.CardPlayed(seat=state.to_move, card=state.legal[0])]
    return events


@pytest.mark.sampled(one_in=5)
@pytest.mark.slow
@every_rules
@few
@given(seed=seeds, rng=st.randoms(use_true_random=True))
def test_one_revoke_is_one_finding_and_hiding_the_deal_accuses_no_other_play(rules, seed, rng):
    events, seq = with_a_revoke(cards_only(rules, seed), rng.choice)
    events = played_out(events)
    assert [(found.code, found.seq) for found in audit(events).findings] == [("revoke", seq)]
    for stop in (len(events), rng.randrange(seq, len(events))):
        blind = without(without_deals(events[: stop + 1]), he.CardsPassed)
        accused = [blind[found.seq] for found in audit(blind).findings]
        assert accused in ([], [events[seq]])


@pytest.mark.sampled(one_in=5)
@every_rules
@few
@given(seed=seeds, rng=st.randoms(use_true_random=True))
def test_one_slip_in_the_record_is_one_finding(rules, seed, rng):
    events = simulated(rules, seed, 1)
    seats, plays = len(events[0].players), seqs_of(events, he.CardPlayed)
    first, second = sorted(rng.sample(plays, 2))
    twice = changed(events, second, card=events[first].card)
    assert codes(audit(twice)) == codes(audit(without_deals(twice))) == ["duplicate-card"]

    # Where any pass is allowed and none is logged, one that is not shown could explain it.
    pass_is_known = seqs_of(events, he.CardsPassed) or "any" not in he.Rules.parse(rules).pass_cycle
    if events[first].seat != events[second].seat and pass_is_known:
        stolen = changed(events, first, card=events[second].card)
        assert [(f.code, f.seq) for f in audit(stolen).findings] == [("card-not-held", first)]

    hands = events[1].hands
    assert codes(audit(changed(events, 1, hands=(hands[0][1:], *hands[1:])))) == ["bad-deal"]

    (score,) = seqs_of(events, he.ScoreReported)
    wrong = (events[score].points[0] + 1, *events[score].points[1:])
    unended = without(events, he.EndReported)
    assert codes(audit(changed(unended, score, points=wrong, totals=wrong))) == ["wrong-score"]
    assert codes(audit(changed(unended, score, totals=wrong))) == ["wrong-total"]

    for seq in seqs_of(events, he.CardsPassed)[:1]:
        assert codes(audit(changed(events, seq, cards=events[seq].cards[:1] * 3))) == ["bad-pass"]
        astray = changed(events, seq, to=(events[seq].to + 1) % seats)
        assert codes(audit(astray)) == ["wrong-pass-direction"]


@settings(max_examples=3 * settings.default.max_examples)
@given(any_rules, st.integers(0, 30), st.integers(0, 51), st.booleans())
def test_a_lost_play_accuses_nobody_of_an_illegal_card(rules, seed, which, blind):
    events = simulated(rules, seed, 1)
    plays = seqs_of(events, he.CardPlayed)
    assume(which < len(plays))
    del events[plays[which]]
    report = audit(without_deals(events) if blind else events)
    assert codes(report) in ([], ["out-of-turn"])
    assert report.verdict != "clean"


@pytest.mark.slow
@settings(max_examples=3 * settings.default.max_examples)
@given(any_rules, st.integers(0, 30), st.randoms(use_true_random=True))
def test_nor_does_it_in_a_log_that_stops_or_names_no_seats(rules, seed, rng):
    events = simulated(rules, seed, 1)
    plays = seqs_of(events, he.CardPlayed)
    lost = rng.choice(plays)
    del events[lost]
    if rng.random() < 0.5:
        events = [he.CardPlayed(card=e.card) if e in plays_of([e]) else e for e in events]
        assert set(codes(audit(events))) <= {"out-of-turn", "card-not-held"}
    else:
        # Until the seats fall out of step, a lost card is just like a revoke.
        report = audit(events[: rng.randrange(lost, plays[-1] + 1)])
        assert "out-of-turn" not in codes(report) or codes(report) == ["out-of-turn"]


@settings(max_examples=3 * settings.default.max_examples)
@given(any_rules, st.integers(0, 30), st.integers(0, 7), st.booleans())
def test_a_lost_trick_accuses_nobody_of_an_illegal_card(rules, seed, trick, blind):
    events = simulated(rules, seed, 1)
    seats = len(events[0].players)
    start = seqs_of(events, he.CardPlayed)[trick * seats]
    del events[start : start + seats]
    assert codes(audit(without_deals(events) if blind else events)) in ([], ["out-of-turn"])


@given(any_rules, seeds, st.integers(0, 200))
def test_a_log_that_stops_is_unfinished_and_not_faulty(rules, seed, length):
    events = simulated(rules, seed, 3)[: length + 1]
    assert places(audit(events)) == places(audit(without_deals(events))) == []


@given(any_rules, seeds, st.integers(1, 110))
def test_an_unreadable_line_is_the_only_finding_wherever_it_falls(rules, seed, seq):
    events = simulated(rules, seed, 3)
    events[seq % (len(events) - 1) + 1] = he.LineUnreadable(text="smudge", why="smudged")
    assert codes(audit(events)) == ["unreadable"]


@given(any_rules, seeds, st.integers(0, 51))
def test_an_unseen_card_is_unchecked_and_accuses_nobody(rules, seed, which):
    events = simulated(rules, seed, 1)
    plays = seqs_of(events, he.CardPlayed)
    report = audit(changed(events, plays[which % len(plays)], card="??"))
    assert (report.verdict, report.hands[0].computed) == ("partial", None)


@given(any_rules, seeds)
def test_seats_that_are_left_out_are_derived(rules, seed):
    events = simulated(rules, seed, 2)
    seatless = [he.CardPlayed(card=e.card, at=e.at) if e in plays_of([e]) else e for e in events]
    assert (audit(seatless).verdict, audit(seatless).totals) == ("clean", audit(events).totals)


a_seat, a_card = st.integers(0, 6), st.sampled_from([*DECK, "??"])
some_cards = st.none() | st.lists(a_card, max_size=14)
a_row = st.none() | st.lists(st.none() | st.integers(-30, 120), min_size=2, max_size=6)
an_event = st.one_of(
    *[st.builds(he.CardPlayed, seat=st.none() | a_seat, card=a_card)] * 3,
    st.builds(he.HandDealt, hands=st.none() | st.lists(some_cards, max_size=6), dead=some_cards),
    st.builds(he.CardsPassed, seat=a_seat, to=a_seat, cards=some_cards),
    st.builds(he.CardExposed, seat=a_seat, card=a_card),
    st.builds(he.RestClaimed, seat=a_seat),
    st.builds(he.TrickReported, winner=a_seat),
    st.builds(he.ScoreReported, points=a_row, totals=a_row),
    st.builds(he.EndReported, winners=st.none() | st.lists(a_seat, max_size=3)),
    st.builds(he.MoonChosen, choice=st.just("subtract")),
    st.builds(he.TimeExpired, at=st.none() | st.datetimes()),
    st.builds(he.LineUnreadable, text=st.just("?"), why=st.just("?")),
)


@pytest.mark.slow
@settings(max_examples=3 * settings.default.max_examples)
@given(any_rules, st.integers(1, 120), st.lists(st.tuples(st.integers(1, 150), an_event)))
def test_no_sequence_of_events_makes_a_reducer_raise(rules, length, intruders):
    events = simulated(rules, 0, 2)[:length]
    for place, event in intruders:
        events.insert(place, event)
    parsed = he.Rules.parse(rules)
    state = empty_table(parsed)
    for event in events:
        state = evolve(parsed, state, event)
    states = list(replay(events))
    assert len(states) == len(events)
    assert (states, audit(events)) == (list(replay(events)), audit(events))
    keys = [found.key for found in audit(events).findings]
    assert len(keys) == len(set(keys))
    assert games_of(export(as_game(events), "notation").text)
