"""The containers that hold a state: its JSON, and its text with the compass diagram."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hearts_events.errors import FormatError
from hearts_events.events import observations as ev
from hearts_events.events.codec import explain, load_json
from hearts_events.reading.base import Draft
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.json_records import json_records
from hearts_events.reading.known.openspiel.actions import (
    HAND_SIZE,
    PASS_SIZE,
    SEATS,
    new_draft,
    points_from_returns,
)
from hearts_events.reading.known.programs.python_literals import load_literal
from hearts_events.reading.rebuilding import (
    Piles,
    check_received,
    deal_from_state,
    padded,
    passes_from_state,
)
from hearts_events.rules.cards import Card, card_words, parse_card, parse_cards
from hearts_events.wording import excerpt

_OFFSETS = {"no pass": 0, "left": 1, "across": 2, "right": 3}
_LETTERS = "NESW"
_WHOLE = SEATS * HAND_SIZE
_DIRECTION = re.compile(r"^[ \t]*pass direction:(.*)", re.IGNORECASE | re.MULTILINE)
_DIAGRAM = re.compile(
    r"^[ \t]*pass direction:.*\s+S\b[ \t\w]*\n\s*H\b[ \t\w]*\n\s*D\b", re.IGNORECASE | re.MULTILINE
)
_RETURNS = re.compile(r"\s*(?:(?:final )?returns(?:\(\))?\s*[:=]?\s*)?(\[.*\])\s*", re.IGNORECASE)
_PILES = ("hands", "passed_cards", "received_cards")

Lines = list[tuple[int, str]]


def _offset(direction: object) -> int:
    if (name := str(direction).strip().lower()) not in _OFFSETS:
        raise ValueError(f"{excerpt(direction)} is not a pass direction")
    return _OFFSETS[name]


def _seat(letter: object) -> int:
    if (name := str(letter).strip().upper()) not in tuple(_LETTERS):
        raise ValueError(f"{excerpt(letter)} is not one of the seats N, E, S and W")
    return _LETTERS.index(name)


def _deal(held: Piles, plays: list[tuple[int, Card]], passed: Piles, offset: int) -> ev.HandDealt:
    if not plays and not any(passed):
        return ev.HandDealt(hands=tuple(padded(cards, HAND_SIZE) for cards in held))
    received = [passed[(seat - offset) % SEATS] for seat in range(SEATS)]
    return deal_from_state(held, plays, passed, received)


def shows_a_state(head: str) -> bool:
    return bool(_DIAGRAM.search(head[:4096])) or (is_json(head) and _has_our_fields(head))


def _has_our_fields(head: str) -> bool:
    """Any program may have a pass_direction, so the first record must have a state's shape."""
    record = _first_record(head)
    if not isinstance(record, dict):  # Damaged, or a Python dict on many lines.
        return all(re.search(rf"""["']{key}["']\s*:\s*\[\s*\[""", head[:4096]) for key in _PILES)
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        _add_json(new_draft(1), record, 1)
        return True
    has_piles = all(isinstance(record.get(key), list) for key in _PILES)
    return has_piles and {"pass_direction", "current_player", "phase"} <= record.keys()


def _first_record(head: str) -> object:
    text = head[max(head.find("{"), 0) :]
    with suppress(ValueError, RecursionError):
        return json.JSONDecoder().raw_decode(text)[0]
    with suppress(ValueError):
        return load_literal(text.partition("\n")[0])
    return None


def is_json(head: str) -> bool:
    """Or a Python dict, as `print(state.to_dict())` gives."""
    has_direction = re.search(r"""["']pass_direction["']\s*:""", head, re.I)
    return head.lstrip()[:1] in "{[" and bool(has_direction)


def read_json(document: Document) -> Iterator[Draft]:
    is_python = re.match(r"[\s\[]*\{\s*'", document.head())
    for line, state in json_records(document, load_literal if is_python else load_json):
        draft = new_draft(line)
        try:
            _add_json(draft, state, line)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            why = f"the field {error} is missing" if isinstance(error, KeyError) else explain(error)
            raise FormatError(f"line {line}: not an OpenSpiel state: {why}") from None
        yield draft


def _add_json(draft: Draft, fields: Any, line: int) -> None:
    state = {key.strip().lower(): value for key, value in fields.items()}
    held, passed = (
        [[parse_card(card) for card in pile] for pile in state[key]]
        for key in ("hands", "passed_cards")
    )
    if len(held) != SEATS or len(passed) != SEATS:
        raise ValueError("hands and passed_cards need a list for each of four seats")
    offset = _offset(state["pass_direction"])
    plays = [(_seat(seat), parse_card(card)) for trick in state["tricks"] for seat, card in trick]
    draft.add(_deal(held, plays, passed, offset), line)
    received = [[parse_card(card) for card in pile] for pile in state.get("received_cards") or ()]
    check_received(draft, passed, received, offset, line)
    for event in passes_from_state(passed, offset, 0 if plays else PASS_SIZE):
        draft.add(event, line)
    for seat, card in plays:
        draft.add(ev.CardPlayed(seat=seat, card=card), line)
    if len(plays) >= _WHOLE and state.get("points") is not None:
        draft.add(ev.ScoreReported(points=state["points"]), line)


