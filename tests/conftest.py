import compileall
import gc
import json
import os
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from helpers import IS_LONG_RUN
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from hearts_events import Store
from hearts_events.cli import app

_CALM = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, database=None, **_CALM)
settings.register_profile("long", max_examples=2_000, **_CALM)
settings.load_profile("long" if IS_LONG_RUN else "quick")
gc.set_threshold(50_000)  # As the command does.


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """Every test has a store of its own, which commands use by default."""
    monkeypatch.setenv("HEARTS_EVENTS_DB", str(tmp_path / "store" / "hearts.db"))
    return Store()


@pytest.fixture
def corpus():
    folder = os.environ.get("HEARTS_EVENTS_CORPUS")
    if not folder:
        pytest.skip("HEARTS_EVENTS_CORPUS is not set, so other programs' logs are not at hand")
    return Path(folder)


@pytest.fixture
def cli():
    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def audit_json(cli):
    return lambda *arguments: json.loads(cli("audit", *arguments, "--json").stdout)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="log.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a spawned worker would rerun."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


def pytest_collection_modifyitems(config, items):
    for item in items:
        if "site" in item.fixturenames:  # It drives a browser.
            item.add_marker(pytest.mark.slow)
    if not IS_LONG_RUN:
        left_out = set(_beyond_the_sample(items))
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk all that the tests have imported.


def _beyond_the_sample(items):
    """Tests of one list of cases start at different places in it, and so cover more of it."""
    for _, cases in groupby(items, lambda item: (item.path, item.originalname)):
        first, *_ = cases = list(cases)
        if sampled := first.get_closest_marker("sampled"):
            step = sampled.kwargs["one_in"]
            start = len(first.originalname) % min(step, len(cases))
            yield from (case for number, case in enumerate(cases) if number % step != start)


def pytest_configure(config):
    """As an install does. Where Python writes no bytecode, each command would compile afresh."""
    if not hasattr(config, "workerinput"):
        for folder in ("hearts_events", "dashboard"):
            compileall.compile_dir(config.rootpath / folder, quiet=1)
    if getattr(config.option, "numprocesses", None):  # Or each worker would compile the kernel.
        warming = "import hearts_events.services.table.reviewing as r; r.prepare_engine(print)"
        checking = (
            "import sys; from hearts_events.running.bulk import pieces; pieces.MANY_HANDS = 0; "
            "from hearts_events.cli import main; main()"
        )
        examples = config.rootpath / "fixtures" / "examples"
        with subprocess.Popen([sys.executable, "-c", warming]):
            audit = [sys.executable, "-c", checking, "audit", examples, "--summary", "--jobs", "1"]
            subprocess.run(audit, capture_output=True, check=False)
