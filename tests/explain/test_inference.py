import json

import pytest
from helpers import changed, simulated

from hearts_events import Rules
from hearts_events.explain.diagnosis.inference import infer
from hearts_events.reading.known import event_log
from hearts_events.rules.presets import PRESETS
from hearts_events.services.logs.games import as_game


def unlabelled(rules, games, hands=None):
    return [changed(simulated(rules, seed, hands), 0, rules=None) for seed in range(games)]


@pytest.mark.sampled(one_in=5)
@pytest.mark.slow
@pytest.mark.parametrize("name", [*PRESETS, "standard+spot+jd", "standard+timed"])
def test_the_true_value_of_an_option_is_never_ruled_out(name):
    inference = infer([as_game(events) for events in unlabelled(name, 8)])
    for option, value in Rules.parse(name).options().items():
        assert value in inference.options[option], option
    assert name.removesuffix("+timed") in [
        n.partition(",")[0].replace("+jd+spot", "+spot+jd") for n in inference.presets
    ]


def test_rules_that_no_preset_has_are_found_by_amending_the_nearest():
    rules = "american,points_on_first_trick=true,pass_cycle=right/left,pass_size=2"
    inference = infer([as_game(events) for events in unlabelled(rules, 4)])
    assert (inference.presets, inference.unexplained) == ([], 0)
    assert inference.options["pass_size"] == [2]
    assert ["right", "left"] in inference.options["pass_cycle"]


def test_ranking_proof_and_what_was_never_tested(cli):
    log = "".join(map(event_log.write, unlabelled("american", 4)))
    inference = json.loads(cli("infer", "-", "--json", stdin=log).stdout)
    assert inference["presets"][0] == "american"
    (queen,) = inference["ruled_out"]["queen_lead"]
    assert (queen["value"], queen["finding"]["card"]) == ("when_broken", "QS")
    assert "moon_multiplier" in inference["untested"]
    assert "not when_broken: <stdin>:" in cli("infer", "-", stdin=log).stdout


def test_audit_names_rules_that_fit_but_never_switches(cli):
    log = "".join(map(event_log.write, unlabelled("standard+jd", 2)))
    result = cli("audit", "-", stdin=log)
    assert result.exit_code == 1
    assert "these fit with no finding: Standard rules with the jack" in result.stdout
    other = event_log.write(unlabelled("standard", 1)[0])
    assert "only assumed" not in cli("audit", "-", stdin=log + other).stdout


def test_openspiel_s_hands_show_that_the_queen_breaks_hearts(corpus, cli):
    inference = json.loads(cli("infer", corpus / "openspiel" / "xinxin-train.txt", "--json").stdout)
    assert inference["presets"] == ["openspiel"]
    assert "heart" not in inference["options"]["broken_by"]
