"""A table's rows as plays, sorted into games, hands and tricks."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

from hearts_events import limits
from hearts_events.reading.building.hands import hand_is_full
from hearts_events.reading.building.seating import label_key, regulars
from hearts_events.reading.files.tables import Row
from hearts_events.reading.guessing.plays_table.columns import Headings, cell, is_a_play, squeezed
from hearts_events.reading.numbers import whole_number
from hearts_events.rules.cards import UNSEEN, Card, find_card
from hearts_events.rules.model import Rules

_LABELLED = re.compile(r"(?:hand|deal|round|trick|[hrt])?[ #_-]*(.*)")
_FACES = {"1": "A", "11": "J", "12": "Q", "13": "K", "14": "A"}
GameKey = tuple[str, int]


class PlayRow(NamedTuple):
    """One play. `card` is None if `text` is not a card."""

    row: Row
    game: str
    hand: str
    trick: str
    player: str
    text: str
    card: Card | None
    order: int | None
    leader: str
    winner: str
    fault: str | None = None


@dataclass
class TrickRows:
    """`number` counts from 0 in its hand."""

    number: int | None
    plays: list[PlayRow] = field(default_factory=list)


class Places:
    """The rows in the order of their tricks, as a table may be sorted some other way.

    A row with no play stays after the row above it. `first` counts the rows before these.
    """

    def __init__(self, entries: list[PlayRow], others: list[Row], first: int) -> None:
        self._first = first
        self.rows: list[tuple[Row, bool]] = []
        self._places: dict[int, int] = {}
        self._after: defaultdict[int, list[Row]] = defaultdict(list)
        for row in others:
            above = bisect_right(entries, row.line, key=lambda entry: entry.row.line)
            self._after[id(entries[above - 1].row) if above else 0].append(row)
        self.rows += [(row, False) for row in self._after[0]]

    def of(self, row: Row) -> int:
        """A row's place is settled when it is first asked for."""
        if id(row) not in self._places:
            self._places[id(row)] = self._first + len(self.rows)
            self.rows.append((row, True))
            for other in self._after.get(id(row), ()):
                self.rows.append((other, False))
        return self._places[id(row)]


@lru_cache(maxsize=1024)
def _counter(text: str) -> str:
    """The number in "3.0" or "Hand 3"; any other label as it is."""
    key = label_key(text)
    match = _LABELLED.fullmatch(key)
    number = whole_number(match[1]) if match else None
    return key if number is None else str(number)


def read_entries(layout: Headings, rows: Iterable[Row]) -> Iterator[PlayRow | Row]:
    """The plays, and the rows that hold none."""
    headings = [squeezed(text) for text in layout.header.cells if text]
    place = dict.fromkeys(("game", "hand", "trick"), "")
    counters = [(role, layout.roles[role]) for role in place if role in layout.roles]
    others = [layout.roles.get(role, -1) for role in ("kind", "order", "leader", "winner")]
    width = len(layout.header.cells)
    for row, following in pairwise(chain(rows, [None])):
        assert row is not None
        cells = row.cells + [""] * max(1, width + 1 - len(row.cells))  # The last is for no column.
        plays = [(player, text, find_card(text)) for player, text in _plays_in(layout, row)]
        has_card = any([card for _, _, card in plays])  # noqa: C419 (A list is quicker.)
        if not has_card and (
            row.line < layout.header.line or [squeezed(t) for t in row.cells if t] == headings
        ):
            continue
        stated = {role: _counter(cells[column]) for role, column in counters if cells[column]}
        kind, order, leader, winner = [cells[column] for column in others]
        is_cut = following is None and len(row.cells) < width
        if (kind and not is_a_play(kind)) or not (
            has_card or _could_be_a_play(row, plays, stated, is_cut)
        ):
            if not kind and all(value.isdigit() for value in stated.values()):
                place |= stated
            yield row
            continue
        place |= stated
        game, hand, trick = place.values()
        turn = whole_number(order) if order else None
        for player, text, card in plays:
            yield PlayRow(row, game, hand, trick, player, text, card, turn, leader, winner)


def _could_be_a_play(
    row: Row, plays: list[tuple[str, str, Card | None]], stated: dict[str, str], is_cut: bool
) -> bool:
    """For a row with no card where one is due."""
    if any(map(find_card, row.cells)):
        return True
    numbered = stated.get("trick", "").isdigit()
    filled = all(player and text for player, text, _ in plays) and "trick" not in stated
    is_a_sum = all(whole_number(text) is not None for _, text, _ in plays)
    return not is_cut and (numbered or (filled and not is_a_sum))


def mark_misplaced(entries: list[PlayRow], role: str) -> None:
    """A stray word among numbers makes its row a gap where it stands, not a hand of its own."""
    labels = [getattr(entry, role) for entry in entries]
    numbers = [label for label in labels if label.isdigit()]
    if 10 * len(numbers) < 9 * len(labels) or not numbers:
        return
    near, rows = numbers[0], Counter(labels)
    for at, label in enumerate(labels):
        if label.isdigit():
            near = label
        elif rows[label] <= limits.PLAYERS:
            changes: dict[str, Any] = {role: near, "fault": f"the {role} is not a number"}
            entries[at] = entries[at]._replace(card=None, **changes)


