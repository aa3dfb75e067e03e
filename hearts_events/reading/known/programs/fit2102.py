"""Monash FIT2102 tournament logs: a CSV for each player of a game, with a row a hand."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hearts_events import limits
from hearts_events.advice import Message
from hearts_events.errors import FormatError
from hearts_events.events import observations as ev
from hearts_events.events.rule_sources import FormatRules
from hearts_events.game.reducer import finish_trick
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions, too_many_unreadable
from hearts_events.reading.files.document import Document
from hearts_events.reading.numbers import required_number
from hearts_events.rules.cards import DECK, UNSEEN, Card, parse_cards
from hearts_events.rules.model import Rules
from hearts_events.wording import count, number_ranges

_RULES = {2: "fit2102,players=2,hand_size=26", 4: "fit2102"}
_OPENING_CARD = "2C"
_PADDING = " \t\u00a0\"'=,;|"
_SEPARATOR = re.compile(r"[,;\t|]")
_CARD = r"[CDHS](?:10|[2-9JQKAT])"
_SIGN = re.compile(
    rf"^\W{{0,9}}([0-9][0-9.E+]{{5,20}})(?:[^\w\n]{{1,9}}[0-9.]{{1,6}}){{3}}[^\w\n]{{1,9}}"
    rf'{_CARD}(?:[ \t,;"]{{1,6}}{_CARD}){{7}}',
    re.IGNORECASE | re.MULTILINE,
)
_PART_OF_A_ROW = re.compile(rf"^\W*[0-9]{{6}}|\b{_CARD}\W{{1,3}}{_CARD}\b", re.IGNORECASE)

_Tricks = tuple[tuple[Card, ...], ...]


class _Row(NamedTuple):
    """A row that cannot be read has no tricks, and a `problem`."""

    document: Document
    line: int
    text: str
    column: int = 0
    points: int = 0
    tricks: _Tricks = ()
    problem: str = ""


@dataclass
class _Sheet:
    """One player's rows of one game."""

    document: Document
    time: str
    column: int
    seats: int
    rows: list[_Row] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    hands: dict[_Tricks, int] = field(default_factory=dict)  # With the line of each.


def _parse_tricks(text: str) -> _Tricks:
    # A spreadsheet that took the semicolons for separators may have saved them as tabs.
    tricks = tuple(parse_cards(trick) for trick in text.split(";" if ";" in text else "\t"))
    seats = len(tricks[0])
    if seats not in _RULES:
        raise ValueError(f"the first trick has {count(seats, 'card')}, not 2 or 4")
    for number, trick in enumerate(tricks, start=1):
        if len(trick) != seats or UNSEEN in trick:
            raise ValueError(f"trick {number} does not show one card for each of {seats} players")
    if len(tricks) != len(DECK) // seats:
        raise ValueError(f"the row has {count(len(tricks), 'trick')}, not {len(DECK) // seats}")
    if _OPENING_CARD not in tricks[0]:
        raise ValueError("the first trick has no C2, so the order of play is not known")
    return tricks


def _parse_row(document: Document, line: int, text: str) -> tuple[str, _Row]:
    # Not by the csv module: only the last field holds separators, so its quotes may be lost.
    fields = [part.strip(_PADDING) for part in _SEPARATOR.split(text.strip(_PADDING), maxsplit=4)]
    if len(fields) != 5:
        raise ValueError(f"the row has {count(len(fields), 'field')}, not 5")
    if not re.fullmatch(r"[0-9][0-9.Ee+]*", fields[0]):
        raise ValueError("the row does not begin with a time in seconds")
    tricks = _parse_tricks(fields[4])
    column = required_number(fields[1], "the column", range(len(tricks[0])))
    return fields[0], _Row(
        document, line, text, column, required_number(fields[2], "the score"), tricks
    )


def _sheets(document: Document) -> list[_Sheet]:
    """Usually one, but files may have been joined."""
    sheets: dict[tuple[str, int, int], _Sheet] = {}
    sheet: _Sheet | None = None
    titles: list[int] = []
    unread: list[_Row] = []
    failed = 0
    for line, text in document.lines():
        if not text.strip(_PADDING):
            continue
        try:
            time, row = _parse_row(document, line, text)
        except ValueError as error:
            if (failed := failed + 1) > limits.UNREADABLE_LINES_IN_A_GAME:
                raise too_many_unreadable(line, str(error)) from None
            if not (sheet or unread or _PART_OF_A_ROW.search(text)):
                titles.append(line)
            else:
                (sheet.rows if sheet else unread).append(
                    _Row(document, line, text, problem=str(error))
                )
            continue
        key = (time, row.column, len(row.tricks[0]))
        sheet = sheets.setdefault(key, _Sheet(document, *key))
        if (first := sheet.hands.setdefault(row.tricks, line)) != line:
            row = _Row(document, line, text, problem=f"the row repeats the hand of line {first}")
        sheet.rows += [*unread, row]
        unread = []
    if not sheets:
        raise FormatError(
            f"line {unread[0].line}: {unread[0].problem}" if unread else "no row holds a hand"
        )
    found = list(sheets.values())
    if titles:
        found[0].notes.append(f"{document.name}: line {number_ranges(titles)} skipped as a title")
    return found


