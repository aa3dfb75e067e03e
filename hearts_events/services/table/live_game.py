"""Recording a game as it is played: from a tap to the events that it means."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from hearts_events.auditing.admission import admit, check_row
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.steps import moments_of
from hearts_events.errors import RefusedError
from hearts_events.events.codec import explain
from hearts_events.events.decisions import (
    SCOREKEEPER,
    BaseDecision,
    DecisionWithdrawn,
    Edit,
    Event,
    PlayerSubstituted,
    RulingMade,
    is_an_ending,
)
from hearts_events.events.descriptions import describe
from hearts_events.events.observations import CardPlayed, ScoreReported
from hearts_events.game.passing import passes_of
from hearts_events.game.reducer import HandState, empty_table, is_over, seat_to_move
from hearts_events.rules.cards import card_words, parse_cards, pretty
from hearts_events.services.adjudicating.deciding import make_event, stated_score
from hearts_events.views.replay.moments import hand_numbered

UNDONE, CHANGED = "Undone while recording", "Changed while recording"
ENDED = "Ended while recording"


def events_for(tap: Mapping[str, Any], game: AuditedGame) -> list[Event]:
    match tap:
        case {"kind": "score", "points": points}:
            return score(game, points, tap.get("hand"), tap.get("sure", False), tap.get("typedFor"))
        case {"kind": "card", "card": card, "seat": seat}:
            return play(game, card, seat)
        case {"kind": "deal", "hands": hands, "passes": passes}:
            return deal(game, hands, passes)
        case {"kind": "claim", "seat": seat}:
            return claim(game, seat)
        case {"kind": "expose", "seat": seat}:
            return _in_a_hand(game, "card_exposed", seat, "AH")
        case {"kind": "moon", "choice": choice}:
            if not game.entries or not game.entries[-1].score or game.entries[-1].shooter is None:
                raise RefusedError("the last hand's cards show no moon")
            return [timed(game, "moon_chosen", choice=choice)]
        case {"kind": "end_reported"}:
            ending = make_event("ruling_made", action="end", by=SCOREKEEPER, reason=ENDED)
            return admit(game, [ending], datetime.now(UTC))
        case {"kind": "time_expired" as kind}:
            if game.record.events[-1].type == kind:
                raise RefusedError("that is recorded already")
            return [timed(game, kind)]
        case {"kind": "undo"}:
            return undo(game)
    raise RefusedError("this page is out of date; reload it")


def timed(game: AuditedGame, kind: str, **fields: object) -> Event:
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


def hand_to_score(game: AuditedGame) -> int:
    """The last hand if neither its cards nor a row have scored it, and else a new one."""
    last = game.entries[-1] if game.entries else None
    is_waiting = last is not None and last.ruled.points is None and not last.log.final_scores
    return len(game.entries) + (not is_waiting)


def is_an_aside(events: Sequence[Event], seq: int) -> bool:
    """Whether the director seats a substitute or calls the last hand there, or takes that back.

    Neither changes what a tap means.
    """
    event = events[seq]
    if not isinstance(event, BaseDecision) or event.by == SCOREKEEPER:
        return False
    if isinstance(event, DecisionWithdrawn):
        return event.seq < seq and is_an_aside(events, event.seq)
    return isinstance(event, PlayerSubstituted) or is_an_ending(event)


def _ended(game: AuditedGame) -> RefusedError:
    return RefusedError(
        f"the game was ended after hand {game.ending.counted}; "
        "a later hand counts only if that ending is withdrawn"
    )


def _refuse_if_stopped(game: AuditedGame) -> None:
    if game.ending.by_ruling and len(game.entries) > game.ending.counted:
        raise _ended(game)


def _new_hand(game: AuditedGame, **fields: object) -> Event:
    if game.ending.by_ruling:
        raise _ended(game)
    if game.ending.winners:
        raise RefusedError("the game is over; undo or change a hand to go on")
    return timed(game, "hand_dealt", **fields)


def _in_a_hand(game: AuditedGame, kind: str, seat: int, card: str) -> list[Event]:
    """The event, after a new hand if none is under way."""
    _refuse_if_stopped(game)
    deal = [] if open_hand(game) else [_new_hand(game)]
    return [*deal, timed(game, kind, seat=seat, card=card)]


def play(game: AuditedGame, card: str, seat: int | None) -> list[Event]:
    seat = whose_turn(game) if seat is None else seat
    if seat is None:
        raise RefusedError("choose who plays this card first")
    return _in_a_hand(game, "card_played", seat, card)


def score(
    game: AuditedGame,
    points: Sequence[int],
    hand: int | None,
    sure: bool,
    typed_for: int | None = None,
) -> list[Event]:
    """The next hand's row, or a change to an earlier one. Unless `sure`, it must be possible.

    `typed_for` is the hand that was next when the typing began.
    """
    if hand is not None:
        return admit(game, [_changed_row(game, hand, points, sure)], datetime.now(UTC))
    hand = hand_to_score(game)
    if typed_for and typed_for < hand:
        raise RefusedError(f"hand {typed_for} is already there")
    if typed_for and typed_for > hand:
        raise RefusedError(f"this was typed for hand {typed_for}, but hand {hand} has no score yet")
    _refuse_if_stopped(game)
    deal = [_new_hand(game)] if hand > len(game.entries) else []
    events = [*deal, timed(game, "score_reported", points=points)]
    if not sure:
        check_row(adjudicate(game.record.game.extended(events), game), hand)
    return events


def _changed_row(game: AuditedGame, hand: int, points: Sequence[int], sure: bool) -> Event:
    entry = hand_numbered(game, hand)
    if entry.ruled.points == tuple(points):
        raise RefusedError(f"hand {hand} has that score already")
    rulings = (game.corrected.decisions[seq] for seq in entry.ruled.rulings)
    if any(isinstance(each, RulingMade) and each.action != "stand" for each in rulings):
        raise RefusedError(
            f"a ruling gave hand {hand} its score; to change the row, first withdraw that ruling "
            "under “Scores and decisions”"
        )
    fields = stated_score(game, hand, points, stands=bool(entry.log.plays), anyway=sure)
    return make_event(**fields, by=SCOREKEEPER, reason=CHANGED)


def deal(game: AuditedGame, hands: Sequence[str], passes: Sequence[str]) -> list[Event]:
    """A new hand from typed cards. A seat that is left blank is hidden."""
    rules, name = game.record.rules, game.record.in_hand(len(game.entries) + 1).name
    if (begun := open_hand(game)) and not begun.begun:
        raise RefusedError(f"hand {len(game.entries)} is dealt already; undo that to deal it again")
    for seat, text in enumerate(hands):
        _cards_typed(text, f"{name(seat)}'s cards")
    shown = [card_words(text) or None for text in hands]
    events = [_new_hand(game, hands=shown if any(shown) else None)]
    if not any(text.strip() for text in passes):
        return events
    direction = game.tally.due(rules).direction
    if direction in ("hold", "any"):
        raise RefusedError("the rules give this hand no direction to pass in; leave the pass blank")
    for seat, text in enumerate(passes):
        whose = f"{name(seat)}'s pass"
        try:
            made = passes_of(rules, direction, seat, _cards_typed(text, whose) or None)
        except ValueError as error:
            raise RefusedError(f"{whose}: {explain(error)}") from None
        events += (timed(game, "cards_passed", seat=seat, to=e.to, cards=e.cards) for e in made)
    return events


def _cards_typed(text: str, whose: str) -> Sequence[str]:
    try:
        return parse_cards(text)
    except ValueError as error:
        raise RefusedError(f"{whose}: {error}") from None


def claim(game: AuditedGame, seat: int) -> list[Event]:
    _refuse_if_stopped(game)
    if not (hand := open_hand(game)) or not hand.begun:
        raise RefusedError("no hand is being played, so there is nothing to claim")
    return [timed(game, "rest_claimed", seat=seat)]


def _last_change(game: AuditedGame) -> int | None:
    """The seq of an edit to a row, if nothing that still counts has been recorded since."""
    record, events = game.record, game.record.game.events
    # The row of a hand that its cards had scored is there only because of the edit.
    source = record.derived.get(record.addresses[-1])
    if source and game.entries[-1].log.plays and game.corrected.decisions[source].reason == CHANGED:
        return source
    seq = next(seq for seq in reversed(range(len(events))) if not is_an_aside(events, seq))
    is_change = isinstance(last := events[seq], BaseDecision) and last.reason == CHANGED
    in_force = seq not in game.corrected.withdrawn and last.type != "decision_withdrawn"
    return seq if is_change and in_force else None


def _last_decision(game: AuditedGame) -> int | None:
    """The seq of what undo withdraws: a change to a row, or the pad's own ending of the game."""
    endings = (seq for seq, each in game.corrected.endings().items() if each.by == SCOREKEEPER)
    return max(filter(None, [_last_change(game), *endings]), default=None)


