"""A table's sorted rows, as the facts that the builder takes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.hands import MOST_HANDS_SKIPPED
from hearts_events.reading.building.seating import Seating, label_key
from hearts_events.reading.files.tables import Row
from hearts_events.reading.guessing.plays_table.rows import Places, PlayRow, TrickRows
from hearts_events.reading.numbers import whole_number
from hearts_events.rules.cards import Card, parse_card

Hands = dict[str, list[TrickRows]]
_YES, _NO = {"true", "yes", "y", "x", "*", "1", "✓"}, {"false", "no", "n", "0", "-", ""}


class Cells:
    """A cell holds one card in any usual spelling, and a table of plays gives no scores."""

    def cards_of(self, fact: Fact) -> tuple[Card, ...]:
        if fact.get("why"):
            raise ValueError(fact.get("why"))
        return (parse_card(fact.get("card")),)

    def points_of(self, text: str, hands: int) -> int:
        raise ValueError("a table of plays has no scores")


class Named(NamedTuple):
    """Whom the rows name as leaders and winners. The roles in `flags` are yes or no."""

    seating: Seating
    flags: frozenset[str]

    def labels(self, trick: TrickRows, role: str) -> list[str]:
        if role in self.flags:
            return [play.player for play in trick.plays if label_key(getattr(play, role)) in _YES]
        return list(dict.fromkeys(text for play in trick.plays if (text := getattr(play, role))))

    def seat(self, trick: TrickRows, role: str) -> int | None:
        seats = {self.seating.find(label) for label in self.labels(trick, role)}
        return seats.pop() if len(seats) == 1 else None


def flag_roles(entries: list[PlayRow]) -> frozenset[str]:
    roles = set()
    for role in ("leader", "winner"):
        values = {label_key(text) for text in {getattr(entry, role) for entry in entries}}
        # In a column of seats, 0 and 1 would be the same all through a trick.
        varies = any(
            (a.hand, a.trick) == (b.hand, b.trick) and getattr(a, role) != getattr(b, role)
            for a, b in pairwise(entries)
        )
        players = {label_key(entry.player) for entry in entries[:12]}
        if values <= _YES | _NO and (varies or not values & players):
            roles.add(role)
    return frozenset(roles)


def facts_of(hands: Hands, named: Named, places: Places, first_hand: int | None) -> Iterator[Fact]:
    """`first_hand` is the number that a game starts from, or None if the numbers run on."""
    number = 0
    for skipped, tricks in zip(_hands_skipped(hands, first_hand), hands.values(), strict=True):
        number += skipped + 1
        line = min(play.row.line for play in tricks[0].plays)
        yield Fact("hand_start", {"hand": [str(number)]}, line, "")
        due = 0
        for place, trick in enumerate(tricks):
            if trick.number is not None:
                if trick.number > due:
                    yield _fact("unreadable", trick.plays[0], why=f"trick {due + 1} has no row")
                due = trick.number + 1
            label = f"#{place}" if trick.number is None else str(trick.number)
            yield from _trick(trick, label, named, places)


def _trick(trick: TrickRows, label: str, named: Named, places: Places) -> Iterator[Fact]:
    if leaders := named.labels(trick, "leader"):
        is_one = named.seat(trick, "leader") is not None
        yield _fact("leader", trick.plays[0], seat=leaders[0] if is_one else " or ".join(leaders))
    for play in trick.plays:
        row, said = play.row, _said(play.player, play.text, label, play.fault or "")
        yield Fact("play", said, row.line, _text_of(row), places.of(row), False, play.card)
    for name in named.labels(trick, "winner"):
        if named.seating.find(name) is None:
            yield _fact("unreadable", trick.plays[-1], why="the winner is not one of the players")
        else:
            yield _fact("trick_winner", trick.plays[-1], seat=name)


@lru_cache(maxsize=8_192)
def _said(seat: str, card: str, trick: str, why: str) -> dict[str, list[str]]:
    return {"seat": [seat], "card": [card], "trick": [trick], "why": [why]}


def _fact(kind: str, entry: PlayRow, **fields: str) -> Fact:
    said = {name: [value] for name, value in fields.items()}
    return Fact(kind, said, entry.row.line, _text_of(entry.row))


def _text_of(row: Row) -> str:
    return ", ".join(row.cells)[:500]


def _hands_skipped(hands: Hands, first: int | None) -> list[int]:
    """How many hands are missing before each one. Numbers far apart are ids, not counts."""
    numbers = [number for label in hands if (number := whole_number(label)) is not None]
    if len(numbers) < len(hands):
        return [0] * len(hands)
    if first is None or numbers[0] > MOST_HANDS_SKIPPED:
        first = numbers[0]
    gaps = [max(0, b - a - 1) for a, b in pairwise([first - 1, *numbers])]
    return gaps if sum(gaps) <= MOST_HANDS_SKIPPED else [0] * len(hands)
