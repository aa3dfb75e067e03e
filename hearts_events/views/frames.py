"""A hand as frames for a screen: everything that takes a rule to know is worked out here."""

from collections.abc import Sequence
from random import Random
from typing import Any

from hearts_events.analysis.simulation.players import choose_card
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.checks.pass_direction import offsets
from hearts_events.auditing.ledger import HandResult
from hearts_events.auditing.steps import Moment, last_play, moments_of, next_to_play
from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.points import value_of
from hearts_events.game.legality import legal_cards, offence
from hearts_events.game.passing import direction_name
from hearts_events.game.reducer import HandState, is_over, play_card
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.cards import (
    BIT,
    CLUBS,
    SUIT_NAMES,
    UNSEEN,
    cards_in,
    lowest,
    mask_of,
    pretty_cards,
    union,
)
from hearts_events.rules.model import Rules
from hearts_events.views.moments import hand_at, index_of_step
from hearts_events.views.replay import State, state_at

Frame = dict[str, Any]
_POINT_CARDS_IN_A_RUN = 0.6  # A seat with this share of them, and no rival, was shooting.


def hand_frames(game: AuditedGame, number: int) -> Frame:
    entry = game.entries[number - 1]
    rules, log = game.record.rules, entry.log
    moments = list(moments_of(game, entry))
    frames = [
        _frame(game, entry, moment, before)
        for moment, before in zip(moments, [None, *moments], strict=False)
    ]
    passes = [noted.event for noted in log.passes if noted.event.seat != noted.event.to]
    shown = union(entry.hand.deal.held) | mask_of(c for each in passes for c in each.cards or ())
    ways = set(offsets(log))
    way = direction_name(ways.pop(), rules.players) if len(ways) == 1 else entry.hand.direction
    return {
        "number": number,
        "direction": "hold" if way == "any" and not passes else way,
        "frames": frames,
        "passes": [{"seat": p.seat, "to": p.to, "cards": p.cards or ()} for p in passes],
        "hindsight": cards_in(rules.table.deck & ~shown),
        "dead": cards_in(entry.hand.deal.dead) if not entry.hand.impossible else (),
        "deadCount": rules.table.dead_count,
        "tricks": _tricks(rules, moments),
    }


def _tricks(rules: Rules, moments: list[Moment]) -> list[Frame]:
    """Each trick, with the frame in which its last card falls."""
    rows: dict[int, Frame] = {}
    for place, moment in enumerate(moments):
        state = moment.state
        if isinstance(moment.event, CardPlayed):
            cards = [card for _, card in state.trick or state.tricks[-1].plays]
            rows[len(state.tricks) + bool(state.trick)] = {
                "frame": place,
                "cards": cards,
                "winner": None if state.trick else state.tricks[-1].winner,
                "points": value_of(rules.table, mask_of(cards)),
            }
    return list(rows.values())


def _frame(game: AuditedGame, entry: HandResult, moment: Moment, before: Moment | None) -> Frame:
    rules, table = game.record.rules, moment.state
    state = state_at(game, entry, moment)
    choosing = next_to_play(rules, entry, moment)[1]
    on_table = state.trick or (state.tricks[-1].plays if state.tricks else ())
    elapsed = (game.clock.elapsed(at) for at in range(moment.at, entry.log.start - 1, -1))
    since = next((gone for gone in elapsed if gone is not None), None) if rules.minutes else None
    return {
        "step": str(state.address),
        "event": state.event,
        "text": state.description,
        "actor": getattr(moment.event, "seat", None),
        "trickNumber": state.trick_number,
        "hands": state.hands,
        "hidden": state.hidden,
        "trick": [{"seat": play.seat, "card": play.card} for play in on_table],
        "winner": state.tricks[-1].winner if state.tricks and not state.trick else None,
        "toMove": state.to_move,
        "legal": state.legal,
        "why": _reasons(rules, choosing, state),
        "broken": state.hearts_broken,
        "passing": moment.passing,
        "points": state.points,
        "score": state.score,
        "totals": state.totals,
        "winners": state.winners,
        "voids": _voids(rules, table),
        "exposed": [noted.event.card for noted in entry.log.exposures if noted.at <= moment.at],
        "marks": _marks(game, entry, moment, before),
        "secondsLeft": _seconds_left(
            game, moment, since.total_seconds() if since is not None else None
        ),
    }


def _seconds_left(game: AuditedGame, moment: Moment, gone: float | None) -> int | None:
    if game.clock.is_up(moment.at):
        return 0
    return None if gone is None else round(60 * (game.record.rules.minutes or 0) - gone)


