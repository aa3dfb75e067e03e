"""Seeded games in randomly combined styles, with and without a wrong row."""

import os

import pytest
from helpers import games_of
from sheet_styles import laid_out

import hearts_events as he

SEEDS = range(5000 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 100)
DOUBTS = ("fit as well", "could as well", "is not over", "unless the newest", "if names look wrong")


def outcome(laid):
    """Right, told (a message names the doubt or the refusal), or silent."""
    rules = "american" if len(laid.games[0].players) == 4 else None
    try:
        games = games_of(laid.data, rules=rules)
    except he.FormatError:
        return "told"
    found = [
        (
            r.players,
            [h.reported for h in r.hands],
            [(f.code, f.hand) for f in r.findings],
            r.played_on,
        )
        for r in map(he.audit, games)
    ]
    due = [
        (game.players, game.hands, [("impossible-score", game.wrong)] * bool(game.wrong), game.date)
        for game in laid.games
    ]
    if found == due:
        return "right"
    notes = " ".join(note for game in games for note in game.notes)
    return "told" if any(doubt in notes for doubt in DOUBTS) else "silent"


@pytest.mark.slow
@pytest.mark.hypothesis
@pytest.mark.parametrize("with_a_wrong_row", [False, True])
def test_nearly_every_sheet_is_read_rightly_and_none_wrongly_in_silence(with_a_wrong_row):
    outcomes = {
        seed: outcome(laid_out(2 * seed + with_a_wrong_row, with_a_wrong_row)) for seed in SEEDS
    }
    assert [seed for seed, result in outcomes.items() if result == "silent"] == []
    assert list(outcomes.values()).count("right") >= 0.95 * len(SEEDS)
