"""The kernel passes the clean hands of a faulty game, and nothing in the audit shows it."""

from dataclasses import fields, replace
from random import Random

import pytest
from helpers import codes, games_of, simulated, unchecked
from helpers import places as places_of
from hypothesis import given, settings
from hypothesis import strategies as st
from logged_games import EVERY_RULE, HOUSE_RULES, as_text, damaged, lines_of, report, restyled

import hearts_events as he
from hearts_events.auditing import passes
from hearts_events.auditing.passes import adjudicate, adjudicate_taped
from hearts_events.auditing.report.reporting import report_of
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.events.codec import event_from
from hearts_events.explain.diagnosis import trials
from hearts_events.explain.diagnosis.play_slips import cycle_seen
from hearts_events.running.bulk import pieces
from hearts_events.running.bulk.batch import Batch

ENDLESS = "target=100000"


@pytest.fixture(autouse=True)
def _screen_whatever_the_size(monkeypatch):
    monkeypatch.setattr(pieces, "MANY_HANDS", 0)


def places(lines, kind):
    return [at for at, line in enumerate(lines) if line["type"] == kind]


def in_hand(lines, hand, kind):
    """The places of such lines in the hand with this number."""
    first, stop = [*places(lines, "hand_dealt"), len(lines)][hand - 1 : hand + 1]
    return [at for at in places(lines[:stop], kind) if at >= first]


# Each fault changes the lines of one hand, given the places of its plays and of its score.


def swap_cards(lines, plays, score):
    a, b = lines[plays[5]], lines[plays[6]]
    a["card"], b["card"] = b["card"], a["card"]


def swap_lines(lines, plays, score):
    lines[plays[5]], lines[plays[6]] = lines[plays[6]], lines[plays[5]]


def revoke(lines, plays, score):
    a = lines[plays[1]]
    own = (lines[at] for at in plays[::-1] if lines[at].get("seat") == a.get("seat"))
    b = next((line for line in own if line["card"][1] != a["card"][1]), a)
    a["card"], b["card"] = b["card"], a["card"]


def lose_a_play(lines, plays, score):
    del lines[plays[9]]


def double_a_play(lines, plays, score):
    lines.insert(plays[9], dict(lines[plays[9]]))


def garble_a_line(lines, plays, score):
    lines[plays[9]] = {"type": "line_unreadable", "text": "~~", "why": "it is noise"}


def claim(lines, plays, score):
    lines[plays[8] : plays[-1] + 1] = [{"type": "rest_claimed", "seat": 1}]


def lose_the_deal(lines, plays, score):
    del lines[max(at for at in places(lines, "hand_dealt") if at < plays[0])]


def pass_the_wrong_way(lines, plays, score):
    for line in lines[plays[0] - 4 : plays[0]]:
        if line["type"] == "cards_passed":
            line["seat"], line["to"] = line["to"], line["seat"]


def stop_in_the_hand(lines, plays, score):
    del lines[plays[9] :]


def declare_the_end(lines, plays, score):
    lines.insert((score or plays[-1]) + 1, {"type": "end_reported", "winners": [0]})


def lose_the_score(lines, plays, score):
    if score:
        del lines[score]


def add_to(name, rows):
    for row in filter(None, (line.get(name) for line in rows)):
        row[0] = row[0] + 3 if type(row[0]) is int else row[0]


def miscopy_a_total(lines, plays, score):
    add_to("totals", lines[score : score + 1] if score else ())


def misadd_a_total(lines, plays, score):
    add_to("totals", lines[score:] if score else ())


def miscount(lines, plays, score):
    add_to("points", lines[score : score + 1] if score else ())
    misadd_a_total(lines, plays, score)


def leave_out_a_seats_score(lines, plays, score):
    for row in filter(None, map(lines[score].get, ("points", "totals")) if score else ()):
        row[1] = None


def lose_the_cards_and_miscount(lines, plays, score):
    miscount(lines, plays, score)
    del lines[plays[0] : plays[-1] + 1]


def swap_two_scores(lines, plays, score):
    if score and (row := lines[score].get("points")):
        row[:2] = row[1::-1]


def stop_a_trick_early(lines, plays, score):
    del lines[plays[-len(lines[0]["players"])] : plays[-1] + 1]


FAULTS = [
    *(swap_cards, swap_lines, revoke, lose_a_play, double_a_play, garble_a_line, claim),
    *(lose_the_deal, pass_the_wrong_way, stop_in_the_hand, declare_the_end, lose_the_score),
    *(miscopy_a_total, misadd_a_total, miscount, leave_out_a_seats_score, swap_two_scores),
    *(lose_the_cards_and_miscount, stop_a_trick_early),
]


def spoil(lines, hand, fault):
    if hand <= len(places(lines, "hand_dealt")):
        plays, scores = in_hand(lines, hand, "card_played"), in_hand(lines, hand, "score_reported")
        if len(plays) >= 16:
            fault(lines, plays, scores[0] if scores else None)


