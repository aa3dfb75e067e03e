"""What each seat held by the deal and the pass alone."""

from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.events.observations import CardsPassed
from hearts_events.game.reducer import is_hidden
from hearts_events.rules.cards import BIT, UNSEEN, Mask, mask_of, union


class Holdings(NamedTuple):
    """For each seat: the cards that it surely held, and all that it may have."""

    held: tuple[Mask, ...]
    possible: tuple[Mask, ...]
    dead: Mask = 0
    after_pass: bool = False

    @property
    def all_shown(self) -> bool:
        return self.held == self.possible

    def fit(self, hand: HandLog) -> bool:
        """Whether every seat may have held the cards that it plays."""
        seated = ((seat, card) for seat, card in hand.plays if seat is not None)
        return not any(BIT[card] & ~self.possible[seat] for seat, card in seated)


def read_deal(hand: HandLog) -> Holdings:
    rules, event = hand.record.rules, hand.deal
    listed = [*(event.hands or () if event else ()), *[None] * rules.players][: rules.players]
    held = tuple([mask_of(cards or ()) for cards in listed])
    hidden = [cards is None or UNSEEN in cards for cards in listed]
    dead = mask_of(event.dead or ()) if event else 0
    unseen = rules.table.deck & ~union(held) & ~dead
    possible = tuple([cards | unseen * hides for cards, hides in zip(held, hidden, strict=True)])
    dead |= 0 if any(hidden) else unseen
    return Holdings(held, possible, dead, bool(event and event.after_pass))


def after_unknown_pass(deal: Holdings) -> Holdings:
    """Only the plays can say who held what."""
    seats = len(deal.held)
    anywhere = Holdings((0,) * seats, (union(deal.possible),) * seats, deal.dead)
    return deal if deal.after_pass else anywhere


def after_passes(
    deal: Holdings, passes: list[CardsPassed], missing: list[tuple[int, int]]
) -> Holdings:
    """The passes that are `missing`, each a giver and a receiver, are taken as made unseen."""
    held, possible = list(deal.held), list(deal.possible)
    if not deal.after_pass:
        unshown = [(event.seat, event.to) for event in passes if is_hidden(event)]
        for giver, to in unshown + missing:
            held[giver] = 0
            possible[to] |= deal.possible[giver]
    received = [0] * len(held)
    for event in passes:
        received[event.to] |= mask_of(event.cards or ())
    moved = union(received)
    return Holdings(
        tuple([cards & ~moved | new for cards, new in zip(held, received, strict=True)]),
        tuple([cards & ~moved | new for cards, new in zip(possible, received, strict=True)]),
        deal.dead,
    )
