"""A grade owes nothing to what its player could not know."""

import pytest
from helpers import REVOKE, changed, seqs_of, simulated, without, without_deals

import hearts_events as he

RULES = [
    "american",
    "three-player,removed_cards=none,kitty=first_trick",
    "two-player",
    "american,pass_cycle=scatter,teams=opposite,broken_by=discard",
]


def grades(events, seat=None):
    return he.review(events, seat=seat, effort="quick").moves


def as_seen_by(events, seat):
    def hide(event):
        if isinstance(event, he.HandDealt):
            own = [cards if s == seat else None for s, cards in enumerate(event.hands)]
            return he.HandDealt(hands=own)
        is_secret = isinstance(event, he.CardsPassed) and seat not in (event.seat, event.to)
        return event.model_copy(update={"cards": None}) if is_secret else event

    return list(map(hide, events))


@pytest.mark.parametrize("rules", RULES)
def test_hiding_the_other_hands_or_cutting_the_log_changes_no_grade(rules):
    events = simulated(rules, 2, 1)
    whole = grades(events, 1)
    assert "ungraded" not in [move.grade for move in whole]
    assert grades(as_seen_by(events, 1), 1) == whole
    for kept in (1, 2, 7):
        cut = whole[kept].seq + 1
        assert (
            grades(events[:cut], 1) == grades(as_seen_by(events, 1)[:cut], 1) == whole[: kept + 1]
        )


def test_a_log_with_no_deal_is_graded_from_the_cards_that_each_seat_went_on_to_play():
    events = simulated("american,pass_cycle=hold", 4, 1)
    assert grades(without_deals(events), 2) == grades(events, 2)


def test_only_the_seats_whose_cards_are_known_are_graded():
    events = as_seen_by(simulated("american", 4, 1), 1)[:22]
    assert {move.seat for move in grades(events) if move.grade != "ungraded"} == {1}
    assert "does not show all" in next(move.reason for move in grades(events, 0))


def test_an_illegal_card_is_ungraded_and_derails_nothing():
    moves = he.review(next(he.read(REVOKE)), hand=1, effort="quick").moves
    assert [(m.trick, m.seat, m.cards) for m in moves if m.loss is None] == [(6, 0, ["QS"])]
    assert len(moves) == 4 + 52


def test_a_damaged_record_is_ungraded_from_the_damage_on():
    events = simulated("american,pass_cycle=hold", 4, 1)
    seq = seqs_of(events, he.CardPlayed)[21]
    moves = grades(without(changed(events, seq, card="??"), he.ScoreReported))
    assert all(m.loss is None for m in moves if m.seq >= seq)
    assert all(m.loss is not None for m in moves if m.seq < seq and m.seat != events[seq].seat)


def test_advice_is_what_the_review_later_goes_by():
    events = simulated("american", 5, 1)
    passed, *_, played = grades(events[:16], 2)
    assert he.advise(events[: played.seq], effort="quick")[0].points == played.options[0].points
    advised = he.advise(events[:2], seat=2, effort="quick")
    assert (len(advised[0].cards), passed.kind) == (3, "pass")
    assert advised == he.advise(events[: passed.seq], effort="quick")
    with pytest.raises(he.RefusedError, match="South is to move, not North"):
        he.advise(events[: played.seq], seat="North")
    with pytest.raises(he.RefusedError, match="no hand is under way"):
        he.advise(events)
