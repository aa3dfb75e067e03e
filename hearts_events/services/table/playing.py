"""A game against the computer: from the person's move to the events that follow it.

The same move in the same game always gives the same events, so one that is sent twice is known.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.report.reporting import report_of
from hearts_events.auditing.steps import due_in, has_ended, moments_of, standing_in
from hearts_events.engine.review import players
from hearts_events.engine.simulation.games import shuffled
from hearts_events.errors import ConflictError, RefusedError
from hearts_events.events.decisions import Event
from hearts_events.events.observations import HandDealt, MoonChosen
from hearts_events.game.core.points import points_for
from hearts_events.game.legality import legal_cards
from hearts_events.game.passing import SCATTER, can_pass, offsets_of, passes_of
from hearts_events.game.reducer import Due, HandState, seat_to_move
from hearts_events.game.scoring import haul_of
from hearts_events.game.seat_view import seat_view
from hearts_events.rules.cards import BIT, cards_in, mask_of
from hearts_events.rules.words import direction_words
from hearts_events.services.keeping.store import Store, audited
from hearts_events.services.table.live_game import timed
from hearts_events.services.table.matches import PERSONS_SEAT, is_seen_settled, level_of
from hearts_events.views.replay.frames import hand_frames, hand_scores
from hearts_events.views.replay.replay_data import outline
from hearts_events.views.replay.table_frame import Frame, table_frame
from hearts_events.views.verdict import outcome
from hearts_events.wording import count


class _Hand:
    """The last hand of a game, with all its cards."""

    def __init__(self, game: AuditedGame) -> None:
        self.game, self.rules, self.entry = game, game.record.rules, game.entries[-1]
        self.seat, self.level = PERSONS_SEAT, level_of(game.record.game) or "hard"
        moments = list(moments_of(game, self.entry))
        self.events, self.table = [moment.event for moment in moments], moments[-1].state
        self.has_ended = has_ended(self.rules, self.entry, moments[-1])
        number, (direction, opener) = self.entry.log.number - 1, due_in(self.entry)
        if direction == "any":
            ways = [
                w for w in ("left", "right", "across", "hold") if can_pass(w, self.rules.players)
            ]
            direction = ways[number % len(ways)]
        self.due = Due(direction, opener)
        turn = seat_to_move(self.rules, self.table)
        self.to_move = number % self.rules.players if turn is None else turn

    def after(self, events: Sequence[Event]) -> "_Hand":
        return _Hand(adjudicate(self.game.record.game.extended(events), self.game))

    @property
    def may_expose(self) -> bool:
        holds_it = self.table.held[self.seat] & ~self.table.exposed & BIT["AH"]
        return bool(self.rules.exposed_ace_doubles and holds_it and not self.table.begun)

    @property
    def may_finish(self) -> bool:
        has_more_to_play = self.stage == "play" and self.table.sizes[self.seat] > 1
        return has_more_to_play and is_seen_settled(self.rules, self.table)

    def played_on(self, level: str, people: Sequence[int]) -> list[Event]:
        """The computer's cards, until one of the `people` is to play."""
        plays = players.play_on(
            self.rules, self.due, self.events, people, level, self.to_move, standing_in(self.entry)
        )
        return [timed(self.game, "card_played", seat=each.seat, card=each.card) for each in plays]

    @property
    def moon_is_to_choose(self) -> bool:
        is_open = self.rules.moon == "choose" and not self.entry.log.choice
        return is_open and self.has_ended and self.entry.shooter is not None

    @property
    def stage(self) -> str:
        if self.moon_is_to_choose and self.entry.shooter == self.seat:
            return "moon"
        if self.has_ended:
            return "over" if self.game.ending.winners else "deal"
        if self.due.direction != "hold" and not (self.entry.log.passes or self.table.begun):
            return "pass"
        return "play" if self.to_move == self.seat else "wait"


def dealt(store: Store, game: AuditedGame) -> AuditedGame:
    """The game, with its first hand dealt if it had none."""
    if game.entries:
        return game
    with suppress(ConflictError):  # Another window has just dealt it.
        events = events_for({"kind": "deal"}, game)
        store.append(game.record.game.id, events, expect=len(game.record.game.events))
    return audited(store, game.record.game.id)


def events_for(tap: Mapping[str, Any], game: AuditedGame) -> list[Event]:
    """The person's move, and the computer's after it until the person is wanted again."""
    events = _own_move(tap, _Hand(game)) if game.entries else [_deal(game)]
    hand = _Hand(adjudicate(game.record.game.extended(events), game))
    if hand.stage == "wait" and (tap["kind"] == "go" or not hand.may_expose):
        plays = hand.played_on(hand.level, [hand.seat])
        events, hand = [*events, *plays], hand.after(plays)
    if hand.moon_is_to_choose and hand.stage != "moon":
        winners = hand.after([MoonChosen(choice="add")]).game.ending.winners
        loses = winners and hand.entry.shooter not in winners
        events.append(MoonChosen(choice="subtract" if loses else "add"))
    return events


def _deal(game: AuditedGame) -> Event:
    deal = shuffled(game.record.rules, Random(f"{game.record.game.id} {len(game.entries)}"))
    return timed(game, "hand_dealt", hands=deal.hands, dead=deal.dead)


