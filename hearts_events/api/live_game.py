"""Recording a game as it is played: from a click to the events that it means."""

from collections.abc import Sequence
from datetime import UTC, datetime

from hearts_events.api.deciding import make_event
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.errors import RefusedError
from hearts_events.events.codec import explain
from hearts_events.events.decisions import Edit, Event
from hearts_events.game.passing import passes_of
from hearts_events.game.reducer import HandState, empty_table, is_over, seat_to_move
from hearts_events.rules.cards import DECK, UNSEEN, card_words, parse_cards
from hearts_events.views.steps import moments_of


def _timed(game: AuditedGame, kind: str, **fields: object) -> Event:
    now = datetime.now(UTC).replace(microsecond=0) if game.record.rules.minutes else None
    return make_event(kind, at=now, **fields)


def open_hand(game: AuditedGame) -> HandState | None:
    """The hand under way, if the next card belongs to one."""
    if not game.entries or game.entries[-1].log.final_scores:
        return None
    *_, last = moments_of(game, game.entries[-1])
    return None if is_over(game.record.rules, last.state) else last.state


def whose_turn(game: AuditedGame) -> int | None:
    rules = game.record.rules
    return seat_to_move(rules, open_hand(game) or empty_table(rules, game.tally.due(rules)))


def cards_to_offer(game: AuditedGame) -> tuple[list[str], list[str]]:
    """The deck, and the cards of it that have fallen in the hand under way."""
    deck = [card for card in DECK if card not in game.record.rules.removed_cards]
    played = game.entries[-1].log.plays if open_hand(game) else []
    return deck, [card for _, card in played if card != UNSEEN]


def _in_a_hand(game: AuditedGame) -> list[Event]:
    return [] if open_hand(game) else [_timed(game, "hand_dealt")]


def play(game: AuditedGame, card: str, seat: int | None) -> list[Event]:
    seat = whose_turn(game) if seat is None else seat
    if seat is None:
        raise RefusedError("choose who plays this card first")
    return [*_in_a_hand(game), _timed(game, "card_played", seat=seat, card=card)]


def score(game: AuditedGame, points: Sequence[int]) -> list[Event]:
    scored = not game.entries or game.entries[-1].log.final_scores
    deal = [_timed(game, "hand_dealt")] if scored else []
    return [*deal, _timed(game, "score_reported", points=points)]


def deal(game: AuditedGame, hands: Sequence[str], passes: Sequence[str]) -> list[Event]:
    """A new hand from typed cards. A seat that is left blank is hidden."""
    rules = game.record.rules
    shown = [card_words(text) or None for text in hands]
    events = [_timed(game, "hand_dealt", hands=shown if any(shown) else None)]
    if not any(text.strip() for text in passes):
        return events
    direction = game.tally.due(rules).direction
    if direction in ("hold", "any"):
        raise RefusedError("the rules give this hand no direction to pass in; leave the pass blank")
    for seat, text in enumerate(passes):
        try:
            made = passes_of(rules, direction, seat, parse_cards(text) or None)
        except ValueError as error:
            raise RefusedError(f"{game.record.name(seat)}'s pass: {explain(error)}") from None
        events += (_timed(game, "cards_passed", seat=seat, to=e.to, cards=e.cards) for e in made)
    return events


def other(game: AuditedGame, kind: str, **fields: object) -> list[Event]:
    return [_timed(game, kind, **fields)]


def undo(game: AuditedGame, by: str) -> list[Event]:
    """Strikes the last event, and with it a hand that only that event had begun."""
    record = game.record
    if len(record.events) < 2:
        raise RefusedError("there is nothing to undo")
    log = game.entries[-1].log if game.entries else None
    bare = log and log.stop - log.start == 2 and log.deal and not log.deal.hands
    edits = [Edit(op="strike", seq=address) for address in record.addresses[-2 if bare else -1 :]]
    return [make_event("record_corrected", by=by, reason="Undone while recording", edits=edits)]
