"""How long a claim takes to settle, made by the seat on lead at each trick of many hands."""

import time
from pathlib import Path

import hearts_events as he
from hearts_events.engine.simulation.games import simulate_game

from .measuring import Results


def run(folder: Path, results: Results) -> None:
    slowest, claims, unchecked = 0.0, 0, 0
    for name in ("standard", "two-player", "three-player", "six-player"):
        for seed in range(100):
            events = simulate_game(he.Rules.parse(name), str(seed), 1)
            for state in he.replay(events):
                if state.to_move is None or state.trick:
                    continue
                start = time.perf_counter()
                report = he.audit([*events[: state.seq + 1], he.RestClaimed(seat=state.to_move)])
                slowest = max(slowest, time.perf_counter() - start)
                claims += 1
                unchecked += any(each.what == "claim" for each in report.unchecked)
    results.row(f"The slowest of {claims:,} claims, s", slowest)
    results.row("Claims past the search limit", unchecked)
