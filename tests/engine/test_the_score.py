"""The same cards call for another play when the totals are different."""

import json

import pytest
from helpers import simulated

import hearts_events as he
from hearts_events.game.chances import chances_after, chances_before, usual_hand
from hearts_events.game.core.ending import Standing

# The player on the right is winning the trick with the top club, and the asker has no clubs.
POSITION = ("--holding", "QS 2S 3S 4S 5S 2D 3D 4D 2H 3H", "--taken", "0,1,1,0")
TRICK = ("--trick", "3C AC", "--gone", "2C 4C 5C 6C 7C 8C AH KH", "--rules", "american")


def advice(cli, totals):
    result = cli("advise", *POSITION, *TRICK, "--totals", totals, "--json")
    return json.loads(result.stdout)["options"]


def test_the_queen_ends_a_game_that_we_lead_and_is_held_back_in_one_that_we_do_not(cli):
    ahead, behind = advice(cli, "20,60,60,95"), advice(cli, "50,20,60,95")
    assert (ahead[0]["cards"], ahead[0]["win"]) == (["QS"], 1)
    (queen,) = (option for option in behind if option["cards"] == ["QS"])
    assert queen["win"] == 0 < behind[0]["win"]
    assert queen["points"] < behind[0]["points"] and queen["cost"] > 0


def test_points_decide_a_game_that_is_as_good_as_won(cli):
    assert advice(cli, "0,95,95,95")[0]["cards"] == ["QS"]


def test_totals_that_have_ended_the_game_are_refused(cli):
    result = cli("advise", *POSITION, *TRICK, "--totals", "20,60,60,104")
    assert (result.exit_code, "104 would have ended the game" in result.stderr) == (2, True)


@pytest.mark.parametrize("rules", ["openspiel", "american,hands=1", "american,target=none"])
def test_a_game_with_no_end_in_sight_is_played_for_points(rules):
    options = he.advise(simulated(rules, 0, 1)[:12], effort="quick")
    assert {option.win for option in options} == {None}
    assert [option.points for option in options] == sorted(option.points for option in options)


def test_chances_follow_the_totals_and_the_rules_of_the_end():
    table = he.Rules.parse("american").table
    usual = usual_hand(table)
    assert chances_before(table, Standing((0, 0, 0, 0)), usual) == [0.25] * 4
    early, late = (chances_before(table, Standing((n, *[n + 15] * 3)), usual) for n in (0, 80))
    assert 0.25 < early[0] < late[0] < 1
    assert chances_after(table, Standing((40, 50, 60, 90)), (13, 0, 0, 13), usual) == [0, 1, 0, 0]
    tied = chances_after(table, Standing((40, 53, 60, 90)), (13, 0, 0, 13), usual)
    assert 0 < tied[3] < tied[2] < tied[1] == tied[0] < 0.5
