"""JSON as records: one for each item of a list, with the fields of its objects flattened.

A path such as `rounds[].tricks[]` names the items of lists, and `scores.*` the values of an object
that is keyed by player. Each item has its index or key in the field `key`.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.events.codec import count_values, load_json
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.programs.python_literals import load_literal
from hearts_events.reading.records.record import (
    CARD_FIELD,
    Phase,
    RawRecord,
    Value,
    rank_and_suit,
    with_pairs_parted,
)
from hearts_events.rules.cards import find_card

NOT_JSON = "text"
_OPENER = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|([\[{(])""")
_VALUE_START = re.compile(r"""\{\s*u?["']|\[\s*[\[{]""")
_GAP = re.compile(r"[\s,]*")
# Inside a value, each line end has one of these marks on one side of it.
_BETWEEN_VALUES = re.compile(r"[^\s\[{(,:][ \t]*\n(?=[^\s\]}),:])")
_IN_ONE_VALUE = " in one value; split it, or write a value a line"
_QUOTED = 200


def is_one_value(text: str) -> bool:
    """Whether it begins as JSON that is spread over lines, or is one line of JSON."""
    is_one_line = "\n" not in text.strip()
    return bool(
        re.match(r'\s*(?:\[\s*)*\{\s*"' if is_one_line else r'\s*[\[{]\s*\n\s*["\[{]', text)
    )


def json_records(document: Document) -> Iterator[RawRecord]:
    for first, text in _stretches(document):
        yield from _records(text, first, is_the_start=first == document.first_line)


