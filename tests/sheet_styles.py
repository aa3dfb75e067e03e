"""Seeded games, laid out as people keep them. It shares no code with the product."""

import csv
import io
import random
from dataclasses import dataclass, field
from itertools import accumulate

import openpyxl

NAMES = ["Ann", "Bob", "Cleo", "Dev", "Zoë", "Mary Jo", "Day", "Max", "李", "Tot", "Sum", "Oma"]
MARKS = ["MOON", "M", "X", "★", "🌙", "26 (moon)", "sentence", "bold"]
STYLES = {
    "seats": [4, 4, 4, 4, 3, 5],
    "games": [1, 1, 2],
    "numbers": ["points", "points", "totals", "columns", "rows", "slash", "negative", "countdown"],
    "hand": ["Hand", "Round", "#", "Spiel", "Rd ", "", None],
    "newest_first": [False, False, False, True],
    "aside": [None, None, "Check", "Luck", "Dealer", "Moon?", "Notes"],
    "moon": [None, None, None, *MARKS],
    "zero": ["0", "0", "-", ""],
    "title": [False, True],
    "date": [False, False, True],
    "sums": [None, "Total", "Total", "Итого", "top"],
    "footer": [False, False, True],
    "prefilled": [False, False, False, True],
    "side_table": [False, False, False, True],
    "arranged": ["under", "under", "beside"],
    "across": [False, False, False, True],
    "file": [",", ",", ";", "\t", "markdown", "xlsx"],
}


@dataclass
class Played:
    """`hands` are the points as the sheet has them, which is wrongly in hand number `wrong`."""

    players: list[str]
    hands: list[list[int]]
    wrong: int | None = None
    date: str | None = None


@dataclass
class Laid:
    data: bytes
    games: list[Played]
    style: dict = field(default_factory=dict)


def _hand(rng, seats):
    if rng.random() < 0.08:
        shooter = rng.randrange(seats)
        return [26 * (seat != shooter) for seat in range(seats)]
    row = [0] * seats
    for points in [13, 4, 3, 2, 1, 1, 1, 1]:
        row[rng.randrange(seats)] += points
    return row if max(row) < 26 else _hand(rng, seats)


def _totals(hands):
    return [list(row) for row in zip(*map(accumulate, zip(*hands, strict=True)), strict=True)]


def _play(rng, players, with_a_wrong_row):
    hands = []
    while not hands or max(_totals(hands)[-1]) < 100:
        hands.append(_hand(rng, len(players)))
    last = _totals(hands)[-1]
    plain = [n for n, row in enumerate(hands) if sum(row) == 26]
    if last.count(min(last)) > 1 or len(plain) < 3:
        return _play(rng, players, with_a_wrong_row)
    if not with_a_wrong_row:
        return Played(players, hands)
    wrong = rng.choice(plain)
    # Against the leader, so that the game still ends where it did.
    hands[wrong][last.index(min(last))] += rng.choice([1, 2, 3, 5])
    return Played(players, hands, wrong + 1)


def _style(rng, fixed):
    style = {name: rng.choice(values) for name, values in STYLES.items()} | fixed
    if style["numbers"] != "points":
        style |= {"moon": None, "prefilled": False}
    if style["numbers"] in ("totals", "countdown"):
        style |= {"sums": None, "zero": "0"}
    if style["hand"] is None:
        style |= {"newest_first": False, "prefilled": False}
    if style["across"]:
        style |= {
            "side_table": False,
            "moon": None if style["moon"] == "sentence" else style["moon"],
        }
    return style


def _cells(style, players, points, totals):
    kind, zero = style["numbers"], style["zero"]
    written = [n or zero for n in points]
    if style["moon"] and sum(points) > 51:
        shooter = points.index(0)
        if style["moon"] == "bold":
            return [f"**{n}**" for n in points]
        if style["moon"] == "sentence":
            return [f"{players[shooter]} shot the moon", *[""] * len(points[1:])]
        return [style["moon"] if seat == shooter else "" for seat in range(len(points))]
    return {
        "totals": totals,
        "columns": [n for pair in zip(written, totals, strict=True) for n in pair],
        "slash": [f"{p}/{t}" for p, t in zip(points, totals, strict=True)],
        "negative": [-n or zero for n in points],
        "countdown": [100 - n for n in totals],
    }.get(kind, written)


