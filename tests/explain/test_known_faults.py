"""Faults that real Hearts programs have shipped: each with its findings and its cause."""

import random

import pytest
from helpers import (
    audit_text,
    changed,
    codes,
    games_of,
    seqs_of,
    simulated,
    small_game,
    without,
    without_deals,
)

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.reading.known import event_log
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.logs.games import as_game

RANKS = "23456789TJQKA"


def outcome(game):
    """The finding codes, and each diagnosis's message by its code."""
    batch = Batch()
    batch.add_game(adjudicate(games_of(game)[0] if isinstance(game, str) else as_game(game)))
    return list(batch.findings.elements()), {d.code: d.message for d in batch.diagnoses()}


def rescored(events, scorer):
    """The cards of a game, with each hand scored by a program of our own."""
    log = []
    for event, state in zip(events, he.replay(events), strict=True):
        if isinstance(event, he.ScoreReported):
            log.append(he.ScoreReported(points=scorer(state.tricks, event.points)))
        elif not isinstance(event, he.EndReported):
            log.append(event)
    return log


def count_points(tricks, queen=13, jack=0):
    points = [0] * 4
    for trick in tricks:
        for play in trick.plays:
            points[trick.winner] += {"QS": queen, "JD": jack}.get(play.card, play.card[1] == "H")
    return points


def game_with(rules, wanted, hands=6):
    """The first simulated game in which some hand's tricks and points are as wanted."""
    for seed in range(300):
        events = simulated(f"{rules},target=none", seed, hands)
        if any(
            s.event == "score_reported" and wanted(s.tricks, s.score) for s in he.replay(events)
        ):
            return events
    raise AssertionError("no such game")


def is_moon(tricks, points=None):
    return 26 in count_points(tricks)


NO_MOONS = simulated("american,moon=none,target=none", 1, 6)


def test_a_moon_announced_on_16_points():
    def scorer(tricks, points):
        return [0 if own == 16 else 26 for own in points] if 16 in points else points

    found, causes = outcome(rescored(game_with("american", lambda _, p: 16 in p), scorer))
    assert (set(found), list(causes)) == ({"wrong-score"}, ["false-moon"])
    assert " took " in causes["false-moon"].partition("did not shoot")[2]


def test_a_moon_missed_because_the_shooter_took_the_jack():
    def scorer(tricks, points):
        return count_points(tricks, jack=-10) if is_moon(tricks) and -10 in points else points

    events = game_with("american+jd", lambda tricks, points: is_moon(tricks) and -10 in points)
    found, causes = outcome(rescored(events, scorer))
    assert (set(found), list(causes)) == ({"wrong-score"}, ["moon-not-awarded"])
    assert "also took J♦" in causes["moon-not-awarded"]


def test_moons_never_awarded():
    events = game_with("american", is_moon)
    moons = sum(sum(e.points) == 78 for e in events if isinstance(e, he.ScoreReported))
    found, causes = outcome(rescored(events, lambda tricks, _: count_points(tricks)))
    assert (found, list(causes)) == (["wrong-score"] * moons, ["moon-not-awarded"])
    assert "No moon is ever awarded" in causes["moon-not-awarded"]


def test_the_no_trick_bonus_given_in_a_moon_hand():
    def scorer(tricks, points):
        winners = {trick.winner for trick in tricks}
        return [p - 5 * (is_moon(tricks) and s not in winners) for s, p in enumerate(points)]

    events = game_with("american,no_trick_points=-5", lambda t, p: scorer(t, p) != list(p), 1)
    assert outcome(rescored(events, scorer)) == (["wrong-score"], {})


