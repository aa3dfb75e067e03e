"""Who sits where in a table of plays, and which order of its rows is the order of play."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from hearts_events.advice import Message, advised, joined
from hearts_events.errors import FormatError
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.building.facts import Dialect
from hearts_events.reading.building.games import ReadGame, read_hands
from hearts_events.reading.building.hands import Hand, split_hands
from hearts_events.reading.building.meanings import Table
from hearts_events.reading.building.seating import (
    Seating,
    likely_rules,
    regulars,
    seat_players,
    seated,
    stated_size,
)
from hearts_events.reading.guessing.fields.timeline import Timeline
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.guessing.plays_table.columns import squeezed
from hearts_events.reading.guessing.plays_table.facts import (
    Cells,
    Hands,
    Named,
    facts_of,
    flag_roles,
)
from hearts_events.reading.guessing.plays_table.rows import (
    Places,
    PlayRow,
    in_stated_order,
    labels_by_trick,
    rows_by_hand,
)
from hearts_events.reading.guessing.plays_table.stretches import Numbering
from hearts_events.reading.numbers import whole_number
from hearts_events.wording import count

_BY_ORDER = re.compile(
    r"(?:card|play|c)\d|(?:first|second|third|fourth|lead|led|\d(?:st|nd|rd|th))"
)
# Rows are in order of play unless the cards show otherwise.
_PRICE_OF_ANOTHER_ORDER = 5
_Build = Callable[[Hands, Literal["play", "seat"]], ReadGame]


class GameRows(NamedTuple):
    """A game, or the part of one that is in a stretch. A later part has the first one's seating."""

    entries: list[PlayRow]
    row_a_trick: bool
    numbering: Numbering
    seating: Seating | None
    goes_on: bool


def read_game(
    rows: GameRows, places: Places, user_rules: str | None, notes: list[Message]
) -> ReadGame:
    """What was chosen is added to the notes."""
    entries, row_a_trick, numbering, seating, goes_on = rows
    headings = [entry.player for entry in entries if entry.row is entries[0].row]
    by_order = row_a_trick and all(map(_names_an_order, headings))
    if seating is None and row_a_trick:
        seating = _seat_columns(headings, entries, by_order)
    elif seating is None:
        seating = seat_players(labels_by_trick(entries), stated_size(user_rules))
    rules = likely_rules(len(seating.names), FormatRules(), user_rules)
    named = Named(seating, flag_roles(entries))
    hands = rows_by_hand(_with_usable_names(entries, named, notes), rules, numbering.first_trick)

    def build(arranged: Hands, order: Literal["play", "seat"]) -> ReadGame:
        dialect = Dialect(Cells(), order=order, hands_are_marked=True)
        table = Table(dialect, seating, rules)
        facts = facts_of(arranged, named, places, numbering.first_hand)
        to_come = [Hand(0, dealt=False)] if goes_on else []  # So that none passes for the last.
        split = chain(split_hands(facts, dialect, rules), to_come)
        read = [hand for hand, _ in read_hands(table, split, weigh=False)]
        title = f"Game {entries[0].game}" if entries[0].game else None
        return ReadGame(table, entries[0].row.line, read, title, rows.seating is not None)

    if by_order:
        game = _numbered_cards(hands, named, build)
    else:
        game = build(hands, "seat") if row_a_trick else _rows_in_order(hands, named, build)
    if row_a_trick and not goes_on:
        _drop_cards_to_come(game)
    elif not row_a_trick and game.table.dialect.order == "seat":
        notes.append(
            advised(
                "the rows are not in order of play, so turns were derived and not checked, and "
                "a trick given to the wrong seat would show as revokes",
                "; --column order=HEADING gives the order",
                column="",
            )
        )
    notes += _unordered(game)
    return game


def _names_an_order(heading: str) -> bool:
    return bool(_BY_ORDER.fullmatch(re.sub(r"(?<=.)(?:card|play)$", "", squeezed(heading))))


def _drop_cards_to_come(game: ReadGame) -> None:
    """The last row of a table with a row a trick may be a trick under way."""
    hand = game.hands[-1]
    for play in reversed(hand.tricks[-1].plays[1:]):
        if not play.ordered or play.fact.get("card"):
            break
        hand.logged.body.pop()


def _seat_columns(headings: list[str], entries: list[PlayRow], by_order: bool) -> Seating:
    named = [text for entry in entries for text in (entry.leader, entry.winner) if text]
    numbers = {whole_number(text) for text in named}
    first = 0 if 0 in numbers else 1 if len(headings) in numbers else None
    if by_order:
        if first is not None:
            return seated([str(first + seat) for seat in range(len(headings))])
        seating = seat_players([[name] for name in regulars(named)] * 2, len(headings))
        if not seating.known or len(seating.names) != len(headings):
            raise FormatError(
                advised(
                    "the headings number the cards, so the order of the seats is unknown; "
                    "head each column with its player",
                    ", or give --column leader=HEADING of seat numbers",
                    column="",
                )
            )
        return seating
    seating = seat_players([headings] * 2)
    return seating if first is None else seated(seating.names, first)