def leave_out(lines, *left_out):
    """Each is a kind of event, or a kind and one of its fields."""
    kept = (line for line in lines if line["type"] not in left_out)
    return [{k: v for k, v in e.items() if f"{e['type']}.{k}" not in left_out} for e in kept]


def show_deals_after_the_pass(lines):
    for line in lines:
        if line["type"] == "hand_dealt":
            held, line["after_pass"] = line["hands"], True
        for card in line["cards"] if line["type"] == "cards_passed" else ():
            held[line["seat"]].remove(card)
            held[line["to"]].append(card)


def shift_the_deals(lines):
    deals = [lines[at] for at in places(lines, "hand_dealt")]
    for at, deal in zip(places(lines, "hand_dealt"), deals[1:], strict=False):
        lines[at] = deal


def long_game(rules, rng):
    """Played to no end, and logged in some style, under rules that may end it or fault it."""
    hands = rng.choice([4, 9, 14])
    played = rules if rng.random() < 0.2 else f"{rules},{ENDLESS},hands=none"
    lines = lines_of(simulated(played, rng.randrange(4), hands))
    other = [
        "",
        "",
        "",
        "",
        "target=40",
        "hands=5",
        "moon=safety,target=60",
        "moon=none",
        "pass_cycle=any",
    ]
    lines[0]["rules"] = f"{rng.choice([rules, played])},{rng.choice(other)}"
    lines[0]["logs_passes"] = rng.random() < 0.2
    if rng.random() < 0.3:
        show_deals_after_the_pass(lines)
    if rng.random() < 0.05:
        shift_the_deals(lines)
    lines = restyled(played, [event_from(line) for line in lines], rng)
    lines = leave_out(lines, *rng.choice([(), (), (), ["cards_passed"], ["cards_passed.cards"]]))
    for _ in range(rng.randrange(4)):
        fault, every = rng.choice(FAULTS), rng.choice([99, 99, 99, 3, 1])
        for hand in reversed(range(rng.randint(1, hands), hands + 1, every)):
            spoil(lines, hand, fault)
    return damaged(lines, rng) if rng.random() < 0.3 else lines


def what_a_batch_learns(audited):
    batch = Batch()
    batch.add_game(audited)
    evidence = [
        vars(each) | {"suspicions": list(each.suspicions)} for each in batch._evidence.values()
    ]
    # A choice that has been taken once is counted no further.
    habits = [bool(taken) or rest for taken, *rest in batch._habits.counts]
    return batch.as_json(), batch.incomplete, batch.deals, evidence, habits, cycle_seen(audited)


def assert_same_audit(game):
    taped, folded = adjudicate_taped(game), adjudicate(game)
    assert what_a_batch_learns(taped) == what_a_batch_learns(folded)
    assert (taped.settled, taped.tally) == (folded.settled, folded.tally)
    names = [*(each.name for each in fields(HandResult)), "number", "opener", "ends", "under_way"]
    for ours, theirs in zip(taped.entries, folded.entries, strict=True):
        assert [getattr(ours, name) for name in names] == [getattr(theirs, name) for name in names]
    return taped


@pytest.mark.slow
@settings(max_examples=settings.default.max_examples * 3)
@given(st.sampled_from(EVERY_RULE) | st.sampled_from(HOUSE_RULES), st.integers(0, 10**9))
def test_every_hand_is_entered_as_the_fold_would(rules, seed):
    try:
        games = games_of(as_text(long_game(rules, Random(seed))), format="events")
    except he.HeartsError:
        games = []
    for game in games:
        assert_same_audit(game)


def assert_same_with_hands_passed(lines):
    (game,) = games_of(as_text(lines))
    audited = assert_same_audit(game)
    assert audited.parts
    return audited


def rows_of(lines):
    return [lines[at] for at in places(lines, "score_reported")]


def test_a_miscopied_total_is_remembered_until_the_next_totals():
    lines = sixteen_hands()
    spoil(lines, 3, miscopy_a_total)
    for row in rows_of(lines)[3:6]:
        del row["totals"]
    assert places_of(assert_same_with_hands_passed(lines)) == [("wrong-total", 3, None, None)]


def test_a_jump_that_the_totals_miss_is_owed_until_they_make_it():
    lines = sixteen_hands()
    rows = rows_of(lines)
    landed = max(rows[2]["totals"])
    seat = rows[2]["totals"].index(landed)
    lines[0]["rules"] += f",exact_totals={landed}:0"
    del rows[4]["totals"]
    for row in rows[6:]:
        row["totals"][seat] -= landed
    assert "wrong-total" in codes(assert_same_with_hands_passed(lines))


def test_a_moon_after_a_hand_with_no_score_is_not_judged_by_the_totals():
    lines = sixteen_hands()
    rows = rows_of(lines)
    moon = next(n for n, row in enumerate(rows) if n > 1 and sum(row["points"]) == 78)
    # By the totals without the first hand, adding this moon would lose the game.
    totals = [a - b for a, b in zip(rows[moon]["totals"], rows[0]["points"], strict=True)]
    for target in range(max(totals) - 25, max(totals) + 1, 8):
        bare = leave_out(lines, "score_reported")
        bare[0]["rules"] = f"american,moon=safety,target={target}"
        spoil(bare, 1, garble_a_line)
        assert "score" in unchecked(assert_same_with_hands_passed(bare))


