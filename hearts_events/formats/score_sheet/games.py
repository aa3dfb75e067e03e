"""From a file's grids to its games, each read in the style that its numbers show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.advice import advised, changeable
from hearts_events.events.questions import Choice, Question
from hearts_events.formats.base import Draft, ReadOptions
from hearts_events.formats.dates import day_comes_first
from hearts_events.formats.score_sheet import wide, words
from hearts_events.formats.score_sheet.arithmetic import (
    TEAMS,
    Scoring,
    fit_of,
    plays_in_teams,
    scorings,
)
from hearts_events.formats.score_sheet.asking import Doubt
from hearts_events.formats.score_sheet.boundaries import parted
from hearts_events.formats.score_sheet.drafts import draft_of
from hearts_events.formats.score_sheet.entries import Entry, SheetGame
from hearts_events.formats.score_sheet.hands import Style, Tally
from hearts_events.formats.score_sheet.layouts import Layout
from hearts_events.formats.score_sheet.styles import Told, in_order, never_falls, tell_style
from hearts_events.formats.score_sheet.tables import (
    Table,
    refuse_final_scores,
    refuse_too_many_players,
)


class _Found(NamedTuple):
    game: SheetGame
    among: Sequence[Scoring]
    teams: bool
    told: Told


def drafts_of(
    layouts: list[Layout], options: ReadOptions, doubts: list[tuple[Doubt, list[Draft]]]
) -> list[Draft]:
    """Also marks the cells that were used, in each layout's grid."""
    written: list[tuple[Table, Entry]] = []
    found = [each for layout in layouts for each in _games(layout, options, written)]
    lean = sum(each.told.lean for each in found)
    dates = {entry.date for each in found for entry in each.game.entries}
    day_first = day_comes_first(dates | {each.game.date for each in found})
    drafts = []
    earlier: dict[tuple[str, ...], list[int]] = {}
    for game, among, teams, told in found:
        style, rival = _settled(game, among, told, lean)
        entries = in_order(game.entries, style.reverse)
        tally = Tally(entries, style, among)
        if grand := _grand_total(game, tally, earlier):
            entries = [entry for entry in entries if entry is not grand]
            tally = Tally(entries, style, among)
        for entry, fate in zip(entries, tally.fates, strict=True):
            entry.fate = fate
        if tally.hands:
            draft = draft_of(game, tally, teams, day_first, options)
            if not options.scores:
                draft.notes.insert(0, _about(style, rival if tally.hands[1:] else None))
            draft.notes += _doubts(game, tally, among, teams, options)
            drafts.append(draft)
            doubts += ((doubt, [draft]) for doubt in game.doubts)
            if rival and tally.hands[1:] and not options.scores:
                doubts.append((_either(style, rival, game.line), [draft]))
    for table, entry in written:
        wide.mark_entry(table, entry)
    return drafts


def _grand_total(
    game: SheetGame, tally: Tally, earlier: dict[tuple[str, ...], list[int]]
) -> Entry | None:
    """A last row that sums all of these players' games. `earlier` is brought up to date."""
    before = earlier.get(tuple(game.players), [0] * len(game.players))
    columns = zip(before, *(hand.points for hand in tally.hands), strict=True)
    sums = earlier[tuple(game.players)] = [sum(filter(None, column)) for column in columns]
    last = game.entries[-1]
    is_grand = any(before) and [tally.style.penalty(cell.value) for cell in last.cells] == sums
    return last if is_grand and last.number is None else None


def _games(
    layout: Layout, options: ReadOptions, written: list[tuple[Table, Entry]]
) -> Iterator[_Found]:
    games: list[SheetGame] = []
    if layout.listed:
        games = layout.listed.games
        layout.grid.used, layout.grid.is_long = layout.listed.used, True
    for table in layout.tables:
        refuse_too_many_players(table)
        if not options.scores:
            refuse_final_scores(table)
        before = games[-1] if games else None
        known = len(before.entries) if before else 0
        for game in wide.games_in(table, before):
            written += ((table, entry) for entry in game.entries[known * (game is before) :])
            games += [] if game is before else [game]
    order = next((w == "newest-first" for w in options.layout if w.endswith("first")), None)
    noun = "column" if layout.grid.hands_across else "row"
    for game in filter(lambda game: game.entries, games):
        teams = _is_of_teams(game, options, order)
        among = scorings(len(game.players), options.rules, teams)
        told = tell_style(game, among, options.scores, order)
        parts = list(parted(game, told.style, among, noun))
        for part in parts:
            own = told if len(parts) == 1 else tell_style(part, among, options.scores, order)
            yield _Found(part, among, teams, own)


