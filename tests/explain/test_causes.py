"""Causes that lie in the logger, in the reading, or in rules that were only assumed."""

import json

import pytest
from helpers import FIXTURES, changed, seqs_of, simulated, without, without_deals

import hearts_events as he
from hearts_events.reading.known import event_log

CASES = FIXTURES / "cases" / "logs"
PLAIN = "american,pass_cycle=hold,target=none"


@pytest.fixture
def causes(cli):
    def run(*games, options=()):
        log = "".join(each if isinstance(each, str) else event_log.write(each) for each in games)
        report = json.loads(cli("audit", "-", "--json", *options, stdin=log).stdout)
        return {each["code"]: each for each in report["diagnoses"]}

    return run


def cards_only(rules, seed=1, hands=10, under=PLAIN):
    events = without(simulated(rules, seed, hands), he.ScoreReported, he.EndReported)
    return [he.GameStarted(players=events[0].players, rules=under), *events[1:]]


def hands_of(events):
    starts = seqs_of(events, he.HandDealt)
    return [events[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]


@pytest.mark.parametrize("name", ["scores-negated", "scores-all-zero", "deals-shifted"])
def test_one_cause_takes_every_finding(audit_json, name):
    report = audit_json(CASES / f"{name}.hearts")
    (cause,), (game,) = report["diagnoses"], report["games"]
    assert cause["code"] == name
    assert cause["findings"] == {game["id"]: [found["key"] for found in game["findings"]]}


@pytest.mark.parametrize(("step", "word"), [(1, "early"), (-1, "late")])
@pytest.mark.parametrize("rules", [PLAIN, "american,pass_cycle=left,target=none"])
def test_deals_logged_a_hand_out(causes, rules, step, word):
    events = cards_only(rules, hands=6, under=rules)
    hands = hands_of(events)
    shifted = [e for n in range(1, 5) for e in (hands[n + step][0], *hands[n][1:])]
    found = causes([events[0], *shifted])
    assert list(found) == ["deals-shifted"]
    assert f"one hand {word}" in found["deals-shifted"]["message"]


def test_the_2c_need_not_be_led(causes):
    (cause,) = causes(cards_only(f"{PLAIN},opening=any_card")).values()
    assert cause["message"].startswith("The 2♣ need not be led")


@pytest.mark.parametrize("under", [PLAIN, None])
@pytest.mark.parametrize("one_game", [True, False])
def test_hearts_stay_broken(causes, under, one_game):
    start, *first = without_deals(cards_only(PLAIN, 2, 1, under))
    later = without_deals(cards_only(f"{PLAIN},hearts_lead=after_first_trick"))[1:]
    games = [[start, *hand] for hand in ([first + later] if one_game else hands_of(first + later))]
    found = causes(*games)
    assert "hearts-stay-broken" in found
    assert "hearts_lead" not in json.dumps(found)


def test_an_early_lead_in_the_first_hand_shows_another_rule(causes):
    start, *events = cards_only(f"{PLAIN},hearts_lead=after_first_trick", hands=20)
    early = [hand for hand in hands_of(events) if he.audit([start, *hand]).findings]
    assert list(causes([start, *(event for hand in early for event in hand)])) == ["other-rule"]


def test_a_score_logged_twice_swaps_no_seats(causes):
    events = []
    for event in without(simulated(PLAIN, 1, 4), he.EndReported):
        if isinstance(event, he.ScoreReported):
            right = he.ScoreReported(points=event.points)
            events += [right, he.ScoreReported(points=tuple(p + 1 for p in event.points)), right]
        else:
            events.append(event)
    assert "seats-swapped" not in causes(events)


@pytest.mark.slow
def test_every_short_game_of_a_scrambled_logger(corpus, causes):
    for path in sorted((corpus / "fit2102" / "scrambled").glob("*/*.csv")):
        rows = path.read_text().splitlines(keepends=True)
        for size in (1, 2, 3):
            for at in range(0, len(rows), size):
                assert list(causes(*rows[at : at + size])) == ["scrambled-log"]


def with_the_jack():
    events = without(simulated("standard+jd,target=none", 1, 8), he.EndReported)
    events = [
        he.ScoreReported(points=e.points) if isinstance(e, he.ScoreReported) else e for e in events
    ]
    return [he.GameStarted(players=events[0].players), *events[1:]]


def test_rules_that_fit_come_first_and_fold_their_findings(cli):
    text = cli("audit", "-", stdin=event_log.write(with_the_jack())).stdout
    assert text.startswith("diagnosis: The rules were only assumed, and these fit")
    assert "--rules standard+jd" in text
    assert (text.count("diagnosis:"), text.count(": wrong-score: ")) == (1, 1)


def test_the_nearest_rules_leave_a_real_fault(causes):
    events = with_the_jack()
    events = changed(events, seqs_of(events, he.ScoreReported)[3], points=(1, 2, 3, 4))
    first, *_ = causes(events).values()
    assert "clear 7 findings and leave 1" in first["message"] and first["rules"] == "standard+jd"


def test_no_rules_are_suggested_that_hide_a_bug(causes):
    events = without(simulated("standard,QS=0,moon=none,target=none", 1, 6), he.EndReported)
    found = causes([he.GameStarted(players=events[0].players), *events[1:]])
    assert list(found) == ["card-value"]
    assert "the queen of spades scores nothing" in found["card-value"]["message"]
