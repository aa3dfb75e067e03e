"""The lines of an event log as bare fields, which is many times quicker than as events.

msgspec reads them, in any spacing and order of keys. What it reads, `codec.decode` reads alike.
Where that is in doubt it reads nothing, and the ordinary reader has the game.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, Union

import msgspec
import numpy as np
from msgspec import UNSET, Meta

from hearts_events import limits
from hearts_events.events.codec import EVENT_TYPES, decode
from hearts_events.events.observations import GameStarted
from hearts_events.rules.cards import DECK, USUAL_SPELLINGS

_Seat = Annotated[int, Meta(ge=0, lt=limits.PLAYERS)]
_Row = tuple[Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)] | None, ...]
_Scalar = str | int | float | bool | None
_Extra = _Scalar | list[_Scalar] | dict[str, _Scalar]
_MOST_EXTRAS = 30
_TOO_EXACT = re.compile(rb"\.[0-9]{7}")  # Such a time is rounded here, and cut short there.
_ENCODER = msgspec.json.Encoder()


def _fields(card: Any) -> dict[str, tuple[dict[str, Any], dict[str, Any]]]:
    """Each kind's required fields and its optional ones, in the order in which they are stored."""
    cards = tuple[card, ...]
    deal = {"hands": tuple[cards | None, ...], "dead": cards, "after_pass": bool}
    return {
        "hand_dealt": ({}, deal),
        "cards_passed": ({"seat": _Seat, "to": _Seat}, {"cards": cards}),
        "card_played": ({"card": card}, {"seat": _Seat}),
        "card_exposed": ({"seat": _Seat, "card": card}, {}),
        "moon_chosen": ({"choice": Literal["add", "subtract"]}, {}),
        "time_expired": ({}, {}),
        "trick_reported": ({"winner": _Seat}, {}),
        "score_reported": ({}, {"points": _Row, "totals": _Row}),
        "end_reported": ({}, {"winners": tuple[_Seat, ...]}),
    }


@lru_cache(maxsize=16)
def _decoder(as_stored: bool, extras: frozenset[str]) -> msgspec.json.Decoder[Any]:
    """With `as_stored`, it takes only values that are already written as we store them."""
    kinds = []
    for kind, (required, optional) in _fields(
        Literal[DECK if as_stored else USUAL_SPELLINGS]
    ).items():
        own = [name for name in EVENT_TYPES[kind].model_fields if name in required | optional]
        optional = optional | {"at": datetime}
        if as_stored and "cards" in optional:  # It is stored even if it is left out.
            required = required | {"cards": optional["cards"]}
        # A key such as "Seat" is the field itself to the ordinary reader, and so is not let in.
        known = EVENT_TYPES[kind].model_fields.keys() - {"extra"}
        others = sorted(key for key in extras if key.strip().lower() not in known)
        fields: list[Any] = [
            (name, required[name])
            if name in required
            else (name, optional[name] if as_stored else optional[name] | None, UNSET)
            for name in (*own, "at")
        ]
        fields += [
            (f"extra_{n}", _Extra, msgspec.field(default=UNSET, name=key))
            for n, key in enumerate(others)
        ]
        options: dict[str, Any] = {"kw_only": True, "forbid_unknown_fields": True, "gc": False}
        kinds.append(msgspec.defstruct(kind, fields, tag=kind, namespace={"type": kind}, **options))
    return msgspec.json.Decoder(Union[tuple(kinds)])  # noqa: UP007 (The kinds are not known here.)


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
        with suppress(ValueError):
            if isinstance(event := decode(text[at:end].decode()), GameStarted):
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
        if read is None or b"false" in read[1]:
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
