"""Deals lean the way that the other seats' cards tell, and keep to what is certain."""

from collections import Counter
from itertools import permutations
from math import prod

import numpy as np
from helpers import games_of, small_game

import hearts_events as he
from hearts_events.engine.review.position import position_of
from hearts_events.game.reducer import Due
from hearts_events.game.seat_view import seat_views
from hearts_events.kernel.deals import dealer_for, sample
from hearts_events.kernel.records import rules_record
from hearts_events.kernel.tells import Odds, load_tells, make_likely, odds_for
from hearts_events.rules.cards import BIT, SPADES, mask_of

DEAL = (
    "2C 3C 4C 2D 3D 4D 2S 3S 4S 2H 3H 4H 5H / 5C 6C 7C 5D 6D 7D 8D 5S 6S 6H 7H 8H 9H /"
    "8C 9C TC AD 9D TD AS KS 7S TH JH QH JD / JC QC KC AC QD KD QS 8S 9S TS JS KH AH"
)


def share_of_deals(play, seat, card):
    """In which the seat holds the card, as A sees it."""
    (game,) = games_of(small_game(DEAL, play))
    rules = he.Rules.parse(game.events[0].rules)
    at = position_of(rules, list(seat_views(rules, game.events[1:], 0, Due("hold"))), 0, 0)
    odds = odds_for(rules_record(rules), load_tells(), at.hand, at.past, at.dealer)
    make_likely(at.dealer, odds, 0, deals := sample(at.dealer, 0, 2_000))
    return (deals[:, seat] & BIT[card] != 0).mean()


def test_whoever_flushes_spades_seldom_has_the_queen_and_whoever_avoids_them_often_has():
    flushing, avoiding = (share_of_deals(f"A: 2C 7C TC AC; D: {c}", 3, "QS") for c in ("JS", "KD"))
    assert 0 < flushing < 0.2 and 0.4 < avoiding < 1


def test_deals_are_drawn_by_their_odds():
    cards = [BIT[card] for card in ("2C", "3C", "2S", "3S")]
    dealer = dealer_for(sum(cards), [2, 1, 1], [-1, -1, SPADES])
    of_cards = np.array([[1, 2, 1, 1], [1, 1, 3, 1], [0, 0, 1, 1]], float)
    of_lengths = np.ones((3, 4, 15))
    of_lengths[0, 0, 2] = 2  # The first holder likes having both clubs.
    due = Counter()
    for holders in set(permutations((0, 0, 1, 2))):
        deal = tuple(
            sum(c for c, h in zip(cards, holders, strict=True) if h == n) for n in range(3)
        )
        likes = 2 if deal[0] == mask_of(["2C", "3C"]) else 1
        due[deal] = likes * prod(of_cards[holder, place] for place, holder in enumerate(holders))
    make_likely(dealer, Odds(of_cards, of_lengths), 0, deals := sample(dealer, 0, 20_000))
    drawn = Counter(map(tuple, deals.tolist()))
    assert set(drawn) == set(+due)
    assert max(abs(drawn[deal] / len(deals) - due[deal] / due.total()) for deal in drawn) < 0.02
