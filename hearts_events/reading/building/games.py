"""Facts cut into games, with who sits where in each."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice, pairwise
from typing import Any

from hearts_events import limits
from hearts_events.advice import joined
from hearts_events.errors import FormatError
from hearts_events.events.observations import GameStarted, ScoreReported
from hearts_events.game.core.ending import Standing
from hearts_events.game.ending import winners_after
from hearts_events.reading.base import Draft
from hearts_events.reading.building.facts import PLAY_KINDS, Dialect, Fact
from hearts_events.reading.building.hands import Hand, split_hands
from hearts_events.reading.building.logged import Placed
from hearts_events.reading.building.meanings import HandReader, ReadHand, Row, Table, restate_scores
from hearts_events.reading.building.seating import (
    Seating,
    label_key,
    likely_rules,
    regulars,
    seat_players,
    seated,
    split_names,
    stated_size,
)
from hearts_events.reading.building.turns import points_taken
from hearts_events.reading.numbers import whole_number
from hearts_events.rules.model import Rules

_OF_A_HAND = ("hand_start", "deal", "pass", *PLAY_KINDS)
_BEGIN_A_GAME = frozenset(("deal", "pass", *PLAY_KINDS, "scores", "trick_winner"))
_HANDS_IN_A_PART = 20
# A log is read as a stream, so only the start of a game can show who sits where.
_FACTS_THAT_SEAT, _HANDS_THAT_SEAT = 10_000, 100


@dataclass
class ReadGame:
    """A long game comes in parts, each of which `continues` the one before."""

    table: Table
    line: int
    hands: list[ReadHand]
    title: str | None = None
    continues: bool = False

    def new_draft(self) -> Draft:
        dialect, names = self.table.dialect, self.table.seating.names
        unread = ("end",) if "end" in dialect.unread else ()  # The rest is worked out afresh.
        start = GameStarted(players=names, title=self.title, unread=unread)
        lines: Any = array("q")  # A fifth of the size of a list.
        return Draft(start, self.line, dialect.implied, lines=lines)


def read_games(
    facts: Iterable[Fact], dialect: Dialect, user_rules: str | None
) -> Iterator[ReadGame | FormatError]:
    """A game that cannot be read gives its error, and the others are still read."""
    names = list(dialect.players)
    for _, stretch in groupby(facts, _Stretches().number_of):
        start = list(islice(stretch, _FACTS_THAT_SEAT))
        if len(start) < _FACTS_THAT_SEAT and not any(f.kind in _BEGIN_A_GAME for f in start):
            continue
        names = _listed_players(start) or names
        line, whole = start[0].line, chain(start, stretch)  # noqa: B031 (It goes on from there.)
        try:
            if dialect.seats:
                rules = likely_rules(dialect.seats, dialect.implied, user_rules)
                hands = split_hands(whole, dialect, rules)
                yield from _games_by_evidence(hands, line, names, dialect, rules)
            else:
                seating = _seating_of(start, names, dialect, user_rules)
                rules = likely_rules(len(seating.names), dialect.implied, user_rules)
                table = Table(dialect, seating, rules)
                read = read_hands(table, split_hands(whole, dialect, rules))
                yield from _in_parts(table, line, (hand for hand, _ in read))
        except FormatError as error:
            place = "" if str(error).startswith("line ") else f"line {line}: "
            yield FormatError(joined(place, error.message))


def read_hands(
    table: Table, hands: Iterable[Hand], weigh: bool = True
) -> Iterator[tuple[ReadHand, bool]]:
    """Each hand, and whether it is the last. The next is read first, as it may give the totals."""
    number, last = 0, None
    for hand, following in pairwise(chain(hands, [None])):
        assert hand is not None
        number += hand.dealt
        read = HandReader(table, hand, number, last).read(following is None, weigh)
        if read.totals_before and last and last.tricks and "totals" not in last.claims:
            last.claims["totals"] = read.totals_before
            last.logged.body.append(Placed(ScoreReported(totals=read.totals_before), hand.line))
        if last:
            yield last, False
        last = read
    if last:
        yield last, True


def _in_parts(table: Table, line: int, hands: Iterator[ReadHand]) -> Iterator[ReadGame]:
    continues = False
    while part := list(islice(hands, _HANDS_IN_A_PART)):
        yield ReadGame(table, line, part, continues=continues)
        continues = True


def _games_by_evidence(
    hands: Iterator[Hand], line: int, names: list[str], dialect: Dialect, rules: Rules
) -> Iterator[ReadGame]:
    """A game also begins where the players move, or the totals start again."""
    ordered = _with_orders(_worth_reading(hands), dialect, rules.players)
    for order, some in groupby(ordered, key=lambda pair: pair[0]):
        table = Table(dialect, _seating_for(order, names, dialect, rules.players), rules)
        numbered = _with_game_numbers(read_hands(table, (hand for _, hand in some)), rules)
        for _, game in groupby(numbered, key=lambda pair: pair[0]):
            read = (hand for _, hand in game)
            first = next(read)
            yield from _in_parts(table, first.logged.line or line, chain([first], read))


def _worth_reading(hands: Iterator[Hand]) -> Iterator[Hand]:
    """Leaves out a last hand that was only announced before the log stops."""
    kept = (hand for hand in hands if hand.dealt or hand.entries)
    for number, (hand, following) in enumerate(pairwise(chain(kept, [None]))):
        if hand and (following or not number or hand.begun or hand.dealt_to):
            yield hand


def _with_orders(
    hands: Iterator[Hand], dialect: Dialect, seats: int
) -> Iterator[tuple[tuple[str, ...], Hand]]:
    """A hand that shows no order of the players has that of the last one that did, or the first."""
    shown = ((_clockwise(hand, dialect, seats), hand) for hand in hands)
    start = list(islice(shown, _HANDS_THAT_SEAT))
    order = next((order for order, _ in start if order), ())
    for own, hand in chain(start, shown):
        yield (order := own or order), hand


def _with_game_numbers(
    hands: Iterator[tuple[ReadHand, bool]], rules: Rules
) -> Iterator[tuple[int, ReadHand]]:
    """Each hand is held back until the next has shown whose totals it gives."""
    number, before = 0, None
    for hand, is_last in hands:
        last = before if before and before.tricks else None
        _drop_points_taken(hand, last, rules)
        begins = bool(last and _begins_a_game(hand, last, rules, is_last))
        if before:
            yield number, before
        number, before = number + begins, hand
    if before:
        if not any(before.claims.get("totals", (1,))):
            del before.claims["totals"]
            restate_scores(before)
        yield number, before


def _clockwise(hand: Hand, dialect: Dialect, seats: int) -> tuple[str, ...]:
    """The labels in their usual order of play, from the lowest; empty if the hand shows none."""
    labels = [play.label or "" for play in hand.plays]
    if dialect.aliases:
        labels = [dialect.aliases.get(label, label) for label in labels]
    orders: dict[tuple[str, ...], int] = {}
    for trick, times in Counter(zip(*[iter(labels)] * seats, strict=False)).items():
        if len(set(trick)) == seats and all(trick):
            first = trick.index(min(trick)) if dialect.order == "play" else 0
            order = trick[first:] + trick[:first]
            orders[order] = orders.get(order, 0) + times
    usual = max(orders, key=orders.__getitem__, default=())
    return usual if 4 * orders.get(usual, 0) > len(labels) / seats + 2 else ()


def _seating_for(order: tuple[str, ...], names: list[str], dialect: Dialect, size: int) -> Seating:
    numbers = [str((dialect.first_seat or 0) + seat) for seat in range(size)]
    seating = seated(names or numbers, dialect.first_seat)
    found = [seat for label in order if (seat := seating.find(label)) is not None]
    if len(set(found)) < len(order):
        return seated(order)
    if not found or dialect.order != "play":
        return seating
    return seating.in_order(found[found.index(0) :] + found[: found.index(0)])


def _steps(hand: ReadHand, last: ReadHand | None) -> Row | None:
    now, before = hand.claims.get("totals"), last.claims.get("totals") if last else None
    if now is None or None in now or (last and (before is None or None in before)):
        return None
    return tuple((a or 0) - (b or 0) for a, b in zip(now, before or [0] * len(now), strict=True))


def _drop_points_taken(hand: ReadHand, last: ReadHand | None, rules: Rules) -> None:
    """Beside totals that award a moon, the shooter's 26 are the points taken, and no score."""
    points, step = hand.claims.get("points"), _steps(hand, last)
    if points and step and step != points and hand.claims["totals"] != points:
        taken = points_taken(hand.tricks, rules)
        if points == taken and sum(n > 0 for n in taken) == 1 and _is_a_moon(step, taken):
            del hand.claims["points"]
            restate_scores(hand)


