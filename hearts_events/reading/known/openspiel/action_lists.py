"""The containers that hold an action list: bare lists, serialized games and playthroughs."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.reading.base import Draft
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.echoes import Echo, check_echo
from hearts_events.reading.known.openspiel.actions import (
    CARDS,
    MOST_ACTIONS,
    OFFSETS,
    add_hand,
    new_draft,
    points_from_returns,
    rules_of,
    whole_length,
)
from hearts_events.reading.numbers import whole_number

_FLAGS = re.IGNORECASE | re.MULTILINE
_SEPARATORS = str.maketrans(',;[]"', "     ")
_TOKEN = re.compile(r'[\[\]]|[^\s,;"\[\]]+')
_NUMPY_WRAPPING = re.compile(r"array\(|dtype=\w+|\)")
_LIST_OVER_LINES = re.compile(r"\[[0-9 ,]*[0-9][ ,]*\n[ \t]*[0-9]|\[\s*\n\s*[0-9]+,?\s*\n")
_LISTS_ON_A_LINE = re.compile(r"[0-9] *\][ ,]*\[ *[0-9]")
_SERIALIZED = re.compile(r"^[ \t]*\[game\]\s+(?:hearts[ \t]*$|\w+\(.*\)[ \t]*$)", _FLAGS)
_PLAYTHROUGH = re.compile(r"^[ \t]*(?:GameType\.\w|action:[ \t]*[0-9]+[ \t]*$)", _FLAGS)
_FEWEST_TO_TELL = 20  # More numbers than a row of scores could have.
_LISTS_SAMPLED = 50

Lines = Iterable[tuple[int, str]]


class _Actions(NamedTuple):
    """One hand's actions as they were written, and the line of each."""

    texts: list[str]
    lines: list[int]


def shows_actions(head: str) -> bool:
    if _SERIALIZED.search(head) or (is_playthrough(head) and _PLAYTHROUGH.search(head)):
        return True
    lists = (each.texts for each in _splitter(head)(enumerate(head.split("\n"))))
    numeric = (texts for texts in lists if texts[1:] and all(map(str.isdigit, texts[:2])))
    sample = list(islice(numeric, _LISTS_SAMPLED))
    hands = list(filter(_could_be_a_hand, sample))
    return 2 * len(hands) >= len(sample) and any(len(each) >= _FEWEST_TO_TELL for each in hands)


def _could_be_a_hand(texts: list[str]) -> bool:
    """A pass offset and then a deal, with room for damage."""
    numbers = [whole_number(text) for text in texts[:MOST_ACTIONS]]
    if texts[0] not in OFFSETS or len(numbers) == len(set(numbers)) == len(CARDS):
        return False  # The deck in some order is a bare deal, or a hand's plays.
    cards = [number for number in numbers[1:] if number is not None and number < len(CARDS)]
    dealt = cards[: len(CARDS)]
    return len(cards) >= 0.9 * (len(numbers) - 1) and len(set(dealt)) >= 0.85 * len(dealt)


def _splitter(head: str) -> Callable[[Lines], Iterator[_Actions]]:
    return _wrapped if _is_wrapped(head) else _one_a_line if _is_one_a_line(head) else _a_line_each


def has_a_hand_a_line(head: str) -> bool:
    return _splitter(head) is _a_line_each


def read_lists(document: Document, head: str) -> Iterator[Draft]:
    for actions in _splitter(head)(document.lines(streamed=has_a_hand_a_line(head))):
        draft = new_draft(actions.lines[0])
        add_hand(draft, *actions)
        yield draft


def _a_line_each(lines: Lines) -> Iterator[_Actions]:
    for number, line in lines:
        if texts := line.partition("#")[0].translate(_SEPARATORS).split():
            yield _Actions(texts, [number] * len(texts))


def _first_lines(head: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in head[:4096].split("\n"))
    return list(filter(None, lines))


def _is_wrapped(head: str) -> bool:
    """Lists whose brackets, and not their lines, part the hands: NumPy's, or one JSON list."""
    start = "\n".join(_first_lines(head)).removeprefix("array(")
    return start[:1] == "[" and bool(
        _LIST_OVER_LINES.search(start) or _LISTS_ON_A_LINE.search(start)
    )


def _wrapped(lines: Lines) -> Iterator[_Actions]:
    hand = _Actions([], [])
    for number, line in lines:
        for token in _TOKEN.finditer(_NUMPY_WRAPPING.sub(" ", line.partition("#")[0])):
            if not (is_bracket := token[0] in "[]"):
                hand.texts.append(token[0])
                hand.lines.append(number)
            if hand.texts and (is_bracket or len(hand.texts) > MOST_ACTIONS):
                yield hand
                hand = _Actions([], [])
    if hand.texts:
        yield hand


def _is_one_a_line(head: str) -> bool:
    """As `state.serialize()` writes a hand."""
    lines = _first_lines(head)[:_FEWEST_TO_TELL]
    return len(lines) > 1 and 10 * sum(map(str.isdigit, lines)) >= 9 * len(lines)


def _one_a_line(lines: Lines) -> Iterator[_Actions]:
    """A pass offset begins another hand after a whole one, or after a wider gap than usual."""
    hand = _Actions([], [])
    for number, line in lines:
        if not (text := line.partition("#")[0].strip()):
            continue
        if hand.texts[1:]:
            after_a_gap = number - hand.lines[-1] > hand.lines[1] - hand.lines[0]
            is_over = after_a_gap or len(hand.texts) >= whole_length(hand.texts[0])
            if (is_over and text in OFFSETS) or len(hand.texts) > MOST_ACTIONS:
                yield hand
                hand = _Actions([], [])
        hand.texts.append(text)
        hand.lines.append(number)
    if hand.texts:
        yield hand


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
        if text.startswith(
            ("game:", "action:", "returns()", "rewards()", "history()", "isterminal()")
        ):
            record.append((number, text))
    yield _playthrough(record)


def _playthrough(record: list[tuple[int, str]]) -> Draft:
    (first, game), *rest = record
    draft = new_draft(first, rules_of(game.removeprefix("game:"), first))
    moves = [(n, text.removeprefix("action:").strip()) for n, text in rest if text[0] == "a"]
    add_hand(draft, [action for _, action in moves], [number for number, _ in moves])
    for number, text in (entry for entry in rest if entry[1].startswith("history")):
        so_far = ", ".join(action for at, action in moves[:MOST_ACTIONS] if at < number)
        history = ", ".join(text.partition("=")[2].translate(_SEPARATORS).split())
        check_echo(draft, Echo(number, "History()", history), so_far, "play")
    # Returns are all 0 until the hand is over, which is no score.
    last_state = [(n, text) for n, text in rest if moves and n > moves[-1][0]]
    if not any(re.fullmatch(r"isterminal\(\)\s*=\s*true", text) for _, text in last_state):
        return draft
    for number, text in [entry for entry in last_state if entry[1].startswith("returns")][-1:]:
        returns = text.partition("=")[2]
        for at, rewards in (entry for entry in last_state if entry[1].startswith("rewards")):
            check_echo(draft, Echo(at, "Rewards()", rewards.partition("=")[2]), returns, "score")
        try:
            draft.add(points_from_returns(returns), number)
        except ValueError:
            draft.unreadable(text, "the returns are not whole numbers", number)
    return draft
