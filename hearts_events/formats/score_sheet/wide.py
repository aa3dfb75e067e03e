"""Sheets with a column for each player and a row for each hand."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.formats.files.tables import Row, Sheet
from hearts_events.formats.score_sheet import cells as cell
from hearts_events.formats.score_sheet.cells import SheetGame, SheetHand, folded, number_in
from hearts_events.wording import excerpt

_SUMS = re.compile(
    r"(grand |running |sub ?|final )?(totals?|sums?|final|scores?|result|gesamt|summe)\b"
)
_STATISTICS = re.compile(r"(average|avg|mean|rank|place|position|min|max)\b")
_TITLE = re.compile(r"(game|match|table)\b")


class Columns(NamedTuple):
    players: dict[int, str]
    totals: list[int]
    roles: dict[str, int]


def games_in(sheet: Sheet) -> Iterator[SheetGame]:
    rows = _turned(sheet.rows)
    filled = [n for n, row in enumerate(rows) if row.cells]
    headers = [n for n, after in pairwise(filled) if _is_header(rows[n], rows[after])]
    if not headers:
        start = next((n for n in filled if _numbers_in(rows[n]) >= 2), None)
        if start is None:
            return
        rows.insert(start, Row(rows[start].line, []))
        headers = [start]
    game: SheetGame | None = None
    for top, bottom in zip(headers, [*headers[1:], len(rows)], strict=True):
        body = rows[top + 1 : bottom]
        columns = _columns(rows[top], body)
        if len(columns.players) < 2:
            continue
        title = _title_above(rows, top) or sheet.name
        first = next((n for row in body if (n := _hand_number(row, columns)) is not None), None)
        names = list(columns.players.values())
        # A header is repeated at the top of each printed page.
        if not (game and game.players == names and first and first > 1):
            yield from [game] if game else []
            game = SheetGame(rows[top].line, names, title)
        *done, game = _read_body(game, body, columns)
        yield from done
    yield from [game] if game else []


def _turned(rows: list[Row]) -> list[Row]:
    """A sheet with a row for each player, turned on its side."""
    for at, row in enumerate(rows[:20]):
        numbers = [
            cell.hand_number(text) for text in row.cells[1:] if not _SUMS.match(folded(text))
        ]
        players = [other.cells for other in rows[at + 1 :] if other.cells]
        counts_hands = len(numbers) >= 2 and numbers == list(range(1, len(numbers) + 1))
        named = not any(cell.is_score(cells[0]) or cell.hand_number(cells[0]) for cells in players)
        if counts_hands and named and 2 <= len(players) <= limits.PLAYERS + 1:
            columns = zip_longest(["Hand", *row.cells[1:]], *players, fillvalue="")
            return [*rows[:at], *(Row(row.line, list(column)) for column in columns)]
    return list(rows)


def _numbers_in(row: Row) -> int:
    return sum(number_in(text) is not None for text in row.cells)


def _is_header(row: Row, below: Row) -> bool:
    pairs = zip_longest(row.cells, below.cells, fillvalue="")
    names = [(name, under) for name, under in pairs if not cell.is_score(name)]
    if _numbers_in(row) or _winner_text(row) is not None:
        # Players may be known by number, beside a column that is plainly a heading.
        return cell.role_of(row.cells[0]) == "hand" and _numbers_in(row) >= 2
    return (
        len(names) >= 2
        and sum(cell.is_score(under) for _, under in names) >= 2
        and bool(_numbers_in(below))
    )


def _columns(header: Row, body: list[Row]) -> Columns:
    data = [row.cells for row in body if _numbers_in(row)]
    width = max(map(len, [header.cells, *data]))
    players: dict[int, str] = {}
    blank: dict[int, str] = {}
    totals: list[int] = []
    roles: dict[str, int] = {}
    for at in range(width):
        heading = _at(header.cells, at)
        role = cell.role_of(heading)
        values = [text for cells in data if (text := _at(cells, at))]
        numeric = 2 * sum(map(cell.is_score, values)) > len(values)
        counted = [n for text in values if (n := cell.hand_number(text)) is not None]
        counts_up = (
            len(counted) >= 3
            and counted[:3] == [1, 2, 3]
            and all(b in (a + 1, 1) for a, b in pairwise(counted))
        )
        unlabelled = header.cells and not heading
        if (
            not players
            and "hand" not in roles
            and not role
            and counted
            and (counts_up or unlabelled)
        ):
            roles["hand"] = at
        elif values and all(map(cell.direction_in, values)) and not role:
            roles.setdefault("direction", at)
        elif role in ("totals", "score") or (
            not role and re.search(r"\b(total|running)\b", folded(heading))
        ):
            totals += [at] if numeric else []
        elif role:
            roles.setdefault(role, at)
        elif numeric and not unlabelled:
            players[at] = heading or f"Player {len(players) + 1}"
        elif heading and not values:
            blank[at] = heading
    # Somebody who has yet to score has an empty column, and so has an unused one.
    for at, heading in blank.items():
        if len(players) < 4 or min(players) < at < max(players):
            players[at] = heading
    if not players.keys() - blank.keys():
        players, totals = {at: header.cells[at] for at in totals}, []
    if len(players) > limits.PLAYERS:
        raise FormatError(
            f"line {header.line}: {len(players):,} players; the limit is {limits.PLAYERS}"
        )
    return Columns(
        dict(sorted(players.items())), totals if len(totals) == len(players) else [], roles
    )


def _at(cells: list[str], at: int | None) -> str:
    return cells[at] if at is not None and at < len(cells) else ""


def _hand_number(row: Row, columns: Columns) -> int | None:
    return cell.hand_number(_at(row.cells, columns.roles.get("hand")))


def _title_above(rows: list[Row], top: int) -> str | None:
    above = next((row for row in reversed(rows[max(0, top - 4) : top]) if row.cells), None)
    if above is None or _numbers_in(above) >= 2 or _winner_text(above) is not None:
        return None
    return " ".join(filter(None, above.cells))


def _winner_text(row: Row) -> str | None:
    match = re.match(r"winners?\b\W*(.*)", folded(" ".join(row.cells)))
    return match[1] if match else None


def _read_body(game: SheetGame, body: list[Row], columns: Columns) -> Iterator[SheetGame]:
    """The last game given is still open."""
    label = title = None
    a_break = False
    for row in body:
        scores = [_at(row.cells, at) for at in columns.players]
        others = [
            folded(text) for at, text in enumerate(row.cells) if at not in columns.players and text
        ]
        number = _hand_number(row, columns)
        tag = others[0] if others and number is None else ""
        has_numbers = any(number_in(text) is not None for text in scores)
        if (named := _winner_text(row)) is not None:
            found = [
                s
                for s, name in enumerate(game.players)
                if re.search(rf"(?<!\w){re.escape(folded(name))}(?!\w)", named)
            ]
            game.winners = (row.line, found) if found else None
            a_break = True
        elif _STATISTICS.match(tag):
            continue
        elif not has_numbers and (number is None or not any(scores)):
            text = " ".join(filter(None, row.cells))
            title = text if _TITLE.match(folded(text)) else title
            a_break = a_break or number is None
        elif game.hands and _SUMS.match(tag):
            game.hands[-1].totals, game.hands[-1].totals_line = scores, row.line
            a_break = True
        else:
            new_label = _at(row.cells, columns.roles.get("game")) or label
            last = game.hands[-1].number if game.hands else None
            restarts = number is not None and last is not None and number <= min(1, last)
            if game.hands and (title or restarts or game.winners or new_label != label):
                yield game
                game = SheetGame(row.line, game.players)
            if not game.hands:
                game.title = title or (f"Game {new_label}" if new_label else game.title)
            game.hands.append(_hand(row, scores, number, columns, a_break))
            label, title, a_break = new_label, None, False
    yield game


def _hand(
    row: Row, scores: list[str], number: int | None, columns: Columns, a_break: bool
) -> SheetHand:
    hand = SheetHand(row.line, scores, number, after_a_break=a_break)
    hand.direction = _at(row.cells, columns.roles.get("direction"))
    if columns.totals:
        hand.totals = [_at(row.cells, at) for at in columns.totals]
    if bad := [text for text in scores if not cell.is_score(text)]:
        hand.unreadable = (", ".join(row.cells), f"{excerpt(bad[0])} is not a whole number")
    return hand
