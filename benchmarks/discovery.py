"""What discovery adds to an audit, against the same audit through the profile that it finds."""

import subprocess
import sys
from itertools import count
from pathlib import Path

from tests.dialects import Dialect

from .measuring import Python, Results, medians

_MEGABYTE = 1024 * 1024


def _log(container: str, size: int) -> tuple[str, str]:
    """The first dialect that has a record a play, with deals, passes, winners and scores."""
    dialects = map(Dialect, count())
    dialect = next(
        each
        for each in dialects
        if (each.container, each.layout, each.scores) == (container, "play", "both")
        and all((each.deals, each.passing, each.winners, each.spelling != "code"))
    )
    hands = size // len(dialect.write(dialect.hands(4, False)).encode()) * 4
    return dialect.write(dialect.hands(hands, False)), dialect.rules


def run(folder: Path, results: Results) -> None:
    for container, name in (("text", "console text"), ("jsonl", "JSON Lines")):
        small, large, profile = (folder / file for file in ("small", "large", "profile.toml"))
        for path, size in ((small, _MEGABYTE), (large, 10 * _MEGABYTE)):
            text, rules = _log(container, size)
            path.write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "hearts_events", "profile", small, "--out", profile]
        subprocess.run(command, check=True)
        audit = ("-m", "hearts_events", "audit", "--summary", "--jobs", 1, "--rules", rules)
        discovered, pinned, tenfold = medians(
            Python((*audit, small)),
            Python((*audit, small, "--format", profile)),
            Python((*audit, large)),
            rounds=3,
        )
        added = discovered.seconds - pinned.seconds
        results.row(f"Discovery adds to 1 MB of {name}, s", added, most=2)
        results.row("Ten times that log: time", tenfold.seconds / discovered.seconds, most=11)
