"""Points and totals: numbers after each hand that mostly agree with its cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import NamedTuple

from hearts_events.formats.building.games import ReadGame
from hearts_events.formats.building.meanings import ReadHand
from hearts_events.formats.discovery.claims import rows_between
from hearts_events.formats.discovery.proposal import Proposal, first_place, last_place
from hearts_events.formats.discovery.turns import latest, named
from hearts_events.formats.fields.shapes import Fields, Roles, Shape, Use
from hearts_events.formats.numbers import NUMBER
from hearts_events.game.ending import Row, added
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.model import varied

# As penalty points; as negative points; as points saved; as a reward from 0 to 1.
_SCALES: tuple[dict[str, int], ...] = (
    {},
    {"scale": -1},
    {"scale": -1, "offset": 26},
    {"scale": -26, "offset": 26},
    {"scale": -26},
)
_OTHER_SCORING = ("moon=subtract", "moon=add", "moon=none", "JD=-10", "+spot")
_Cells = dict[str, float]


class Column(NamedTuple):
    """What some fields say after each hand, by label. "#2" labels a place in a row."""

    use: Use
    which: str
    hands: list[_Cells]
    is_running: bool
    is_said_once: bool


class Fit(NamedTuple):
    share: float
    kind: str
    column: Column
    scale: dict[str, int]
    seats: dict[str, int]
    is_by_evidence: bool = False
    ends_games: bool = False


class _Claim(NamedTuple):
    """The points that a claim may amount to, and the rows that the cards allow."""

    game: ReadGame
    ways: list[dict[str, int]]
    rows: list[Row]


def _scaled(value: float, scale: dict[str, int]) -> float:
    return value * scale.get("scale", 1) + scale.get("offset", 0)


def possible_points(game: ReadGame, hand: ReadHand) -> list[Row]:
    """What the hand scores under these rules, and under others that a program may have."""
    rules = game.table.rules
    if not all(trick.plays[0].ordered for trick in hand.tricks):
        return []
    haul = haul_of(rules, [trick.as_played(rules) for trick in hand.tricks])
    others = filter(None, (varied(rules, change) for change in _OTHER_SCORING))
    return list(dict.fromkeys(score_hand(each, haul).points for each in (rules, *others)))


def score_columns(proposal: Proposal, shapes: Sequence[Shape]) -> list[Column]:
    starts = [*(first_place(hand) for _, hand in proposal.hands[1:]), proposal.stop + 1]
    gaps = [
        (last_place(hand), start) for (_, hand), start in zip(proposal.hands, starts, strict=True)
    ]
    columns = []
    for shape in (shape for shape in shapes if shape.numbers):
        for before in (False, True) if shape.card_fields is None else (False,):
            places = shape.opens if before else shape.closes
            rows = [
                rows_between(places, low + before, max(high + before, low + 1))
                for low, high in gaps
            ]
            if not any(rows) or (before and not _holds_plays(proposal, shape)):
                continue
            in_play = (
                sum(map(len, rows)) < len(rows_between(places, gaps[0][0] // 2, gaps[-1][0])) / 2
            )
            for roles in _layouts(shape, proposal, rows):
                use = Use("scores", shape, roles, before=before)
                last = [_cells(proposal, use, some) for some in rows]
                first = [
                    cells | _cells(proposal, use, some[::-1])
                    for cells, some in zip(last, rows, strict=True)
                ]
                if any(len(cells) >= proposal.seats - 1 for cells in last):
                    columns.append(Column(use, "first", first, in_play, last == first))
                    columns += [Column(use, "last", last, in_play, False)] * (last != first)
    return columns


def _holds_plays(proposal: Proposal, shape: Shape) -> bool:
    return shape.opens != shape.closes or any(use.shape is shape for use in proposal.uses)


def _layouts(shape: Shape, proposal: Proposal, rows: list[range]) -> Iterator[Roles]:
    """Each way in which the shape could give one number a seat."""
    seats = proposal.seats
    varying = [name for name in shape.numbers if len(shape.values(name)) > 1 or not shape.opens[1:]]
    labels = [name for name in shape.labels if len(shape.values(name)) >= seats - 1][:8]
    for name in (name for name in varying if not _counts_hearts(shape.beside[name])):
        if max(map(len, rows)) >= seats - 1 or isinstance(shape.fields[name][0], list):
            for label in (label for label in labels if label != name):
                yield {"seat": (label,), "points": (name,)}
        yield {"points": (name,)}
    # A number that never changes may be part of a name, or the score of a seat that takes nothing.
    in_a_row = dict.fromkeys(
        tuple(numbers[start::step][:seats])
        for numbers, step in product((shape.numbers[:40], varying[:40]), (1, 2, 3, 4))
        for start in range(len(numbers) - step * (seats - 1))
    )
    order = list(shape.fields)
    for row in (row for row in in_a_row if shape.card_fields is not None or _are_alike(row)):
        for back in (1, 2, 3):
            names = tuple(order[order.index(name) - back] for name in row if len(order) >= back)
            if set(names) <= {*shape.labels} - {*row} and len(set(shape.texts(names, 0))) == seats:
                yield {"seat": names, "points": row}
        yield {"points": row}


def _counts_hearts(words: str) -> bool:
    return "heart" in words.lower() and not re.search("(?i)point|score", words)


def _are_alike(fields: Fields) -> bool:
    """Such as `points.Ann` and `points.Bo`, and unlike `points.Bo` and `totals.Ann`."""
    return any(len({name.rpartition(".")[part] for name in fields}) == 1 for part in (0, 2))


def _cells(proposal: Proposal, use: Use, rows: range) -> _Cells:
    """Later rows overrule earlier ones."""
    shape, turns, cells = use.shape, proposal.of_kind("turn"), dict[str, float]()
    for row in rows:
        values = re.findall(NUMBER, " ".join(shape.texts(use.roles["points"], row)))
        if "seat" in use.roles:
            labels = shape.texts(use.roles["seat"], row)
        elif len(values) > 1:
            labels = [f"#{place}" for place in range(proposal.seats)]
        elif turns:
            labels = [latest(turns[0], use.places[row]) or ""]
        else:
            labels = [f"#{abs(row - min(rows)) % proposal.seats}"] * (
                len(rows) % proposal.seats == 0
            )
        if len(labels) == len(values) and all(labels):
            cells |= {a: float(b.replace("−", "-")) for a, b in zip(labels, values, strict=True)}
    return cells


class _Judge:
    """Holds columns against the points that the cards give."""

    def __init__(self, proposal: Proposal) -> None:
        self._proposal, self._seats = proposal, proposal.seats
        self._points = [possible_points(*pair) for pair in proposal.hands]
        turns = range(1 if proposal.seats_are_known else self._seats)
        self._points = [[(*r[n:], *r[:n]) for r in rows for n in turns] for rows in self._points]

    def fits(self, column: Column) -> Iterator[Fit]:
        labels = list(dict.fromkeys(label for cells in column.hands for label in cells))
        values = [value for cells in column.hands for value in cells.values()]
        if len(set(values)) < 2 or len(labels) > 3 * self._seats:
            return
        for scale in _SCALES:
            scaled = [_scaled(value, scale) for value in values[: self._seats]]
            if sum(scaled) < -60 or not any(scaled) or any(abs(v - round(v)) > 0.2 for v in scaled):
                continue
            for kind in ("points", "totals") if "offset" not in scale else ("points",):
                claims = list(self._claims(column, kind, scale))
                if not _has_the_numbers(claims[:8]):
                    continue
                for seats, by_evidence in self._seatings(labels, claims):
                    share, restarts = self._share(
                        claims, seats, not by_evidence and labels[0][:1] != "#"
                    )
                    is_sparse = 2 * len(claims) <= len(column.hands)
                    if not is_sparse or (kind == "totals" and not column.hands[0]):
                        yield Fit(
                            share, kind, column, scale, seats, by_evidence, is_sparse and restarts
                        )

    def _claims(self, column: Column, kind: str, scale: dict[str, int]) -> Iterator[_Claim]:
        before: dict[str, int] = {}
        since: list[Row] = []
        carried = False
        hands = zip(self._proposal.hands, column.hands, self._points, strict=True)
        for (game, _), cells, rows in hands:
            if spans := kind == "totals" and bool(since and rows):
                rows = [added(old, row) for old in since[:3] for row in rows]
            since = [] if cells else rows
            now = {label: round(_scaled(value, scale)) for label, value in cells.items()}
            step = {label: total - before.get(label, 0) for label, total in now.items()}
            has_fallen = carried and sum(now.values()) < sum(before.values()) - 20
            if now and rows:
                ways = [now] if kind == "points" else [step, now][: 1 + (has_fallen or spans)]
                yield _Claim(game, ways, rows)
                carried = bool(before) and sum(step.values()) > 0
            before = now or before

    def _seatings(
        self, labels: list[str], claims: list[_Claim]
    ) -> Iterator[tuple[dict[str, int], bool]]:
        """Seats for the labels that are not yet known: as listed, or else as the cards suggest."""
        is_named = self._proposal.settings.get("players")
        find = self._proposal.games[0].table.find if is_named else lambda _: None
        known = {find(label) for label in labels} - {None}
        free = [seat for seat in range(self._seats) if seat not in known]
        unknown = [label for label in labels if find(label) is None]
        if not free or not unknown:
            yield {}, False
        elif not self._proposal.seats_are_known:
            yield dict(zip(unknown, free, strict=False)), True
        elif len(unknown) <= len(free) <= 5:
            if labels[0][:1] == "#" and (
                not is_named or self._proposal.settings.get("first_seat") is not None
            ):
                yield {}, False
                return
            ways = [
                dict(zip(unknown, seats, strict=True)) for seats in permutations(free, len(unknown))
            ]
            if labels[0][:1] == "#" and not self._proposal.names_each_player:
                ways = [
                    dict(zip(unknown, free[n:] + free[:n], strict=False)) for n in range(len(free))
                ]
            best = max(ways, key=lambda way: self._share(claims[:6], way, False)[0])
            yield best, best != ways[0]

    def _share(
        self,
        claims: list[_Claim],
        seats: dict[str, int],
        may_be_swapped: bool,
    ) -> tuple[float, bool]:
        """Of the cells in which either side has points, the share that agree."""
        right = telling = restarts = 0.0
        for game, ways, rows in claims:
            best = (-1.0, 0, 0)
            for restart, cells in enumerate(ways):
                said = {
                    seat: n
                    for label, n in cells.items()
                    if (seat := _seat(game, label, seats)) is not None
                }
                for row in rows:
                    pairs = [(n, row[seat]) for seat, n in said.items() if n or row[seat]]
                    alike = float(sum(a == b for a, b in pairs))
                    if may_be_swapped and sorted(said.values()) == sorted(row):
                        alike = max(alike, 0.8 * len(pairs))
                    best = max(best, (alike, -len(pairs), restart))
            right, telling, restarts = right + best[0], telling - best[1], restarts + best[2]
        return right / telling if right >= 2 else 0, restarts >= len(claims) - 1


def _has_the_numbers(claims: list[_Claim]) -> bool:
    """Whether the points that the cards give are often among those claimed, for whichever seat."""
    found = (
        any(
            len(set(way.values()).intersection(row) - {0}) > (26 not in row)
            for way in ways
            for row in rows
        )
        for _, ways, rows in claims
    )
    return 3 * sum(found) >= len(claims) - 1 and bool(claims)


def _seat(game: ReadGame, label: str, seats: dict[str, int]) -> int | None:
    if label in seats:
        return seats[label]
    return (
        game.table.seating.at_place(int(label[1:]))
        if re.fullmatch(r"#\d", label)
        else game.table.find(label)
    )


def _is_believed(fit: Fit, proposal: Proposal) -> bool:
    """A running score may lag a trick behind, and a free choice of seats can fit by chance."""
    hands = sum(map(bool, fit.column.hands))
    if hands == 1 and not fit.column.is_running:
        points = fit.column.use.roles["points"]
        together = len(points) == 1 or ",".join(points) in ",".join(fit.column.use.shape.numbers)
        is_plain = (
            together and not fit.is_by_evidence and not fit.scale and proposal.seats_are_known
        )
        return fit.share >= (0.45 if is_plain else 1)
    if fit.column.is_running:
        return fit.share >= min(0.95, 1 - 1 / (hands + 3))
    return fit.share >= (0.7 if fit.is_by_evidence or fit.scale else 0.5)


def with_own_totals(proposal: Proposal) -> Proposal:
    """Where each play's record has a number that stays the same all through a hand."""
    use, *others = proposal.uses
    if use.kind != "play" or "card" not in use.roles or len(proposal.hands) < 3:
        return proposal
    rows = {at: row for row, at in enumerate(use.shape.opens)}
    plays = [
        p
        for _, hand in proposal.hands[:4]
        for t in hand.tricks
        for p in t.plays
        if p.fact.at in rows
    ]
    for name in (
        name for name in use.shape.numbers if len(use.shape.values(name)) > proposal.seats + 1
    ):
        values = [str(use.shape.fields[name][rows[play.fact.at]]) for play in plays]
        if len(set(values[:52])) == 1 and 2 < len(set(values)) <= 3 * proposal.seats + 1:
            return replace(
                proposal, uses=(use._replace(roles=use.roles | {"totals": (name,)}), *others)
            )
    return proposal