def is_text(head: str) -> bool:
    return bool(_DIRECTION.search(head[:4096]))


def read_text(document: Document) -> Iterator[Draft]:
    states: list[dict[str, Lines]] = []
    section = ""
    for number, line in document.lines():
        title = line.strip().lower()
        if _DIRECTION.match(line):
            states.append({"direction": [(number, line.partition(":")[2])]})
            section = "diagram"
        elif title in ("passed cards:", "received cards:", "tricks:", "points:"):
            section = title.split()[0].rstrip(":")
        elif states and (returns := _RETURNS.fullmatch(line)):
            states[-1].setdefault("returns", []).append((number, returns[1]))
        elif states and not title.startswith("#"):
            states[-1].setdefault(section, []).append((number, line.upper()))
    for sections in states:
        draft = new_draft(sections["direction"][0][0])
        try:
            _add_text(draft, sections)
        except ValueError as error:
            raise FormatError(f"in the state at line {draft.line}: {explain(error)}") from None
        yield draft


def _add_text(draft: Draft, sections: dict[str, Lines]) -> None:
    first, direction = sections["direction"][0]
    offset, held = _offset(direction), _diagram(sections.get("diagram", []))
    passes = _by_seat(sections.get("passed", []))
    passed = [parse_cards(text) for _, text in passes]
    if lines := sections.get("received"):
        received = [card_words(text) for _, text in _by_seat(lines)]
        check_received(draft, passed, received, offset, lines[0][0])
    plays = list(_plays(sections.get("tricks", [])))
    # A finished hand's diagram shows the deal; an unfinished one's shows what is still held.
    played = [(seat, card) for _, seat, card in plays]
    gone = [(seat, card) for seat in range(SEATS) for card in passed[seat]] + played
    still_shown = sum(card in held[seat] for seat, card in gone)
    shows_deal = 2 * still_shown > len(gone) or sum(map(len, held)) + len(plays) > _WHOLE + SEATS
    if shows_deal or len(plays) >= _WHOLE:
        draft.add(ev.HandDealt(hands=tuple(map(tuple, held))), first)
    else:
        draft.add(_deal(held, played, passed, offset), first)
    for event in passes_from_state(passed, offset, 0 if plays else PASS_SIZE):
        draft.add(event, passes[event.seat][0])
    # If every indent is gone, the text no longer says who led.
    unindented = shows_deal and all(seat == 0 for _, seat, _ in plays[::SEATS])
    for number, seat, card in plays:
        draft.add(ev.CardPlayed(seat=None if unindented else seat, card=card), number)
    if shows_deal and (points := sections.get("points")):
        row = [text.strip() or None for _, text in _by_seat(points)]
        draft.add(ev.ScoreReported.model_validate({"points": row}), points[0][0])
    for number, text in sections.get("returns", []) if shows_deal else ():
        # Returns that only repeat the points are left out, so that printing them changes no id.
        if (score := points_from_returns(text)) != draft.events[-1]:
            draft.add(score, number)


def _diagram(lines: Lines) -> list[list[Card]]:
    if len(lines) != 12:
        raise ValueError(f"the diagram has {len(lines)} lines, not 12")
    held: list[list[Card]] = [[] for _ in range(SEATS)]
    for row, (number, line) in enumerate(lines):
        seats = ((0,), (3, 1), (2,))[row // 4]
        # By suit letters, not columns: a long suit of West's pushes East to the right.
        suits = re.findall(r"([SHDC])([^SHDC]*)", line.replace("NONE", "").replace("10", "T"))
        if len(suits) != len(seats):
            raise ValueError(f"line {number} is not a row of the diagram")
        for seat, (suit, ranks) in zip(seats, suits, strict=True):
            held[seat] += [parse_card(rank + suit) for rank in "".join(ranks.split())]
    return held


def _by_seat(lines: Lines) -> Lines:
    entries = [(0, "")] * SEATS
    for number, line in lines:
        letter, _, rest = line.partition(":")
        entries[_seat(letter)] = (number, rest)
    return entries


def _plays(lines: Lines) -> Iterator[tuple[int, int, Card]]:
    margin = 0
    for number, line in lines:
        text = line.expandtabs()
        indent = len(text) - len(text.lstrip())
        if text.split()[:2] == ["N", "E"]:
            margin = indent
            continue
        for place, card in enumerate(parse_cards(text), start=round((indent - margin) / 3)):
            yield number, place % SEATS, card