def _own_move(tap: Mapping[str, Any], hand: _Hand) -> list[Event]:
    game, rules, seat, stage = hand.game, hand.rules, hand.seat, hand.stage
    match tap:
        case {"kind": "deal"} if stage == "deal":
            return [_deal(game)]
        case {"kind": "pass", "cards": cards} if stage == "pass":
            size, held = len(offsets_of(rules, hand.due.direction)), cards_in(hand.table.held[seat])
            if not len(cards) == len({*cards} & {*held}) == size:
                raise RefusedError(f"pick {count(size, 'card')} of your own to pass")
            deal = HandDealt(hands=tuple(map(cards_in, hand.table.held)))
            others = (each for each in range(rules.players) if each != seat)
            theirs = players.passes(
                rules, hand.due.direction, deal, others, hand.level, standing_in(hand.entry)
            )
            return [*passes_of(rules, hand.due.direction, seat, cards), *theirs]
        case {"kind": "card", "card": card} if stage == "play":
            if card not in cards_in(legal_cards(rules, hand.table, seat)):
                raise RefusedError("the rules do not allow that card now")
            return [timed(game, "card_played", seat=seat, card=card)]
        case {"kind": "expose"} if hand.may_expose and stage != "pass":
            return [timed(game, "card_exposed", seat=seat, card="AH")]
        case {"kind": "moon", "choice": choice} if stage == "moon":
            return [timed(game, "moon_chosen", choice=choice)]
        case {"kind": "finish"} if hand.may_finish:
            return hand.played_on("medium", [])
        case {"kind": "go"} if stage == "wait":
            return []
    raise RefusedError("that move is not open to you now")


def hint(game: AuditedGame) -> list[str]:
    hand = _Hand(game)
    offsets = offsets_of(hand.rules, hand.due.direction) if hand.stage == "pass" else ()
    return players.choose(
        hand.rules, hand.due, hand.events, hand.seat, "normal", 0, offsets, standing_in(hand.entry)
    )


def screen(game: AuditedGame) -> Frame:
    """All that the page is sent, which is only what the person has seen."""
    hand = _Hand(game)
    stage, seat, direction = hand.stage, hand.seat, hand.due.direction
    shown = hand_frames(game, len(game.entries), seat)
    shown["direction"] = direction_words(direction)
    # A view cannot always tell who opens, as the lowest clubs may not have been dealt.
    view = seat_view(hand.rules, hand.events, seat, hand.due)
    to_move = hand.to_move if stage in ("play", "wait") else None
    choice = table_frame(game, view._replace(to_move=to_move), None, seat)
    shown["frames"][-1] |= {name: choice[name] for name in ("toMove", "legal", "why")}
    if not hand.has_ended:
        _hold_back_the_score(shown["frames"], hand)
    _mark_received(shown["frames"], view.table, hand)
    shown["pass"] = {
        "size": len(offsets_of(hand.rules, direction)),
        "inOrder": direction == SCATTER,
        "dealt": [cards_in(held * (s == seat)) for s, held in enumerate(view.table.held)],
    }
    return outline(game) | {
        "seat": seat,
        "length": len(game.record.game.events),
        "stage": stage,
        "prompt": _prompt(hand, shown["pass"]["size"]),
        "mayExpose": hand.may_expose and stage != "pass",
        "mayFinish": hand.may_finish,
        "hand": shown,
        "scores": hand_scores(game, len(game.entries) + hand.has_ended),
    }


def _hold_back_the_score(frames: list[Frame], hand: _Hand) -> None:
    """The audit scores a hand once the points are gone, which it may know from unseen cards."""
    if frames[-1]["scored"]:
        taken = haul_of(hand.rules, hand.table.tricks).cards
        points = [points_for(hand.rules.table, cards) for cards in taken]
        standing = ("score", "totals", "teamTotals", "winners", "scored")
        frames[-1] |= {name: frames[-2][name] for name in standing}
        frames[-1] |= {"points": points, "marks": []}


def _mark_received(frames: list[Frame], seen: HandState, hand: _Hand) -> None:
    """The cards that the person was passed stay marked until the person's first card."""
    for frame in frames:
        own = frame["hands"][hand.seat]
        if frame["trickNumber"] and len(own) == hand.rules.hand_size:
            frame["passed"] = cards_in(mask_of(own) & seen.passed)


def _prompt(hand: _Hand, pass_size: int) -> str:
    shooter, number = hand.entry.shooter, hand.entry.log.number
    moon = "" if shooter is None else f" {hand.game.record.name(shooter)} shot the moon."
    if hand.stage == "over":
        return f"{outcome(report_of(hand.game))}."
    if hand.may_finish:
        return "The points are gone, so the rest of the hand changes nothing."
    return {
        "pass": f"Pick {count(pass_size, 'card')} to pass, then click the centre.",
        "play": "Your turn." if hand.table.trick else "Your lead.",
        "wait": "The computer is waiting for you.",
        "moon": "You shot the moon. How should it count?",
        "deal": f"Hand {number} is over.{moon}",
    }[hand.stage]