def share_of_totals(proposal: Proposal) -> float:
    """Of the hands that have totals, the share in which they rise as the cards say."""
    right = []
    for game in proposal.games:
        before: tuple[int | None, ...] = (0,) * proposal.seats
        for hand in (hand for hand in game.hands if "totals" in hand.claims):
            rise = tuple(
                (a or 0) - (b or 0) for a, b in zip(hand.claims["totals"], before, strict=True)
            )
            right.append(rise in possible_points(game, hand))
            before = hand.claims["totals"]
    return sum(right) / len(right) if right else 0


def looks_like_scores(column: Column) -> bool:
    """A number a seat after most hands, which is not always the same and is no count of tricks."""
    rows = [tuple(cells.values()) for cells in column.hands if cells]
    is_usual = 2 * len(rows) > len(column.hands) and not column.is_running
    is_by_seat = "seat" in column.use.roles or all(20 <= abs(sum(row)) <= 80 for row in rows[:1])
    varies = len(set(rows)) > 1 or len(column.hands) == 1
    return is_usual and is_by_seat and varies and any(sum(row) not in (6, 10, 13) for row in rows)


def best_fits(proposal: Proposal, columns: Sequence[Column]) -> list[Fit]:
    """The best for the points, and for the totals."""
    judge = _Judge(proposal)
    fits = [fit for column in columns for fit in judge.fits(column) if _is_believed(fit, proposal)]

    def worth(fit: Fit) -> tuple[float, ...]:
        labelled = "seat" in fit.column.use.roles and not fit.is_by_evidence
        covered = sum(map(len, fit.column.hands)) / len(fit.column.hands) / proposal.seats
        return (
            not fit.column.is_running,
            round(min(covered, 1), 1),
            round(fit.share + 0.21 * labelled - 0.21 * fit.is_by_evidence, 2),
            fit.kind == "points",
            fit.column.is_said_once,
            not fit.column.use.shape.is_a_part,
        )

    chosen: list[Fit] = []
    for fit in sorted(fits, key=worth, reverse=True):
        if not chosen or (len(chosen) == 1 and _go_together(chosen[0], fit)):
            chosen.append(fit)
    return chosen


