"""`conform`, from its start to its end, with the example adapter."""

import sys
from pathlib import Path

from .measuring import Python, Results, medians

_ADAPTER = Path(__file__).parents[1] / "fixtures" / "adapter.py"


def run(folder: Path, results: Results) -> None:
    def conform(rules: str, status: int) -> Python:
        command = ("conform", "--rules", rules, "--", sys.executable, _ADAPTER)
        return Python(("-m", "hearts_events", *command), status)

    passing, failing = medians(conform("american", 0), conform("standard+jd", 1), rounds=5)
    results.row("`conform` with a program that passes: seconds", passing.seconds, most=5)
    results.row("`conform` with one that breaks several rules: seconds", failing.seconds, most=5)
