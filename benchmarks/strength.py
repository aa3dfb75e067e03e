"""The engine against OpenSpiel's ISMCTS: two seats each, and every deal played from both sides."""

import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from random import Random

import pyspiel

import hearts_events as he
from hearts_events.engine.review.players import choose, get_ready
from hearts_events.game.passing import direction_name
from hearts_events.game.reducer import Due
from hearts_events.reading.known.openspiel.actions import CARD_IDS, CARDS

from .measuring import Results

DEALS = int(os.environ.get("HEARTS_EVENTS_BENCH_DEALS", 400))
_RULES = he.Rules.parse("openspiel")


def _dealt(deck: list[int], offset: int, first: int = 0) -> pyspiel.State:
    """The deal, with the table turned so that the seat `first` is North."""
    state = pyspiel.load_game("hearts").new_initial_state()
    for action in (offset, *(deck[n - n % 4 + (n + first) % 4] for n in range(52))):
        state.apply_action(action)
    return state


def _their_move(rival: pyspiel.Bot, state: pyspiel.State, size: int) -> list[str]:
    state, cards = state.clone(), []
    for _ in range(size):
        state.apply_action(action := rival.step(state))
        cards.append(CARDS[action])
    return cards


def _hand(number: int, offset: int, ours: tuple[int, ...]) -> tuple[float, float, float]:
    """How many points fewer each of our seats takes than theirs, and each side's CPU time."""
    deck = Random(number).sample(range(52), 52)
    state, rollouts = _dealt(deck, offset), pyspiel.RandomRolloutEvaluator(1, number)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    rival = pyspiel.ISMCTSBot(number, rollouts, 20, 1_000, -1, policy)
    events = [he.HandDealt(hands=[[CARDS[card] for card in deck[seat::4]] for seat in range(4)])]
    due, seconds = Due(direction_name(offset, 4)), [0.0, 0.0]
    while not state.is_terminal():
        seat, start = state.current_player(), time.process_time()
        offsets = (offset,) * 3 if offset and len(events) < 5 else ()
        if seat in ours:
            cards = choose(_RULES, due, events, seat, "normal", 0, offsets)
        elif offsets:  # It crashes if it searches for a pass once another seat has passed.
            cards = _their_move(rival, _dealt(deck, offset, seat), 3)
        else:
            cards = _their_move(rival, state, 1)
        seconds[seat not in ours] += time.process_time() - start
        for card in cards:
            state.apply_action_with_legality_check(CARD_IDS[card])
        if offsets:
            events.append(he.CardsPassed(seat=seat, to=(seat + offset) % 4, cards=cards))
        else:
            events.append(he.CardPlayed(seat=seat, card=cards[0]))
    gains = (gain if seat in ours else -gain for seat, gain in enumerate(state.returns()))
    return sum(gains) / 2, *seconds


def _both_sides(number: int, passing: bool) -> list[float]:
    get_ready(str)
    hands = [_hand(number, (1 + number % 3) * passing, ours) for ours in ((0, 2), (1, 3))]
    return [statistics.mean(each) for each in zip(*hands, strict=True)]


def run(_: Path, results: Results) -> None:
    get_ready(str)
    for passing, name in ((False, "with no pass"), (True, "with the pass")):
        with ProcessPoolExecutor() as pool:
            played = pool.map(_both_sides, range(DEALS), repeat(passing))
            gains, ours, theirs = zip(*played, strict=True)
        margin = 1.96 * statistics.stdev(gains) / DEALS**0.5
        what = f"The engine against ISMCTS, {name}: points a hand better"
        results.row(what, f"{statistics.mean(gains):.1f} ± {margin:.1f}")
        results.row("The same: CPU time, against its time", sum(ours) / sum(theirs))
