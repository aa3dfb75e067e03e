"""Who sat in each seat, hand by hand, where a seat changed hands."""

from collections.abc import Mapping
from typing import NamedTuple


class Seating(NamedTuple):
    """`substitutes` are by their first hand and their seat, in that order."""

    starters: tuple[str, ...]
    substitutes: Mapping[tuple[int, int], str]

    def in_hand(self, number: int) -> tuple[str, ...]:
        names = list(self.starters)
        for (first, seat), name in self.substitutes.items():
            if first <= number:
                names[seat] = name
        return tuple(names)

    def by_seat(self, until: int | None = None) -> list[list[str]]:
        """Each seat's players up to a hand, in the order in which they sat down."""
        changes = (first for first, _ in self.substitutes if until is None or first <= until)
        tables = map(self.in_hand, [1, *changes])
        return [list(dict.fromkeys(names)) for names in zip(*tables, strict=True)]

    def seat_names(self, until: int | None = None) -> tuple[str, ...]:
        """A seat that was shared has all its players' names, as Ann/Eve."""
        return tuple(map("/".join, self.by_seat(until)))

    def places(self) -> list[tuple[int, str]]:
        """Each name that the record gives, with its seat."""
        later = ((seat, name) for (_, seat), name in self.substitutes.items())
        return [*enumerate(self.starters), *later]

    def people(self) -> list[str]:
        return [name for names in self.by_seat() for name in names]
