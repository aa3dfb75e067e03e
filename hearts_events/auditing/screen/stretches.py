"""A game's hands as the audit went through them: one at a time, or many in a part."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hearts_events.auditing.score.ledger import HandResult

if TYPE_CHECKING:
    from hearts_events.auditing.screen.screening import Part as Part


def stretches(
    entries: Sequence[HandResult], parts: Sequence["Part"]
) -> Iterator["HandResult | Part"]:
    """The entries in their order, with each part in the place of its own."""
    done = 0
    for part in parts:
        yield from entries[done : part.numbers.start - 1]
        yield part
        done = part.numbers[-1]
    yield from entries[done:]


def folded(entries: Sequence[HandResult], parts: Sequence["Part"]) -> list[HandResult]:
    """The hands that the kernel has not passed. They have all the findings."""
    return [each for each in stretches(entries, parts) if isinstance(each, HandResult)]