def _go_together(first: Fit, second: Fit) -> bool:
    a, b = first.column, second.column
    is_a_repeat = [sorted(c.values()) for c in a.hands] == [sorted(c.values()) for c in b.hands]
    is_a_repeat |= a.use.roles["points"] == b.use.roles["points"] and any(
        own and sorted(own.values()) == sorted(other.values())
        for own, other in zip(a.hands[1:], b.hands[1:], strict=True)
    )
    which_matters = a.which != b.which and "last" in (a.which, b.which)
    # Beside a column that agrees with the cards, one that often does not is something else.
    is_weak = second.share < first.share - 0.25 or b.is_running or len(b.hands) < 2
    return not (
        first.kind == second.kind
        or first.scale != second.scale
        or is_a_repeat
        or which_matters
        or is_weak
    )


def with_scores(proposal: Proposal, fits: Sequence[Fit]) -> Proposal:
    for fit in fits:
        use = fit.column.use
        roles = {fit.kind if role == "points" else role: names for role, names in use.roles.items()}
        if fit is fits[0] or fit.seats != fits[0].seats:
            proposal = _seated_by(proposal, fit)
        proposal = proposal.adding(use._replace(roles=roles))
        proposal = replace(proposal.adding(running_scores=fit.column.which), scale=fit.scale)
        if fit.ends_games:
            proposal = proposal.adding(Use("game_end", use.shape, {}))
    return proposal


