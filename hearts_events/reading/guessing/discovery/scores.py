"""Proposals of points and totals: a number for each player, when a hand is over."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from math import factorial, log2
from typing import NamedTuple

from hearts_events.game.ending import Row, added
from hearts_events.reading.guessing.discovery.proposal import TOLD, Proposal
from hearts_events.reading.guessing.discovery.turns import named
from hearts_events.reading.guessing.fields.columns import (
    SCALES,
    Figure,
    NumberColumn,
    cells_of,
    columns_of,
    results,
)
from hearts_events.reading.guessing.fields.numbers import is_a_running_score
from hearts_events.reading.guessing.fields.shapes import Shape, Use
from hearts_events.reading.guessing.fields.timeline import PlayedHand

_KINDS = ("points", "totals")
# Such as that a number is a player's by its place, or is the last of several that count.
_PRICE_OF_A_GUESS = 1
# A number for each player after a hand is likelier to be a score than other numbers are.
_SAVING_FOR_A_ROW = 4
_MOST_OFFERS = 4
_HANDS_TO_SEAT_BY = 6
_Results = dict[PlayedHand, dict[str, Figure]]
# The points that a hand's numbers would amount to, by label, and the rows that its cards allow.
_Claims = list[tuple[dict[str, int], list[Row]]]


def own_scores(reading: Proposal) -> Iterator[Proposal]:
    """Each play's record may give its player's points in the hand, or their total before it."""
    use = reading.uses[0]
    if use.kind != "play" or "card" not in use.roles:
        return
    shape, hands = use.shape, [hand for hand in reading.hands if hand.is_undamaged][:3]
    rows = {at: row for row, at in enumerate(shape.opens)}
    for name in reading.sample.fields(shape, shape.numbers):
        said = {
            (hand, play.seat, str(shape.fields[name][rows[play.fact.at]]))
            for hand in hands
            for play in hand.plays
            if play.fact.at in rows
        }
        is_steady = len(said) <= reading.seats * len(hands) + 1
        is_by_seat = len({(hand, value) for hand, _, value in said}) > len(hands)
        for kind in _KINDS if is_steady and is_by_seat else ():
            if kind not in use.roles and reading.is_free(shape, (name,)):
                scored = reading.changing(use, use._replace(roles=use.roles | {kind: (name,)}))
                yield scored.adding(price=TOLD if reading.sample.is_told(kind, shape, name) else 1)


class _Offer(NamedTuple):
    """A column as points or as totals. `which` of its rows after a hand counts, first or last."""

    column: NumberColumn
    use: Use
    which: str
    scale: tuple[int, int]
    rows: _Results
    claims: _Claims
    is_running: bool
    price: float

    @property
    def promise(self) -> float:
        return 2 * _alike(self.claims) - sum(len(said) for said, _ in self.claims) - self.price


def rows_of_scores(reading: Proposal) -> Iterator[Proposal]:
    """Only the likeliest few, as each has to be built."""
    for offer in sorted(_offers(reading), key=lambda offer: -offer.promise)[:_MOST_OFFERS]:
        scored = replace(_seated(reading, offer), scale=offer.scale)
        scored = scored.adding(offer.use, running_scores=offer.which, price=offer.price)
        # A running score may be a trick behind, which is no fault.
        is_false = scored.hands and scored.weight.false_claims > reading.weight.false_claims
        is_behind = is_false and offer.is_running and offer.price > TOLD / 2
        if is_behind and is_a_running_score(offer.column, reading.timeline):
            continue
        if _cells_read(scored) > _cells_read(reading):
            if "totals" in offer.use.roles and _are_final(reading, offer):
                yield scored.adding(Use("game_end", offer.use.shape, {}), price=-_PRICE_OF_A_GUESS)
            yield scored


def _offers(reading: Proposal) -> Iterator[_Offer]:
    for shape in (shape for shape in reading.sample.shapes if shape.numbers):
        rows = shape.rows_before(reading.stop + 1)
        holds_plays = shape.opens != shape.closes or any(u.shape is shape for u in reading.uses)
        # A record that holds a hand or a play may give the totals from before it.
        for before in (False, True) if holds_plays and not shape.is_text else (False,):
            places = [at - 1 for at in shape.opens[:rows]] if before else shape.closes[:rows]
            between = [row for row, at in enumerate(places) if _follows_a_hand(reading, at)]
            for column in _columns(reading, shape) if between else ():
                cells = cells_of(column, reading.timeline, between, places)
                yield from _of_a_column(reading, column, cells, before, 2 * len(between) < rows)


def _follows_a_hand(reading: Proposal, place: int) -> bool:
    moment = reading.timeline.at(place)
    return moment.has_begun and moment.is_between_hands and place <= reading.stop


def _columns(reading: Proposal, shape: Shape) -> Iterator[NumberColumn]:
    turns = [fact for use in reading.of_kind("turn") for fact in use.facts(reading.stop)]
    # The hearts taken are the points of a program that forgets the queen. Only a word can tell.
    fields = {
        name
        for name in reading.sample.fields(shape, shape.numbers)
        if "heart" not in (words := shape.beside[name].lower()) or re.search("point|score", words)
    }
    for column in columns_of(shape, reading.hands[0].game.table, turns):
        if fields.issuperset(column.numbers) and reading.is_free(shape, column.numbers):
            yield column


def _of_a_column(
    reading: Proposal, column: NumberColumn, cells: list[Figure], before: bool, is_running: bool
) -> Iterator[_Offer]:
    shape = column.shape
    if not (first := results(cells, reading.seats)):
        return
    last = results(cells[::-1], reading.seats)
    ways = {"first": first} if _values(first) == _values(last) else {"first": first, "last": last}
    told = [kind for kind in _KINDS if reading.sample.is_told(kind, shape, column.numbers[0])]
    is_a_row = (column.labels or shape.are_in_a_row(column.numbers)) and not is_running
    price = TOLD if told else -_SAVING_FOR_A_ROW if is_a_row else 0
    price += _PRICE_OF_A_GUESS * sum((is_running, not column.labels, len(ways) > 1))
    scales = [reading.scale] if reading.timeline.scores_read else SCALES
    for (which, rows), scale in product(ways.items(), scales):
        # A field has one role, so points that are said twice are no totals.
        kinds = told or (_KINDS[:1] if scale[1] else _KINDS)
        tried = ((kind, _claims(reading, rows, kind, scale)) for kind in kinds)
        kind, claims = max(tried, key=lambda each: _alike(each[1]))
        is_new = any(not hand.reported(kind) for hand in rows)
        if is_new and (_has_the_numbers(claims) or (told and scale == scales[0])):
            roles = {"seat": column.labels} if column.labels else {}
            use = Use("scores", shape, roles | {kind: column.numbers}, before=before)
            scaled = price + 2 * _PRICE_OF_A_GUESS * (scale != SCALES[0])
            yield _Offer(column, use, which, scale, rows, claims, is_running, scaled)


def _values(rows: _Results) -> dict[PlayedHand, dict[str, float]]:
    return {hand: {label: cell.value for label, cell in row.items()} for hand, row in rows.items()}


def _claims(reading: Proposal, rows: _Results, kind: str, scale: tuple[int, int]) -> _Claims:
    claims, before, since = [], dict[str, int](), list[Row]()
    for hand in reading.hands:
        points = hand.points
        if kind == "totals" and since and hand.previous:
            points = [added(old, row) for old in since[:3] for row in points]
        since = [] if hand in rows else points
        values = [cell.value * scale[0] + scale[1] for cell in rows.get(hand, {}).values()]
        if any(not abs(value) < 1e9 or abs(value - round(value)) > 0.2 for value in values):
            return []
        now = dict(zip(rows.get(hand, ()), map(round, values), strict=True))
        steps = {label: total - before.get(label, 0) for label, total in now.items()}
        if now and points:
            # Totals that have fallen belong to a new game.
            is_a_step = kind == "totals" and sum(steps.values()) > -26 * 1.5
            claims.append((steps if is_a_step else now, points))
        before = now or before
    return claims


def _alike(claims: _Claims) -> int:
    """How many of the numbers claimed are some seat's points."""
    return sum(
        max((Counter(said.values()) & Counter(row)).total() for row in rows)
        for said, rows in claims
    )


