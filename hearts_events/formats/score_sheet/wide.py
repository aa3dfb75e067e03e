"""Reads down a table with a column a player, and parts it into games where the sheet says so."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from hearts_events import limits
from hearts_events.errors import past_limit
from hearts_events.formats.dates import from_a_date_column, is_a_date
from hearts_events.formats.score_sheet import words
from hearts_events.formats.score_sheet.cells import (
    BLANK,
    Cell,
    Kind,
    folded,
    hand_number,
    is_a_legend,
    says_moon,
)
from hearts_events.formats.score_sheet.entries import Entry, SheetGame
from hearts_events.formats.score_sheet.tables import Table
from hearts_events.wording import excerpt

_ROWS_TO_A_TITLE = 4
_USUAL_MOON = 26
_NO = ("", "0", "no", "n", "false", "-", "none")


def games_in(table: Table, open_game: SheetGame | None) -> list[SheetGame]:
    """`open_game` is the last of the table before. It is the first here too, if this goes on."""
    view, body = table.view, table.section.body
    filled = (r for r in body if any(view.rows[r][c].text for c in table.players))
    numbers = [n for r in filled if (n := _number(table, r)) is not None]
    steps = [b - a for a, b in pairwise(numbers)]
    falling = steps.count(-1) > steps.count(1)
    top = body.start if table.names_row is None else table.names_row
    if table.names_row is None:
        top = next((r for r in body if _has_scores(table, r)), top)
    title, date = _heading_above(table, top)
    game = SheetGame(view.line(top, table.span.start), table.names, title or view.grid.name)
    game.date, game.notes, game.newest_first = date, list(table.notes), falling
    if open_game and open_game.players == table.names and _goes_on(open_game, numbers, falling):
        game = open_game  # A header is repeated at the top of each printed page.
    games = list(_read_down(table, game, has_numbers=2 * len(numbers) >= _scored_rows(table) - 4))
    if view.turned:
        _winner_below(table, games[-1])
    _mark_header(table)
    return games


def _goes_on(game: SheetGame, numbers: list[int], falling: bool) -> bool:
    last = next((each.number for each in reversed(game.entries) if each.number is not None), 0)
    return bool(numbers) and (numbers[0] == last - 1 if falling else numbers[0] > 1)


def _scored_rows(table: Table) -> int:
    return sum(_has_scores(table, r) for r in table.section.body)


def _has_scores(table: Table, r: int) -> bool:
    row = table.view.rows[r]
    return any(row[c].is_score and not row[c].is_nothing for c in table.players)


def _field(table: Table, r: int, role: str) -> str:
    return table.view.rows[r][table.fields[role]].text if role in table.fields else ""


def _number(table: Table, r: int) -> int | None:
    text = _field(table, r, "hand")
    number = hand_number(text)
    return None if number is None or (text[0].isalpha() and words.labels_sums(text)) else number


def _texts(table: Table, r: int) -> list[str]:
    row = table.view.rows[r]
    return [row[c].text for c in table.span if c not in table.ignored]


def _mark(table: Table, r: int, columns: range | list[int], role: str) -> None:
    for c in columns:
        if c not in table.ignored:
            table.view.grid.used[table.view.place(r, c)] = role


def _read_down(table: Table, game: SheetGame, has_numbers: bool) -> Iterator[SheetGame]:
    """The last game given is still open."""
    label, title, follows, date = "", None, "", ""
    last = next((each.number for each in reversed(game.entries) if each.number is not None), None)
    unbroken = 0
    for r in table.section.body:
        given = table.view.row_roles.get(r, "")
        text = " ".join(filter(None, _texts(table, r)))
        if (named := words.winner_text(text)) is not None:
            follows = follows or "gap"
            if words.named_in(named, _every_name(table)):
                game.winners = (table.view.line(r, table.span.start), named)
                _mark(table, r, table.span, "winner")
            continue
        written = from_a_date_column(_field(table, r, "date"))
        if (entry := _entry(table, r, has_numbers)) is None:
            if is_a_date(text) and not says_moon(text):
                follows, date = "date" if text != date else "gap", text
                _mark(table, r, table.span, "date")
            if words.is_a_game_s_title(text) and not words.labels_statistics(text):
                title = text
                _mark(table, r, table.span, "title")
            elif given != "ignore" and _number(table, r) is None:
                follows = follows or "gap"
            continue
        is_hand = entry.label in ("", "hand")
        if is_hand and is_a_date(written) and _day(written) != _day(date):
            follows, date = "date", written
        new_label = (_field(table, r, "game") if is_hand else "") or label
        begins = bool(title or game.winners or (label and new_label != label)) and is_hand
        begins = begins or _restarts(last, entry.number, game.newest_first) or given == "new-game"
        if begins and given != "same-game" and _has_a_hand(game):
            yield game
            game = SheetGame(entry.line, game.players, newest_first=game.newest_first)
            last = None
        if is_hand and not _has_a_hand(game):
            game.title = title or (f"Game {new_label}" if new_label else game.title)
        entry.follows, entry.date = "" if given == "same-game" else follows, date
        game.entries.append(entry)
        unbroken = 0 if begins or follows or not is_hand else unbroken + 1
        if unbroken > 2 * limits.HANDS_IN_A_GAME:  # Every other row may be one of totals.
            raise past_limit(f"line {entry.line}: a game has", limits.HANDS_IN_A_GAME, "hands")
        last = last if entry.number is None else entry.number
        if is_hand:
            label, title, follows = new_label, None, ""
        elif entry.label == "sums":
            follows = follows or "gap"
    yield game


def _day(written: str) -> str:
    """A timestamp on each hand changes with every row."""
    return written.partition(":")[0][:-2].rstrip("T ") if ":" in written else written


def _every_name(table: Table) -> list[str]:
    partners = (words.partners_in(name) or () for name in table.names)
    return [*table.names, *(name for names in partners for name in names)]


def _has_a_hand(game: SheetGame) -> bool:
    return any(entry.label in ("", "hand") for entry in game.entries)


def _restarts(last: int | None, number: int | None, newest_first: bool) -> bool:
    if last is None or number is None:
        return False
    return last <= 1 and number > last if newest_first else number <= min(1, last)


def _entry(table: Table, r: int, has_numbers: bool) -> Entry | None:
    """None for a row with nothing that could be scores."""
    row, given = table.view.rows[r], table.view.row_roles.get(r)
    cells = _with_any_word_for_a_moon([row[c] for c in table.players])
    totals = [row[c] for c in table.totals]
    beside = [c for c in table.span if c not in (*table.players, *table.totals, *table.ignored)]
    texts = (row[c].text for c in beside if _may_label(table, c))
    labels = (text for text in texts if text not in ("", table.label_of_hands))
    label = next((text for text in labels if not (is_a_date(text) or words.direction_in(text))), "")
    entry = Entry(table.view.line(r, table.span.start), cells, _number(table, r), row=r)
    entry.totals, entry.direction = totals or None, _field(table, r, "direction")
    remarks = [row[c].text for c in (*beside, *table.players) if _is_a_remark(row[c], c in beside)]
    flags = [row[c].text for c in table.moon_flags if folded(row[c].text) not in _NO]
    entry.remark = " ".join(remarks)
    entry.says_moon = bool(flags) or any(says_moon(text) for text in remarks)
    if entry.says_moon and len(named := words.named_in(entry.remark, table.names)) == 1:
        entry.shooter = named[0]
    has_scores = _has_scores(table, r) or any(cell.value is not None for cell in totals)
    if entry.says_moon and not _has_scores(table, r) and (shooter := _shooter(entry)) is not None:
        if entry.number is None and _is_a_footnote(table, r, entry.remark):
            return None
        entry.shooter, entry.cells = shooter, [BLANK] * len(cells)
    elif not has_scores and (entry.number is None or not any(cell.text for cell in cells)):
        return None
    elif bad := [cell.text for cell in cells if not cell.is_score]:
        entry.problem = f"{excerpt(bad[0])} is not a whole number"
    entry.text = ", ".join(_texts(table, r)) if entry.problem else ""
    if given in ("hand", "totals"):
        entry.label = given
    elif entry.number is not None:
        if _repeats_the_number(table, r):
            return replace(entry, number=None, label="sums" if _says_sums(table, r) else "")
        if words.labels_sums(label) and _sums_the_hand_numbers(table, r, entry.number):
            return replace(entry, number=None, label="sums")
    elif words.labels_sums(label) or (not label and _says_sums(table, r)):
        entry.label = "sums"
    elif words.labels_statistics(label) and label not in table.names:
        return None
    elif label and not entry.says_moon and _hands_lack_labels(table, beside, has_numbers):
        entry.label = "odd"
    return entry


def _with_any_word_for_a_moon(cells: list[Cell]) -> list[Cell]:
    """Beside 26 for everyone else, a word in any language marks the shooter."""
    worded = [cell for cell in cells if cell.kind is Kind.WORDS]
    if len(worded) != 1 or len(cells) < 3 or any(map(str.isdigit, worded[0].text)):
        return cells
    if {cell.value for cell in cells if cell is not worded[0]} != {_USUAL_MOON}:
        return cells
    mark = worded[0]._replace(kind=Kind.MOON, marks_a_moon=True)
    return [mark if cell is worded[0] else cell for cell in cells]


def _is_a_footnote(table: Table, r: int, text: str) -> bool:
    """Words about a moon that explain a mark, name another hand, or stand apart at the end."""
    if is_a_legend(text) or re.search(r"\b(?:hand|round|in|on) #?\d|moons", text.casefold()):
        return True
    is_last = not any(_has_scores(table, at) for at in range(r + 1, table.section.body.stop)[:8])
    return is_last and (not _has_scores(table, r - 1) or _says_sums(table, r - 1))


def _may_label(table: Table, c: int) -> bool:
    return c < table.players[0] or c == table.fields.get("hand")


def _is_a_remark(cell: Cell, is_beside: bool) -> bool:
    return cell.kind is Kind.WORDS or (is_beside and cell.kind is Kind.MOON)


def _shooter(entry: Entry) -> int | None:
    """The one who is named, or else the one in whose column the words stand."""
    worded = [seat for seat, cell in enumerate(entry.cells) if says_moon(cell.text)]
    return worded[0] if entry.shooter is None and len(worded) == 1 else entry.shooter


def _says_sums(table: Table, r: int) -> bool:
    row = table.view.rows[r]
    worded = (c for c in table.span if row[c].kind is Kind.WORDS)
    texts = {row[c].text for c in worded if not (c in table.players and says_moon(row[c].text))}
    return any(map(words.labels_sums, texts - {table.label_of_hands}))


def _repeats_the_number(table: Table, r: int) -> bool:
    """Whether it is the second of two rows that each hand has."""
    near = [_number(table, at) if at in table.section.body else None for at in range(r - 3, r + 3)]
    far_before, before, above, own, after, far_after = near
    if above != own:
        return False
    in_pairs = (own != before == far_before is not None) or (own != after == far_after is not None)
    return in_pairs or _says_sums(table, r)


def _sums_the_hand_numbers(table: Table, r: int, number: int) -> bool:
    """A sum that is filled across a totals row adds up the hand numbers too."""
    body = table.section.body
    sides = reversed(range(body.start, r)), range(r + 1, body.stop)
    runs = (takewhile(lambda at: not _says_sums(table, at), side) for side in sides)
    return number > 1 and any(number == sum(_number(table, at) or 0 for at in run) for run in runs)


def _hands_lack_labels(table: Table, beside: list[int], has_numbers: bool) -> bool:
    if "hand" in table.fields and has_numbers:
        return True
    labels = [c for c in beside if _may_label(table, c) and c not in table.fields.values()]
    rows = [table.view.rows[r] for r in table.section.body[:12] if _has_scores(table, r)]
    return bool(labels) and 2 * sum(any(row[c].text for c in labels) for row in rows) < len(rows)


def _heading_above(table: Table, top: int) -> tuple[str | None, str]:
    """The title, and any date, in the sheet's rows just above the table."""
    view, grid = table.view, table.view.grid
    first = min([*table.players, table.fields.get("hand", table.players[0])])
    below = view.place(top, first)[0]
    whole = view.turned or table.stands_alone
    columns = range(grid.width) if whole else sorted({view.origins[c] for c in table.span})
    title, date, is_nearest = None, "", True
    for r in reversed(range(max(0, below - _ROWS_TO_A_TITLE), below)):
        places = [(r, c) for c in columns if grid.rows[r][c].text]
        text = " ".join(grid.rows[r][c].text for _, c in places)
        if not places or grid.row_roles.get(r) == "ignore":
            continue
        numbers = sum(grid.rows[r][c].value is not None for _, c in places)
        if numbers > max(1, len(places) / 3) or words.winner_text(text) is not None:
            break
        if is_nearest and numbers < 2:
            title = text
            grid.used.update(dict.fromkeys(places, "title"))
        is_nearest = False
        if not date and is_a_date(text):
            date = text
            grid.used.update({(r, c): "date" for _, c in places if is_a_date(grid.rows[r][c].text)})
    return title, date or (grid.name if grid.name and is_a_date(grid.name) else "")


