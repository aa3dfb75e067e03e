"""Proposes which columns of a section are the players', and what the others are."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations, islice, pairwise
from typing import NamedTuple

from hearts_events import limits
from hearts_events.reading.dates import from_a_date_column, is_a_date
from hearts_events.reading.guessing.cost import MARGIN
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.arithmetic import (
    Scoring,
    cost_of_sums,
    plays_in_teams,
    rules_for,
    scorings,
)
from hearts_events.reading.guessing.score_sheet.cells import Cell, Kind, hand_number
from hearts_events.reading.guessing.score_sheet.view import Section, TurnedGrid

# Prices, in bits.
_SEATS = {4: 0.0, 3: 2.0, 5: 2.0, 6: 3.0, 2: 4.0}
_UNUSUAL = 5.0  # Other numbers of seats, or fewer or more than the user's rules have.
_LEFT_OUT = 6.0  # A column of numbers with no role.
_HEADED_OTHERWISE = 3.0  # A player under a heading such as Dealer, or under none.
_UNEVEN = 3.0  # Players who are not evenly spaced, or who share a name.
_NO_SCORE = 1.0  # For each hand of a player whose numbers are all 0, or go 1, 2, 3.

_SURE = 4.0  # Bits a row. Four named players whose rows save so much need no rivals.
_ROWS_WEIGHED = 24
_FEW_COLUMNS = 9  # With no more than these, every combination is tried.
_PROPOSALS = 3  # So many of the likeliest are read in full.
_LARGEST_SCORE = 999


@dataclass
class Column:
    """`cells` are those of the rows that are weighed, and `given` is the user's role for it.

    `points` takes a blank for 0, and `totals` takes it for no change. `pattern` is what the
    column's shape shows it may be instead: `hand`, `dealer`, `date` or `direction`.
    """

    at: int
    heading: str
    role: str | None
    given: str | None
    cells: list[Cell]
    points: list[int]
    totals: list[int]
    is_numeric: bool
    pattern: str | None

    @property
    def is_empty(self) -> bool:
        return not self.heading and not any(cell.text for cell in self.cells)

    @property
    def numbers_groups(self) -> bool:
        """Whether it goes 1, 1, 1, 2, 2, as the numbers of games do under any heading."""
        steps = {now - was for was, now in pairwise(self.points)}
        return self.points[:3] == [1, 1, 1] and steps == {0, 1}

    @property
    def has_a_name(self) -> bool:
        """Whether nothing in its heading speaks against a player."""
        heading = self.heading
        return not (self.role or words.heads_totals(heading) or words.heads_an_aside(heading))


class PlayerColumns(NamedTuple):
    """`totals` are the running totals beside the points, and `spare` the numbers with no role."""

    players: list[Column]
    totals: list[Column]
    spare: list[Column]
    price: float
    is_plain: bool


def columns_of(view: TurnedGrid, section: Section) -> list[Column]:
    span = slice(section.columns.start, section.columns.stop)
    rows = (view.rows[r] for r in section.body if view.row_roles.get(r) != "totals")
    scored = list(islice((row for row in rows if _has_figures(row[span])), _ROWS_WEIGHED))
    labels = [next(cell.text for cell in row[span] if cell.text) for row in scored]
    usual = labels[0] if labels and labels[0] in labels[1:] else None
    sample = [
        row
        for row, label in zip(scored, labels, strict=True)
        if label == usual or not (words.labels_sums(label) or words.labels_statistics(label))
    ]
    columns = [_column(view, section, c, [row[c] for row in sample]) for c in section.columns]
    repeats = Counter(column.heading for column in columns)
    for column in columns:  # As in Hand, Total, Hand, Total under the players' names.
        if repeats[column.heading] > 1 and column.role in ("hand", "points", "score"):
            column.role = column.role if column.pattern else None
    return columns


def _has_figures(cells: list[Cell]) -> bool:
    return any(cell.value is not None or cell.kind is Kind.FORMULA for cell in cells)


def _column(view: TurnedGrid, section: Section, c: int, cells: list[Cell]) -> Column:
    headings = [text for r in reversed(section.header) if (text := view.rows[r][c].text)]
    named = () if view.turned else filter(None, map(view.grid.role_named, headings))
    given = view.column_roles.get(c) or next(iter(named), None)
    given = "player" if given == "points" else given
    heading = next(iter(headings), "")
    role = words.role_of(heading)
    filled = [cell for cell in cells if cell.text and not words.is_about_a_moon(cell)]
    is_numeric = 2 * sum(cell.is_score for cell in filled) >= len(filled) > 0
    points = [cell.value or 0 for cell in cells]
    totals = [0]
    for cell in cells:
        totals.append(totals[-1] if cell.value is None else cell.value)
    pattern = _pattern(heading, role, [cell.text for cell in cells if cell.text], len(cells))
    return Column(c, heading, role, given, cells, points, totals[1:], is_numeric, pattern)


def _pattern(heading: str, role: str | None, texts: list[str], rows: int) -> str | None:
    dates = map(from_a_date_column, texts) if "date" in heading.casefold() else texts
    if 2 * sum(map(is_a_date, dates)) > len(texts):
        return "date"
    is_marks = {text.casefold() for text in texts} <= {"x", "n", "no", ">", "→"}
    is_unclaimed = not role and not words.heads_an_aside(heading) and not is_marks
    if role == "direction" or (
        is_unclaimed and 2 * len(texts) > rows and all(map(words.direction_in, texts))
    ):
        return "direction"
    numbers = [n for text in texts if (n := hand_number(text)) is not None]
    if not numbers or 2 * len(numbers) < len(texts):
        return None
    if len(numbers) > 2 and numbers[: len(numbers) // 2 * 2 : 2] == numbers[1::2]:
        numbers = numbers[::2]  # A row of points and one of totals for each hand.
    pairs, seats = list(pairwise(numbers)), max(numbers) - min(numbers) + 1
    goes_round = all((b - a) % seats == 1 for a, b in pairs) and any(b < a for a, b in pairs)
    are_seats = 2 < len(set(numbers)) == seats <= max(_SEATS) and min(numbers) < 2
    if goes_round and are_seats and role != "hand":
        return "dealer"
    if len(numbers) < 3:
        return "hand" if numbers in ([1], [1, 2]) or role == "hand" else None
    if min(numbers) > 1 and len(numbers) < 5 and role != "hand":  # Scores may well go 4, 5, 6.
        return None
    up = sum(b == a + 1 or b == 1 < a for a, b in pairs)
    down = sum(b == a - 1 or a == 1 < b for a, b in pairs)
    return "hand" if 3 * max(up, down) >= 2 * len(pairs) and len(set(numbers)) > 2 else None


def tables_abreast(columns: list[Column], user: str | None) -> Iterator[list[Column]]:
    """Each game's own columns. It reaches to an empty column, or to the next game."""
    owned: list[tuple[int, int]] = []
    sides, known = [columns], set[str]()
    while sides:
        side = sides.pop()
        for cost, best in _likeliest(side, user):
            is_familiar = {column.heading for column in best.players} == known != {""}
            is_named = all(each.has_a_name or each.heading in known for each in best.players)
            proof_needed = MARGIN / 2 if is_named else 3 * MARGIN
            is_a_game = len(best.players) > 2 and cost - best.price < -proof_needed
            if not owned or is_familiar or is_a_game:
                known = known or {column.heading for column in best.players}
                own = [column.at for column in (*best.players, *best.totals)]
                owned.append((min(own), max(own)))
                sides.append([column for column in side if column.at < min(own)])
                sides.append([column for column in side if column.at > max(own)])
                break
    owned.sort()
    by_place, start = {column.at: column for column in columns}, columns[0].at
    empty = [column.at for column in columns if column.is_empty]
    for (first, last), later in zip(owned, [*owned[1:], None], strict=False):
        before = [at for at in empty if start < at < first and not by_place[at - 1].pattern]
        stop = next((at for at in empty if at > last), columns[-1].at + 1)
        stop = last + 1 if later and stop > later[0] else stop
        span = range(max(before, default=start), stop)
        yield [by_place[at] for at in span]
        start = stop


