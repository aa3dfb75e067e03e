"""Proposals of who played each card: by a label, by a place in a list, or by the rules."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from hearts_events.formats.building.hands import Play
from hearts_events.formats.building.seating import COMPASS, label_key
from hearts_events.formats.discovery.proposal import YOU, Proposal, link
from hearts_events.formats.fields.shapes import Fields, Shape, Use

_Labels = list[list[str | None]]


def seatings(bare: Proposal, shapes: Sequence[Shape]) -> Iterator[Proposal]:
    """`bare` has the cards alone, taken to be in order of play."""
    if labelled := _by_own_labels(bare) or _by_turns(bare, shapes):
        yield labelled
        if labelled.settings["order"] == "play":
            return
    yield _by_leaders(bare, shapes) or bare
    by_seat = labelled or bare.adding(order="seat")
    yield by_seat
    yield from _with_leaders(by_seat, shapes)


def _tricks(proposal: Proposal) -> list[list[Play]]:
    tricks = (trick.plays for _, hand in proposal.hands for trick in hand.tricks)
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
    codes = bare.profile

    def label(play: Play, chosen: list[Fields]) -> str | None:
        if play.fault:
            return None
        number, row = rows[play.fact.at]
        labels, cards = uses[number].shape.texts(chosen[number], row), codes.cards_of(play.fact)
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
        if bisect_left(shape.opens, stop) >= 0.9 * records:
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
    if shape.card_fields is None or label not in shape.fields[field]:
        return label
    text = shape.records[shape.fields[field].index(label)].text
    for stem in stems[:2]:
        if found := re.search(rf"\b{re.escape(stem)}(?:[ _#-]?{label}\b|\({label}\))", text):
            return found[0]
    return label


def claims_by_trick(
    proposal: Proposal, shape: Shape, field: str, kind: str
) -> list[list[list[str]]] | None:
    """For each trick of each hand, the labels given as it begins (`leader`) or once it is over."""
    spans = [
        [(min(p.fact.at for p in t.plays), max(p.fact.at for p in t.plays)) for t in hand.tricks]
        for _, hand in proposal.hands
    ]
    flat = [(-1, -1), *(span for hand in spans for span in hand), (proposal.stop + 1, 0)]
    places = shape.opens if kind == "leader" else shape.closes
    holds_plays = shape.opens == shape.closes and {span[1] for span in flat[1:-1]} <= set(places)
    said = []
    for before, (first, last), after in zip(flat, flat[1:], flat[2:], strict=False):
        low, high = (
            (min(before[1] + 1, first), first + 1)
            if kind == "leader"
            else (last, max(after[0], last + 1))
        )
        if holds_plays:
            low, high = first, last + 1
        rows = range(bisect_left(places, low), bisect_left(places, high))
        said.append([text for row in rows for text in shape.texts((field,), row) if text])
    labels = iter(said)
    hands = [[next(labels) for _ in hand] for hand in spans]
    if kind == "leader" and not hands[0][0]:
        return None  # It only follows tricks, as the naming of their winners does.
    if kind != "leader":  # The winners may be listed together, once the hand is over.
        hands = [
            [[label] for label in hand[-1]] if len(hand[-1]) == len(hand) else hand
            for hand in hands
        ]
    return hands if any(map(any, hands)) else None


def trick_labels(proposal: Proposal, shapes: Sequence[Shape]) -> Iterator[tuple[Shape, str]]:
    """The fields that could name a player about once a trick."""
    tricks = len(_tricks(proposal))
    for shape in shapes:
        for field in (name for name in shape.labels if not name.startswith("../")):
            values = shape.values(field)
            if values.total() >= max(3, tricks / 8) and (
                len(values) > 1 or shape.card_fields is not None
            ):
                yield shape, field


def _by_leaders(bare: Proposal, shapes: Sequence[Shape]) -> Proposal | None:
    """Leaders or winners, whose seats move round the table just as the cards say."""
    best: tuple[float, Use, Sequence[str]] | None = None
    tricks = len(_tricks(bare))
    for shape, field in trick_labels(bare, shapes):
        values = [label for label, _ in shape.values(field).most_common(bare.seats)]
        is_a_roster = (
            sum(shape.values(field)[label] for label in values) > 0.5 * shape.values(field).total()
        )
        if (
            not is_a_roster
            or len(values) < bare.seats - 1
            or shape.values(field).total() < 0.6 * tricks
        ):
            continue
        for kind in ("leader", "trick_winner"):
            steps = _steps(bare, claims_by_trick(bare, shape, field, kind), kind)
            if steps.total() < 0.5 * tricks or (kind != "leader" and names_a_leader(bare, shape)):
                continue
            for order in _orders(values, bare.seats):
                seat = {label: n for n, label in enumerate(order)}
                fits = sum(
                    times
                    for (a, b, step), times in steps.items()
                    if a in seat and b in seat and (seat[b] - seat[a]) % bare.seats == step
                )
                share = (
                    fits / steps.total() * (len(set(seat) & {a for a, b, _ in steps if a != b}) > 1)
                )
                worth = share + steps.total() / tricks / 2
                if share >= 0.65 and (best is None or worth > best[0] + 1e-9):
                    best = worth, Use(kind, shape, {"seat": (field,)}), order
    return named(bare.adding(best[1]), best[2]) if best else None


def names_a_leader(proposal: Proposal, shape: Shape) -> bool:
    """Whether the shape comes before any trick is over, other than in the plays' own records."""
    first = proposal.hands[0][1].tricks[0].plays
    ats = {play.fact.at for play in first}
    return shape.closes[0] < max(ats) and ats.isdisjoint(shape.closes[:20])


