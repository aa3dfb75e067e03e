"""The fixes that Adjudicate offers, and their words."""

import pytest
from helpers import REVOKE, games_of, small_game

from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import RefusedError
from hearts_events.explain.explaining import explained_report
from hearts_events.services.adjudicating.deciding import make_edit
from hearts_events.services.adjudicating.disputing import against_text
from hearts_events.services.adjudicating.fixes import after_deciding, fixes, problems
from hearts_events.views.replay.moments import placed_events

NAMES = "Hand,Ann,Bob,Cat,Dan\n1, 4, 13, 6, 3\n"
DEAL = "2C 5D 2H / 3C 6D QS / AC 7D 3H / 4C 4H 2S"
PLAY = "A: 2C 3C AC 4C; C: 7D 4H 5D 6D; C: 3H 2S 2H QS"


def audited(text, **options):
    return adjudicate(games_of(text, **options)[0])


def offered(game):
    return list(fixes(game, problems(explained_report(game))[0]))


@pytest.mark.parametrize(
    ("rows", "scores", "cell", "number"),
    [
        ("2, 0, l8, 5, 3\n3, 17, 2, 5, 2", "points", "l8", 18),
        ("2, 0, 1x, 5, 3\n3, 17, 2, 5, 2", None, "1x", 18),
        ("2, 0, lO, 5, 3\n3, 17, 2, 5, 2", "points", "lO", 18),  # 10 would not add up.
        ("2, 4, 3l, 11, 6\n3, 21, 33, 16, 8", "totals", "3l", 31),
    ],
)
def test_a_mistyped_cell_is_mended_and_its_row_kept(rows, scores, cell, number):
    game = audited(NAMES + rows, scores=scores)
    mend, drop = offered(game)
    assert mend.label == f"Change Bob's “{cell}” in hand 2 to {number}"
    assert drop.label == "Leave the line out, so that hand 2 has no score"
    report = explained_report(after_deciding(game, mend.fields))
    assert (report.findings, report.totals.official) == ([], [21, 33, 16, 8])


@pytest.mark.parametrize("row", ["2, O, l8, 5, 3", "2, 0, l8, 5, oops"])
def test_no_cell_is_guessed_when_two_are_unreadable(row):
    game = audited(NAMES + row + "\n3, 17, 2, 5, 2", scores="points")
    assert [fix.label[:18] for fix in offered(game)] == ["Leave the line out"]


def test_a_moon_that_was_not_awarded_is_no_miscount():
    assert [fix.label for fix in offered(audited(NAMES + "2, 0, 0, 26, 0\n3, 17, 2, 5, 2"))] == [
        "Cat shot the moon, which should give Ann 26, Bob 26, Cat 0 and Dan 26",
        "Nothing is wrong if there is no shooting the moon",
    ]


def test_a_slip_s_fix_names_the_card_and_the_trick():
    game = audited(small_game(DEAL, PLAY.replace("6D", "6H")))
    assert offered(game)[0].label == "Change B's 6♥ in trick 2 to 6♦"


def test_a_play_is_listed_and_refused_with_its_trick():
    game = audited(small_game(DEAL, PLAY))
    places = {words: address for address, words in placed_events(game, 1).items()}
    assert {"Trick 1: D plays 4♣ (4C)", "Trick 3: B plays Q♠ (QS)"} <= places.keys()
    with pytest.raises(RefusedError, match="“C plays 7♦” in trick 2 cannot be changed"):
        make_edit(game, "replace", str(places["Trick 2: C plays 7♦ (7D)"]), "1Z")


def test_totals_are_answered_in_totals():
    # The cards give North -4 and 4, and South 14 and 18.
    verdict = against_text(audited(REVOKE.read_text()), "-4 2 14 4; 13 3 19 -3").verdict
    assert verdict == (
        "They first part in hand 2: the player has North 13 and South 19 as the total after it, "
        "and the cards give 0 and 32."
    )
