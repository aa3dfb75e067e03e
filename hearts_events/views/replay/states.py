"""The table at every moment of a game, rebuilt by the reducer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import InitVar, dataclass, replace
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.steps import Moment, due_in, moments_of, next_to_play, own_cards
from hearts_events.events.decisions import Address, Event, seq_of
from hearts_events.events.descriptions import describe
from hearts_events.events.observations import LineUnreadable
from hearts_events.game.core.points import points_for
from hearts_events.game.ending import by_seat, by_team
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import Due, HandState, empty_table
from hearts_events.game.scoring import haul_of
from hearts_events.game.seat_view import as_seen, seat_view
from hearts_events.rules.cards import Mask, cards_in
from hearts_events.rules.model import Rules

_UNREADABLE = "A line cannot be read"


@dataclass(frozen=True, kw_only=True)
class PlayedCard:
    seat: int | None
    card: str


@dataclass(frozen=True, kw_only=True)
class PlayedTrick:
    plays: tuple[PlayedCard, ...]
    winner: int | None


class _Past(NamedTuple):
    """A state follows the first `length` of its hand's `events`, which all its states share."""

    rules: Rules
    players: tuple[str, ...]
    due: Due
    events: Sequence[Event]
    length: int
    own: Mapping[int, tuple[Mask, Mask]]


@dataclass(frozen=True, kw_only=True)
class State:
    """The game after one event. `hands` holds the cards proved held; `hidden` counts the rest."""

    seq: int
    address: Address
    event: str
    description: str
    hand: int
    trick_number: int
    hands: tuple[tuple[str, ...], ...]
    hidden: tuple[int, ...]
    dead: tuple[str, ...]
    trick: tuple[PlayedCard, ...]
    tricks: tuple[PlayedTrick, ...]
    to_move: int | None
    legal: tuple[str, ...]
    hearts_broken: bool
    points: tuple[int, ...]
    score: tuple[int, ...] | None
    totals: tuple[int, ...] | None
    finished: bool
    winners: tuple[int, ...]
    team_totals: tuple[int, ...] | None = None
    # Not a field, so it is no part of a state's JSON, its equality or its repr.
    _past: InitVar[_Past | None] = None

    def __post_init__(self, _past: _Past | None) -> None:
        object.__setattr__(self, "_past", _past)

    def seen_by(self, seat: int) -> "State":
        """The same moment as the seat saw it: only its own cards and exposed ones are face up."""
        past: _Past | None = vars(self).get("_past")
        if past is None or not 0 <= seat < len(self.hands):
            return self._face_down(seat)
        events = [as_seen(event, seat) for event in past.events[: past.length]]
        own = past.own.get(seat, (0, 0))
        view = seat_view(past.rules, events, seat, past.due, own)
        table = view.table
        face_up = [held if s == seat else held & table.exposed for s, held in enumerate(table.held)]
        goes_on = self.score is None or self.to_move is not None
        to_move = view.to_move if self.hand and goes_on else None
        return replace(
            self,
            description=caption(view.event, past.players),
            hands=tuple(map(cards_in, face_up)),
            hidden=face_down(table._replace(held=tuple(face_up))) if self.hand else self.hidden,
            dead=self.dead if past.rules.table.kitty and self.score is not None else (),
            trick_number=len(table.tricks) + bool(table.trick),
            trick=_cards(table.trick),
            tricks=_tricks(table),
            to_move=to_move,
            legal=cards_in(legal_cards(past.rules, table, seat)) if to_move == seat else (),
            hearts_broken=table.broken,
            _past=past._replace(events=events, own={seat: own}),
        )

    def _face_down(self, seat: int) -> "State":
        """For a seat that is not at the table, or a state built from its fields with no past."""
        seats = range(len(self.hands))
        secrets = {"cards_passed": "A pass", "line_unreadable": _UNREADABLE}
        return replace(
            self,
            description=secrets.get(self.event, self.description),
            hands=tuple(self.hands[s] if s == seat else () for s in seats),
            hidden=tuple(self.hidden[s] + (0 if s == seat else len(self.hands[s])) for s in seats),
            dead=(),
            legal=self.legal if self.to_move == seat else (),
        )