def _with_usable_names(entries: list[PlayRow], named: Named, notes: list[Message]) -> list[PlayRow]:
    """Leaves out a "lead" column of suits, or a "winner" column that is about the game."""
    for role in {"leader", "winner"} - named.flags:
        texts = [text for entry in entries if (text := getattr(entry, role))]
        players = sum(named.seating.find(text) is not None for text in texts)
        of_game = role == "winner" and _one_winner_a_hand(entries, len(named.seating.names))
        if texts and (2 * players < len(texts) or of_game):
            notes.append(f"the {role} column was not read: it does not name each trick's {role}")
            blank = {role: ""}
            entries = [entry._replace(**blank) for entry in entries]  # type: ignore[arg-type]
    return entries


def _one_winner_a_hand(entries: list[PlayRow], seats: int) -> bool:
    pairs = {(entry.hand, entry.winner) for entry in entries if entry.winner}
    return len(pairs) == len({hand for hand, _ in pairs}) and len(entries) > 6 * seats * len(pairs)


def _unordered(game: ReadGame) -> list[Message]:
    leads = [trick.plays[0] for hand in game.hands for trick in hand.tricks]
    lines = [play.fact.line for play in leads if not play.ordered]
    remedy = advised("", "; give --column leader=HEADING or --column order=HEADING", column="")
    if len(lines) == len(leads):
        raise FormatError(joined(f"line {lines[0]}: nothing shows who led each trick", remedy))
    return [
        joined(
            f"nothing shows who led {count(len(lines), 'trick')} (from line {line}), "
            "so those cards count as unseen",
            remedy,
        )
        for line in lines[:1]
    ]


def _rearranged(hands: Hands, arrange: Callable[[list[PlayRow]], list[PlayRow]]) -> Hands:
    return {
        label: [replace(trick, plays=arrange(trick.plays)) for trick in hand]
        for label, hand in hands.items()
    }


def _rows_in_order(hands: Hands, named: Named, build: _Build) -> ReadGame:
    """For a row a play: as an order column says, as listed, backwards, or else derived."""
    tricks = [trick.plays for hand in hands.values() for trick in hand]
    places = {(named.seating.find(p.player), p.order) for plays in tricks for p in plays}
    # A "position" that never changes for a player is a seat, and no order of play.
    if all(order is not None for _, order in places) and (
        len(places) > len(named.seating.names) or len(tricks) == 1
    ):
        return build(_rearranged(hands, in_stated_order), "play")
    listed = build(hands, "play")
    weight = Weight(Timeline.of([listed]).hands)
    if not (weight.of("lead").wrong or weight.of("opening").wrong):
        return listed
    orders = {tuple(named.seating.find(play.player) for play in plays) for plays in tricks}
    is_by_seat = len(orders) == 1 < len(tricks)
    backwards = build(_rearranged(hands, lambda plays: plays[::-1]), "play")
    prices = (0, _PRICE_OF_ANOTHER_ORDER, -1 if is_by_seat else _PRICE_OF_ANOTHER_ORDER)
    readings = zip((listed, backwards, build(hands, "seat")), prices, strict=True)
    return min(readings, key=lambda each: _cost(each[0]) + each[1])[0]


def _cost(game: ReadGame) -> float:
    return Weight(Timeline.of([game]).hands).cost


def _numbered_cards(hands: Hands, named: Named, build: _Build) -> ReadGame:
    """For headings such as "card 1": the first card played, or the first seat's card."""
    names = named.seating.names

    def seated_from(first: int, plays: list[PlayRow]) -> list[PlayRow]:
        return [p._replace(player=names[seat % len(names)]) for seat, p in enumerate(plays, first)]

    by_order: Hands = {label: [] for label in hands}
    for label, tricks in hands.items():
        for trick in tricks:
            if (leader := named.seat(trick, "leader")) is None:
                raise FormatError(
                    advised(
                        f"line {trick.plays[0].row.line}: the headings number the cards, and "
                        "nothing says who led; head each column with a player",
                        ", or give --column leader=HEADING",
                        column="",
                    )
                )
            by_order[label].append(replace(trick, plays=seated_from(leader, trick.plays)))
    by_seat = _rearranged(hands, lambda plays: seated_from(0, plays))
    readings = (build(by_order, "play"), build(by_seat, "seat"))
    return min(readings, key=_cost)