def _has_the_numbers(claims: _Claims) -> bool:
    """Whether a hand's points are often among those claimed, for any seat. It only saves time."""
    found = (
        any(len({*said.values()} & {*row} - {0}) > (len({*row}) > 2) for row in rows)
        for said, rows in claims
    )
    return 3 * sum(found) >= max(1, len(claims) - 1)


def _cells_read(reading: Proposal) -> int:
    rows = (row for hand in reading.hands for row in hand.read.claims.values())
    return sum(number is not None for row in rows for number in row)


def _are_final(reading: Proposal, offer: _Offer) -> bool:
    """Totals that are given only after several hands may be a game's result."""
    rows, above = offer.rows, offer.use.shape.opens[-1] - 1
    is_seldom = 2 * len(rows) <= len(reading.hands) and reading.hands[0] not in rows
    # The sums under a table of scores do not say that the game is over.
    are_sums = len(offer.column.numbers) == reading.seats and any(
        len(shape.numbers) >= reading.seats and {above - 1, above} <= {*shape.opens}
        for shape in reading.sample.shapes
    )
    may_stop = [] if are_sums else reading.hands[-1:]
    stops_there = all(hand.ends_the_game or hand in may_stop for hand in rows)
    return is_seldom and (stops_there or len(rows) > 1)