def seatings(columns: list[Column], user: str | None) -> list[PlayerColumns]:
    """Those worth reading in full: what the headings suggest, and the likeliest others."""
    found = _likeliest(columns, user)
    close = [each for cost, each in found if cost < found[0][0] + 3 * MARGIN]
    return close[:_PROPOSALS] + [each for each in close[_PROPOSALS:] if each.is_plain]


def _likeliest(columns: list[Column], user: str | None) -> list[tuple[float, PlayerColumns]]:
    free = [column for column in columns if column.given in (None, "player")]
    numeric = [column for column in free if column.is_numeric or column.given]
    plain = _by_headings(free)
    given = {column.heading or column.at: column.at for column in reversed(numeric) if column.given}
    weighed: dict[tuple[int, ...], tuple[float, list[Column]]] = {}
    for players in _sets_of(plain, numeric):
        key = tuple(column.at for column in players)
        if len(key) < 2 or key in weighed or not set(given.values()) <= set(key):
            continue
        evidence = _cost_of_sums(players, user)
        if players is plain or evidence < -_SURE or len(plain) < 2:
            price = _price(players, user) + _LEFT_OUT * sum(c.at not in key for c in plain)
            weighed[key] = (price + evidence, players)
        rows = len(players[0].cells)
        if players is plain and evidence < -_SURE * max(rows, 3) and len(plain) == 4:
            break
    found: dict[tuple[int, ...], tuple[float, PlayerColumns]] = {}
    ranked = [players for _, players in sorted(weighed.values(), key=lambda each: each[0])]
    for chosen in [*ranked[: 2 * _PROPOSALS], *(each for each in ranked if each is plain)]:
        players, totals = _with_totals(chosen, columns)
        taken = {column.at for column in (*players, *totals)}
        spare = [c for c in numeric if c.at not in taken and not _is_explained(c, players)]
        left_out = [c for c in plain if c.at not in taken and not _is_a_sum(c, players)]
        price = _price(players, user) + sum(
            _LEFT_OUT / (1 if c in spare or _is_between(c, players) or _known(c) < 4 else 2)
            for c in left_out
        )
        cost = price + min(_cost_of_sums(each, user) for each in (players, totals) if each)
        blank = [c for c in left_out if not any(cell.text for cell in c.cells)]
        is_plain = bool(plain) and left_out == blank and len(players) <= len(plain) + 1
        seating = PlayerColumns(players, totals, spare + blank, price, is_plain)
        found[tuple(column.at for column in players)] = (cost, seating)
    return sorted(found.values(), key=lambda each: each[0])