def _seated_by(proposal: Proposal, fit: Fit) -> Proposal:
    players, use = proposal.settings.get("players"), fit.column.use
    if not fit.seats:
        listed = next((tuple(c) for c in fit.column.hands if len(c) == proposal.seats), ())
        if players and sorted(listed) == sorted(players) and proposal.settings["order"] == "play":
            proposal = proposal.adding(players=listed) if not listed[0].isdigit() else proposal
        return _with_names(proposal, use)
    if next(iter(fit.seats))[:1] != "#":
        if proposal.seats_are_known:
            return proposal.linking(fit.seats)
        return (
            named(proposal, list(fit.seats), may_turn=False)
            if len(fit.seats) == proposal.seats
            else proposal
        )
    if players and len(fit.seats) == proposal.seats:  # The row shows how the log lists its players.
        names = proposal.games[0].table.seating.names
        return proposal.adding(players=tuple(names[seat] for _, seat in sorted(fit.seats.items())))
    return proposal


def _with_names(proposal: Proposal, use: Use) -> Proposal:
    """A name that always stands beside a seat's number is that player's."""
    shape, table = use.shape, proposal.games[0].table
    label = use.roles.get("seat", ("",))[0]
    for field in shape.labels if label and shape.card_fields is None else ():
        pairs = set(zip(map(str, shape.fields[field]), map(str, shape.fields[label]), strict=True))
        seats = {name: seat for name, own in pairs if (seat := table.find(own)) is not None}
        if len(pairs) == len(set(seats.values())) == len(seats) == proposal.seats and field not in (
            *shape.numbers,
            "value",
        ):
            return proposal.linking(
                {name: seat for name, seat in seats.items() if table.find(name) is None}
            )
    return proposal
