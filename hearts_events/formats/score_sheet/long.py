"""Sheets with a row for each player in each hand, in any order."""

import re
from itertools import permutations
from typing import NamedTuple

from hearts_events import limits
from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.dates import is_a_date
from hearts_events.formats.score_sheet import words
from hearts_events.formats.score_sheet.arithmetic import Fit, fit_of, scorings
from hearts_events.formats.score_sheet.cells import UNKNOWN, Cell, cell_of, folded, hand_number
from hearts_events.formats.score_sheet.entries import Entry, SheetGame
from hearts_events.formats.score_sheet.grid import Grid, Place
from hearts_events.formats.score_sheet.hands import Style, Tally
from hearts_events.formats.sheet_edits import LONG_ROLES
from hearts_events.wording import excerpt, listing, unknown

_SCORE_ROLES = ("points", "score", "totals")
_COMPASS = {
    name: seat
    for seat, word in enumerate(("north", "east", "south", "west"))
    for name in (word, word[0])
}
_MOST_SEATS_TO_PERMUTE = 6
_GAMES_WEIGHED = 10
_MARKS = {"player": "name", "score": "points", "from": "direction", "to": "direction"}


class Record(NamedTuple):
    line: int
    fields: dict[str, str]
    date: str


class Listed(NamedTuple):
    """`used` is the part that each cell plays, if the grid is read this way."""

    games: list[SheetGame]
    fit: Fit
    has_hands: bool
    used: dict[Place, str]


def has_hands(grid: Grid) -> bool:
    header = _find_header(grid)
    return header is not None and "hand" in header[1]


def read(grid: Grid, options: ReadOptions) -> Listed | None:
    if not (header := _find_header(grid)):
        return None
    top, roles = header
    rows = [r for r in range(top + 1, len(grid.rows)) if grid.row_roles.get(r) != "ignore"]
    date = _date_column(grid, rows)
    records = _records(grid, rows, grid.rows[top], roles, date)
    by_game = _by_game(list(records.values()), grid.name)
    # An export may give both the points taken and the score, which differ in a moon.
    mains = [role for role in _SCORE_ROLES[:2] if role in roles] or ["totals"]
    sample = by_game[:_GAMES_WEIGHED]
    fits = {main: _fit([_game(*each, roles, main) for each in sample], options) for main in mains}
    main = max(mains, key=lambda role: fits[role].evidence)
    if main == "score" and "points" in roles and not _is_points(sample, roles, options):
        main = "points"
    parts = {c: _MARKS.get(role, role) for role, c in roles.items() if role in (*LONG_ROLES, main)}
    if main == "score":
        parts.pop(roles.get("points", -1), None)
    parts |= {} if date is None else {date: "date"}
    used = {(r, c): part for r in records for c, part in parts.items()}
    used |= {(top, c): "heading" for c in parts}
    games = [_game(*each, roles, main) for each in by_game]
    return Listed(games, fits[main], "hand" in roles, used)


def _find_header(grid: Grid) -> tuple[int, dict[str, int]] | None:
    for at, row in enumerate(grid.rows[:100]):
        roles: dict[str, int] = {}
        for column, cell in enumerate(row[:200]):
            if given := grid.column_roles.get(column) or grid.role_named(cell.text):
                roles[given] = column
            elif role := words.role_of(cell.text):
                roles.setdefault(role, column)
        roles.pop("ignore", None)
        is_worded = sum(bool(cell.text) for cell in row) > 1
        if is_worded and roles.keys() & {"player", "seat"} and roles.keys() & set(_SCORE_ROLES):
            # Beside a wide table, these may head a list of the players' totals.
            columns = sorted(roles[role] for role in roles if role != "other")
            below = grid.rows[at + 1 : at + 30]
            filled = [sum(bool(each[c].text) for each in below) for c in columns]
            has_gap = any(not cell.text for cell in row[columns[0] : columns[-1]])
            return None if has_gap and 0 < 1.2 * min(filled) < filled[0] else (at, roles)
    return None


def _date_column(grid: Grid, rows: list[int]) -> int | None:
    if given := [c for c, role in grid.column_roles.items() if role == "date"]:
        return given[0]
    first = next((grid.rows[r] for r in rows if any(cell.text for cell in grid.rows[r])), [])
    dated = (c for c, cell in enumerate(first) if is_a_date(cell.text))
    return next((c for c in dated if c not in grid.column_roles), None)


def _records(
    grid: Grid, rows: list[int], header: list[Cell], roles: dict[str, int], date: int | None
) -> dict[int, Record]:
    records, carried, day = {}, {"game": "", "hand": ""}, ""
    for r in rows:
        row = grid.rows[r]
        fields = {role: row[at].text for role, at in roles.items()}
        fields.setdefault("player", fields.get("seat", ""))
        if row != header and _is_a_record(row, fields):
            carried = {role: fields.get(role) or last for role, last in carried.items()}
            day = day if date is None else row[date].text or day
            records[r] = Record(grid.lines[r], fields | carried, day)
    return records


def _by_game(records: list[Record], tab: str | None) -> list[tuple[str | None, list[Record]]]:
    by_label: dict[str, list[Record]] = {}
    for record in records:
        by_label.setdefault(record.fields["game"], []).append(record)
    return [
        (f"Game {label}" if label else tab, part)
        for label in sorted(by_label, key=_naturally)
        for part in _by_date(by_label[label])
    ]


