"""A saved match of the Cards With Cats app: its rules, and the state of each hand."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.events import observations as ev
from hearts_events.events.codec import explain, load_json
from hearts_events.events.decisions import Event
from hearts_events.events.questions import Question
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.json_records import json_records
from hearts_events.reading.known.programs.loose_fields import Fields
from hearts_events.reading.numbers import required_number
from hearts_events.reading.rebuilding import check_received, deal_from_state, passes_from_state
from hearts_events.rules.cards import DECK
from hearts_events.rules.options import write_settings
from hearts_events.wording import excerpt, numbers

_RULES = FormatRules("cards-with-cats")
# In the app's preferences the match is a string, so its quotes are escaped.
_SIGNS = [
    re.compile(rf'{key}(?:\\?"|&quot;|&#34;)\s*:', re.I)
    for key in ("previousTricks", "passedCards", "initialScores")
]
_PREFERENCE = re.compile(r"(?:flutter\.)?heartsMatch", re.I)
_MOONS = {"opponentsplus26": "add", "disabled": "none"}


def _settings(rules: Fields) -> dict[str, object]:
    seats = rules.number("numPlayers", range(2, limits.PLAYERS + 1))
    removed, pass_size = rules.cards("removedCards"), rules.number("numPassedCards")
    if (moon := rules.text("moonShooting").lower()) not in _MOONS:
        raise ValueError(f"moonShooting is {excerpt(moon)}, not opponentsPlus26 or disabled")
    settings: dict[str, object] = {
        "target": rules.number("pointLimit"),
        "points_on_first_trick": rules.switch("pointsOnFirstTrick"),
        "broken_by": "point_card" if rules.switch("queenBreaksHearts") else "heart",
        "moon": _MOONS[moon],
    }
    if seats != 4 or removed:
        hand_size = (len(DECK) - len(removed)) // seats
        settings |= {"players": seats, "removed_cards": removed, "hand_size": hand_size}
    if seats != 4:  # The app's order of passes is known only for four.
        settings["pass_cycle"] = "any"
    settings |= {"pass_size": pass_size} if pass_size else {"pass_cycle": "hold"}
    return settings | ({"JD": -10} if rules.switch("jdMinus10") else {})


def _totals_before(state: Fields, seats: int) -> tuple[int, ...]:
    totals = tuple(required_number(total, "a score") for total in state.items("initialScores"))
    if len(totals) != seats:
        raise ValueError(f"initialScores has {len(totals)} scores for {seats} players")
    return totals


def _tricks(state: Fields, seats: int) -> Iterator[ev.CardPlayed | ev.TrickReported]:
    finished = state.objects("previousTricks")
    current = [Fields(state["currentTrick"])] if "currentTrick" in state else []
    for number, trick in enumerate((*finished, *current), start=1):
        cards, is_over = trick.cards("cards"), number <= len(finished)
        if len(cards) > seats or (is_over and len(cards) < seats):
            raise ValueError(f"trick {number} has {len(cards)} cards for {seats} players")
        for place, card in enumerate(cards):
            leader = trick.number("leader", range(seats))
            yield ev.CardPlayed(seat=(leader + place) % seats, card=card)
        if is_over:
            yield ev.TrickReported(winner=trick.number("winner", range(seats)))


def _hand(draft: Draft, state: Fields, settings: dict[str, object]) -> list[Event]:
    seats = len(draft.start.players)
    if "rules" in state and _settings(Fields(state["rules"])) != settings:
        raise ValueError("its rules are not those of the match")
    if len(players := state.objects("players")) != seats:
        raise ValueError(f"it lists {len(players)} players, not {seats}")
    held, play = [player.cards("hand") for player in players], list(_tricks(state, seats))
    status = state.text("status").lower()
    if status == "passing" and not play:
        return [ev.HandDealt(hands=tuple(held))]
    if status != "playing":
        raise ValueError(f"its status is {excerpt(status)}, not playing")
    passed = [player.cards("passedCards") for player in players]
    received = [player.cards("receivedCards") for player in players]
    plays = [(e.seat or 0, e.card) for e in play if isinstance(e, ev.CardPlayed)]
    offset = state.number("passDirection")
    check_received(draft, passed, received, offset, draft.line or 1)
    passes = passes_from_state(passed, offset)
    return [deal_from_state(held, plays, passed, received), *passes, *play]


def _is_same_hand(last: object, current: object) -> bool:
    """Either field is enough, so that damage to one copy does not make it another hand."""
    with suppress(ValueError):
        one, other = Fields(last), Fields(current)
        names = ("initialScores", "previousTricks")
        return any(one.get(name) and one.get(name) == other.get(name) for name in names)
    return False


def _match(save: Fields, line: int) -> Draft:
    rules = Fields(save["rules"])
    settings, seats = _settings(rules), rules.number("numPlayers")
    players = tuple(f"Player {seat + 1}" for seat in range(seats))
    start = ev.GameStarted(players=players, rules=write_settings(settings), logs_passes=True)
    draft = Draft(start, line, _RULES)
    previous, current = save.items("previousRounds"), save["currentRound"]
    closed = bool(previous) and _is_same_hand(previous[-1], current)
    for number, state in enumerate(previous if closed else [*previous, current], start=1):
        problem, totals = None, None
        events: list[Event] = [ev.HandDealt()]
        try:
            events = _hand(draft, Fields(state), settings)
        except ValueError as error:
            problem = error
        try:
            totals = _totals_before(Fields(state), seats)
        except ValueError as error:
            problem = problem or error
        if totals and number > 1:
            draft.add(ev.ScoreReported(totals=totals), line)
        elif totals and any(totals):
            raise ValueError(f"it starts at {numbers(totals)}, so earlier rounds are missing")
        for event in events:
            draft.add(event, line)
        if problem:
            text = json.dumps(state, ensure_ascii=False)
            draft.unreadable(text, f"round {number}: {explain(problem)}", line)
    if closed:
        if current != previous[-1]:
            doubt = "currentRound differs from its copy in previousRounds, which is what was read"
            draft.questions.append(Question("play", doubt, line))
        draft.add(ev.EndReported(), line)
    return draft


def _detect(document: Document, head: str) -> bool:
    start = head.lstrip()[:1]
    may_hold_one = start in "{[" or (start == "<" and _PREFERENCE.search(head))
    return bool(may_hold_one) and all(sign.search(head) for sign in _SIGNS)


def _xml_preferences(document: Document) -> dict[str, str]:
    from defusedxml.ElementTree import ParseError, fromstring

    text = document.text().lstrip()
    if text.count("<") > limits.TAGS_IN_A_WORKBOOK:
        raise past_limit("has", limits.TAGS_IN_A_WORKBOOK, "XML tags")
    try:
        return {each.get("name", ""): each.text or "" for each in fromstring(text).iter("string")}
    except (ParseError, ValueError) as error:
        raise FormatError(f"the preferences cannot be read as XML: {error}") from None


def _records(document: Document) -> Iterable[tuple[int, object]]:
    if document.head().lstrip().startswith("<"):
        return [(document.first_line, _xml_preferences(document))]
    return json_records(document)


def _save_in(record: object) -> Fields:
    """The record is the match itself, or the app's shared preferences, which hold it."""
    fields = Fields(record)
    save = next((value for key, value in fields.data.items() if _PREFERENCE.fullmatch(key)), record)
    return Fields(load_json(save) if isinstance(save, str) else save)


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    for line, record in _records(document):
        try:
            yield _match(_save_in(record), line)
        except ValueError as error:
            why = f"line {line}: not a whole Cards With Cats match: {explain(error)}"
            yield Failure(document.name, why)


FORMAT = Format("cards-with-cats", _detect, _read)
