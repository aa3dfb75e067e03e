"""`audit --junit` and `--fail-on-hints`."""

from xml.etree import ElementTree

import pytest
from helpers import FIXTURES, simulated

from hearts_events.reading.known import event_log

REVOKE = FIXTURES / "examples" / "revoke.jsonl"
TOO_STRICT = FIXTURES / "cases" / "logs" / "too-strict.hearts"


@pytest.fixture
def junit(cli, tmp_path):
    """The exit status, and the results of each file's tests."""

    def run(*arguments, **more):
        status = cli("audit", *arguments, "--junit", tmp_path / "out.xml", **more).exit_code
        results = {}
        for case in ElementTree.parse(tmp_path / "out.xml").iter("testcase"):
            results.setdefault(case.get("classname"), []).append(
                case[0].tag if len(case) else "passed"
            )
        return status, results

    return run


@pytest.fixture
def clean(saved):
    return saved(event_log.write(simulated("american", 1, 2)), "clean.jsonl")


@pytest.mark.parametrize("options", [[], ["--json"], ["--summary"]])
def test_a_finding_fails_and_a_missing_file_is_an_error(junit, clean, options):
    results = {str(clean): ["passed"], str(REVOKE): ["failure"], "missing": ["error"]}
    assert junit(clean, REVOKE, "missing", *options) == (2, results)


def test_a_followed_log(junit):
    assert junit("-", "--follow", stdin=REVOKE.read_text("utf-8")) == (1, {"<stdin>": ["failure"]})


def test_an_unreadable_line_is_an_error(junit, clean, saved):
    log = saved(clean.read_text("utf-8") + '{"type": "card_pl\n', "cut.jsonl")
    assert junit(log)[1][str(log)] == ["error"]


def test_each_file_with_something_unread_is_an_error(junit, saved):
    sheet = "Ann,Ben,Cat,Dan\n25,1,0,0\n3,4,6,13\nsee over,7,8,x,9,10\n13,13,0,0\n"
    sheets = [saved(sheet, name) for name in ("a.csv", "b.csv")]
    _, results = junit(*sheets)
    assert [set(results[str(each)]) for each in sheets] == [{"error"}] * 2


def test_what_is_unchecked_is_no_pass(junit, saved):
    sheet = saved("Ann,Ben,Cat,Dan\n25,1,0,0\n", "sheet.csv")
    assert junit(sheet)[1][str(sheet)] == ["skipped"]
    status, results = junit(sheet, "--require-complete")
    assert (status, "failure" in results["all logs"]) == (1, True)


def test_hints_fail_only_on_request(junit, clean):
    assert junit(TOO_STRICT) == (0, {str(TOO_STRICT): ["passed"]})
    status, results = junit(TOO_STRICT, "--fail-on-hints")
    assert (status, set(results["all logs"])) == (1, {"failure"})
    assert junit(clean, "--fail-on-hints") == (0, {str(clean): ["passed"]})


def test_a_run_that_breaks_off_leaves_no_earlier_pass(junit, clean):
    junit(clean)
    assert junit(clean, clean, "--follow") == (2, {"all logs": ["error"]})


def test_a_log_is_never_overwritten(cli, clean):
    before = clean.read_bytes()
    for logs in (clean, clean.parent):
        assert "would be read as a log" in cli("audit", logs, "--junit", clean).stderr
    assert clean.read_bytes() == before