def _games(sheets: list[_Sheet]) -> Iterator[list[_Sheet]]:
    together: dict[tuple[str, int], list[_Sheet]] = {}
    for sheet in sheets:
        together.setdefault((sheet.time, sheet.seats), []).append(sheet)
    for group in together.values():
        if len({sheet.column for sheet in group}) == len(group):
            yield group
            continue
        # Two tables began in the same second, and only their cards tell them apart.
        games: list[list[_Sheet]] = []
        game_of: dict[_Tricks, list[_Sheet]] = {}
        for sheet in group:
            hands = [row.tricks for row in sheet.rows if row.tricks]
            game = next((game_of[hand] for hand in hands if hand in game_of), [])
            if not game:
                games.append(game)
            game.append(sheet)
            game_of |= dict.fromkeys(hands, game)
        yield from games


def _rows_by_hand(sheets: list[_Sheet]) -> list[list[_Row]]:
    """Rows are matched by their cards, so that a row lost from one file shifts no score."""
    fullest = max(sheets, key=lambda sheet: len(sheet.hands))
    hands = [[row] for row in fullest.rows]
    places = {row.tricks: place for place, row in enumerate(fullest.rows) if row.tricks}
    for sheet in sheets:
        place = -1
        for row in () if sheet is fullest else sheet.rows:
            place += 1
            if place == len(hands) or hands[place][0].tricks != row.tricks:
                place = places.get(row.tricks, place)
            if place == len(hands):
                hands.append([])
            hands[place].append(row)
    return hands


def _path(document: Document) -> Path:
    on_disk = isinstance(document.content, Path)
    return Path(os.path.normpath(Path(document.name).absolute()) if on_disk else document.name)


def _players(sheets: list[_Sheet]) -> tuple[str, ...]:
    """A folder names its player only where the file still has the name that the logger gave it."""
    usual = tuple(f"Column {column}" for column in range(sheets[0].seats))
    names = list(usual)
    for sheet in sheets:
        path = _path(sheet.document)
        if path.name.partition(".")[0] == sheet.time and (folder := path.parent.name.strip()):
            names[sheet.column] = folder.encode(errors="replace").decode()[: limits.NAME_LENGTH]
    return tuple(names) if len(set(names)) == len(names) else usual


def _plays(rules: Rules, tricks: _Tricks) -> Iterator[tuple[int, Card]]:
    leader = tricks[0].index(_OPENING_CARD)
    for cards in tricks:
        order = [(leader + place) % len(cards) for place in range(len(cards))]
        plays = tuple((seat, cards[seat]) for seat in order)
        yield from plays
        leader = finish_trick(rules, plays).winner or 0


def _add_hand(draft: Draft, rules: Rules, rows: list[_Row], source: Document) -> None:
    """Where the files disagree, the tricks are those that most of them give, or none."""
    line = next((row.line for row in rows if row.document is source), None)
    votes = Counter(row.tricks for row in rows if row.tricks)
    tricks = next((own for own, n in votes.items() if 2 * n > votes.total()), None)
    draft.add(ev.HandDealt(), line)
    scores: list[list[int | None]] = []
    for row in rows:
        if row.tricks == tricks:
            if not scores or scores[-1][row.column] not in (None, row.points):
                scores.append([None] * rules.players)
            scores[-1][row.column] = row.points
            continue
        why = row.problem or "the players' files disagree about this hand's tricks"
        if row.document is source:
            draft.unreadable(row.text, why, row.line)
        else:
            draft.unreadable(row.text, f"{row.document.name}, line {row.line}: {why}", line)
    for seat, card in _plays(rules, tricks) if tricks else ():
        draft.add(ev.CardPlayed(seat=seat, card=card), line)
    for points in scores:
        draft.add(ev.ScoreReported(points=tuple(points)), line)


def _draft(sheets: list[_Sheet], source: Document) -> Draft:
    name = _RULES[sheets[0].seats]
    line = next((sheet.rows[0].line for sheet in sheets if sheet.document is source), None)
    draft = Draft(ev.GameStarted(players=_players(sheets)), line, FormatRules(name, ("target",)))
    rules, hands = Rules.parse(name), _rows_by_hand(sheets)
    for rows in hands:
        _add_hand(draft, rules, rows, source)
    for sheet in sheets:
        draft.notes += sheet.notes
        if len(sheet.rows) != len(hands):
            has = f"{count(len(sheet.rows), 'row')} for {count(len(hands), 'hand')}"
            draft.notes.append(f"{sheet.document.name} has {has}")
    if line is None:
        draft.notes.append(f"this game is in {sheets[0].document.name}")
    return draft


def _detect(document: Document, head: str) -> bool:
    return bool(_SIGN.search(head))


def _bundle_key(document: Document, head: str) -> object:
    """The time in the rows, which outlives a file's name."""
    row = _SIGN.search(head)
    return (_path(document).parent.parent, row[1]) if row else document.name


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    sheets: list[_Sheet] = []
    for file in (document, *document.companions):
        try:
            sheets += _sheets(file)
        except FormatError as error:
            yield Failure(file.name, str(error))
    for game in _games(sheets):
        yield _draft(game, document)


FORMAT = Format("fit2102", _detect, _read, bundle_key=_bundle_key)
