"""Weighing a seat's choices. All meet the same deals, and the close ones meet the most."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from hearts_events.engine.review.position import SeatPosition, alike_cards
from hearts_events.engine.review.results import FAULTS
from hearts_events.engine.review.stakes import costs_of, stakes_of
from hearts_events.game.core.points import shoot_together, value_of
from hearts_events.kernel.deals import sample
from hearts_events.kernel.habits import load_weights
from hearts_events.kernel.playouts import by_habit, play_out
from hearts_events.kernel.records import Floats, Integers, rules_record
from hearts_events.kernel.tells import Odds, load_tells, make_likely, odds_for
from hearts_events.rules.cards import Mask
from hearts_events.rules.model import Rules
from hearts_events.rules.table import NO_MOON

Choice = tuple[Mask, ...]

# At an effort of 1: how many cards are played in the play-outs of one decision.
_CARDS_FOR_A_PLAY, _CARDS_FOR_A_PASS = 42_000, 110_000
_FIRST_DEALS, _MOST_DEALS, _DEALS_IF_FORCED = 40, 900, 40
_PASSES_TRIED = 14
# A move that may be marked gets up to this many times the work, to know its cost to this share.
_WORK_FOR_A_MARK, _ERROR_OF_A_MARK = 5, 1 / 6
# In a hand of 26 points:
_SURPRISE = 12  # A few deals that all agree may have missed a queen, so one such is assumed.
_NEGLIGIBLE, _PRECISE = 0.04, 0.4
_SURE = 2.4  # Standard errors.

_weights, _tells = cache(load_weights), cache(load_tells)


class Estimate(NamedTuple):
    """`cost` is what the choice loses against the best, and `margin` the 95% error of that.

    `outcomes` has a row each of `TAKEN`, `SHOOTER` and `WON_TRICK`, and a column a deal.
    """

    cards: Choice
    cost: float
    points: float
    win: float | None
    margin: float
    outcomes: Integers


def scale_of(rules: Rules) -> float:
    """The points in a hand, against the usual 26."""
    return max(1, value_of(rules.table, rules.table.point_cards)) / 26


def canonical(position: SeatPosition, cards: Choice, runs: Sequence[Sequence[Mask]]) -> Choice:
    """The one choice that stands for all that are equivalent to these cards."""
    is_scatter = len(set(position.offsets)) > 1
    stand_ins: dict[Mask, Mask] = {}
    for run in runs:
        stand_ins |= dict(zip((card for card in run if card in cards), run, strict=False))
    same = tuple(stand_ins[card] for card in cards)
    return same if is_scatter else tuple(sorted(same))


def habitual(position: SeatPosition, whims: Floats, shooting: Iterable[bool] = ()) -> Integers:
    """What the seat's habits choose with each whim, as options for `play_out`."""
    options = np.zeros((len(whims), 1 + (len(position.offsets) or 1)), np.int64)
    options[:, 0] = list(shooting) or 0
    rules, offset = rules_record(position.rules), next(iter(position.offsets), 0)
    choosing = position.hand, position.seat, position.choices, offset
    by_habit(rules, _weights(), *choosing, whims, options, position.seed)
    return options


def weigh(position: SeatPosition, effort: float, played: Choice | None = None) -> list[Estimate]:
    """Best first, with one choice for each set of equivalent ones.

    Every card is weighed. Of the many passes, only the likeliest are, and the one `played`.
    """
    runs = alike_cards(position)
    if position.offsets:
        race = _Race(position, _passes(position, runs, effort))
    else:
        race = _Race(position, [(plan, run[0]) for run in runs for plan in _plans(position)])
    played = played and canonical(position, played, runs)
    race.run(effort)
    if position.offsets:
        race.keep_finalists(played)
    if played:
        race.make_sure_of(played, effort * _WORK_FOR_A_MARK)
    return race.estimates()


def _plans(position: SeatPosition) -> range:
    """1 is to go for the moon, however the seat's habits rate its chances."""
    rules, takers = position.rules.table, position.hand["takers"][0]
    rivals = (s for s in range(rules.seats) if not shoot_together(rules, s, position.seat))
    return range(1 if rules.moon == NO_MOON or any(takers >> s & 1 for s in rivals) else 2)


