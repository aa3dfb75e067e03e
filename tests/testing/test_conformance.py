"""An engine that shares no code with ours passes, and with a bug it fails for the right rule."""

from functools import cache

import pytest
from helpers import IS_LONG_RUN
from planted_bugs import Engine

import hearts_events as he
from hearts_events.game.situations import SITUATIONS
from hearts_events.rules.presets import PRESETS
from hearts_events.testing.conformance.asking import run_cases
from hearts_events.testing.conformance.choosing import choose_cases

JACK = "american+jd+sun,no_trick_points=-5"
LOOSE = "american,hearts_lead=any_time,points_on_first_trick=true"
QUEEN_BREAKS = "american,broken_by=point_card"
NEVER_ENDS = "the game never ended, as when the totals start from zero in each hand"
QUICK_RULES = [
    "standard",
    JACK,
    "two-player",
    "six-player,moon=choose,minutes=30",
    "standard+spot+jd,teams=opposite,team_moon=team,exact_totals=400:200/500:win,hand_floor=0",
    "three-player,removed_cards=none,kitty=first_point,opening=left_of_dealer",
]
MORE_RULES = [
    *PRESETS,
    "standard+timed",
    "standard,target=100000,end_at=exceed",
    "standard,hands=3,target=none,pass_cycle=left/scatter/hold",
    "standard,teams=opposite,moon=subtract",
    "standard+jd,moon_needs=JD,opening=any_club,heart_instead_of_queen=true",
    "standard,exact_totals=50:0/100:50",
    "standard,hand_size=5,kitty=last_trick,opening=lowest_club_holder",
    "five-player,pass_cycle=left/right/left2/right2/hold,removed_cards=none,kitty=first_trick",
    "six-player+sun,teams=opposite,team_moon=team,moon=safety",
]
# The rules, the bug, and every rule that is named, with what is said to explain it.
BUGS = [
    # Faults that programs have shipped
    ("american", "moon on 16", {"false-moon": None}),
    (JACK, "moon by net points", {"wrong-moon-with-bonus": None}),
    ("american", "no moons", {"wrong-moon": {"moon": "none"}}),
    (JACK, "no-trick bonus in a moon", {"wrong-moon": None}),
    (
        "american",
        "last trick unscored",
        dict.fromkeys(["wrong-score", "wrong-moon"], "the last trick were not scored"),
    ),
    ("american", "queen is 1", {"wrong-score": {"QS": 1}}),
    (
        "american",
        "columns swapped",
        dict.fromkeys(
            ["wrong-score", "wrong-moon"],
            "seat 1 had seat 3's points and seat 3 had seat 1's points",
        ),
    ),
    (
        "american",
        "totals not carried",
        {"played-past-end": NEVER_ENDS},
    ),
    (
        "american",
        "aces low",
        dict.fromkeys(["wrong-trick-winner", "wrong-score", "wrong-moon"], "aces were low"),
    ),
    ("american", "always left", {"wrong-pass-direction": {"pass_cycle": ["left"]}}),
    (
        "american",
        "right, across, left",
        {"wrong-pass-direction": {"pass_cycle": ["right", "across", "left", "hold"]}},
    ),
    ("american", "points on trick 1", {"points-on-first-trick": {"points_on_first_trick": True}}),
    ("american", "no forced discard", {"forced-discard-refused": None}),
    ("american", "lead never breaks", {"no-heart-lead-after-lead": None}),
    ("american", "queen breaks", {"early-point-lead": {"broken_by": "point_card"}}),
    ("american", "free opening on hold hands", {"wrong-opening": None}),
    ("american", "played cards stay", {"card-not-held": None}),
    ("american", "end tested before the moon", {"ended-early": None, "played-past-end": None}),
    ("american", "any tie plays on", {"played-past-end": None}),
    ("american", "tie to the first seat", {"ended-early": None}),
    # Programs that are too strict
    ("american", "no early heart discard", {"no-early-heart-discard": None}),
    ("american", "no early queen discard", {"no-early-queen-discard": None}),
    ("american", "same suit again", {"no-change-of-suit": None}),
    ("american", "discard never breaks", {"no-heart-lead-after-discard": None}),
    (QUEEN_BREAKS, "queen never breaks", {"no-heart-lead-after-queen": {"broken_by": "heart"}}),
    (LOOSE, "hearts wait", {"no-early-heart-lead": {"hearts_lead": "when_broken"}}),
    (
        "american",
        "queen waits",
        {
            "early-point-lead": {"queen_lead": "when_broken"},
            "no-early-queen-lead": {"queen_lead": "when_broken"},
        },
    ),
    (LOOSE, "no points on trick 1", {"no-first-trick-points": {"points_on_first_trick": False}}),
    ("american", "hearts never led", {"no-heart-lead-after-break": None}),
    # Others
    ("american", "only points on trick 1", {"points-on-first-trick": None}),
    (
        "american",
        "queen on trick 1",
        {"points-on-first-trick": None, "forced-discard-refused": None},
    ),
    ("american", "no forced lead", {"forced-lead-refused": None}),
    ("american", "hearts led at once", {"early-point-lead": {"hearts_lead": "after_first_trick"}}),
    ("american", "break forgotten", {"no-heart-lead-after-break": None}),
    ("american", "first trick never breaks", {"no-heart-lead-after-discard": None}),
    (JACK, "jack breaks", {"early-point-lead": None}),
    (JACK, "jack barred on trick 1", {"points-on-first-trick": None, "discard-refused": None}),
    ("american", "must beat", {"follow-refused": None}),
    ("american", "must dump the queen", {"discard-refused": None}),
    ("american", "need not follow hearts", {"revoke": None}),
    ("american", "play goes right", {"out-of-turn": None}),
    ("two-player", "always the two", {"wrong-opening": None}),
    ("american", "moon without the queen", {"false-moon": None}),
    ("american", "seat 0 never shoots", {"wrong-moon": None}),
    ("american", "subtracts", {"wrong-moon": {"moon": "subtract"}}),
    (JACK, "jack lost in a moon", {"wrong-moon": None}),
    (JACK, "no sun", {"wrong-sun": {"sun_points": None}}),
    ("standard", "no safety", {"wrong-safety-shoot": {"moon": "add"}}),
    ("standard", "safety whenever it ends", {"wrong-safety-shoot": None}),
    ("american", "must pass 100", {"played-past-end": {"end_at": "exceed"}}),
    ("american", "exactly 100", {"played-past-end": None}),
    ("american", "cycle stops", {"wrong-pass-direction": None}),
]
# These spoil other answers too, so only the first rule to be named is pinned.
SPREADING_BUGS = {
    "follows the last card": "revoke",
    "ten beats jack": "wrong-trick-winner",
    "any suit wins": "wrong-trick-winner",
    "hearts trump": "wrong-trick-winner",
    "totals for points": "wrong-score",
    "end tested first": "played-past-end",
    "highest wins": "ended-early",
}
SEEDS = range(4 if IS_LONG_RUN else 1)


