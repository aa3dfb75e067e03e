"""The table at every moment of a game, rebuilt by the reducer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.ledger import HandResult
from hearts_events.auditing.steps import Moment, moments_of, next_to_play
from hearts_events.events.decisions import Address, seq_of
from hearts_events.events.descriptions import describe
from hearts_events.game.core.points import points_for
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import empty_table
from hearts_events.game.scoring import haul_of
from hearts_events.rules.cards import cards_in


@dataclass(frozen=True, kw_only=True)
class PlayedCard:
    seat: int | None
    card: str


@dataclass(frozen=True, kw_only=True)
class PlayedTrick:
    plays: tuple[PlayedCard, ...]
    winner: int | None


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

    def seen_by(self, seat: int) -> "State":
        """The same moment with every other seat's cards face down."""
        seats = range(len(self.hands))
        return replace(
            self,
            hands=tuple(self.hands[s] if s == seat else () for s in seats),
            hidden=tuple(self.hidden[s] + (0 if s == seat else len(self.hands[s])) for s in seats),
            dead=(),
            description="A pass" if self.event == "cards_passed" else self.description,
            legal=self.legal if self.to_move == seat else (),
        )


def state_at(adjudication: AuditedGame, entry: HandResult | None, moment: Moment) -> State:
    record, ending = adjudication.record, adjudication.ending
    rules, state = record.rules, moment.state
    number = entry.log.number if entry else 0
    to_move, choosing = next_to_play(rules, entry, moment) if entry else (None, state)
    hands_scored = min(number - (not moment.scored), ending.counted) if entry else 0
    totals = adjudication.entries[hands_scored - 1].official_totals if hands_scored else None
    finished = bool(ending.winners) and hands_scored == ending.counted
    haul = entry.hand.haul if entry and moment.scored else None
    haul = haul or haul_of(rules.players, state.tricks)
    address = record.addresses[moment.at]
    return State(
        seq=seq_of(address),
        address=address,
        event=moment.event.type,
        description=describe(moment.event, record.players),
        hand=number,
        trick_number=len(state.tricks) + bool(state.trick),
        hands=tuple(cards_in(held) for held in state.held),
        hidden=tuple(
            max(0, size - held.bit_count())
            for size, held in zip(moment.sizes, state.held, strict=True)
        ),
        dead=cards_in(entry.hand.deal.dead) if entry and not entry.hand.impossible else (),
        trick=_cards(state.trick),
        tricks=tuple(PlayedTrick(plays=_cards(t.plays), winner=t.winner) for t in state.tricks),
        to_move=to_move,
        legal=() if to_move is None else cards_in(legal_cards(rules, choosing, to_move)),
        hearts_broken=state.broken,
        points=tuple(points_for(rules.table, cards, haul.ace_exposed) for cards in haul.cards),
        score=entry.ruled.points if entry and moment.scored else None,
        totals=totals if hands_scored else (0,) * rules.players,
        finished=finished,
        winners=ending.winners if finished else (),
    )


def _cards(plays: tuple[tuple[int | None, str], ...]) -> tuple[PlayedCard, ...]:
    return tuple(PlayedCard(seat=seat, card=card) for seat, card in plays)


def states_of_hand(adjudication: AuditedGame, number: int) -> Iterator[State]:
    """Hand 0 is whatever comes before the first deal."""
    record, entries = adjudication.record, adjudication.entries
    if number:
        entry = entries[number - 1]
        yield from (state_at(adjudication, entry, m) for m in moments_of(adjudication, entry))
        return
    table, sizes = empty_table(record.rules), (0,) * record.rules.players
    for index in range(entries[0].log.start if entries else len(record.events)):
        yield state_at(adjudication, None, Moment(index, record.events[index], table, sizes))


def states(adjudication: AuditedGame) -> Iterator[State]:
    for number in range(len(adjudication.entries) + 1):
        yield from states_of_hand(adjudication, number)
