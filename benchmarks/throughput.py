"""Audits and imports against OpenSpiel, as ratios of whole processes in one run."""

import compileall
import json
import random
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import hearts_events as he
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.reading.known.event_log import write
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

from .measuring import Python, Results, medians

HANDS = 10_000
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


def simulated_games() -> list[list[he.Event]]:
    games, hands = [], 0
    for seed in count():
        games.append(simulate_game(_RULES, str(seed), HANDS - hands))
        hands += sum(isinstance(event, he.HandDealt) for event in games[-1])
        if hands == HANDS:
            break
    return games


def _spoil(plays: list, rng: random.Random) -> None:
    """Two cards of one trick change places, which is always a fault."""
    at = -4 * rng.randrange(1, 13) - 3
    plays[at], plays[at + 1] = plays[at + 1], plays[at]


def event_log(path: Path, games: list[list[he.Event]], copies: int, every: int = 1_000) -> Path:
    """As a logger might write it: a time on each line, and each game with its own layout."""
    rng, hands, now = random.Random(0), count(1), datetime(2026, 1, 1, tzinfo=UTC)
    logged = [[json.loads(line) for line in write(game).splitlines()] for game in games]
    with path.open("w") as log:
        for game in logged * copies:
            lines = list(game)
            for at in (n for n, line in enumerate(lines) if line["type"] == "score_reported"):
                if next(hands) % every == 0:
                    plays = lines[at - 52 : at]
                    _spoil(plays, rng)
                    lines[at - 52 : at] = plays
            spacing = rng.choice([(", ", ": "), (",", ":"), (" , ", " : ")])
            encode = json.JSONEncoder(separators=spacing, sort_keys=rng.random() < 0.5).encode
            for line in lines:
                now += timedelta(milliseconds=rng.randrange(1, 2_000))
                log.write(encode({"at": now.isoformat(timespec="milliseconds")} | line) + "\n")
    return path


def trajectories(path: Path, games: list[list[he.Event]], size: int, every: int = 1_000) -> Path:
    lines = "".join(export(as_game(game), "openspiel").text for game in games).splitlines()
    rng = random.Random(0)
    with path.open("w") as log:
        for number in range(size):
            line = lines[number % len(lines)]
            if (number + 1) % every == 0:
                _spoil(actions := line.split(), rng)
                line = " ".join(actions)
            log.write(line + "\n")
    return path


def run(folder: Path, results: Results) -> None:
    # As an install does. The libraries on both sides are compiled already.
    compileall.compile_dir(Path(he.__file__).parent, quiet=1)
    games = simulated_games()
    tenth = trajectories(folder / "tenth.txt", games, 10 * HANDS)
    million = trajectories(folder / "million.txt", games, 100 * HANDS)
    small, log = (event_log(folder / f"{n}.jsonl", games, n) for n in (1, 10))
    ours("audit", tenth, "--summary", status=1).run()  # Compiles the kernel, if need be.

    work = {
        "`audit --summary`, a million trajectories": (100 * HANDS, million, "--summary"),
        "`audit --summary`, 100,000 hands of events": (10 * HANDS, log, "--summary"),
        "`audit --json`, the same log": (10 * HANDS, log, "--json"),
    }
    audits = [
        ours("audit", path, flag, "--jobs", jobs, status=1)
        for _, path, flag in work.values()
        for jobs in (1, 2)
    ]
    theirs, *runs = medians(Python((_BASELINE, tenth)), *audits, rounds=3)
    a_hand = theirs.seconds / (10 * HANDS)
    results.row("OpenSpiel, hands a second", 1 / a_hand)
    for (what, (hands, *_)), one, two in zip(work.items(), runs[::2], runs[1::2], strict=True):
        results.row(f"{what}: times OpenSpiel", hands * a_hand / one.seconds)
        results.row("The same: two jobs, times one", one.seconds / two.seconds)
        results.row("The same: MB", one.megabytes)
    for path, large in ((tenth, runs[0]), (small, runs[2])):
        less = ours("audit", path, "--summary", "--jobs", 1, status=1).run()
        what = "trajectories" if path == tenth else "events"
        results.row(f"Ten times the {what}: memory", large.megabytes / less.megabytes)
    faulty = trajectories(folder / "faulty.txt", games, 5 * HANDS, every=1)
    all_faulty = ours("audit", faulty, "--summary", "--jobs", 1, status=1).run()
    results.row("`audit --summary`, 50,000 trajectories, all faulty: MB", all_faulty.megabytes)

    store = folder / "large.db"
    imported = ours("import", small, "--db", store).run()
    results.row("`import`, 10,000 hands: times OpenSpiel", HANDS * a_hand / imported.seconds)
    one = event_log(folder / "one.jsonl", games[:1], 1)
    bare, audit = medians(Python(("-c", _BARE_START)), ours("audit", one), rounds=21)
    results.row("`audit` of one game: times a bare start", audit.seconds / bare.seconds)

    times = []
    for path in (folder / "one.db", store):
        (game,) = he.Store(path).import_file(one)
        Python(("-c", _REPLAY, path, game, folder / "seconds")).run()
        times.append(float((folder / "seconds").read_text()))
    results.row("Load and replay a game among 10,000 hands: times alone", times[1] / times[0])
