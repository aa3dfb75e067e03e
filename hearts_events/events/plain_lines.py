"""The commonest lines of a log, read and written without pydantic or the JSON module.

Only an event with no time and no extra field, spelled exactly as we write it, comes this way.
The results are those of the general way, several times sooner.
"""

import re
from typing import Any, TypeVar

from hearts_events.events.decisions import Event
from hearts_events.events.fields import BaseEvent
from hearts_events.events.observations import CardPlayed, CardsPassed, HandDealt, ScoreReported
from hearts_events.rules.cards import DECK, Card

E = TypeVar("E", bound=BaseEvent)
_set = object.__setattr__

_TYPES: dict[type, str] = {
    CardPlayed: "card_played",
    CardsPassed: "cards_passed",
    HandDealt: "hand_dealt",
    ScoreReported: "score_reported",
}
_SHARED_CARD = {card: card for card in DECK}.__getitem__
_NUMBER = "(?:0|-?[1-9][0-9]{0,5})"
_ROW = f"{_NUMBER}(?:, {_NUMBER})*"
_LINE = re.compile(
    r'\{"type": "(?:'
    r'cards_passed", "seat": ([0-9]), "to": ([0-9]), "cards": \["(.{2,80})"\]|'
    r'hand_dealt", "hands": \[\["(.{2,400})"\]\]|'
    rf'score_reported", "points": \[({_ROW})\], "totals": \[({_ROW})\]'
    r")\}"
)


def read_plain(line: str) -> Event | None:
    match = _LINE.fullmatch(line)
    if match is None:
        return None
    seat, to, cards, hands, points, totals = match.groups()
    try:
        if cards:
            return _trusted(CardsPassed, seat=int(seat), to=int(to), cards=_cards_in(cards))
        if hands:
            dealt = tuple(map(_cards_in, hands.split('"], ["')))
            return _trusted(HandDealt, hands=dealt, dead=None, after_pass=False)
    except KeyError:
        return None
    return _trusted(ScoreReported, points=_row(points), totals=_row(totals))


def _cards_in(text: str) -> tuple[Card, ...]:
    return tuple(map(_SHARED_CARD, text.split('", "')))


def _row(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(", ")))


def _trusted(model: type[E], **fields: Any) -> E:
    """What `model_construct` does, which itself is slower than validation."""
    event = object.__new__(model)
    _set(event, "__dict__", {"type": _TYPES[model], "at": None, "extra": {}, **fields})
    _set(event, "__pydantic_fields_set__", {"type", *fields})
    _set(event, "__pydantic_extra__", None)
    _set(event, "__pydantic_private__", None)
    return event


def write_plain(event: Event) -> str | None:
    if event.at is not None or event.extra:
        return None
    if type(event) is CardPlayed:
        if event.seat is None:
            return f'{{"type": "card_played", "card": "{event.card}"}}'
        return f'{{"type": "card_played", "seat": {event.seat}, "card": "{event.card}"}}'
    if type(event) is CardsPassed and event.cards:
        who = f'"seat": {event.seat}, "to": {event.to}'
        return f'{{"type": "cards_passed", {who}, "cards": {_cards(event.cards)}}}'
    if type(event) is HandDealt and event.dead is None and not event.after_pass:
        hands = [_cards(hand) for hand in event.hands or () if hand]
        if event.hands and len(hands) == len(event.hands):
            return f'{{"type": "hand_dealt", "hands": [{", ".join(hands)}]}}'
    if type(event) is ScoreReported and event.points and event.totals:
        rows = f'"points": {[*event.points]}, "totals": {[*event.totals]}'
        return f'{{"type": "score_reported", {rows.replace("None", "null")}}}'
    return None


def _cards(cards: tuple[str, ...]) -> str:
    return '["' + '", "'.join(cards) + '"]'


# Nine events in ten are one of these few hundred, which are therefore made once and shared.
_PLAYS: dict[tuple[int | None, Card], CardPlayed] = {
    (seat, card): _trusted(CardPlayed, seat=seat, card=card)
    for seat in (None, *range(6))
    for card in DECK
}
PLAYS_BY_ID = {id(play): pair for pair, play in _PLAYS.items()}
LINES_BY_ID = {id(play): write_plain(play) for play in _PLAYS.values()}


def play_of(seat: int | None, card: Card) -> CardPlayed:
    return _PLAYS.get((seat, card)) or CardPlayed(seat=seat, card=card)
