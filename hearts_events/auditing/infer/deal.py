"""The deal: the right number of different cards, all from this deck."""

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.infer.holdings import Holdings
from hearts_events.game.core.dealing import foreign_cards
from hearts_events.rules.cards import Mask, mask_of, pretty_cards, repeated, union
from hearts_events.wording import count


def check_deal(hand: HandLog, deal: Holdings) -> Finding | None:
    """A deal that is impossible is one finding."""
    record, rules, event = hand.record, hand.record.rules, hand.deal
    if event is None:
        return None

    def bad(message: str, cards: Mask = 0, seat: int | None = None, **details: object) -> Finding:
        return hand.finding("bad-deal", hand.start, message, seat=seat, evidence=cards, **details)

    if event.hands is not None and len(event.hands) != rules.players:
        return bad(f"{count(len(event.hands), 'hand')} dealt to {rules.players} players")
    shown = {seat: cards for seat, cards in enumerate(event.hands or ()) if cards is not None}
    piles = [*shown.values(), event.dead or ()]
    listed = union(deal.held) | mask_of(event.dead or ())
    if listed.bit_count() < sum(map(len, piles)):
        twice = repeated(card for pile in piles for card in pile)
        if twice:
            lost = "" if rules.table.dead_count or not deal.all_shown else _never_dealt(deal)
            return bad(f"{pretty_cards(twice)} dealt twice{lost}", twice)
    if foreign := foreign_cards(rules.table, listed):
        return bad(f"{pretty_cards(foreign)} dealt, but not in the deck of these rules", foreign)

    uneven = {seat: len(cards) for seat, cards in shown.items() if len(cards) != rules.hand_size}
    if len(uneven) == rules.players and len(set(uneven.values())) == 1:
        size = uneven[0]
        message = f"every seat was dealt {count(size, 'card')}, not {rules.hand_size}"
        return bad(message, legal_if={"hand_size": size} if size else None)
    if uneven:
        sizes = ", ".join(f"{record.name(seat)} was dealt {n}" for seat, n in uneven.items())
        lost_cards = 0 if rules.table.dead_count or not deal.all_shown else deal.dead
        message = f"{sizes} cards, not {rules.hand_size}{_never_dealt(deal) if lost_cards else ''}"
        return bad(message, lost_cards, next(iter(uneven)) if len(uneven) == 1 else None)
    if event.dead and len(event.dead) != rules.table.dead_count:
        message = f"{count(len(event.dead), 'card')} dead, not {rules.table.dead_count}"
        return bad(message, mask_of(event.dead))
    return None


def _never_dealt(deal: Holdings) -> str:
    return f"; nobody was dealt {pretty_cards(deal.dead)}" if deal.dead else ""
