"""An idea is named only where both the cards and the play-outs show it.

The play-outs are written out here, so that no test depends on how the engine plays.
"""

import numpy as np
import pytest

import hearts_events as he
from hearts_events.engine.review.memory import read_memory
from hearts_events.engine.review.pasts import positions_for
from hearts_events.engine.review.reasons import reason
from hearts_events.engine.review.search import Estimate
from hearts_events.rules.cards import BIT, mask_of

NOBODY, ME, LEFT, ACROSS, RIGHT = range(-1, 4)
FULL = "2C 5C 9C 3D 4D 3S 4S QS AS 2H 7H JH AH"


def choice(cards, took="", shooter=NOBODY, wins=False, points=0, cost=None, win=None, often=1):
    """In this share of the deals it goes as given. In the rest, the seat takes nothing."""
    outcomes = np.array([[0, NOBODY, 0]] * 100)
    outcomes[: round(100 * often)] = mask_of(took.split()), shooter, wins
    chosen = tuple(BIT[card] for card in cards.split())
    return Estimate(chosen, points if cost is None else cost, points, win, 0, outcomes.T)


def why(holding, worse, better, rules="standard", **remembered):
    memory = read_memory(he.Rules.parse(rules), holding, **remembered)
    return reason(positions_for(memory, 0), worse, better)


def queen(cards, besides="", **more):
    return choice(cards, f"QS {besides}", points=17, **more)


def hearts(cards, besides="", **more):
    return choice(cards, f"4H 5H 6H {besides}", points=4, **more)


@pytest.mark.parametrize(
    ("holding", "trick", "worse", "better", "theme", "said"),
    [
        ("AH 3H 4D", "9H", hearts("AH", wins=True), "3H", "duck", "3♥ ducks under 9♥"),
        ("AH 3H 4D", "9H", hearts("AH"), "3H", "general", "You end with about 3.0 points in"),
        ("QS 3S 4D", "9C", queen("4D"), "QS", "unload", "This is a chance to get rid of the"),
        (
            "AD 2D 3C 4C 5C 6C 7H 8H 9H TH",
            "9S",
            hearts("2D", "AD"),
            "AD",
            "unload",
            "A♦ can go safely now",
        ),
        ("AD 2D 3C 4C 5C 6C 7H 8H 9H TH", "9S", hearts("2D"), "AD", "general", "You end with"),
        ("KS 3S 4D 5D", "9C", queen("3S"), "4D", "guard", "4♦ keeps 3♠ to guard K♠ against"),
        ("JS 3S 4D 5D", "9C", queen("3S"), "4D", "general", "You take the queen 100% of"),
        ("JS 3S 9D 8D", "", queen("9D"), "JS", "flush", "You hold no spade above the queen"),
        ("KS JS 9D 8D", "", queen("9D"), "JS", "general", "You take the queen"),
        ("KS 3S 9D", "", queen("KS", wins=True), "3S", "queen", "The queen is still out"),
        ("KD 3D 9C", "", hearts("KD", wins=True), "3D", "lead", "It is better to give up the"),
        (FULL[3:], "", hearts("3D", often=0.5), "AS", "general", "You end with about 1.5"),
        ("2D KD QD AC KC JS TS AH KH QH", "", hearts("2D"), "KD", "exit", "K♦ keeps 2♦ as an"),
        ("3D 4S 5S 6S 7S AH KH QH JH TH", "9C", hearts("7S"), "3D", "void", "3♦ is your last"),
    ],
)
def test_the_everyday_ideas(holding, trick, worse, better, theme, said):
    found = why(holding, worse, choice(better), trick=trick)
    assert (found.theme, found.text[: len(said)]) == (theme, said)


def test_a_stopper_is_named_with_the_player_who_may_shoot():
    worse = choice("AH", shooter=ACROSS, points=9)
    found = why("AH 3D 4D 5D", worse, choice("3D", "AH 2H"), trick="9C", taken="0,0,18,0")
    assert found == (
        "stopper",
        "The player across has every point so far, and 3♦ keeps A♥ as a stopper against a moon. "
        "An opponent shoots the moon 100% of the time after A♥, and 0% after 3♦.",
    )


def test_a_moon_that_is_a_small_part_of_the_loss_is_not_named():
    worse = queen("4D")
    worse.outcomes[:, :10] = [[0], [LEFT], [0]]
    assert "moon" not in why("QS 3S 4D", worse, choice("QS"), trick="9C").text


def test_going_for_a_moon_and_giving_it_up():
    ahead = {"taken": "18,0,0,0", "gone": "QS"}
    moon = choice("AD", "QS", ME, points=-26, cost=0)
    found = why("AD AH 2H 3C", choice("2H", "QS", points=9, cost=35), moon, **ahead)
    assert found.theme == "shoot"
    assert "queen" not in found.text
    hopeful = choice("AD", "4H 5H 6H 7H 8H 9H TH JH QH KH", points=3)
    hopeful.outcomes[1, :15] = ME
    assert why("AD AH 2H 3C", hopeful, choice("2H"), **ahead).theme == "give_up_moon"


def test_other_rules_name_their_own_cards_and_sides():
    jack = choice("AD", "JD", wins=True, points=-13, cost=0)
    found = why("AD 2D 3C", choice("2D", cost=13), jack, "standard+jd", trick="JD 3D 4D")
    assert found[0] == "bonus"
    assert found.text.startswith("A♦ can win this trick, with J♦ in it.")
    found = why("QS 3S 4D", queen("4D"), choice("QS"), "standard,teams=opposite", trick="9C")
    assert "Your side takes the queen 100% of the time" in found.text


@pytest.mark.parametrize(
    ("totals", "worse", "better", "said"),
    [
        ("60,40,70,95", "QS", "4D", "4♦ spares the player on your right"),
        ("40,60,70,95", "4D", "QS", "to end the game while you are ahead"),
        ("60,70,70,30", "4D", "QS", "and is the one to beat"),
    ],
)
def test_playing_to_the_score(totals, worse, better, said):
    choices = choice(worse, cost=5, win=0.1), choice(better, win=0.4)
    found = why("QS 4D 5D 6D", *choices, trick="3C 4C AC", taken="2,2,2,2", totals=totals)
    assert found.theme == "score"
    assert said in found.text
    assert "You win the game 10% of the time" in found.text


@pytest.mark.parametrize(
    ("worse", "better", "theme", "said"),
    [
        (queen("AH JH 9C"), "QS AS AH", "pass", "to keep Q♠ A♠ with only 2 lower spades"),
        (queen("QS AS 3S"), "QS AS AH", "guard", "so keep 3♠"),
        (hearts("QS 3D 5C"), "QS 3D 4D", "void", "Passing 3♦ 4♦ empties your diamonds"),
        (hearts("QS AS 2H"), "QS AS AH", "pass", "Keeping A♥ is likely to win you tricks"),
    ],
)
def test_passes(worse, better, theme, said):
    found = why(FULL, worse, choice(better), to="left")
    assert found.theme == theme
    assert said in found.text


def test_a_reason_admits_that_the_better_card_risks_a_moon():
    holding = "AD 2D 3C 4C 5C 6C 7H 8H 9H TH"
    found = why(holding, hearts("2D", "AD"), choice("AD", shooter=RIGHT, often=0.2), trick="9S")
    assert found.text.startswith("A♦ can go now")
    assert "shoots the moon 0% of the time after 2♦, and 20% after A♦, but that risk" in found.text
