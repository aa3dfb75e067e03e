"""A sheet's game as events, with a sentence for each choice that was made in reading it."""

from collections.abc import Iterator
from datetime import date

from hearts_events.advice import Message, advised, changeable
from hearts_events.events import observations as ev
from hearts_events.events.rule_sources import FormatRules
from hearts_events.game.passing import can_pass, receivers
from hearts_events.reading.base import Draft, ReadOptions
from hearts_events.reading.dates import dates_in, spelled_out
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.arithmetic import TEAMS, plays_in_teams
from hearts_events.reading.guessing.score_sheet.cells import Kind, cell_of
from hearts_events.reading.guessing.score_sheet.entries import Entry, Run, Style
from hearts_events.reading.guessing.score_sheet.rows import RowRole
from hearts_events.rules.options import OPTIONS
from hearts_events.wording import excerpt, from_spreadsheet, listing, number_ranges, numbers

_USUAL_TARGET = 100
_MOONS_TOLD = 3


def draft_of(
    game: Run,
    steps: list[RowRole],
    style: Style,
    teams: bool,
    day_first: bool | None,
    options: ReadOptions,
) -> Draft:
    """The one builder. `steps` are one game's rows, each with its role."""
    players = _seats(game.players) if teams else game.players
    hands = [step for step in steps if step.points]
    written = next((hand.entry.date for hand in hands if hand.entry.date), game.date)
    played_on, doubt = _date(written, day_first)
    names = tuple(map(from_spreadsheet, players))
    start = ev.GameStarted(players=names, title=game.title, played_on=played_on)
    draft = Draft(start, game.line, notes=[*_notes(steps, style, options), *game.notes, *doubt])
    _imply_rules(draft, game, style, teams, options.rules)
    first = hands[0].entry.number
    last = first - 1 if first is not None and (first == 0 or hands[0].begins) else 0
    above = steps.index(hands[0])  # Totals above the hands are those of the whole game.
    said = None
    for step in [*steps[above:], *steps[:above]]:
        entry = step.entry
        if step.points:
            draft.begin_hand(0 if entry.number is None else entry.number - last - 1, entry.line)
            last, said = last + 1 if entry.number is None else entry.number, None
            _add_hand(draft, step, style)
        if step.totals and step.totals != said and not (step.points and entry.problem):
            _add_totals(draft, step)
            said = step.totals
    if game.winners:
        line, named = game.winners
        sides = {seat % len(game.players) for seat in words.named_in(named, players)}
        sides |= set(words.named_in(named, game.players))
        winners = [seat for seat in range(len(players)) if seat % len(game.players) in sides]
        draft.add(ev.EndReported(winners=tuple(winners)), line)
    return draft


def _seats(teams: list[str]) -> list[str]:
    """Partners sit opposite each other."""
    pairs = [words.partners_in(team) or [f"{team} 1", f"{team} 2"] for team in teams]
    return [pair[n] for n in (0, 1) for pair in pairs]


def _date(written: str, day_first: bool | None) -> tuple[date | None, list[Message]]:
    match dates_in(written):
        case (only,):
            return only, []
        case (one, other) if day_first is None:
            either = f"{spelled_out(one)} or {spelled_out(other)}"
            said = f"the game has no date, as {excerpt(written)} may be {either}"
            remedy = f"write it as {one.isoformat()}"
            return None, [advised(f"{said}; {remedy}", ", in the sheet or with --cell")]
        case (one, other):
            return one if day_first else other, []
    return None, []


def _imply_rules(draft: Draft, game: Run, style: Style, teams: bool, user: str | None) -> None:
    settings = {}
    if teams and not plays_in_teams(len(game.players), user):
        settings["teams"] = draft.needs = TEAMS
    if teams:
        draft.notes.append(
            f"each column is a team's, so the seats are {listing(draft.start.players)}"
        )
    if style.down_from not in (None, 0, _USUAL_TARGET):
        settings["target"] = f"target={style.down_from}"
    if settings:
        unlogged = tuple(name for name in OPTIONS if name not in settings)
        draft.implied = FormatRules(",".join(settings.values()), unlogged)


def _notes(steps: list[RowRole], style: Style, options: ReadOptions) -> Iterator[Message]:
    if not options.scores:
        turned = "" if style.down_from is None else ", and turned into penalty points"
        other = "totals" if style.word == "points" else "points"
        yield changeable(f"read as {style.described}{turned}", scores=other)
    if style.reverse:
        yield changeable("the newest hand comes first", layout="oldest-first")
    hands = enumerate((step for step in steps if step.points), start=1)
    for number, hand in [(n, hand) for n, hand in hands if hand.role == "moon"][:_MOONS_TOLD]:
        entry = hand.entry
        is_marked = entry.says_moon or any(cell.marks_a_moon for cell in entry.cells)
        why = "is marked as a moon" if is_marked else "is a moon, as the totals show"
        yield f"hand {entry.number or number} {why}, and read as {numbers(hand.points)}"
    cells = ((step.entry.line, [*step.entry.cells, *(step.entry.totals or ())]) for step in steps)
    lines = [line for line, row in cells if any(cell.kind is Kind.FORMULA for cell in row)]
    if lines:
        yield (
            f"formulas with no saved value were not checked (row {number_ranges(lines)[:200]}); "
            "open the sheet in a spreadsheet program and save it again"
        )


def _add_hand(draft: Draft, hand: RowRole, style: Style) -> None:
    entry = hand.entry
    if entry.problem:
        draft.unreadable(entry.text, entry.problem, entry.line)
    else:
        _add_passes(draft, entry)
        draft.add(ev.ScoreReported.model_validate({style.kind: hand.written}), entry.line)


def _add_totals(draft: Draft, step: RowRole) -> None:
    entry = step.entry
    cells = entry.totals if step.points and entry.totals else entry.cells
    if not all(cell.is_score for cell in cells):
        text = ", ".join(cell.text for cell in cells)
        draft.unreadable(text, "a total is not a whole number", entry.line)
    elif step.totals and any(total is not None for total in step.totals):
        draft.add(ev.ScoreReported(totals=step.totals), entry.line)


def _add_passes(draft: Draft, entry: Entry) -> None:
    seats, passes = len(draft.start.players), entry.passes
    if not passes and not cell_of(entry.direction).is_nothing:
        direction = words.direction_in(entry.direction)
        if direction is None or not can_pass(direction, seats):
            why = f"{excerpt(entry.direction)} is not a direction in which {seats} players can pass"
            draft.unreadable(entry.direction, why, entry.line)
            return
        passes = [
            (seat, to)
            for seat in range(seats)
            for to in receivers(direction, seat, seats) or [seat]
        ]
    for seat, to in passes:
        draft.add(ev.CardsPassed(seat=seat, to=to, cards=() if seat == to else None), entry.line)
