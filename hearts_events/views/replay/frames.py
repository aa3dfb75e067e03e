"""A hand as frames for a screen: everything that takes a rule to know is worked out here.

With a `seat`, the frames hold only what that seat had seen.
"""

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.infer.pass_direction import offsets
from hearts_events.auditing.report.reporting import decision_reports
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.steps import Moment, due_in, moments_of, next_to_play, own_cards
from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.turns import holder
from hearts_events.game.passing import SCATTER, direction_name, offsets_of
from hearts_events.game.seat_view import View, seat_views
from hearts_events.rules.cards import cards_in, mask_of, pretty_cards, union
from hearts_events.rules.model import Rules
from hearts_events.rules.words import direction_words
from hearts_events.views.names import names_at_the_table
from hearts_events.views.replay.states import State, states_of_hand
from hearts_events.views.replay.table_frame import Frame, table_frame, trick_row


def hand_frames(game: AuditedGame, number: int, seat: int | None = None) -> Frame:
    game = game.in_hand(number)
    entry = game.entries[number - 1]
    rules, log = game.record.rules, entry.log
    moments = list(moments_of(game, entry))
    views = views_at(game, entry, moments, seat)
    frames = [
        table_frame(game, view, before, seat) | standing_at(game, entry, moment, state)
        for moment, state, view, before in zip(
            moments, states_of_hand(game, number), views, [None, *views], strict=False
        )
    ]
    scored = next((f for f, moment in zip(frames, moments, strict=True) if moment.scored), None)
    if scored and entry.shooter is not None:
        scored["marks"].append("Sun shot" if entry.score and entry.score.sun else "Moon shot")
    if scored and entry.hand.haul and (kitty := entry.hand.kitty):
        taker = log.record.name(holder(entry.hand.haul.cards, kitty))
        scored["marks"].insert(0, f"{taker} takes the kitty, {pretty_cards(kitty)}")
    passes = [noted.event for noted in log.passes if noted.event.seat != noted.event.to]
    way = direction_of(entry)
    hand = {
        "number": number,
        "direction": "hold" if way == "any" and not passes else direction_words(way),
        "frames": frames,
        "pass": _pass_to_try(entry, seat),
        "deadCount": rules.table.dead_count,
        "hasCards": bool(log.plays or any(entry.hand.deal.held)),
        "tricks": _tricks(rules, views, frames),
        "remarks": _remarks(game, entry),
        "seated": names_at_the_table(log.record.players) if log.record.shared_seats else None,
    }
    if seat is not None:
        return hand | {"hindsight": (), "dead": (), "timeline": []}
    shown = union(entry.hand.deal.held) | views[0].table.passed
    return hand | {
        "hindsight": cards_in(rules.table.deck & ~shown),
        "dead": cards_in(entry.hand.deal.dead) if not entry.hand.impossible else (),
        "timeline": [
            {"frame": place, "mark": mark}
            for place, frame in enumerate(frames)
            for mark in [mark for mark in frame["marks"] if mark != "Forced"][-1:]
        ],
    }


def views_at(
    game: AuditedGame, entry: HandResult, moments: list[Moment], seat: int | None
) -> list[View]:
    """Each moment as the seat saw it or, with no seat, as the audit knows it."""
    rules = game.record.rules
    if seat is not None:
        events = (moment.event for moment in moments)
        views = seat_views(rules, events, seat, due_in(entry), own_cards(entry, seat))
        return [
            view._replace(to_move=None) if moment.scored else view
            for view, moment in zip(views, moments, strict=True)
        ]
    passes = [noted.event for noted in entry.log.passes if noted.event.seat != noted.event.to]
    passed = mask_of(card for each in passes for card in each.cards or ())
    turns = (next_to_play(rules, entry, moment) for moment in moments)
    return [
        View(moment.event, table._replace(passed=passed), to_move)
        for moment, (to_move, table) in zip(moments, turns, strict=True)
    ]


def _remarks(game: AuditedGame, entry: HandResult) -> list[str]:
    """Why the hand's official score is not simply what its cards give."""
    decisions = decision_reports(game) if entry.ruled.rulings else []
    remarks = [
        f"{decision.by} ruled: {decision.summary.rstrip('.')} ({decision.reason})."
        for decision in decisions
        if decision.seq in entry.ruled.rulings
    ]
    if entry.log.number > game.ending.counted:
        remarks.append(f"It does not count, as the game was over after hand {game.ending.counted}.")
    return remarks


def _tricks(rules: Rules, views: list[View], frames: list[Frame]) -> list[Frame]:
    """Each trick, with the frame in which its last card falls."""
    rows: dict[int, Frame] = {}
    for place, (view, frame) in enumerate(zip(views, frames, strict=True)):
        if isinstance(view.event, CardPlayed) and view.table.begun:
            rows[frame["trickNumber"]] = trick_row(rules, frame) | {"frame": place}
    return list(rows.values())


def hand_scores(game: AuditedGame, before: int | None = None) -> list[Frame]:
    """Each hand's official score and what is odd about it. A seat has those `before` a hand."""
    return [
        {
            "points": entry.ruled.points,
            "counted": entry.log.number <= game.ending.counted and not entry.ruled.void,
            "ruled": bool(entry.ruled.rulings),
            "faulty": bool(entry.findings) and before is None,
        }
        for entry in game.entries[: None if before is None else before - 1]
    ]


def standing_at(game: AuditedGame, entry: HandResult, moment: Moment, state: State) -> Frame:
    """The part of a frame that is the same for everyone: the scores and the clock."""
    return {
        "step": str(state.address),
        "points": state.points,
        "score": state.score,
        "totals": state.totals,
        "teamTotals": state.team_totals,
        "winners": state.winners,
        "scored": moment.scored,
        "secondsLeft": _seconds_left(game, entry, moment.at),
    }


def _seconds_left(game: AuditedGame, entry: HandResult, index: int) -> int | None:
    minutes = game.record.rules.minutes
    if game.clock.is_up(index):
        return 0
    if not minutes:
        return None
    elapsed = (game.clock.elapsed(at) for at in range(index, entry.log.start - 1, -1))
    gone = next((each for each in elapsed if each is not None), None)
    return None if gone is None else round(60 * minutes - gone.total_seconds())


def direction_of(entry: HandResult) -> str:
    """The way that the cards went, or else the way that they were due to."""
    ways, seats = set(offsets(entry.log)), entry.log.record.rules.players
    return direction_name(ways.pop(), seats) if len(ways) == 1 else due_in(entry).direction


def _pass_to_try(entry: HandResult, seat: int | None) -> Frame | None:
    """The size of a pass, and the cards of each seat that was seen to be dealt a whole hand."""
    rules, way = entry.log.record.rules, direction_of(entry)
    if way in ("hold", "any"):
        return None
    dealt = (own_cards(entry, each)[0] * (seat in (None, each)) for each in range(rules.players))
    return {
        "size": len(offsets_of(rules, way)),
        "inOrder": way == SCATTER,
        "dealt": [
            cards_in(cards) if cards.bit_count() == rules.hand_size else () for cards in dealt
        ],
    }
