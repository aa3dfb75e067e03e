"""A command loads only the libraries that its work needs."""

import subprocess
import sys

from hearts_events import Store

LOG = '{"type": "game_started", "players": ["Zoë", "B", "C", "D"]}\n{"type": "hand_dealt"}\n'
HEAVY = {"numba", "numpy", "pandas", "rich.console", "sqlite_utils"}
_RUN = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from hearts_events.cli import main; main()
"""


def loaded(*arguments, stdin=""):
    command = [sys.executable, "-c", _RUN, *map(str, arguments)]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    return HEAVY & set(done.stderr.decode().split())


def test_an_audit_of_one_game_loads_no_heavy_library():
    assert loaded("audit", "-", stdin=LOG) == set()


def test_a_command_that_writes_to_the_store_loads_no_data_frames(tmp_path):
    game = Store(tmp_path / "s.db").new(["A", "B", "C", "D"])
    event = '{"type": "hand_dealt"}'
    assert loaded("append", game, "--db", tmp_path / "s.db", stdin=event) == {"sqlite_utils"}
