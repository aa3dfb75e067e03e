"""What a seat had seen: in Python, in a terminal and in the frames for the browser."""

import json
import pickle
from dataclasses import asdict, replace

import pytest
from helpers import any_rules, games_of, hidden, seeds, seqs_of, simulated, small_game
from hypothesis import given
from hypothesis import strategies as st

import hearts_events as he
from hearts_events.rules.cards import DECK
from hearts_events.services.logs.games import adjudicate, as_game
from hearts_events.views.replay.frames import hand_frames
from hearts_events.views.replay.lines import other_line

DEAL = "2C 5D 2H / 3C 6D QS / AC 7D AH / 4C 4H 2S"
PLAY = "A: 2C 3C AC 4C; C: 7D 4H 5D 6D; C: AH 2S 2H QS"
PASSING = "pass_cycle=left,pass_size=1"
PASSES = "Pass A to B: 5D; Pass B to C: 6D; Pass C to D: 7D; Pass D to A: 4H"


def game_of(text):
    return games_of(text)[0]


def views(text, seat):
    """From the deal on."""
    return [state.seen_by(seat) for state in he.replay(game_of(text))][1:]


def frames(events, seat):
    return hand_frames(adjudicate(as_game(events)), 1, seat)["frames"]


def with_other_hidden_cards(events, seat, rules, rng):
    """The same events, but the cards that the seat has not seen have changed places."""
    seen = set(events[1].hands[seat])
    for event in events:
        if isinstance(event, he.CardPlayed | he.CardExposed):
            seen.add(event.card)
        elif isinstance(event, he.CardsPassed) and event.to == seat:
            has_passed = any(isinstance(e, he.CardsPassed) and e.seat == seat for e in events)
            seen.update(event.cards if has_passed else ())
    unseen = [card for card in DECK if card not in seen and card not in rules.removed_cards]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def swapped(cards):
        return cards and tuple(swap.get(card, card) for card in cards)

    def changed(event):
        if isinstance(event, he.HandDealt):
            hands = tuple(map(swapped, event.hands))
            return event.model_copy(update={"hands": hands, "dead": swapped(event.dead)})
        if isinstance(event, he.CardsPassed):
            return event.model_copy(update={"cards": swapped(event.cards)})
        return event

    return [changed(event) for event in events]


@given(any_rules, seeds, st.data(), st.randoms(use_true_random=False))
def test_a_view_is_the_same_whatever_others_hold_and_whatever_happens_later(name, seed, data, rng):
    rules, events = he.Rules.parse(name), simulated(name, seed, 1)
    seat = data.draw(st.integers(0, rules.players - 1))
    last_play = seqs_of(events, he.CardPlayed)[-1]
    now = data.draw(st.integers(1, rules.players + 3) | st.integers(1, last_play - 1))
    past, future = events[: now + 1], events[now + 1 : last_play + 1]
    other_past = with_other_hidden_cards(past, seat, rules, rng)
    others_hidden = tuple(cards if s == seat else None for s, cards in enumerate(past[1].hands))
    one_hand = [past[0], past[1].model_copy(update={"hands": others_hidden}), *past[2:]]

    def view(log):
        return list(he.replay(log))[now].seen_by(seat), frames(log, seat)[now - 1]

    expected = view(events)
    assert view(past) == expected
    assert view(other_past) == expected
    assert view(other_past + rng.sample(future, len(future))) == expected
    assert view(one_hand + future) == expected


@given(any_rules, seeds)
def test_in_play_a_seat_sees_its_whole_hand_and_its_legal_cards(name, seed):
    for state in he.replay(simulated(name, seed, 1)):
        if state.trick:
            seen = state.seen_by(seat := state.to_move)
            assert (seen.hands[seat], seen.legal) == (state.hands[seat], state.legal)


def test_cards_received_stay_face_down_until_the_seat_has_passed():
    dealt, received, passed, *_ = views(small_game(DEAL, PASSES, PASSING), 1)
    assert (dealt.hands[1], dealt.hidden) == (("3C", "6D", "QS"), (3, 0, 3, 3))
    assert (received.hands[1], received.hidden) == (("3C", "6D", "QS"), (2, 1, 3, 3))
    assert received.description == "A passes unseen cards to B"
    assert (passed.hands[1], passed.hidden) == (("3C", "5D", "QS"), (2, 0, 4, 3))
    assert passed.description == "B passes 6♦ to C"


def test_only_the_opener_knows_who_opens_and_only_after_the_pass():
    text = small_game(DEAL, PASSES, PASSING)
    assert [(seen.to_move, seen.legal) for seen in views(text, 0)] == [
        *[(None, ())] * 4,
        (0, ("2C",)),
    ]
    assert views(text, 1)[-1].to_move is None


