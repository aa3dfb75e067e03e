"""An adapter over OpenSpiel, an engine that we did not write, passes under each parameter."""

import pytest
from helpers import IS_LONG_RUN

import hearts_events as he

pyspiel = pytest.importorskip("pyspiel")

OURS = {
    "pass_cards": "pass_cycle=hold",
    "no_pts_on_first_trick": "points_on_first_trick=true",
    "can_lead_any_club": "opening=any_club",
    "must_break_hearts": "hearts_lead=any_time",
    "qs_breaks_hearts": "broken_by=heart",
    "can_lead_hearts_instead_of_qs": "heart_instead_of_queen=true",
    "jd_bonus": "JD=-10",
    "avoid_all_tricks_bonus": "no_trick_points=-5",
}
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
NO_PASS = 0


def adapter(flipped):
    defaults = pyspiel.load_game("hearts").get_parameters()
    assert set(defaults) == set(OURS)
    game = pyspiel.load_game("hearts", {name: not defaults[name] for name in flipped})

    def answer(case):
        if "hands" not in case:  # It plays single hands.
            return None
        state = game.new_initial_state()
        state.apply_action(NO_PASS)
        dealt = [card for cards in zip(*case["hands"], strict=True) for card in cards]
        for card in [*dealt, *(card for _, card in case["plays"])]:
            state.apply_action_with_legality_check(DECK.index(card))
        if case["ask"] == "legal":
            return [DECK[action] for action in state.legal_actions()]
        if case["ask"] == "turn":
            return state.current_player()
        return [26 - value for value in state.returns()]

    return answer


@pytest.mark.parametrize("flipped", [(), tuple(OURS), *((name,) for name in OURS if IS_LONG_RUN)])
def test_it_passes(flipped):
    result = he.conform(adapter(flipped), ",".join(["openspiel", *map(OURS.get, flipped)]))
    assert (result.verdict, result.failures) == ("passed", [])
    assert all(kind.right == kind.cases > 100 for kind in result.kinds[:3])


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(OURS) - {"pass_cards"}))
def test_a_parameter_that_the_rules_do_not_mention_is_found(name):
    result = he.conform(adapter([name]), "openspiel")
    assert result.verdict == "failed"
    explained = he.Rules.parse("openspiel").amend(result.failures[0].right_if)
    # The two differ only in a lead to the first trick, which is a club here.
    due = OURS[name].replace("any_time", "after_first_trick")
    assert explained == he.Rules.parse(f"openspiel,{due}")
