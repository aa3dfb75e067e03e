"""The questions that a chosen reading leaves: where another survives, or numbers went unread."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from hearts_events.advice import advised
from hearts_events.events.questions import Choice, Question
from hearts_events.game.ending import Row
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.arithmetic import scorings
from hearts_events.reading.guessing.score_sheet.asking import SheetDoubt, doubt, readings_to_choose
from hearts_events.reading.guessing.score_sheet.cells import Kind
from hearts_events.reading.guessing.score_sheet.entries import (
    Entry,
    Partial,
    ScoreBlock,
    Style,
    less,
    total_of,
)
from hearts_events.reading.guessing.score_sheet.readings import Layout, TableReading
from hearts_events.reading.guessing.score_sheet.rows import RowRole
from hearts_events.reading.guessing.score_sheet.styles import Kept
from hearts_events.reading.sheet_edits import letter_of
from hearts_events.wording import excerpt

_ROLES = {
    "hand": ("a hand", "hand"),
    "moon": ("a hand", "hand"),
    "totals": ("a row of totals", "totals"),
    "aside": ("no part of the game", "ignore"),
}
_NEARLY_A_HAND = 5


def about_a_run(
    table: ScoreBlock, kept: Kept, ways: list[Kept], options: ReadOptions
) -> Iterator[SheetDoubt]:
    yield from _which_style(ways)
    _note_the_order(table, kept, options)
    best = kept.tallies[0].steps
    partings = []
    for rival in kept.tallies[1:]:
        pairs = enumerate(zip(best, rival.steps, strict=True))
        unlike = ((n, b) for n, (a, b) in pairs if (a.role, a.begins) != (b.role, b.begins))
        partings.append(next(unlike))
    for at, step in enumerate(best):  # A row with a label of its own, that is no possible hand.
        is_wrong = step.role == "hand" and kept.rows.scoring.miss(total_of(step.points)) > 0
        if is_wrong and step.entry.shape == "odd" and not step.entry.given:
            partings.append((at, RowRole(None, step.entry, "aside")))
    asked: dict[int, Question] = {}
    for at, other in sorted(partings, key=lambda parting: parting[0]):
        question = _which_role(table, best[at], other)
        if (first := next((n for n in (at - 1, at) if n in asked), None)) is None:
            asked[at] = question
        elif question.choices[1] not in asked[first].choices:  # Such rows are one doubt.
            merged = (*asked[first].choices, question.choices[1])
            asked[first] = replace(asked[first], choices=merged)
    yield from map(SheetDoubt, asked.values())
    scored = [at for at, step in enumerate(best) if step.points or step.role == "totals"]
    for at, step in enumerate(best):
        if step.role == "aside" and at not in asked and at - 1 not in asked and scored:
            yield from _if_unread(table, kept, best, at, scored)
    yield from _if_teams(kept, options)
    yield from _if_a_player_is_missing(kept, options)
    unread = [step.entry for step in best if step.points and step.entry.problem]
    is_a_habit = len({entry.problem for entry in unread}) < len(unread)
    if (is_a_habit or 4 * len(unread) > len(kept.hands)) and unread[1:] and not options.reading:
        choices = readings_to_choose("They are mistakes in the sheet")
        said = f"many hands are written in a way that was not understood: {unread[0].problem}"
        yield doubt(said, unread[0].line, choices)


def _if_a_player_is_missing(kept: Kept, options: ReadOptions) -> Iterator[SheetDoubt]:
    """Most hands fall short, at a table that is small or has somebody with no scores at all."""
    entries, hands = kept.rows.entries, kept.hands
    columns = list(zip(*(entry.cells for entry in entries), strict=True))
    may_lack = len(columns) < 4 or not all(any(cell.text for cell in each) for each in columns)
    short = sum(None not in row and total_of(row) < kept.rows.own.whole for row in hands)
    if may_lack and not options.reading and 2 * min(short, kept.tallies[0].wrong) > len(hands):
        choices = readings_to_choose("Everybody's scores are there")
        said = "most hands have too few points, so a player's scores may be missing"
        yield doubt(said, entries[0].line, choices)


def _which_style(ways: list[Kept]) -> Iterator[SheetDoubt]:
    style, line = ways[0].rows.style, ways[0].rows.entries[0].line
    rivals = [each.rows.style for each in ways if each.hands != ways[0].hands]
    if others := {each.word: each for each in rivals if each.word != style.word}:
        styles = [style, *others.values()]
        said = f"the numbers may be {' or '.join(each.described for each in styles)}"
        choices = [Choice(f"They are {each.described}", "scores", each.word) for each in styles]
        yield doubt(said, line, choices)
    elif rivals:
        orders = ("newest", "oldest") if style.reverse else ("oldest", "newest")
        choices = [Choice(f"The {o} hand comes first", "layout", f"{o}-first") for o in orders]
        said = "play goes on after the game is over, unless the hands are in the other order"
        yield doubt(said, line, choices)


def _note_the_order(table: ScoreBlock, kept: Kept, options: ReadOptions) -> None:
    rows, hands = kept.rows, [row for row in kept.hands if None not in row]
    is_ordered = any(entry.number or entry.totals for entry in rows.entries) or options.layout
    if kept.tallies[0].past and rows.style == Style("points") and not is_ordered:
        but_first = max(map(total_of, zip(*hands[1:], strict=True)), default=0)
        if but_first < (rows.own.rules.target or 0):
            said = "play goes on after the game is over, unless the newest hand comes first"
            table.view.grid.notes.append(
                advised(said, "; {flags} reads it so", layout="newest-first")
            )


def _quoted(table: ScoreBlock, entry: Entry) -> str:
    text = excerpt(entry.text.strip(", ") or entry.remark)
    return f"{table.view.row_noun} {table.view.row_label(entry.row)} ({text})"


def _which_role(table: ScoreBlock, one: RowRole, other: RowRole) -> Question:
    view, entry = table.view, one.entry
    if one.points and other.points and one.begins != other.begins:
        choices = [
            view.row_choice("A new game begins here", "new-game", entry.row),
            view.row_choice("The same game goes on", "same-game", entry.row),
        ][:: 1 if one.begins else -1]
        said = f"{_quoted(table, entry)} may begin a new game, or go on with the one before it"
        return Question("end", said, entry.line, choices=tuple(choices))
    if one.points and other.points:
        taken = one if one.role == "hand" else other
        r, c = view.place(entry.row, table.players[taken.points.index(total_of(taken.points))])
        cell = f"{view.grid.tab_prefix}{letter_of(c)}{view.grid.lines[r]}"
        choices = [
            view.row_choice("It was scored as it is written", "hand", entry.row),
            Choice("It is a moon, and was awarded", "cell", f"{cell}=moon"),
        ][:: 1 if one is taken else -1]
        said = f"{_quoted(table, entry)} may be a moon, written as the points were taken"
    else:
        where = f"{view.row_noun.title()} {view.row_label(entry.row)}"
        roles = [_ROLES[step.role] for step in (one, other)]
        choices = [view.row_choice(f"{where} is {what}", role, entry.row) for what, role in roles]
        said = f"{_quoted(table, entry)} may be {roles[0][0]}, or {roles[1][0]}"
    return Question("score", said, entry.line, choices=tuple(choices))


def _if_unread(
    table: ScoreBlock, kept: Kept, steps: list[RowRole], at: int, scored: list[int]
) -> Iterator[SheetDoubt]:
    """A row of numbers that was left out, if it stands among the hands or is nearly one."""
    entry, tally = steps[at].entry, kept.tallies[0]
    values = tuple(cell.value for cell in entry.cells)
    is_replayed = entry.number is not None and any(
        step.points and step.entry.number == entry.number for step in steps[max(0, at - 1) : at + 2]
    )
    is_harmless = not tally.differing and entry.says in ("statistics", "cancelled")
    if is_replayed or is_harmless or not any(values) or values == tally.grand:
        if entry.says == "cancelled" or is_replayed:
            table.view.grid.notes.append(f"{_quoted(table, entry)} is left out, as cancelled")
        return
    is_among = scored[0] < at < scored[-1]
    is_nearly = abs(total_of(values) - kept.rows.scoring.whole) <= _NEARLY_A_HAND
    may_spoil_totals = _is_counted(kept, values, at < scored[0])
    if is_among or is_nearly or may_spoil_totals or entry.says == "sums" or entry.shape != "odd":
        if sum(filter(None, values)) <= len(values) * (len(values) + 1) / 2 and at > scored[-1]:
            return  # The players' places.
        choices = tuple(
            table.view.row_choice(f"It is {what}", role, entry.row)
            for what, role in map(_ROLES.__getitem__, ("aside", "hand", "totals"))
        )
        said = f"{_quoted(table, entry)} has a number for each player, and was not read"
        yield doubt(said, entry.line, choices, may_spoil_totals)


def _is_counted(kept: Kept, values: Partial, is_first: bool) -> bool:
    """Whether the totals take in a row that was left out, such as a penalty or a head start."""
    tally = kept.tallies[0]
    if kept.rows.style.kind == "totals":
        first, miss = total_of(kept.hands[0]), kept.rows.scoring.miss
        return is_first and miss(first) > 0 and not miss(first - total_of(values))
    out_by = less(tally.running, tally.sums)
    return any(n and out and abs(n) == abs(out) for n, out in zip(values, out_by, strict=True))


def _if_teams(kept: Kept, options: ReadOptions) -> Iterator[SheetDoubt]:
    rows = [cast(Row, row) for row in kept.hands if len(row) == 2 and None not in row]
    is_open = not (kept.teams or options.reading or "teams" in (options.rules or ""))
    for as_teams in scorings(2, options.rules, teams=True)[:1] if rows and is_open else ():
        if sum(map(as_teams.allows, rows)) > sum(map(kept.rows.own.allows, rows)):
            choices = readings_to_choose("Each column is one player's", "Each column is a team's")
            said = "the two columns add up as two teams would"
            yield doubt(said, kept.rows.entries[0].line, choices)


def about_a_table(reading: TableReading) -> Iterator[SheetDoubt]:
    """Also notes what was left out for a good reason."""
    table, view = reading.table, reading.table.view
    yield from table.doubts
    if view.struck:
        struck = ", ".join(map(view.row_label, view.struck[:20]))
        view.grid.notes.append(f"{view.row_noun} {struck} is struck out, and left out")
        view.struck = []
    for c, heading in table.spare.items():
        noun, label = view.column_noun, view.column_label(c)
        where = f"{noun} {label}" + (f" ({excerpt(heading)})" if heading else "")
        spoils = _may_explain_a_slip(reading, c)
        is_among = table.players[0] < c < table.players[-1]
        if spoils or is_among or len(table.spare) >= len(table.players):
            choices = (
                view.column_choice("It is nobody's score", "ignore", c),
                view.column_choice("It is a player's", "player", c),
            )
            said = f"{where} may hold somebody's scores, and was not read"
            yield doubt(said, table.runs[0].line, choices, spoils)
        elif not words.heads_an_aside(heading):
            said = f"{where} is not taken for a player, as the hands add up without it"
            view.grid.notes.append(advised(said, f"; --{noun} player={label} changes that"))
    yield from _garbled(reading)


def _may_explain_a_slip(reading: TableReading, c: int) -> bool:
    """Whether the column's numbers are what the hands or the totals are out by."""
    rows = reading.table.view.rows
    for kept in reading.kept:
        tally, miss = kept.tallies[0], kept.rows.scoring.miss
        hands = [
            (total_of(s.points), rows[s.entry.row][c].value or 0) for s in tally.steps if s.points
        ]
        mended = sum(
            miss(total) > 0 and 0 in (miss(total + n), miss(total - n)) for total, n in hands
        )
        is_lacking = tally.wrong > 1 and not any(n for _, n in hands)
        is_sparse = 2 * sum(n != 0 for _, n in hands) <= len(hands)
        if 2 * mended > tally.wrong > 1 or (
            is_sparse and (mended or tally.differing or is_lacking)
        ):
            return True
    return False


