"""Installed as users install it, in a new environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import browsing
import pytest
from helpers import FIXTURES, IS_LONG_RUN, REVOKE, ROOT
from playwright.sync_api import expect

import hearts_events as he

pytestmark = pytest.mark.installs
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
UV = (sys.executable, "-m", "uv")  # It installs many times faster than pip.


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they are now, committed or not."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "Copy")):
        run("git", *step, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    built = tmp_path_factory.mktemp("built")
    run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", built, repository)
    return next(built.glob("*.whl"))


def test_the_wheel_claims_one_name_and_holds_every_module(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    info = f"hearts_events-{he.__version__}.dist-info"
    assert {name.partition("/")[0] for name in names} == {"hearts_events", info}
    modules = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("hearts_events/**/*.py")}
    assert modules | {"hearts_events/py.typed", f"{info}/licenses/LICENSE"} <= names


# The tests' own environment has the newest libraries, so the wheel is tried with the oldest.
@pytest.mark.parametrize("source", ["wheel", *["git"] * IS_LONG_RUN])
def test_an_audit_a_review_and_the_dashboard_work(source, repository, wheel, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    run(*UV, "venv", "--python", sys.executable, "environment")
    scripts = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    bounds = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["cluster"]]
    wanted = {
        "wheel": [wheel, *(bound.replace(">=", "==") for bound in bounds)],
        "git": [f"git+{repository.as_uri()}"],
    }
    # Copied, because links into uv's cache would become read-only with them.
    run(*UV, "pip", "install", "--python", scripts / "python", "--link-mode=copy", *wanted[source])
    command = scripts / "hearts-events"
    monkeypatch.setenv("HEARTS_EVENTS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NUMBA_OPT", "0")  # One hand's review does not repay optimising.
    if source == "wheel":
        for path in (tmp_path / "environment").rglob("*"):
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & ~0o222)
        # An administrator can write there all the same, so what is written is looked for too.
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path / "bytecode"))
    installed = set((tmp_path / "environment").rglob("*"))

    assert run(command, "--version") == f"hearts-events {he.__version__}\n"
    assert "complete" in run(command, "--show-completion", "bash")
    audit = subprocess.run([command, "audit", REVOKE, "--json"], capture_output=True)
    assert json.loads(audit.stdout)["summary"]["findings"] == {"revoke": 1}
    assert "heartsgym" in run(command, "audit", FIXTURES / "formats" / "heartsgym", "--json")
    review = run(command, "review", FIXTURES / "demo" / "0-to-review.hearts", "--hand", 1)
    assert "blunder" in review
    if IS_LONG_RUN:  # It compiles the other half of the kernel.
        games = run(command, "simulate", "--games", 3) * 100
        assert "300 clean" in run(command, "audit", "-", "--summary", input=games)
    claimed = "import importlib.util as u; print(u.find_spec('dashboard'), u.find_spec('fixtures'))"
    assert run(scripts / "python", "-c", claimed) == "None None\n"

    with (
        browsing.dashboard(tmp_path / "demo.db", [command], "--demo") as url,
        browsing.browser() as chromium,
    ):
        page = chromium.new_page()
        page.goto(url)
        expect(page.locator(".he-game")).to_have_count(3, timeout=120_000)
        (game,) = he.Store(tmp_path / "demo.db").import_file(REVOKE)
        page.goto(f"{url}/replay?game={game}&step=1")
        expect(page.locator(".replay .card")).to_have_count(52, timeout=60_000)
    if source == "wheel":
        assert set((tmp_path / "environment").rglob("*")) == installed
