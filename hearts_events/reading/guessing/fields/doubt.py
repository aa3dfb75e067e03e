"""What the account has to say about one field."""

from typing import NamedTuple

from hearts_events.events.observations import Unread
from hearts_events.reading.guessing.cost import MARGIN, Agreement
from hearts_events.reading.guessing.fields.shapes import Shape


class Doubt(NamedTuple):
    """`rows` are the shape's records that are in doubt. `roles` are those that it could have."""

    about: Unread
    shape: Shape
    field: str
    rows: list[int]
    what: str
    roles: tuple[str, ...] = ()


class Check(NamedTuple):
    """A field held to one role. `misses` are the rows that do not fit it."""

    role: str
    right: int
    misses: list[int]
    chance: float

    @property
    def cost(self) -> float:
        return Agreement(self.right, len(self.misses), self.chance).cost

    @property
    def is_clear(self) -> bool:
        """Whether the field has this role, even if some of it is wrong."""
        return self.cost < -MARGIN

    def misses_at_most(self, share: float) -> bool:
        return len(self.misses) <= max(1, share * (self.right + len(self.misses)))