def _garbled(reading: TableReading) -> Iterator[SheetDoubt]:
    """Rows of figures under the players that are no whole numbers. They may be hands."""
    table, view = reading.table, reading.table.view
    rows = {entry.row for run in table.runs for entry in run.entries}
    hands = [entry.row for run in table.runs for entry in run.hands]
    for r in range(min(hands), max(hands) + 2) if hands and not table.is_long else ():
        if r in rows or r not in table.body or view.place(r, table.players[0]) in view.grid.used:
            continue
        cells = [view.rows[r][c] for c in table.players]
        figures = sum(not cell.is_score and any(map(str.isdigit, cell.text)) for cell in cells)
        is_labelled = any(cell.kind is Kind.WORDS for cell in view.rows[r][: table.players[0]])
        is_a_footer = r > max(hands) and (
            is_labelled or not reading.kept[-1].tallies[0].steps[-1].points
        )
        if 2 * figures > len(cells) and not is_a_footer:
            said = f"{view.row_noun} {view.row_label(r)} has figures that are not whole numbers"
            choices = (view.row_choice("It is no part of the game", "ignore", r),)
            line = view.line(r, table.players[0])
            yield doubt(said, line, choices, False)


def about_a_layout(
    layout: Layout, games: list[TableReading], options: ReadOptions
) -> Iterator[SheetDoubt]:
    """Numbers that were taken for no game may be more hands of one that they stand by."""
    yield from layout.doubts
    unread = [other for other in layout.others if all(other is not game for game in games)]
    for other in unread if not options.reading else ():
        table, entry = other.table, next(iter(other.table.runs[0].entries), None)
        may_go_on = any(_stands_by(table, game.table) for game in games)
        if entry and may_go_on and not entry.label and not other.lists_final_scores:
            choices = readings_to_choose("They are no part of a game")
            said = f"the numbers from {_quoted(table, entry)} may be hands, and were not read"
            yield doubt(said, entry.line, choices, False)


def _stands_by(table: ScoreBlock, game: ScoreBlock) -> bool:
    """Under the game's own columns, or beside its rows with as many columns and no names."""
    is_beside = table.body == game.body and len(table.players) >= len(game.players)
    is_near = table.players == game.players or (is_beside and not table.has_names)
    return table.view is game.view and not game.is_long and is_near
