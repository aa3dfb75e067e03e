"""The state of one hand, and its reducer. It applies each card as played and never judges."""

from typing import NamedTuple

from hearts_events.events import observations as ev
from hearts_events.events.decisions import Event
from hearts_events.game.core.dealing import dead_cards, is_whole_deal
from hearts_events.game.core.passing import cards_a_pass
from hearts_events.game.core.play import breaks_hearts, winning_card
from hearts_events.game.core.turns import holder, next_in_trick, opening_card
from hearts_events.game.passing import SCATTER
from hearts_events.rules.cards import BIT, SUIT_OF, UNSEEN, Card, Mask, mask_of, union
from hearts_events.rules.model import Rules

# The seat is None where the log leaves it out and nothing shows it.
Play = tuple[int | None, Card]


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    cards: Mask
    winner: int | None
    reported_winner: int | None = None


class Due(NamedTuple):
    """What the hands before decide: the pass, and who opens if that goes round with the deal."""

    direction: str = "any"
    opener: int | None = None

    @property
    def scatters(self) -> bool:
        return self.direction == SCATTER


class HandState(NamedTuple):
    """All that is known of a hand at one moment."""

    held: tuple[Mask, ...]
    sizes: tuple[int, ...]  # How many cards each seat holds, known or not.
    trick: tuple[Play, ...] = ()
    led: Mask = 0
    tricks: tuple[Trick, ...] = ()
    turn: int | None = None
    broken: bool = False
    claimer: int | None = None
    in_play: Mask = 0  # The cards known to have been dealt to some seat.
    dead: Mask = 0
    passed: Mask = 0
    exposed: Mask = 0
    doubted: Mask = 0  # Cards in `held` that a damaged record does not prove to be there.
    due: Due = Due()

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.trick)

    @property
    def plays(self) -> list[Play]:
        """Every play of the hand so far, in order."""
        return [*(play for trick in self.tricks for play in trick.plays), *self.trick]

    @property
    def ace_exposed(self) -> bool:
        return bool(self.exposed & BIT["AH"])


def empty_table(rules: Rules, due: Due | None = None) -> HandState:
    return dealt(rules, (0,) * rules.players, due=due)


def dealt(
    rules: Rules, held: tuple[Mask, ...], dead: Mask = 0, due: Due | None = None
) -> HandState:
    """A hand in which no card is played yet."""
    table, in_play = rules.table, union(held)
    if is_whole_deal(table, in_play):
        dead |= dead_cards(table, in_play)
    elif dead.bit_count() == table.dead_count:
        in_play = table.deck & ~dead
    sizes = (rules.hand_size,) * rules.players
    return HandState(held, sizes, in_play=in_play, dead=dead, due=due or Due())


def evolve(rules: Rules, state: HandState, event: Event) -> HandState:
    """The hand after one more event. Total: an event that cannot apply changes nothing."""
    if ev.misfit(event, rules.players):
        return state
    match event:
        case ev.CardPlayed(seat=seat, card=card):
            seat = seat_of_play(rules, state, card) if seat is None else seat
            return play_card(rules, state, seat, card)
        case ev.CardsPassed() if not state.begun and event.seat != event.to:
            return _pass_cards(rules, state, event)
        case ev.TrickReported(winner=winner) if state.tricks and not state.trick:
            last = state.tricks[-1]._replace(reported_winner=winner)
            turn = winner if last.winner is None else last.winner
            return state._replace(tricks=(*state.tricks[:-1], last), turn=turn)
        case ev.HandDealt(hands=hands, dead=dead):
            held = [mask_of(cards or ()) for cards in hands or ()] + [0] * rules.players
            return dealt(rules, tuple(held[: rules.players]), mask_of(dead or ()), state.due)
        case ev.CardExposed(card=card):
            return state._replace(exposed=state.exposed | BIT[card])
        case ev.RestClaimed(seat=seat):
            return state._replace(claimer=seat)
    return state


def is_hidden(event: ev.CardsPassed) -> bool:
    return event.cards is None or UNSEEN in event.cards


def _pass_cards(rules: Rules, state: HandState, event: ev.CardsPassed) -> HandState:
    held, sizes, cards = list(state.held), list(state.sizes), mask_of(event.cards or ())
    # After a hidden pass, only the cards that the giver received are sure to be with it.
    held[event.seat] &= ~cards & (state.passed if is_hidden(event) else -1)
    held[event.to] |= cards
    size_due = cards_a_pass(rules.table, state.due.scatters)
    size = size_due if event.cards is None else len(event.cards)
    sizes[event.seat] -= size
    sizes[event.to] += size
    return state._replace(held=tuple(held), sizes=tuple(sizes), passed=state.passed | cards)


def play_card(rules: Rules, state: HandState, seat: int | None, card: Card) -> HandState:
    held, sizes, trick, led, tricks, _, broken = state[:7]
    bit = BIT[card]
    if not broken:
        proved = 0 if seat is None else held[seat] & ~state.doubted
        broken = breaks_hearts(rules.table, bit, led, proved)
    if seat is not None:
        hands, counts = list(held), list(sizes)
        hands[seat] &= ~bit
        counts[seat] -= 1
        held, sizes = tuple(hands), tuple(counts)
    led = led if trick else SUIT_OF[card]
    trick += ((seat, card),)
    if len(trick) < rules.players:
        turn = None if seat is None else next_in_trick(rules.players, seat, _seats_in(trick))
    else:
        finished = finish_trick(rules, trick)
        trick, led, tricks, turn = (), 0, (*tricks, finished), finished.winner
    # A card changes none of the later fields, and takes back a claim. This is the audit's
    # innermost loop, and `_replace` would double its time.
    return tuple.__new__(
        HandState, (held, sizes, trick, led, tricks, turn, broken, None, *state[8:])
    )


def _seats_in(trick: tuple[Play, ...]) -> int:
    seats = 0
    for seat, _ in trick:
        if seat is not None:
            seats |= 1 << seat
    return seats


def finish_trick(rules: Rules, plays: tuple[Play, ...]) -> Trick:
    """The trick with its winner, who is unknown if a card in it was not seen."""
    cards, seat_of = 0, {}
    for seat, card in reversed(plays):
        cards |= (bit := BIT[card])
        seat_of[bit] = seat
    best = winning_card(rules.table, cards, SUIT_OF[plays[0][1]])
    return Trick(plays, cards, None if 0 in seat_of else seat_of[best])


def seat_to_move(rules: Rules, state: HandState) -> int | None:
    """None when the hand is over, when any seat may open, or when the log does not show it."""
    if is_over(rules, state):
        return None
    if state.begun:
        return state.turn
    if state.due.opener is not None:
        return state.due.opener
    in_play = state.in_play if is_whole_deal(rules.table, state.in_play) else rules.table.deck
    return holder(state.held, opening_card(rules.table, in_play))


def is_over(rules: Rules, state: HandState) -> bool:
    return state.claimer is not None or len(state.tricks) >= rules.hand_size


def seat_of_play(rules: Rules, state: HandState, card: Card) -> int | None:
    """Who played a card that the log gives without a seat."""
    if state.turn is None:
        seat = holder(state.held, BIT[card])
        return seat_to_move(rules, state) if seat is None else seat
    if not state.trick and state.tricks:
        reported = state.tricks[-1].reported_winner
        # A program that gave the trick to the wrong seat goes on from that seat.
        if reported is not None and not state.held[state.turn] & BIT[card]:
            return reported
    return state.turn
