"""A player's own account of the scores, typed or on a sheet, in each way that it can be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.events.observations import HandDealt, ScoreReported
from hearts_events.reading.base import Draft, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.score_sheet import read_grids, words
from hearts_events.reading.guessing.score_sheet.cells import Kind, cell_of
from hearts_events.reading.guessing.score_sheet.entries import Partial
from hearts_events.reading.guessing.score_sheet.joined_rows import JOINER

_LONGEST_TYPED = 20_000
_HAND = re.compile(
    r"\s*(?:(?:after )?(?:hand|round|deal|rd|[hr#])\.? ?(\d+)\b[:.)=]?|(\d+)[:.)](?!\d))", re.I
)
_TOKEN = re.compile(r"(?<![\w-])[-−+]?\d+\b|(?<!\S)[-–?](?!\S)|[^\W\d][\w'.-]*")
_FILLER = re.compile(
    r"my|mine|me|i|had|have|has|got|were|are|is|was|after|each|for|and|running|final"
)


class Account(NamedTuple):
    """`rows` are by hand number. `kind` is points, totals, or final for one row of totals."""

    names: tuple[str, ...]
    kind: str
    rows: dict[int, Partial]


class _AccountLine(NamedTuple):
    number: int | None
    names: list[str]
    values: Partial
    is_sum: bool


def accounts_in(document: Document, options: ReadOptions, widths: set[int]) -> list[Account]:
    """Likeliest first. `widths` are the numbers of seats and of teams."""
    text = "" if document.is_zip or document.size > _LONGEST_TYPED else document.text()
    lines = _lines(text, widths)
    found = list(_one_line(lines, widths, options.scores))
    is_bare = not any(line.names for line in lines)
    found += _as_a_sheet(document, options, may_be_several=bool(text) and is_bare)
    found += _as_typed(lines)
    kind = "points" if options.scores == "negative" else options.scores
    return [
        each
        for each in found
        if each.rows and kind in (None, "countdown", each.kind.replace("final", "totals"))
    ]


def _as_a_sheet(
    document: Document, options: ReadOptions, may_be_several: bool
) -> Iterator[Account]:
    """As the reader takes it, and then the other way, as a short sheet cannot always tell."""
    for scores in [options.scores] if options.scores else [None, "points", "totals"]:
        drafts: list[Draft] = []
        with suppress(FormatError):
            drafts = read_grids(document, options._replace(scores=scores))[1]
        if len(drafts) > 1 and scores == options.scores and not may_be_several:
            raise FormatError(f"the sheet holds {len(drafts)} games; give just the one")
        if len(drafts) == 1:
            yield _account_of(drafts[0])


def _account_of(draft: Draft) -> Account:
    rows: dict[int, Partial] = {}
    number, kind = 0, "totals"
    for event in draft.events:
        number += isinstance(event, HandDealt)
        if isinstance(event, ScoreReported) and number not in rows:
            rows[number], kind = (
                event.points or event.totals or (),
                "points" if event.points else kind,
            )
    names = draft.start.players[: max(map(len, rows.values()), default=0)]
    return Account(tuple("" if re.fullmatch(r"Player \d+", n) else n for n in names), kind, rows)


def _lines(text: str, widths: set[int]) -> list[_AccountLine]:
    found = []
    for line in text.split("\n" if "\n" in text.strip() else ";"):
        label = _HAND.match(line)
        tokens = _tokens(line[label.end() :] if label else line, widths)
        cells = [cell_of(token) for token in tokens]
        worded = [cell.text for cell in cells if cell.text[0].isalpha()]
        names = [w for w in worded if not words.role_of(w) and not _FILLER.fullmatch(w.casefold())]
        scores = [cell for cell in cells if not cell.text[0].isalpha()]
        values = tuple(0 if cell.kind is Kind.DASH else cell.value for cell in scores)
        is_sum = not label and bool(values) and any(map(words.labels_sums, worded[:1]))
        if names or values:
            found.append(
                _AccountLine(int(label[1] or label[2]) if label else None, names, values, is_sum)
            )
    return found


def _tokens(text: str, widths: set[int]) -> list[str]:
    """The dashes in "4 - 22 -" are zeros, and those in "4 - 13 - 6 - 3" only join the scores."""
    as_typed, parted = _TOKEN.findall(text), _TOKEN.findall(JOINER.sub(" ", text))
    before, after = (sum(not token[0].isalpha() for token in each) for each in (as_typed, parted))
    return parted if before not in widths and after in widths else as_typed


def _names_for(width: int, lines: list[_AccountLine]) -> tuple[str, ...]:
    names = next((line.names for line in lines if line.names), [])
    if width == 1:
        return (" ".join(names),)
    return tuple(names) if len(names) == width else ("",) * width


def _one_line(lines: list[_AccountLine], widths: set[int], scores: str | None) -> Iterator[Account]:
    """Numbers with nothing to part them: final totals, every hand's in turn, or one player's."""
    scored = [line for line in lines if line.values]
    if len(scored) > 1 and all(len(line.values) == 1 and line.names for line in scored):
        names = tuple(" ".join(line.names) for line in scored)
        if len(set(names)) == len(names):
            yield Account(names, "final", {1: tuple(line.values[0] for line in scored)})
    if len(scored) != 1 or scored[0].number is not None:
        return
    values = scored[0].values
    if scores != "points" and (len(values) in {1, *widths} or len(values) == len(scored[0].names)):
        yield Account(_names_for(len(values), lines), "final", {1: values})
    for width in (*sorted(widths, reverse=True), 1):
        if len(values) % width == 0:
            rows = {n + 1: values[n * width : (n + 1) * width] for n in range(len(values) // width)}
            yield from (Account(_names_for(width, lines), k, rows) for k in ("totals", "points"))


def _as_typed(lines: list[_AccountLine]) -> Iterator[Account]:
    """A line a hand, with or without its number: too loose for a table, or of one column."""
    scored = [line for line in lines if line.values and not line.is_sum]
    if len({len(line.values) for line in scored}) != 1:
        return
    plain = {line.number or n: line.values for n, line in enumerate(scored, start=1)}
    numbered = {line.values[0] or 0: line.values[1:] for line in scored}
    is_numbered = len(numbered) == len(scored) and all(numbered.values()) and min(numbered) > 0
    is_numbered &= max(numbered) - min(numbered) < 2 * len(scored) and scored[0].number is None
    for rows in (numbered, plain) if is_numbered else (plain,):
        width = len(next(iter(rows.values())))
        yield from (Account(_names_for(width, lines), kind, rows) for kind in ("totals", "points"))
        if width == 2 and scored[1:]:  # One player's points, with the total beside them.
            yield Account(_names_for(1, lines), "points", {n: row[:1] for n, row in rows.items()})
