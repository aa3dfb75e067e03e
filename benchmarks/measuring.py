"""Whole processes, timed and weighed, and the table of results."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ABOUT_THE_SAME = 1.25  # The target for a ratio that should not grow with the input.

# A child's peak memory starts from its parent's, so a tiny process is put in between.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float


class Python(NamedTuple):
    """Arguments for the interpreter, and the exit status that is due."""

    arguments: tuple[object, ...]
    status: int = 0

    def run(self) -> Run:
        for path in self.arguments:
            if isinstance(path, Path) and path.is_file():
                _read_through(path)
        command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, self.arguments)]
        seconds, peak, code = subprocess.check_output(command).split()
        if int(code) != self.status:
            raise SystemExit(f"{self.arguments} ended with status {int(code)}, not {self.status}")
        return Run(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def _read_through(path: Path) -> None:
    """So that the file is in memory, and no side's time is the disk's."""
    with path.open("rb") as file:
        while file.read(2**20):
            pass


def medians(*processes: Python, rounds: int) -> list[Run]:
    """The processes take turns, so that a slow spell of the machine falls on all alike."""
    runs = zip(*([process.run() for process in processes] for _ in range(rounds)), strict=True)
    return [sorted(each)[rounds // 2] for each in runs]


class Results:
    """A table in Markdown, printed a row at a time."""

    def __init__(self) -> None:
        print("| measure | result | target | met |\n|---|---|---|---|")

    def row(
        self,
        what: str,
        value: float | str,
        *,
        least: float | None = None,
        most: float | None = None,
        margin: float | None = None,
    ) -> None:
        """`least` or `most` is the target, for a figure that has one."""
        shown = value if isinstance(value, str) else f"{value:{',.0f' if value > 99 else '.3g'}}"
        shown += "" if margin is None else f" ± {margin:.1f}"
        target = met = ""
        if least is not None:
            target, met = f"at least {least:g}", "yes" if float(value) >= least else "NO"
        elif most is not None:
            target, met = f"at most {most:g}", "yes" if float(value) <= most else "NO"
        print(f"| {what} | {shown} | {target} | {met} |", flush=True)
