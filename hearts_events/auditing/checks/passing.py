"""The pass: which cards changed hands, and so what each seat held when play began."""

from typing import NamedTuple

from hearts_events.auditing.checks.deal import Deal
from hearts_events.auditing.checks.pass_direction import check_direction, report_left_out
from hearts_events.auditing.hand_log import HandLog, Noted
from hearts_events.events.observations import CardsPassed
from hearts_events.rules.cards import BIT, UNSEEN, Mask, mask_of, pretty_cards, repeated, union
from hearts_events.wording import count


class Holdings(NamedTuple):
    """For each seat as play began: the cards that it surely held, and all that it may have."""

    certain: tuple[Mask, ...]
    possible: tuple[Mask, ...]


def check_pass(hand: HandLog, deal: Deal, due: str) -> Holdings | None:
    """None if the pass is impossible, so that nobody can say what the seats held."""
    seats = hand.record.rules.players
    if not hand.passes:
        return _without_a_pass(hand, deal, due)
    right_way = check_direction(hand, due)
    passes = [noted for noted in hand.passes if noted.event.seat != noted.event.to]
    if not passes:
        return _as_dealt(deal)
    if not _check_cards(hand, deal, passes, right_way):
        return None

    missing = [seat for seat in range(seats) if all(n.event.seat != seat for n in passes)]
    if missing and right_way and _past_the_pass(hand):
        if _always_logged(hand):
            report_left_out(hand, due, missing[0])
            return _anywhere(deal)
        names = ", ".join(map(hand.record.name, missing))
        hand.leave_unchecked("pass", f"no pass is logged for {names}")
    if any(_is_hidden(noted.event) for noted in passes):
        hand.leave_unchecked("pass", "the log does not show which cards were passed")

    holdings = _after_pass(deal, [noted.event for noted in passes], missing)
    one_each = len({noted.event.to for noted in passes}) == len(passes) == seats
    if not right_way and not (one_each and _plays_fit(hand, holdings)):
        # The direction is already reported, and may be the log's slip rather than the table's.
        hand.leave_unchecked("pass", "the passed cards did not go where the log says")
        return _anywhere(deal)
    return holdings


def _without_a_pass(hand: HandLog, deal: Deal, due: str) -> Holdings:
    as_dealt = _as_dealt(deal)
    if due == "hold" or not _past_the_pass(hand):
        return as_dealt
    if _always_logged(hand):
        if due != "any":
            report_left_out(hand, due)
        return as_dealt
    kept = not any(deal.hidden) and not deal.after_pass and _played_as_dealt(hand, deal)
    if kept and due != "any":
        report_left_out(hand, due)
    if kept:
        return as_dealt
    if hand.plays and (due != "any" or not _plays_fit(hand, as_dealt)):
        hand.leave_unchecked("pass", "no pass is logged")
    return _anywhere(deal)


def _past_the_pass(hand: HandLog) -> bool:
    return bool(hand.plays) or hand.closed


def _always_logged(hand: HandLog) -> bool:
    lost_lines = any(gap.plays_before == 0 for gap in hand.gaps) or hand.deal is None
    return hand.record.game.start.logs_passes and not lost_lines


def _played_as_dealt(hand: HandLog, deal: Deal) -> bool:
    """Whether the whole hand's plays match the deal."""
    seats = len(deal.dealt)
    if len(hand.plays) != hand.whole or any(card == UNSEEN for _, card in hand.plays):
        return False
    if any(seat is None for seat, _ in hand.plays):
        # Without seats, a trick shows it by holding one card from each hand as dealt.
        tricks = (hand.plays[at : at + seats] for at in range(0, hand.whole, seats))
        masks = (mask_of(card for _, card in trick) for trick in tricks)
        return all(mask & dealt for mask in masks for dealt in deal.dealt)
    return _plays_fit(hand, _as_dealt(deal))


def _plays_fit(hand: HandLog, holdings: Holdings) -> bool:
    return not any(
        BIT[card] & ~holdings.possible[seat] for seat, card in hand.plays if seat is not None
    )


def _as_dealt(deal: Deal) -> Holdings:
    return Holdings(deal.dealt, tuple(map(deal.could_hold, range(len(deal.dealt)))))


def _anywhere(deal: Deal) -> Holdings:
    """After a pass that the log does not show, only the plays say who held what."""
    if deal.after_pass:
        return _as_dealt(deal)
    seats = len(deal.dealt)
    return Holdings((0,) * seats, (union(deal.dealt) | deal.unseen,) * seats)


def _is_hidden(event: CardsPassed) -> bool:
    return event.cards is None or UNSEEN in event.cards


def _after_pass(deal: Deal, passes: list[CardsPassed], missing: list[int]) -> Holdings:
    certain, possible = map(list, _as_dealt(deal))
    shown = [mask_of(event.cards or ()) for event in passes]
    if not deal.after_pass:
        offset = passes[0].to - passes[0].seat
        unshown = [(event.seat, event.to) for event in passes if _is_hidden(event)]
        for giver, to in unshown + [(seat, (seat + offset) % len(certain)) for seat in missing]:
            certain[giver] = 0
            possible[to] |= deal.could_hold(giver)
    moved = union(shown)
    certain = [cards & ~moved for cards in certain]
    possible = [cards & ~moved for cards in possible]
    for event, cards in zip(passes, shown, strict=True):
        certain[event.to] |= cards
        possible[event.to] |= cards
    return Holdings(tuple(certain), tuple(possible))


def _check_cards(
    hand: HandLog, deal: Deal, passes: list[Noted[CardsPassed]], right_way: bool
) -> bool:
    """Whether the cards passed are possible. Each pass that is not is one finding."""
    rules = hand.record.rules
    size = rules.pass_size
    sizes = {len(noted.event.cards) for noted in passes if noted.event.cards is not None}
    all_shown = len(passes) == rules.players and all(noted.event.cards for noted in passes)
    if all_shown and len(sizes) == 1 and sizes != {size}:
        size = sizes.pop()
        message = f"every seat passed {count(size, 'card')}, not {rules.pass_size}"
        hand.report("bad-pass", passes[0].at, message, legal_if={"pass_size": size})

    possible = True
    givers: set[int] = set()
    passed = 0
    for index, _, event in passes:
        if event.cards is None:
            continue
        cards = mask_of(event.cards)
        if not deal.after_pass:
            own = deal.could_hold(event.seat)
        else:
            own = deal.could_hold(event.to) if right_way else rules._deck
        proof = 0
        if event.seat in givers:
            message = "passed a second time"
        elif proof := repeated(event.cards):
            message = f"passed {pretty_cards(proof)} more than once"
        elif len(event.cards) != size:
            message = f"passed {count(len(event.cards), 'card')}, not {size}"
        elif proof := cards & ~own:
            whose = "the receiver does not hold" if deal.after_pass else "was not dealt to them"
            message = f"passed {pretty_cards(proof)}, which {whose}"
        elif proof := cards & passed:
            message = f"passed {pretty_cards(proof)}, which another seat passed too"
        else:
            givers.add(event.seat)
            passed |= cards
            continue
        possible = False
        message = f"{hand.record.name(event.seat)} {message}"
        hand.report("bad-pass", index, message, seat=event.seat, evidence=proof)
    return possible
