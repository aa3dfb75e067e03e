"""The lines of an event log as bare fields, which is many times quicker than as events.

msgspec reads them, in any spacing and order of keys. What it reads, `codec.decode` reads alike.
Where that is in doubt it reads nothing, and the ordinary reader has the game. Its types are made
from the JSON Schema of the events' models, and take only the plainest spelling of each value.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from types import GenericAlias
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args

import msgspec
import numpy as np
from msgspec import UNSET, Meta

from hearts_events import limits
from hearts_events.events.codec import ALWAYS_STORED, stored_layout
from hearts_events.events.fields import BaseEvent
from hearts_events.events.observations import GameStarted, Observation
from hearts_events.reading.known.event_log import event_or_none
from hearts_events.rules.cards import DECK, USUAL_SPELLINGS

_Scalar = str | int | float | bool | None
_Extra = _Scalar | list[_Scalar] | dict[str, _Scalar]
_MOST_EXTRAS = 30
_TOO_EXACT = re.compile(rb"\.[0-9]{7}")  # Such a time is rounded here, and cut short there.
_ENCODER = msgspec.json.Encoder()


class _Fields(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """What the kinds of event have in common."""


def _type_of(schema: dict[str, Any], cards: tuple[str, ...]) -> Any:
    """Text is taken only if it is one of the `cards`, as no other is of use to the kernel."""
    match schema:
        case {"anyOf": choices}:
            return Union[tuple(_type_of(each, cards) for each in choices)]  # noqa: UP007
        case {"enum": words}:
            return Literal[tuple(words)]
        case {"type": "array", "items": item}:
            items = GenericAlias(tuple, (_type_of(item, cards), ...))
            return Annotated[items, Meta(max_length=schema.get("maxItems"))]
        case {"type": "integer", "minimum": least, "maximum": most}:
            return Annotated[int, Meta(ge=least, le=most)]
        case {"format": "date-time"}:
            return datetime
    return {"string": Literal[cards], "boolean": bool, "null": None}[schema["type"]]


def _struct(model: type[BaseEvent], as_stored: bool, extras: frozenset[str]) -> type:
    schema, cards = model.model_json_schema(), DECK if as_stored else USUAL_SPELLINGS
    fields: list[Any] = []
    for name, left_out_at in stored_layout(model):
        if name in ("type", "extra"):
            continue
        field = (name, _type_of(schema["properties"][name], cards))
        if as_stored:
            fields.append(field if left_out_at is ALWAYS_STORED else (*field, left_out_at))
        else:
            fields.append(field if name in schema.get("required", ()) else (*field, UNSET))
    # A key such as "Seat" is the field itself to the ordinary reader, and so is not let in.
    known = model.model_fields.keys() - {"extra"}
    for n, key in enumerate(sorted(key for key in extras if key.strip().lower() not in known)):
        fields.append((f"extra_{n}", _Extra, msgspec.field(default=UNSET, name=key)))
    kind = model.model_fields["type"].default
    return msgspec.defstruct(
        kind, fields, bases=(_Fields,), tag=kind, namespace={"type": kind}, kw_only=True
    )


@lru_cache(maxsize=16)
def _decoder(as_stored: bool, extras: frozenset[str]) -> msgspec.json.Decoder[Any]:
    """With `as_stored`, what it reads is written back just as we store it."""
    models = (model for model in get_args(Observation) if model is not GameStarted)
    kinds = tuple(_struct(model, as_stored, extras) for model in models)
    return msgspec.json.Decoder(Union[kinds])  # noqa: UP007 (The kinds are not known here.)


class GameText(NamedTuple):
    """Where one game's lines are. `start` is None unless it is the first of them."""

    start: GameStarted | None
    begins: int
    ends: int


def game_texts(text: bytes) -> Iterator[GameText]:
    starts = list(_starts(text))
    if not starts or text[: starts[0][0]].strip():
        starts[:1] = [(0, None)]  # A stray line before the first game is read as a part of it.
    for (at, start), (end, _) in pairwise([*starts, (len(text), None)]):
        yield GameText(start, at, end)


def _starts(text: bytes) -> Iterator[tuple[int, GameStarted | None]]:
    end = 0
    while (found := text.find(b"game_started", end)) >= 0:
        at, end = text.rfind(b"\n", 0, found) + 1, text.find(b"\n", found) + 1 or len(text)
        if isinstance(event := event_or_none(text[at:end].decode()), GameStarted):
            yield at, event


class FieldReader:
    """Reads game after game, and remembers which keys of its own the program adds."""

    def __init__(self) -> None:
        self._extras: frozenset[str] = frozenset()

    def fields(self, body: bytes) -> list[Any] | None:
        """The events on these lines. A field that is left out is `UNSET`."""
        if self._extras and body.count(b",") > limits.JSON_VALUES // 4:
            return None
        if read := _read(body, _decoder(False, self._extras)):
            return read[0]
        with suppress(ValueError, TypeError, RecursionError):
            keys = self._extras.union(
                *msgspec.json.Decoder(dict[str, msgspec.Raw]).decode_lines(body)
            )
            if keys != self._extras and len(keys) <= _MOST_EXTRAS:
                self._extras = keys
                return self.fields(body)
        return None

    def fields_and_stored_form(self, body: bytes) -> tuple[list[Any], str] | None:
        """The events, and their lines as `codec.encode` writes them, from which an id is made."""
        read = None if _TOO_EXACT.search(body) else _read(body, _decoder(True, frozenset()))
        if read is None:
            return None
        spaced = msgspec.json.format(read[1], indent=0)[1:-1]
        return read[0], spaced.replace(b"}, {", b"}\n{").replace(b'Z"', b'+00:00"').decode()


def _read(body: bytes, decoder: msgspec.json.Decoder[Any]) -> tuple[list[Any], bytes] | None:
    try:
        events = decoder.decode_lines(body)
    except (ValueError, RecursionError):
        return None
    written = _ENCODER.encode(events)
    # msgspec passes over a key that is given twice, which is an error. Its quotes go missing.
    if _quotes(written) != _quotes(body) or (b"\\" in body and b"\\u0022" in body):
        return None
    return (events, written) if _has_one_a_line(body, len(events)) else None


def _quotes(text: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord('"')))


def _has_one_a_line(body: bytes, objects: int) -> bool:
    """msgspec also takes an object over several lines, and several on one. In JSON, a line can
    end in } with the next beginning in { only between two objects."""
    text = np.frombuffer(body.strip(), np.uint8)
    ends = np.flatnonzero(text == ord("\n"))
    if not ((text[ends - 1] == ord("}")) & (text[ends + 1] == ord("{"))).all():
        bare = b"\n".join(filter(None, map(bytes.strip, body.split(b"\n"))))
        return len(bare) < len(text) and _has_one_a_line(bare, objects)
    return len(ends) + 1 == objects
