"""The deal: the right number of different cards, all from this deck."""

from typing import NamedTuple

from hearts_events.auditing.hand_log import HandLog
from hearts_events.rules.cards import UNSEEN, Mask, mask_of, pretty_cards, repeated, union
from hearts_events.wording import count


class Deal(NamedTuple):
    """What the log shows of the deal. A seat is `hidden` if any of its cards is not shown."""

    dealt: tuple[Mask, ...]
    hidden: tuple[bool, ...]
    dead: Mask
    unseen: Mask
    after_pass: bool = False

    def could_hold(self, seat: int) -> Mask:
        return self.dealt[seat] | (self.unseen if self.hidden[seat] else 0)


def read_deal(hand: HandLog) -> Deal:
    rules, event = hand.record.rules, hand.deal
    listed = [*(event.hands or () if event else ()), *[None] * rules.players][: rules.players]
    dealt = tuple([mask_of(cards or ()) for cards in listed])
    hidden = tuple([cards is None or UNSEEN in cards for cards in listed])
    dead = mask_of(event.dead or ()) if event else 0
    unseen = rules._deck & ~union(dealt) & ~dead
    if not any(hidden):
        dead, unseen = dead | unseen, 0
    return Deal(dealt, hidden, dead, unseen, bool(event and event.after_pass))


def check_deal(hand: HandLog, deal: Deal) -> bool:
    """Whether the deal is possible. If it is not, that is one finding."""
    record, rules, event = hand.record, hand.record.rules, hand.deal
    if event is None:
        return True

    def bad(message: str, cards: Mask = 0, seat: int | None = None, **details: object) -> bool:
        hand.report("bad-deal", hand.start, message, seat=seat, evidence=cards, **details)
        return False

    if event.hands is not None and len(event.hands) != rules.players:
        return bad(f"{count(len(event.hands), 'hand')} dealt to {rules.players} players")
    shown = {seat: cards for seat, cards in enumerate(event.hands or ()) if cards is not None}
    piles = [*shown.values(), event.dead or ()]
    listed = union(deal.dealt) | mask_of(event.dead or ())
    if listed.bit_count() < sum(map(len, piles)):
        twice = repeated(card for pile in piles for card in pile)
        if twice:
            lost = "" if rules._dead_count or any(deal.hidden) else _never_dealt(deal)
            return bad(f"{pretty_cards(twice)} dealt twice{lost}", twice)
    if foreign := listed & ~rules._deck:
        return bad(f"{pretty_cards(foreign)} dealt, but not in the deck of these rules", foreign)

    uneven = {seat: len(cards) for seat, cards in shown.items() if len(cards) != rules.hand_size}
    if len(uneven) == rules.players and len(set(uneven.values())) == 1:
        size = uneven[0]
        message = f"every seat was dealt {count(size, 'card')}, not {rules.hand_size}"
        return bad(message, legal_if={"hand_size": size} if size else None)
    if uneven:
        sizes = ", ".join(f"{record.name(seat)} was dealt {n}" for seat, n in uneven.items())
        lost_cards = 0 if rules._dead_count or any(deal.hidden) else deal.dead
        message = f"{sizes} cards, not {rules.hand_size}{_never_dealt(deal) if lost_cards else ''}"
        return bad(message, lost_cards, next(iter(uneven)) if len(uneven) == 1 else None)
    if event.dead and len(event.dead) != rules._dead_count:
        message = f"{count(len(event.dead), 'card')} dead, not {rules._dead_count}"
        return bad(message, mask_of(event.dead))
    return True


def _never_dealt(deal: Deal) -> str:
    return f"; nobody was dealt {pretty_cards(deal.dead)}" if deal.dead else ""
