"""A hand as frames for a screen: everything that takes a rule to know is worked out here.

With a `seat`, the frames hold only what that seat had seen.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from hearts_events.analysis.simulation.players import choose_card
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.checks.pass_direction import offsets
from hearts_events.auditing.ledger import HandResult
from hearts_events.auditing.steps import Moment, due_in, moments_of, next_to_play, own_cards
from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.points import points_for, shoot_together, value_of
from hearts_events.game.legality import legal_cards, offence
from hearts_events.game.passing import direction_name
from hearts_events.game.reducer import HandState, evolve, holder, is_over, play_card, seat_to_move
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.game.seat_view import View, seat_view, seat_views
from hearts_events.rules.cards import (
    BIT,
    CLUBS,
    SUIT_NAMES,
    UNSEEN,
    Mask,
    cards_in,
    lowest,
    mask_of,
    pretty_cards,
    union,
)
from hearts_events.rules.model import Rules
from hearts_events.rules.words import direction_words
from hearts_events.views.moments import hand_at, index_of_step
from hearts_events.views.replay import (
    State,
    caption,
    face_down,
    states_of_hand,
)

Frame = dict[str, Any]
_POINT_CARDS_IN_A_RUN = 0.6  # A seat with this share of them, and no rival, was shooting.


def hand_frames(game: AuditedGame, number: int, seat: int | None = None) -> Frame:
    entry = game.entries[number - 1]
    rules, log = game.record.rules, entry.log
    moments = list(moments_of(game, entry))
    views = _views(game, entry, moments, seat)
    frames = [
        _table(game, view, before, seat) | _standing(game, entry, moment, state)
        for moment, state, view, before in zip(
            moments, states_of_hand(game, number), views, [None, *views], strict=False
        )
    ]
    scored = next((f for f, moment in zip(frames, moments, strict=True) if moment.scored), None)
    if scored and entry.shooter is not None:
        scored["marks"].append("Sun shot" if entry.score and entry.score.sun else "Moon shot")
    if scored and entry.hand.haul and (kitty := entry.hand.kitty):
        taker = game.record.name(holder(entry.hand.haul.cards, kitty))
        scored["marks"].insert(0, f"{taker} takes the kitty, {pretty_cards(kitty)}")
    passes = [noted.event for noted in log.passes if noted.event.seat != noted.event.to]
    ways = set(offsets(log))
    way = direction_name(ways.pop(), rules.players) if len(ways) == 1 else due_in(entry).direction
    hand = {
        "number": number,
        "direction": "hold" if way == "any" and not passes else direction_words(way),
        "frames": frames,
        "deadCount": rules.table.dead_count,
        "hasCards": bool(log.plays or any(entry.hand.deal.held)),
        "tricks": _tricks(rules, views, frames),
        "remarks": _remarks(game, entry),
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


def _views(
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
    decisions = game.report.decisions if entry.ruled.rulings else []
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
            rows[frame["trickNumber"]] = _trick_row(rules, frame) | {"frame": place}
    return list(rows.values())


def _trick_row(rules: Rules, frame: Frame) -> Frame:
    return {
        "plays": frame["trick"],
        "winner": frame["winner"],
        "points": value_of(rules.table, mask_of(play["card"] for play in frame["trick"])),
        "moon": any(mark.startswith(("Moon", "Sun")) for mark in frame["marks"]),
    }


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


def _table(game: AuditedGame, view: View, before: View | None, seat: int | None) -> Frame:
    """The part of a frame that shows cards. It has only the view to go on."""
    rules, table = game.record.rules, view.table
    on_table = table.trick or (table.tricks[-1].plays if table.tricks else ())
    chooser = view.to_move if seat in (None, view.to_move) else None
    legal = 0 if chooser is None else legal_cards(rules, table, chooser)
    return {
        "event": view.event.type,
        "text": caption(view.event, game.record.players),
        "trickNumber": len(table.tricks) + bool(table.trick),
        "hands": tuple(map(cards_in, table.held)),
        "hidden": face_down(table),
        "passed": () if table.begun else cards_in(table.passed),
        "trick": [{"seat": player, "card": card} for player, card in on_table],
        "winner": table.tricks[-1].winner if table.tricks and not table.trick else None,
        "toMove": view.to_move,
        "legal": cards_in(legal),
        "why": {} if chooser is None else _reasons(rules, table, chooser, legal),
        "broken": table.broken,
        "voids": _voids(rules, table),
        "marks": _marks(rules, view, before.table) if before else [],
    }


def _standing(game: AuditedGame, entry: HandResult, moment: Moment, state: State) -> Frame:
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


def _reasons(rules: Rules, table: HandState, seat: int, legal: Mask) -> dict[str, str]:
    held = table.held[seat]
    led = SUIT_NAMES.get(table.trick[0][1][1]) if table.trick else None
    club = pretty_cards(lowest(table.in_play & CLUBS))
    reasons = {
        "revoke": f"Must follow suit: a {led} was led",
        "wrong-opening": f"The hand opens with {'a club' if rules.opening == 'any_club' else club}",
        "points-on-first-trick": "No point cards on the first trick",
        "early-point-lead": "Cannot be led until hearts are broken"
        if table.tricks
        else "Cannot be led to the first trick",
    }
    illegal = cards_in(held & ~legal)
    return {card: reasons[offence(rules, table, seat, held, card)] for card in illegal}


def _voids(rules: Rules, table: HandState) -> list[str]:
    """The suits that each seat has failed to follow."""
    voids = [""] * rules.players
    for plays in filter(None, [*(trick.plays for trick in table.tricks), table.trick]):
        led = plays[0][1]
        for seat, card in plays:
            if seat is not None and UNSEEN not in (card, led) and card[1] != led[1]:
                voids[seat] += "" if led[1] in voids[seat] else led[1]
    return voids


def _marks(rules: Rules, view: View, was: HandState) -> list[str]:
    table = view.table
    if not isinstance(view.event, CardPlayed) or table == was:
        return []
    seat, card = (table.trick or table.tricks[-1].plays)[-1]
    marks = ["Hearts broken"] * (table.broken and not was.broken and card != UNSEEN)
    marks += ["The queen"] * (card == "QS")
    marks += ["The jack"] * (card == "JD" and bool(BIT[card] & rules.table.scoring_cards))
    if seat is not None and 1 < was.held[seat].bit_count() == was.sizes[seat]:
        marks += ["Forced"] * (legal_cards(rules, was, seat) == BIT[card])
    return marks + ["Moon stopped"] * _stops_a_moon(rules, table)


def _stops_a_moon(rules: Rules, table: HandState) -> bool:
    if table.trick or rules.moon == "none" or not table.tricks[-1].cards & rules.table.point_cards:
        return False
    taken = [cards & rules.table.point_cards for cards in haul_of(rules, table.tricks[:-1]).cards]
    takers = [seat for seat, cards in enumerate(taken) if cards]
    enough = union(taken).bit_count() >= _POINT_CARDS_IN_A_RUN * rules.table.point_cards.bit_count()
    winner = table.tricks[-1].winner
    if not (enough and takers) or winner is None:
        return False
    together = [shoot_together(rules.table, takers[0], seat) for seat in (*takers, winner)]
    return all(together[:-1]) and not together[-1]


def other_line(
    game: AuditedGame, step: str, cards: Sequence[str], seat: int | None = None
) -> Frame:
    """The frames of cards tried from a position, as far as they are legal, and their score."""
    index = index_of_step(game, step)
    number = hand_at(game, index)
    entry, rules = game.entries[number - 1], game.record.rules
    moments = [moment for moment in moments_of(game, entry) if moment.at <= index]
    events = [moment.event for moment in moments]
    view = _views(game, entry, moments, seat)[-1]
    state = list(states_of_hand(game, number))[len(moments) - 1]
    standing = _standing(game, entry, moments[-1], state)
    frame = _table(game, view, None, seat)
    frames: list[Frame] = []
    for card in cards:
        if card not in frame["legal"]:
            break
        events.append(event := CardPlayed(seat=view.to_move, card=card))
        before = view
        if seat is None:
            table = evolve(rules, view.table, event)
            view = View(event, table, seat_to_move(rules, table))
        else:
            view = seat_view(rules, events, seat, due_in(entry), own_cards(entry, seat))
        taken = haul_of(rules, view.table.tricks).cards
        frame = _table(game, view, before, seat) | standing
        frame["points"] = [points_for(rules.table, each) for each in taken]
        frame["lineScore"] = _played_out(rules, entry, view.table)
        frame["trickRow"] = _trick_row(rules, frame)
        frame["lineOver"] = is_over(rules, view.table)
        frames.append(frame)
    real = entry.ruled.points if seat is None else None
    return {"step": step, "cards": list(cards[: len(frames)]), "frames": frames, "real": real}


def _played_out(rules: Rules, entry: HandResult, table: HandState) -> tuple[int, ...] | None:
    """The score once simulated players have finished the hand; None if cards are unknown."""
    rng = Random(0)
    while not is_over(rules, table):
        if table.turn is None or not table.held[table.turn]:
            return None
        table = play_card(
            rules, table, table.turn, choose_card(rules, table, table.turn, False, rng)
        )
    haul = haul_of(rules, table.tricks, table.ace_exposed)
    return score_hand(rules, haul, entry.before.official, entry.log.choice).points