def _stretches(document: Document) -> Iterator[tuple[int, str]]:
    """The text, cut between values, with the number of each stretch's first line."""
    line, blocks, size, values = document.first_line, list[str](), 0, 0
    for first, block in document.numbered_blocks():
        if blocks and (cut := _BETWEEN_VALUES.search(block)):
            yield line, "".join([*blocks, block[: cut.end()]])
            line, blocks, size, values = first + block.count("\n", 0, cut.end()), [], 0, 0
            block = block[cut.end() :]
        blocks.append(block)
        if (values := values + count_values(block)) > limits.JSON_VALUES:
            raise past_limit("holds", limits.JSON_VALUES, "JSON values", _IN_ONE_VALUE)
        if (size := size + len(block)) > limits.WHOLE_FILE:
            raise past_limit("holds", limits.WHOLE_FILE // limits.MEGABYTE, "MB", _IN_ONE_VALUE)
    yield line, "".join(blocks)


def _records(text: str, first: int, is_the_start: bool) -> Iterator[RawRecord]:
    top = first + text[: len(text) - len(text.lstrip())].count("\n")
    for line, source, value in _one_python_value(text, first) or _values(text, first):
        if value is None and is_the_start and line <= top and is_one_value(text):
            try:  # Read as lines of text, what is left of it would make nonsense.
                load_json(text)
            except ValueError as error:
                raise FormatError(str(error)) from None
        if value is None:
            yield RawRecord(line, source.strip(), NOT_JSON)
            continue
        walk = _Walk(_lines_of(value, source, line), line)
        if isinstance(value, list) and value and all(isinstance(v, dict | list) for v in value):
            for index, item in enumerate(value):
                yield from walk.records(item, "", str(index), None)
        else:
            yield from walk.records(value, "", "", None)


def _one_python_value(text: str, line: int) -> list[tuple[int, str, Any]]:
    """A whole file as pprint writes it."""
    with suppress(ValueError):
        if re.match(r"\s*[\[{]+\s*'.*,\n", text[:1_000]):
            return [(line, text, load_literal(text.strip()))]
    return []


def _values(text: str, line: int) -> Iterator[tuple[int, str, Any]]:
    """Values of any number of lines, and those on a line after a prefix such as a time."""
    at, decoder, whole_values = 0, json.JSONDecoder(), True
    while at < len(text):
        start = _GAP.match(text, at).end()  # type: ignore[union-attr]
        line += text.count("\n", at, start)
        at = text.find("\n", start) % (len(text) + 1)
        value = _on_one_line(text[start:at])
        if value is None and whole_values and text[start:at].rstrip().endswith(("{", "[", ",")):
            opens = re.compile(r"[\[{]\s*[\"\[{]").search(text, start, at + 200)
            if opens and opens.start() < at:
                try:
                    end = decoder.raw_decode(text, opens.start())[1]
                    value, start, at = load_json(text[opens.start() : end]), opens.start(), end
                except (ValueError, RecursionError):
                    whole_values = False  # Trying again at each line would take too long.
        if start < at:
            yield line, text[start:at], value
        line += text.count("\n", start, at)


def _on_one_line(text: str) -> Any:
    if opens := _VALUE_START.search(text):
        body = text[opens.start() : max(text.rfind("}"), text.rfind("]")) + 1]
        for load in (load_json, load_literal):
            with suppress(ValueError):
                return load(body)
    return None


def _lines_of(value: Any, source: str, line: int) -> dict[int, int]:
    """The line of each list and object, by its id. They open in the order of their brackets."""
    if "\n" not in source:
        return {}
    lines, waiting, at = {}, [value], 0
    for found in _OPENER.finditer(source):
        if found[1] and waiting:
            line, at = line + source.count("\n", at, found.start()), found.start()
            lines[id(item := waiting.pop())] = line
            inner = item.values() if isinstance(item, dict) else item
            waiting += [each for each in reversed(inner) if isinstance(each, dict | list)]
    return lines


def _scalar(value: Any) -> str | None:
    """A plain value, or a card given as its rank and suit, as text."""
    if isinstance(value, dict):
        return _card_in(value) if len(value) == 2 else None
    if isinstance(value, list):
        return _pair(value) if len(value) == 2 else None
    return "" if value is None else str(value)


def _card_in(item: dict[str, Any]) -> str | None:
    if keys := rank_and_suit(item):
        rank, suit = item[keys[0]], item[keys[1]]
        if isinstance(rank, str | int) and isinstance(suit, str | int) and not find_card(str(rank)):
            return f"{rank}/{suit}"
    return _pair(list(item.values())) if len(item) == 2 else None


def _pair(values: list[Any]) -> str | None:
    for rank, suit in (values, values[::-1]):
        is_rank = isinstance(rank, int) or (isinstance(rank, str) and find_card(f"{rank}C"))
        # A lone S is as likely to be South, beside a score or a card's code.
        if is_rank and isinstance(suit, str) and suit != "S" and find_card(f"2{suit}"):
            return f"{rank}/{suit}"
        if suit == "S" and isinstance(rank, str) and is_rank:
            return f"{rank}/S"
    return None


def _is_numbered(item: dict[str, Any]) -> bool:
    """Such as {"hand_1": {...}, "hand_2": {...}}, which is a list in all but form."""
    stems = {re.sub(r"\d+", "#", key) for key in item}
    return len(stems) == 1 and "#" in stems.pop() and all(type(v) is dict for v in item.values())


def _may_be_by_player(item: dict[str, Any]) -> bool:
    kinds = {_scalar(value) is None for value in item.values()}
    return 2 <= len(item) <= 6 and len(kinds) == 1


class _Walk:
    def __init__(self, lines: dict[int, int], line: int) -> None:
        self._lines, self._line = lines, line

    def records(
        self, item: Any, path: str, key: str, parent: RawRecord | None
    ) -> Iterator[RawRecord]:
        fields: dict[str, Value] = {"key": key} if key else {}
        inner: list[tuple[str, str, Any]] = []
        if isinstance(item, dict) and _scalar(item) is None:
            self._flatten(item, "", fields, inner)
        else:
            self._add("value", item, fields, inner)
            if isinstance(item, list) and len(item) <= 8 and _scalar(item) is None:
                inner = inner if all(_scalar(each) is None for each in item) else []
                for index, each in enumerate(item):
                    self._add(str(index), each, fields, [] if inner else inner)
        line = self._lines.get(id(item), parent.line if parent else self._line)
        text = ", ".join(f"{name}: {value}" for name, value in fields.items() if name != "key")
        text = text if isinstance(item, dict) else f"{key}: {fields.get('value', '...')}"
        phase: Phase = "opens" if inner else "whole"
        record = RawRecord(line, text[:_QUOTED], path, with_pairs_parted(fields), parent, phase)
        yield record
        for name, inner_key, each in inner:
            below = f"{path}.{name}" if path and name[0] != "[" else path + name
            yield from self.records(each, below, inner_key, record)
        if inner:
            yield replace(record, phase="closes")

    def _flatten(
        self, item: dict[str, Any], prefix: str, fields: dict[str, Value], inner: list[Any]
    ) -> None:
        if card := _card_in(item):
            fields[prefix + CARD_FIELD] = card
        numbered = _is_numbered(item)
        if numbered or (prefix and _may_be_by_player(item)):
            inner += [(f"{prefix}*", key, value) for key, value in item.items()]
        for key, value in () if numbered else item.items():
            self._add(prefix + key, value, fields, inner)

    def _add(self, name: str, value: Any, fields: dict[str, Value], inner: list[Any]) -> None:
        if isinstance(value, str) and value[:2] in ('{"', "[{", '["', "[["):
            with suppress(ValueError):  # An envelope may carry its message as text.
                value = load_json(value) if name.count(".") < limits.NESTING else value
        if (text := _scalar(value)) is not None:
            fields[name] = text
        elif isinstance(value, dict):
            self._flatten(value, f"{name}.", fields, inner)
        else:
            texts = [_scalar(each) for each in value]
            cards = [_card_in(each) if isinstance(each, dict) else None for each in value]
            if None not in texts or all(cards):
                fields[name] = [text or card or "" for text, card in zip(texts, cards, strict=True)]
            if None in texts:
                path = "[]" if name == "value" else f"{name}[]"
                inner += [(path, str(index), each) for index, each in enumerate(value)]
