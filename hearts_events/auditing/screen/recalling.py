"""Hands that an earlier audit found nothing in, kept as text, so that a new process is spared them.

They stand in for the fold as the kernel's runs do, and every other hand is folded as usual. Only
what a game's findings, ending and totals need is kept. To ask for more costs the whole audit.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.cut.logged_scores import RunningTotal
from hearts_events.auditing.findings import Unchecked
from hearts_events.auditing.score.ledger import HandResult, Outcome, Tally
from hearts_events.game.ending import Row
from hearts_events.rules.cards import Mask

Refold = Callable[[int], HandResult]  # From a hand's number.


class _Facts(NamedTuple):
    """Of one hand. Its rows are lists once they have been text."""

    points: Row | None
    shooter: int | None
    queen: int | None
    computed: Row | None
    last_trick: Mask | None
    unchecked: list[dict[str, Any]]


@dataclass(frozen=True)
class RecalledPart:
    """Hands in a row. `stop` is the index of the event after them, and `after` their tally."""

    first: int
    stop: int
    after: Tally
    facts: list[_Facts]
    refold: Refold

    def __len__(self) -> int:
        return len(self.facts)

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + len(self))

    def entries(self) -> list[HandResult]:
        return [_RecalledHand(self, number) for number in self.numbers]

    def tally_after(self, index: int) -> Tally:
        """An audit goes on only from the last, as the open hands are never among these."""
        return self.after

    def up_to(self, log: HandLog) -> "RecalledPart":
        return self

    def each(self, name: str) -> list[Any]:
        return [value for facts in self.facts if (value := getattr(facts, name)) is not None]

    def outcomes(self) -> Iterator[Outcome]:
        return (Outcome(number, *facts[:3]) for number, facts in enumerate(self.facts, self.first))

    @cached_property
    def unchecked(self) -> list[Unchecked]:
        return [Unchecked(**note) for facts in self.facts for note in facts.unchecked]


class _RecalledHand(HandResult):
    is_passed = True
    findings = ()
    doubts_limit = False
    under_way = False
    ends = []  # noqa: RUF012 (Nothing changes an entry.)

    def __init__(self, part: RecalledPart, number: int) -> None:
        self._part, self._number = part, number

    def __getattr__(self, name: str) -> Any:
        return getattr(self._part.refold(self._number), name)

    @property
    def computed(self) -> Row | None:
        row = self._part.facts[self._number - self._part.first].computed
        return None if row is None else tuple(row)


class Recall:
    """A screen for the audits of one game as it grows. It must have no decision and no clock."""

    def __init__(self, text: str | None, refold: Refold) -> None:
        self._refold = refold
        self._tallies: dict[int, Tally] = {}  # Before each hand that was asked about.
        self._parts = {
            first: RecalledPart(first, stop, _tally(*after), [*map(_Facts._make, facts)], refold)
            for first, stop, after, facts in json.loads(text or "[]")
        }

    def part_from(self, log: HandLog, tally: Tally) -> RecalledPart | None:
        self._tallies[log.number] = tally
        return self._parts.get(log.number)

    def text_with(self, settled: Sequence[HandResult], tally: Tally) -> str | None:
        """With these hands too, which the latest audit gave; None if that adds nothing."""
        parts = {p.numbers.stop: replace(p, facts=list(p.facts)) for p in self._parts.values()}
        folded = (entry for entry in settled if not entry.is_passed)
        new = [entry for entry in folded if _is_quiet(entry, tally)]
        for entry in new:
            earlier, following = parts.pop(entry.number, None), entry.number + 1
            first, facts = (earlier.first, earlier.facts) if earlier else (entry.number, [])
            facts.append(_facts_of(entry))
            after = self._tallies[following]
            parts[following] = RecalledPart(first, entry.log.stop, after, facts, self._refold)
        rows = [[part.first, part.stop, _plain(part.after), part.facts] for part in parts.values()]
        return json.dumps(rows, separators=(",", ":")) if new else None


def _is_quiet(entry: HandResult, tally: Tally) -> bool:
    """Whether the passes over the whole game have nothing to say of this hand."""
    log, hand = entry.log, entry.hand
    is_short = hand.haul and len(hand.tricks) < log.record.rules.hand_size and not log.claim
    may_end = entry.ends or entry.doubts_limit or log.number in (tally.over, tally.over_at_table)
    return bool(log.plays or log.scores) and not (entry.findings or is_short or may_end)


def _facts_of(entry: HandResult) -> _Facts:
    hand = entry.hand
    is_whole = hand.haul and len(hand.tricks) == entry.log.record.rules.hand_size
    notes = [note.model_dump(exclude_defaults=True) for note in entry.unchecked]
    _, points, shooter, queen = entry.outcome
    last_trick = hand.tricks[-1].cards if is_whole else None
    return _Facts(points, shooter, queen, entry.computed, last_trick, notes)


def _plain(tally: Tally) -> list[object]:
    """A set of hands is in hex, as Python refuses a decimal number of thousands of digits."""
    columns = [(total, due, hex(hands), owed) for total, due, hands, owed in tally.columns]
    return [columns, tally.known, tally.table, hex(tally.unscored), *tally[4:]]


def _tally(columns: list[Any], known: Row, table: Row | None, unscored: str, *rest: Any) -> Tally:
    read = (RunningTotal(total, due, int(hands, 16), owed) for total, due, hands, owed in columns)
    return Tally(tuple(read), tuple(known), table and tuple(table), int(unscored, 16), *rest)