def what_undo_removes(game: AuditedGame) -> str | None:
    record, last = game.record.in_hand(len(game.entries)), game.record.events[-1]
    if seq := _last_decision(game):
        is_the_end = is_an_ending(record.game.events[seq])
        return "the end of the game" if is_the_end else "the change to a row"
    if isinstance(last, ScoreReported):
        return f"hand {len(game.entries)}'s score"
    if isinstance(last, CardPlayed) and last.seat is not None:
        return f"{record.name(last.seat)}'s {pretty(last.card)}"
    return f"“{describe(last, record.players)}”" if record.events[1:] else None


def undo(game: AuditedGame) -> list[Event]:
    """Strikes the last event, and with it a hand that only that event had begun."""
    record, signed = game.record, {"by": SCOREKEEPER, "reason": UNDONE}
    if seq := _last_decision(game):
        return [make_event("decision_withdrawn", seq=seq, **signed)]
    if len(record.events) < 2:
        raise RefusedError("there is nothing to undo")
    log = game.entries[-1].log if game.entries else None
    bare = log and log.stop - log.start == 2 and log.deal and not log.deal.hands
    edits = [Edit(op="strike", seq=address) for address in record.addresses[-2 if bare else -1 :]]
    return [make_event("record_corrected", edits=edits, **signed)]
