"""Textbook positions, whose right answers any guide to the game gives."""

import json

import pytest
from helpers import FIXTURES, games_of, simulated, small_game

import hearts_events as he
from hearts_events.engine.review import grading
from hearts_events.engine.review.search import weigh
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.rules.presets import PRESETS

DEAL = (
    "2C 3C 4C 2D 3D 4D 2S 3S 4S 2H 3H 4H 5H / 5C 6C 7C 5D 6D 7D QS 5S 6S 6H 7H 8H 9H /"
    "8C 9C TC 8D 9D TD AS KS 7S TH JH QH JD / JC QC KC AC QD KD AD 8S 9S TS JS KH AH"
)
FIRST = "A: 2C 7C TC AC"


def last_move(play, deal=DEAL, rules=""):
    (game,) = games_of(small_game(deal, play, rules))
    return he.review(game).moves[-1]


@pytest.mark.parametrize(
    ("play", "better", "said"),
    [
        ("D: JS 2S QS AS", "7S", "7♠ ducks under Q♠"),
        ("D: JS 2S QS", None, "The queen is too likely to win this trick"),
    ],
)
def test_taking_the_queen_for_nothing_is_marked_with_its_reason(play, better, said):
    move = last_move(f"{FIRST}; {play}", rules="moon=none")
    assert move.grade in ("mistake", "blunder")
    assert move.reason.startswith(said)
    assert better in (None, move.best[0])


def test_leading_a_well_guarded_king_of_spades_is_a_blunder():
    deal = DEAL.replace("AS KS 7S", "AS 8S 7S").replace("8S 9S TS JS KH AH", "KS 2S 3S 4S 2H 3H")
    deal = deal.replace("2D 3D 4D 2S 3S 4S 2H 3H", "KD AD 4D 9S TS JS KH AH")
    deal = deal.replace("QD KD AD KS", "QD 2D 3D KS")
    move = last_move(f"{FIRST}; D: KS", deal, "moon=none")
    assert (move.grade, move.theme) == ("blunder", "queen")
    assert move.reason.startswith("The queen is still out, and may be played under K♠.")


def test_a_moon_is_stopped_at_the_cost_of_a_point():
    deal = "2C 3H 5C / 5H 4H 3S / 4C 2H KH / AC QH AD"
    move = last_move("A: 2C 5H 4C AC; D: QH 3H 4H 2H", deal, "moon=add,points_on_first_trick=true")
    assert (move.best, move.grade, move.theme) == (["KH"], "blunder", "stop_moon")
    assert move.reason.startswith("The player on your left has every point so far, and K♥ can")


def test_a_sure_moon_is_tried():
    deal = "2C 3C 2H 2D / 4C 5C 3H 3D / 6C 7C 4H 5D / AC KC AH AD"
    (game,) = games_of(small_game(deal, "A: 2C 4C 6C AC", "moon=add"))
    assert he.advise(game)[0].points == -26


def test_a_sound_play_that_turns_out_badly_is_no_mistake():
    """3♦ loses unless the one higher diamond is ducked, which takes both 2♦ and 4♦ in one hand."""
    deal = "2C 2D 4D / 3C QS 2H / 4C 3H 4H / AC 3D AH"
    play = "A: 2C 3C 4C AC; D: 3D 2D QS 3H; D: AH 4D 2H 4H"
    (game,) = games_of(small_game(deal, play, "moon=none,hearts_lead=any_time"))
    assert he.audit(game).hands[0].official == [0, 0, 0, 17]
    assert he.review(game, seat=3).moves[1].grade == "best"


def test_equivalent_cards_have_one_value_and_a_lone_card_is_forced():
    moves = he.review(games_of(small_game(DEAL, f"{FIRST}; D: JS"))[0]).moves
    points = {option.cards[0]: option.points for option in moves[-1].options}
    assert points["8S"] == points["9S"] == points["TS"] == points["JS"] != points["AD"]
    assert points["JC"] == points["KC"]
    assert (moves[0].grade, moves[0].loss, moves[1].grade) == ("forced", 0, "best")


@pytest.mark.parametrize(
    ("loss", "margin", "grade"),
    [(1.6, 0.4, "inaccuracy"), (2.7, 2.1, "good"), (7, 4, "mistake"), (7, 1, "blunder")],
)
def test_a_mark_must_be_well_beyond_its_margin(monkeypatch, loss, margin, grade):
    def weigh_so(position, *asked):
        best, *others = weigh(position, *asked)
        return [best, *(each._replace(cost=loss, margin=margin) for each in others)]

    monkeypatch.setattr(grading, "weigh", weigh_so)
    deal = "2C 3H 5C / 5H 4H 3S / 4C 2H KH / AC QH AD"
    rules = "moon=add,points_on_first_trick=true"
    scale = 6 / 26  # The deck has six hearts.
    loss, margin = loss * scale, margin * scale
    move = last_move("A: 2C 5H 4C AC; D: QH 3H 4H 2H", deal, rules)
    assert (move.grade, move.theme is None) == (grade, grade == "good")


def test_the_sizes_of_the_grades_scale_with_the_rules():
    moves = he.review(simulated("standard+spot", 1, 2), effort="quick").moves
    losses = {grade: [m.loss for m in moves if m.grade == grade] for grade in ("good", "mistake")}
    assert max(losses["good"]) > 3 and min(losses["mistake"]) >= 3 * 150 / 26


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS,
        "six-player+jd+spot+sun,removed_cards=none,kitty=last_trick,pass_cycle=scatter",
        "american+jd,teams=opposite,team_moon=team,moon_needs=JD,opening=left_of_dealer",
    ],
)
def test_the_engine_plays_legally_and_its_moves_are_all_graded(rules):
    parsed = he.Rules.parse(rules)
    events = simulate_game(parsed, "1", 1, {0: "quick", 1: "easy"})
    assert he.audit(events).findings == []
    moves = he.review(events, seat=0, effort="quick").moves
    assert {move.grade for move in moves if move.kind == "play"} <= {"best", "forced"}


def test_the_command_keeps_a_stored_game_s_review_until_it_is_dropped(cli, store, monkeypatch):
    (game,) = store.import_file(FIXTURES / "demo" / "0-to-review.hearts")
    command = "review", game, "--hand", 1, "--effort", "quick"
    first = json.loads(cli(*command, "--json").stdout)
    assert first["games"][0]["moves"] == [
        move.model_dump() for move in he.review(store.load(game), hand=1, effort="quick").moves
    ]
    monkeypatch.setattr(grading, "grade_hand", lambda *_: [])
    assert json.loads(cli(*command, "--json").stdout) == first
    assert "estimates" in cli(*command).stdout
    store.append(game, [he.RulesCorrected(rules="standard+jd", by="A", reason="B")])
    assert "no moves" in cli(*command).stdout
    assert cli("review", game, "--forget").exit_code == 0
    assert cli("review", game, "--effort", "deeep").exit_code == 2
