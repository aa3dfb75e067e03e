"""OpenSpiel's numbering: cards, the action list of a hand, and the game's parameters."""

import re
from collections.abc import Sequence

from hearts_events.errors import FormatError
from hearts_events.events import observations as ev
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.base import Draft
from hearts_events.reading.numbers import decimal
from hearts_events.reading.rebuilding import padded
from hearts_events.rules.cards import RANKS, UNSEEN
from hearts_events.wording import excerpt, unknown

CARDS = tuple(rank + suit for rank in RANKS for suit in "CDHS")
CARD_IDS = {card: number for number, card in enumerate(CARDS)}
SEATS, HAND_SIZE, PASS_SIZE = 4, 13, 3
IMPLIED = FormatRules("openspiel", fixed_hands=1)

# Each parameter's default, and the option that it sets when flipped.
PARAMETERS = {
    "pass_cards": (True, "pass_cycle=hold"),
    "no_pts_on_first_trick": (True, "points_on_first_trick=true"),
    "can_lead_any_club": (False, "opening=any_club"),
    "must_break_hearts": (True, "hearts_lead=any_time"),
    "qs_breaks_hearts": (True, "broken_by=heart"),
    "can_lead_hearts_instead_of_qs": (False, "heart_instead_of_queen=true"),
    "jd_bonus": (False, "JD=-10"),
    "avoid_all_tricks_bonus": (False, "no_trick_points=-5"),
}

MOST_ACTIONS = 1_000
OFFSETS = ("0", "1", "2", "3")
_ALL_POINTS = 26
_PLAYERS = ("North", "East", "South", "West")
_BY_TEXT = {str(number): card for card, number in CARD_IDS.items()}


def new_draft(line: int, rules: str | None = None) -> Draft:
    start = ev.GameStarted(players=_PLAYERS, rules=rules or None, logs_passes=True)
    return Draft(start, line, IMPLIED)


def rules_of(game_string: str, line: int) -> str:
    match = re.fullmatch(r"hearts\s*(?:\((.*)\))?", game_string.strip().lower())
    if match is None:
        raise FormatError(f"line {line}: {excerpt(game_string)} is not OpenSpiel's game of hearts")
    settings = ["openspiel"]
    for pair in filter(str.strip, (match[1] or "").split(",")):
        name, _, value = (part.strip() for part in pair.partition("="))
        if name not in PARAMETERS:
            raise FormatError(f"line {line}: {unknown('parameter', name, PARAMETERS)}")
        if value not in ("true", "false"):
            raise FormatError(f"line {line}: {name} is {excerpt(value)}, not True or False")
        default, flipped = PARAMETERS[name]
        if (value == "true") != default:
            settings.append(flipped)
    return ",".join(settings)


def whole_length(offset: str) -> int:
    return 1 + 2 * len(CARDS) + (0 if offset == "0" else SEATS * PASS_SIZE)


def points_from_returns(text: str) -> ev.ScoreReported:
    """Raises ValueError unless they are a list of whole numbers."""
    returns = [decimal(value) for value in text.strip(" []").split(",")]
    points = [_ALL_POINTS - value for value in returns if value is not None]
    if len(points) < len(returns):
        raise ValueError("the returns are not whole numbers")
    return ev.ScoreReported.model_validate({"points": points})


def add_hand(draft: Draft, actions: Sequence[str], lines: Sequence[int]) -> None:
    """Any prefix of an action list is an unfinished hand."""
    if not actions:
        return
    if len(actions) > MOST_ACTIONS:
        why = f"{len(actions):,} actions is no hand of Hearts"
        draft.unreadable(" ".join(actions[:MOST_ACTIONS]), why, lines[0])
        return
    if actions[0] not in OFFSETS:
        why = f"the first action must be a pass offset from 0 to 3, not {excerpt(actions[0])}"
        draft.unreadable(" ".join(actions), why, lines[0])
        return
    offset = int(actions[0])
    cards = [UNSEEN, *(_BY_TEXT.get(action, UNSEEN) for action in actions[1:])]
    all_read = UNSEEN not in cards[1:]

    def note_wild_ids(start: int, stop: int) -> None:
        for at in () if all_read else range(start, min(stop, len(cards))):
            if cards[at] == UNSEEN:
                why = f"action {at + 1} is not a card id from 0 to 51"
                draft.unreadable(actions[at], why, lines[at])

    at = 1 + len(CARDS)
    hands = tuple(padded(cards[1 + seat : at : SEATS], HAND_SIZE) for seat in range(SEATS))
    draft.add(ev.HandDealt(hands=hands), lines[0])
    note_wild_ids(1, at)
    for seat in range(SEATS if offset else 0):
        if passed := cards[at : at + PASS_SIZE]:
            to = (seat + offset) % SEATS
            draft.add(ev.CardsPassed(seat=seat, to=to, cards=padded(passed, PASS_SIZE)), lines[at])
            note_wild_ids(at, at + PASS_SIZE)
        at += PASS_SIZE
    for number in range(at, len(cards)):
        draft.add(ev.CardPlayed(card=cards[number]), lines[number])
        if not all_read:
            note_wild_ids(number, number + 1)
