"""Every check on one hand's cards, in the order in which each depends on the last."""

from typing import NamedTuple, cast

from hearts_events.auditing.checks.claims import check_claim
from hearts_events.auditing.checks.deal import Deal, check_deal, read_deal
from hearts_events.auditing.checks.passing import Holdings, check_pass
from hearts_events.auditing.checks.plain import plain_hand
from hearts_events.auditing.checks.plays import check_plays
from hearts_events.auditing.hand_log import HandLog
from hearts_events.auditing.knowledge.breaks import SeatedPlay, first_break, with_seats
from hearts_events.auditing.knowledge.hindsight import Hindsight, hindsight
from hearts_events.game.reducer import HandState, Trick
from hearts_events.game.scoring import Taken, haul_of, sole_taker
from hearts_events.rules.cards import BIT, UNSEEN, Mask, pretty, union


class CheckedHand(NamedTuple):
    """`haul` is None unless the cards settle the score. `held` is as play began."""

    log: HandLog
    direction: str
    deal: Deal
    held: tuple[Mask, ...] = ()
    tricks: tuple[Trick, ...] = ()
    haul: Taken | None = None
    impossible: bool = False


def check_hand(hand: HandLog, direction: str) -> CheckedHand:
    """Findings, and what could not be checked, are added to the hand's log."""
    deal = read_deal(hand)
    possible = check_deal(hand, deal)
    if possible and (plain := plain_hand(hand, deal, direction)):
        held, tricks = plain
        return CheckedHand(hand, direction, deal, held, tricks, haul_of(len(held), tricks))
    holdings = check_pass(hand, deal, direction) if possible else None
    if holdings is None:
        if hand.plays:
            hand.leave_unchecked("play", "the deal or the pass is impossible")
        return CheckedHand(hand, direction, deal, impossible=True)

    _check_exposures(hand, holdings)
    plays = with_seats(hand, holdings)
    broke = first_break(hand, plays, holdings)
    if broke:
        if broke.report:
            broke.report()
        why = f"from trick {hand.trick_of(broke.trusted)}: {broke.why}"
        hand.leave_unchecked("play", why if plays else "no cards are logged")
    sound = broke.trusted if broke else len(plays)
    trusted = cast(list[SeatedPlay], plays[:sound])
    known = hindsight(hand, deal, holdings, trusted, plays[sound:])
    state = check_plays(hand, trusted, known)
    if broke:
        return CheckedHand(
            hand, direction, deal, known.held, state.tricks, None, bool(broke.report)
        )

    if hand.claim:
        all_open = not any(known.maybe) and all(card != UNSEEN for _, card in plays)
        check_claim(hand, state, hand.claim, all_open)
    if any(claim.plays_before < len(plays) for claim in hand.claims):
        hand.leave_unchecked("claim", "play went on after the claim, so the cards decide")
    haul = _haul(hand, state, known)
    if haul is None and (hand.closed or hand.claim):
        _explain_missing_score(hand)
    elif haul and hand.closed and _stops_for_no_reason(hand, state):
        hand.leave_unchecked("play", _only_some_plays(hand))
    return CheckedHand(hand, direction, deal, known.held, state.tricks, haul)


def _check_exposures(hand: HandLog, holdings: Holdings) -> None:
    for index, _, event in hand.exposures:
        played_by_another = any(
            card == event.card != UNSEEN and seat not in (None, event.seat)
            for seat, card in hand.plays
        )
        known_holder = BIT[event.card] & holdings.certain[event.seat]
        if BIT[event.card] & ~holdings.possible[event.seat] or (
            played_by_another and not known_holder
        ):
            name = hand.record.name(event.seat)
            message = f"{name} exposed {pretty(event.card)}, which they did not hold"
            hand.report("card-not-held", index, message, seat=event.seat, card=event.card)


def _haul(hand: HandLog, state: HandState, known: Hindsight) -> Taken | None:
    rules = hand.record.rules
    if any(trick.winner is None for trick in state.tricks):
        return None
    if rules.exposed_ace_doubles and hand.gaps and not hand.exposures:
        return None
    exposed = any(noted.event.card == "AH" for noted in hand.exposures)
    haul = haul_of(rules.players, state.tricks, exposed)
    tricks_left = rules.hand_size - len(state.tricks)
    if not tricks_left:
        return haul

    taken = union(haul.cards)
    may_be_in_play = known.in_play | (0 if known.all_in_play_known else union(known.maybe))
    if hand.claim:
        if may_be_in_play & ~known.in_play & rules._scoring_cards:
            return None
        rest = Trick((), known.in_play & ~taken, hand.claim.event.seat)
        return haul_of(rules.players, [*state.tricks, *[rest] * tricks_left], exposed)

    # A hand may stop once nothing in its remaining tricks could change the score.
    if not state.tricks or may_be_in_play & ~taken & rules._scoring_cards:
        return None
    shooter = None if rules.moon == "none" else sole_taker(rules, haul)
    if shooter is None:
        return None if rules.no_trick_points and not all(haul.tricks) else haul
    sun_is_open = rules.sun_points is not None and haul.tricks[shooter] == len(state.tricks)
    return None if sun_is_open else haul


def _stops_for_no_reason(hand: HandLog, state: HandState) -> bool:
    """A hand may stop as its last scoring card is taken. Anywhere else, a trick may be lost."""
    if hand.claim or len(hand.plays) >= hand.whole:
        return False
    return not state.tricks[-1].cards & hand.record.rules._scoring_cards


def _only_some_plays(hand: HandLog) -> str:
    return f"only {len(hand.plays)} of {hand.whole} plays are logged"


def _explain_missing_score(hand: HandLog) -> None:
    if not hand.plays and not hand.claim:
        hand.leave_unchecked("play", "no cards are logged, so the score cannot be confirmed")
    elif len(hand.plays) < hand.whole and not hand.claim:
        hand.leave_unchecked("play", _only_some_plays(hand))
    else:
        hand.leave_unchecked("score", "it depends on cards that the log does not show")
