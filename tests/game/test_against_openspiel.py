"""OpenSpiel referees the seat to move, legal cards and scores under every parameter set."""

import random
from collections import Counter
from itertools import product

import pytest
from helpers import IS_LONG_RUN, games_of

from hearts_events import audit, replay

pyspiel = pytest.importorskip("pyspiel")

PARAMETERS = sorted(pyspiel.load_game("hearts").get_parameters())
HEARTS = {4 * rank + 2 for rank in range(13)}
STYLES = ("fair", "all hearts", "hearts and the queen", "one club", "high cards")
QUEEN, JACK, LOW_DIAMOND = 43, 37, 1


def name(action):
    return "23456789TJQKA"[action // 4] + "CDHS"[action % 4]


def skewed_deck(rng, style):
    """Fair deals almost never force a point card or give a moon."""
    rigged = {
        "fair": [],
        "all hearts": sorted(HEARTS),
        "hearts and the queen": [QUEEN, *rng.sample(sorted(HEARTS), 12)],
        "one club": [48, QUEEN, *rng.sample(sorted(HEARTS), 11)],
        "high cards": [LOW_DIAMOND, 48, QUEEN, 47, 51, *sorted(HEARTS)[5:]],
    }[style]
    rest = [card for card in range(52) if card not in rigged]
    rng.shuffle(rest)
    return [rigged.pop() if rigged and place % 4 == 1 else rest.pop() for place in range(52)]


def play_out(game, rng, style):
    state, turns = game.new_initial_state(), []
    state.apply_action(rng.choice(state.legal_actions()) if style == "fair" else 0)
    for card in skewed_deck(rng, style):
        state.apply_action(card)
    while not state.is_terminal():
        turns.append((state.current_player(), {name(card) for card in state.legal_actions()}))
        # Kept for the last trick, these two let a seat shoot without taking the jack.
        kept = (LOW_DIAMOND, JACK) if style == "high cards" else ()
        choices = [card for card in state.legal_actions() if card not in kept]
        state.apply_action(rng.choice(choices or state.legal_actions()))
    return state, turns[-52:]


def rare_branches(parameters, before, legal, scores):
    held = set(before.hands[before.to_move])
    points = {card for card in held if card[1] == "H" or card == "QS"}
    leading = before.tricks and not before.trick and not before.hearts_broken
    leading = leading and parameters["must_break_hearts"]
    reached = {
        "forced points on trick 1": parameters["no_pts_on_first_trick"]
        and not before.tricks
        and held == points,
        "forced heart lead": leading and held == points and "QS" not in held,
        "heart instead of the queen": leading and held == points == legal and "QS" in held,
        "queen forced before hearts": leading and legal == {"QS"} and len(held) > 1,
        "a choice of clubs to open": not before.tricks and not before.trick and len(legal) > 1,
        "moon": scores.count(26) >= 2,
        "moon and the jack apart": scores.count(26) == 2 and 16 in scores,
        "no-trick bonus": parameters["avoid_all_tricks_bonus"] and -5 in scores,
    }
    return [branch for branch, happened in reached.items() if happened]


@pytest.mark.slow
def test_all_256_parameter_sets():
    rng, reached = random.Random(1), Counter()
    for values in product([False, True], repeat=8):
        parameters = dict(zip(PARAMETERS, values, strict=True))
        game = pyspiel.load_game("hearts", parameters)
        for style in STYLES if IS_LONG_RUN else [rng.choice(STYLES)]:
            final, turns = play_out(game, rng, style)
            (ours,) = games_of(pyspiel.serialize_game_and_state(game, final))
            scores = [26 - value for value in final.returns()]
            report = audit(ours)
            assert (report.verdict, report.hands[0].computed) == ("clean", scores), parameters
            for before, (seat, legal) in zip(list(replay(ours))[-53:-1], turns, strict=True):
                assert (before.to_move, set(before.legal)) == (seat, legal), parameters
                reached.update(rare_branches(parameters, before, legal, scores))
    assert len(reached) == 8, reached


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_every_prefix_reads_alike_in_every_container(seed):
    game = pyspiel.load_game("hearts")
    final, _ = play_out(game, random.Random(seed), "fair" if seed else "all hearts")
    state = game.new_initial_state()
    for action in final.history():
        state.apply_action(action)
        texts = [pyspiel.serialize_game_and_state(game, state), state.to_json(), str(state)]
        texts.append(" ".join(map(str, state.history())))
        games = [games_of(text, format="openspiel")[0] for text in texts]
        assert [audit(each).findings for each in games] == [[]] * 4
        tables = [list(replay(each))[-1] for each in games]
        assert len({(table.hands, table.trick, table.tricks) for table in tables}) == 1
    assert {table.score for table in tables} == {tuple(26 - value for value in final.returns())}


def test_a_pass_that_the_header_forbids_is_a_wrong_direction():
    final, _ = play_out(pyspiel.load_game("hearts"), random.Random(0), "fair")
    assert final.history()[0] != 0
    text = "[Game]\nhearts(pass_cards=False)\n[State]\n" + "\n".join(map(str, final.history()))
    assert [found.code for found in audit(games_of(text)[0]).findings] == ["wrong-pass-direction"]
