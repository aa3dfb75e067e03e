"""Runs the benchmarks named on the command line, or all of them."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from .measuring import Results

results = Results()
for name in sys.argv[1:] or (
    "throughput",
    "discovery",
    "sheets",
    "appending",
    "following",
    "claims",
    "conformance",
    "dealing",
    "dashboard",
    "evening",
    "matches",
    "review",
    "moons",
    "calibration",
    "strength",
):
    with TemporaryDirectory() as folder:
        import_module(f".{name}", __package__).run(Path(folder), results)
