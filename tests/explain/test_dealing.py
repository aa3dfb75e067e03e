"""Dealers that are fair, and dealers that are not."""

import json
import random
from collections import Counter
from itertools import combinations
from math import comb, exp

import pytest
from helpers import simulated

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.explain.diagnosis import deal_odds
from hearts_events.explain.diagnosis.deals import Deals
from hearts_events.explain.diagnosis.unfair_deals import dealing_hints
from hearts_events.reading.known import event_log
from hearts_events.rules.cards import ALL_CARDS, DECK, cards_in, mask_of, parse_cards
from hearts_events.running.bulk import pieces
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.logs.games import as_game

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")


def shuffled(number, rules="standard", seed=0, keeps=lambda hands: True):
    rng, rules, deals = random.Random(seed), he.Rules.parse(rules), []
    deck, size = cards_in(rules.table.deck), rules.hand_size
    while len(deals) < number:
        cards = rng.sample(deck, len(deck))
        hands = tuple(tuple(cards[size * seat :][:size]) for seat in range(rules.players))
        deals += [hands] * keeps(hands)
    return deals


def game_of(deals, rules="standard", players=None, **more):
    players = players or NAMES[: len(deals[0])]
    start = he.GameStarted(players=players, rules=f"{rules},target=none")
    return [start, *(he.HandDealt(hands=hands, **more) for hands in deals)]


def hints_of(*games, batch=None):
    batch = batch or Batch()
    for events in games:
        batch.add_game(adjudicate(as_game(events)))
    return {hint.code: hint.message for hint in dealing_hints(batch.deals)}


def has_a_void(hand):
    return len({card[1] for card in hand}) < 4


BIASES = {
    "uneven-queen": lambda hands: "QS" in hands[1],
    "uneven-high-cards": lambda hands: sum(card[0] in "JKA" for card in hands[1]) > 5,
    "uneven-voids": lambda hands: has_a_void(hands[1]),
}


@pytest.mark.parametrize("rules", ["standard", "three-player", "six-player", "two-player"])
@pytest.mark.parametrize("code", ["uneven-queen", "uneven-voids"])
def test_a_favoured_seat_is_named_at_any_table(code, rules):
    hints = hints_of(game_of(shuffled(20, rules, keeps=BIASES[code]), rules))
    assert hints[code].startswith("Ben was dealt")


def test_the_hint_gives_the_count_and_what_is_fair():
    hints = hints_of(game_of(shuffled(20, keeps=BIASES["uneven-queen"])))
    assert "20 times in 20 deals, where a fair shuffle gives about 5." in hints["uneven-queen"]


def test_high_cards_and_a_seat_that_is_spared_the_queen():
    assert "uneven-high-cards" in hints_of(game_of(shuffled(20, keeps=BIASES["uneven-high-cards"])))
    hints = hints_of(game_of(shuffled(40, keeps=lambda hands: "QS" not in hands[2])))
    assert hints["uneven-queen"].startswith("Cat was dealt the queen of spades 0 times")


def test_a_log_that_shows_one_seat_is_judged_by_that_seat():
    def seen_by_ben(deals):
        return game_of([(None, hands[1], None, None) for hands in deals])

    assert not hints_of(seen_by_ben(shuffled(40)))
    assert list(hints_of(seen_by_ben(shuffled(20, keeps=BIASES["uneven-queen"])))) == [
        "uneven-queen"
    ]


def test_cards_after_the_pass_are_not_the_deal():
    deals = shuffled(20, keeps=BIASES["uneven-voids"])
    assert not hints_of(game_of(deals, after_pass=True))


@pytest.mark.parametrize("rules", ["standard", "five-player", "two-player"])
def test_fair_deals_get_no_hint(rules):
    assert not any(hints_of(game_of(shuffled(30, rules, seed), rules)) for seed in range(10))


