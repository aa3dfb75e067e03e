"""The unit that a profile gives a meaning to."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

Value = str | list[str]
# The field that joins an object's rank and suit, such as "12/spades".
CARD_FIELD = "rank/suit"
_SUIT_KEY = re.compile(r"(?:card)?(?:suite?|colou?r|farbe|palo|naipe|couleur|seme)(?:name|id)?|s")
_RANK_KEY = re.compile(
    r"(?:card)?(?:rank|face|value|val|number|num|wert|valor|valeur)(?:name)?|[rv]"
)


class Record(NamedTuple):
    """A JSON value that holds other records comes twice: as it opens, and as it closes."""

    line: int
    text: str
    path: str = ""
    fields: Mapping[str, Value] = MappingProxyType({})
    parent: "Record | None" = None
    phase: Literal["whole", "opens", "closes"] = "whole"

    def get(self, name: str) -> Value | None:
        """A field of its own, or with "../" before the name, of the record that holds it."""
        if name.startswith("../"):
            return self.parent.get(name[3:]) if self.parent else None
        return self.fields.get(name)


def rank_and_suit(names: Iterable[str]) -> tuple[str, str] | None:
    """The two keys or headings that together give a card, if there are such."""
    return _rank_and_suit(tuple(names))


@lru_cache(maxsize=1024)
def _rank_and_suit(names: tuple[str, ...]) -> tuple[str, str] | None:
    bare = {re.sub(r"[\W_]", "", name.lower()): name for name in names}
    ranks = sorted(filter(_RANK_KEY.fullmatch, bare), key=lambda name: "rank" not in name)
    suits = sorted(filter(_SUIT_KEY.fullmatch, bare), key=lambda name: "suit" not in name)
    return (bare[ranks[0]], bare[suits[0]]) if ranks and suits else None
