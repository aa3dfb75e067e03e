import subprocess
import sys
import textwrap
import time

import psutil
import pytest

from hearts_events.errors import HeartsError
from hearts_events.testing import program
from hearts_events.testing.program import NoAnswerError, Program


def answering(before):
    """A command that runs `before` at each question, and then answers ten times its id."""
    code = (
        "import json, os, subprocess, sys, time\n"
        "for line in sys.stdin:\n"
        "    n = json.loads(line)['id']\n"
        f"{textwrap.indent(before, '    ')}\n"
        "    print(json.dumps({'id': n, 'answer': 10 * n}))"
    )
    return [sys.executable, "-c", code]


def outcomes(before, seconds=20):
    found = []
    with Program(answering(before), seconds) as asked:
        for number in (1, 2, 3):
            try:
                found.append(asked.ask({"id": number, "ask": "turn"}))
            except NoAnswerError as error:
                found.append(error.kind)
    return found


def has_ended(pid):
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_chatter_echoes_and_repeats_are_skipped():
    chatter = "print('{oops', line, '[1]', *range(5000), sep='\\n')\n"
    repeat = "if n > 1: print(json.dumps({'id': n - 1, 'answer': 0}))"
    assert outcomes(chatter + repeat) == [10, 20, 30]


def test_a_late_answer_is_one_fault_and_never_the_next_answer():
    assert outcomes("if n == 2: time.sleep(1.2)", seconds=0.5) == [10, "late", 30]


def test_a_stuck_program_is_started_again(monkeypatch):
    monkeypatch.setattr(program, "SECONDS_TO_CATCH_UP", 0)
    assert outcomes("if n == 2: time.sleep(600)", seconds=0.5) == [10, "late", 30]


@pytest.mark.parametrize("line", ['{"id": 2}', '{"answer": 20}', '{"id": "2", "answer": 20}'])
def test_a_misshapen_answer_is_broken(line):
    assert outcomes(f"if n == 2: print({line!r}); continue") == [10, "broken", 30]


def test_a_crash_comes_with_the_end_of_standard_error():
    with Program(answering("if n == 1: 1 / 0"), 20) as asked:
        with pytest.raises(NoAnswerError, match="exited with code 1") as caught:
            asked.ask({"id": 1})
        assert caught.value.errors.endswith("ZeroDivisionError: division by zero")
        assert asked.ask({"id": 2}) == 20


def test_a_missing_command_is_named():
    with pytest.raises(HeartsError, match="cannot start no-such-bot"):
        Program(["no-such-bot"], 1).ask({"id": 1})


START_A_SLEEPER = (
    "sleeper = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'], "
    "start_new_session={})\n"
    "print(json.dumps(dict(id=n, answer=[os.getpid(), sleeper.pid]))); time.sleep(60)"
)


@pytest.mark.parametrize("own_session", [False, True])
def test_an_interruption_leaves_no_process(own_session):
    command = answering(START_A_SLEEPER.format(own_session))
    with pytest.raises(KeyboardInterrupt), Program(command, 20) as asked:
        pids = asked.ask({"id": 1})
        raise KeyboardInterrupt
    assert all(map(has_ended, pids))


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_no_process_outlives_us_even_if_we_are_killed():
    code = (
        "import os, sys; from hearts_events.testing.program import Program\n"
        "print(*Program(sys.argv[1:], 20).ask({'id': 1}), flush=True); os.kill(os.getpid(), 9)"
    )
    command = [sys.executable, "-c", code, *answering(START_A_SLEEPER.format(False))]
    pids = subprocess.run(command, capture_output=True).stdout.split()
    assert [has_ended(int(pid)) for pid in pids] == [True, True]