def _known(column: Column) -> int:
    return sum(not cell.is_unknown for cell in column.cells)


def _is_between(column: Column, players: list[Column]) -> bool:
    return players[0].at < column.at < players[-1].at


def _by_headings(columns: list[Column]) -> list[Column]:
    """Between two players, "Day" is one too, and so is somebody who has yet to score."""
    is_headed = sum(bool(column.heading) for column in columns if column.is_numeric) > 1

    def is_named(column: Column) -> bool:
        has_scores = column.is_numeric and not column.pattern
        return has_scores and column.has_a_name and bool(column.heading or not is_headed)

    named = [column for column in columns if column.given or is_named(column)]
    if not named:
        return []
    headings = Counter(column.heading for column in columns)

    def belongs(column: Column) -> bool:
        if column in named or not column.heading or headings[column.heading] > 1:
            return column in named
        is_blank = not any(cell.text for cell in column.cells)
        if _is_between(column, named):
            return (column.is_numeric or is_blank) and (column.has_a_name or len(named) < 4)
        is_beside = column.at in (named[0].at - 1, named[-1].at + 1) and len(named) < 4
        has_scores = column.is_numeric and column.at > named[0].at
        return is_beside and column.has_a_name and (is_blank or has_scores)

    return list(filter(belongs, columns))


def _sets_of(plain: list[Column], numeric: list[Column]) -> Iterator[list[Column]]:
    yield plain
    for columns in (plain, numeric):
        for seats in _SEATS:
            if len(columns) <= _FEW_COLUMNS:
                yield from map(list, combinations(columns, seats))
                continue
            for stride in (1, 2, 3):
                reach = stride * (seats - 1) + 1
                for start in range(len(columns) - reach + 1):
                    yield columns[start : start + reach : stride]


def _price(players: list[Column], user: str | None) -> float:
    seats, headings = len(players), [column.heading for column in players]
    if plays_in_teams(seats, user) or all(map(words.names_a_team, headings)):
        price = 0.0
    else:
        price = _SEATS.get(seats, _UNUSUAL) + (0 if rules_for(seats, user) else _UNUSUAL)
    if len({b.at - a.at for a, b in pairwise(players)}) > 1:
        price += _UNEVEN
    if 1 < len(set(headings)) < seats:
        price += _UNEVEN
    for column in (column for column in players if not column.given):
        is_unlike = not column.has_a_name or (not column.heading and any(headings))
        price += _HEADED_OTHERWISE if is_unlike and len(set(headings)) > 1 else 0
        if column.pattern or not any(column.points):
            price += _NO_SCORE * min(_known(column), _LEFT_OUT)
    return price


