"""Proposals of who played each card: by a label, by a place in a list, or by the rules."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from hearts_events.reading.building.hands import Play
from hearts_events.reading.building.seating import COMPASS, label_key
from hearts_events.reading.guessing.cost import MARGIN, Agreement
from hearts_events.reading.guessing.discovery.proposal import TOLD, YOU, Proposal
from hearts_events.reading.guessing.fields.players import (
    WINNER,
    Mention,
    best_role,
    is_once_a_trick,
    link,
    mentions,
)
from hearts_events.reading.guessing.fields.shapes import Fields, Shape, Use

_Labels = list[list[str | None]]
_PRICE_OF_A_LABEL = 2


def seatings(bare: Proposal) -> Iterator[Proposal]:
    """`bare` has the cards alone, taken to be in order of play."""
    if labelled := _by_own_labels(bare) or _by_turns(bare, bare.sample.shapes):
        yield labelled
        if labelled.settings["order"] == "play":
            return
    yield from _by_leaders(bare)
    by_seat = labelled or bare.adding(order="seat")
    # A reprinted table shows both the order and the seats.
    yield from (by_seat, bare) if bare.of_kind("table") else (bare, by_seat)
    yield from _with_leaders(by_seat)


def _tricks(proposal: Proposal) -> list[list[Play]]:
    tricks = (trick.plays for hand in proposal.hands for trick in hand.read.tricks)
    return [plays for plays in tricks if len(plays) == proposal.seats]


def _fit(labels: _Labels) -> tuple[float, bool]:
    """The share of tricks with the same players in the same order, and whether the lead moves."""
    orders = [[label or YOU for label in trick] for trick in labels]
    orders = [order for order in orders if len(set(order)) == len(order)]
    rounds = [(*order[(at := order.index(min(order))) :], *order[:at]) for order in orders]
    same = sum(a == b for a, b in pairwise(rounds)) + bool(rounds)
    firsts = Counter(order[0] for order in orders).most_common(1)
    return same / (len(labels) or 1), bool(firsts) and firsts[0][1] < 0.9 * len(orders)


def _label_options(use: Use) -> list[Fields]:
    shape, cards = use.shape, use.roles.get("card") or use.roles["cards"]
    labels, order = [name for name in shape.labels if name not in cards], list(shape.fields)
    options: list[Fields] = [(name,) for name in labels]
    for step in (-1, 1, -2, -len(cards), len(cards)) if cards[1:] else ():
        beside = [order.index(name) + step for name in cards]
        if all(0 <= at < len(order) and order[at] in labels for at in beside):
            options.append(tuple(order[at] for at in beside))
    return options


def _by_own_labels(bare: Proposal) -> Proposal | None:
    tricks, uses = _tricks(bare), list(bare.uses)
    rows = {at: (n, row) for n, use in enumerate(uses) for row, at in enumerate(use.shape.opens)}
    cards_of = bare.profile.dialect.spelling.cards_of

    def label(play: Play, chosen: list[Fields]) -> str | None:
        if play.fault:
            return None
        number, row = rows[play.fact.at]
        labels, cards = uses[number].shape.texts(chosen[number], row), cards_of(play.fact)
        return labels[cards.index(play.card)] if len(labels) == len(cards) else None

    def labels(chosen: list[Fields]) -> _Labels:
        return [[label(play, chosen) for play in trick] for trick in tricks]

    def worth(chosen: list[Fields]) -> tuple[bool, float]:
        share, moves = _fit(labels(chosen))
        return moves and share > 0.4, share

    options = [[use.roles["seat"]] if "seat" in use.roles else _label_options(use) for use in uses]
    most = max(map(len, options))
    starts = [[some[n] if n < len(some) else () for some in options] for n in range(most)]
    starts += [[own if own in some else () for some in options] for own in options[0] if uses[1:]]
    chosen = max(starts, key=worth, default=None)
    if chosen is None:
        return None
    for n in range(len(uses)) if uses[1:] else ():
        tries = ([*chosen[:n], option, *chosen[n + 1 :]] for option in (chosen[n], *options[n], ()))
        chosen = max(tries, key=worth)
    named = [
        use._replace(roles={"seat": fields, **use.roles}) if fields else use._replace(by=YOU)
        for use, fields in zip(uses, chosen, strict=True)
    ]
    return _seated(replace(bare, uses=tuple(named)), labels(chosen))


def _by_turns(bare: Proposal, shapes: Sequence[Shape]) -> Proposal | None:
    """A record before each play names the player."""
    tricks = _tricks(bare)
    if any("cards" in use.roles for use in bare.uses):
        return None
    places = [[play.fact.at for play in trick] for trick in tricks]
    found = [
        (_fit(labels)[::-1], use, labels)
        for use in turn_uses(shapes, len(tricks) * bare.seats, bare.stop)
        for labels in [[[latest(use, at) for at in trick] for trick in places]]
    ]
    _, use, labels = max(found, key=lambda each: (each[0][1] > 0.6, each[0]), default=(0, None, []))
    return _seated(bare.adding(use), labels) if use else None


def turn_uses(shapes: Sequence[Shape], records: int, stop: int) -> Iterator[Use]:
    for shape in shapes:
        if shape.rows_before(stop) >= 0.9 * records:
            names = (n for n in shape.labels if 2 <= len(shape.values(n)) <= 12)
            yield from (Use("turn", shape, {"seat": (name,)}) for name in names)


def latest(use: Use, at: int) -> str | None:
    row = bisect_right(use.shape.opens, at) - 1
    return next(iter(use.shape.texts(use.roles["seat"], row)), None) if row >= 0 else None


def _seated(proposal: Proposal, labels: _Labels) -> Proposal | None:
    share, moves = _fit(labels)
    if share < 0.5:
        return None
    orders = Counter(tuple(label or YOU for label in trick) for trick in labels[:13])
    order = next(
        (order for order, _ in orders.most_common() if len(set(order)) == len(order)), None
    )
    if order is None:
        return None
    return named(proposal.adding(order="play" if moves else "seat"), order, moves)


def named(proposal: Proposal, order: Sequence[str], may_turn: bool = True) -> Proposal:
    """Seats the labels, from the one that the log would list first."""
    if may_turn and all(label.isdigit() for label in order):
        order = sorted(order, key=int)
    elif may_turn:
        order = _from_the_first(order)
    use = next((use for use in proposal.uses if "seat" in use.roles), None)
    names = [_whole_name(use, label) for label in order] if use and order[0].isdigit() else []
    return proposal.seating(order, names if len(set(names)) == len(order) else ())


def _from_the_first(order: Sequence[str]) -> list[str]:
    def rank(label: str) -> tuple[bool, bool, list[object]]:
        is_north = label_key(label) in (COMPASS[0], COMPASS[0][0])
        return (
            not is_north,
            label != YOU,
            [part.zfill(9 * part.isdigit()) for part in re.findall(r"\d+|\D+", label)],
        )

    first = order.index(min(order, key=rank))
    return [*order[first:], *order[:first]]


def _whole_name(use: Use, label: str) -> str:
    """Such as "Jogador 2" or "bot(7)", where the label is only the number."""
    shape, field = use.shape, use.roles["seat"][0]
    words = re.findall(r"[^\W\d]+", shape.beside.get(field, ""))
    stems = [word for word in words if word not in ("INFO", "DEBUG", "TRACE")]
    if not shape.is_text or label not in shape.fields[field]:
        return label
    text = shape.records[shape.fields[field].index(label)].text
    for stem in stems[:2]:
        if found := re.search(rf"\b{re.escape(stem)}(?:[ _#-]?{label}\b|\({label}\))", text):
            return found[0]
    return label


def _label_fields(reading: Proposal) -> Iterator[tuple[Shape, str]]:
    """The free fields that have few enough values to be naming players."""
    for shape in reading.sample.shapes:
        for name in reading.sample.fields(shape, shape.labels):
            usual = sum(times for _, times in shape.values(name).most_common(reading.seats + 1))
            if usual > shape.values(name).total() / 2 and reading.is_free(shape, (name,)):
                yield shape, name


def _holds_plays(reading: Proposal, shape: Shape) -> bool:
    return shape.opens != shape.closes or reading.hands[0].places[0] in shape.opens[:60]


def _by_leaders(bare: Proposal) -> Iterator[Proposal]:
    """Leaders or winners, whose seats move round the table just as the cards say."""
    for shape, name in _label_fields(bare):
        said = mentions(shape, name, bare.timeline, bare.stop)
        if len(shape.values(name)) < 2 or not said or not is_once_a_trick(said, bare.timeline):
            continue
        leaders = [each.moment.ahead.leader for each in said]
        winners = [each.moment.behind.trick.winner for each in said]
        ways = {"trick_winner": winners} if said[0].moment.has_begun else {"leader": leaders}
        if _holds_plays(bare, shape):
            ways = {"leader": [each.moment.behind.leader for each in said], "trick_winner": winners}
        for kind, seats in ways.items():
            if order := _order_of(said, seats, bare.seats):
                yield named(bare.adding(Use(kind, shape, {"seat": (name,)})), order)


def _order_of(said: list[Mention], due: list[int | None], seats: int) -> Sequence[str] | None:
    """The seating in which the labels move most like the seats, if that is beyond chance."""
    steps = Counter(
        (a.label, b.label, (now - was) % seats)
        for (a, was), (b, now) in pairwise(zip(said, due, strict=True))
        if was is not None and now is not None and a.moment.behind.hand is b.moment.behind.hand
    )

    def agreeing(order: Sequence[str]) -> int:
        seat = {label: n for n, label in enumerate(order)}
        return sum(
            times
            for (a, b, step), times in steps.items()
            if a in seat and b in seat and (seat[b] - seat[a]) % seats == step
        )

    labels = [label for label, _ in Counter(each.label for each in said).most_common(seats)]
    order = max(_orders(labels, seats), key=agreeing, default=())
    is_clear = Agreement(agreeing(order), steps.total() - agreeing(order), 1 / seats).cost < -MARGIN
    moves = sum(times for (a, b, _), times in steps.items() if a != b)
    return order if is_clear and len(order) == seats and moves > 2 else None


def _orders(labels: list[str], seats: int) -> Iterator[tuple[str, ...]]:
    """Each way of seating them. In a short log, one player may never be named."""
    if len(labels) < seats:
        numbers = ([str(first + seat) for seat in range(seats)] for first in (0, 1))
        labels = next((some for some in numbers if set(labels) < set(some)), [*labels, YOU])
    first, *others = sorted(labels)
    return ((first, *rest) for rest in permutations(others))


def _with_leaders(by_seat: Proposal) -> Iterator[Proposal]:
    """For cards listed by seat: each field that could name a trick's leader as it begins."""
    for shape, name in _label_fields(by_seat) if by_seat.hands else ():
        values, holds_plays = shape.values(name), _holds_plays(by_seat, shape)
        is_early = holds_plays or shape.closes[0] < by_seat.hands[0].places[0]
        is_usual = shape.rows_before(by_seat.stop) >= 0.9 * by_seat.timeline.tricks
        is_usual &= max(values.values()) < 0.8 * values.total()
        if not (is_early and is_usual and 2 < len(values) <= by_seat.seats + 1):
            continue
        led = by_seat.adding(Use("leader", shape, {"seat": (name,)}))
        unknown = [label for label in values if by_seat.find(label) is None]
        if not by_seat.settings.get("players") and all(
            label.lstrip("-").isdigit() for label in values
        ):
            first = int("0" not in values)
            yield led.seating([str(first + seat) for seat in range(by_seat.seats)])
            continue
        pairs = (
            (each.label, (each.moment.behind if holds_plays else each.moment.ahead).leader)
            for each in mentions(shape, name, by_seat.timeline, by_seat.stop)
            if each.label in unknown
        )
        yield led.linking(link(pairs, map(by_seat.find, values)))


