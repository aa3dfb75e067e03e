"""Rules that are suggested give what was promised, and are found in few audits."""

import json
from unittest.mock import Mock

import pytest
from helpers import FIXTURES

from hearts_events import Rules
from hearts_events.auditing import passes
from hearts_events.auditing.findings import CODES
from hearts_events.rules.catalogue import CATALOGUE, usual_values
from hearts_events.rules.options import HOUSE_RULES

CASES = FIXTURES / "cases" / "suggestions"


def findings_under(cli, log, rules):
    return json.loads(cli("audit", log, "--rules", rules, "--json").stdout)["summary"]["findings"]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("jd50.hearts", "standard+jd,target=50"),
        ("house.hearts", "standard+jd,queen_lead=any_time,moon=subtract,target=50"),
    ],
)
def test_rules_said_to_fit_with_no_finding_leave_none(cli, name, rules):
    fit = json.loads(cli("audit", CASES / name, "--json").stdout)["diagnoses"][0]
    assert "fit with no finding" in fit["message"]
    assert fit["rules"] == rules
    assert findings_under(cli, CASES / name, rules) == {}


@pytest.mark.sampled(one_in=2)
@pytest.mark.parametrize("name", ["jd50.hearts", "house.hearts", "wrongrules.hearts"])
def test_inferred_rules_leave_as_many_findings_as_was_said(cli, name):
    inference = json.loads(cli("infer", CASES / name, "--json").stdout)
    assert inference["unexplained"] == 0
    for rules in {inference["best"], *inference["presets"]}:
        assert findings_under(cli, CASES / name, rules) == {}


@pytest.fixture
def audits(monkeypatch):
    """Every audit, of a whole game or a part, checks the end once."""
    counter = Mock(wraps=passes.check_end)
    monkeypatch.setattr(passes, "check_end", counter)
    return counter


def test_a_clean_game_is_audited_once(cli, audits):
    assert cli("audit", FIXTURES / "demo" / "1-clean.hearts").exit_code == 0
    assert audits.call_count == 1


def test_the_disputed_sheet_is_audited_at_most_twenty_times(cli, audits):
    assert cli("audit", FIXTURES / "demo" / "3-disputed-sheet.csv").exit_code == 1
    assert 1 <= audits.call_count <= 20


def test_the_catalogue_holds_real_rules_and_codes_and_every_house_rule():
    for each in CATALOGUE:
        Rules.parse("standard,hand_size=12,teams=opposite").amend(
            each.change.format(bonus_cards="JD")
        )
        assert set(each.may_clear) <= set(CODES)
    assert [name for name in HOUSE_RULES if not usual_values(name)] == []
