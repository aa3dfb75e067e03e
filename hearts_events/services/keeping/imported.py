"""What an import or a merge did."""

from collections import Counter
from dataclasses import dataclass, field

from hearts_events.advice import Message

_MOST_WARNINGS = 50


@dataclass
class Imported:
    """Counts of the games that were `added`, `extended` and `unchanged`.

    `conflicts` has the games that a merge left as they were, because both stores had changed them.
    """

    counts: Counter[str] = field(default_factory=Counter)
    messages: list[Message] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    can_take_theirs: list[str] = field(default_factory=list)  # Those that differ only by decisions.

    @property
    def warnings(self) -> list[str]:
        return list(map(str, self.messages))

    def as_json(self) -> dict[str, object]:
        counts = {name: self.counts[name] for name in ("added", "extended", "unchanged")}
        return counts | {"warnings": self.warnings, "conflicts": self.conflicts}

    def add(self, other: "Imported") -> None:
        self.counts.update(other.counts)
        self.messages += other.messages
        self.ids += other.ids
        self.conflicts += other.conflicts
        self.can_take_theirs += other.can_take_theirs

    def warn(self, message: Message | None) -> None:
        if message and message not in self.messages and len(self.messages) <= _MOST_WARNINGS:
            is_full = len(self.messages) == _MOST_WARNINGS
            self.messages.append(
                "further warnings on this file are left out" if is_full else message
            )