def test_a_seat_whose_own_pass_is_hidden_is_sure_only_of_what_it_received():
    seen = views(small_game(DEAL, PASSES.replace("C: 6D", "C: ?"), PASSING), 1)[-1]
    assert (seen.hands[1], seen.hidden) == (("5D",), (3, 2, 3, 3))


def test_a_seat_whose_own_pass_is_lost_is_sure_only_of_what_it_received():
    events = PASSES.replace("Pass B to C: 6D; ", "") + "; A: 2C"
    assert views(small_game(DEAL, events, PASSING), 1)[-1].hands[1] == ("5D",)


def test_after_a_pass_that_the_log_leaves_out_a_seat_sees_the_cards_that_it_plays():
    seen = views(small_game(DEAL, "A: 2C 3C AC 4C; C: 6D 7D 4H 5D", PASSING), 2)
    assert [state.hands[2] for state in seen[:2]] == [("AC", "7D", "AH"), ("AC", "6D")]


def test_an_exposed_ace_is_face_up_until_it_is_played():
    events = list(game_of(small_game(DEAL, PLAY, "exposed_ace_doubles=true")).events)
    events.insert(2, he.CardExposed(seat=2, card="AH"))
    seen = [state.seen_by(0).hands[2] for state in he.replay(events)][1:]
    assert seen == [(), *[("AH",)] * 9, *[()] * 4]


def test_with_no_deal_a_seat_still_sees_its_own_cards_and_no_others():
    seen = views(hidden(small_game(DEAL, PLAY)), 0)
    assert seen[0].hands[0] == ("2C", "5D", "2H")
    assert {state.hands[1:] for state in seen} == {((),) * 3}


def test_a_spade_from_a_hidden_hand_does_not_break_hearts():
    rules = "players=2,broken_by=discard,opening=any_card"
    text = small_game("2S 5D 2H / 3S 6D 3H", "A: 2S 3S", rules, "A B")
    assert views(text, 1)[-1].legal == ("6D",)


def test_an_unreadable_line_is_not_quoted_to_a_seat(cli, saved):
    text = small_game(DEAL, PLAY).replace("Deal B: 3C 6D QS", "Deal B: 3C 6X QS")
    (step,) = seqs_of(game_of(text).events, he.LineUnreadable)
    replay = ("replay", saved(text, "typo.hearts"), "--step", step)
    assert "6X" in cli(*replay).stdout
    for shown in (
        cli(*replay, "--seat", "A").stdout,
        cli(*replay, "--seat", "A", "--json").stdout,
        json.dumps(frames(game_of(text), 0)),
    ):
        assert "A line cannot be read" in shown
        assert "6X" not in shown


def test_a_seats_frames_do_not_tell_that_another_seats_card_was_forced():
    game = game_of(small_game(DEAL, PLAY))
    forced = [frame["text"] for frame in frames(game, 1) if "Forced" in frame["marks"]]
    assert forced == ["B plays 3♣", "B plays 6♦"]


def test_a_seat_s_line_is_played_on_made_up_cards_and_tells_nothing_of_the_real_ones():
    text = small_game(DEAL, PLAY)
    lines = [other_line(adjudicate(game_of(log)), "6", ["2S"], 3) for log in (text, hidden(text))]
    assert lines[0] == lines[1]
    assert (lines[0]["cards"][0], lines[0]["real"], lines[0]["imagined"]) == ("2S", None, True)
    assert other_line(adjudicate(game_of(text)), "6", ["2S"], seat=0)["frames"] == []


def test_a_seat_is_told_the_real_score_once_its_line_is_played_out():
    game = adjudicate(game_of(small_game(DEAL, PLAY, "moon=none")))
    line = other_line(game, "6", ["2S"], 3)
    while not line["frames"][-1]["lineOver"]:
        assert line["real"] is None
        line = other_line(game, "6", [*line["cards"], line["frames"][-1]["legal"][0]], 3)
    assert line["real"] == (0, 0, 16, 0)  # C took three hearts and the queen.


@pytest.mark.parametrize("copy", [replace, lambda state: pickle.loads(pickle.dumps(state))])
def test_a_copy_of_a_state_gives_the_same_view(copy):
    state = list(he.replay(game_of(small_game(DEAL, PASSES, PASSING))))[2]
    assert copy(state) == state
    assert copy(state).seen_by(1) == state.seen_by(1) == state.seen_by(1).seen_by(1)
    assert state.seen_by(1).seen_by(3).hands == ((),) * 4


def test_a_state_built_from_its_fields_still_hides_other_hands():
    state = list(he.replay(game_of(small_game(DEAL, PLAY))))[1]
    rebuilt = he.State(**asdict(state))
    assert rebuilt == state
    assert rebuilt.seen_by(0).hands == (("2C", "5D", "2H"), (), (), ())
