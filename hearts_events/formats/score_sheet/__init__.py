"""Scores with no cards: CSV, TSV, xlsx or pasted text, wide or long."""

from collections.abc import Iterator
from dataclasses import replace

from hearts_events import limits
from hearts_events.errors import past_limit
from hearts_events.events import observations as ev
from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.formats.files.tables import Sheet, peek, read_sheets
from hearts_events.formats.score_sheet import long, readings, wide
from hearts_events.formats.score_sheet.cells import SheetGame, SheetHand, direction_in, is_nothing
from hearts_events.formats.score_sheet.cells import is_score as is_score_cell
from hearts_events.game.core.ending import reaches_target
from hearts_events.game.passing import receiver
from hearts_events.rules.cards import find_card
from hearts_events.wording import excerpt

_AS_WORDS = {"points": "each hand's points", "totals": "running totals"}


def _sheet_games(sheets: list[Sheet], options: ReadOptions) -> Iterator[SheetGame]:
    for sheet in sheets:
        header = long.find_header(sheet, dict(options.columns))
        games = long.games_in(sheet, *header) if header and "hand" in header[1] else None
        found = list(games or wide.games_in(sheet)) or list(
            long.games_in(sheet, *header) if header else ()
        )
        for game in found:
            if game.hands[1:] and _is_the_start(game.hands[0]):
                del game.hands[0]
            yield from _parted_at_breaks(game, options) if game.hands else ()


def _is_the_start(row: SheetHand) -> bool:
    """Running totals often begin with a row of zeros, which is no hand."""
    return not (row.number or row.unreadable) and set(readings.values(row.cells)) == {0}


def _detect(document: Document, head: str) -> bool:
    """Any table of numbers has the shape of a sheet, so some row must look like Hearts."""
    sheets = peek(document, head)
    headers = [long.find_header(sheet, {}) for sheet in sheets]
    if any(header and "hand" in header[1] for header in headers):
        return True  # A long sheet's first rows need not hold one whole hand.
    if any(map(_lists_cards, sheets)):
        return False
    names_hands = any(
        text.lower() in ("hand", "deal") for s in sheets for row in s.rows for text in row.cells
    )
    for game in _sheet_games(sheets, ReadOptions()):
        if len(game.players) > limits.PLAYERS:
            continue
        if names_hands and all(hand.number is not None for hand in game.hands[:2]):
            return True
        candidates = readings.likely_rules(len(game.players), None)
        for reading in readings.READINGS:
            sums = [sum(row) for row in readings.rows_as(reading, game.hands)]
            possible = readings.possible_rows(reading, game.hands, candidates)
            whole = sum(total > 0 and total % 26 == 0 for total in sums)
            # Small random numbers often come near 26, but not in row after row.
            near = sum(abs(total - 26) <= 4 for total in sums) if len(sums) < 6 else 0
            if any(share and 4 * share >= len(sums) for share in (possible, whole, near)):
                return True
    return False


def _lists_cards(sheet: Sheet) -> bool:
    """A column of notes may name who took the queen, but not so many cards as plays do."""
    return len({find_card(text) for row in sheet.rows for text in row.cells} - {None}) > 7


