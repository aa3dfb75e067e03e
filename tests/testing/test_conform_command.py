"""`cases` and `conform` from the terminal, with programs that behave and programs that do not."""

import json
import subprocess
import sys
from functools import cache

import pytest
from helpers import FIXTURES
from junitparser import JUnitXml

import hearts_events as he
from hearts_events.services import conforming
from hearts_events.testing import program
from hearts_events.testing.conformance.choosing import choose_cases

ADAPTER = FIXTURES / "adapter.py"
_chosen_once = cache(choose_cases)


@pytest.fixture(autouse=True)
def _cases_are_chosen_once(monkeypatch):
    monkeypatch.setattr(conforming, "choose_cases", _chosen_once)


@pytest.fixture
def conform(cli):
    """Runs the example adapter, with `body` in place of the line that prints the answer."""

    def run(body, *options):
        source = (
            f"import json, sys, time; sys.path.insert(0, {str(FIXTURES)!r}); import adapter\n"
            "def reply(answer, id=None):\n"
            "    print(json.dumps(dict(id=id or case['id'], answer=answer)))\n"
            "for line in sys.stdin:\n"
            "    case = json.loads(line); ask = case['ask']; right = adapter.ANSWERS[ask](case)\n"
            f"    {body}\n"
        )
        command = [sys.executable, "-B", "-c", source]
        return cli("conform", "--rules", "american", *options, "--", *command)

    return run


def test_the_example_adapter_passes_and_numba_is_not_loaded():
    code = (
        "import sys, hearts_events as he\n"
        "print(he.conform(sys.argv[1:], 'american').verdict, 'numba' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, sys.executable, ADAPTER])
    assert printed.split() == [b"passed", b"False"]


def test_a_program_gets_the_printed_cases_without_their_answers(cli):
    printed = list(map(json.loads, cli("cases", "--rules", "american").stdout.splitlines()))
    expected, sent = [case.pop("expect") for case in printed], []
    result = he.conform(lambda case: sent.append(case) or expected[case["id"] - 1], "american")
    assert (result.verdict, sent) == ("passed", printed)
    common = {"id", "about", "situations", "ask", "hand", "totals"}
    assert {(case["ask"], *sorted(set(case) - common)) for case in printed} == {
        ("legal", "hands", "plays", "seat"),
        ("turn", "hands", "plays"),
        ("score", "hands", "plays"),
        ("end", "points"),
        ("pass", "seat"),
    }


def test_chatter_and_the_order_of_a_list_do_not_matter(conform):
    result = conform("print('thinking'); reply(right[::-1] if ask == 'legal' else right)")
    assert result.exit_code == 0
    assert "Passed: " in result.stdout


def test_a_failure_and_a_skipped_kind_reach_the_text_and_the_junit_file(conform, tmp_path):
    body = "reply(None if ask == 'end' else (case['seat'] + 1) % 4 if ask == 'pass' else right)"
    result = conform(body, "--junit", tmp_path / "out.xml")
    assert result.exit_code == 1
    assert result.stdout.count("wrong-pass-direction") == 1
    for words in (
        "In hand 2, North (seat 0) passes to West (seat 3); your program said that it passes to "
        "East (seat 1).",
        "if the pass is always left (pass_cycle=left in --rules).",
        "Skipped, and so not tested: all `end` cases.",
    ):
        assert words in result.stdout
    (suite,) = JUnitXml.fromfile(str(tmp_path / "out.xml"))
    assert {test.name: type(test.result[0]).__name__ for test in suite if test.result} == {
        "wrong-pass-direction": "Failure",
        "ended-early": "Skipped",
        "played-past-end": "Skipped",
        "wrong-winner": "Skipped",
    }


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("reply(None)", "answered null to every case"),
        ("reply(right if ask == 'legal' else 1 / 0)", "ZeroDivisionError"),
        ("sys.exit(0) if case['id'] == 9 else reply(right)", "At case 9 (`legal`), your program"),
        ("reply(right, case['id'] + 1)", 'an answer is a line like {"id": 1, "answer": ...}'),
        ("time.sleep(60) if case['id'] == 3 else reply(right)", "gave no answer within 1 s"),
        ("pass", "flush the output"),
    ],
)
def test_a_program_that_breaks_off_or_answers_nothing(conform, monkeypatch, tmp_path, body, words):
    if body == "pass":
        monkeypatch.setattr(program, "SECONDS_TO_START", 0)
    result = conform(body, "--seconds", 1, "--junit", tmp_path / "out.xml")
    assert result.exit_code == 2
    assert words in result.stdout
    assert "Passed" not in result.stdout
    assert JUnitXml.fromfile(str(tmp_path / "out.xml")).errors == 1


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("legal", "2C"),
        ("legal", ["2C", "2C"]),
        ("legal", [0]),
        ("turn", True),
        ("turn", 4),
        ("turn", float("nan")),
        ("score", [13, 13]),
        ("score", [0.5, 0, 0, 0]),
        ("end", False),
        ("pass", object()),
    ],
)
def test_an_answer_of_the_wrong_form_is_wrong(ask, answer):
    rules = he.Rules.parse("american")
    cases = [case for case in _chosen_once(rules, 0) if case.ask == ask][:1]
    result = conforming.run_cases(rules, 0, cases, lambda case: answer, 1)
    assert (result.verdict, [each.rule for each in result.failures]) == ("failed", ["bad-answer"])
    assert result.failures[0].message.startswith(f"`{ask}` takes a ")
    json.dumps(result.model_dump(), allow_nan=False)


def test_a_function_that_raises_has_broken_off():
    result = he.conform(lambda case: case["points"], "american")
    assert (result.verdict, result.broke_off.case["id"]) == ("broke-off", 1)
    assert "KeyError" in result.broke_off.message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--", "./no-such-program"], "cannot start ./no-such-program"),
        (["--seconds", 0, "--", "x"], "more than 0 seconds"),
        (["--rules", "amercan", "--", "x"], "did you mean american"),
    ],
)
def test_a_bad_command_line(cli, arguments, words):
    result = cli("conform", "--rules", "american", *arguments)
    assert (result.exit_code, words in result.stderr) == (2, True)
