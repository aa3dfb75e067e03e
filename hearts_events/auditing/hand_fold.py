"""The one fold over a hand. The audit checks its steps, and the replay shows them."""

from collections.abc import Iterator

from hearts_events.auditing.hand_log import HandLog
from hearts_events.auditing.knowledge.hindsight import Knowledge
from hearts_events.events.decisions import Event
from hearts_events.game.reducer import HandState, evolve, play_card

# An event's index in the record, the event, and the states before and after it.
Step = tuple[int, Event, HandState, HandState]


def steps_of(hand: HandLog, known: Knowledge) -> Iterator[Step]:
    rules, events, state = hand.record.rules, hand.record.events, known.at_deal
    seated = dict(zip(hand.play_indexes, known.plays, strict=False))
    first_play = hand.play_indexes[0] if hand.plays else None
    for index in range(hand.start, hand.stop):
        event = events[index]
        before = as_play_begins(known, state) if index == first_play else state
        if index in seated:
            state = play_card(rules, before, *seated[index])
        elif event is not hand.deal:  # The deal is in the first state.
            state = evolve(rules, before, event)
        yield index, event, before, state


def as_play_begins(known: Knowledge, state: HandState) -> HandState:
    """The state with what the seats prove to hold, even after a pass that the log hides."""
    if known.at_play is None or state.begun:
        return state
    return known.at_play._replace(
        claimer=state.claimer, passed=state.passed, exposed=state.exposed, choice=state.choice
    )