def _is_a_moon(row: Row, taken: Row) -> bool:
    shooter = taken.index(max(n or 0 for n in taken))
    others = [points or 0 for seat, points in enumerate(row) if seat != shooter]
    return (row[shooter] or 0) + 10 < min(others)


def _begins_a_game(hand: ReadHand, last: ReadHand, rules: Rules, is_last: bool) -> bool:
    if not hand.names_a_seat:
        return bool(hand.tricks)  # Nothing ties its seats to those of the last hand.
    before, totals = last.claims.get("totals"), hand.claims.get("totals")
    if before and not any(before):  # They were the start of this game, not the end of the last.
        del last.claims["totals"]
        restate_scores(last)
        return True
    if before and None not in before and is_last and not totals and not hand.claims:
        # The log stops before it can show whether this hand is of the game that is over.
        over = tuple(total or 0 for total in before)
        return bool(rules.target and winners_after(rules, Standing(over, 0), over))
    if not before or not totals or None in (*before, *totals) or not any(totals):
        return False
    if (step := _steps(hand, last)) == hand.claims.get("points"):
        return False
    taken = points_taken(hand.tricks, rules)
    own = hand.claims.get("points", taken)
    fell = sum(filter(None, totals)) <= sum(filter(None, before))
    is_a_moon = sum(n > 0 for n in taken) == 1
    if step == own or (
        is_a_moon and _is_a_moon(step or (), taken) and sum(map(bool, step or ())) == 1
    ):
        return False
    # Totals that start again in every hand are a fault, and not so many games.
    carried = last.claims.get("points", points_taken(last.tricks, rules)) != before
    return carried and (totals == own or (fell and sum(filter(None, totals)) <= 3 * sum(taken)))


