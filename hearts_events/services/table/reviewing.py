"""Reviewing moves. The engine is loaded only when it is needed."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from pydantic import TypeAdapter

from hearts_events.auditing.steps import due_in, standing_in
from hearts_events.engine.review.results import EFFORTS, ENGINE_VERSION, summary_of
from hearts_events.engine.review.results import ESTIMATES as ESTIMATES
from hearts_events.engine.review.results import FAULTS as FAULTS
from hearts_events.engine.review.results import THEMES as THEMES
from hearts_events.engine.review.results import GameReview as GameReview
from hearts_events.engine.review.results import Move as Move
from hearts_events.errors import RefusedError, StoreError
from hearts_events.events.codec import encode_all
from hearts_events.services.adjudicating.deciding import seat_of
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.games import AuditedGame, Event, Game, adjudicate, as_game
from hearts_events.store import reviews
from hearts_events.store.connection import reading, writing
from hearts_events.views.replay.moments import hand_numbered
from hearts_events.wording import unknown

COMPILING = "The computer player is being compiled. That takes about half a minute, and only once."
_MOVES = TypeAdapter(list[Move])


def review(
    game: Game | Iterable[Event],
    *,
    hand: int | None = None,
    seat: int | str | None = None,
    effort: str = "normal",
    seed: int = 0,
) -> GameReview:
    """Grades every pass and play, or those of one hand or one seat."""
    return Review(adjudicate(as_game(game)), None, effort, seed).make(hand, seat)


def prepare_engine(say: Callable[[str], object]) -> None:
    """Call it before the engine's first use, to tell the user if there is a wait."""
    from hearts_events.engine.review.players import get_ready

    get_ready(lambda: say(COMPILING))


def effort_named(name: str) -> float:
    if name not in EFFORTS:
        raise RefusedError(unknown("effort", str(name), EFFORTS))
    return EFFORTS[name]


def seat_in(game: AuditedGame, seat: int | str | None) -> int | None:
    """A program's integer is always a seat's number, even where a player has it for a name."""
    players = game.record.players
    if isinstance(seat, int) and not 0 <= seat < len(players):
        raise RefusedError(f"there is no seat {seat}; seats count from 0 to {len(players) - 1}")
    return seat_of(game, seat) if isinstance(seat, str) else seat


class Review:
    """A game's review so far. With a store, hands are kept there, and found there again."""

    def __init__(
        self, game: AuditedGame, store: Store | None, effort: str = "normal", seed: int = 0
    ) -> None:
        self.game, self._store, self._effort, self._seed = game, store, effort_named(effort), seed
        self._id, self._settings = game.record.game.id, f"{effort} {seed}"
        self.hands: dict[int, list[Move]] = {}
        if store:
            with reading(store.path) as db:
                for number, basis, moves in reviews.load(db, self._id, self._settings):
                    if number <= len(game.entries) and basis == self._basis(number):
                        self.hands[number] = _MOVES.validate_json(moves)

    def _basis(self, number: int) -> str:
        record, entry = self.game.record, self.game.entries[number - 1]
        part = slice(entry.log.start, entry.log.stop)
        known = ENGINE_VERSION, record.rules.name, due_in(entry), standing_in(entry)
        text = "\n".join(
            [repr([*known, *record.addresses[part]]), *encode_all(record.events[part])]
        )
        return hashlib.sha256(text.encode()).hexdigest()

    def waiting(self, first: int = 1) -> list[int]:
        """The hands with cards that are not reviewed yet, from this one round to the one before."""
        entries = self.game.entries[first - 1 :], self.game.entries[: first - 1]
        logs = (entry.log for some in entries for entry in some)
        return [x.number for x in logs if (x.plays or x.passes) and x.number not in self.hands]

    def of_hand(self, number: int, seat: int | None = None) -> list[Move]:
        entry = hand_numbered(self.game, number)
        if number in self.hands or number not in self.waiting():
            return [move for move in self.hands.get(number, ()) if seat in (None, move.seat)]
        from hearts_events.engine.review.grading import grade_hand

        seats = range(self.game.record.rules.players) if seat is None else [seat]
        moves = grade_hand(self.game, entry, seats, self._effort, self._seed)
        if seat is None:
            self._keep(number, moves)
        return moves

    def _keep(self, number: int, moves: list[Move]) -> None:
        self.hands[number] = moves
        if self._store:
            text = _MOVES.dump_json(moves).decode()
            with suppress(StoreError), writing(self._store.path) as db:  # It may be read-only.
                reviews.save(db, self._id, number, self._settings, self._basis(number), text)

    def make(
        self,
        hand: int | None = None,
        seat: int | str | None = None,
        watch: Callable[[Sequence[int]], Iterable[int]] = iter,
    ) -> GameReview:
        """`watch` is given the numbers of the hands, and can show progress as it hands them on."""
        record, only = self.game.record, seat_in(self.game, seat)
        numbers = range(1, len(self.game.entries) + 1) if hand is None else [hand]
        moves = [move for number in watch(numbers) for move in self.of_hand(number, only)]
        seats = range(record.rules.players) if only is None else [only]
        summaries = [summary_of(moves, each) for each in seats]
        players = (record if hand is None else record.in_hand(hand)).players
        return GameReview(id=self._id, players=list(players), moves=moves, seats=summaries)

    def drop(self) -> None:
        self.hands.clear()
        if self._store:
            with writing(self._store.path) as db:
                reviews.drop(db, self._id)