def _winner_below(table: Table, game: SheetGame) -> None:
    """With a row a player, the winner is still written under the table."""
    grid = table.view.grid
    last = table.view.origins[max([*table.players, *table.totals])]
    for r in range(last + 1, min(last + _ROWS_TO_A_TITLE, len(grid.rows))):
        named = words.winner_text(" ".join(cell.text for cell in grid.rows[r]).strip())
        is_one_line = named is not None and sum(bool(cell.text) for cell in grid.rows[r]) < 4
        if named and is_one_line and words.named_in(named, _every_name(table)):
            game.winners = (grid.lines[r], named)
            grid.used.update({(r, c): "winner" for c in range(grid.width)})
            return


def _mark_header(table: Table) -> None:
    used, view = table.view.grid.used, table.view
    for r in table.section.header:
        for c in (*table.players, *table.totals, *table.fields.values()):
            is_a_name = r == table.names_row and c not in table.fields.values()
            if r >= (table.names_row or 0):
                used[view.place(r, c)] = "name" if is_a_name else "heading"


def mark_entry(table: Table, entry: Entry) -> None:
    """Notes what the row's cells were used for, once its fate is known."""
    r = entry.row
    if entry.fate not in ("points", "totals", "moon", "sums", "start"):
        return
    if entry.fate == "moon" or entry.label:
        row = table.view.rows[r]
        worded = [c for c in table.span if _is_a_remark(row[c], True) or c in table.moon_flags]
        labels = [c for c in worded if _may_label(table, c)]
        _mark(table, r, *((worded, "moon") if entry.fate == "moon" else (labels, "heading")))
    for role, c in table.fields.items():
        if role == "hand" or entry.fate != "sums":
            _mark(table, r, [c], "heading" if entry.fate == "sums" else role)
    _mark(table, r, table.totals, "totals")
    _mark(
        table, r, table.players, {"sums": "totals", "start": "totals"}.get(entry.fate, entry.fate)
    )
    for c in table.totals:
        if table.view.origins[c] in (table.view.origins[at] for at in table.players):
            _mark(table, r, [c], "totals" if entry.fate == "sums" else "points and total")