class _Stretches:
    """A log is cut wherever it says itself that a game begins."""

    def __init__(self) -> None:
        self._number = 0
        self._begun = self._ended = False
        self._last_hand: int | None = None
        self._players: list[str] = []

    def number_of(self, fact: Fact) -> int:
        kind = fact.kind
        if kind in _BEGIN_A_GAME and not self._ended:
            self._begun = True
            return self._number
        hand = whole_number(fact.get("hand")) if kind == "hand_start" else None
        names = split_names(fact.get("names")) if kind == "players" else []
        if self._begun and (
            kind == "game_start"
            or (self._ended and kind in (*_OF_A_HAND, "players"))
            or (names and self._players and set(names) != set(self._players))
            or (hand is not None and self._last_hand is not None and self._last_hand > hand <= 1)
        ):
            self._number += 1
            self._begun, self._ended, self._last_hand = False, False, None
        self._begun |= kind in _BEGIN_A_GAME
        self._ended |= self._begun and kind == "game_end"
        self._last_hand = self._last_hand if hand is None else hand
        self._players = names or self._players
        return self._number


def _listed_players(game: list[Fact]) -> list[str]:
    lines = [fact for fact in game if fact.kind == "players"]
    for fact in lines:
        if names := split_names(fact.get("names")):
            return names
    by_seat: dict[str, str] = {}
    for fact in lines:
        names = fact.fields.get("name", [])
        by_seat |= dict(zip(fact.fields.get("seat") or names, names, strict=False))
    if all(whole_number(seat) is not None for seat in by_seat):
        return [by_seat[seat] for seat in sorted(by_seat, key=lambda s: whole_number(s) or 0)]
    return list(by_seat.values())


def _seating_of(game: list[Fact], names: list[str], dialect: Dialect, rules: str | None) -> Seating:
    labels = {
        kind: [
            label.rstrip(".")
            for fact in game
            if fact.kind == kind or (kind == "play" and fact.kind in ("turn", "attempt"))
            for label in fact.fields.get("seat", ())
        ]
        for kind in ("play", "deal", "pass", "scores", "trick_winner")
    }
    if names:
        keys = {label_key(label) for found in labels.values() for label in set(found)}
        lowest = int("0" not in keys and str(len(names)) in keys)
        return seated(names, lowest if dialect.first_seat is None else dialect.first_seat)
    size = stated_size(rules, dialect.implied.name)
    plays = labels["play"]
    if len(regulars(plays)) > limits.PLAYERS:  # The words before a name were taken for part of it.
        plays = [label.rpartition(" ")[2] for label in plays]
    dealt = regulars(labels["deal"] or labels["scores"])
    if len(regulars(plays)) < len(dealt) and (labels["deal"] or not plays):
        return seat_players([dealt] * 2, size, dialect.first_seat)
    if not plays or all(fact.fields.get("cards") for fact in game if fact.kind == "play"):
        first: int | None = dialect.first_seat
        if first is None:
            first = int(str(size or 4) in (*plays, *labels["trick_winner"]))
        return seated([str(first + seat) for seat in range(size or 4)])
    seats = len(regulars(plays)) or 1
    tricks = [plays[at : at + seats] for at in range(0, len(plays), seats)]
    return seat_players(tricks, size, dialect.first_seat)