def test_a_hold_is_known_by_the_passes_of_faulty_hands():
    lines = lines_of(simulated(f"american,pass_cycle=left/hold,{ENDLESS}", 0, 3))
    show_deals_after_the_pass(lines)
    spoil(lines, 1, lose_the_deal)
    assert_same_with_hands_passed(lines)


def test_the_opening_goes_on_round_the_table_after_a_fault():
    rules = f"american,opening=left_of_dealer,pass_cycle=hold,{ENDLESS}"
    lines = leave_out(lines_of(simulated(rules, 0, 6)), "score_reported.totals")
    del lines[1 : places(lines, "hand_dealt")[1]]  # So that the first opener is not seat 0.
    spoil(lines, 2, miscount)
    assert [hand.number for hand in assert_same_with_hands_passed(lines).folded] == [1, 2, 5]


STYLES = {
    "everything": (),
    "no deals": ("hand_dealt.hands",),
    "no passes": ("cards_passed",),
    "hidden passes": ("cards_passed.cards",),
    "plays and totals": ("hand_dealt.hands", "cards_passed", "score_reported.points"),
    "no totals": ("score_reported.totals",),
    "no scores": ("score_reported",),
    "no seats": ("card_played.seat",),
}


def sixteen_hands(style="everything", rules=f"american,{ENDLESS}"):
    lines = lines_of(simulated(f"american,{ENDLESS}", 3, 16))
    lines[0]["rules"] = rules
    return leave_out(lines, *STYLES[style])


@pytest.fixture
def checked(monkeypatch):
    """The numbers of the hands whose cards the fold has checked, under any rules."""
    numbers = set()

    def check_cards(log, due, real=passes._check_cards):
        numbers.add(log.number)
        return real(log, due)

    monkeypatch.setattr(passes, "_check_cards", check_cards)
    return numbers


@pytest.mark.sampled(one_in=7)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("fault", FAULTS)
def test_one_fault_costs_only_a_few_hands(fault, style, checked):
    lines = sixteen_hands(style)
    spoil(lines, 6, fault)
    screened = report(as_text(lines), None, True)
    faulty = {found["hand"] for found in screened["games"][0]["findings"]}
    # Hand 13 is a moon, which a house rule that is tried would score in another way.
    assert checked - faulty <= {5, 6, 7, 13, 15, 16}
    assert screened == report(as_text(lines), None, False)


def test_play_past_the_end_costs_only_the_hand_that_ended_the_game(checked):
    screened = report(as_text(sixteen_hands(rules="american,hands=3,ties=shared")), None, True)
    (found,) = screened["games"][0]["findings"]
    assert (found["code"], found["hand"], checked) == ("played-past-end", 4, {3, 16})


@pytest.mark.slow
@pytest.mark.parametrize("fault", [swap_cards, miscount])
def test_other_rules_are_suggested_alike_when_trials_stop_early(fault, monkeypatch):
    lines = sixteen_hands("plays and totals", rules=None)
    spoil(lines, 6, fault)
    whole = report(as_text(lines), None, False)
    assert whole["games"][0]["rules_origin"] == "assumed"
    monkeypatch.setattr(trials, "LONG_GAME", 1)
    assert report(as_text(lines), None, True) == whole


def test_rules_that_fail_are_not_tried_on_the_rest_of_a_long_game(checked, monkeypatch):
    monkeypatch.setattr(trials, "LONG_GAME", 1)
    tried = trials.Trials([adjudicate_taped(*games_of(as_text(sixteen_hands())))])
    checked.clear()
    misfits = tried.misfits(he.Rules.parse("american+spot"), most=2)
    assert ([found.hand for _, found in misfits], checked) == ([1, 2], {1, 2})


def test_something_unread_costs_no_hand_but_the_last(checked):
    lines = sixteen_hands()
    lines[0]["unread"] = ["winner"]
    screened = report(as_text(lines), None, True)
    assert (screened["summary"]["unread_games"], checked - {15}) == (1, {16})
    assert screened == report(as_text(lines), None, False)


def test_an_audit_that_the_kernel_helped_can_be_resumed():
    lines = sixteen_hands("no passes")
    spoil(lines, 3, miscount)
    (game,) = games_of(as_text(lines))
    deals = places(lines, "hand_dealt")
    audited = adjudicate_taped(replace(game, events=game.events[: deals[8] + 20]))
    for stop in (deals[8] + 21, deals[9] + 1, len(lines)):
        so_far = replace(game, events=game.events[:stop])
        audited = adjudicate(so_far, audited)
        assert (bool(audited.parts), report_of(audited)) == (True, report_of(adjudicate(so_far)))
