"""What each seat held when play began: the deal and pass, and every card that it later plays."""

from typing import NamedTuple

from hearts_events.auditing.checks.deal import Deal
from hearts_events.auditing.checks.passing import Holdings
from hearts_events.auditing.hand_log import HandLog
from hearts_events.auditing.knowledge.breaks import SeatedPlay
from hearts_events.auditing.knowledge.lost_plays import is_a_trick_short
from hearts_events.game.reducer import Play
from hearts_events.rules.cards import BIT, HEARTS, Mask, mask_of, union


class Hindsight(NamedTuple):
    """`held` is proved. `maybe` is what else each seat could have held."""

    held: tuple[Mask, ...]
    maybe: tuple[Mask, ...]
    in_play: Mask
    all_in_play_known: bool
    broken_unseen: bool


def hindsight(
    hand: HandLog, deal: Deal, holdings: Holdings, trusted: list[SeatedPlay], doubtful: list[Play]
) -> Hindsight:
    rules = hand.record.rules
    seats = range(rules.players)
    played = [0] * rules.players
    unseen_play = [False] * rules.players
    for seat, card in trusted:
        played[seat] |= BIT[card]
        if not BIT[card]:
            unseen_play[seat] = True
    held = [certain | cards for certain, cards in zip(holdings.certain, played, strict=True)]

    in_play = union(held) | union(deal.dealt)
    if deal.dead.bit_count() == rules._dead_count:
        in_play = rules._deck & ~deal.dead
    all_known = in_play.bit_count() == hand.whole
    short = [seat for seat in seats if held[seat].bit_count() < rules.hand_size]
    if len(short) == 1 and all_known and not doubtful:
        held[short[0]] |= in_play & ~union(held)

    # A card that the log later shows in another hand proves nothing: the deal may be miscopied.
    for later_seat, card in doubtful:
        for seat in seats:
            if seat != later_seat:
                held[seat] &= ~BIT[card] | played[seat]
    # A card that is never seen to fall may have been the unseen one, or in a trick that is lost.
    trick_lost = is_a_trick_short(hand)
    held = [played[seat] if unseen_play[seat] or trick_lost else held[seat] for seat in seats]

    placed = union(held)
    maybe = tuple(
        0 if held[seat].bit_count() >= rules.hand_size else holdings.possible[seat] & ~placed
        for seat in seats
    )
    never_seen = rules._deck & ~deal.dead & ~mask_of(card for _, card in hand.plays)
    breakers = HEARTS | rules._point_cards if rules.broken_by != "discard" else rules._deck
    broken_unseen = trick_lost and bool(never_seen & breakers)
    return Hindsight(tuple(held), maybe, in_play, all_known, broken_unseen)
