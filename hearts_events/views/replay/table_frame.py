"""The part of a frame that shows cards. It has only one view of the hand to go on."""

from typing import Any

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.points import shoot_together, value_of
from hearts_events.game.core.turns import lowest_club
from hearts_events.game.legality import legal_cards, offence
from hearts_events.game.reducer import HandState
from hearts_events.game.scoring import haul_of
from hearts_events.game.seat_view import View
from hearts_events.rules.cards import (
    BIT,
    SUIT_NAMES,
    UNSEEN,
    Mask,
    cards_in,
    mask_of,
    pretty_cards,
    union,
)
from hearts_events.rules.model import Rules
from hearts_events.views.replay.states import caption, face_down

Frame = dict[str, Any]
_POINT_CARDS_IN_A_RUN = 0.6  # A seat with this share of them, and no rival, was shooting.


def table_frame(game: AuditedGame, view: View, before: View | None, seat: int | None) -> Frame:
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


def trick_row(rules: Rules, frame: Frame) -> Frame:
    return {
        "plays": frame["trick"],
        "winner": frame["winner"],
        "points": value_of(rules.table, mask_of(play["card"] for play in frame["trick"])),
        "moon": any(mark.startswith(("Moon", "Sun")) for mark in frame["marks"]),
    }


def _reasons(rules: Rules, table: HandState, seat: int, legal: Mask) -> dict[str, str]:
    held = table.held[seat]
    led = SUIT_NAMES.get(table.trick[0][1][1]) if table.trick else None
    club = pretty_cards(lowest_club(table.in_play))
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
