"""The kernel passes only games that the fold calls clean, and the report is the same either way."""

import json

import pytest
from helpers import FIXTURES, seqs_of, simulated
from hypothesis import given, settings
from hypothesis import strategies as st
from logged_games import (
    EVERY_RULE,
    HOUSE_RULES,
    as_text,
    assert_same_either_way,
    damaged,
    lines_of,
    report,
    restyled,
)

import hearts_events as he
from hearts_events.reading.base import ReadOptions
from hearts_events.running.bulk import pieces, screen
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.auditing import audit_sources
from hearts_events.services.logs.games import as_game

randoms = st.randoms(use_true_random=True)


@pytest.fixture(autouse=True)
def _screen_whatever_the_size(monkeypatch):
    monkeypatch.setattr(pieces, "MANY_HANDS", 0)
    # It is slow, and reads the files again whichever way they were checked.
    monkeypatch.setattr("hearts_events.services.logs.auditing.suggest_rules", lambda *_: None)


@pytest.fixture
def folded(monkeypatch):
    """The games that go to the fold."""
    games = []

    def add_game(batch, audited, real=Batch.add_game):
        games.append(audited.record.game)
        real(batch, audited)

    monkeypatch.setattr(Batch, "add_game", add_game)
    return games


def written(lines, rng):
    spacing = rng.choice([(", ", ": "), (",", ":"), (" ,\t", " : ")])
    texts = list(
        map(json.JSONEncoder(separators=spacing, sort_keys=rng.random() < 0.5).encode, lines)
    )
    if texts and rng.random() < 0.2:
        at = rng.randrange(len(texts))
        text = texts[at]
        texts[at] = rng.choice(
            [
                '{"seat": 9, ' + text[1:],
                text[:-1] + ', "type": "card_played"}',
                text + text,
                text.replace(",", ",\n", 1),
                text[:-3],
                f"# a comment\n\n  \n{text}",
            ]
        )
    return "".join(text + "\n" for text in texts)


