"""What one more line costs `--follow`, late in a long game and early in it."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import fmean
from time import process_time

from hearts_events import Rules
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.exports.exporting import export
from hearts_events.services.keeping.live_import import LiveImport
from hearts_events.services.logs.following import follow
from hearts_events.services.logs.games import as_game, read_options
from tests.dialects import Dialect

from .measuring import Results

_RULES = "standard,target=100000"
_SIZES = (50, 1_000)  # Hands. A discovered layout is settled before the first of these.
_LINES_TIMED = 200


def _console_log(hands: int) -> tuple[str, str]:
    """A line a play, with each deal and each row of scores over several lines."""
    wanted = ("text", "play", "both", True)
    dialect = next(
        each
        for each in map(Dialect, count())
        if (each.container, each.layout, each.scores, each.deals) == wanted
    )
    return dialect.write(dialect.hands(hands, False)), dialect.rules


def _a_line(text: str, keeper: LiveImport | None, rules: str | None) -> float:
    """All but the last lines are there already, and those come one at a time."""
    lines, seconds = text.encode().splitlines(keepends=True), []

    def feed() -> Iterator[bytes]:
        yield b"".join(lines[:-_LINES_TIMED])
        for line in lines[-_LINES_TIMED:]:
            began = process_time()
            yield line
            seconds.append(process_time() - began)

    list(follow("log", feed(), read_options(rules), Batch(0), keeper))
    return fmean(seconds)


def run(folder: Path, results: Results) -> None:
    games = [as_game(simulate_game(Rules.parse(_RULES), "0", size)) for size in _SIZES]
    logs = {
        name: [(export(game, name).text, None) for game in games] for name in ("events", "notation")
    }
    logs["a discovered log"] = list(map(_console_log, _SIZES))
    for name, texts in logs.items():
        for command in ("audit", "import"):
            early, late = (
                _a_line(text, LiveImport(store, "log") if command == "import" else None, rules)
                for size, (text, rules) in zip(_SIZES, texts, strict=True)
                for store in [folder / f"{name} {size}.db"]
            )
            results.row(f"`{command} --follow`, a line of {name} at 50 hands, ms", early * 1e3)
            results.row("The same at 1,000 hands: times that", late / early)
