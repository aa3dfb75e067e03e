"""The batch screen and the reducer give the same report."""

import pytest
from helpers import games_of, simulated
from hypothesis import given, settings
from hypothesis import strategies as st

import hearts_events as he
from hearts_events.api.auditing import audit_sources
from hearts_events.api.exporting import export
from hearts_events.api.games import as_game
from hearts_events.bulk.batch import Batch
from hearts_events.bulk.screen import covers, screen
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import empty_table, evolve, seat_to_move
from hearts_events.rules.cards import cards_in
from hearts_events.rules.options import OPTIONS, write_settings

COVERED = {
    "pass_cycle": ["any", "hold", "left/right", "across"],
    "opening": ["lowest_club", "any_club", "any_card", "left_of_dealer"],
    **{name: OPTIONS[name].choices for name in ("hearts_lead", "queen_lead")},
    **dict.fromkeys(
        ("points_on_first_trick", "heart_instead_of_queen", "hearts_trump"), (False, True)
    ),
    "broken_by": ["heart", "point_card"],
    "moon": ["add", "subtract", "safety", "choose", "none"],
    "moon_points": [26, 150],
    "sun_points": [None, 52],
    "no_trick_points": [0, -5],
    "exposed_ace_doubles": [False, True],
    "target": [None, 20],
    "JD": [0, -10],
    "KS": [0, 10],
    "2C": [0, 1],
}
covered_rules = st.fixed_dictionaries({name: st.sampled_from(v) for name, v in COVERED.items()})


def named(options):
    return f"openspiel,hands=1,ties=shared,{write_settings(options)}"


def trajectory(rules, seed):
    return export(as_game(simulated(rules, seed, 1)), "openspiel").text.split()


def rigged(rules, rng):
    """A hand dealt nearly a suit a seat, which forces point cards and gives moons and suns."""
    deal = list(range(52))
    for _ in range(rng.randrange(4)):
        a, b = rng.sample(range(52), 2)
        deal[a], deal[b] = deal[b], deal[a]
    (game,) = games_of(" ".join(map(str, [0, *deal])), rules=rules)
    events = list(game.events)
    state = evolve(game.rules, empty_table(game.rules), events[1])
    while len(events) < 54:
        legal = legal_cards(game.rules, state, seat_to_move(game.rules, state) or 0)
        events.append(he.CardPlayed(card=rng.choice(cards_in(legal))))
        state = evolve(game.rules, state, events[-1])
    return export(as_game(events), "openspiel").text.split()


def damaged(actions, rng):
    actions = list(actions)
    at, other = rng.randrange(len(actions)), rng.randrange(len(actions))
    way = rng.randrange(6)
    if way == 0:
        actions[at] = rng.choice(["0", "3", "51", "52", "07", "123", "-1", "x", "1.0", "[Game]"])
    elif way == 1:
        del actions[at : rng.choice([at + 1, None])]
    elif way == 2:
        actions[at] = actions[other]
    else:
        at, other = (at, other) if way == 3 else (-rng.randrange(1, 53), -rng.randrange(1, 53))
        actions[at], actions[other] = actions[other], actions[at]
    return actions


def report(data, rules, screened):
    options = ReadOptions(rules, "openspiel")
    return audit_sources([Document("log", data)], options, Batch(0), screen=screened).as_json()


@settings(max_examples=2 * settings.default.max_examples)
@given(covered_rules, st.data(), st.randoms(use_true_random=True))
def test_both_paths_give_identical_reports(options, data, rng):
    rules = named(options)
    # Hands played under rules one option away are the nearest misses.
    name = data.draw(st.sampled_from(list(COVERED)))
    nearby = named(options | {name: data.draw(st.sampled_from(COVERED[name]))})
    hands = [trajectory(each, rng.randrange(999)) for each in (rules, nearby) * 4]
    hands += [rigged(rng.choice([rules, nearby]), rng)]
    hands += [damaged(rng.choice(hands), rng) for _ in range(12)]
    text = "\n".join(rng.choice([" ", ", "]).join(actions) for actions in hands).encode()
    assert covers(he.Rules.parse(rules))
    assert report(text, rules, True) == report(text, rules, False)

    passed = screen(he.Rules.parse(rules), text)
    audits = {g.lines[0] - 1: he.audit(g) for g in games_of(text, rules=rules, format="openspiel")}
    whole = {
        n for n, actions in enumerate(hands) if len(actions) == 105 + 12 * (actions[:1] != ["0"])
    }
    clean = {
        n: a.hands[0].computed for n, a in audits.items() if a.verdict == "clean" and n in whole
    }
    assert dict(zip(passed.lines.tolist(), passed.points.tolist(), strict=True)) == clean


@pytest.mark.parametrize("change", ["broken_by=discard", "moon=multiply", "hands=2", "pass_size=2"])
def test_other_rules_go_to_the_reducer(change):
    text = "\n".join(" ".join(trajectory("openspiel", seed)) for seed in range(9)).encode()
    assert not covers(he.Rules.parse(f"{named({})},{change}"))
    assert report(text, change, True) == report(text, change, False)
