"""How long a review takes, and how far its grades depend on the seed."""

import os
import time
from pathlib import Path

import hearts_events as he
from hearts_events.engine.review.players import get_ready
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.reading.known.event_log import write

from .measuring import Python, Results, medians

_GAMES = 8


def run(folder: Path, results: Results) -> None:
    get_ready(str)
    rules = he.Rules.parse("american,hands=10,target=none")
    games = [simulate_game(rules, str(seed), 10) for seed in range(_GAMES)]
    (log := folder / "ten-hands.jsonl").write_text(write(games[0]))
    review = Python(("-m", "hearts_events", "review", log, "--json"))
    (every_core,) = medians(review, rounds=3)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(cores := os.sched_getaffinity(0))])
        (one_core,) = medians(review, rounds=3)
        os.sched_setaffinity(0, cores)
        results.row("`review` of ten hands, four seats, on one core: seconds", one_core.seconds)
    results.row(f"The same on {os.cpu_count()} cores: seconds", every_core.seconds)
    results.row("The same: MB", every_core.megabytes)

    changed = [
        again.grade in ("good", "best")
        for game in games
        for first, again in zip(*(he.review(game, seed=s).moves for s in (0, 1)), strict=True)
        if first.grade in ("mistake", "blunder")
    ]
    what = "Mistakes and blunders that another seed calls good or best"
    results.row(what, f"{sum(changed)} of {len(changed)}")

    start = time.process_time()
    moves = len(simulate_game(rules, "0", 10, dict.fromkeys(range(4), "hard")))
    results.row(
        "The computer's move at its hardest: ms", 1e3 * (time.process_time() - start) / moves
    )
