"""Audits and imports against OpenSpiel, as ratios of whole processes in one run."""

import compileall
from pathlib import Path
from typing import NamedTuple

import hearts_events as he

from . import inputs
from .inputs import HANDS
from .measuring import ABOUT_THE_SAME, Python, Results, medians

_HANDS_IN_THE_TABLE = 10_923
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


class _Audit(NamedTuple):
    what: str
    hands: int
    arguments: tuple[object, ...]
    target: float | None = None

    def on(self, jobs: int) -> Python:
        return ours("audit", *self.arguments, "--jobs", jobs, status=1)


def run(folder: Path, results: Results) -> None:
    # As an install does. The libraries on both sides are compiled already.
    compileall.compile_dir(Path(he.__file__).parent, quiet=1)
    games = inputs.simulated_games()
    tenth, million = (inputs.trajectories(folder / f"{n}.txt", games, n * HANDS) for n in (10, 100))
    small, log = (inputs.event_log(folder / f"{n}.jsonl", games, n) for n in (1, 10))
    long_game = inputs.event_log(folder / "long.jsonl", [inputs.one_long_game(2 * HANDS)], 1)
    console = inputs.console_log(folder / "one.log", games, HANDS, HANDS)
    table = inputs.table_of_plays(folder / "plays.csv", games, _HANDS_IN_THE_TABLE)
    ours("audit", tenth, "--summary", status=1).run()  # Compiles the kernel, if need be.
    ours("audit", small, "--summary", status=1).run()

    summary, endless = "`audit --summary`, ", ("--summary", "--rules", inputs.ENDLESS)
    audits = [
        _Audit(summary + "a million trajectories", 100 * HANDS, (million, "--summary"), 25),
        _Audit(summary + "100,000 hands of events", 10 * HANDS, (log, "--summary"), 1.2),
        _Audit("`audit --json`, 10,000 hands of events", HANDS, (small, "--json"), 0.5),
        _Audit(summary + "20,000 hands of events in one game", 2 * HANDS, (long_game, "--summary")),
        _Audit(
            summary + "a console log of 10,000 hands in one game", HANDS, (console, *endless), 0.15
        ),
        _Audit(summary + "a table of 568,000 plays", _HANDS_IN_THE_TABLE, (table, *endless)),
    ]
    commands = [audit.on(jobs) for audit in audits for jobs in (1, 2)]
    theirs, *runs = medians(Python((_BASELINE, tenth)), *commands, rounds=3)
    a_hand = theirs.seconds / (10 * HANDS)
    results.row("OpenSpiel, hands a second", 1 / a_hand)
    for audit, one, two in zip(audits, runs[::2], runs[1::2], strict=True):
        speed = audit.hands * a_hand / one.seconds
        results.row(f"{audit.what}: times OpenSpiel", speed, least=audit.target)
        results.row("The same: two jobs, times one", one.seconds / two.seconds, least=1.7)
        results.row("The same: MB", one.megabytes)

    imports = [ours("import", small, "--db", folder / f"{n}.db").run() for n in range(3)]
    speed = HANDS * a_hand / sorted(imports)[1].seconds
    results.row("`import`, 10,000 hands of events: times OpenSpiel", speed, least=0.1)
    _one_game(folder, inputs.event_log(folder / "one.jsonl", games[:1], 1), results)

    sizes = (3_000, 30_000)  # Both are enough for the kernel to be loaded.
    tenfold = {
        "trajectories": ((tenth, million), ("--summary",)),
        "events": ((small, log), ("--summary",)),
        "games of a console log": (
            [inputs.console_log(folder / f"{n}.log", games, n, 10) for n in sizes],
            endless,
        ),
        "games of a table": (
            [inputs.table_of_plays(folder / f"{n}.csv", games, n) for n in sizes],
            endless,
        ),
    }
    for what, (paths, flags) in tenfold.items():
        less, more = (ours("audit", path, *flags, "--jobs", 1, status=1).run() for path in paths)
        growth = more.megabytes / less.megabytes
        results.row(f"Ten times the {what}: times the memory", growth, most=ABOUT_THE_SAME)
    faulty = inputs.trajectories(folder / "faulty.txt", games, 2 * HANDS, every=1)
    all_faulty = ours("audit", faulty, "--summary", "--jobs", 1, status=1).run()
    results.row(summary + "20,000 trajectories, all faulty: MB", all_faulty.megabytes)


def _one_game(folder: Path, one: Path, results: Results) -> None:
    bare, audit = medians(Python(("-c", _BARE_START)), ours("audit", one), rounds=21)
    results.row("`audit` of one game: times a bare start", audit.seconds / bare.seconds, most=1.5)
    times = []
    for path in (folder / "one.db", folder / "0.db"):
        (game,) = he.Store(path).import_file(one)
        Python(("-c", _REPLAY, path, game, folder / "seconds")).run()
        times.append(float((folder / "seconds").read_text()))
    results.row("Load and replay a game among 10,000 hands: times alone", times[1] / times[0])
