"""Whole games played by the simulated players, as events."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from random import Random

from hearts_events.engine.simulation.players import choose_card, choose_pass, wants_the_moon
from hearts_events.events import observations as ev
from hearts_events.events.decisions import Event
from hearts_events.game.core.ending import Standing, has_limit
from hearts_events.game.core.passing import pass_due
from hearts_events.game.core.turns import holder
from hearts_events.game.ending import carried, leaders, winners_after
from hearts_events.game.passing import offsets_of, passes_of
from hearts_events.game.reducer import Due, HandState, empty_table, evolve, is_over, seat_to_move
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.cards import BIT, cards_in, mask_of
from hearts_events.rules.model import Rules

_HANDS_WITHOUT_A_LIMIT = 4
_MOST_HANDS = 2_000  # Under some rules no total ever reaches the target.
_NAMES = {2: ("North", "South"), 4: ("North", "East", "South", "West")}
_EVENING = datetime(2026, 1, 1, 20, 0, tzinfo=UTC)


def simulate_game(
    rules: Rules, seed: str, most_hands: int | None = None, levels: Mapping[int, str] = {}
) -> list[Event]:
    """The same arguments always give the same events. The engine plays the seats in `levels`."""
    return list(_Table(rules, Random(seed), levels).play(most_hands))


def player_names(rules: Rules) -> tuple[str, ...]:
    return _NAMES.get(rules.players) or tuple(f"Player {n + 1}" for n in range(rules.players))


def shuffled(rules: Rules, rng: Random) -> ev.HandDealt:
    deck, size = list(cards_in(rules.table.deck)), rules.hand_size
    rng.shuffle(deck)
    hands = (deck[seat * size : (seat + 1) * size] for seat in range(rules.players))
    dead = cards_in(mask_of(deck[rules.players * size :]))
    return ev.HandDealt(hands=tuple(cards_in(mask_of(cards)) for cards in hands), dead=dead or None)


class _Table:
    def __init__(self, rules: Rules, rng: Random, levels: Mapping[int, str]) -> None:
        self._rules, self._rng, self._levels = rules, rng, levels
        self._events: list[Event] = []  # Of this hand.
        self._now = _EVENING
        self._standing: Standing | None = None
        self._state: HandState = empty_table(rules)

    def play(self, most_hands: int | None) -> Iterator[Event]:
        rules = self._rules
        names = player_names(rules)
        if self._levels:  # So that standings tell them apart.
            names = tuple(f"{n} (engine)" if s in self._levels else n for s, n in enumerate(names))
        yield ev.GameStarted(players=names, rules=rules.name, at=self._stamp(0))
        limited = has_limit(rules.table)
        totals: tuple[int, ...] = (0,) * rules.players
        for number in range(most_hands or (_MOST_HANDS if limited else _HANDS_WITHOUT_A_LIMIT)):
            self._events.clear()
            self._standing = Standing(totals, number)
            for event in self._hand(number):
                self._events.append(event)
                self._state = evolve(rules, self._state, event)
                yield event
            minutes = (self._now - _EVENING) / timedelta(minutes=1)
            before = Standing(
                totals, number, rules.minutes is not None and minutes >= rules.minutes
            )
            choice = self._rng.choice(["add", "subtract"])
            haul = haul_of(rules, self._state.tricks, self._state.ace_exposed)
            score = score_hand(rules, haul, before, choice)
            if score.shooter is not None and rules.moon == "choose":
                yield ev.MoonChosen.model_validate({"choice": choice})
            totals = carried(rules, totals, score.points)
            yield ev.ScoreReported(points=score.points, totals=totals, at=self._stamp(0))
            if winners := winners_after(rules, before, totals):
                yield ev.EndReported(winners=winners, at=self._stamp(0))
                return
        if not limited:
            yield ev.EndReported(winners=leaders(rules, totals))

    def _stamp(self, seconds: int) -> datetime | None:
        if self._rules.minutes is None:
            return None
        self._now += timedelta(seconds=seconds)
        return self._now

    def _hand(self, number: int) -> Iterator[Event]:
        rules, rng, seats = self._rules, self._rng, range(self._rules.players)
        yield shuffled(rules, rng).model_copy(update={"at": self._stamp(0)})
        dealt = self._state.held

        direction = pass_due(rules.pass_cycle, number)
        if direction == "any":
            direction = rng.choice(["hold", "left", "right", "across"][: 4 - rules.players % 2])
        offsets = offsets_of(rules, direction)
        for seat in seats if offsets else ():
            by_engine = self._by_engine(seat, direction, offsets)
            cards = by_engine or choose_pass(rules, dealt[seat], len(offsets), rng)
            yield from passes_of(rules, direction, seat, cards)
        has_ace = holder(self._state.held, BIT["AH"])
        if rules.exposed_ace_doubles and has_ace is not None and rng.random() < 0.5:
            yield ev.CardExposed(seat=has_ace, card="AH")

        shooting = [wants_the_moon(held) for held in self._state.held]
        while not is_over(rules, self._state):
            to_move = seat_to_move(rules, self._state)
            seat = number % rules.players if to_move is None else to_move
            (card,) = self._by_engine(seat, direction) or [
                choose_card(rules, self._state, seat, shooting[seat], rng)
            ]
            yield ev.CardPlayed(seat=seat, card=card, at=self._stamp(rng.randint(2, 9)))

    def _by_engine(self, seat: int, direction: str, offsets: Sequence[int] = ()) -> Sequence[str]:
        if seat not in self._levels:
            return ()
        from hearts_events.engine.review.players import choose

        level, due = self._levels[seat], Due(direction)
        return choose(self._rules, due, self._events, seat, level, 0, offsets, self._standing)