def winners(reading: Proposal) -> Iterator[Proposal]:
    """A field that names a player after a trick, and fits no other role better."""
    if not reading.seats_are_known:
        return
    tricks = [trick for hand in reading.hands for trick in hand.read.tricks]
    named_so_far = sum(trick.winner is not None for trick in tricks)
    for shape, name in _label_fields(reading):
        is_told = reading.sample.is_told("winner", shape, name)
        if not (said := mentions(shape, name, reading.timeline, reading.stop)):
            continue
        if not reading.settings.get("players"):
            said = [each._replace(seat=None) for each in said]
        role = best_role(said, reading.seats)
        new = sum(each.moment.behind.logged.winner is None for each in said)
        # A field that names only some winners, such as those who take points, is only checked.
        is_usual = 2 * (named_so_far + new) > len(tricks) and 2 * new > len(said)
        fits = role.is_said_afterwards and role.check.role == WINNER and role.cost < 0
        offsets = {int(label) - seat for label, seat in role.links.items() if label.isdecimal()}
        fits &= offsets <= {0} or offsets <= {1} or len(role.links) >= reading.seats - 1
        if (is_told and new and not named_so_far) or (fits and is_usual):
            price = TOLD if is_told else _PRICE_OF_A_LABEL * len(role.links)
            use = Use("trick_winner", shape, {"seat": (name,)})
            yield reading.linking(role.links).adding(use, price=price)


def headings(reading: Proposal) -> Iterator[Proposal]:
    """Columns by seat are headed by their players, perhaps with a word that they all share."""
    titles = [re.split(r"([\s_.]+)", name) for name in reading.uses[0].roles.get("cards", ())]
    players = reading.settings.get("players") or [str(seat) for seat in range(reading.seats)]
    is_by_seat = reading.settings["order"] == "seat" and not reading.is_text
    if is_by_seat and len(titles) == reading.seats and players[0].isdigit():
        shared = set(titles[0]).intersection(*titles)
        names = ["".join(w for w in words if w not in shared).strip(" _.") for words in titles]
        if all(names) and not names[0].isdigit() and len(set(names)) == len(names):
            yield reading.seating(players, names).adding(price=-1)
