"""How long a review takes, and how far its grades depend on the seed."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import hearts_events as he
from hearts_events.engine.review.players import choose, get_ready
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.game.reducer import Due
from hearts_events.reading.known.event_log import write

from .measuring import Python, Results, medians

_GAMES = 8


def run(folder: Path, results: Results) -> None:
    get_ready(str)
    rules = he.Rules.parse("american,hands=10,target=none,ties=shared")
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

    slowest = max(_seconds(he.review, games[0], hand=hand) for hand in range(1, 11))
    results.row("The slowest review of one hand: seconds", slowest, most=1.5)

    moves = []
    for deal in (next(e for e in game if isinstance(e, he.HandDealt)) for game in games):
        for seat in range(4):  # The pass is the slowest move, as it has the most choices.
            moves.append(_seconds(choose, rules, Due("left"), [deal], seat, "hard", 0, (1, 1, 1)))
    results.row("The computer's slowest move at its hardest: seconds", max(moves), most=0.2)


def _seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start
