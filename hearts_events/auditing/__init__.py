"""The audit. `passes.py` names the passes in order, and each has a folder or module here.

import-linter holds that order, except that `stated_scores.py` and `numbered_hands.py` in `correct/`
import `cut/`, because their decisions name a hand.

A seat may have several players, and `Record.players` then names it as Ann/Eve. Whatever speaks of
one hand uses that hand's `log.record`, or `in_hand`. Whatever wants people uses `Record.seating`.
"""
