"""A tally of what a reader passed over, which stays small however long the log is."""

from dataclasses import dataclass, field

from hearts_events.events.game import Unused
from hearts_events.reading.records.record import RawRecord

_MOST_KINDS = 2_000
_KEPT = 5


@dataclass
class Leftovers:
    """Records that were not read: how many, the first few, and the kinds that they are of."""

    count: int = 0
    first: list[RawRecord] = field(default_factory=list)
    kinds: dict[str, Unused] = field(default_factory=dict)

    def add(self, record: RawRecord, kind: str | None, value: object = None) -> None:
        self.count += 1
        if self.count <= _KEPT:
            self.first.append(record)
        if kind is not None:
            kind = kind if kind in self.kinds or len(self.kinds) < _MOST_KINDS else "others"
            if kind not in self.kinds:
                example = str(record.text if value is None else value)[:120]
                self.kinds[kind] = Unused(kind, example, record.line, 0)
            self.kinds[kind].count += 1