def _plays_in(layout: Headings, row: Row) -> list[tuple[str, str]]:
    if layout.hands:
        return [(_player_of(layout.header.cells[n]), cell(row, n)) for n in layout.hands]
    if "card" in layout.roles:
        return [(layout.get(row, "player"), layout.get(row, "card").rstrip("."))]
    rank = label_key(layout.get(row, "rank"))
    return [(layout.get(row, "player"), _FACES.get(rank, rank) + layout.get(row, "suit"))]


@lru_cache(maxsize=64)
def _player_of(heading: str) -> str:
    return re.sub(r"(?i)^card[ _]+(?=\D)|(?<=.)(?:'s)?[ _]+(?:card|play)$", "", heading)


class GameKeys:
    """Tells games apart by their label, or without one, wherever the hands are numbered afresh."""

    def __init__(self) -> None:
        self._restarts = 0
        self._first: tuple[str, str] | None = None
        self._openers: set[str] = set()
        self._last_hand = ""

    def of(self, entry: PlayRow) -> GameKey:
        if entry.game:
            return entry.game, 0
        self._first = self._first or (entry.hand, entry.trick)
        if (entry.hand, entry.trick) == self._first:
            if entry.player in self._openers and entry.hand != self._last_hand:
                self._restarts, self._openers = self._restarts + 1, set()
            self._openers.add(entry.player)
        self._last_hand = entry.hand
        return "", self._restarts


def split_games(entries: list[PlayRow], keys: GameKeys, by_number: bool) -> list[list[PlayRow]]:
    games: defaultdict[GameKey, list[PlayRow]] = defaultdict(list)
    for entry in entries:
        games[keys.of(entry)].append(entry)
    if by_number and all(_is_number(label) for label, _ in games):
        return [games[key] for key in sorted(games, key=lambda key: int(key[0]))]
    return list(games.values())


def _is_number(label: str) -> bool:
    return whole_number(label) is not None and label.isdigit()


def labels_by_trick(entries: list[PlayRow]) -> list[list[str]]:
    """Who played to each trick, as far as that can be told before the seats are known."""
    size = len(regulars(entry.player for entry in entries)) or 1
    tricks: dict[tuple[str, str], list[PlayRow]] = {}
    for entry in entries:
        tricks.setdefault((entry.hand, entry.trick), []).append(entry)
    runs = [in_stated_order(plays) if len(plays) <= size else plays for plays in tricks.values()]
    return [
        [entry.player for entry in run[at : at + size]]
        for run in runs
        for at in range(0, len(run), size)
    ]


def in_stated_order(plays: list[PlayRow]) -> list[PlayRow]:
    if any(entry.order is None for entry in plays):
        return plays
    return sorted(plays, key=lambda entry: entry.order or 0)


def rows_by_hand(
    entries: list[PlayRow], rules: Rules, first_trick: int
) -> dict[str, list[TrickRows]]:
    """Each hand's tricks, by its label."""
    hands: dict[str, list[PlayRow]] = {}
    if any(entry.hand for entry in entries):
        for entry in entries:
            hands.setdefault(entry.hand, []).append(entry)
    else:
        hands = {f"#{n}": hand for n, hand in enumerate(_unlabelled(entries, rules, first_trick))}
    labels = sorted(hands, key=int) if all(map(_is_number, hands)) else list(hands)
    return {label: _tricks(hands[label], rules, first_trick) for label in labels}


def _unlabelled(entries: list[PlayRow], rules: Rules, first_trick: int) -> Iterator[list[PlayRow]]:
    numbers = [whole_number(entry.trick) or 0 for entry in entries]
    if max(numbers) > rules.hand_size + 1 and len(set(numbers)) > rules.hand_size + 1:
        hands: dict[int, list[PlayRow]] = {}
        for number, entry in zip(numbers, entries, strict=True):
            hands.setdefault((number - first_trick) // rules.hand_size, []).append(entry)
        yield from (hands[number] for number in sorted(hands))
        return
    if not entries[0].trick and len({entry.order for entry in entries}) == len(entries):
        entries = in_stated_order(entries)
    hand: list[PlayRow] = []
    cards: list[Card] = []
    places: set[tuple[str, str]] = set()
    for entry in entries:
        if entry.trick:
            again = (entry.trick, entry.player) in places
            anew = again and entry.trick == hand[0].trick != hand[-1].trick
        else:
            anew = hand_is_full(cards, entry.card or UNSEEN, rules)
        if anew:
            yield hand
            hand, cards, places = [], [], set()
        hand.append(entry)
        cards.append(entry.card or UNSEEN)
        places.add((entry.trick, entry.player))
    yield hand


def _tricks(hand: list[PlayRow], rules: Rules, first_trick: int) -> list[TrickRows]:
    if not any(entry.trick for entry in hand):
        if len({entry.order for entry in hand}) == len(hand):
            hand = in_stated_order(hand)
        size = rules.players
        return [TrickRows(None, hand[at : at + size]) for at in range(0, len(hand), size)]
    tricks: dict[str, list[PlayRow]] = {}
    for entry in hand:
        tricks.setdefault(entry.trick, []).append(entry)
    if not all(map(_is_number, tricks)):
        return [TrickRows(None, plays) for plays in tricks.values()]
    # Some tables number their tricks through the whole game.
    low = max(0, min(map(int, tricks)) - first_trick)
    start = first_trick + low - low % rules.hand_size
    return [TrickRows(int(label) - start, tricks[label]) for label in sorted(tricks, key=int)]
