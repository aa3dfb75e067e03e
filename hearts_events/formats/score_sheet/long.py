"""Sheets with a row for each player in each hand, in any order."""

import re
from collections.abc import Iterator
from itertools import permutations

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.formats.files.tables import Row, Sheet
from hearts_events.formats.score_sheet import cells as cell
from hearts_events.formats.score_sheet.cells import SheetGame, SheetHand, folded
from hearts_events.wording import excerpt, listing, unknown

_SCORE_ROLES = ("points", "score", "totals")
_COMPASS = {
    name: seat
    for seat, word in enumerate(("north", "east", "south", "west"))
    for name in (word, word[0])
}
_MOST_SEATS_TO_PERMUTE = 6

Record = tuple[int, dict[str, str]]


def find_header(sheet: Sheet, mapping: dict[str, str]) -> tuple[int, dict[str, int]] | None:
    for at, row in enumerate(sheet.rows[:100]):
        roles: dict[str, int] = {}
        for column, heading in enumerate(row.cells[:200]):
            mapped = next(
                (r for r, name in mapping.items() if folded(name) == folded(heading)), None
            )
            if mapped:
                roles[mapped] = column
            elif role := cell.role_of(heading):
                roles.setdefault(role, column)
        if roles.keys() & {"player", "seat"} and roles.keys() & set(_SCORE_ROLES):
            return at, roles
    return None


def games_in(sheet: Sheet, top: int, roles: dict[str, int]) -> Iterator[SheetGame]:
    by_game: dict[str, list[Record]] = {}
    carried = {"game": "", "hand": ""}
    header = sheet.rows[top]
    for row in sheet.rows[top + 1 :]:
        fields = {role: row.cells[at] if at < len(row.cells) else "" for role, at in roles.items()}
        fields.setdefault("player", fields.get("seat", ""))
        if row.cells == header.cells or not _is_a_record(row, fields):
            continue
        carried = {role: fields.get(role) or last for role, last in carried.items()}
        by_game.setdefault(carried["game"], []).append((row.line, fields | carried))
    for label in sorted(by_game, key=_naturally):
        yield _game(f"Game {label}" if label else sheet.name, by_game[label], roles)


def _is_a_record(row: Row, fields: dict[str, str]) -> bool:
    is_sum = any(
        re.match(r"(grand )?totals?\b", folded(fields.get(role, "")))
        for role in ("game", "hand", "player")
    )
    return bool(fields["player"]) and sum(map(bool, row.cells)) > 1 and not is_sum


def _naturally(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"([0-9]{1,9})", folded(name))
    return [(int(part), "") if n % 2 else (-1, part) for n, part in enumerate(parts)]


def _players(records: list[Record]) -> list[str]:
    names: dict[str, str] = {}
    seats: dict[str, str] = {}
    for _, fields in records:
        names.setdefault(folded(fields["player"]), fields["player"])
        seat = folded(fields.get("seat", ""))
        seats.setdefault(folded(fields["player"]), str(_COMPASS.get(seat, seat)))
    if not 2 <= len(names) <= limits.PLAYERS:
        raise FormatError(
            f"line {records[0][0]}: a game has {len(names):,} players, not 2 to {limits.PLAYERS}; "
            "name the columns with --column game=HEADING --column player=HEADING"
        )
    return [
        names[key] for key in sorted(names, key=lambda k: (_naturally(seats[k]), _naturally(k)))
    ]


def _game(title: str | None, records: list[Record], roles: dict[str, int]) -> SheetGame:
    main = next(role for role in _SCORE_ROLES if role in roles)
    game = SheetGame(
        records[0][0], _players(records), title, reading=None if main == "score" else main
    )
    seats = {folded(name): seat for seat, name in enumerate(game.players)}
    hands: dict[int, SheetHand] = {}
    rows_seen = [0] * len(seats)
    for line, fields in records:
        seat = seats[folded(fields["player"])]
        rows_seen[seat] += 1
        number = cell.hand_number(fields["hand"]) if "hand" in roles else rows_seen[seat]
        if number is None:
            raise FormatError(f"line {line}: {excerpt(fields['hand'])} is not a hand's number")
        hand = hands.setdefault(number, SheetHand(line, ["?"] * len(seats), number))
        text, problem = fields[main], None
        if not cell.is_score(text):
            problem = f"{excerpt(text)} is not a whole number"
        elif hand.cells[seat] not in ("?", text):
            problem = f"{game.players[seat]} has two different scores for this hand"
        elif hand.cells[seat] == "?":
            problem = _note_pass(hand, seat, fields, seats)
        if problem:
            hand.line, hand.unreadable = line, (", ".join(filter(None, fields.values())), problem)
        hand.cells[seat] = text
        if main != "totals" and "totals" in roles:
            hand.totals = hand.totals or ["?"] * len(seats)
            hand.totals[seat] = fields["totals"]
    game.hands = [hands[number] for number in sorted(hands)]
    if "seat" not in roles:
        _doubt_the_seating(game)
    return game


def _note_pass(
    hand: SheetHand, seat: int, fields: dict[str, str], seats: dict[str, int]
) -> str | None:
    hand.direction = hand.direction or fields.get("direction", "")
    role = "from" if fields.get("from") else "to"
    name = folded(fields.get(role, ""))
    if name in seats:
        hand.passes.append((seats[name], seat) if role == "from" else (seat, seats[name]))
    elif cell.direction_in(name) == "hold":
        hand.passes.append((seat, seat))
    elif not cell.is_nothing(name):
        return unknown("player", name, seats)
    hand.passes.sort()
    return None


def _doubt_the_seating(game: SheetGame) -> None:
    """Order of name need not be the order at the table, and then the pass cannot be judged."""
    seats = len(game.players)
    due = {1: 1, 2: seats - 1}  # Left and then right begin every usual cycle.
    passes = [
        (a, b, due[hand.number])
        for hand in game.hands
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
        for hand in game.hands:
            hand.passes = []
        game.notes.append(
            "the pass column was not checked: it suggests the seating "
            f"{listing(game.players[seat] for seat in best)}, so add a seat column"
        )