def _table(rng, style, game):
    paired, aside = style["numbers"] == "columns", style["aside"]

    def line(label, cells, beside="", date=""):
        left = [date] * style["date"] + [label] * (style["hand"] is not None)
        return [*left, *cells, *[beside] * bool(aside)]

    def spread(row):
        return [n for each in row for n in (each, "")] if paired else row

    heading = "Hand" if style["hand"] == "Rd " else style["hand"]
    header = [line(heading, spread(game.players), aside, "Date")]
    if paired and rng.random() < 0.5:
        header.append(line("", ["Pts", "Total"] * len(game.players)))
    hands = []
    for n, (points, totals) in enumerate(zip(game.hands, _totals(game.hands), strict=True), 1):
        beside = {
            "Check": sum(points),
            "Luck": rng.randint(1, 9),
            "Dealer": n % len(points) + 1,
            "Moon?": int(sum(points) > 51),
            "Notes": rng.choice(["", "", "tea", "close one"]),
        }.get(aside)
        label = f"Rd {n}" if style["hand"] == "Rd " else n
        rows = [line(label, _cells(style, game.players, points, totals), beside, game.date)]
        hands.append(rows + [line("", totals)] * (style["numbers"] == "rows"))
    if style["prefilled"] and not style["newest_first"] and style["hand"] != "Rd ":
        hands += [[line(len(hands) + n, [0] * len(game.players))] for n in (1, 2, 3)]
    body = [row for rows in hands[:: -1 if style["newest_first"] else 1] for row in rows]
    final = [-n if style["numbers"] == "negative" else n for n in _totals(game.hands)[-1]]
    if style["sums"] == "top" and style["hand"] is not None:
        body.insert(0, line("Total", spread(final)))
    elif style["sums"] and style["numbers"] != "rows":
        body.append(line(style["sums"], spread(final)))
    if style["footer"] and style["hand"] is not None:
        body.append(line("Games won", spread([rng.randint(0, 4) for _ in final])))
    rows = [*header, *body]
    return [list(column) for column in zip(*rows, strict=True)] if style["across"] else rows


def _beside(left, right):
    width, height = max(map(len, left)) + 1, max(len(left), len(right))
    left, right = ([*rows, *[[]] * (height - len(rows))] for rows in (left, right))
    return [[*a, *[""] * (width - len(a)), *b] for a, b in zip(left, right, strict=True)]


def _saved(rows, kind):
    if kind == "xlsx":
        book, packed = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save(packed)
        return packed.getvalue()
    if kind == "markdown":
        return "\n".join(f"| {' | '.join(map(str, row))} |" if row else "" for row in rows).encode()
    text = io.StringIO()
    csv.writer(text, delimiter=kind).writerows(rows)
    return text.getvalue().encode()


def laid_out(seed, with_a_wrong_row, fixed=None):
    rng = random.Random(seed)
    style = _style(rng, fixed or {})
    players = rng.sample(NAMES, style["seats"])
    games = [_play(rng, players, with_a_wrong_row and n == 0) for n in range(style["games"])]
    for n, game in enumerate(games):
        game.date = f"2026-03-{12 + n}" if style["date"] else None
    rows, *others = (_table(rng, style, game) for game in games)
    for other in others:
        rows = _beside(rows, other) if style["arranged"] == "beside" else [*rows, [], *other]
    if style["side_table"]:
        rows = _beside(rows, [["Player", "Wins"], *([name, rng.randint(0, 9)] for name in players)])
    if style["title"]:
        rows = [["Friday night Hearts"], [], *rows]
    return Laid(_saved(rows, style["file"]), games, style)
