"""Plays that seem to be lost from the log. One lost card puts every later one in a wrong trick."""

from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.infer.holdings import Holdings
from hearts_events.game.core.turns import holder, opening_card, to_the_left
from hearts_events.game.reducer import Play, finish_trick
from hearts_events.rules.cards import BIT, CLUBS, UNSEEN, Mask, pretty

_WHY = "a play is missing from the log"


class Break(NamedTuple):
    """`at` is the play that shows the break, and `trusted` the number of plays before doubt."""

    at: int
    trusted: int
    why: str
    finding: Finding | None = None


def lost_play(hand: HandLog, plays: list[Play], holdings: Holdings) -> Break | None:
    """A seat twice in one trick, or a sign of disorder that one lost play would explain."""
    seats = hand.record.rules.players
    # One loss can be placed by the seats around it; several could have begun anywhere.
    several_lost = hand.closed and not hand.claim and len(plays) < hand.whole - 1
    order = [seat for seat, _ in plays]
    if None in order:
        order = order[: order.index(None)]
    for start in range(0, len(order), seats):
        trick = order[start : start + seats]
        if len(set(trick)) < len(trick):
            twice = start + next(n for n, seat in enumerate(trick) if seat in trick[:n])
            found = _seat_twice(hand, plays, twice)
            return found._replace(trusted=0) if several_lost else found
    if len(plays) >= hand.whole or hand.claim or (hand.closed and not len(plays) % seats):
        return _lost_first_trick(hand)
    stray = _first_out_of_turn(hand, plays[: len(order)])
    early_award = any(noted.plays_before % seats for noted in hand.trick_reports)
    if stray is None and not early_award and not (hand.closed and len(plays) == hand.whole - 1):
        return None
    doubt = 0 if several_lost else earliest_loss(hand, holdings)
    if doubt is None:
        return None
    if stray is None or stray < doubt:
        return Break(len(plays), doubt, _WHY)
    return Break(stray, doubt, _WHY, _out_of_turn(hand, plays, stray))


def earliest_loss(hand: HandLog, holdings: Holdings) -> int | None:
    """The start of the first trick after which, with one card put back, all go clockwise."""
    seats, order = hand.record.rules.players, players_of(hand, holdings.held)
    for at in range(len(order) + 1 if len(order) < hand.whole else 0):
        mended, start = [*order[:at], None, *order[at:]], at - at % seats
        if go_clockwise(mended[start:], seats):
            return start
    return None


def players_of(hand: HandLog, held: tuple[Mask, ...]) -> list[int | None]:
    """Who played each card: as the log says, or else the seat that held it."""
    return [holder(held, BIT[card]) if seat is None else seat for seat, card in hand.plays]


def go_clockwise(order: list[int | None], seats: int) -> bool:
    """Whether the seats that are known follow one another in every trick."""
    leaders = {(n // seats, (seat - n) % seats) for n, seat in enumerate(order) if seat is not None}
    return len(leaders) == len(dict(leaders))


def is_a_trick_short(hand: HandLog) -> bool:
    """Whether a whole trick may be lost, from anywhere in the hand."""
    short = len(hand.plays) == hand.whole - hand.record.rules.players
    return short and hand.closed and not hand.claim


def _lost_first_trick(hand: HandLog) -> Break | None:
    rules, cards = hand.record.rules, [card for _, card in hand.plays]
    if rules.table.any_card_opens or not is_a_trick_short(hand) or UNSEEN in cards:
        return None
    club = opening_card(rules.table, rules.table.deck)
    openers = [seat for seat, card in hand.plays if BIT[card] & club]
    opens_rightly = (
        openers
        and openers[0] == hand.plays[0][0]
        and (BIT[cards[0]] & CLUBS or rules.table.club_holder_leads_any)
    )
    # Where the lowest club need not be led it may be kept, so its being played later shows nothing.
    if openers and (rules.opening == "lowest_club" or opens_rightly):
        return None
    return Break(len(cards), 0, "the first trick seems to be missing from the log")


def _first_out_of_turn(hand: HandLog, plays: list[Play]) -> int | None:
    rules = hand.record.rules
    awarded = {noted.plays_before: noted.event.winner for noted in hand.trick_reports}
    for number, (seat, _) in enumerate(plays[1:], start=1):
        due = _seat_due(hand, plays, number)
        given_the_trick = not number % rules.players and awarded.get(number) == seat
        if due not in (None, seat) and not given_the_trick:
            return number
    return None


def _seat_due(hand: HandLog, plays: list[Play], number: int) -> int | None:
    rules = hand.record.rules
    if number % rules.players:
        return to_the_left(rules.players, plays[number - 1][0] or 0, 1)
    return finish_trick(rules, tuple(plays[number - rules.players : number])).winner


def _seat_twice(hand: HandLog, plays: list[Play], at: int) -> Break:
    seats = hand.record.rules.players
    start = at - at % seats
    present = {seat for seat, _ in plays[start : at + 1]}
    # A seat whose card is lost hides the loss for as long as it leads each next trick.
    while start and plays[start - 1][0] not in present:
        start -= seats
    in_tricks = (n for n in range(start, at) if n % seats)
    number = next((n for n in in_tricks if plays[n][0] != _seat_due(hand, plays, n)), at)
    return Break(at, start, _WHY, _out_of_turn(hand, plays, number))


def _out_of_turn(hand: HandLog, plays: list[Play], number: int) -> Finding:
    name, (seat, card) = hand.record.name, plays[number]
    due = name(_seat_due(hand, plays, number))
    message = f"{name(seat)} played {pretty(card)} in {due}'s turn; a play may be lost"
    return hand.play_finding("out-of-turn", number, message, seat=seat, card=card)
