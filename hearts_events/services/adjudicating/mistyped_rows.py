"""A sheet's row that could not be read, because one of its cells is not a number."""

import re
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding
from hearts_events.events.observations import LineUnreadable, ScoreReported
from hearts_events.game.core.points import value_of
from hearts_events.game.ending import Row
from hearts_events.game.possible_scores import moon_rows
from hearts_events.wording import excerpt

_LOOKALIKES = str.maketrans("lIi|!OoSsBZz", "111110055822")
_WORD_OR_DATE = re.compile(r"\D{4,}|\d+[-/.]\d+[-/.]\d+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")


class MistypedRow(NamedTuple):
    """`numbers` has 0 in the `column` where `text` was written. They are points, or totals."""

    numbers: Row
    column: int
    text: str
    are_totals: bool

    def score_with(self, number: int) -> ScoreReported:
        row = (*self.numbers[: self.column], number, *self.numbers[self.column + 1 :])
        return ScoreReported(totals=row) if self.are_totals else ScoreReported(points=row)


def mistyped_row(game: AuditedGame, finding: Finding) -> MistypedRow | None:
    """None unless it is plain which cell is whose."""
    record = game.record
    line = record.events[record.addresses.index(finding.address)]
    if not isinstance(line, LineUnreadable) or not finding.hand:
        return None
    if game.entries[finding.hand - 1].log.scores:
        return None
    rows = [noted.event for entry in game.entries for noted in entry.log.scores]
    width = len((rows[0].points or rows[0].totals or ()) if rows else record.players)
    cells = ["0" if cell == "-" else cell for cell in line.text.split(", ")]
    bad = [cell for cell in cells if line.why == f"{excerpt(cell)} is not a whole number"]
    in_all, cells = len(cells), [c for c in cells if c in bad or not _WORD_OR_DATE.fullmatch(c)]
    if in_all > width and cells[:1] == [str(finding.hand)]:
        del cells[0]
    unread = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
    if len(cells) != width or len(bad) != 1 or bad != unread:
        return None
    numbers = tuple(0 if cell in bad else int(cell) for cell in cells)
    are_totals = bool(rows) and not any(row.points for row in rows)
    return MistypedRow(numbers, cells.index(bad[0]), bad[0], are_totals)


def guesses(game: AuditedGame, hand: int, row: MistypedRow) -> list[int]:
    """The number that the cell looks like, and then those that would make the row add up."""
    rules, before = game.record.rules, game.entries[hand - 1].before.table
    looks = row.text.translate(_LOOKALIKES)
    found = [int(looks)] if _NUMBER.fullmatch(looks) else []
    if before or not row.are_totals:
        carried = sum(before.totals) if before and row.are_totals else 0
        sums = [value_of(rules.table, rules.table.deck), *map(sum, moon_rows(rules))]
        found += [carried + whole - sum(row.numbers) for whole in sums]
    return list(dict.fromkeys(found))
