"""What one seat had seen of a hand: the reducer folded over what it could see of each event.

A view is made from past events and the seat's own cards, and owes nothing to anyone else's.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hearts_events.events.decisions import Event
from hearts_events.events.observations import (
    CardExposed,
    CardPlayed,
    CardsPassed,
    HandDealt,
    LineUnreadable,
    misfit,
)
from hearts_events.game.core.passing import passes_each
from hearts_events.game.reducer import Due, HandState, empty_table, evolve, seat_to_move
from hearts_events.rules.cards import BIT, Mask, mask_of
from hearts_events.rules.model import Rules


class View(NamedTuple):
    """A hand as someone saw it, just after `event`.

    `table.held` has the cards that they knew each seat to hold. `to_move` is None unless they
    knew whose turn it was.
    """

    event: Event
    table: HandState
    to_move: int | None


def seat_view(
    rules: Rules,
    events: Iterable[Event],
    seat: int,
    due: Due,
    own: tuple[Mask, Mask] = (0, 0),
) -> View:
    """What the seat had seen after these events of one hand, of which there is at least one."""
    return deque(seat_views(rules, events, seat, due, own), maxlen=1)[0]


def seat_views(
    rules: Rules,
    events: Iterable[Event],
    seat: int,
    due: Due,
    own: tuple[Mask, Mask] = (0, 0),
) -> Iterator[View]:
    """The seat's view after each event of one hand.

    A player saw their own cards even where the log leaves out the deal or the pass. `own` gives
    them: as dealt, and as play began.
    """
    table = _holding(empty_table(rules, due), seat, own[0])
    pass_due = due.direction != "hold"
    passes: Counter[int] = Counter()
    passers: set[int] = set()  # Those who have passed all that they must.
    face_down = 0
    for whole in events:
        event = as_seen(whole, seat)
        if isinstance(event, HandDealt) and event.after_pass:
            passers.update(range(rules.players))
        if isinstance(event, CardsPassed) and not table.begun and not misfit(event, rules.players):
            passes[event.seat] += 1
            if passes[event.seat] >= passes_each(rules.table, due.scatters):
                passers.add(event.seat)
            if event.to == seat and seat not in passers and event.cards:
                # A player picks up the cards passed to them only once they have passed.
                face_down |= mask_of(event.cards)
                event = event.model_copy(update={"cards": None})
        play_begins = isinstance(event, CardPlayed) and not table.begun
        if play_begins and seat not in passers and table.sizes[seat] > rules.hand_size:
            # The log lacks the seat's own pass, so any card that it was dealt may have gone.
            table = _holding(table, seat, 0)
        if face_down and (seat in passers or play_begins):
            table = _holding(table, seat, table.held[seat] | face_down)
            table, face_down = table._replace(passed=table.passed | face_down), 0
        if play_begins and own[1]:
            table = _holding(table, seat, own[1])
        table = _after(rules, table, event)
        if isinstance(event, HandDealt) and not event.after_pass:
            table = _holding(table, seat, table.held[seat] | own[0])
        passing = (
            (pass_due or passes or passers) and len(passers) < rules.players and not table.begun
        )
        if passers and not passing and not table.begun:
            table = _holding(table, seat, table.held[seat] | own[1])
        yield View(event, table, None if passing else seat_to_move(rules, table))


def as_seen(event: Event, seat: int) -> Event:
    """The event without whatever was never shown to the seat."""
    unseen: dict[str, object] = {"extra": {}} if event.extra else {}
    match event:
        case HandDealt(hands=hands):
            own = hands and tuple(cards if s == seat else None for s, cards in enumerate(hands))
            unseen |= {"hands": own, "dead": None}
        case CardsPassed() if seat not in (event.seat, event.to):
            unseen["cards"] = None
        case LineUnreadable():  # It may be anyone's deal or pass.
            unseen |= {"text": "", "why": ""}
    return event.model_copy(update=unseen) if unseen else event


def _after(rules: Rules, before: HandState, event: Event) -> HandState:
    """The reducer's next state, with what the event shows of who holds what."""
    table = evolve(rules, before, event)
    if table is before:
        return table
    if isinstance(event, CardExposed) and not table.begun:
        return _holding(table, event.seat, table.held[event.seat] | BIT[event.card])
    if not isinstance(event, CardPlayed):
        return table._replace(in_play=table.in_play | table.passed)
    left = (held & ~BIT[event.card] for held in table.held)
    # With more cards than a hand has, one left it unseen, and nothing shows which.
    held = [c if c.bit_count() <= size else 0 for c, size in zip(left, table.sizes, strict=True)]
    broken = before.broken or (table.broken and _surely_breaks_hearts(rules, before, event))
    return table._replace(held=tuple(held), broken=broken)


def _surely_breaks_hearts(rules: Rules, before: HandState, play: CardPlayed) -> bool:
    """Under some rules that depends on the player's other cards, and hidden ones may be any."""
    possible = (
        held if held.bit_count() == size else rules.table.deck
        for held, size in zip(before.held, before.sizes, strict=True)
    )
    return evolve(rules, before._replace(held=tuple(possible)), play).broken


def _holding(table: HandState, seat: int, cards: Mask) -> HandState:
    return table._replace(held=(*table.held[:seat], cards, *table.held[seat + 1 :]))