def caption(event: Event, players: Sequence[str]) -> str:
    """An event in words, even if its text is hidden."""
    is_hidden = isinstance(event, LineUnreadable) and not event.text
    return _UNREADABLE if is_hidden else describe(event, players)


def face_down(table: HandState) -> tuple[int, ...]:
    """How many of each seat's cards are not known."""
    pairs = zip(table.sizes, table.held, strict=True)
    return tuple(max(0, size - held.bit_count()) for size, held in pairs)


def dead_cards(entry: HandResult, scored: bool) -> Mask:
    """Those that the deal shows, and a kitty once it is turned up."""
    if entry.hand.impossible:
        return 0
    return entry.hand.deal.dead | (entry.hand.kitty if scored else 0)


def _state_at(game: AuditedGame, entry: HandResult | None, moment: Moment, past: _Past) -> State:
    record, ending = game.record, game.ending
    rules, state = record.rules, moment.state
    number = entry.log.number if entry else 0
    to_move, choosing = next_to_play(rules, entry, moment) if entry else (None, state)
    hands_scored = min(number - (not moment.scored), ending.counted) if entry else 0
    totals = (
        game.entries[hands_scored - 1].official_totals if hands_scored else (0,) * rules.players
    )
    finished = bool(ending.winners) and hands_scored == ending.counted
    haul = entry.hand.haul if entry and moment.scored else None
    haul = haul or haul_of(rules, state.tricks)
    address = record.addresses[moment.at]
    return State(
        seq=seq_of(address),
        address=address,
        event=moment.event.type,
        description=describe(moment.event, past.players),
        hand=number,
        trick_number=len(state.tricks) + bool(state.trick),
        hands=tuple(cards_in(held) for held in state.held),
        hidden=face_down(state) if entry else (0,) * rules.players,
        dead=cards_in(dead_cards(entry, moment.scored)) if entry else (),
        trick=_cards(state.trick),
        tricks=_tricks(state),
        to_move=to_move,
        legal=() if to_move is None else cards_in(legal_cards(rules, choosing, to_move)),
        hearts_broken=state.broken,
        points=tuple(points_for(rules.table, cards, haul.ace_exposed) for cards in haul.cards),
        score=by_seat(rules, entry.ruled.points) if entry and moment.scored else None,
        totals=by_seat(rules, totals),
        team_totals=by_team(rules, totals),
        finished=finished,
        winners=ending.winners if finished else (),
        _past=past,
    )


def _cards(plays: tuple[tuple[int | None, str], ...]) -> tuple[PlayedCard, ...]:
    return tuple(PlayedCard(seat=seat, card=card) for seat, card in plays)


def _tricks(table: HandState) -> tuple[PlayedTrick, ...]:
    return tuple(PlayedTrick(plays=_cards(t.plays), winner=t.winner) for t in table.tricks)


def states_of_hand(game: AuditedGame, number: int) -> Iterator[State]:
    """Hand 0 is whatever comes before the first deal."""
    record, entries = game.record, game.entries
    if number:
        entry = entries[number - 1]
        moments = list(moments_of(game, entry))
        events = tuple(moment.event for moment in moments)
        own = {seat: own_cards(entry, seat) for seat in range(record.rules.players)}
        for length, moment in enumerate(moments, start=1):
            past = _Past(record.rules, entry.log.record.players, due_in(entry), events, length, own)
            yield _state_at(game, entry, moment, past)
        return
    table = empty_table(record.rules)
    for index in range(entries[0].log.start if entries else len(record.events)):
        event = record.events[index]
        past = _Past(record.rules, record.seating.in_hand(1), Due("hold"), (event,), 1, {})
        yield _state_at(game, None, Moment(index, event, table), past)


def states(game: AuditedGame) -> Iterator[State]:
    for number in range(len(game.entries) + 1):
        yield from states_of_hand(game, number)
