"""Where a log's totals jump, under a rule such as "exactly 100 goes back to 50"."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from hearts_events.game.core.ending import jump
from hearts_events.game.core.points import value_of
from hearts_events.game.possible_scores import can_be_searched, is_possible
from hearts_events.rules.model import Rules
from hearts_events.rules.table import WINS


class TotalStep(NamedTuple):
    """One column in one hand. `before` is None if the total is not known."""

    before: int | None
    points: int | None
    written: int | None


class Jump(NamedTuple):
    """What one side's totals do beside adding the hand's points.

    The column `place` moves by `shown`. `owed` is what the rules have moved and the totals have
    not, and `missed` the part of that which this hand brought.
    """

    place: int
    shown: int = 0
    owed: int = 0
    missed: int = 0


def read_jumps(rules: Rules, cells: Sequence[TotalStep], owed: Sequence[int]) -> list[Jump]:
    """A jump for each side. Where totals can be read two ways, the one that gives a real hand."""
    sides = range(rules.table.sides)
    ways = [list(_ways(rules, cells, side, owed[side])) for side in sides]
    if all(len(some) == 1 for some in ways):
        return [some[0] for some in ways]
    whole = value_of(rules.table, rules.table.deck)

    def doubt(jumps: Sequence[Jump]) -> tuple[int, ...]:
        shown = {each.place: each.shown for each in jumps}
        row = tuple(_points(cell, shown.get(place, 0)) or 0 for place, cell in enumerate(cells))
        disagreements = sum(
            written not in (None, (before or 0) + row[place] + shown.get(place, 0))
            for place, (before, _, written) in enumerate(cells)
        )
        is_real = can_be_searched(rules) and is_possible(rules, row)
        off = 0 if is_real else 1 + abs(sum(row) - whole)
        return disagreements, off, sum(bool(each.owed) for each in jumps)

    return list(min(product(*ways), key=doubt))


def _points(cell: TotalStep, shown: int) -> int | None:
    if cell.points is not None or cell.written is None or cell.before is None:
        return cell.points
    return cell.written - cell.before - shown


def _ways(rules: Rules, cells: Sequence[TotalStep], side: int, owed: int) -> Iterator[Jump]:
    table = rules.table
    own = {place: cells[place] for place in range(side, len(cells), table.sides)}
    if any(cell.before is None or _points(cell, 0) is None for cell in own.values()):
        yield Jump(side, owed=owed)
        return
    total = owed + sum(cell.before or 0 for cell in own.values())
    pairs = zip(table.exact_totals[: table.exact_count], table.exact_become, strict=False)
    sizes = sorted({0, *(new - old for old, new in pairs if new != WINS)}, key=abs)
    for size, caught_up in product(sizes, dict.fromkeys((0, owed))):
        shown = size + caught_up
        for place in own if shown else [side]:
            points = sum(_points(cell, shown * (at == place)) or 0 for at, cell in own.items())
            due = jump(table, total, points)
            if size in (0, due):
                yield Jump(place, shown, owed + due - shown, due - size)
