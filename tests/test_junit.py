from xml.etree import ElementTree

from hearts_events.junit import Outcome, write_junit


def test_each_outcome_is_counted_and_any_text_stays_text(tmp_path):
    name = '<b>&"Zoë\x00\x1b\ud800\uffff]]>'
    results = ("passed", "failure", "failure", "error", "skipped")
    outcomes = [Outcome(name, name, result, name, f"{name}\nmore") for result in results]
    write_junit(tmp_path / "out.xml", name, outcomes)

    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("5211")
    shown = r'<b>&"Zoë\x00\x1b\ud800\uffff]]>'
    assert {case.get("name") for case in suite} == {shown}
    assert suite.find("testcase/error").text == f"{shown}\nmore"