def test_luck_may_repeat_a_deal_from_a_tiny_deck():
    rules = f"two-player-52,pass_cycle=hold,hand_size=2,removed_cards={'/'.join(DECK[6:])}"
    deals = shuffled(30, rules)
    assert len({tuple(map(frozenset, hands)) for hands in deals}) < 30
    assert not hints_of(game_of(deals, rules))


def test_a_deal_that_comes_twice_in_a_game():
    deals = shuffled(5)
    hints = hints_of(game_of([*deals, deals[1]]))
    assert hints["repeated-deal"].startswith("The deal of hand 2 comes again in hand 6.")


@pytest.mark.parametrize("order", [NAMES[:4], NAMES[:5]])
def test_a_duplicate_match_neither_repeats_deals_nor_multiplies_luck(audit_json, saved, order):
    # The first seat has the queen in 4 deals of 4, which is luck, but not in 32 of 32.
    deals = shuffled(4, keeps=lambda hands: "QS" in hands[0])
    line_ups = [(order[turn:] + order[:turn])[:4] for turn in range(4)] * 2
    log = "".join(event_log.write(game_of(deals, players=players)) for players in line_ups)
    assert audit_json(saved(log))["hints"] == []


def test_a_file_given_twice_is_no_repeat_but_a_reused_seed_is(audit_json, saved):
    text = event_log.write(simulated("american", 1, 3))
    log, copy = saved(text, "a.jsonl"), saved(text, "b.jsonl")
    assert audit_json(log, log, copy)["hints"] == []
    (hint,) = audit_json(saved(text * 2, "c.jsonl"))["hints"]
    assert (hint["code"], "2 other deals" in hint["message"]) == ("repeated-deal", True)


def test_only_so_many_deals_are_kept():
    deals, batch = shuffled(8), Batch(deals=Deals(room=6))
    assert not hints_of(game_of(deals[:4]), game_of([*deals[4:], deals[7]]), batch=batch)
    assert len(list(batch.deals.dealt_from(*batch.deals.packs()))) == 6


def test_workers_agree(cli, saved, monkeypatch):
    deals = shuffled(90, keeps=BIASES["uneven-queen"])
    log = saved("".join(event_log.write(game_of([hands])) for hands in [*deals, deals[0]]))
    monkeypatch.setattr(pieces, "PIECE_SIZE", 4_000)
    alone, shared = (json.loads(cli("audit", log, "--json", "--jobs", n).stdout) for n in (1, 2))
    assert alone == shared
    assert [hint["code"] for hint in alone["hints"]][:2] == ["repeated-deal", "uneven-queen"]


def test_the_odds_are_those_of_every_possible_hand():
    cards = parse_cards("2C JC AC 3D 4D QS 2H 5H 9H KH")
    pack, hands = deal_odds.Pack(mask_of(cards), 2, 4), list(combinations(cards, 4))

    def odds(number_in):
        counts = Counter(map(number_in, hands))
        return pytest.approx({number: ways / len(hands) for number, ways in counts.items()})

    assert deal_odds.odds_of_voids(pack) == odds(lambda hand: 4 - len({c[1] for c in hand}))
    assert deal_odds.odds_of_cards(pack, mask_of(cards[:3])) == odds(
        lambda hand: sum(card[1] == "C" for card in hand)
    )


@pytest.mark.parametrize("deals", [1, 7, 40, 200])
def test_the_bound_is_never_below_the_exact_chance(deals):
    odds = deal_odds.odds_of_cards(deal_odds.Pack(ALL_CARDS, 4, 13), mask_of(["QS"]))
    exact = [comb(deals, n) * 3 ** (deals - n) / 4**deals for n in range(deals + 1)]
    for total in range(deals + 1):
        tail = sum(exact[total:] if total > deals / 4 else exact[: total + 1])
        bound = exp(deal_odds.log_chance_of_total(odds, deals, total))
        assert tail * (1 - 1e-9) <= bound <= 20 * tail
