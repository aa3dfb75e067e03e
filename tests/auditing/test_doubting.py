"""A slip in the record is one finding that accuses nobody, and a real revoke is still found."""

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
    unchecked,
    without,
    without_deals,
)

import hearts_events as he
from hearts_events.auditing.findings import ILLEGAL_CARD_CODES
from hearts_events.rules.presets import PRESETS
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

DECIDED = {"by": "Director", "reason": "As offered"}


def lost(events, seq):
    return events[:seq] + events[seq + 1 :]


def doubled(events, seq):
    return events[: seq + 1] + events[seq:]


def swapped(events, seq):
    return [*events[:seq], events[seq + 1], events[seq], *events[seq + 2 :]]


def without_seats(events):
    return [he.CardPlayed(card=e.card) if type(e) is he.CardPlayed else e for e in events]


def as_table(events):
    rows, hand = ["hand,player,card"], 0
    for event in events:
        hand += isinstance(event, he.HandDealt)
        if isinstance(event, he.CardPlayed):
            rows.append(f"{hand},{event.seat},{event.card}")
    return games_of("\n".join(rows), rules=as_game(events).rules.name)[0]


def through(format):
    return lambda events: games_of(export(as_game(events), format).text)[0]


FORMS = {
    "events": through("events"),
    "notation": through("notation"),
    "table": as_table,
    "no deal": lambda events: without(without_deals(events), he.CardsPassed),
    "no pass": lambda events: without(events, he.CardsPassed),
}
CODE_OF = {lost: "out-of-turn", doubled: "duplicate-card", swapped: "out-of-turn"}


def plays_before_another_seat(events, hand=1):
    """One seat's two cards can change places and leave a legal hand, so they are left out."""
    end = seqs_of(events, he.ScoreReported)[hand - 1]
    plays = [seq for seq in seqs_of(events, he.CardPlayed) if seq < end]
    return [seq for seq in plays[:-1] if events[seq].seat != events[seq + 1].seat]


def corrected(game, finding):
    return as_game(game).extended([he.RecordCorrected(edits=finding.correction, **DECIDED)])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rules", PRESETS)
def test_one_slip_is_one_finding_and_no_revoke(rules, form):
    rng, events = random.Random(rules + form), simulated(rules, 0, 2)
    before = codes(he.audit(FORMS[form](events)))
    for slip, code in CODE_OF.items():
        for seq in rng.sample(plays_before_another_seat(events), 1):
            assert codes(he.audit(FORMS[form](slip(events, seq)))) == [code, *before], (slip, seq)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rules", PRESETS)
def test_a_planted_revoke_is_still_found(rules, form):
    rng, events = random.Random(rules + form), simulated(rules, 1, 2)
    seats, first = len(events[0].players), seqs_of(events, he.CardPlayed)[0]
    plays = [
        seq for seq in seqs_of(events, he.CardPlayed) if seq < seqs_of(events, he.ScoreReported)[0]
    ]

    def led(seq):
        return events[seq - (seq - first) % seats].card[1]

    # A seat that followed suit plays instead a card of another suit, which it held until later.
    pairs = [
        (seq, later)
        for seq in plays
        for later in plays
        if (seq - first) % seats and later > seq + 1 and events[later].seat == events[seq].seat
        if events[seq].card[1] == led(seq) != events[later].card[1]
    ]
    for seq, later in rng.sample(pairs, 3):
        planted = changed(events, seq, card=events[later].card)
        planted = changed(planted, later, card=events[seq].card)
        found = [(each.code, each.card) for each in he.audit(FORMS[form](planted)).findings]
        assert ("revoke", events[later].card) in found, (seq, later)


@pytest.mark.parametrize("slip", CODE_OF)
@pytest.mark.parametrize("form", [list, without_seats])
def test_the_correction_offered_gives_back_the_game(slip, form):
    events = simulated("american", 1, 2)
    totals = events[seqs_of(events, he.ScoreReported)[-1]].totals
    offers = 0
    for seq in plays_before_another_seat(events)[::4]:
        damaged = slip(form(events), seq)
        (finding,) = he.audit(damaged).findings
        if finding.correction:
            offers += 1
            report = he.audit(corrected(damaged, finding))
            assert (report.verdict, report.totals.computed) == ("clean", list(totals))
    assert offers >= 8


@pytest.mark.parametrize("form", [list, without_seats])
def test_a_card_miskeyed_as_another_accuses_nobody(form):
    events = simulated("american", 2, 1)
    plays = seqs_of(events, he.CardPlayed)
    for seq, other in zip(plays[::3], plays[::-3], strict=True):
        if seq != other:
            report = he.audit(changed(form(events), seq, card=events[other].card))
            assert codes(report) in (["duplicate-card"], ["card-not-held"]), seq


