"""The short way through a hand that is all shown and plainly right, as most hands are.

It never makes a finding: at the first doubt it gives the hand to the full checks.
"""

from hearts_events.auditing.checks.deal import Deal
from hearts_events.auditing.hand_log import HandLog
from hearts_events.game.legality import direction_name, openings, pass_offset, playable
from hearts_events.game.reducer import HandState, Trick, breaks_hearts, finish_trick, holder
from hearts_events.rules.cards import BIT, SUIT_OF, Mask, mask_of, union

Hands = tuple[Mask, ...]


def plain_hand(hand: HandLog, deal: Deal, due: str) -> tuple[Hands, tuple[Trick, ...]] | None:
    """What each seat held after the pass, and the tricks. The deal has been found possible."""
    if len(hand.plays) != hand.whole or any(deal.hidden) or deal.after_pass:
        return None
    if hand.claims or hand.gaps or hand.exposures:
        return None
    held = _after_the_pass(hand, deal.dealt, due)
    tricks = _tricks(hand, held) if held else None
    return (held, tricks) if held and tricks else None


def _after_the_pass(hand: HandLog, dealt: Hands, due: str) -> Hands | None:
    rules = hand.record.rules
    if not hand.passes:
        return dealt if due in ("hold", "any") else None
    seats, first = rules.players, hand.passes[0].event
    direction = direction_name(first.to - first.seat, seats) if due == "any" else due
    offset = pass_offset(direction or "hold", seats)
    held, givers = list(dealt), set()
    for _, _, event in hand.passes:
        seat, cards = event.seat, event.cards or ()
        passed = mask_of(cards) & dealt[seat]
        if not passed.bit_count() == len(cards) == rules.pass_size:
            return None
        if event.to != (to := (seat + offset) % seats):
            return None
        held[seat] &= ~passed
        held[to] |= passed
        givers.add(seat)
    return tuple(held) if offset and len(givers) == len(hand.passes) == seats else None


def _tricks(hand: HandLog, at_first: Hands) -> tuple[Trick, ...] | None:
    rules, plays = hand.record.rules, hand.plays
    seats, held = rules.players, list(at_first)
    opening = BIT[plays[0][1]]
    seat = holder(HandState(at_first), opening)
    if seat is None or not opening & openings(rules, held[seat], union(held)):
        return None

    tricks: list[Trick] = []
    broken, after = False, [*range(1, seats), 0]
    for start in range(0, len(plays), seats):
        led, trick = 0, plays[start : start + seats]
        for logged, card in trick:
            bit, cards = BIT[card], held[seat]
            if not bit & cards:
                return None
            if logged != seat:
                if logged is not None:
                    return None
                trick[trick.index((None, card))] = (seat, card)
            # The opening is judged above, and after trick 1 following suit is always legal.
            needs_judging = not bit & led if start else led
            if needs_judging and not bit & playable(rules, cards, led, not start, broken):
                return None
            broken = broken or breaks_hearts(rules, card, led, cards)
            led = led or SUIT_OF[card]
            held[seat] = cards ^ bit
            seat = after[seat]
        tricks.append(finished := finish_trick(rules, tuple(trick)))
        seat = finished.winner or 0
    return _with_reports(hand, tricks)


def _with_reports(hand: HandLog, tricks: list[Trick]) -> tuple[Trick, ...] | None:
    for _, plays_before, event in hand.trick_reports:
        number, part = divmod(plays_before, hand.record.rules.players)
        if part or not number or tricks[number - 1].winner != event.winner:
            return None
        tricks[number - 1] = Trick(*tricks[number - 1][:3], event.winner)
    return tuple(tricks)
