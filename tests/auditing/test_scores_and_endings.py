from datetime import timedelta

from helpers import (
    REVOKE,
    audit_text,
    changed,
    codes,
    places,
    seqs_of,
    simulated,
    unchecked,
    without,
)

import hearts_events as he
from hearts_events import audit

GAME = REVOKE.read_text()
THE_REVOKE = ("revoke", 1, 6, 0)


def test_one_miscopied_total_is_one_wrong_total():
    report = audit_text(GAME.replace("Totals: 0 3 32 -3", "Totals: 0 8 32 -3"))
    assert places(report) == [THE_REVOKE, ("wrong-total", 2, None, None)]


def test_a_slip_carried_through_the_totals_is_one_wrong_score():
    text = GAME.replace("Totals: 1 3 33 11", "Totals: 2 3 33 11").replace("-5 3 51", "-4 3 51")
    report = audit_text(text)
    assert places(report) == [THE_REVOKE, ("wrong-score", 3, None, None)]
    assert (report.totals.reported, report.totals.official) == ([-4, 3, 51, 15], [-5, 3, 51, 15])


def test_a_missing_row_is_checked_as_part_of_the_next_step():
    text = GAME.replace("Totals: 0 3 32 -3", "")
    assert places(audit_text(text)) == [THE_REVOKE]
    text = text.replace("1 3 33 11", "1 4 33 11").replace("-5 3 51", "-5 4 51")
    assert places(audit_text(text)) == [THE_REVOKE, ("wrong-score", 3, None, None)]


def test_the_end_of_the_game():
    early = audit_text(GAME.replace("target=50", "target=100"))
    assert (codes(early), early.finished, early.winners) == (["revoke", "ended-early"], False, [])
    late = audit_text(GAME.replace("target=50", "target=30"))
    assert places(late) == [THE_REVOKE, ("played-past-end", 3, None, None)]
    assert (late.totals.official, late.winners) == ([0, 3, 32, -3], [3])
    assert codes(audit_text(GAME.replace("Winner: North", "Winner: East")))[1:] == ["wrong-winner"]


def test_an_assumed_target_accuses_nobody():
    for target in (40, 160):
        events = simulated(f"standard,target={target}", 3)
        report = audit(changed(events, 0, rules=None))
        assert (report.findings, unchecked(report), report.rules_origin) == ([], ["end"], "assumed")
        assert report.totals.official == list(events[-2].totals)


def test_an_ending_that_is_right_by_the_reported_totals_is_no_further_finding():
    text = GAME.replace("target=50", "target=55").replace("-5 3 51 15", "-5 3 55 11")
    report = audit_text(text)
    assert (codes(report), report.finished) == (["revoke", "wrong-score"], False)


def test_time_is_judged_from_timestamps_or_the_expiry():
    events = simulated("standard+timed", 2)
    assert codes(audit(changed(events, 0, rules="standard+timed,minutes=90"))) == ["ended-early"]
    late = changed(events, 0, at=events[0].at - timedelta(minutes=15))
    assert codes(audit(late)) == ["played-past-end"]
    unstamped = [event.model_copy(update={"at": None}) for event in events]
    assert (codes(audit(unstamped)), unchecked(audit(unstamped))) == ([], ["end"])
    unstamped.insert(seqs_of(events, he.CardPlayed)[-5], he.TimeExpired())
    assert audit(unstamped).verdict == "clean"


def test_a_game_needs_no_reported_score_or_end():
    report = audit(without(simulated("standard", 4), he.ScoreReported, he.EndReported))
    assert (report.verdict, report.finished, report.totals.reported) == ("clean", True, None)


def test_a_clock_that_falls_silent_leaves_the_end_unchecked():
    events = without(simulated("standard+timed", 2), he.EndReported, he.TimeExpired)
    silent = [e.model_copy(update={"at": None}) if seq > 30 else e for seq, e in enumerate(events)]
    assert (codes(audit(silent)), unchecked(audit(silent))) == ([], ["end"])


def test_every_winner_that_the_log_names_is_checked():
    assert codes(audit_text(GAME + "Winner: South"))[1:] == ["wrong-winner"]


def test_a_trick_awarded_before_any_play_is_not_clean():
    events = simulated(hands=1)
    for seq in (1, 2):
        report = audit([*events[:seq], he.TrickReported(winner=0), *events[seq:]])
        assert (codes(report), unchecked(report)) == ([], ["play"])
