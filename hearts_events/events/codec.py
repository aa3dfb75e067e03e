"""Events as lines of JSON. The bytes written here are hashed, so they must never change."""

import json
import math
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Annotated, Any, get_args

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from hearts_events import limits
from hearts_events.events.decisions import Event
from hearts_events.events.observations import CardPlayed
from hearts_events.wording import excerpt, unknown

EVENT_TYPES: dict[str, type[Event]] = {
    model.model_fields["type"].default: model for model in get_args(Event)
}


def encode(event: Event) -> str:
    if type(event) is CardPlayed and not event.extra:
        return _play_line(event)
    return _ENCODER.encode(event)


def _play_line(play: CardPlayed) -> str:
    """The encoder's own bytes, several times sooner: nine events in ten are plays."""
    seat = "" if play.seat is None else f'"seat": {play.seat}, '
    at = "" if play.at is None else f', "at": "{play.at.isoformat()}"'
    return f'{{"type": "card_played", {seat}"card": "{play.card}"{at}}}'


def encode_extras(extras: Iterable[dict[str, Any]]) -> list[str]:
    """Each as it is in its event's line. One call of the encoder is far quicker than many, and no
    event holds NaN, or a bare line end."""
    parted = _IN_LINES.encode([item for extra in extras for item in (extra, math.nan)])
    return f"{parted[1:-1]}\n".replace("\nNaN\n", "\0").replace("\n", ", ").split("\0")[:-1]


def encode_all(events: Iterable[Event]) -> list[str]:
    return list(map(encode, events))


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if not isinstance(value, BaseModel):
        raise TypeError(f"{type(value).__name__} is not JSON")
    values = value.__dict__
    return {
        name: values[name]
        for name, omitted in stored_layout(type(value))
        if omitted is ALWAYS_STORED or values[name] != omitted
    }


ALWAYS_STORED = object()
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=_plain)
_IN_LINES = json.JSONEncoder(ensure_ascii=False, separators=("\n", ": "), check_circular=False)


@lru_cache
def stored_layout(model: type[BaseModel]) -> list[tuple[str, object]]:
    """Each field with the value at which it is left out, so that new fields change no bytes."""
    layout = [
        (name, ALWAYS_STORED)
        if field.is_required() or name in ("type", "format", "cards")
        else (name, field.get_default(call_default_factory=True))
        for name, field in model.model_fields.items()
    ]
    return sorted(layout, key=lambda entry: entry[0] in ("at", "extra"))


def decode(line: str) -> Event:
    """The event on one line. Raises ValueError with a message for people."""
    return event_from(load_json(line))


def event_from(data: object) -> Event:
    if not isinstance(data, dict):
        raise ValueError('an event is a JSON object with a "type"')
    key = "type" if "type" in data else next((k for k in data if k.strip().lower() == "type"), "")
    if not key:
        raise ValueError('the event has no "type"')
    kind = str(data[key]).strip().lower()
    if kind not in EVENT_TYPES:
        raise ValueError(unknown("event type", kind, EVENT_TYPES))
    try:
        return EVENT_TYPES[kind].model_validate(data | {key: kind})
    except ValidationError as error:
        raise ValueError(explain(error)) from None


def explain(error: Exception) -> str:
    """The first thing wrong, on one line."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    message = first["msg"].removeprefix("Value error, ")
    message = message.replace("Tuple", "List").replace("tuple", "list")
    if first["type"] == "too_long":
        sizes = first["ctx"]
        message = f"{sizes['actual_length']} is more than the limit of {sizes['max_length']}"
    if first["type"] == "string_too_short" and first["ctx"]["min_length"] == 1:
        message = "it cannot be empty"
    field = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
    return f"{field}: {message}" if field else message


def load_json(text: str) -> Any:
    """JSON, refusing what could not be stored and read back as the same thing."""
    if len(text) > limits.JSON_VALUES and count_values(text) > limits.JSON_VALUES:
        raise ValueError(f"holds more than the limit of {limits.JSON_VALUES:,} JSON values")
    try:
        data = _DECODER.decode(text)
        if text.count("[") + text.count("{") > limits.NESTING:
            _check_nesting(data)
        if "\\u" in text:
            _ENCODER.encode(data).encode()
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise ValueError(f"not JSON ({error.msg} at {place}column {error.colno})") from None
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except UnicodeEncodeError:
        raise ValueError("the text holds half of a surrogate pair") from None
    return data


def count_values(text: str) -> int:
    """Near enough to bound the memory that parsing would take."""
    return text.count(",") + text.count("[") + text.count("{")


_TOO_DEEP = f"nested deeper than the limit of {limits.NESTING}"


def _check_nesting(data: object) -> None:
    level: list[Any] = [data]
    for _ in range(limits.NESTING + 1):
        level = [item for item in level if isinstance(item, dict | list | tuple)]
        if not level:
            return
        level = [x for item in level for x in (item.values() if isinstance(item, dict) else item)]
    raise ValueError(_TOO_DEEP)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the field {excerpt(key)} is given twice")
            seen.add(key)
    return data


def _finite(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(f"{excerpt(text)} is not a finite number")
    return float(text)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_keys, parse_constant=_finite, parse_float=_finite
)


def json_schema() -> dict[str, Any]:
    schema = TypeAdapter[Event](Annotated[Event, Field(discriminator="type")]).json_schema()
    for definition in schema["$defs"].values():
        if "type" in definition.get("properties", {}):
            definition["required"] = ["type", *definition.get("required", [])]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "One line of a hearts-events log, format 1",
        **schema,
    }
