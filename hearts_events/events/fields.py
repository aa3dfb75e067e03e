"""The kinds of value that events hold, and what every event has in common."""

import re
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from hearts_events import limits
from hearts_events.rules.cards import card_words, parse_card

MOST_CARDS = 1_000  # In one list.
_DIGITS = re.compile(r"[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?")
# Seconds or milliseconds from 2001 to 2033, which cannot be taken for a date or for each other.
_UNIX_TIME = re.compile(r"1[0-9]{9}(?:[0-9]{3})?(?:\.[0-9]*)?")
_WITH_NO_SECONDS = re.compile(r"(?<=[^0-9:+-])[0-9]{2}(?P<minute>:?[0-9]{2})?[.,](?P<part>[0-9]+)")
_NOT_A_TIME = "must be an ISO 8601 time, such as 2026-01-31T20:15:00Z"


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


def _split(value: object) -> object:
    return card_words(value) if isinstance(value, str) else value


def lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _iso_time(value: object, as_pydantic_reads: ValidatorFunctionWrapHandler) -> object:
    # pydantic would take a number for Unix time, in seconds or milliseconds as it guesses.
    if isinstance(value, int | float):
        raise ValueError(_NOT_A_TIME)
    if not isinstance(value, str):
        return as_pydantic_reads(value)
    text = value.strip()
    if _DIGITS.fullmatch(text) and not _UNIX_TIME.fullmatch(text):
        if len(text) == len("20260131") and (day := _other_iso_form(text)):
            return day
        raise ValueError(_NOT_A_TIME)
    try:
        return as_pydantic_reads(text)
    except ValidationError:
        if time := _other_iso_form(text):
            return time
        raise


def _other_iso_form(text: str) -> datetime | None:
    """pydantic knows only RFC 3339, which has no 20260131T000500Z and no 2026-W05-6."""
    try:
        time = datetime.fromisoformat(text.upper())
        if not (fraction := _WITH_NO_SECONDS.search(text)):
            return time
        # Python takes any fraction for one of a second. 20:15.5 is 20:15:30, but 20.15 is unclear.
        rest = timedelta(minutes=float("." + fraction["part"]))
        return time.replace(microsecond=0) + rest if fraction["minute"] else None
    except (ValueError, OverflowError):
        return None


CardField = Annotated[str, BeforeValidator(parse_card)]
Cards = Annotated[tuple[CardField, ...], Field(max_length=MOST_CARDS), BeforeValidator(_split)]
Seat = Annotated[int, Field(ge=0, le=limits.NUMBER), BeforeValidator(_not_a_switch)]
Points = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(_not_a_switch)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)
]


class BaseEvent(BaseModel):
    """Something that the log says happened. Fields that we do not know are kept in `extra`."""

    # Deferred, so that a command pays only for the models that it uses.
    model_config = ConfigDict(frozen=True, defer_build=True)

    type: str
    at: Annotated[datetime, WrapValidator(_iso_time)] | None = None
    # Not `dict` itself, whose signature pydantic takes milliseconds to read at each start.
    extra: dict[str, JsonValue] = Field(default_factory=lambda: {})

    @model_validator(mode="before")
    @classmethod
    def _keep_unknown_fields(cls, data: Any) -> Any:
        known = cls.__pydantic_fields__
        if not isinstance(data, dict):
            return data
        if data.keys() <= known.keys() and isinstance(data.get("extra", {}), dict):
            return data
        fields: dict[str, Any] = {}
        extra: dict[str, Any] = {}
        for key, value in data.items():
            name = str(key).strip().lower()
            if key == "extra" and isinstance(value, dict):
                extra = value | extra
            elif name in known and name != "extra" and (name == key or name not in data):
                fields[name] = value
            else:
                extra[key] = value
        return fields | {"extra": extra}