def test_the_last_play_lost_is_a_finding():
    events = simulated("american", 0, 1)
    assert codes(he.audit(lost(events, seqs_of(events, he.CardPlayed)[-1]))) == ["out-of-turn"]


@pytest.mark.parametrize("rules", ["american", "american,pass_cycle=hold"])
@pytest.mark.parametrize("hand", [0, 1])
def test_the_first_play_swapped_with_the_line_before(rules, hand):
    events = simulated(rules, 0, 3)
    damaged = swapped(events, seqs_of(events, he.CardPlayed)[52 * hand] - 1)
    report = he.audit(damaged)
    assert (codes(report), len(report.hands)) == (["out-of-turn"], 3)
    assert he.audit(corrected(damaged, report.findings[0])).verdict == "clean"


def test_a_pass_logged_just_before_its_deal_makes_no_hand_of_its_own():
    events = simulated("american", 0, 3)
    report = he.audit(swapped(events, seqs_of(events, he.HandDealt)[1]))
    assert (report.verdict, len(report.hands)) == ("clean", 3)


DEAL = "2C AC AD AS / 3C 4C 2D 2H / 5C 6C 3D 3S / 7C 8C 4D 4S"


def test_a_revoke_that_swapping_two_tricks_would_clear_stands_and_says_so():
    deal = "AC 2C AD KD / 3C 2D 2S 3S / 5C 3D 4D 4S / 7C 5D 6D 5S"
    play = "A: AC 3C 5C 7C; A: KD 2S 4D 6D; A: AD 2D 3D 5D; A: 2C 3S 4S 5S"
    (finding,) = audit_text(small_game(deal, play, "opening=any_card")).findings
    assert (finding.code, finding.card) == ("revoke", "2S")
    assert finding.message.endswith("swapping tricks 2 and 3 would clear it")


@pytest.mark.parametrize(
    ("clubs_of_d", "play", "doubted"),
    [
        ("7C 8C", "A: 2C 3C 5C 4D", True),  # D won with a club that is lost, and led 4♦.
        ("7C 8C", "A: 2C 3C 5C 4D; C: 3D", False),  # Then A would have come next.
        ("4C 3C", "A: 2C 7C 5C 4D", False),  # No club of D's wins the trick.
    ],
)
def test_a_revoke_says_so_if_a_play_lost_as_the_log_stops_would_explain_it(
    clubs_of_d, play, doubted
):
    clubs_of_b = "3C 4C" if clubs_of_d == "7C 8C" else "7C 8C"
    deal = f"2C AC AD AS / {clubs_of_b} 2D 2H / 5C 6C 3D 3S / {clubs_of_d} 4D 4S"
    (finding,) = audit_text(small_game(deal, play)).findings
    assert (finding.code, finding.card, finding.correction) == ("revoke", "4D", [])
    assert finding.message.endswith("or else the log has lost a card of trick 1") == doubted


@pytest.mark.parametrize("rules", ["american", "two-player"])
def test_no_play_lost_as_the_log_stops_gives_a_flat_accusation(rules):
    events = without(simulated(rules, 0, 1), he.TrickReported)
    plays = seqs_of(events, he.CardPlayed)
    reports = [he.audit(lost(events, seq)[: seq + 1]) for seq in plays[:-1]]
    illegal = [f for report in reports for f in report.findings if f.code in ILLEGAL_CARD_CODES]
    assert illegal and all("or else the log has lost a card" in f.message for f in illegal)


def test_a_trump_swapped_with_its_players_next_lead_is_offered_back():
    deal = "2C 2D 3D / 3C 4D 5D / 4C 6D 7D / AC 2H 3H"
    play = "A: 2C 3C 4C 2H; D: AC 2D 4D 6D; D: 3H 3D 5D 7D"
    (game,) = games_of(small_game(deal, play, "hearts_trump=true,points_on_first_trick=true"))
    (finding,) = he.audit(game).findings
    assert (finding.code, finding.card) == ("revoke", "2H")
    assert "or else two lines are swapped" in finding.message
    assert codes(he.audit(corrected(game, finding))) == []


def test_a_hand_that_stops_early_may_have_lost_the_trick_that_would_clear_a_revoke():
    deal = "2C AD KD AS KS / 3C 2D 2H 2S 3S / 4C 3D 4D 4S 5S / AC 5D 6D 6S 7S"
    play = "A: 2C 3C 4C AC; D: 5D AD 2S 3D; A: KD 2H 4D 6D; Score: 1 0 0 0"
    report = audit_text(small_game(deal, play, "target=none,moon=none"))
    assert codes(report) == ["revoke", "revoke"]
    assert all(f.message.endswith("has lost a trick with 2♦ in it") for f in report.findings)


