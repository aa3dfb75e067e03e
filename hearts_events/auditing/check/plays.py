"""Each step of the play: in turn, legal, and the trick given to its winner."""

from collections.abc import Iterator

from hearts_events.auditing.check.illegal_cards import illegal_card
from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Note, Unchecked
from hearts_events.auditing.infer.hindsight import Knowledge, may_be_broken_unseen
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.auditing.play import Step
from hearts_events.game.legality import allowed, is_legal
from hearts_events.game.reducer import HandState, finish_trick
from hearts_events.rules.cards import BIT, HEARTS, UNSEEN, pretty, union
from hearts_events.rules.model import varied


def check_turn(hand: HandLog, known: Knowledge, number: int, state: HandState) -> Note | None:
    """Whether the play with this number was made in its turn, given the state before it."""
    seat, card = known.plays[number]
    if state.turn in (seat, None) or (not state.trick and state.tricks[-1].reported_winner == seat):
        return None
    name, due = hand.record.name(seat), hand.record.name(state.turn)
    legal_if = None
    if state.trick:
        message = f"{name} played {pretty(card)} in {due}'s turn"
    else:
        message = f"{name} led {pretty(card)}, but {due} won trick {len(state.tricks)}"
        message += "; a trick may be lost" * is_a_trick_short(hand)
        legal_if = _if_trumps_differed(hand, state, seat)
    return hand.play_finding(
        "out-of-turn", number, message, seat=seat, card=card, legal_if=legal_if
    )


def check_card(hand: HandLog, known: Knowledge, number: int, state: HandState) -> Note | None:
    """Whether the card of the play with this number was legal, given the state before it."""
    rules, (seat, card) = hand.record.rules, known.plays[number]
    if seat is None or card == UNSEEN or (state.trick and not state.led):
        return hand.not_checked("play", f"a card in trick {hand.trick_of(number)} was not seen")
    if is_legal(rules, state, seat, card):
        if any(known.maybe) and not _is_legal_at_worst(hand, known, number, state):
            return _unproved(hand, number, seat, card)
        return None
    club_may_be_kept = rules.table.any_club_opens or rules.table.club_holder_leads_any
    if number and may_be_broken_unseen(hand, state.dead):
        if is_legal(rules, state._replace(broken=True), seat, card):
            return hand.not_checked("play", "hearts may have been broken in a trick that is lost")
    elif not number and club_may_be_kept and _is_legal_at_worst(hand, known, 0, state):
        # The opening is legal if the seat holds the lowest club unseen.
        return _unproved(hand, number, seat, card)
    if not number and state.due.opener not in (None, seat) and is_a_trick_short(hand):
        return hand.not_checked("play", "the first trick may be lost, so the opener is not known")
    return illegal_card(hand, known, number, state)


def _is_legal_at_worst(hand: HandLog, known: Knowledge, number: int, state: HandState) -> bool:
    """Whether the card is legal if the seat holds every card that it may."""
    rules, (seat, card) = hand.record.rules, known.plays[number]
    if rules.table.discards_break_hearts and state.broken:
        # A hand of only spades breaks hearts too, and hidden cards leave that unproved.
        state = state._replace(broken=bool(union(trick.cards for trick in state.tricks) & HEARTS))
    held = state.held[seat or 0] & ~state.doubted | known.maybe[seat or 0]
    return bool(BIT[card] & allowed(rules, state, seat or 0, held))


def _unproved(hand: HandLog, number: int, seat: int, card: str) -> Unchecked:
    return hand.not_checked(
        "play",
        f"whether {pretty(card)} in trick {hand.trick_of(number)} was legal depends on cards of "
        f"{hand.record.name(seat)}'s that the log does not account for",
    )


def check_winner(hand: HandLog, step: Step, reported: int) -> Iterator[Note]:
    index, _, _, state, _ = step
    record, number = hand.record, len(state.tricks)
    if state.trick or not number:
        yield hand.not_checked("play", f"trick {number + 1} is awarded before it is over")
    elif (trick := state.tricks[-1]).winner not in (None, reported):
        card = next(card for seat, card in trick.plays if seat == trick.winner)
        yield hand.finding(
            "wrong-trick-winner",
            index,
            f"the log gives the trick to {record.name(reported)}, "
            f"but {record.name(trick.winner)} won it with {pretty(card)}",
            trick=number,
            seat=reported,
            card=next((card for seat, card in trick.plays if seat == reported), None),
            evidence=BIT[card],
            legal_if=_if_trumps_differed(hand, state, reported),
        )


def _if_trumps_differed(
    hand: HandLog, state: HandState, seat: int | None
) -> dict[str, bool] | None:
    trumps = not hand.record.rules.hearts_trump
    rules = varied(hand.record.rules, f"hearts_trump={trumps}")
    if rules and finish_trick(rules, state.tricks[-1].plays).winner == seat:
        return {"hearts_trump": trumps}
    return None
