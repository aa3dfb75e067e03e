"""How a game's numbers are kept: as points or totals, up or down, oldest or newest first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.formats.score_sheet.arithmetic import Scoring
from hearts_events.formats.score_sheet.entries import Entry, SheetGame
from hearts_events.formats.score_sheet.hands import Style, Tally

_ROWS_LOOKED_AT = 60
_USUAL_TARGETS = (100, 50, 500, 150, 200, 250, 75, 101, 125, 300)


class Told(NamedTuple):
    """`lean` is how many more rows totals explain than points. `rival` fits as well."""

    style: Style
    lean: int
    rival: Style | None


def in_order(entries: list[Entry], reverse: bool) -> list[Entry]:
    """Oldest first. The totals of a whole game go last, wherever they were written."""
    if not reverse:
        return entries
    hands = [at for at, entry in enumerate(entries) if entry.label in ("", "hand")]
    if not hands:
        return entries
    first, last = hands[0], hands[-1]
    is_numbered = entries[first].number is not None
    starts = [at for at in hands if entries[at].number is not None or not is_numbered]
    has_totals_between = len(starts) < starts[-1] - first + 1
    end = min(len(entries), starts[-1] + 2) if has_totals_between else starts[-1] + 1
    groups = [entries[a:b] for a, b in zip(starts, [*starts[1:], end], strict=True)]
    hands_in_order = [entry for group in reversed(groups) for entry in group]
    return [*hands_in_order, *entries[:first], *entries[end : max(end, last) + len(entries)]]


def tell_style(
    game: SheetGame, among: Sequence[Scoring], scores: str | None, order: bool | None
) -> Told:
    """`scores` is the user's reading, and `order` whether the user said newest first."""
    reverse = game.newest_first if order is None else order
    points, totals = Style("points", reverse=reverse), Style("totals", reverse=reverse)
    rows = [entry for entry in in_order(game.entries, reverse) if entry.label in ("", "hand")]
    if scores == "negative":
        return Told(points._replace(down_from=0), 0, None)
    if scores == "countdown":
        return Told(totals._replace(down_from=_start(rows, among)), 0, None)
    has_both = any(entry.totals for entry in rows[:1])
    explained = _explained(game, [points, totals], among[:1])
    # Other rules are consulted only if the game's own leave some row impossible either way.
    if all(misses for _, misses in explained.values()):
        may_turn = order is None and all(entry.number is None for entry in rows)
        unusual = list(_unusual(rows, reverse, may_turn, among))
        explained = _explained(game, [points, totals, *unusual], among)
    if scores or has_both:
        explained = {s: n for s, n in explained.items() if s.kind == (scores or "points")}
        explained = {s: n for s, n in explained.items() if not scores or s.down_from is None}
    counts = {style: count for style, (count, _) in explained.items()}
    # An unusual way of keeping score must explain most rows, and more than a usual way does.
    likely = [s for s, (n, misses) in explained.items() if s in (points, totals) or n >= misses]
    best = max(likely, key=counts.__getitem__)
    rivals = (s for s in likely if s != best and counts[s] == counts[best])
    lean = counts.get(totals, 0) - counts.get(points, 0)
    return Told(best, lean, next(rivals, None))


def _explained(
    game: SheetGame, styles: list[Style], among: Sequence[Scoring]
) -> dict[Style, tuple[int, int]]:
    """For each style, how many rows it explains and how many it leaves impossible."""
    found = {}
    for style in styles:
        tally = Tally(in_order(game.entries, style.reverse)[:_ROWS_LOOKED_AT], style, among)
        rows = [row for hand in tally.hands if (row := hand.whole) is not None]
        possible = 0
        for scoring in among:
            possible = max(possible, sum(map(scoring.allows, rows)))
            if possible == len(rows):
                break
        checked = sum(bool(hand.totals) for hand in tally.hands[:-1] if not hand.entry.totals)
        found[style] = (possible + checked * bool(possible), len(rows) - possible)
    return found


def _unusual(
    rows: list[Entry], reverse: bool, may_turn: bool, among: Sequence[Scoring]
) -> Iterator[Style]:
    sums = [sum(cell.value or 0 for cell in entry.cells) for entry in rows[:_ROWS_LOOKED_AT]]
    if any(total < 0 for total in sums):
        yield Style("points", 0, reverse)
    if rows:
        yield Style("totals", _start(rows, among), reverse)
    if may_turn and len(sums) > 1:
        yield Style("totals", None, not reverse)
        yield Style("totals", _start(rows[::-1], among), not reverse)


def _start(rows: list[Entry], among: Sequence[Scoring]) -> int:
    """What a countdown began at: its first row, or the number that makes that a possible hand."""
    first = [cell.value for cell in rows[0].cells] if rows else []
    known = [n for n in first if n is not None]
    if known and len(set(first)) == 1 and not rows[0].number:
        return known[0]
    own = (among[0].rules.target if among else None) or _USUAL_TARGETS[0]
    starts = [own, 0, *_USUAL_TARGETS]
    for start in starts:
        row = tuple(0 if n is None else start - n for n in first)
        if any(scoring.allows(row) for scoring in among if scoring.is_strict):
            return start
    # The first row is wrong, but it is still near the start.
    return min(starts, key=lambda start: abs(sum(start - n for n in known) - 26))


def never_falls(game: SheetGame, among: Sequence[Scoring]) -> bool:
    entries = in_order(game.entries, game.newest_first)[:_ROWS_LOOKED_AT]
    hands = Tally(entries, Style("totals"), among).hands
    return len(hands) > 2 and all(min(hand.whole or [0]) >= 0 for hand in hands)