def _scorings_for(seats: int, user: str | None) -> tuple[Scoring, ...]:
    if seats > limits.PLAYERS:
        return ()
    return scorings(seats, user) + (scorings(seats, user, teams=True) if seats < 4 else ())


def _cost_of_sums(players: list[Column], user: str | None) -> float:
    """As points or as the steps between totals, either of which may be written negative."""
    if not (among := _scorings_for(len(players), user)):
        return 0
    points = list(map(sum, zip(*(column.points for column in players), strict=True)))
    totals = map(sum, zip(*(column.totals for column in players), strict=True))
    ways = [points, [now - was for was, now in pairwise([0, *totals])]]
    ways += [
        [-n for n in way] for way in ways if sum(n < 0 for n in way) >= sum(n > 0 for n in way)
    ]
    return min(cost_of_sums(way, among) for way in ways)


def _is_a_sum(column: Column, players: list[Column]) -> bool:
    """Of each row, or of all the rows so far."""
    sums = list(map(sum, zip(*(each.points for each in players), strict=True)))
    steps = [now - was for was, now in pairwise([0, *sums])]
    return any(
        2 * sum(a == b != 0 for a, b in zip(column.points, way, strict=True)) > len(sums)
        for way in (sums, steps, accumulate(sums))
    )


def _is_explained(column: Column, players: list[Column]) -> bool:
    """A count, a sum, a seat or a flag, a number that never changes, or one too large to score."""
    values = {cell.value for cell in column.cells if cell.value is not None}
    is_constant = len(values) == 1 and all(cell.text for cell in column.cells)
    if column.pattern or column.role in ("hand", "game") or values <= {*range(len(players) + 1)}:
        return True
    return is_constant or min(values) > _LARGEST_SCORE or _is_a_sum(column, players)


def _with_totals(chosen: list[Column], columns: list[Column]) -> tuple[list[Column], list[Column]]:
    """The points and the running totals, if the sheet has both; `chosen` may be either."""
    taken = {column.at for column in chosen}
    others = {
        each.at: each
        for each in columns
        if each.at not in taken and each.is_numeric and each.given in (None, "totals")
    }
    for headed in (
        [each for each in others.values() if each.given],
        [each for each in others.values() if words.heads_totals(each.heading)],
    ):
        if len(headed) == len(chosen) and agreement(headed, chosen) <= agreement(chosen, headed):
            return chosen, headed
    pairings = []
    for shift in (sign * n for n in range(1, 2 * len(chosen) + 1) for sign in (1, -1)):
        if all(column.at + shift in others for column in chosen):
            twins = [others[column.at + shift] for column in chosen]
            pairings += [(chosen, twins), (twins, chosen)][:: 1 if shift > 0 else -1]
    best = max(pairings, key=lambda pair: agreement(*pair), default=None)
    return best if best and agreement(*best) >= 0.5 else (chosen, [])


def agreement(points: list[Column], totals: list[Column]) -> float:
    """The share of the points by which the totals move, with the newest hand last or first."""
    shares = []
    for order in (1, -1):
        agreeing = compared = 0
        for own, running in zip(points, totals, strict=True):
            before = pending = 0
            for scored, cell in list(zip(own.points, running.cells, strict=True))[::order]:
                pending += scored
                if cell.value is not None:
                    compared += bool(pending)
                    agreeing += bool(pending) and abs(cell.value - before) == abs(pending)
                    before, pending = cell.value, 0
        shares.append(agreeing / compared if compared else 0.0)
    return max(shares)


def fields_of(beside: list[Column], first_player: int) -> dict[str, int]:
    """The columns of hand numbers, games, dates and directions."""
    fields = {each.given: each.at for each in reversed(beside) if each.given}
    free = [each for each in beside if not each.given]
    for column in free:
        if column.pattern in ("date", "direction"):
            fields.setdefault(column.pattern, column.at)
    counts = [each for each in free if each.pattern == "hand" and each.at < first_player]
    counts = [each for each in counts if not words.heads_an_aside(each.heading)]
    headed = [each for each in free if each.role == "hand" and each.pattern != "date"]
    # A round may be a game, and a game a hand.
    for column in sorted([*headed, *counts], key=lambda each: each.pattern != "hand"):
        fields.setdefault("hand", column.at)
    for column in free:
        if column.role == "game" and column.at not in fields.values():
            fields.setdefault("game", column.at)
    return {role: at for role, at in fields.items() if role not in ("ignore", "totals")}
