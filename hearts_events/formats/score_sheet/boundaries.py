"""Where a game begins that no number or title marks: after a gap, a new date, or a fresh start."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from hearts_events.events.questions import Choice, Question
from hearts_events.formats.score_sheet.arithmetic import Scoring
from hearts_events.formats.score_sheet.asking import Doubt
from hearts_events.formats.score_sheet.entries import Entry, SheetGame
from hearts_events.formats.score_sheet.hands import Style, Tally
from hearts_events.formats.sheet_edits import letter_of

_ONE_HAND = 26
_LONGEST_GAME = 200  # In rows. No gap after that many is weighed against the whole of them.


def parted(
    game: SheetGame, style: Style, among: Sequence[Scoring], noun: str
) -> Iterator[SheetGame]:
    """`noun` says whether a hand is a row or a column of the sheet."""
    entries = game.entries
    hands = [at for at, entry in enumerate(entries) if entry.label in ("", "hand")]
    is_numbered = bool(hands) and entries[hands[0]].number is not None
    gaps = [at for at in hands[1:] if entries[at].number is None and entries[at].follows]
    is_daily = len(gaps) > 1 and len(gaps) == len(hands) - 1  # Each hand has a date of its own.
    if style.kind == "totals" and not style.reverse and not is_numbered and among:
        gaps = sorted({*gaps, *_fresh_starts(entries, hands, style, among)})
    start = 0
    for at, end in pairwise([*gaps, len(entries)] if among else ()):
        so_far, next_part = entries[max(start, at - _LONGEST_GAME) : at], entries[at:end]
        begins, is_sure = _begins_a_game(so_far, next_part, style, among, is_daily)
        if begins:
            yield replace(game, entries=entries[start:at], winners=None)
            game, start = replace(game, line=entries[at].line, title=None, notes=[]), at
        if not is_sure:
            line = entries[at].line
            place = letter_of(entries[at].row) if noun == "column" else line
            new = Choice("A new game begins here", noun, f"new-game={place}")
            same = Choice("The same game goes on", noun, f"same-game={place}")
            said = f"{noun} {place} may begin a new game, though the game before it is not over"
            choices = (new, same) if begins else (same, new)
            game.doubts.append(Doubt(Question("end", said, line, choices=choices)))
    yield replace(game, entries=entries[start:])


def _fresh_starts(
    entries: list[Entry], hands: list[int], style: Style, among: Sequence[Scoring]
) -> Iterator[int]:
    """Where running totals drop from the target to those of a first hand."""
    for before, at in pairwise(hands):
        old, new = (_written(entries[each], style) for each in (before, at))
        if 2 * sum(new) < sum(old) and _is_over(old, among) and _could_open(new, among):
            yield at


def _written(entry: Entry, style: Style) -> tuple[int, ...]:
    return tuple(style.penalty(cell.value) or 0 for cell in entry.cells)


def _could_open(row: tuple[int, ...], among: Sequence[Scoring]) -> bool:
    return not any(row) or any(scoring.allows(row) for scoring in among)


def _is_over(totals: Sequence[int], among: Sequence[Scoring]) -> bool:
    target = among[0].rules.target
    return target is not None and max(totals, default=0) >= target


def _totals_after_each(
    entries: list[Entry], style: Style, among: Sequence[Scoring]
) -> list[list[int]]:
    found, totals = [], [0] * len(entries[0].cells)
    for hand in Tally(entries, style._replace(reverse=False), among).hands:
        totals = [total + (n or 0) for total, n in zip(totals, hand.points, strict=True)]
        found.append(totals)
    return found or [totals]


def _begins_a_game(
    so_far: list[Entry], rest: list[Entry], style: Style, among: Sequence[Scoring], is_daily: bool
) -> tuple[bool, bool]:
    """Whether `rest` is a new game, and whether that is sure."""
    if style.kind == "totals":
        hands = [entry for entry in so_far if entry.label in ("", "hand")]
        old, new = (_written(entry, style) for entry in (hands[-1], rest[0]))
        if style.reverse:
            return 2 * sum(old) < sum(new), True
        step = tuple(b - a for a, b in zip(old, new, strict=True))
        if not any(step) or any(scoring.allows(step) for scoring in among[:1]):
            return False, True
        return 2 * sum(new) < sum(old) or _is_over(old, among) or _could_open(new, among), True
    totals = _totals_after_each(so_far, style, among)[-1]
    first = _written(rest[0], style)
    if not _could_open(first, among) and 2 * sum(first) > sum(totals) > 2 * _ONE_HAND:
        return False, True  # The totals, under a line that was ruled.
    if _is_over(totals, among):
        return True, True
    if is_daily or len(rest) > _LONGEST_GAME:
        return False, True
    alone = _totals_after_each(rest, style, among)
    joined = [[a + b for a, b in zip(totals, row, strict=True)] for row in alone]
    overruns = any(_is_over(row, among) for row in joined[:-1])
    ends_alone = _is_over(alone[-1], among) and not any(_is_over(r, among) for r in alone[:-1])
    if rest[0].follows == "date":
        ends_joined = _is_over(joined[-1], among) and not overruns
        return not ends_joined or ends_alone, overruns and ends_alone
    return overruns and ends_alone, not overruns
