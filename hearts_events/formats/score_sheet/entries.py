"""The rows and games that every layout of sheet comes to."""

from dataclasses import dataclass, field

from hearts_events.formats.score_sheet.asking import Doubt
from hearts_events.formats.score_sheet.cells import Cell


@dataclass
class Entry:
    """A row with a cell for each player: a hand, a row of totals, or neither.

    `label` is what the row's own words make it: `hand` or `totals` if the user said so, `sums`,
    `odd` for any other label that the hands lack, or nothing. `follows` is `gap` or `date` where
    a new game might begin. `passes` are (from, to), with from == to for a hold. `fate` is what
    the row turned out to be.
    """

    line: int
    cells: list[Cell]
    number: int | None = None
    totals: list[Cell] | None = None
    direction: str = ""
    passes: list[tuple[int, int]] = field(default_factory=list)
    text: str = ""
    problem: str | None = None
    label: str = ""
    follows: str = ""
    date: str = ""
    says_moon: bool = False
    remark: str = ""
    shooter: int | None = None
    row: int = 0
    fate: str = ""


@dataclass
class SheetGame:
    """`reading` is points or totals where the headings say so. `date` is as it was written."""

    line: int
    players: list[str]
    title: str | None = None
    entries: list[Entry] = field(default_factory=list)
    reading: str | None = None
    winners: tuple[int, str] | None = None
    date: str = ""
    newest_first: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
