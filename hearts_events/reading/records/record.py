"""The unit that a profile gives a meaning to."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Literal

from msgspec import Struct

Value = str | list[str]
Phase = Literal["whole", "opens", "closes"]
# The field that joins an object's rank and suit, such as "12/spades".
CARD_FIELD = "rank/suit"
_PAIR = re.compile(r"([^\s:]{1,40}): ?([^\s:]{1,3})")
_SUIT_KEY = re.compile(r"(?:card)?(?:suite?|colou?r|farbe|palo|naipe|couleur|seme)(?:name|id)?|s")
_RANK_KEY = re.compile(
    r"(?:card)?(?:rank|face|value|val|number|num|wert|valor|valeur)(?:name)?|[rv]"
)


class RawRecord(Struct, frozen=True, gc=False):
    """A JSON value that holds other records comes twice: as it opens, and as it closes."""

    line: int
    text: str
    path: str = ""
    fields: Mapping[str, Value] = MappingProxyType({})
    parent: "RawRecord | None" = None
    phase: Phase = "whole"

    def get(self, name: str) -> Value | None:
        """A field of its own, or with "../" before the name, of the record that holds it."""
        if name.startswith("../"):
            return self.parent.get(name[3:]) if self.parent else None
        return self.fields.get(name)


# Some or all of a log's records, in order, each by how many come before it in the log.
Records = Mapping[int, RawRecord]


def with_pairs_parted(fields: dict[str, Value]) -> dict[str, Value]:
    """A field of plays such as "2:AH" also gives its seats as `NAME.seat`, and `NAME.card`."""
    parted: dict[str, Value] = {}
    for name, value in fields.items():
        if value and ":" in (value[0] if isinstance(value, list) else value):
            words = value if isinstance(value, list) else re.split(r"[\s,;]+", value)
            pairs = [found for word in words if (found := _PAIR.fullmatch(word))]
            if len(pairs) == len(words):
                parted[f"{name}.seat"] = [found[1] for found in pairs]
                parted[f"{name}.card"] = [found[2] for found in pairs]
    return fields | parted if parted else fields


def rank_and_suit(names: Iterable[str]) -> tuple[str, str] | None:
    """The two keys or headings that together give a card, if there are such."""
    return _rank_and_suit(tuple(names))


@lru_cache(maxsize=1024)
def _rank_and_suit(names: tuple[str, ...]) -> tuple[str, str] | None:
    bare = {re.sub(r"[\W_]", "", name.lower()): name for name in names}
    ranks = sorted(filter(_RANK_KEY.fullmatch, bare), key=lambda name: "rank" not in name)
    suits = sorted(filter(_SUIT_KEY.fullmatch, bare), key=lambda name: "suit" not in name)
    return (bare[ranks[0]], bare[suits[0]]) if ranks and suits else None