def test_a_lone_hand_that_is_a_trick_short_is_unchecked():
    play = "A: 2C 3C 5C 7C; D: 8C AC 4C 6C; A: AS 2H 3S 4S; Score: 1 0 0 0"
    report = audit_text(small_game(DEAL, play, "target=none,moon=none"))
    assert (report.verdict, report.totals.computed) == ("partial", [1, 0, 0, 0])
    assert "3 tricks, so one may be lost" in report.unchecked[0].why


def test_a_ruling_on_a_card_that_a_slip_would_explain_keeps_its_effect():
    events = simulated("american", 0, 1)
    first = seqs_of(events, he.CardPlayed)[0]
    # The lead of a trick, swapped with a discard, makes that discard the suit led.
    seq = next(
        s for s in range(first + 4, first + 48, 4) if events[s].card[1] != events[s + 1].card[1]
    )
    damaged = swapped(events, seq)
    seat = damaged[seq + 1].seat
    later = [f"revoke:{at}:{damaged[at].seat}" for at in range(seq + 1, seq + 4)]
    reports = [
        he.audit(
            [*damaged, he.RulingMade(action="revoke_penalty", finding=key, seat=seat, **DECIDED)]
        )
        for key in later
    ]
    assert all(codes(report) == ["out-of-turn"] for report in reports)
    assert any(
        report.hands[0].official[seat] == 26 == sum(report.hands[0].official) for report in reports
    )


def test_a_hand_a_trick_short_is_unchecked_where_the_others_are_played_out():
    hand = "A: 2C 3C 5C 7C; D: 8C AC 4C 6C; A: AD 2D 3D 4D; A: AS 2H 3S 4S"
    whole = small_game(DEAL, hand, "target=none,moon=none")
    short = small_game(DEAL, hand.replace("A: AD 2D 3D 4D; A: AS 2H 3S 4S", "A: AS 2H 3S 4S"))
    second = "\n".join(line for line in short.splitlines() if not line.startswith(("Pl", "Ru")))
    both = (
        whole.replace("Deal A", "Hand 1\nDeal A")
        + f"\nScore: 1 0 0 0\nHand 2\n{second}\nScore: 1 0 0 0"
    )
    report = audit_text(both)
    assert (codes(report), unchecked(report)) == ([], ["play"])
    assert "3 tricks, where others in the log play all 4" in report.unchecked[0].why


@pytest.mark.parametrize("distance", [1, 2, 3, 4])
def test_any_pass_may_go_any_distance(distance):
    start = he.GameStarted(players=tuple("ABCDE"), rules="five-player,pass_cycle=any")
    passes = [he.CardsPassed(seat=seat, to=(seat + distance) % 5) for seat in range(5)]
    assert codes(he.audit([start, he.HandDealt(), *passes])) == []


def test_the_command_makes_the_correction_that_a_finding_offers(cli, tmp_path):
    events = simulated("american", 0, 1)
    log, db = tmp_path / "game.jsonl", tmp_path / "games.db"
    damaged = as_game(swapped(events, seqs_of(events, he.CardPlayed)[5]))
    log.write_text(export(damaged, "events").text, encoding="utf-8")
    (game,) = he.Store(db).import_file(log)
    (finding,) = he.audit(damaged).findings
    cli("correct", game, "--finding", finding.key, "--by", "Dee", "--reason", "Slip", "--db", db)
    assert he.audit(he.Store(db).load(game)).verdict == "clean"


def test_a_ruling_outlives_a_finding_that_is_no_longer_made_until_a_correction():
    events = simulated("american", 0, 1)
    seq = seqs_of(events, he.CardPlayed)[9]
    events.append(he.RulingMade(action="revoke_penalty", finding=f"revoke:{seq}:2", **DECIDED))
    report = he.audit(events)
    assert (report.hands[0].official, report.decisions[0].status) == ([0, 0, 26, 0], "active")
    edit = he.Edit(op="replace", seq=seq, event=events[seq])
    events.append(he.RecordCorrected(edits=[edit], **DECIDED))
    assert he.audit(events).decisions[0].status == "stale"


def test_a_hand_in_progress_shows_its_deal_where_a_hold_is_allowed():
    events = simulated("standard,pass_cycle=hold", 0, 1)[:7]
    *_, state = he.replay(as_game(events, "standard,pass_cycle=any"))
    assert sum(map(len, state.hands)) == 52 - 5