def _seated(reading: Proposal, offer: _Offer) -> Proposal:
    """With seats for the labels that are not yet known: as listed, or else as the cards suggest."""
    players, seats, find = reading.settings.get("players"), reading.seats, reading.find
    names = reading.hands[0].game.table.seating.names
    listed = max((list(row) for row in offer.rows.values()), key=len)
    unknown = [label for label in listed if find(label) is None]
    is_by_place = listed[0] == "#0"
    if not unknown:
        is_a_listing = sorted(listed) == sorted(players or ()) and not listed[0].isdigit()
        if (
            is_a_listing
            and reading.settings["order"] == "play"
            and not reading.timeline.scores_read
        ):
            reading = reading.adding(players=tuple(listed))
        return _with_names(reading, offer.use, find)
    if not reading.seats_are_known:
        is_named = not is_by_place and len(listed) == seats
        return named(reading, listed, may_turn=False) if is_named else reading
    if is_by_place and (not players or reading.settings.get("first_seat") is not None):
        return reading
    taken = {find(label) for label in listed}
    free = [seat for seat in range(seats) if seat not in taken]

    def agreeing(way: Sequence[int]) -> int:
        return sum(
            any(said.get(label) == row[seat] for row in points)
            for said, points in offer.claims[:_HANDS_TO_SEAT_BY]
            for label, seat in zip(unknown, way, strict=False)
        )

    best = max(permutations(free), key=agreeing)
    links = dict(zip(unknown, best, strict=False))
    if list(best) != free:
        reading = reading.adding(price=log2(factorial(len(free))))
    if not is_by_place:
        return reading.linking(links)
    # The row shows how the log lists its players.
    order = tuple(names[links[label]] for label in listed if label in links)
    return reading.adding(players=order) if len(order) == seats else reading


def _with_names(reading: Proposal, use: Use, find: Callable[[str], int | None]) -> Proposal:
    """A name that always stands beside a seat's number is that player's."""
    shape, label = use.shape, use.roles.get("seat", ("",))[0]
    for field in shape.labels if label and not shape.is_text else ():
        pairs = set(zip(map(str, shape.fields[field]), map(str, shape.fields[label]), strict=True))
        seats = {name: seat for name, own in pairs if (seat := find(own)) is not None}
        is_one_each = len(pairs) == len(set(seats.values())) == len(seats) == reading.seats
        if is_one_each and field not in (*shape.numbers, "value"):
            return reading.linking({n: s for n, s in seats.items() if find(n) is None})
    return reading
