import pytest
from helpers import ALL_RULES

from hearts_events import Rules, RulesError
from hearts_events.rules.cards import parse_card
from hearts_events.rules.model import stored_form


@pytest.mark.parametrize("text", ["QS", "qs", "Q♠", "♠Q", "SQ", "queen of spades", "Q♠\ufe0f"])
def test_card_spellings(text):
    assert parse_card(text) == "QS"


def test_variants_combine_in_any_order_before_values_are_derived():
    rules = Rules.parse("standard+jd+sun+spot")
    assert rules == Rules.parse("standard+spot").amend("+sun").amend("+jd")
    assert (dict(rules.card_points)["JD"], rules.sun_points, rules.target) == (-40, 300, 500)
    assert Rules.parse("standard+sun,moon_points=20").sun_points == 40
    assert Rules.parse("standard+timed+spot").target is None
    assert Rules.parse("standard+always-pass").pass_cycle == ("left", "right", "across")


@pytest.mark.parametrize("name", ALL_RULES)
def test_a_name_and_the_stored_form_read_back(name):
    rules = Rules.parse(name)
    assert Rules.parse(rules.name) == Rules.parse(stored_form(rules)) == rules


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("standrad", "did you mean standard"),
        ("standard+jack", "jd, spot"),
        ("standard,goal=5", "unknown option"),
        ("standard,target=soon", "whole number"),
        ("standard,moon=maybe", "safety, add"),
        ("two-player+jd", "not in the deck"),
        ("two-player+always-pass", "pass_cycle"),
        ("standard,hand_size=14", "do not give"),
    ],
)
def test_bad_rules_say_what_is_allowed(name, says):
    with pytest.raises(RulesError, match=says):
        Rules.parse(name)
