"""The containers that hold an action list: trajectories, serialized games and playthroughs."""

import re
from collections.abc import Iterator

from hearts_events.errors import FormatError
from hearts_events.formats.base import Draft
from hearts_events.formats.files.document import Document
from hearts_events.formats.openspiel.actions import add_hand, new_draft, rules_of
from hearts_events.game.events import ScoreReported

_FLAGS = re.IGNORECASE | re.MULTILINE
# More numbers than a row of scores could have.
_TRAJECTORY = re.compile(r'^[ \t\["]*[0-3](?:[ \t,;"]++[0-9]{1,2}\b){19}', re.MULTILINE)
_SEPARATORS = str.maketrans(',;[]"', "     ")
_ALL_POINTS = 26


def is_trajectories(head: str) -> bool:
    return bool(_TRAJECTORY.search(head))


def read_trajectories(document: Document) -> Iterator[Draft]:
    for number, line in document.lines(streamed=True):
        actions = line.partition("#")[0].translate(_SEPARATORS).split()
        if not actions:
            continue
        draft = new_draft(number)
        add_hand(draft, actions, [number] * len(actions))
        yield draft


def is_serialized(head: str) -> bool:
    return "[" in head and bool(re.search(r"^[ \t]*\[game\][ \t]*$", head, _FLAGS))


def read_serialized(document: Document) -> Iterator[Draft]:
    draft, section = None, ""
    actions: list[str] = []
    lines: list[int] = []
    for number, line in document.lines():
        text = line.strip()
        if text.startswith("#"):
            continue
        if text.lower() in ("[meta]", "[game]", "[state]"):
            section = text.lower()
        elif section == "[game]":
            if draft:
                add_hand(draft, actions, lines)
                yield draft
            draft, actions, lines = new_draft(number, rules_of(text, number)), [], []
        elif section == "[state]":
            if draft is None:
                raise FormatError(f"line {number}: [State] comes before any [Game]")
            actions.append(text)
            lines.append(number)
    if draft:
        add_hand(draft, actions, lines)
        yield draft


def is_playthrough(head: str) -> bool:
    return bool(re.match(r"\s*(?>(#.*\n\s*)*)game:\s*hearts\b", head, re.IGNORECASE))


def read_playthrough(document: Document) -> Iterator[Draft]:
    record: list[tuple[int, str]] = []
    for number, line in document.lines():
        text = line.strip().lower()
        if text.startswith("game:") and record:
            yield _playthrough(record)
            record = []
        if text.startswith(("game:", "action:", "returns()", "isterminal()")):
            record.append((number, text))
    yield _playthrough(record)


def _playthrough(record: list[tuple[int, str]]) -> Draft:
    (first, game), *rest = record
    draft = new_draft(first, rules_of(game.removeprefix("game:"), first))
    moves = [(n, text.removeprefix("action:").strip()) for n, text in rest if text[0] == "a"]
    add_hand(draft, [action for _, action in moves], [number for number, _ in moves])
    # Returns are all 0 until the hand is over, which is no score.
    last_state = [(n, text) for n, text in rest if moves and n > moves[-1][0]]
    if not any(re.fullmatch(r"isterminal\(\)\s*=\s*true", text) for _, text in last_state):
        return draft
    for number, text in [entry for entry in last_state if entry[1].startswith("returns")][-1:]:
        try:
            values = [float(value) for value in text.partition("=")[2].strip(" []").split(",")]
            points = [_ALL_POINTS - value for value in values]
            draft.add(ScoreReported.model_validate({"points": points}), number)
        except ValueError:
            draft.unreadable(text, "the returns are not whole numbers", number)
    return draft
