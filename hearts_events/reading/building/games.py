"""Facts cut into games, with who sits where in each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from hearts_events import limits
from hearts_events.advice import joined
from hearts_events.errors import FormatError, past_limit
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


@dataclass
class ReadGame:
    table: Table
    line: int
    hands: list[ReadHand]
    title: str | None = None

    def draft(self) -> Draft:
        dialect, names = self.table.dialect, self.table.seating.names
        unread = ("end",) if "end" in dialect.unread else ()  # The rest is worked out afresh.
        start = GameStarted(players=names, title=self.title, unread=unread)
        draft = Draft(start, self.line, dialect.implied)
        for hand in self.hands:
            hand.logged.write_to(draft)
        return draft


def read_games(
    facts: Iterable[Fact], dialect: Dialect, user_rules: str | None
) -> Iterator[ReadGame | FormatError]:
    """A game that cannot be read gives its error, and the others are still read."""
    names = list(dialect.players)
    for stretch in _stretches(facts):
        names = _listed_players(stretch) or names
        try:
            if dialect.seats:
                rules = likely_rules(dialect.seats, dialect.implied, user_rules)
                yield from _games_by_evidence(stretch, names, dialect, rules)
            else:
                seating = _seating_of(stretch, names, dialect, user_rules)
                rules = likely_rules(len(seating.names), dialect.implied, user_rules)
                table, hands = Table(dialect, seating, rules), split_hands(stretch, dialect, rules)
                yield ReadGame(table, stretch[0].line, list(read_hands(table, hands)))
        except FormatError as error:
            place = "" if str(error).startswith("line ") else f"line {stretch[0].line}: "
            yield FormatError(joined(place, error.message))


def read_hands(table: Table, hands: list[Hand], weigh: bool = True) -> Iterator[ReadHand]:
    number, last = 0, None
    for hand in hands:
        number += hand.dealt
        read = HandReader(table, hand, number, last).read(hand is hands[-1], weigh)
        if read.totals_before and last and last.tricks and "totals" not in last.claims:
            last.claims["totals"] = read.totals_before
            last.logged.body.append(Placed(ScoreReported(totals=read.totals_before), hand.line))
        yield (last := read)


def _games_by_evidence(
    facts: list[Fact], names: list[str], dialect: Dialect, rules: Rules
) -> Iterator[ReadGame]:
    """A game also begins where the players move, or the totals start again."""
    hands = [hand for hand in split_hands(facts, dialect, rules) if hand.dealt or hand.entries]
    if hands[1:] and not hands[-1].begun and not hands[-1].dealt_to:
        hands.pop()  # It was announced, and the log stops.
    orders = [_clockwise(hand, dialect, rules.players) for hand in hands]
    order = next(filter(None, orders), ())
    filled = [order := shown or order for shown in orders]
    for order, some in groupby(zip(filled, hands, strict=True), key=lambda pair: pair[0]):
        table = Table(dialect, _seating_for(order, names, dialect, rules.players), rules)
        game: list[ReadHand] = []
        read = list(read_hands(table, [hand for _, hand in some]))
        for hand in read:
            last = game[-1] if game and game[-1].tricks else None
            _drop_points_taken(hand, last, rules)
            if last and _begins_a_game(hand, last, rules, hand is read[-1]):
                yield ReadGame(table, game[0].logged.line or facts[0].line, game)
                game = []
            game.append(hand)
        if not any(game[-1].claims.get("totals", (1,))):
            del game[-1].claims["totals"]
            restate_scores(game[-1])
        yield ReadGame(table, game[0].logged.line or facts[0].line, game)


def _clockwise(hand: Hand, dialect: Dialect, seats: int) -> tuple[str, ...]:
    """The labels in their usual order of play, from the lowest; empty if the hand shows none."""
    labels = [dialect.aliases.get(play.label or "", play.label or "") for play in hand.plays]
    orders: Counter[tuple[str, ...]] = Counter()
    for trick in (labels[at : at + seats] for at in range(0, len(labels), seats)):
        if len(set(trick)) == seats and all(trick):
            first = trick.index(min(trick)) if dialect.order == "play" else 0
            orders[(*trick[first:], *trick[:first])] += 1
    usual = orders.most_common(1)
    return usual[0][0] if usual and 4 * usual[0][1] > len(labels) / seats + 2 else ()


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
    taken, step = points_taken(hand.tricks, rules), _steps(hand, last)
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


def _stretches(facts: Iterable[Fact]) -> Iterator[list[Fact]]:
    """Cut wherever the log itself shows that a game begins."""
    game: list[Fact] = []
    begun = ended = False
    last_hand: int | None = None
    players: list[str] = []
    for fact in facts:
        number = whole_number(fact.get("hand")) if fact.kind == "hand_start" else None
        names = split_names(fact.get("names")) if fact.kind == "players" else []
        if begun and (
            fact.kind == "game_start"
            or (ended and fact.kind in (*_OF_A_HAND, "players"))
            or (names and players and set(names) != set(players))
            or (number is not None and last_hand is not None and last_hand > number <= 1)
        ):
            yield game
            game, begun, ended, last_hand = [], False, False, None
        game.append(fact)
        if len(game) > limits.MATCHES_IN_A_GAME:
            raise past_limit(f"line {fact.line}: a game has", limits.MATCHES_IN_A_GAME, "matches")
        begun |= fact.kind in ("deal", "pass", *PLAY_KINDS, "scores", "trick_winner")
        ended |= begun and fact.kind == "game_end"
        last_hand = last_hand if number is None else number
        players = names or players
    if begun:
        yield game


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