@pytest.mark.slow
@settings(max_examples=settings.default.max_examples // 2)
@given(st.sampled_from(EVERY_RULE), st.sampled_from(HOUSE_RULES), randoms)
def test_event_logs_give_the_same_report(rules, house_rules, rng):
    games = []
    for name in (rules, house_rules):
        events = simulated(name, rng.randrange(20), rng.choice([1, 1, 2, 2, 3, 8]))
        styles = [restyled(name, events, rng) for _ in range(2)]
        games += [*styles, *(damaged(rng.choice(styles), rng) for _ in range(3))]
    rng.shuffle(games)
    other_rules = rng.choice([None, None, None, "moon=none", "hearts_lead=any_time", "target=20"])
    text = "".join(written(game, rng) for game in games)
    assert_same_either_way(text, format="events", rules=other_rules)


@pytest.mark.parametrize("rules", EVERY_RULE)
def test_clean_games_pass_under_all_rules(rules, folded):
    hands = 3 if "target=none" in rules else None
    text = as_text(lines_of(simulated(rules, 1, hands)))
    screened = report(text, None, True)
    assert (folded, screened["games"][0]["verdict"]) == ([], "clean")
    assert screened == report(text, None, False)


def test_a_hold_that_is_logged_without_cards_keeps_the_games_id():
    lines = lines_of(simulated("fit2102", 1, 1))
    lines.insert(2, {"type": "cards_passed", "seat": 0, "to": 0})
    assert_same_either_way(as_text(lines))


def test_other_formats_pass_too(folded):
    text = export(as_game(simulated("american+jd", 2)), "notation").text
    assert (report(text, None, True)["summary"]["games"], folded) == (1, [])


def trajectory(rules, seed):
    return export(as_game(simulated(rules, seed, 1)), "openspiel").text.split()


def spoiled(actions, rng):
    actions = list(actions)
    at, other = rng.randrange(len(actions)), rng.randrange(len(actions))
    way = rng.randrange(6)
    if way == 0:
        odd = [
            "0",
            "3",
            "51",
            "52",
            "07",
            "123",
            "130",
            "-1",
            "x",
            "1.0",
            "[Game]",
            "#",
            "1 " * 128,
        ]
        actions[at] = rng.choice(odd)
    elif way == 1:
        del actions[at : rng.choice([at + 1, None])]
    elif way == 2:
        actions[at] = actions[other]
    else:
        at, other = (at, other) if way == 3 else (-rng.randrange(1, 53), -rng.randrange(1, 53))
        actions[at], actions[other] = actions[other], actions[at]
    return actions


CHANGES = [
    *(f"pass_cycle={way}" for way in ("any", "hold", "left/right", "across")),
    *(f"opening={way}" for way in ("any_club", "any_card", "left_of_dealer", "lowest_club_holder")),
    *(f"broken_by={way}" for way in ("heart", "discard")),
    *(
        f"{name}=true"
        for name in ("points_on_first_trick", "heart_instead_of_queen", "hearts_trump")
    ),
    "hearts_lead=any_time",
    "moon=safety,target=20",
    "teams=opposite",
    "hands=2",
    "minutes=5",
]


@pytest.mark.slow
@settings(max_examples=settings.default.max_examples // 2)
@given(
    st.lists(st.sampled_from(CHANGES), min_size=3, max_size=3, unique_by=lambda c: c[:6]), randoms
)
def test_trajectories_give_the_same_report(changes, rng):
    # Hands played under rules one option away are the nearest misses.
    rules, nearby = (",".join(["openspiel", *some]) for some in (changes[1:], changes))
    hands = [trajectory(each, rng.randrange(99)) for each in (rules, nearby) * 3]
    hands += [spoiled(rng.choice(hands), rng) for _ in range(8)] + [[]]
    rng.shuffle(hands)
    text = "\n".join(rng.choice([" ", ", ", "\t"]).join(actions) for actions in hands)
    assert_same_either_way(text, format="openspiel", rules=rules)


def test_only_a_faulty_trajectory_goes_to_the_fold(folded):
    hands = [trajectory("openspiel", seed) for seed in range(9)]
    hands[4][-2:] = hands[4][:-3:-1]
    summary = report("\n".join(map(" ".join, hands)), 0, True)["summary"]
    assert ([game.lines[0] for game in folded], summary["hands"]) == ([5], 9)


def test_clean_games_refute_a_diagnosis_that_one_game_suggests():
    events = simulated("standard", 3, 1)
    (at,) = seqs_of(events, he.ScoreReported)
    zero = as_text([*lines_of(events[:at]), {"type": "score_reported", "points": [0] * 4}])
    clean = as_text(lines_of(simulated("standard", 4, 2)))
    said = [
        [each["code"] for each in report(text, 0, True)["diagnoses"]]
        for text in (zero, clean + zero)
    ]
    assert ("scores-all-zero" in said[0], "scores-all-zero" in said[1]) == (True, False)


def test_hints_are_counted_in_games_that_pass(folded):
    text = "".join(as_text(lines_of(simulated("american", seed))) for seed in range(6))
    text = text.replace('"american"', '"american,hearts_lead=any_time"')
    screened = report(text, 0, True)
    assert (folded, "no-early-heart-lead" in [hint["code"] for hint in screened["hints"]]) == (
        [],
        True,
    )
    assert screened == report(text, 0, False)


def test_the_game_in_which_the_last_choice_is_taken_rules_out_its_hint(folded):
    free = "american,hearts_lead=any_time"
    text = "".join(as_text(lines_of(simulated("american", seed))) for seed in range(6))
    last = as_text(lines_of(simulated(free, 7)))
    screened = report(text.replace('"american"', f'"{free}"') + last, 0, True)
    assert (folded, screened["hints"]) == ([], [])


@pytest.mark.parametrize("rules", ["american", "three-player", "american,pass_cycle=scatter/hold"])
@pytest.mark.parametrize("after_pass", [False, True])
def test_a_repeated_deal_is_found_in_games_that_pass(folded, rules, after_pass):
    lines = [line for seed in (1, 2, 1) for line in lines_of(simulated(rules, seed, 4))]
    for line in lines if after_pass else ():
        if line["type"] == "hand_dealt":
            held = line["hands"]
            line["after_pass"] = True
        for card in line["cards"] if line["type"] == "cards_passed" else ():
            held[line["seat"]].remove(card)
            held[line["to"]].append(card)
    text = "\n" + as_text(lines)
    screened = report(text, 0, True)
    assert (folded, [hint["code"] for hint in screened["hints"]]) == ([], ["repeated-deal"])
    assert screened == report(text, 0, False)


def test_trajectories_show_the_same_deals_and_situations_either_way():
    hands = [trajectory("openspiel", seed) for seed in (*range(40), 7)]
    hands[4][-2:] = hands[4][:-3:-1]
    text = "\n\n".join(map(" ".join, hands))
    screened = report(text, 0, True)
    assert "log:15 comes again in hand 1 of the game at log:81" in screened["hints"][0]["message"]
    assert screened == report(text, 0, False)


def folder_report(folder, screened):
    return audit_sources([folder], ReadOptions(), Batch(), screen=screened).as_json()


def test_the_fixtures_give_the_same_report():
    assert folder_report(FIXTURES / "examples", True) == folder_report(FIXTURES / "examples", False)


def test_a_small_audit_never_loads_the_kernel(monkeypatch):
    monkeypatch.undo()
    monkeypatch.delattr(screen, "screened")
    assert report(as_text(lines_of(simulated())), 0, True)["summary"]["games"] == 1
