"""Finding one moment of a game."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.steps import moments_of
from hearts_events.errors import RefusedError
from hearts_events.events.decisions import Address, parse_address
from hearts_events.events.descriptions import describe
from hearts_events.events.observations import CardPlayed
from hearts_events.views.replay.states import State, states_of_hand
from hearts_events.wording import count, excerpt


def hand_numbered(game: AuditedGame, number: int) -> HandResult:
    if not 1 <= number <= len(game.entries):
        raise RefusedError(
            f"there is no hand {number}; the game has {count(len(game.entries), 'hand')}"
        )
    return game.entries[number - 1]


def index_of_step(game: AuditedGame, step: str) -> int:
    """Where an address is in the record. A decision or a struck event gives the event before."""
    addresses = game.record.addresses
    last = len(game.record.game.events) - 1
    try:
        address = parse_address(step)
    except ValueError:
        address = last + 1
    if address in addresses:
        return addresses.index(address)
    if not isinstance(address, int) or address > last:
        raise RefusedError(f"there is no step {excerpt(step)}; this game has 0 to {last}")
    return max(n for n, at in enumerate(addresses) if isinstance(at, int) and at < address)


def hand_at(game: AuditedGame, index: int) -> int:
    return sum(entry.log.start <= index for entry in game.entries)


def trick_at(game: AuditedGame, address: Address) -> int | None:
    """The trick of the play at an address of the record. None for any other event."""
    index = game.record.addresses.index(address)
    if not isinstance(game.record.events[index], CardPlayed):
        return None
    states = states_of_hand(game, hand_at(game, index))
    return next((state.trick_number for state in states if state.address == address), None)


def find_state(game: AuditedGame, hand: int | None, trick: int | None, step: str | None) -> State:
    if step is not None:
        if (hand, trick) != (None, None):
            raise RefusedError("give --step, or --hand and --trick, but not both")
        index = index_of_step(game, step)
        address = game.record.addresses[index]
        return next(s for s in states_of_hand(game, hand_at(game, index)) if s.address == address)
    if hand is None and trick is None:
        return list(states_of_hand(game, len(game.entries)))[-1]
    number = hand_numbered(game, 1 if hand is None else hand).log.number
    states = list(states_of_hand(game, number))
    if trick is None:
        return states[-1]
    in_trick = [state for state in states if state.trick_number == trick]
    if not in_trick:
        played = count(states[-1].trick_number, "trick")
        raise RefusedError(f"there is no trick {trick}; hand {number} has {played}")
    return next((state for state in in_trick if trick and not state.trick), in_trick[-1])


class ListedEvent(NamedTuple):
    seq: Address
    hand: int
    description: str


def listed_events(game: AuditedGame, hand: int | None = None) -> Iterator[ListedEvent]:
    """The record as corrected: all of it, or one hand."""
    record = game.record
    if not hand:
        for state in states_of_hand(game, 0):
            yield ListedEvent(state.address, 0, state.description)
    for entry in game.entries if hand is None else game.entries[hand - 1 : hand]:
        for moment in moments_of(game, entry):
            description = describe(moment.event, entry.log.record.players)
            yield ListedEvent(record.addresses[moment.at], entry.log.number, description)


def placed_events(game: AuditedGame, hand: int) -> dict[Address, str]:
    """A hand's events in words, where a play has its trick, and its card as it is typed."""
    events = dict(zip(game.record.addresses, game.record.events, strict=True))
    placed = {}
    for state in states_of_hand(game, hand):
        if isinstance(event := events[state.address], CardPlayed):
            typed = event.card.replace("T", "10")
            placed[state.address] = f"Trick {state.trick_number}: {state.description} ({typed})"
        else:
            placed[state.address] = state.description
    return placed