def _reasons(rules: Rules, table: HandState, state: State) -> dict[str, str]:
    if state.to_move is None:
        return {}
    held, in_play = table.held[state.to_move], table.in_play
    led = SUIT_NAMES.get(table.trick[0][1][1]) if table.trick else None
    club = pretty_cards(lowest(in_play & CLUBS))
    reasons = {
        "revoke": f"Must follow suit: a {led} was led",
        "wrong-opening": f"The hand opens with {'a club' if rules.opening == 'any_club' else club}",
        "points-on-first-trick": "No point cards on the first trick",
        "early-point-lead": "Cannot be led until hearts are broken"
        if table.tricks
        else "Cannot be led to the first trick",
    }
    illegal = cards_in(held & ~mask_of(state.legal))
    return {card: reasons[offence(rules, table, held, card)] for card in illegal}


def _voids(rules: Rules, table: HandState) -> list[str]:
    """The suits that each seat has failed to follow."""
    voids = [""] * rules.players
    for plays in filter(None, [*(trick.plays for trick in table.tricks), table.trick]):
        led = plays[0][1]
        for seat, card in plays:
            if seat is not None and UNSEEN not in (card, led) and card[1] != led[1]:
                voids[seat] += "" if led[1] in voids[seat] else led[1]
    return voids


def _marks(
    game: AuditedGame, entry: HandResult, moment: Moment, before: Moment | None
) -> list[str]:
    rules, table = game.record.rules, moment.state
    marks = []
    if before and isinstance(moment.event, CardPlayed):
        seat, card = last_play(table)
        was = next_to_play(rules, entry, before)[1]
        marks += ["Hearts broken"] * (table.broken and not was.broken and card != UNSEEN)
        marks += ["The queen"] * (card == "QS")
        marks += ["The jack"] * (card == "JD" and bool(BIT[card] & rules.table.scoring_cards))
        if seat is not None and 1 < was.held[seat].bit_count() == before.sizes[seat]:
            marks += ["Forced"] * (legal_cards(rules, was, seat) == BIT[card])
        marks += ["Moon stopped"] * _stops_a_moon(rules, table)
    if moment.scored and not (before and before.scored) and entry.shooter is not None:
        marks.append("Sun shot" if entry.score and entry.score.sun else "Moon shot")
    return marks


def _stops_a_moon(rules: Rules, table: HandState) -> bool:
    if table.trick or rules.moon == "none" or not table.tricks[-1].cards & rules.table.point_cards:
        return False
    taken = [
        cards & rules.table.point_cards for cards in haul_of(rules.players, table.tricks[:-1]).cards
    ]
    takers = [seat for seat, cards in enumerate(taken) if cards]
    enough = union(taken).bit_count() >= _POINT_CARDS_IN_A_RUN * rules.table.point_cards.bit_count()
    return len(takers) == 1 and enough and table.tricks[-1].winner not in (None, takers[0])


def other_line(game: AuditedGame, step: str, cards: Sequence[str]) -> Frame:
    """The frames of cards tried from a position, as far as they are legal, and their score."""
    index = index_of_step(game, step)
    entry = game.entries[hand_at(game, index) - 1]
    rules = game.record.rules
    moment = next(each for each in moments_of(game, entry) if each.at == index)
    frames, played = [], []
    for card in cards:
        seat, table = next_to_play(rules, entry, moment)
        if seat is None or not BIT.get(card, 0) & legal_cards(rules, table, seat):
            break
        sizes = tuple(size - (each == seat) for each, size in enumerate(moment.sizes))
        event = CardPlayed(seat=seat, card=card)
        before, moment = moment, Moment(index, event, play_card(rules, table, seat, card), sizes)
        played.append(card)
        frames.append(
            _frame(game, entry, moment, before)
            | {
                "lineScore": _played_out(entry, moment.state),
                "lineOver": is_over(rules, moment.state),
            }
        )
    return {"step": step, "cards": played, "frames": frames, "real": entry.ruled.points}


def _played_out(entry: HandResult, table: HandState) -> tuple[int, ...] | None:
    """The score once simulated players have finished the hand; None if cards are unknown."""
    rules, rng = entry.log.record.rules, Random(0)
    while not is_over(rules, table):
        if table.turn is None or not table.held[table.turn]:
            return None
        table = play_card(
            rules, table, table.turn, choose_card(rules, table, table.turn, False, rng)
        )
    exposed = any(noted.event.card == "AH" for noted in entry.log.exposures)
    haul = haul_of(rules.players, table.tricks, exposed)
    return score_hand(rules, haul, entry.before.official, entry.log.choice).points
