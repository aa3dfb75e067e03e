"""What a bot author would run instead: each trajectory pushed through OpenSpiel."""

import sys
from pathlib import Path

import pyspiel

game = pyspiel.load_game("hearts")
with Path(sys.argv[1]).open() as lines:
    for line in lines:
        state = game.new_initial_state()
        try:
            for action in map(int, line.split()):
                state.apply_action_with_legality_check(action)
            state.returns()
        except pyspiel.SpielError:
            pass