def _is_of_teams(game: SheetGame, options: ReadOptions, order: bool | None) -> bool:
    if plays_in_teams(len(game.players), options.rules):
        return True
    if "teams" in (options.rules or "") or not all(map(words.names_a_team, game.players)):
        return False
    return _fits_teams(game, options, order)


def _fits_teams(game: SheetGame, options: ReadOptions, order: bool | None) -> bool:
    among = scorings(len(game.players), options.rules, teams=True)
    style = tell_style(game, among, options.scores, order).style
    hands = Tally(in_order(game.entries, style.reverse)[:60], style, among).hands
    return fit_of([row for hand in hands if (row := hand.whole)], among).is_telling


def _settled(
    game: SheetGame, among: Sequence[Scoring], told: Told, lean: int
) -> tuple[Style, Style | None]:
    """A game that cannot tell points from totals by itself is read like the rest of its file."""
    style, rival = told.style, told.rival
    if rival is None or rival != style._replace(kind="totals"):
        return style, rival
    if kind := game.reading or ("totals" if lean > 0 else "points" if lean < 0 else None):
        return style._replace(kind=kind), None
    return (rival, style) if never_falls(game, among) else (style, rival)


def _in_words(style: Style) -> tuple[str, str]:
    """What the style is, and the word for it in --scores."""
    if style.down_from is None:
        return "each hand's points" if style.kind == "points" else "running totals", style.kind
    if style.kind == "points":
        return "each hand's points, written negative", "negative"
    return f"totals that count down from {style.down_from}", "countdown"


def _either(style: Style, rival: Style, line: int) -> Doubt:
    said, words = zip(*map(_in_words, (style, rival)), strict=True)
    choices = tuple(Choice(a.capitalize(), "scores", b) for a, b in zip(said, words, strict=True))
    text = f"the numbers may be {said[0]}, but {said[1]} fit as well"
    return Doubt(Question("score", text, line, choices=choices))


def _about(style: Style, rival: Style | None) -> str:
    said = f"read as {_in_words(style)[0]}"
    if style.down_from is not None:
        said += ", and turned into penalty points"
    other = rival or Style("points" if style.kind == "totals" or style.down_from == 0 else "totals")
    remedy = {"scores": _in_words(other)[1]}
    if rival and rival.reverse != style.reverse:
        remedy["layout"] = "newest-first" if rival.reverse else "oldest-first"
    doubt = f", but {_in_words(rival)[0]} fit as well" if rival else ""
    return changeable(said + doubt, **remedy)


def _doubts(
    game: SheetGame, tally: Tally, among: Sequence[Scoring], teams: bool, options: ReadOptions
) -> Iterator[str]:
    rows = [row for hand in tally.hands if (row := hand.whole)]
    if len(game.players) == 2 and not teams and "teams" not in (options.rules or ""):
        as_teams = fit_of(rows[:60], scorings(2, options.rules, teams=True))
        if as_teams.is_telling and as_teams.possible > fit_of(rows[:60], among[:1]).possible:
            said = "the two columns add up as two teams would"
            yield advised(said, "; {flags} reads them so", rules=TEAMS)
    is_unordered = tally.style.kind == "points" and not options.layout
    is_unordered &= not any(hand.entry.number or hand.entry.totals for hand in tally.hands)
    target = among[0].rules.target if among else None
    if is_unordered and target and rows[1:]:
        but_last, but_first = (max(map(sum, zip(*r, strict=True))) for r in (rows[:-1], rows[1:]))
        if but_first < target <= but_last:
            said = "play goes on after the game is over, unless the newest hand comes first"
            yield advised(said, "; {flags} reads it so", layout="newest-first")
