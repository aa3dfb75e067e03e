"""Matches: their speed and memory, and how often a margin covers the truth."""

import os
from pathlib import Path

import hearts_events as he

from .measuring import Python, Results

_DUCK = f"{Path(__file__).parents[1] / 'fixtures' / 'bots' / 'duck.py'}:play"
_MATCHES = 400


def run(folder: Path, results: Results) -> None:
    he.match(["random", "random"], deals=1)  # So that imports are not counted.
    for what, bot in (("Python functions", _DUCK), ("random players", "random")):
        before = _cpu_seconds()
        hands = he.match([bot, bot], deals=2_000).hands
        results.row(f"Two {what}, hands a CPU second", hands / (_cpu_seconds() - before), least=200)

    for deals in (500, 10_000):
        command = ("match", "random", "random", "--deals", deals, "--out", folder / "match.jsonl")
        run = Python(("-m", "hearts_events", *command)).run()
        results.row(f"A match of {deals:,} deals with its log, MB", run.megabytes)

    matches = (he.match(["random", "random"], deals=20, seed=seed) for seed in range(_MATCHES))
    gaps = [match.comparisons[0] for match in matches]
    covered = sum(gap.difference <= gap.margin for gap in gaps)
    results.row(f"Of {_MATCHES} matches between equals, margins that cover 0", covered)


def _cpu_seconds() -> float:
    """Ours, and that of the bots' processes."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
