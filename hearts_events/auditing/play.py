"""The one fold over a hand. The audit checks its steps, and the replay shows them."""

from collections.abc import Iterator
from itertools import count

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.infer.hindsight import Knowledge
from hearts_events.events.decisions import Event
from hearts_events.game.reducer import HandState, evolve, play_card

# An event's index in the record, its number if it is a play, the event, and the states before and
# after it. A plain tuple, because an audit makes one for every event.
Step = tuple[int, int | None, Event, HandState, HandState]


def steps_of(hand: HandLog, known: Knowledge) -> Iterator[Step]:
    rules, events, plays = hand.record.rules, hand.record.events, known.plays
    number_at = dict(zip(hand.play_indexes, count()))
    state = known.at_deal
    for index in range(hand.start, hand.stop):
        event, number = events[index], number_at.get(index)
        before = as_play_begins(known, state) if number == 0 else state
        if number is not None and number < len(plays):
            seat, card = plays[number]
            state = play_card(rules, before, seat, card)
        elif event is not hand.deal:  # The deal is in the first state.
            state = evolve(rules, before, event)
        yield index, number, event, before, state


def as_play_begins(known: Knowledge, state: HandState) -> HandState:
    """The state with what the seats prove to hold, even after a pass that the log hides."""
    if known.at_play is None or state.begun:
        return state
    return known.at_play._replace(claimer=state.claimer, passed=state.passed, exposed=state.exposed)