@pytest.mark.parametrize(
    ("scorer", "cause", "says"),
    [
        (lambda tricks, _: count_points(tricks[:-1]), "last-trick-unscored", "last trick"),
        (lambda tricks, _: count_points(tricks, queen=1), "card-value", "queen of spades scores 1"),
        (lambda _, p: [p[0], p[3], p[2], p[1]], "seats-swapped", "East (seat 1) and West (seat 3)"),
    ],
)
def test_slips_in_scoring(scorer, cause, says):
    found, causes = outcome(rescored(NO_MOONS, scorer))
    assert (set(found), list(causes)) == ({"wrong-score"}, [cause])
    assert says in causes[cause]
    assert f"explains {len(found)} hands" in causes[cause]


def test_a_slip_that_other_hands_contradict_is_not_diagnosed():
    first = iter([True])
    events = rescored(NO_MOONS, lambda t, p: count_points(t, queen=1) if next(first, False) else p)
    assert outcome(events) == (["wrong-score"], {})


def test_totals_start_from_zero_in_each_hand():
    events = without(NO_MOONS, he.EndReported)
    for seq in seqs_of(events, he.ScoreReported):
        events = changed(events, seq, totals=events[seq].points)
    found, causes = outcome(events)
    assert (found, list(causes)) == (["wrong-total"] * 5, ["totals-not-carried"])


def test_aces_ranked_lowest():
    play = "A: 2C 3C AC 4C; Won: D; D: 2D 5D 6D AD; Won: B; B: QS 3H AS 2H; Won: B; Score: 0 15 0 0"
    deal = "2C 5D 2H / 3C 6D QS / AC AD 3H / 4C 2D AS"
    found, causes = outcome(small_game(deal, play, "moon=none"))
    assert (found, list(causes)) == (["wrong-trick-winner"] * 3 + ["wrong-score"], ["aces-low"])


@pytest.mark.parametrize(
    ("cycle", "hands", "cause", "says"),
    [
        ("left", 4, "pass-never-rotates", "left in every hand"),
        ("right/across/left", 6, "pass-cycle", "right, across, left in turn"),
    ],
)
def test_slips_in_the_pass(cycle, hands, cause, says):
    events = simulated(f"american,target=none,pass_cycle={cycle}", 1, 6)
    found, causes = outcome(changed(events, 0, rules="american,target=none"))
    assert (set(found), list(causes)) == ({"wrong-pass-direction"}, [cause])
    assert says in causes[cause]
    assert len(found) >= hands - 1


def test_one_card_passed_three_times():
    assert outcome(changed(NO_MOONS, 2, cards=NO_MOONS[2].cards[:1] * 3)) == (["bad-pass"], {})


def test_a_card_lost_in_the_deal():
    first, *others = NO_MOONS[1].hands
    assert outcome(changed(NO_MOONS, 1, hands=(first[1:], *others))) == (["bad-deal"], {})


DEAL = "2C 5D 2H / 3C 6D 8D / AC 7D 3H / QS 4H 2S"


def test_a_point_card_dropped_on_trick_1():
    assert outcome(small_game(DEAL, "A: 2C 3C AC 4H")) == (["points-on-first-trick"], {})


def test_thirteen_hearts_force_one_on_trick_1():
    deal = " / ".join(" ".join(rank + suit for rank in RANKS) for suit in "CHDS")
    assert outcome(small_game(deal, "A: 2C AH 2D 2S")) == ([], {})


def test_a_forced_heart_lead_breaks_hearts():
    deal = "2C 5D 8D 9D / AC 2H 3H 4H / 3C 7D 5H 6H / 4C 2S 3S 4S"
    play = "A: 2C AC 3C 4C; B: 2H 5H 2S 5D; C: 6H 3S 8D 3H"
    assert outcome(small_game(deal, play)) == ([], {})


def test_a_heart_led_after_the_queen_alone():
    deal = "2C 5D 2H 3D / 3C 6D 8D 4D / AC AD 3H 7D / 4C QS 4H 2S"
    report = audit_text(small_game(deal, "A: 2C 3C AC 4C; C: AD QS 5D 6D; C: 3H"))
    assert codes(report) == ["early-point-lead"]
    assert report.findings[0].legal_if == {"broken_by": "point_card"}


