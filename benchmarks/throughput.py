"""Audits and imports against OpenSpiel, as ratios of whole processes in one run."""

import random
from itertools import count
from pathlib import Path

import hearts_events as he
from hearts_events.api.exporting import export
from hearts_events.api.games import as_game
from hearts_events.formats.event_log import write
from hearts_events.simulation.games import simulate_game

from .measuring import Results, Run, measure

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


def ours(*arguments: object, status: int = 0, repeats: int = 1) -> Run:
    return measure("-m", "hearts_events", *arguments, status=status, repeats=repeats)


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
    results.at_most(f"Ten times the input, {what}: time", large.seconds / small.seconds, 11)
    results.at_most(f"Ten times the input, {what}: memory", large.megabytes / small.megabytes, 1.5)


def run(folder: Path, results: Results) -> None:
    games = _games()
    lines = "".join(export(as_game(game), "openspiel").text for game in games).splitlines()
    _screen(folder / "hands.txt", lines, results)

    baseline = measure(
        _BASELINE, _trajectories(folder / "hands.txt", lines, HANDS, False), repeats=3
    )
    log, tenfold = (_event_log(folder / f"{n}.jsonl", games, n) for n in (1, 10))
    for jobs, target in ((1, 0.25), (2, 0.4)):
        what, flags = f"`audit --jobs {jobs}`", ("--json", "--jobs", jobs)
        small = ours("audit", log, *flags, repeats=3)
        results.at_least(
            f"{what}, 10,000 hands of events: times OpenSpiel",
            baseline.seconds / small.seconds,
            target,
        )
        _scaling(results, what, small, ours("audit", tenfold, *flags))
    small = ours("import", log, "--db", folder / "small.db")
    results.at_least(
        "`import` of that log: times OpenSpiel", baseline.seconds / small.seconds, 0.06
    )
    _scaling(results, "`import`", small, ours("import", tenfold, "--db", folder / "large.db"))

    one = _event_log(folder / "one.jsonl", games[:1], 1)
    bare = measure("-c", _BARE_START, repeats=15)
    ratio = ours("audit", one, repeats=15).seconds / bare.seconds
    results.at_most("`audit` of one game: times a bare start", ratio, 2)

    (game,) = he.Store(folder / "one.db").import_file(one)
    times = []
    for store in ("one.db", "large.db"):
        measure("-c", _REPLAY, folder / store, game, folder / "seconds")
        times.append(float((folder / "seconds").read_text()))
    millions = 10 * sum(map(len, games)) / 1e6
    results.at_most(
        f"Load and replay among {millions:.1f} million events: times alone",
        times[1] / times[0],
        1.5,
    )


def _screen(path: Path, lines: list[str], results: Results) -> None:
    command = ("audit", path, "--summary", "--jobs", 1)
    baseline = measure(_BASELINE, _trajectories(path, lines, TRAJECTORIES, True))
    small = ours(*command, status=1, repeats=3)
    results.note("OpenSpiel, hands a second", TRAJECTORIES / baseline.seconds)
    what = "`audit --summary --jobs 1`, 200,000 trajectories, 1% faulty"
    results.at_least(f"{what}: times OpenSpiel", baseline.seconds / small.seconds, 5)
    results.at_most("The same: MB", small.megabytes, 400)
    _trajectories(path, lines, 10 * TRAJECTORIES, True)
    seconds = ours(*command, status=1).seconds / small.seconds
    results.at_most("Ten times the input, `--summary`: time", seconds, 11)
    clean = []
    for size in (TRAJECTORIES, 10 * TRAJECTORIES):
        _trajectories(path, lines, size, False)
        clean.append(ours(*command).megabytes)
    results.at_most("Ten times the input, `--summary`, all clean: memory", clean[1] / clean[0], 1.5)
