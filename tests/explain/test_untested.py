"""The situations that a log never reached."""

import pytest
from helpers import ALL_RULES, simulated

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.explain.untested import Coverage
from hearts_events.game import situations
from hearts_events.game.core import situations as core
from hearts_events.reading.known import event_log
from hearts_events.rules.cards import DECK
from hearts_events.services.logs.games import as_game

SHEET = "Ann,Ben,Cat,Dan\n" + "25,1,0,0\n" * 3 + "24,0,1,1\n" + "1,25,0,0\n"


def reached(*games):
    coverage = Coverage()
    for events in games:
        coverage.observe(adjudicate(as_game(events)))
    return {situation.code for situation in situations.situations_in(coverage.seen)}


def a_suit_each(rules):
    """The first seat has every club, and so takes every trick."""
    hands = tuple(DECK[at : at + 13] for at in range(0, 52, 13))
    plays = [he.CardPlayed(seat=seat, card=hands[seat][n]) for n in range(13) for seat in range(4)]
    start = he.GameStarted(players=tuple("ABCD"), rules=f"{rules},pass_cycle=hold")
    return [start, he.HandDealt(hands=hands), *plays]


def test_a_hand_reaches_just_its_own_situations():
    in_the_play = {"opening-lead", "first-trick-queen", "first-trick-only-hearts", "moon"}
    assert reached(a_suit_each("american")) == in_the_play
    assert reached(a_suit_each("american+jd+sun")) == in_the_play | {"sun", "moon-with-bonus"}
    at_the_end = {"moon-wins-game", "total-just-enough", "two-totals-enough", "tie-for-last"}
    assert reached(a_suit_each("american,target=26")) == in_the_play | at_the_end


def test_the_pass_cycle_must_begin_again():
    four, five = (reached(simulated("american,target=none", 0, hands)) for hands in (4, 5))
    assert ("pass-cycle-repeats" in four, "pass-cycle-repeats" in five) == (False, True)


def test_a_sheet_lists_only_totals_and_only_on_request(audit_json, cli, saved):
    sheet = saved(SHEET, "sheet.csv")
    untested = [each["code"] for each in audit_json(sheet, "--rules", "american")["untested"]]
    ties = ["tie-in-the-middle", "tie-for-last"]
    assert untested == ["total-beyond", "two-totals-enough", *ties]
    assert "untested" not in cli("audit", sheet, "--rules", "american").stdout.replace(
        str(sheet), ""
    )


def test_the_terminal_counts_them_and_ends_with_the_verdict(cli, saved):
    log = saved(event_log.write(a_suit_each("american")))
    *_, untested, verdict = cli("audit", log).stdout.splitlines()
    assert (untested.startswith("untested: "), verdict) == (True, "1 game, 1 hand: 1 clean.")
    listed = cli("audit", log, "--all").stdout
    assert "untested: lead-only-hearts: The leader holds only hearts before" in listed
    assert "safety-shoot" not in listed  # These rules have none.


@pytest.mark.parametrize("rules", ALL_RULES)
def test_stopping_the_search_early_misses_nothing(rules, monkeypatch):
    games = [simulated(rules, seed, 2) for seed in range(2)]
    found = reached(*games)
    monkeypatch.setattr(core, "may_yet_arise", lambda *_: True)
    assert found == reached(*games)


def test_each_situation_is_sought_where_it_is_found():
    assert [situations.bits_of(each) for each in (situations.PLAYS, situations.HANDS)] == [
        core.IN_A_POSITION,
        core.IN_A_HAND | core.IN_A_GAMES_MOON,
    ]
    assert situations.bits_of(situations.TOTALS) == core.IN_THE_TOTALS