def test_the_lowest_club_not_led_on_a_hold_hand():
    assert outcome(small_game(DEAL, "C: 7D 2S 5D 6D")) == (["wrong-opening"], {})


def test_a_card_played_that_is_already_on_the_table():
    assert outcome(small_game(DEAL, "A: 2C 3C 3C")) == (["duplicate-card"], {})


def sheet(*rows, rules="american"):
    return "\n".join(["Players: A, B, C, D", f"Rules: {rules}", *rows])


TO_75 = ["Score: 25 1 0 0"] * 3


def test_the_end_tested_before_the_moon_is_applied():
    assert outcome(sheet(*TO_75, "Score: 0 26 26 26", "End"))[0] == ["ended-early"]
    assert outcome(sheet(*TO_75, "Score: 26 26 0 26", "Score: 1 25 0 0"))[0] == ["played-past-end"]


def test_a_tie_for_another_place_treated_as_a_tie():
    rows = [*["Score: 21 0 0 5"] * 4, *["Score: 0 13 13 0"] * 3, "Score: 14 6 6 0"]
    rows += ["Score: 25 0 0 1", "Score: 1 25 0 0"]  # 123 45 45 21 had ended it.
    assert outcome(sheet(*rows))[0] == ["played-past-end"]


def test_a_tie_for_first_given_to_the_first_seat():
    assert outcome(sheet(*TO_75, "Score: 25 1 0 0", "Winner: C"))[0] == ["ended-early"]


@pytest.mark.parametrize("hide", [list, without_deals])
def test_a_logger_that_shuffles_each_trick(hide):
    events, rng = without(simulated("fit2102", 3), he.EndReported), random.Random(0)
    plays = seqs_of(events, he.CardPlayed)
    for at in range(0, len(plays), 4):
        cards = rng.sample([events[seq].card for seq in plays[at : at + 4]], 4)
        for seq, card in zip(plays[at : at + 4], cards, strict=True):
            events[seq] = he.CardPlayed(seat=events[seq].seat, card=card)
    found, causes = outcome(hide(events))
    assert (len(found) > 5, list(causes)) == (True, ["scrambled-log"])
    assert "not to blame" in causes["scrambled-log"]


def test_players_who_ignore_the_suit_led_are_not_called_scrambled():
    rng, events = random.Random(0), [he.GameStarted(players=tuple("ABCD"), rules="fit2102")]
    for _ in range(6):
        deck = rng.sample([rank + suit for rank in RANKS for suit in "CDHS"], 52)
        events += [he.HandDealt(), *(he.CardPlayed(seat=n % 4, card=c) for n, c in enumerate(deck))]
    assert "scrambled-log" not in outcome(events)[1]


def test_a_save_with_scores_but_no_cards():
    report = audit_text(sheet("Score: 0 13 5 8", "Score: 0 26 26 26"))
    assert (report.findings, report.verdict) == ([], "partial")


def test_the_cause_comes_first_and_its_findings_are_folded(cli):
    log = event_log.write(rescored(NO_MOONS, lambda tricks, _: count_points(tricks, queen=1)))
    text = cli("audit", "-", stdin=log).stdout
    assert text.startswith("diagnosis: The scores fit if the queen of spades scores 1")
    assert "say so with --rules QS=1" in text
    assert text.count(": wrong-score: ") == 1
    assert cli("audit", "-", "--all", stdin=log).stdout.count(": wrong-score: ") == 6


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("fit2102/scrambled", "scrambled-log"),
        ("fit2102/two-player-swapped", "seats-swapped"),
        ("gym-hearts", "pass-never-rotates"),
        ("heartsgym", "moon-not-awarded"),
    ],
)
def test_one_diagnosis_for_each_faulty_program(corpus, audit_json, path, cause):
    assert [each["code"] for each in audit_json(corpus / path)["diagnoses"]] == [cause]
