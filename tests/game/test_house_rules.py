"""Each house rule against the rule book's worked scores, and against a model of its own."""

import json
from collections import Counter
from itertools import accumulate, product

import pytest
from helpers import FIXTURES, audit_text, codes, games_of, places, simulated, small_game
from house_model import House, play_game, score
from hypothesis import settings

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.game.possible_scores import is_possible
from hearts_events.services.adjudicating.deciding import make_event, repair_decision
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

CASES = FIXTURES / "cases" / "house-rules"
NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]
SEEDS = range(settings().max_examples // 10)
ODD = {"cycle": ("left", "right", "hold")}
# Many totals, so that a few games land on some of them.
JUMPS = {26: 0, 30: 10, 39: 13, 45: 0, 52: 26, 65: 50, 78: 39, 104: 50}
JUMPING = "exact_totals=" + "/".join(f"{old}:{new}" for old, new in JUMPS.items())
HOUSES = [
    House("american,opening=left_of_dealer", opening="left_of_dealer"),
    House("american,opening=lowest_club_holder", opening="lowest_club_holder"),
    House("american,pass_cycle=scatter/left2/hold", cycle=("scatter", "left2", "hold")),
    House(
        "five-player,pass_cycle=left2/right2/scatter",
        seats=5,
        removed=("2C", "2D"),
        cycle=("left2", "right2", "scatter"),
    ),
    House("three-player,removed_cards=none,kitty=first_trick", 3, kitty="first_trick", **ODD),
    House("five-player,removed_cards=none,kitty=first_point", 5, kitty="first_point", **ODD),
    House("six-player+jd,removed_cards=none,kitty=last_trick", 6, jack=True, kitty="last_trick"),
    House("american+jd,moon_needs=JD", jack=True, needs=("JD",)),
    House("american+jd,hand_floor=0,moon=subtract", jack=True, floor=0, moon="subtract"),
    House("american+jd,hand_floor=-3", jack=True, floor=-3),
    House(f"american,moon=safety,{JUMPING}", moon="safety", exact=JUMPS),
    House("american,exact_totals=52:win/65:win/78:win", exact=dict.fromkeys((52, 65, 78), "win")),
    House("american,teams=opposite,moon=safety", teams=True, moon="safety"),
    House(f"american,teams=opposite,{JUMPING}", teams=True, exact=JUMPS),
    House(
        "american+jd,teams=opposite,team_moon=team,moon=subtract,moon_needs=JD",
        jack=True,
        moon="subtract",
        needs=("JD",),
        teams=True,
        team_moon=True,
    ),
    House("six-player,teams=opposite", 6, ("2C", "3C", "2D", "2S"), teams=True),
]
each_house = pytest.mark.parametrize("house", HOUSES, ids=lambda house: house.name[:50])


def log_of(house, game, rows, cards=True, **start):
    events = [
        {"type": "game_started", "players": NAMES[: house.seats], "rules": house.name} | start
    ]
    for hand, row in zip(game.hands, rows, strict=True):
        events += [
            *(hand if cards else [{"type": "hand_dealt"}]),
            {"type": "score_reported", **row},
        ]
    events += [{"type": "end_reported", "winners": game.winners}] * bool(game.winners)
    return "\n".join(map(json.dumps, events))


def by_side(house, row):
    return [sum(row[seat] for seat in side) for side in house.sides]


def side_totals(report):
    return [hand.team_totals_after or hand.totals_after for hand in report.hands]


@each_house
def test_the_audit_agrees_with_the_model(house):
    for seed in SEEDS:
        game = play_game(house, seed)
        report = audit_text(log_of(house, game, [{"points": row} for row in game.rows]))
        assert (report.verdict, report.winners) == ("clean", game.winners)
        assert [hand.computed for hand in report.hands] == game.rows
        assert [hand.shooter for hand in report.hands] == game.shooters
        assert side_totals(report) == game.totals


@each_house
@pytest.mark.parametrize("kept", ["points", "totals", "points totals"])
def test_a_right_sheet_has_no_finding_and_the_models_winner(house, kept):
    for seed, cards in [*product(SEEDS, [False]), (0, True)]:
        game = play_game(house, seed)
        both = zip(game.rows, game.totals, strict=True)
        rows = [{"points": by_side(house, row), "totals": totals} for row, totals in both]
        rows = [{name: row[name] for name in kept.split()} for row in rows]
        report = audit_text(log_of(house, game, rows, cards))
        assert (codes(report), report.winners) == ([], game.winners)
        assert side_totals(report) == game.totals


@each_house
def test_simulated_games_are_clean_also_through_the_notation(house):
    events = simulated(house.name, hands=4)
    report = he.audit(as_game(events))
    again = audit_text(export(as_game(events), "notation").text)
    assert (report.verdict, again.verdict, again.totals) == ("clean", "clean", report.totals)
    for state in he.replay(as_game(events)):
        assert sum(state.hidden) == 0
        if state.to_move is not None:
            assert state.seen_by(state.to_move).legal in (state.legal, ())


def test_the_model_meets_moons_and_jumps():
    games = {house.name: [play_game(house, seed) for seed in SEEDS] for house in HOUSES}
    for house in HOUSES:
        assert any(s is not None for game in games[house.name] for s in game.shooters)
        if JUMPING in house.name:
            sums = [
                by_side(house, list(map(sum, zip(*g.rows, strict=True)))) for g in games[house.name]
            ]
            assert sums != [game.totals[-1] for game in games[house.name]]


@pytest.mark.parametrize(
    "house", [h for h in HOUSES if h.seats == 4][5:], ids=lambda h: h.name[:50]
)
def test_possible_rows_are_those_that_some_sharing_of_the_cards_gives(house):
    hearts = ["2H", "3H", "4H"]
    removed = [rank + "H" for rank in "56789TJQKA"] + ["2D", "3D"]
    rules = he.Rules.parse(f"{house.name},removed_cards={'/'.join(removed)}")
    rows = set()
    for owners in product(range(4), repeat=5):
        cards = list(zip([*hearts, "QS", "JD"], owners, strict=True))
        piles = [[card for card, owner in cards if owner == seat] for seat in range(4)]
        ways = {"add": [False], "subtract": [True], "safety": [False, True]}[house.moon]
        for row in (score(house, piles, subtract) for subtract in ways):
            rows |= {tuple(row), tuple(by_side(house, row))}
    near = {(*row[:-1], row[-1] + change) for row in rows for change in (-10, -1, 0, 1, 13)}
    assert {row for row in near if is_possible(rules, row)} == rows


def sheet(rules, before, *hands):
    """A log that reaches the totals `before` by a ruling, and then has these hands."""
    names = NAMES[: len(before)]
    events = [he.GameStarted(players=names, rules=rules), he.HandDealt()]
    events += [make_event("ruling_made", by="D", reason="r", action="void", hand=1)]
    if any(before):
        events += [
            make_event("ruling_made", by="D", reason="r", action="adjust", hand=1, adjust=before)
        ]
    for row in hands:
        events += [he.HandDealt(), he.ScoreReported(points=row)]
    return he.audit(as_game(events))


@pytest.mark.parametrize(
    ("rules", "before", "points", "after"),
    [
        ("american,exact_totals=100:50", (79, 20, 30, 27), (21, 5, 0, 0), [50, 25, 30, 27]),
        ("american,exact_totals=50:0", (49, 20, 30, 4), (1, 13, 12, 0), [0, 33, 42, 4]),
        ("american,exact_totals=50:0/100:50", (79, 20, 30, 27), (21, 5, 0, 0), [50, 25, 30, 27]),
        ("american,teams=opposite", (0, 0, 0, 0), (0, 26, 0, 26), [0, 52]),
    ],
)
def test_worked_totals(rules, before, points, after):
    report = sheet(rules, before, points)
    assert (codes(report), side_totals(report)[-1], report.finished) == ([], after, False)
    assert report.hands[-1].official == list(points)


def test_a_total_that_was_already_there_does_not_jump():
    report = sheet("american,exact_totals=50:0/100:50", (100, 20, 30, 4), (0, 13, 13, 0))
    assert side_totals(report) == [[50, 20, 30, 4], [50, 33, 43, 4]]


@pytest.mark.parametrize(
    ("file", "rules", "found", "totals", "winners"),
    [
        ("exactly-100.csv", "american,exact_totals=100:50", [], [56, 38, 106, 36], [3]),
        ("teams.csv", "american,teams=opposite", [], [107, 75], [1, 3]),
        ("kitty.hearts", "kitty=first_trick", [], [7, 19, 0], []),
        ("moon-needs-jd.hearts", "moon_needs=JD", [], [-10, 26, 0, 0], []),
        ("scatter.hearts", "pass_cycle=any", [], [31, 34, 30, 9], []),
        ("left-of-dealer.hearts", "opening=left_of_dealer", [("wrong-opening", 3, 1, 1)], None, []),
        ("two-player-opening.hearts", "opening=lowest_club_holder", [], None, []),
    ],
)
def test_games_under_their_house_rule(file, rules, found, totals, winners):
    report = he.audit(next(he.read(CASES / file, rules=rules)))
    assert (places(report), report.winners) == (found, winners)
    assert totals in (None, (report.team_totals or report.totals).official)


@pytest.mark.parametrize(
    ("file", "rules", "setting"),
    [
        ("exactly-100.csv", "american", "exact_totals=100:50"),
        ("teams.csv", "american", "teams=opposite"),
        ("kitty.hearts", "kitty=none", "kitty=first_trick"),
        ("moon-needs-jd.hearts", "american+jd", "moon_needs=JD"),
    ],
)
def test_a_house_rule_is_diagnosed_and_inferred(cli, file, rules, setting):
    audited = json.loads(cli("audit", CASES / file, "--rules", rules, "--json").stdout)
    (diagnosis,) = audited["diagnoses"]
    assert (diagnosis["code"], diagnosis["rules"]) == ("house-rule", setting)
    inferred = json.loads(cli("infer", CASES / file, "--json").stdout)
    assert (setting in inferred["best"], inferred["unexplained"]) == (True, 0)


def test_a_house_rule_comes_before_any_repair_and_can_be_applied(store):
    (game,) = he.read(CASES / "exactly-100.csv", rules="american")
    first, second = he.audit(game).repairs[:2]
    assert (first.kind, first.winners, second.kind) == ("house-rule", [3], "miscounted-points")
    decision = make_event(**repair_decision(adjudicate(game), first), by="D", reason="r")
    assert codes(he.audit(game.extended([decision]))) == []


def test_a_miscount_is_not_taken_for_a_house_rule():
    rows = "A,B,C,D\n0,13,4,0\n16,0,0,0\n"  # The first adds up to 17, which a floor would allow.
    report = audit_text(rows, rules="american+jd", scores="points")
    assert "house-rule" not in {repair.kind for repair in report.repairs}


@pytest.mark.parametrize("next_total", [52, 102])
def test_a_jump_that_the_sheet_leaves_out_is_one_finding(next_total):
    rows = f"A,B,C,D\n25,1,0,0\n50,2,0,0\n75,3,0,0\n100,4,0,0\n{next_total},28,0,0\n"
    report = audit_text(rows, rules="american,exact_totals=100:50", scores="totals")
    assert places(report) == [("wrong-total", 4, None, None)]
    assert report.totals.official == [52, 28, 0, 0]


def test_a_wrong_team_row_is_found_and_repaired_by_team():
    text = "Players: A, B, C, D\nRules: american,teams=opposite\nScore: 21 5\nScore: 4 21\n"
    report = audit_text(text)
    assert places(report) == [("impossible-score", 2, None, None)]
    assert [repair.points["2"] for repair in report.repairs[:2]] == [[5, 21], [4, 22]]
    assert (report.hands[0].official, report.hands[0].teams.official) == (None, [21, 5])


DEAL = "2C 3D 2H / 3C 4D 3H / 4C 5D 4H / 5C 6D 5H"
SCATTER = [
    f"Pass {giver} to {to}: {card}"
    for giver, cards in zip("ABCD", DEAL.split("/"), strict=True)
    for to, card in zip("ABCD".replace(giver, ""), cards.split(), strict=True)
]


@pytest.mark.parametrize(
    ("passes", "rules", "found"),
    [
        (SCATTER, "pass_cycle=scatter", []),
        (SCATTER[:5], "pass_cycle=scatter", []),
        (SCATTER, "pass_cycle=left", ["wrong-pass-direction"]),
        (["Pass A to B: 2C 3D", *SCATTER[2:]], "pass_cycle=scatter", ["bad-pass"]),
        ([*SCATTER[:-1], "Pass D to C: 5C"], "pass_cycle=scatter", ["bad-pass"]),
        (
            [
                f"Pass {a} to {b}: {c}"
                for a, b, c in zip("ABCD", "BCDA", DEAL.split("/"), strict=True)
            ],
            "pass_cycle=scatter",
            ["wrong-pass-direction"],
        ),
    ],
)
def test_a_scatter_is_one_card_to_each(passes, rules, found):
    assert codes(audit_text(small_game(DEAL, ";".join(passes), rules))) == found


def test_scattered_cards_stay_face_down_until_a_seat_has_passed_all_of_its_own():
    (game,) = games_of(small_game(DEAL, ";".join(SCATTER), "pass_cycle=scatter"))
    seen = [state.seen_by(1) for state in he.replay(game) if state.event == "cards_passed"]
    assert ["2C" in state.hands[1] for state in seen] == [False] * 5 + [True] * 7
    assert Counter(seen[-1].hidden) == {3: 3, 0: 1}


def test_nobody_sees_the_kitty_until_the_hand_ends():
    (game,) = he.read(CASES / "kitty.hearts", rules="kitty=first_trick")
    seen = [state.seen_by(1) for state in he.replay(game)]
    assert {(state.dead, state.points[1] > 12) for state in seen if state.score is None} == {
        ((), False)
    }
    assert (seen[-1].dead, seen[-1].points) == (("QS",), (7, 19, 0))


def test_a_claim_of_the_last_trick_takes_the_kitty():
    text = small_game("2C 3D / 3C 4D / 4C 5D / AC AD", "A: 2C 3C 4C AC; Claim: D")
    text = text.replace("/QS", "").replace("pass_cycle=hold", "pass_cycle=hold,moon=none")
    report = audit_text(text, rules="kitty=last_trick")
    assert (codes(report), report.hands[0].computed) == ([], [0, 0, 0, 13])


def test_a_hand_that_is_dealt_again_keeps_its_opener():
    (game,) = he.read(CASES / "left-of-dealer.hearts", rules="opening=left_of_dealer")
    second = he.audit(game).hands[1].address
    void = make_event("ruling_made", by="D", reason="r", action="void", hand=second)
    wrong = [f.hand for f in he.audit(game.extended([void])).findings if f.code == "wrong-opening"]
    assert wrong == [4]  # Bo opens hands 2 and 3, so hand 4 is Cy's and not Di's.


@pytest.mark.parametrize(
    "name",
    [
        "standard,kitty=first_trick",
        "five-player,teams=opposite",
        "standard,team_moon=team",
        "three-player,pass_cycle=left3",
        "two-player,moon_needs=JD",
        "standard,exact_totals=100",
        "standard,exact_totals=100:50/100:0",
    ],
)
def test_house_rules_that_make_no_sense_are_refused(name):
    with pytest.raises(he.RulesError):
        he.Rules.parse(name)


@each_house
def test_a_house_rule_survives_its_name_and_the_store(house, store):
    rules = he.Rules.parse(house.name)
    game_id = store.new(NAMES[: house.seats], rules)
    assert he.Rules.parse(rules.name) == he.Rules.parse(rules.options()) == rules
    assert store.load(game_id).rules == rules


def test_partners_own_totals_need_not_show_their_teams_jump():
    house = next(house for house in HOUSES if house.teams and house.exact)
    for seed in SEEDS:
        game = play_game(house, seed)
        columns = [accumulate(column) for column in zip(*game.rows, strict=True)]
        rows = [{"totals": totals} for totals in zip(*columns, strict=True)]
        report = audit_text(log_of(house, game, rows, cards=False))
        assert (codes(report), report.winners, side_totals(report)) == (
            [],
            game.winners,
            game.totals,
        )
