"""Decisions from the terms that people use: hand numbers, players' names and cards."""

import re
from collections.abc import Sequence
from typing import Any

from hearts_events.advice import advised
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.report.report import Repair
from hearts_events.errors import RefusedError
from hearts_events.events.codec import decode, event_from, explain
from hearts_events.events.decisions import Edit, Event, parse_address
from hearts_events.events.descriptions import describe
from hearts_events.events.observations import CardPlayed
from hearts_events.rules.cards import parse_card
from hearts_events.views.replay.moments import hand_at, hand_numbered, trick_at
from hearts_events.wording import excerpt, listing


def make_event(kind: str, **fields: Any) -> Event:
    try:
        return event_from({"type": kind, **fields})
    except ValueError as error:
        raise RefusedError(str(error)) from None


def seat_named(players: Sequence[str], text: str) -> int:
    """A seat by its player's name, or else by its number, from 0."""
    wanted = text.strip()
    seats = [seat for seat, name in enumerate(players) if name == wanted]
    seats = seats or [s for s, name in enumerate(players) if name.casefold() == wanted.casefold()]
    if not seats and re.fullmatch("[0-9]{1,3}", wanted) and int(wanted) < len(players):
        return int(wanted)
    if len(seats) != 1:
        ways = [name if str(n) in players else f"{n} ({name})" for n, name in enumerate(players)]
        choices = listing(ways, "or")
        raise RefusedError(f"{excerpt(text)} is not one seat; use {choices}")
    return seats[0]


def seat_of(game: AuditedGame, text: str) -> int:
    """As `seat_named`, where anyone who had a seat for a part of the game names it."""
    wanted, record = text.strip().casefold(), game.record
    seats = {seat for seat, name in record.seating.places() if name.casefold() == wanted}
    return seats.pop() if len(seats) == 1 else seat_named(record.players, text)


def pass_moved_on(game: AuditedGame, hand: int | None, finding: str | None) -> bool:
    """Whether, by the record, the next pass followed this hand, or else the finding's hand."""
    hand = hand or next((found.hand for found in game.findings if found.key == finding), None)
    following = game.entries[hand : hand + 1] if hand else []
    faults = (found.code for entry in following for found in entry.findings)
    return bool(following) and "wrong-pass-direction" not in faults


def parse_row(text: str, seats: int, teams: int | None = None) -> tuple[int, ...]:
    words = re.split(r"[\s,;/]+", text.replace("−", "-").strip(" []()\t\n"))
    are_numbers = all(re.fullmatch(r"[-+]?[0-9]{1,9}|-", word) for word in words)
    if len(words) not in (seats, teams) or not are_numbers:
        wanted = f"{seats} whole numbers, one for each seat"
        wanted += f", or {teams}, one for each team" if teams and teams < seats else ""
        raise RefusedError(f"{excerpt(text)} is not {wanted}")
    return tuple(0 if word == "-" else int(word) for word in words)


def make_edit(game: AuditedGame, op: str, place: str, text: str = "") -> Edit:
    """`text` is an event as JSON, a card, or `SEAT:CARD`. A replaced play keeps its seat."""
    try:
        address = parse_address(place)
        event: Event | None = None
        if text.lstrip().startswith("{"):
            event = decode(text)
        elif op != "strike":
            who, _, card = text.rpartition(":")
            seat = seat_of(game, who) if who else None
            if op == "replace" and not who and address in game.record.addresses:
                old = game.record.events[game.record.addresses.index(address)]
                if not isinstance(old, CardPlayed):
                    raise ValueError("it is not a play; give a name and a card, such as North:9D")
                seat = old.seat
            event = CardPlayed(seat=seat, card=parse_card(card))
        return Edit.model_validate({"op": op, "seq": address, "event": event})
    except ValueError as error:
        entry, done = _entry_at(game, place), "followed by that" if op == "insert" else "changed"
        raise RefusedError(f"{entry} cannot be {done}: {explain(error)}") from None


def _entry_at(game: AuditedGame, place: str) -> str:
    for index, address in enumerate(game.record.addresses):
        if str(address) == place:
            players = game.record.in_hand(hand_at(game, index)).players
            said, trick = describe(game.record.events[index], players), trick_at(game, address)
            return f"“{said}” in trick {trick}" if trick else f"“{said}”"
    return f"the entry at {excerpt(place)}"


def stated_score(
    game: AuditedGame,
    hand: int,
    points: Sequence[int] | None = None,
    totals: Sequence[int] | None = None,
    **more: bool,
) -> dict[str, Any]:
    """The kind and the fields of the decision that gives a hand's points, or its totals."""
    address = game.record.addresses[hand_numbered(game, hand).log.start]
    return {"kind": "score_corrected", "hand": address, "points": points, "totals": totals, **more}


def repair_decision(game: AuditedGame, repair: Repair) -> dict[str, Any]:
    """The kind and the fields of the decision that makes the repair."""
    if repair.rules:
        return {"kind": "rules_corrected", "rules": repair.rules}
    # A miscopied total spoils two hands. It is stated as points, which stay true if an earlier
    # hand is corrected, and mending the first hand mends the second.
    is_a_miscopy = len(repair.points) > 1
    points = repair.points[str(repair.hand)]
    return stated_score(game, repair.hand, points, later_totals_stay=is_a_miscopy)


def offered_edits(game: AuditedGame, key: str) -> list[Edit]:
    """The correction that a finding offers, which undoes a slip in the record."""
    finding = next((found for found in game.findings if found.key == key), None)
    if finding is None:
        raise RefusedError(advised(f"there is no finding {excerpt(key)}", "; `show` lists keys"))
    if not finding.correction:
        raise RefusedError(f"{key} offers no correction; use --replace, --insert or --strike")
    return [Edit.model_validate(edit) for edit in finding.correction]
