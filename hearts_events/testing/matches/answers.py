"""Whether a bot's answer can be used, and what is played in its place if not."""

import json
from random import Random

from hearts_events.game.legality import offence
from hearts_events.rules.cards import UNSEEN, Card, find_card, pretty
from hearts_events.testing.matches.hand import MatchHand, Question
from hearts_events.wording import count

_QUOTED_LENGTH = 80
_OFFENCES = {
    "wrong-opening": "which may not open the hand",
    "revoke": "when it could follow suit",
    "points-on-first-trick": "which may not be played to the first trick",
    "early-point-lead": "which may not be led yet",
}


class FaultError(Exception):
    """`kind` is illegal, broken, crash, late or unasked. The message has no subject."""

    def __init__(self, kind: str, message: str, errors: str = "") -> None:
        super().__init__(message)
        self.kind, self.errors = kind, errors


def cards_answered(hand: MatchHand, question: Question, answer: object) -> list[Card]:
    if question["ask"] == "pass":
        return _cards_passed(question, answer)
    if isinstance(answer, str) and answer in question["legal"]:
        return [answer]
    card = _card(answer)
    if card is None:
        raise FaultError("broken", f'answered {_quoted(answer)}, not a card such as "QS"')
    if card not in question["held"]:
        raise FaultError("illegal", f"played {pretty(card)}, which it does not hold")
    if card not in question["legal"]:
        seat = question["seat"]
        code = offence(hand.rules, hand.state, seat, hand.state.held[seat], card)
        raise FaultError("illegal", f"played {pretty(card)}, {_OFFENCES[code]}")
    return [card]


def _cards_passed(question: Question, answer: object) -> list[Card]:
    due = count(question["count"], "card")
    if not isinstance(answer, list) or not all(map(_card, answer)):
        raise FaultError("broken", f"answered {_quoted(answer)}, not a list of {due}")
    cards = [card for card in map(_card, answer) if card]
    if len(cards) != question["count"]:
        raise FaultError("illegal", f"passed {count(len(cards), 'card')}, not {due}")
    for card in cards:
        if card not in question["held"]:
            raise FaultError("illegal", f"passed {pretty(card)}, which it does not hold")
        if cards.count(card) > 1:
            raise FaultError("illegal", f"passed {pretty(card)} twice")
    return cards


def random_cards(question: Question, rng: Random) -> list[Card]:
    if question["ask"] == "pass":
        return rng.sample(question["held"], question["count"])
    return [rng.choice(question["legal"])]


def _card(answer: object) -> Card | None:
    card = find_card(answer) if isinstance(answer, str) else None
    return None if card == UNSEEN else card


def _quoted(answer: object) -> str:
    text = json.dumps(answer, ensure_ascii=False)
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
