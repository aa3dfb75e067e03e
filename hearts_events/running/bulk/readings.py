"""How each source was read: the `readings` of a report."""

from dataclasses import asdict, dataclass, field

from hearts_events.advice import Message
from hearts_events.events.game import Game, Unused

_MOST_SENTENCES = 20
_MOST_KINDS = 100


@dataclass
class Reading:
    """`chosen` says what the reader decided, and `unused` what it left."""

    source: str
    format: str
    encoding: str | None
    chosen: list[Message] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)

    @staticmethod
    def of(game: Game) -> "Reading":
        source = game.source or ""
        return Reading(source, game.format, game.encoding, list(game.messages), list(game.unused))

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"chosen": list(map(str, self.chosen))}

    def merge(self, later: "Reading") -> None:
        self.chosen = list(dict.fromkeys([*self.chosen, *later.chosen]))[:_MOST_SENTENCES]
        self.unused = [*self.unused, *later.unused][:_MOST_KINDS]
