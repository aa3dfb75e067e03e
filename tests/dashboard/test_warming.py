"""The engine is got ready beside the dashboard. A stand-in takes the compiler's place."""

import subprocess

from hearts_events.services.table import warming


def test_the_first_use_waits_for_the_compiler_and_says_so(monkeypatch, tmp_path):
    told, done = tmp_path / "told", tmp_path / "done"
    compiler = (
        f"import os, time\nwhile not os.path.exists({str(told)!r}): time.sleep(0.01)\n"
        f"os.mkdir({str(done)!r})"
    )
    loads = []
    monkeypatch.setattr(warming, "_COMPILE", compiler)
    monkeypatch.setattr(warming, "_UNNOTICED_SECONDS", 0)
    monkeypatch.setattr(warming, "prepare_engine", lambda _: loads.append(done.exists()))
    with warming.warming_up():
        warming.wait_for_engine(told.write_text)
    assert ("getting ready" in told.read_text(), loads) == (True, [True, True])


def test_the_compiler_stops_with_the_dashboard(monkeypatch):
    started, loads, start = [], [], subprocess.Popen

    def noted(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(warming, "_COMPILE", "import time; time.sleep(60)")
    monkeypatch.setattr(warming, "prepare_engine", loads.append)
    monkeypatch.setattr(subprocess, "Popen", noted)
    with warming.warming_up():
        assert started[0].poll() is None
    assert (started[0].wait(timeout=30) != 0, loads) == (True, [])
