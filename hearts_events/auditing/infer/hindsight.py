"""What each seat must have held: the deal and the pass, and every card that it later plays."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.infer.holdings import Holdings
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.game.core.passing import passes_each
from hearts_events.game.reducer import Due, HandState, Play, dealt
from hearts_events.rules.cards import BIT, HEARTS, Mask, mask_of, union


class Knowledge(NamedTuple):
    """All that a hand's record shows of who held what. The fold over the hand starts from it."""

    at_deal: HandState
    at_play: HandState | None = None  # None if the deal or the pass is impossible.
    maybe: tuple[Mask, ...] = ()  # What else each seat could have held as play began.
    plays: Sequence[Play] = ()  # With the seats that the log leaves out, where they follow.
    given: tuple[Mask, ...] = ()  # What the deal and the pass alone put in each hand.
    trusted: int = 0  # How many of the plays come before any break in the record.


def hindsight(
    hand: HandLog, deal: Holdings, passed: Holdings, plays: list[Play], trusted: int, due: Due
) -> Knowledge:
    rules = hand.record.rules
    seats = range(rules.players)
    played, unseen_play = [0] * rules.players, [False] * rules.players
    for seat, card in plays[:trusted]:
        played[seat or 0] |= BIT[card]
        if not BIT[card]:
            unseen_play[seat or 0] = True
    proved = [passed.held[seat] | played[seat] for seat in seats]

    in_play = union(proved) | union(deal.held)
    if deal.dead.bit_count() == rules.table.dead_count:
        in_play = rules.table.deck & ~deal.dead
    short = [seat for seat in seats if proved[seat].bit_count() < rules.hand_size]
    if len(short) == 1 and in_play.bit_count() == hand.whole and trusted == len(plays):
        proved[short[0]] |= in_play & ~union(proved)

    # A card that the log later shows in another hand proves nothing: the deal may be miscopied.
    for later_seat, card in plays[trusted:]:
        for seat in seats:
            if seat != later_seat:
                proved[seat] &= ~BIT[card] | played[seat]
    # A card that is never seen to fall may have been the unseen one, or in a trick that is lost.
    trick_lost = is_a_trick_short(hand)
    proved = [played[seat] if unseen_play[seat] or trick_lost else proved[seat] for seat in seats]

    placed = union(proved)
    maybe = tuple(
        0 if proved[seat].bit_count() >= rules.hand_size else passed.possible[seat] & ~placed
        for seat in seats
    )
    # Where a hold is allowed and the plays fit the deal, the deal is shown, though unproved.
    may_have_held = "any" in rules.pass_cycle and not hand.passes and deal.fit(hand)
    held = tuple([(deal if may_have_held else passed).held[seat] | proved[seat] for seat in seats])
    at_deal = dealt(rules, _before_the_pass(hand, deal, proved, due), deal.dead, due)
    at_play = HandState(
        held, at_deal.sizes, in_play=in_play, dead=deal.dead, doubted=union(held) & ~placed, due=due
    )
    return Knowledge(at_deal, at_play, maybe, plays, passed.held, trusted)


def without_hindsight(hand: HandLog, deal: Holdings, due: Due) -> Knowledge:
    """For a hand whose deal or pass is impossible, so that its plays prove nothing."""
    return Knowledge(
        dealt(hand.record.rules, _before_the_pass(hand, deal, deal.held, due), due=due)
    )


def _before_the_pass(
    hand: HandLog, deal: Holdings, after: Sequence[Mask], due: Due
) -> tuple[Mask, ...]:
    passes = [noted.event for noted in hand.passes if not noted.plays_before]
    whole = len(after) * passes_each(hand.record.rules.table, due.scatters)
    all_shown = len(passes) == whole and all(event.cards is not None for event in passes)
    if not deal.after_pass and (deal.all_shown or (passes and not all_shown)):
        return deal.held
    held = list(after)
    for event in passes:
        held[event.to] &= ~mask_of(event.cards or ())
    for event in passes:
        held[event.seat] |= mask_of(event.cards or ())
    return tuple(
        own if deal.after_pass or shown != possible else shown
        for own, shown, possible in zip(held, deal.held, deal.possible, strict=True)
    )


def may_be_broken_unseen(hand: HandLog, dead: Mask) -> bool:
    """Whether a trick that is lost from the log could have broken hearts."""
    table = hand.record.rules.table
    never_seen = table.deck & ~dead & ~mask_of(card for _, card in hand.plays)
    breakers = table.deck if table.discards_break_hearts else HEARTS | table.point_cards
    return is_a_trick_short(hand) and bool(never_seen & breakers)