def _passes(position: SeatPosition, runs: Sequence[Sequence[Mask]], effort: float) -> list[Choice]:
    wanted = round(_PASSES_TRIED * effort**0.5)
    found: dict[Choice, None] = {}
    whims = np.linspace(0, 6, 6 * wanted)
    shooting = (n % 6 == 5 and 1 in _plans(position) for n in range(len(whims)))
    for plan, *cards in dict.fromkeys(map(tuple, habitual(position, whims, shooting).tolist())):
        found[plan, *canonical(position, tuple(cards), runs)] = None
        if len(found) == wanted:
            break
    return list(found)


class _Race:
    """An option is a plan and its cards. Each has been played out on the first `met` deals."""

    def __init__(self, position: SeatPosition, options: Sequence[Choice]) -> None:
        self._position, self._scale = position, scale_of(position.rules)
        self._options = list(options)
        self._rounds: list[tuple[Integers, int]] = []
        self._costs: list[Floats] = [np.empty(0)] * len(options)
        self._values: list[Floats] = [np.empty((2, 0))] * len(options)
        self._outcomes: list[Integers] = [np.empty((3, 0), np.int64)] * len(options)
        self._shown = list(range(len(options)))
        self._leader = 0
        self._rules = rules_record(position.rules)
        self._stakes = stakes_of(position.rules.table, position.standing)

    def _play_outs_for(self, effort: float) -> float:
        cards = _CARDS_FOR_A_PASS if self._position.offsets else _CARDS_FOR_A_PLAY
        return effort * cards / (sum(self._position.table.sizes) + 4)

    def run(self, effort: float) -> None:
        budget = self._play_outs_for(effort)
        is_forced = len({option[1:] for option in self._options}) == 1
        most = _DEALS_IF_FORCED if is_forced else effort * _MOST_DEALS
        alive, met, more = self._shown, 0, _FIRST_DEALS
        while more >= _FIRST_DEALS:
            self._play_new_deals(alive, more)
            budget, met = budget - more * len(alive), met + more
            alive = self._contenders(alive)
            more = int(min(met, most - met, budget / len(alive))) if len(alive) > 1 else 0

    def make_sure_of(self, played: Choice, effort: float) -> None:
        """While its cost may be marked and is vague, it meets more deals, with the two best."""
        budget, met = self._play_outs_for(effort), len(self._costs[self._leader])
        alive = [each for each in self._shown if len(self._costs[each]) == met]
        while True:
            alive.sort(key=lambda each: self._costs[each].sum())
            own = next((each for each in alive if self._options[each][1:] == played), None)
            if own is None:  # It was dropped, as its cost was already known well.
                return
            alive, self._leader = list(dict.fromkeys([*alive[:2], own])), alive[0]
            gap, error = map(float, self._gaps(self._costs[own]))
            may_be_marked = gap + error >= min(FAULTS.values()) * self._scale
            is_vague = error > max(_PRECISE * self._scale, _ERROR_OF_A_MARK * gap)
            more = int(min(met, budget / len(alive)))
            if not (may_be_marked and is_vague) or more < _FIRST_DEALS:
                return
            self._play_new_deals(alive, more)
            budget, met = budget - more * len(alive), met + more

    @cached_property
    def _odds(self) -> Odds:
        position = self._position
        return odds_for(self._rules, _tells(), position.hand, position.past, position.dealer)

    def _play_new_deals(self, chosen: Sequence[int], count: int) -> None:
        dealer, seed = self._position.dealer, self._position.seed + len(self._rounds)
        deals = sample(dealer, seed, count)
        if not self._position.offsets:
            make_likely(dealer, self._odds, seed, deals)
        self._rounds.append((deals, ~seed))
        self._play(chosen, *self._rounds[-1])

    def _play(self, chosen: Sequence[int], deals: Integers, seed: int) -> None:
        position = self._position
        values, outcomes = play_out(
            self._rules,
            _weights(),
            position.hand,
            self._stakes,
            position.seat,
            np.array(position.offsets, np.int64),
            np.array([self._options[each] for each in chosen], np.int64),
            deals,
            seed,
        )
        costs = costs_of(position.rules.table, position.standing, position.seat, values)
        for row, each in enumerate(chosen):
            self._costs[each] = np.concatenate([self._costs[each], costs[row]])
            self._values[each] = np.concatenate([self._values[each], values[:, row]], axis=1)
            self._outcomes[each] = np.concatenate([self._outcomes[each], outcomes[:, row]], axis=1)

    def _gaps(self, costs: Floats) -> tuple[Floats, Floats]:
        """How far each row is behind the leader on the same deals, and the standard error."""
        met = costs.shape[-1]
        gaps = costs - self._costs[self._leader][:met]
        mean = gaps.sum(axis=-1) / met
        spread = ((gaps * gaps).sum(axis=-1) + (_SURPRISE * self._scale) ** 2) / met - mean * mean
        return mean, np.sqrt(spread / met)

    def _contenders(self, alive: Sequence[int]) -> list[int]:
        costs = np.array([self._costs[each] for each in alive])
        order = costs.sum(axis=1).argsort(kind="stable").tolist()
        self._leader = alive[order[0]]
        gaps, errors = (each.tolist() for each in self._gaps(costs))
        is_pass, seen, kept = bool(self._position.offsets), set(), []
        for row in order[: max(3, len(order) // 2)] if is_pass else order:
            gap, error, cards = gaps[row], errors[row], self._options[alive[row]][1:]
            may_be_best = gap + _NEGLIGIBLE * self._scale < _SURE * error
            # A card's cost is shown, so it must be known well. That of its worse plan need not be.
            is_vague = error > max(_PRECISE * self._scale, gap / 12) and cards not in seen
            if alive[row] == self._leader or may_be_best or (is_vague and not is_pass):
                kept.append(alive[row])
            seen.add(cards)
        return kept

    def keep_finalists(self, also: Choice | None) -> None:
        """Passes that fell early are known too roughly to show. `also` meets all of the deals."""
        most = len(self._costs[self._leader])
        self._shown = [each for each in self._shown if 4 * len(self._costs[each]) >= most]
        if also is None or also == self._options[self._leader][1:]:
            return
        added = [len(self._options) + plan for plan in _plans(self._position)]
        self._options += [(plan, *also) for plan in _plans(self._position)]
        self._costs += [np.empty(0)] * len(added)
        self._values += [np.empty((2, 0))] * len(added)
        self._outcomes += [np.empty((3, 0), np.int64)] * len(added)
        for deals, seed in self._rounds:
            self._play(added, deals, seed)
            gaps, errors = self._gaps(np.array([self._costs[each] for each in added]))
            added = [added[row] for row in np.flatnonzero(gaps - gaps.min() <= _SURE * errors)]
        self._shown = [each for each in self._shown if self._options[each][1:] != also] + added
        self._leader = min([self._leader, *added], key=lambda each: self._costs[each].mean())

    def _estimate(self, each: int) -> Estimate:
        """It is judged by how it differs from the leader on the deals that both met."""
        own, leading = self._values[each], self._values[self._leader]
        gaps = (own - leading[:, : own.shape[1]]).sum(axis=1) / own.shape[1]
        points, win = (leading.sum(axis=1) / leading.shape[1] + gaps).tolist()
        gap, error = self._gaps(self._costs[each])
        return Estimate(
            self._options[each][1:],
            max(0.0, float(gap)),
            points,
            min(1.0, max(0.0, win)) if len(self._stakes.totals) else None,
            0.0 if each == self._leader else 1.96 * float(error),
            self._outcomes[each],
        )

    def estimates(self) -> list[Estimate]:
        found: dict[Choice, Estimate] = {}
        # Of a card's plans, the one that lasted longer speaks for it.
        by_deals = sorted(self._shown, key=lambda each: -len(self._costs[each]))
        for new in map(self._estimate, dict.fromkeys((self._leader, *by_deals))):
            old = found.setdefault(new.cards, new)
            if old.outcomes.size == new.outcomes.size and new.cost < old.cost:
                found[new.cards] = new
        return sorted(found.values(), key=lambda estimate: estimate.cost)