def _steps(
    bare: Proposal, said: list[list[list[str]]] | None, kind: str
) -> Counter[tuple[str, str, int]]:
    steps: Counter[tuple[str, str, int]] = Counter()
    for (game, hand), labels in zip(bare.hands, said or (), strict=False):
        seats = [
            trick.plays[0].seat if kind == "leader" else trick.as_played(game.table.rules).winner
            for trick in hand.tricks
        ]
        for (a, was), (b, now) in pairwise(zip(labels, seats, strict=True)):
            if len(set(a)) == len(set(b)) == 1 and was is not None and now is not None:
                steps[a[0], b[0], (now - was) % bare.seats] += 1
    return steps


def _orders(labels: list[str], seats: int) -> Iterator[tuple[str, ...]]:
    """Each way of seating them. In a short log, one player may never be named."""
    if len(labels) < seats:
        numbers = ([str(first + seat) for seat in range(seats)] for first in (0, 1))
        labels = next((some for some in numbers if set(labels) < set(some)), [*labels, YOU])
    first, *others = sorted(labels)
    return ((first, *rest) for rest in permutations(others))


def _with_leaders(by_seat: Proposal, shapes: Sequence[Shape]) -> Iterator[Proposal]:
    """For cards listed by seat: each field that names the last trick's winner as the leader."""
    tricks = len(_tricks(by_seat))
    for shape, field in trick_labels(by_seat, shapes):
        values = shape.values(field)
        said = (
            claims_by_trick(by_seat, shape, field, "leader")
            if 2 < len(values) <= by_seat.seats + 1
            else None
        )
        pairs = [
            (labels[0], trick.plays[0].seat or 0)
            for (_, hand), some in zip(by_seat.hands, said or (), strict=False)
            for trick, labels in zip(hand.tricks, some, strict=True)
            if len(set(labels)) == 1 and trick.plays[0].ordered
        ]
        if (
            not said
            or sum(len(set(labels)) == 1 for hand in said for labels in hand) < 0.97 * tricks
        ):
            continue
        use, seats = Use("leader", shape, {"seat": (field,)}), link(pairs)
        if len(pairs) > tricks / 2 and sum(
            seats.get(label) == seat for label, seat in pairs
        ) >= 0.8 * len(pairs):
            find = (
                by_seat.games[0].table.find if by_seat.settings.get("players") else lambda _: None
            )
            yield by_seat.adding(use).linking({k: v for k, v in seats.items() if find(k) is None})
        elif len(pairs) < tricks / 2 and all(label.isdigit() for label in values):
            first = int("0" not in values)
            yield by_seat.adding(use).seating([str(first + n) for n in range(by_seat.seats)])
