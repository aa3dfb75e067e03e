"""What a player types, beside the cards."""

import json

import pytest
from helpers import REVOKE

# The cards give North, East, South and West -4 2 14 4 and then 4 1 18 -7 in the first two hands.


def dispute(cli, typed):
    return json.loads(cli("show", REVOKE, "--against", typed, "--json").stdout)["dispute"]


@pytest.mark.parametrize(
    "form",
    [
        "-4 2 14 4; 0 3 {total} -3",
        "1 -4 2 14 4\n2 0 3 {total} -3",
        "Hand 1: -4, 2, 14, 4\nHand 2: 0, 3, {total}, -3",
        "1. -4 2 14 4\n2. 4 1 {points} -7",
        "-4 2 14 4; 4 1 {points} -7",
        "Hand 2: 0 3 {total} -3",
        "-4-2-14-4; 0-3-{total}--3",
        "Hand 1: -4 - 2 - 14 - 4\nHand 2: 4 - 1 - {points} - -7",
        "-4 2 14 4; - 3 {total} -3",
        "West,Nort,East,Sooth\n4,-4,2,14\n-7,4,1,{points}",
        "South: 14 {total}",
        "south\n14\n{points}",
        "South\n1 14\n2 {total}",
    ],
)
def test_right_numbers_agree_and_a_wrong_one_is_placed(form, cli):
    right = dispute(cli, form.format(total=32, points=18))
    assert (right["first_difference"], right["hands"][1]["agrees"]) == (None, True)
    assert dispute(cli, form.format(total=31, points=17))["first_difference"] == 2


def test_one_player_s_totals_with_no_name(cli):
    assert dispute(cli, "14\n32")["verdict"].endswith("The scores were taken to be South's.")
    assert dispute(cli, "71\n93")["verdict"].startswith("Cannot tell whose scores these are")


@pytest.mark.parametrize(
    "typed",
    ["South 51", "West 15; North -5; South 51; East 3", "-5-3-51-15", "-5 - 3 - 51 - 15"],
)
def test_final_totals(typed, cli):
    assert dispute(cli, typed)["verdict"] == "The cards give those totals after hand 4."
