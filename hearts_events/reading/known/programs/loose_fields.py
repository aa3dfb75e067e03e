"""Typed access to another program's objects. Whatever does not fit raises ValueError."""

from typing import Any

from hearts_events.reading.numbers import required_number
from hearts_events.rules.cards import Card, parse_card, parse_cards
from hearts_events.wording import excerpt

_MOST_CARDS = 104


class Fields:
    """An object whose keys match in any letter case. A null field counts as missing."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise ValueError(f"{excerpt(data)} is not an object with fields")
        self.data: dict[str, Any] = {key.strip().lower(): value for key, value in data.items()}

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> Any:
        if (value := self.get(name)) is None:
            raise ValueError(f"the field {name} is missing")
        return value

    def get(self, name: str) -> Any:
        return self.data.get(name.lower())

    def text(self, name: str) -> str:
        if isinstance(value := self[name], dict | list):
            raise ValueError(f"{name} is {excerpt(value)}, not text")
        return str(value).strip()

    def number(self, name: str, allowed: range | None = None) -> int:
        return required_number(self[name], name, allowed)

    def switch(self, name: str) -> bool:
        if (word := self.text(name).lower()) not in ("true", "false"):
            raise ValueError(f"{name} is {excerpt(word)}, not true or false")
        return word == "true"

    def cards(self, name: str) -> tuple[Card, ...]:
        """From a list, or from one string."""
        value = self[name]
        cards = parse_cards(value) if isinstance(value, str) else map(parse_card, self.items(name))
        if len(listed := tuple(cards)) > _MOST_CARDS:
            raise ValueError(f"{name} has more than {_MOST_CARDS} cards")
        return listed

    def items(self, name: str) -> list[Any]:
        if not isinstance(value := self[name], list):
            raise ValueError(f"{name} is {excerpt(value)}, not a list")
        return value

    def objects(self, name: str) -> list["Fields"]:
        return [Fields(item) for item in self.items(name)]
