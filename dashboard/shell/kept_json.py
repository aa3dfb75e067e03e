"""Kept values as JSON, and back. Unlike a pickle, it can build only our own plain records."""

import dataclasses
import sys
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

_COLLECTIONS: dict[str, type] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_TIMES = {"date": date, "datetime": datetime}


def as_json(value: Any, name_of: Callable[[bytes], str]) -> Any:
    """Bytes are given by a name. A field with `init=False` is a cache, and is left out.

    Raises TypeError for what cannot be kept.
    """
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is bytes:
        return ["bytes", name_of(value)]
    if kind in _TIMES.values():
        return [kind.__name__, value.isoformat()]
    if kind in _COLLECTIONS.values():
        return [kind.__name__, [as_json(each, name_of) for each in list(value)]]
    if kind is dict:
        return ["dict", [as_json(pair, name_of) for pair in list(value.items())]]
    fields = {name: as_json(getattr(value, name), name_of) for name in _fields_of(kind)}
    return [f"{kind.__module__}:{kind.__name__}", fields]


def from_json(data: Any, bytes_named: Callable[[str], bytes]) -> Any:
    if not isinstance(data, list):
        return data
    tag, content = data
    if tag == "bytes":
        return bytes_named(content)
    if tag in _TIMES:
        return _TIMES[tag].fromisoformat(content)
    if tag == "dict" or tag in _COLLECTIONS:
        return _COLLECTIONS.get(tag, dict)(from_json(each, bytes_named) for each in content)
    module, _, name = tag.partition(":")
    kind = getattr(sys.modules[module], name)
    return kind(**{field: from_json(content[field], bytes_named) for field in _fields_of(kind)})


def _fields_of(kind: Any) -> list[str]:
    if kind.__module__.startswith("hearts_events."):
        if dataclasses.is_dataclass(kind):
            return [field.name for field in dataclasses.fields(kind) if field.init]
        if hasattr(kind, "_fields"):
            return list(kind._fields)
    raise TypeError(f"{kind} cannot be kept")
