"""Each play against the state before it: in turn, legal, and the trick given to its winner."""

from hearts_events.auditing.checks.illegal_cards import Judge
from hearts_events.auditing.hand_log import HandLog, Noted
from hearts_events.auditing.knowledge.breaks import SeatedPlay
from hearts_events.auditing.knowledge.hindsight import Hindsight
from hearts_events.auditing.knowledge.lost_plays import is_a_trick_short
from hearts_events.events.observations import TrickReported
from hearts_events.game.legality import legal_cards, playable
from hearts_events.game.reducer import HandState, evolve, finish_trick, play_card
from hearts_events.rules.cards import BIT, HEARTS, SUIT_OF, Mask, pretty, union
from hearts_events.rules.model import varied


def check_plays(hand: HandLog, plays: list[SeatedPlay], known: Hindsight) -> HandState:
    """Applies every card as played, legal or not, and gives the state after the last one."""
    rules = hand.record.rules
    judge = Judge(hand, plays, known.held, known.in_play)
    reports: dict[int, list[Noted[TrickReported]]] = {}
    for noted in hand.trick_reports:
        reports.setdefault(noted.plays_before, []).append(noted)
    hidden = any(known.maybe)
    state = HandState(known.held)
    if 0 in reports:
        hand.leave_unchecked("play", "trick 1 is awarded before it is over")
    for number, (seat, card) in enumerate(plays):
        held, trick, tricks, turn, broken, _ = state
        bit = BIT[card]
        led = SUIT_OF[trick[0][1]] if trick else 0
        if seat != turn and turn is not None:
            _check_turn(hand, state, number, seat, card)

        if not bit or (trick and not led):
            hand.leave_unchecked("play", f"a card in trick {hand.trick_of(number)} was not seen")
        elif not bit & (
            playable(rules, held[seat], led, not tricks, broken)
            if number
            else judge.allowed(rules, state, seat)
        ):
            if known.broken_unseen and number and bit & _if_broken(hand, state, seat):
                hand.leave_unchecked("play", "hearts may have been broken in a trick that is lost")
            elif number or not _opening_is_in_doubt(hand, known, seat, card):
                judge.report(state, number)
        elif hidden and not bit & judge.allowed(
            rules, _at_worst(hand, state), seat, known.maybe[seat]
        ):
            _leave_unproved(hand, number, seat, card)

        state = play_card(rules, state, seat, card)
        if reports:
            for noted in reports.get(number + 1, ()):
                state = _check_winner(hand, state, noted)
    return state


def _if_broken(hand: HandLog, state: HandState, seat: int) -> Mask:
    return legal_cards(hand.record.rules, state._replace(broken=True), seat)


def _leave_unproved(hand: HandLog, number: int, seat: int, card: str) -> None:
    hand.leave_unchecked(
        "play",
        f"whether {pretty(card)} in trick {hand.trick_of(number)} was legal depends on cards of "
        f"{hand.record.name(seat)}'s that the log does not account for",
    )


def _opening_is_in_doubt(hand: HandLog, known: Hindsight, seat: int, card: str) -> bool:
    """With any_club, a club is a legal opening if the seat may hold the lowest one unseen."""
    rules = hand.record.rules
    if rules.opening != "any_club":
        return False
    judge = Judge(hand, [], known.held, known.in_play)
    if not BIT[card] & judge.allowed(rules, HandState(known.held), seat, known.maybe[seat]):
        return False
    _leave_unproved(hand, 0, seat, card)
    return True


def _at_worst(hand: HandLog, state: HandState) -> HandState:
    """Under `discard` a hand of only spades breaks hearts, and hidden cards leave that unproved."""
    if hand.record.rules.broken_by != "discard" or not state.broken:
        return state
    return state._replace(broken=bool(union(trick.cards for trick in state.tricks) & HEARTS))


def _check_turn(hand: HandLog, state: HandState, number: int, seat: int, card: str) -> None:
    if not state.trick and state.tricks[-1].reported_winner == seat:
        return
    trick = hand.trick_of(number)
    if any(found.code == "out-of-turn" and found.trick == trick for found in hand.findings):
        return
    name, due = hand.record.name(seat), hand.record.name(state.turn)
    legal_if = None
    if state.trick:
        message = f"{name} played {pretty(card)} in {due}'s turn"
    else:
        message = f"{name} led {pretty(card)}, but {due} won trick {trick - 1}"
        message += "; a trick may be lost" * is_a_trick_short(hand)
        legal_if = _if_trumps_differed(hand, state, seat)
    hand.report_play("out-of-turn", number, message, seat=seat, card=card, legal_if=legal_if)


def _check_winner(hand: HandLog, state: HandState, noted: Noted[TrickReported]) -> HandState:
    record, reported = hand.record, noted.event.winner
    if state.trick:
        hand.leave_unchecked("play", f"trick {len(state.tricks) + 1} is awarded before it is over")
        return state
    trick = state.tricks[-1]
    if trick.winner not in (None, reported):
        card = next(card for seat, card in trick.plays if seat == trick.winner)
        hand.report(
            "wrong-trick-winner",
            noted.at,
            f"the log gives the trick to {record.name(reported)}, "
            f"but {record.name(trick.winner)} won it with {pretty(card)}",
            trick=len(state.tricks),
            seat=reported,
            card=next((card for seat, card in trick.plays if seat == reported), None),
            evidence=BIT[card],
            legal_if=_if_trumps_differed(hand, state, reported),
        )
    return evolve(record.rules, state, noted.event)


def _if_trumps_differed(hand: HandLog, state: HandState, seat: int) -> dict[str, bool] | None:
    trumps = not hand.record.rules.hearts_trump
    rules = varied(hand.record.rules, f"hearts_trump={trumps}")
    if rules and finish_trick(rules, state.tricks[-1].plays).winner == seat:
        return {"hearts_trump": trumps}
    return None
