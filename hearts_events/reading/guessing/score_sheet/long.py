"""Proposes readings of a list with a row for each player in each hand, in any order."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from hearts_events import limits
from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.reading.dates import is_a_date
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.cells import (
    UNKNOWN,
    Cell,
    Kind,
    cell_of,
    folded,
    hand_number,
)
from hearts_events.reading.guessing.score_sheet.entries import Entry, Run, ScoreBlock
from hearts_events.reading.guessing.score_sheet.view import TurnedGrid
from hearts_events.wording import excerpt, listing, unknown

_UNHEADED = 3.0  # Bits, for each role that the headings do not suggest.
_SCORE_ROLES = ("points", "score", "totals")
_COMPASS = {
    name: seat
    for seat, word in enumerate(("north", "east", "south", "west"))
    for name in (word, word[0])
}
_MOST_SEATS_TO_PERMUTE = 6
_ROWS_WEIGHED = 200
_MOST_COLUMNS = 40
_MOST_SCORE_COLUMNS = 6
_LATEST_FIRST_HAND = 20  # A list that begins at a higher number counts more than one game's hands.
_PARTS = {"player": "name", "from": "direction", "to": "direction"}


class _Record(NamedTuple):
    line: int
    fields: dict[str, str]


def proposals_in(view: TurnedGrid) -> Iterator[ScoreBlock]:
    """Raises FormatError for what its headings call such a list, if it cannot be one."""
    top, headed = _find_header(view)
    header = view.rows[top] if top >= 0 else []
    rows = [r for r in range(top + 1, len(view.rows)) if _is_a_record(view.rows[r], header)]
    width = min(len(view.origins), _MOST_COLUMNS)
    free = [c for c in range(width) if c not in headed.get("ignore", ())]
    sample = {c: [view.rows[r][c] for r in rows[:_ROWS_WEIGHED]] for c in free}
    for roles, price in _roles(headed, sample) if rows else ():
        try:
            records = list(_records(view, rows, roles))
            runs = [_run(*each, roles) for each in _by_game(records, view.grid.name)]
        except FormatError:
            if not price and "hand" in headed:
                raise
            continue
        for run in runs:
            run.headed_as = next(
                (k for k in ("points", "totals") if roles["points"] in headed.get(k, ())), None
            )
        parts = {c: _PARTS.get(role, role) for role, c in roles.items()}
        used = {view.place(r, c): part for r in rows for c, part in parts.items()}
        used |= {view.place(top, c): "heading" for c in parts if header}
        table = ScoreBlock(view, runs, price, [roles["points"]], used=used, is_long=True)
        table.says_hands, table.is_plain = not price and "hand" in headed, not price
        yield table


def _find_header(view: TurnedGrid) -> tuple[int, dict[str, list[int]]]:
    """The first row of words above figures, or -1, and the columns that its headings name."""
    for at, row in enumerate(view.rows[:100]):
        filled = [cell for cell in row if cell.text]
        below = [cell for each in view.rows[at + 1 : at + 3] for cell in each]
        is_worded = len(filled) > 1 and all(cell.value is None for cell in filled)
        if is_worded and any(cell.value is not None for cell in below[: len(row)] or below):
            headed: dict[str, list[int]] = {}
            given: dict[str, list[int]] = {}
            for c, cell in enumerate(row[:_MOST_COLUMNS]):
                if role := view.column_roles.get(c) or view.grid.role_named(cell.text):
                    given.setdefault(role, []).append(c)
                elif role := words.role_of(cell.text):
                    headed.setdefault(role, []).append(c)
            if given.keys() & {"points", "score"}:
                headed = {role: c for role, c in headed.items() if role not in ("points", "score")}
            return at, headed | given
    return -1, {}


def _is_a_record(row: list[Cell], header: list[Cell]) -> bool:
    filled = [cell.text for cell in row if cell.text]
    is_sum = any(re.match(r"(grand )?totals?\b", text.casefold()) for text in filled[:3])
    return len(filled) > 1 and row != header and not is_sum


def _roles(
    headed: dict[str, list[int]], sample: dict[int, list[Cell]]
) -> Iterator[tuple[dict[str, int], float]]:
    texts = {c: [cell.text for cell in cells] for c, cells in sample.items()}
    named = (headed.get("player") or headed.get("seat") or [])[:1]
    for player in named or [c for c in sample if _takes_turns(sample[c])][:2]:
        if 2 * sum(map(bool, texts[player])) <= len(texts[player]):
            continue  # Beside a wide table, a list of the players' totals has such a heading.
        roles: dict[str, int] = {
            r: headed[r][0] for r in ("game", "seat", "direction", "from", "to") if r in headed
        }
        roles["player"] = player
        free = [c for c in sample if c not in roles.values()]
        dated = (c for c in free if is_a_date(texts[c][0]))
        roles |= _first("date", headed.get("date") or list(dated))
        counts = [c for c in free if c != roles.get("date") and _counts_in_groups(texts[c])]
        hands = sorted(headed.get("hand", []), key=lambda c: c not in counts) or counts[::-1]
        hands = [c for c in hands if len(set(texts[c])) < len(texts[c])]  # Not a row's own id.
        roles |= _first("hand", hands)
        if "game" not in roles and "hand" not in headed and len(counts) > 1:
            roles["game"] = counts[0]
        numeric = [
            c
            for c in free
            if c not in roles.values()
            and 2 * sum(cell.is_score for cell in sample[c]) > len(sample[c])
        ]
        points = [c for role in _SCORE_ROLES[:2] for c in headed.get(role, ()) if c in free]
        totals = [c for c in headed.get("totals", ()) if c in free]
        for main in points or totals[:1] or numeric[:_MOST_SCORE_COLUMNS]:
            twins = (c for c in numeric if c != main and _adds_up(sample, player, main, c))
            twin = [*(totals if points else ()), *twins]
            price = _UNHEADED * ((not named) + (not points and not totals))
            yield roles | {"points": main} | _first("totals", twin), price


def _first(role: str, columns: list[int]) -> dict[str, int]:
    return {role: columns[0]} if columns else {}


def _takes_turns(cells: list[Cell]) -> bool:
    """A few names, each about as often as the others."""
    counts = Counter(cell.text for cell in cells if cell.kind is Kind.WORDS)
    is_few = 2 <= len(counts) <= 2 * limits.PLAYERS and 2 * len(counts) <= len(cells)
    return is_few and counts.total() == len(cells)


def _counts_in_groups(texts: list[str]) -> bool:
    """Numbers that follow on, each on several rows."""
    numbers = Counter(hand_number(text) for text in texts if text)
    known = [n for n in numbers if n is not None]
    follows_on = len(known) == len(numbers) > 1 and max(known) - min(known) < len(known)
    return follows_on and hand_number(texts[0]) == min(known) and 2 * len(known) <= len(texts)


def _adds_up(sample: dict[int, list[Cell]], player: int, points: int, totals: int) -> bool:
    last: dict[str, int] = {}
    agreeing = 0
    for name, own, total in zip(sample[player], sample[points], sample[totals], strict=True):
        before = last.get(name.text, 0)
        agreeing += before != 0 and before + (own.value or 0) == total.value
        last[name.text] = total.value or 0
    return 2 * agreeing > len(sample[player]) - len(last)


def _records(view: TurnedGrid, rows: list[int], roles: dict[str, int]) -> Iterator[_Record]:
    carried = {"game": "", "hand": "", "date": ""}
    for r in rows:
        fields = {role: view.rows[r][c].text for role, c in roles.items()}
        if fields["player"]:
            carried = {role: fields.get(role) or last for role, last in carried.items()}
            yield _Record(view.grid.lines[r], fields | carried)


def _by_game(records: list[_Record], tab: str | None) -> Iterator[tuple[str | None, list[_Record]]]:
    """Dates part the records only if the hands are numbered afresh on each."""
    by_label: dict[str, dict[str, list[_Record]]] = {}
    for record in records:
        date = record.fields["date"]
        by_date = by_label.setdefault(record.fields["game"], {})
        by_date.setdefault(date[:10] if ":" in date else date, []).append(record)
    for label in sorted(by_label, key=_naturally):
        parts = list(by_label[label].values())
        if not all(p[1:] and any(r.fields["hand"] in ("0", "1") for r in p) for p in parts):
            parts = [sorted((record for part in parts for record in part), key=lambda r: r.line)]
        yield from ((f"Game {label}" if label else tab, part) for part in parts)


def _naturally(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"([0-9]{1,9})", folded(name))
    return [(int(part), "") if n % 2 else (-1, part) for n, part in enumerate(parts)]


def _players(records: list[_Record]) -> list[str]:
    names: dict[str, str] = {}
    seats: dict[str, str] = {}
    for _, fields in records:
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


def _run(title: str | None, records: list[_Record], roles: dict[str, int]) -> Run:
    run = Run(records[0].line, _players(records), title)
    seats = {folded(name): seat for seat, name in enumerate(run.players)}
    hands: dict[int, Entry] = {}
    rows_seen = [0] * len(seats)
    for line, fields in records:
        seat = seats[folded(fields["player"])]
        rows_seen[seat] += 1
        number = hand_number(fields["hand"]) if "hand" in roles else rows_seen[seat]
        if number is None:
            raise FormatError(f"line {line}: {excerpt(fields['hand'])} is not a hand's number")
        hand = hands.setdefault(number, Entry(line, [UNKNOWN] * len(seats), number))
        hand.date, hand.given = hand.date or fields["date"], "hand"
        cell, problem = cell_of(fields["points"]), None
        if not cell.is_score:
            problem = f"{excerpt(cell.text)} is not a whole number"
        elif hand.cells[seat] not in (UNKNOWN, cell):
            problem = f"{run.players[seat]} has two different scores for this hand"
        elif hand.cells[seat] == UNKNOWN:
            problem = _note_pass(hand, seat, fields, seats)
        if problem:
            hand.line, hand.problem = line, problem
            hand.text = ", ".join(filter(None, fields.values()))
        hand.cells[seat] = cell
        if "totals" in roles:
            hand.totals = hand.totals or [UNKNOWN] * len(seats)
            hand.totals[seat] = cell_of(fields["totals"])
    run.entries = [hands[number] for number in sorted(hands)]
    if min(hands) > _LATEST_FIRST_HAND:
        for number, hand in enumerate(run.entries, start=1):
            hand.number = number
    if "seat" not in roles:
        _doubt_the_seating(run)
    return run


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


def _doubt_the_seating(run: Run) -> None:
    """Order of name need not be the order at the table, and then the pass cannot be judged."""
    seats = len(run.players)
    due = {1: 1, 2: seats - 1}  # Left and then right begin every usual cycle.
    passes = [
        (a, b, due[hand.number])
        for hand in run.entries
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
        for hand in run.entries:
            hand.passes = []
        run.notes.append(
            "the pass column was not checked: it suggests the seating "
            f"{listing(run.players[seat] for seat in best)}, so add a seat column"
        )