@cache
def cases_for(name, seed):
    return choose_cases(he.Rules.parse(name), seed)


def result_of(name, seed, *bugs):
    rules = he.Rules.parse(name)
    return run_cases(rules, seed, cases_for(name, seed), Engine(rules.options(), *bugs), 1)


def named(result):
    return {each.rule: each.right_if or each.cause for each in result.failures}


@pytest.mark.parametrize("name", QUICK_RULES + MORE_RULES * IS_LONG_RUN)
def test_a_right_engine_passes_cases_that_reach_every_situation(name):
    result = result_of(name, 0)
    assert [each.message for each in result.failures] == []
    assert (result.verdict, {each.result for each in result.checked}) == ("passed", {"passed"})
    rules, reached = he.Rules.parse(name), 0
    for case in cases_for(name, 0):
        reached |= case.situations
    missed = {c for c, s in SITUATIONS.items() if s.is_reachable(rules) and not s.bit & reached}
    if rules.minutes:  # A case does not say what the time is, so it cannot ask about a near end.
        missed -= {"total-just-short", "tie-for-first", "tie-in-the-middle", "tie-for-last"}
    assert missed == set()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("name", "bug", "expected"), BUGS, ids=[bug for _, bug, _ in BUGS])
def test_a_bug_is_named(name, bug, expected, seed):
    result = result_of(name, seed, bug)
    assert (result.verdict, named(result)) == ("failed", expected)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("bug", "first"), SPREADING_BUGS.items())
def test_a_bug_that_spreads_is_named_first(bug, first, seed):
    assert result_of("american", seed, bug).failures[0].rule == first


def test_several_bugs_are_each_named_once_and_each_explained():
    bugs = ("hearts never led", "no early queen discard", "queen is 1", "always left")
    assert named(result_of("american", 0, *bugs)) == {
        "no-early-queen-discard": None,
        "no-heart-lead-after-break": None,
        "wrong-score": {"QS": 1},
        "wrong-pass-direction": {"pass_cycle": ["left"]},
    }


def test_the_shortest_case_is_told_in_plain_words():
    (failure,) = result_of("american", 0, "no forced discard").failures
    assert len(failure.case["plays"]) == 1
    assert " holds only hearts" in failure.message
    assert failure.message.endswith(
        "on trick 1, where 2♣ was led, and may play any of them; your program allowed none."
    )


def test_an_engine_that_crashes_on_a_history_is_first_asked_about_the_card_it_refuses():
    rules = he.Rules.parse("american")
    engine = Engine(rules.options(), "hearts never led")

    def replaying(case):
        for number, (seat, card) in enumerate(case["plays"]):
            assert card in engine(case | {"plays": case["plays"][:number], "seat": seat})
        return engine(case)

    result = run_cases(rules, 0, cases_for("american", 0), replaying, 1)
    # The crash comes before a case could show that the other ways of breaking hearts fail too.
    assert (result.verdict, list(named(result))) == ("failed", ["no-heart-lead-after-discard"])
    assert result.broke_off.case["ask"] == "legal"


def test_either_moon_is_right_where_the_shooter_chooses():
    assert result_of("six-player,moon=choose,minutes=30", 0, "subtracts").verdict == "passed"


@pytest.mark.sampled(one_in=2)
@pytest.mark.parametrize("name", QUICK_RULES)
def test_each_case_is_a_legal_history_of_a_game_that_is_not_over(name):
    rules = he.Rules.parse(name)
    engine = Engine(rules.options())
    cases = list(he.cases(name, seed=1))
    assert [case["id"] for case in cases] == list(range(1, len(cases) + 1))
    for case in cases[::7]:
        hands, plays = case.get("hands", []), case.get("plays", [])
        cards = [card for hand in hands for card in hand]
        assert {len(hand) for hand in hands} <= {rules.hand_size}
        assert len(set(cards) - set(rules.removed_cards)) == len(cards)
        for number, (seat, card) in enumerate(plays):
            earlier = case | {"plays": plays[:number], "seat": seat}
            assert card in engine.answer_legal(earlier)
            is_free = rules.opening == "left_of_dealer" or not engine.lowest_club(case)
            assert (number == 0 and is_free) or seat == engine.answer_turn(earlier)
        if name == "standard":
            assert sum(case["totals"]) % 26 == 0
            assert engine.winners(case, [0] * 4) == []


def test_the_seed_decides_the_cases():
    first, again, other = (list(he.cases("two-player", seed=seed)) for seed in (1, 1, -1))
    assert first == again != other
