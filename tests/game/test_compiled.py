"""Hands played in the kernel agree, card by card, with the interpreted rules."""

import numpy as np
import pytest
from helpers import ALL_RULES, plays_of, simulated

import hearts_events as he
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import empty_table, evolve
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.kernel import hands
from hearts_events.kernel.compiling import entry
from hearts_events.kernel.records import new_hand, rules_record
from hearts_events.rules.cards import BIT

HOUSE_RULES = [
    "american,opening=lowest_club_holder,broken_by=discard,hearts_trump=true",
    "three-player,removed_cards=none,kitty=first_trick",
    "five-player,removed_cards=none,kitty=first_point",
    "six-player+jd,removed_cards=none,kitty=last_trick",
    "american+jd,moon_needs=JD,hand_floor=0,moon=subtract",
    "american+sun,teams=opposite,team_moon=team",
]


@entry
def played(rules, hand, cards, turns, legal, points):
    for place, card in enumerate(cards):
        turns[place], legal[place] = hand[0].turn, hands.legal(rules[0], hand[0])
        hands.play(rules[0], hand[0], card)
    hands.score(rules[0], hand[0], points)


@pytest.mark.parametrize("names", [ALL_RULES, HOUSE_RULES * 4])
def test_one_compilation_serves_all_rules(names):
    for seed, name in enumerate(names * 3):
        rules, events = he.Rules.parse(name), simulated(name, seed, 1)
        table, legal, hand = empty_table(rules), [], new_hand()
        for event in events:
            if isinstance(event, he.CardPlayed):
                if not legal:
                    hand["held"][0, : rules.players], hand["turn"] = table.held, event.seat
                    hand["dead"], hand["ace_exposed"] = table.dead, table.ace_exposed
                legal.append(legal_cards(rules, table, event.seat))
            table = evolve(rules, table, event)
        plays = plays_of(events)
        found = [np.zeros(size, np.int64) for size in (len(plays), len(plays), rules.players)]
        played(rules_record(rules), hand, np.array([BIT[play.card] for play in plays]), *found)
        score = score_hand(rules, haul_of(rules, table.tricks, table.ace_exposed)).points
        assert [each.tolist() for each in found] == [[p.seat for p in plays], legal, list(score)]
    assert len(played.signatures) == 1
