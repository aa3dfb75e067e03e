"""Which suit is which, where cards are numbers. Following suit cannot tell."""

from dataclasses import replace
from itertools import permutations

from hearts_events.formats.discovery.proposal import Proposal
from hearts_events.formats.discovery.scores import Column, best_fits, share_of_totals
from hearts_events.game.core.play import breaks_hearts, playable
from hearts_events.rules.cards import BIT, SUIT_NAMES, SUIT_OF, mask_of
from hearts_events.wording import listing

_USUAL = ("CDHS", "CDSH", "SHDC", "SHCD", "HDCS", "CSDH", "CHSD")


def restricted_cards(proposal: Proposal) -> int:
    """How often a point card is led or thrown sooner than these rules allow."""
    found = 0
    for game, hand in proposal.hands:
        plays = [play for trick in hand.tricks for play in trick.plays]
        held = {
            seat: mask_of(p.card for p in plays if p.seat == seat)
            for seat in {p.seat for p in plays}
        }
        rules, broken = game.table.rules, False
        for number, trick in enumerate(trick for trick in hand.tricks if trick.plays[0].ordered):
            for turn, play in enumerate(trick.plays):
                led = SUIT_OF[trick.plays[0].card] if turn else 0
                found += not BIT[play.card] & playable(
                    rules.table, held[play.seat], led, not number, broken
                )
                broken = broken or breaks_hearts(rules.table, BIT[play.card], led, held[play.seat])
                held[play.seat] &= ~BIT[play.card]
    return found


def with_suits(proposal: Proposal, columns: list[Column]) -> Proposal:
    """By the scores; where they do not tell, by which suit is not led early; else as is usual."""
    suits = proposal.cards["suits"]
    clubs_are_known = proposal.evidence.club_openings > proposal.evidence.hands / 2
    orders = ["".join(order) for order in permutations("CDHS")]
    orders = [o for o in orders if not clubs_are_known or o.index("C") == suits.index("C")]
    orders.sort(key=lambda order: (*_USUAL, order).index(order))
    rivals = [replace(proposal, cards=proposal.cards | {"suits": order}) for order in orders]
    scored = [
        max([share_of_totals(each), *(fit.share for fit in best_fits(each, columns))])
        for each in rivals
    ]
    rivals = [each for each, share in zip(rivals, scored, strict=True) if share == max(scored)]
    early = [restricted_cards(each) for each in rivals]
    best, *alike = [each for each, times in zip(rivals, early, strict=True) if times == min(early)]
    names = listing(f"{SUIT_NAMES[suit]}s" for suit in best.cards["suits"])
    if alike:
        return best.remarking(
            f"the cards are numbers, with the suits taken to be {names}; the log fits "
            f"{listing((each.cards['suits'] for each in alike[:3]), 'or')} as well, "
            "which would give other points, so check `suits` in the profile"
        )
    return best.remarking(f"the cards are numbers, with the suits in the order {names}")
