"""What an import or a merge did."""

from collections import Counter
from dataclasses import dataclass, field

_MOST_WARNINGS = 50


@dataclass
class Imported:
    """Counts of the games that were `added`, `extended` and `unchanged`.

    `conflicts` has the games that a merge left as they were, because both stores had changed them.
    """

    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    can_take_theirs: list[str] = field(default_factory=list)  # Those that differ only by decisions.

    def as_json(self) -> dict[str, object]:
        counts = {name: self.counts[name] for name in ("added", "extended", "unchanged")}
        return counts | {"warnings": self.warnings, "conflicts": self.conflicts}

    def add(self, other: "Imported") -> None:
        self.counts.update(other.counts)
        self.warnings += other.warnings
        self.ids += other.ids
        self.conflicts += other.conflicts
        self.can_take_theirs += other.can_take_theirs

    def warn(self, message: str | None) -> None:
        if message and message not in self.warnings and len(self.warnings) <= _MOST_WARNINGS:
            is_full = len(self.warnings) == _MOST_WARNINGS
            self.warnings.append(
                "further warnings on this file are left out" if is_full else message
            )