def _parted_at_breaks(game: SheetGame, options: ReadOptions) -> Iterator[SheetGame]:
    """With no hand numbers, a blank row begins a new game only if the last one could be over."""
    candidates = readings.likely_rules(len(game.players), options.rules)
    start = 0
    for at, hand in enumerate(game.hands):
        if hand.after_a_break and hand.number is None and at > start and candidates:
            so_far = game.hands[start:at]
            as_totals = readings.lean(so_far, candidates) > 0
            rows = readings.rows_as("totals" if as_totals else "points", so_far)
            totals = [sum(column) for column in zip(*rows, strict=True)]
            fell = as_totals and 2 * sum(n or 0 for n in readings.values(hand.cells)) < sum(totals)
            if fell or reaches_target(candidates[0].table, max(totals, default=0)):
                yield replace(game, hands=so_far, winners=None)
                game, start = replace(game, line=hand.line, title=None), at
    yield replace(game, hands=game.hands[start:])


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    sheets = read_sheets(document)
    if sum(len(sheet.rows) for sheet in sheets) > limits.ROWS_IN_A_SHEET:
        raise past_limit("has", limits.ROWS_IN_A_SHEET, "rows of scores", "; split it")
    games = list(_sheet_games(sheets, options))
    leans = [
        readings.lean(g.hands, readings.likely_rules(len(g.players), options.rules)) for g in games
    ]
    for game, lean in zip(games, leans, strict=True):
        # A game that cannot tell by itself is read like the rest of its file.
        reading = options.scores or _by_lean(lean) or game.reading or _by_lean(sum(leans))
        draft = Draft(ev.GameStarted(players=tuple(game.players), title=game.title), game.line)
        chosen = reading or ("totals" if readings.never_falls(game.hands) else "points")
        other = "points" if chosen == "totals" else "totals"
        draft.notes += game.notes
        if not options.scores:
            doubt = (
                f", but {_AS_WORDS[other]} fit as well" if not reading and game.hands[1:] else ""
            )
            draft.notes.append(f"read as {_AS_WORDS[chosen]}{doubt}; --scores {other} changes that")
        _add_hands(draft, game, chosen)
        yield draft


def _by_lean(lean: int) -> str | None:
    return "totals" if lean > 0 else "points" if lean < 0 else None


def _add_hands(draft: Draft, game: SheetGame, reading: str) -> None:
    _note_a_bare_totals_row(game, reading)
    before: list[int | None] = [0] * len(game.players)
    last = -1 if game.hands[0].number == 0 else 0
    for hand in game.hands:
        skipped = (hand.number or 0) - last - 1 if hand.number is not None else 0
        last = last + 1 if hand.number is None else hand.number
        draft.begin_hand(skipped, hand.line)
        if hand.unreadable:
            draft.unreadable(*hand.unreadable, hand.line)
            before = [None] * len(before)
            continue
        _add_passes(draft, hand)
        row = readings.values(hand.cells, before if reading == "totals" else None)
        before = row
        draft.add(ev.ScoreReported.model_validate({reading: row}), hand.line)
        if hand.totals and any(hand.totals):
            line = hand.totals_line or hand.line
            if all(map(is_score_cell, hand.totals)):
                totals = readings.values([text or "?" for text in hand.totals])
                draft.add(ev.ScoreReported(totals=tuple(totals)), line)
            else:
                draft.unreadable(", ".join(hand.totals), "a total is not a whole number", line)
    if game.winners:
        draft.add(ev.EndReported(winners=tuple(game.winners[1])), game.winners[0])


def _note_a_bare_totals_row(game: SheetGame, reading: str) -> None:
    """A last row with no label is the totals if it has no hand number, or repeats the sums."""
    *above, last = game.hands
    if len(above) < 2 or last.number is not None or last.unreadable:
        return
    rows = readings.rows_as(reading, above)
    sums = [sum(column) for column in zip(*rows, strict=True)]
    agreeing = sum(a == b for a, b in zip(readings.values(last.cells), sums, strict=False))
    unnumbered = all(hand.number is not None for hand in above) and reading == "points"
    far_too_big = sum(n or 0 for n in readings.values(last.cells)) > 0.8 * sum(sums)
    if agreeing == len(last.cells) or (
        reading == "points" and far_too_big and (unnumbered or agreeing > 1)
    ):
        above[-1].totals, above[-1].totals_line = last.cells, last.line
        game.hands.pop()


def _add_passes(draft: Draft, hand: SheetHand) -> None:
    seats, passes = len(hand.cells), hand.passes
    if not passes and not is_nothing(hand.direction):
        direction = direction_in(hand.direction)
        if direction is None or (direction == "across" and seats % 2):
            why = f"{excerpt(hand.direction)} is not a direction in which {seats} players can pass"
            draft.unreadable(hand.direction, why, hand.line)
            return
        passes = [(seat, receiver(direction, seat, seats)) for seat in range(seats)]
    for seat, to in passes:
        draft.add(ev.CardsPassed(seat=seat, to=to, cards=() if seat == to else None), hand.line)


FORMAT = Format("score-sheet", _detect, _read)
