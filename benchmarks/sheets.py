"""Auditing a score sheet of 100 rows with 10 impossible ones, against the same with none."""

from pathlib import Path
from random import Random

from hearts_events import Rules, ScoreReported
from hearts_events.engine.simulation.games import simulate_game

from .measuring import Python, Results, medians

_ROWS, _BAD_ROWS = 100, 10


def run(folder: Path, results: Results) -> None:
    events = simulate_game(Rules.parse("american,target=100000"), "0", _ROWS)
    clean = [list(event.points or ()) for event in events if isinstance(event, ScoreReported)]
    rng, faulty = Random(0), [list(row) for row in clean]
    for row in rng.sample(faulty, _BAD_ROWS):
        row[rng.randrange(len(row))] += rng.choice([1, 1, 2, 3, 10])
    audits = []
    for status, rows in enumerate((clean, faulty)):
        path = folder / f"{status}.csv"
        lines = (",".join(map(str, [number, *row])) for number, row in enumerate(rows, start=1))
        path.write_text("\n".join(["Hand,Ann,Bob,Cleo,Dev", *lines]), encoding="utf-8")
        audits.append(Python(("-m", "hearts_events", "audit", path), status))
    without, with_bad_rows = medians(*audits, rounds=5)
    ratio = with_bad_rows.seconds / without.seconds
    results.row("A sheet of 100 rows with 10 bad ones: times a clean one", ratio, most=3)
