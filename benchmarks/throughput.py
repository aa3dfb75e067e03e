"""Audits and imports against OpenSpiel, as ratios of whole processes in one run."""

import compileall
import random
from itertools import count
from pathlib import Path

import hearts_events as he
from hearts_events.analysis.simulation.games import simulate_game
from hearts_events.api.exporting import export
from hearts_events.api.games import as_game
from hearts_events.formats.event_log import write

from .measuring import Python, Results, Run, medians

HANDS, TRAJECTORIES = 10_000, 200_000
_RULES = he.Rules.parse("openspiel,pass_cycle=left/right/across/hold,target=100")
_BASELINE = Path(__file__).with_name("baseline.py")
_BARE_START = "import typer, rich, pydantic\nclass Model(pydantic.BaseModel): field: int"
_REPLAY = """
import sys, time, hearts_events as he
store, times = he.Store(sys.argv[1]), []
for _ in range(51):
    start = time.perf_counter()
    list(he.replay(store.load(sys.argv[2])))
    times.append(time.perf_counter() - start)
open(sys.argv[3], "w").write(str(sorted(times)[25]))
"""


def ours(*arguments: object, status: int = 0) -> Python:
    return Python(("-m", "hearts_events", *arguments), status)


def _games() -> list[list[he.Event]]:
    games, hands = [], 0
    for seed in count():
        games.append(simulate_game(_RULES, str(seed), HANDS - hands))
        hands += sum(isinstance(event, he.HandDealt) for event in games[-1])
        if hands == HANDS:
            break
    return games


def _event_log(path: Path, games: list[list[he.Event]], copies: int) -> Path:
    """Each copy has its own title, so that import takes it for another game."""
    with path.open("w") as log:
        for copy in range(copies):
            for start, *events in games:
                log.write(write([start.model_copy(update={"title": str(copy)}), *events]))
    return path


def _trajectories(path: Path, lines: list[str], size: int, faulty: bool) -> Path:
    rng = random.Random(0)
    with path.open("w") as log:
        for number in range(size):
            line = lines[number % len(lines)]
            if faulty and number % 100 == 50:
                # Two cards of one trick change seats, which is always a fault.
                actions, at = line.split(), -4 * rng.randrange(1, 13) - 3
                actions[at], actions[at + 1] = actions[at + 1], actions[at]
                line = " ".join(actions)
            log.write(line + "\n")
    return path


def _scaling(results: Results, what: str, small: Run, large: Run) -> None:
    results.row(f"Ten times the input, {what}: time", large.seconds / small.seconds)
    results.row(f"Ten times the input, {what}: memory", large.megabytes / small.megabytes)


def run(folder: Path, results: Results) -> None:
    # As an install does. The libraries on both sides are compiled already.
    compileall.compile_dir(Path(he.__file__).parent, quiet=1)
    games = _games()
    lines = "".join(export(as_game(game), "openspiel").text for game in games).splitlines()
    _screen(folder, lines, results)

    baseline = Python((_BASELINE, _trajectories(folder / "hands.txt", lines, HANDS, False)))
    log, tenfold = (_event_log(folder / f"{n}.jsonl", games, n) for n in (1, 10))
    for jobs in (1, 2):
        what, flags = f"`audit --json --jobs {jobs}`", ("--json", "--jobs", jobs)
        theirs, small = medians(baseline, ours("audit", log, *flags), rounds=7)
        ratio = theirs.seconds / small.seconds
        results.row(f"{what}, 10,000 hands of events: times OpenSpiel", ratio)
        _scaling(results, what, small, ours("audit", tenfold, *flags).run())
    imports = [ours("import", log, "--db", folder / f"{n}.db").run() for n in range(3)]
    small = sorted(imports)[1]
    results.row("`import` of that log: times OpenSpiel", theirs.seconds / small.seconds)
    _scaling(results, "`import`", small, ours("import", tenfold, "--db", folder / "large.db").run())

    one = _event_log(folder / "one.jsonl", games[:1], 1)
    bare, audit = medians(Python(("-c", _BARE_START)), ours("audit", one), rounds=21)
    results.row("`audit` of one game: times a bare start", audit.seconds / bare.seconds)

    (game,) = he.Store(folder / "one.db").import_file(one)
    times = []
    for store in ("one.db", "large.db"):
        Python(("-c", _REPLAY, folder / store, game, folder / "seconds")).run()
        times.append(float((folder / "seconds").read_text()))
    what = f"Load and replay among {10 * sum(map(len, games)) / 1e6:.1f} million events"
    results.row(f"{what}: times alone", times[1] / times[0])


def _screen(folder: Path, lines: list[str], results: Results) -> None:
    path = folder / "trajectories.txt"

    def summary(size: int, faulty: bool) -> Python:
        _trajectories(path, lines, size, faulty)
        return ours("audit", path, "--summary", "--jobs", 1, status=int(faulty))

    theirs, small = medians(Python((_BASELINE, path)), summary(TRAJECTORIES, True), rounds=3)
    results.row("OpenSpiel, hands a second", TRAJECTORIES / theirs.seconds)
    what = "`audit --summary --jobs 1`, 200,000 trajectories, 1% faulty"
    results.row(f"{what}: times OpenSpiel", theirs.seconds / small.seconds)
    results.row("The same: MB", small.megabytes)
    seconds = summary(10 * TRAJECTORIES, True).run().seconds / small.seconds
    results.row("Ten times the input, `--summary`: time", seconds)
    few, many = (summary(n * TRAJECTORIES, False).run().megabytes for n in (1, 10))
    results.row("Ten times the input, `--summary`, all clean: memory", many / few)
