"""The rows that every layout of sheet comes to, before any is taken for a hand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hearts_events.advice import Message
from hearts_events.reading.guessing.score_sheet.asking import SheetDoubt
from hearts_events.reading.guessing.score_sheet.cells import Cell
from hearts_events.reading.guessing.score_sheet.grid import Place
from hearts_events.reading.guessing.score_sheet.view import TurnedGrid

Partial = tuple[int | None, ...]


@dataclass
class Entry:
    """A row with a cell for each player: a hand, a row of totals, or neither.

    `shape` is `bare` for a row that lacks the hands' number, `odd` for one with a label unlike
    theirs, or nothing. `says` is what its words suggest: `sums`, `statistics` or `cancelled`.
    `given` is the user's role for it. `follows` is `gap`, `date` or `label` where a new game might
    begin. `passes` are (from, to), with from == to for a hold. `row` is its place in the view.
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
    shape: str = ""
    says: str = ""
    given: str = ""
    follows: str = ""
    date: str = ""
    says_moon: bool = False
    remark: str = ""
    shooter: int | None = None
    row: int = 0

    @property
    def values(self) -> tuple[int, ...]:
        """As written, with 0 for a cell that has no number."""
        return tuple(cell.value or 0 for cell in self.cells)

    @property
    def may_be_a_hand(self) -> bool:
        return self.given == "hand" or not (self.shape == "odd" or self.says == "sums")


@dataclass
class Run:
    """Rows as far as the sheet says that another game begins. They may still hold several.

    `headed_as` is points or totals where the headings say so. `date` is as it was written.
    """

    line: int
    players: list[str]
    title: str | None = None
    entries: list[Entry] = field(default_factory=list)
    headed_as: str | None = None
    winners: tuple[int, str] | None = None
    date: str = ""
    newest_first: bool = False
    notes: list[Message] = field(default_factory=list)

    @property
    def hands(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.may_be_a_hand]


@dataclass
class ScoreBlock:
    """One proposal for a block of cells: the columns that have roles, and the rows that gives.

    `spare` are the columns of numbers with no role, and `used` the parts of the cells that are
    not scores. `is_plain` says that the players are just those that the headings suggest.
    """

    view: TurnedGrid
    runs: list[Run]
    price: float
    players: list[int]
    totals: list[int] = field(default_factory=list)
    fields: dict[str, int] = field(default_factory=dict)
    spare: dict[int, str] = field(default_factory=dict)
    used: dict[Place, str] = field(default_factory=dict)
    is_plain: bool = True
    has_names: bool = True
    says_hands: bool = False
    is_long: bool = False
    body: range = range(0)
    order: int = 0
    doubts: list[SheetDoubt] = field(default_factory=list)


class Style(NamedTuple):
    """`kind` is points or totals. With `down_from`, a score is written as that number less it."""

    kind: str
    down_from: int | None = None
    reverse: bool = False

    def penalty(self, written: int | None) -> int | None:
        return written if written is None or self.down_from is None else self.down_from - written

    @property
    def word(self) -> str:
        """As --scores has it."""
        if self.down_from is None:
            return self.kind
        return "negative" if self.kind == "points" else "countdown"

    @property
    def described(self) -> str:
        return {
            "points": "each hand's points",
            "totals": "running totals",
            "negative": "each hand's points, written negative",
            "countdown": f"totals that count down from {self.down_from}",
        }[self.word]


def plus(row: Partial, other: Partial) -> Partial:
    return tuple(None if a is None or b is None else a + b for a, b in zip(row, other, strict=True))


def less(row: Partial, other: Partial) -> Partial:
    return tuple(None if a is None or b is None else a - b for a, b in zip(row, other, strict=True))


def total_of(row: Partial) -> int:
    return sum(filter(None, row))