def _by_date(records: list[Record]) -> list[list[Record]]:
    """Dates part the records only if the hands are numbered afresh on each."""
    by_date: dict[str, list[Record]] = {}
    for record in records:
        by_date.setdefault(record.date[:10] if ":" in record.date else record.date, []).append(
            record
        )
    afresh = all(any(r.fields["hand"] in ("0", "1") for r in part) for part in by_date.values())
    is_whole = all(len(part) > 1 for part in by_date.values())
    return list(by_date.values()) if afresh and is_whole else [records]


def _fit(games: list[SheetGame], options: ReadOptions, kinds: str = "points totals") -> Fit:
    possible = rows = 0
    weight = 0.0
    for game in games:
        among = scorings(len(game.players), options.rules)
        tallies = (Tally(game.entries[:60], Style(kind), among) for kind in kinds.split())
        fits = (fit_of([row for h in each.hands if (row := h.whole)], among) for each in tallies)
        fit = max(fits, key=lambda fit: fit.evidence)
        possible, rows, weight = possible + fit.possible, rows + fit.rows, max(weight, fit.weight)
    return Fit(possible, rows, weight)


def _is_points(
    games: list[tuple[str | None, list[Record]]], roles: dict[str, int], options: ReadOptions
) -> bool:
    """Beside a column of points, a score may as well be the running total."""
    return _fit([_game(*each, roles, "score") for each in games], options, "points").is_telling


def _is_a_record(row: list[Cell], fields: dict[str, str]) -> bool:
    is_sum = any(
        re.match(r"(grand )?totals?\b", folded(fields.get(role, "")))
        for role in ("game", "hand", "player")
    )
    return bool(fields["player"]) and sum(bool(cell.text) for cell in row) > 1 and not is_sum


def _naturally(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"([0-9]{1,9})", folded(name))
    return [(int(part), "") if n % 2 else (-1, part) for n, part in enumerate(parts)]


def _players(records: list[Record]) -> list[str]:
    names: dict[str, str] = {}
    seats: dict[str, str] = {}
    for _, fields, _ in records:
        names.setdefault(folded(fields["player"]), fields["player"])
        seat = folded(fields.get("seat", ""))
        seats.setdefault(folded(fields["player"]), str(_COMPASS.get(seat, seat)))
    if not 2 <= len(names) <= limits.PLAYERS:
        raise FormatError(
            advised(
                f"line {records[0][0]}: a game has {len(names):,} players, "
                f"not 2 to {limits.PLAYERS}",
                "; name the columns with --column game=HEADING --column player=HEADING",
                column="",
            )
        )
    return [
        names[key] for key in sorted(names, key=lambda k: (_naturally(seats[k]), _naturally(k)))
    ]


def _game(title: str | None, records: list[Record], roles: dict[str, int], main: str) -> SheetGame:
    game = SheetGame(
        records[0][0], _players(records), title, reading=None if main == "score" else main
    )
    seats = {folded(name): seat for seat, name in enumerate(game.players)}
    hands: dict[int, Entry] = {}
    rows_seen = [0] * len(seats)
    for line, fields, date in records:
        seat = seats[folded(fields["player"])]
        rows_seen[seat] += 1
        number = hand_number(fields["hand"]) if "hand" in roles else rows_seen[seat]
        if number is None:
            raise FormatError(f"line {line}: {excerpt(fields['hand'])} is not a hand's number")
        hand = hands.setdefault(number, Entry(line, [UNKNOWN] * len(seats), number, date=date))
        cell, problem = cell_of(fields[main]), None
        if not cell.is_score:
            problem = f"{excerpt(cell.text)} is not a whole number"
        elif hand.cells[seat] not in (UNKNOWN, cell):
            problem = f"{game.players[seat]} has two different scores for this hand"
        elif hand.cells[seat] == UNKNOWN:
            problem = _note_pass(hand, seat, fields, seats)
        if problem:
            hand.line, hand.problem = line, problem
            hand.text = ", ".join(filter(None, fields.values()))
        hand.cells[seat] = cell
        if main != "totals" and "totals" in roles:
            hand.totals = hand.totals or [UNKNOWN] * len(seats)
            hand.totals[seat] = cell_of(fields["totals"])
    game.entries = [hands[number] for number in sorted(hands)]
    if "seat" not in roles:
        _doubt_the_seating(game)
    return game


def _note_pass(hand: Entry, seat: int, fields: dict[str, str], seats: dict[str, int]) -> str | None:
    hand.direction = hand.direction or fields.get("direction", "")
    role = "from" if fields.get("from") else "to"
    name = folded(fields.get(role, ""))
    if name in seats:
        hand.passes.append((seats[name], seat) if role == "from" else (seat, seats[name]))
    elif words.direction_in(name) == "hold":
        hand.passes.append((seat, seat))
    elif not cell_of(name).is_nothing:
        return unknown("player", name, seats)
    hand.passes.sort()
    return None


def _doubt_the_seating(game: SheetGame) -> None:
    """Order of name need not be the order at the table, and then the pass cannot be judged."""
    seats = len(game.players)
    due = {1: 1, 2: seats - 1}  # Left and then right begin every usual cycle.
    passes = [
        (a, b, due[hand.number])
        for hand in game.entries
        if hand.number in due
        for a, b in hand.passes
    ]
    if not passes or seats > _MOST_SEATS_TO_PERMUTE:
        return

    def agreeing(order: tuple[int, ...]) -> int:
        return sum(
            (order.index(to) - order.index(giver)) % seats == way for giver, to, way in passes
        )

    best = max(permutations(range(seats)), key=agreeing)
    if best != tuple(range(seats)):
        for hand in game.entries:
            hand.passes = []
        game.notes.append(
            "the pass column was not checked: it suggests the seating "
            f"{listing(game.players[seat] for seat in best)}, so add a seat column"
        )
