"""Decisions from the terms that people use: hand numbers, players' names and cards."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from hearts_events.advice import advised
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.logged_scores import whole_row
from hearts_events.auditing.report import Repair
from hearts_events.errors import RefusedError
from hearts_events.events.codec import decode, event_from, explain
from hearts_events.events.decisions import Edit, Event, parse_address
from hearts_events.events.observations import CardPlayed, ScoreReported
from hearts_events.game.ending import added, carried, narrowed
from hearts_events.rules.cards import parse_card
from hearts_events.views.moments import hand_numbered
from hearts_events.wording import excerpt, listing


def make_event(kind: str, **fields: Any) -> Event:
    try:
        return event_from({"type": kind, **fields})
    except ValueError as error:
        raise RefusedError(str(error)) from None


def seat_named(players: Sequence[str], text: str) -> int:
    """A seat by its number, from 0, or by its player's name."""
    wanted = text.strip().casefold()
    if re.fullmatch("[0-9]{1,3}", wanted) and int(wanted) < len(players):
        return int(wanted)
    seats = [seat for seat, name in enumerate(players) if name.casefold() == wanted]
    if len(seats) != 1:
        choices = listing([f"{seat} ({name})" for seat, name in enumerate(players)], "or")
        raise RefusedError(f"{excerpt(text)} is not one seat; use {choices}")
    return seats[0]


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
            seat = seat_named(game.record.players, who) if who else None
            if op == "replace" and not who and address in game.record.addresses:
                old = game.record.events[game.record.addresses.index(address)]
                if not isinstance(old, CardPlayed):
                    raise ValueError(f"it is {old.type}, so give SEAT:CARD or an event as JSON")
                seat = old.seat
            event = CardPlayed(seat=seat, card=parse_card(card))
        return Edit.model_validate({"op": op, "seq": address, "event": event})
    except ValueError as error:
        raise RefusedError(f"cannot {op} at {excerpt(place)}: {explain(error)}") from None


def score_edits(
    game: AuditedGame, hand: int, points: Sequence[int] | None, totals: Sequence[int] | None
) -> list[Edit]:
    """Edits that make a hand's reported points, or the totals after it, read as given.

    New points move the totals that carried the old ones. New totals change that row alone.
    """
    entry, record = hand_numbered(game, hand), game.record
    was = entry.reported.points or [None] * record.rules.players
    shift = [
        0 if a is None else b - a
        for a, b in zip(was, narrowed(points or (), len(was)), strict=False)
    ]
    events: dict[int, ScoreReported] = {}
    if any(shift) and totals is None:
        move = _totals_carried_again if record.rules.exact_totals else _totals_moved
        events = dict(move(game, hand, shift))
    for name, row in (("points", points), ("totals", totals)):
        scores = entry.log.final_scores
        holders = [noted for noted in scores if getattr(noted.event, name)]
        if row is None or (name == "points" and not holders and events):
            continue
        for index, _, event in holders or scores[:1]:
            events[index] = events.get(index, event).model_copy(update={name: tuple(row)})
    if not entry.log.final_scores:
        score = ScoreReported.model_validate({"points": points, "totals": totals})
        if unread := [gap.at for gap in entry.log.gaps if not entry.log.plays]:
            # On a sheet, the line that could not be read is this hand's row.
            if totals is None and _is_kept_in_totals(game):
                before = game.entries[hand - 2].reported.totals if hand > 1 else (0,) * len(was)
                if known := whole_row(before):
                    score = ScoreReported(totals=carried(record.rules, known, tuple(points or ())))
            return [Edit(op="replace", seq=record.addresses[unread[0]], event=score)]
        return [Edit(op="insert", seq=record.addresses[entry.log.stop - 1], event=score)]
    return [
        Edit(op="replace", seq=record.addresses[index], event=event)
        for index, event in sorted(events.items())
    ]


def _is_kept_in_totals(game: AuditedGame) -> bool:
    return not any(noted.event.points for entry in game.entries for noted in entry.log.scores)


def _totals_moved(
    game: AuditedGame, hand: int, shift: Sequence[int]
) -> Iterator[tuple[int, ScoreReported]]:
    summed = game.entries[hand - 2].reported.totals if hand > 1 else (0,) * len(shift)
    for later in game.entries[hand - 1 :]:
        steps = zip(summed, later.reported.points or [None] * len(shift), strict=True)
        summed = tuple(None if a is None or b is None else a + b for a, b in steps)
        for index, _, event in later.log.final_scores:
            moved = tuple(
                total + change if total is not None and carried in (None, total) else total
                for total, carried, change in zip(event.totals or (), summed, shift, strict=False)
            )
            if event.totals and moved != event.totals:
                yield index, event.model_copy(update={"totals": moved})


def _totals_carried_again(
    game: AuditedGame, hand: int, shift: Sequence[int]
) -> Iterator[tuple[int, ScoreReported]]:
    """A changed total may no longer land exactly, so the later ones are worked out anew."""
    before = game.entries[hand - 1].before.table
    totals = before.totals if before else None
    for later in game.entries[hand - 1 :]:
        points = whole_row(later.reported.points)
        if totals is None or points is None:
            return
        totals = carried(
            game.record.rules, totals, added(points, shift) if later.log.number == hand else points
        )
        for index, _, event in later.log.final_scores:
            if event.totals and event.totals != totals:
                yield index, event.model_copy(update={"totals": totals})


def totals_added_again(game: AuditedGame, hand: int) -> list[Edit]:
    """Edits that make the totals from this hand on the sums of the reported points."""
    moved = _totals_carried_again(game, hand, (0,) * len(game.entries[hand - 1].reported.totals))
    return [Edit(op="replace", seq=game.record.addresses[at], event=event) for at, event in moved]


def repair_decision(game: AuditedGame, repair: Repair) -> dict[str, Any]:
    """The kind and the fields of the decision that makes the repair."""
    if repair.rules:
        return {"kind": "rules_corrected", "rules": repair.rules}
    return {"kind": "record_corrected", "edits": repair_edits(game, repair)}


def repair_edits(game: AuditedGame, repair: Repair) -> list[Edit]:
    points = repair.points[str(repair.hand)]
    if len(repair.points) == 1:
        return score_edits(game, repair.hand, points, None)
    # One miscopied total: mending it mends the hand after it too.
    was = hand_numbered(game, repair.hand).reported
    columns = zip(was.totals, was.points or (), points, strict=True)
    return score_edits(game, repair.hand, None, [(t or 0) - (a or 0) + b for t, a, b in columns])


def offered_edits(game: AuditedGame, key: str) -> list[Edit]:
    """The correction that a finding offers, which undoes a slip in the record."""
    finding = next((found for found in game.findings if found.key == key), None)
    if finding is None:
        raise RefusedError(advised(f"there is no finding {excerpt(key)}", "; `show` lists keys"))
    if not finding.correction:
        raise RefusedError(f"{key} offers no correction; use --replace, --insert or --strike")
    return [Edit.model_validate(edit) for edit in finding.correction]
