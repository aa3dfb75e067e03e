"""The form of each kind of decision. Each gives the decision's fields as they are on the screen."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import streamlit as st

from hearts_events import limits
from hearts_events.errors import DoubtedError, RefusedError
from hearts_events.services.adjudicating import deciding
from hearts_events.services.adjudicating.fixes import Fields, after_deciding
from hearts_events.services.adjudicating.mistyped_rows import mistyped_row
from hearts_events.services.logs.games import AuditedGame
from hearts_events.views.replay.moments import placed_events
from hearts_events.views.verdict import Finding

from ...shell.kept import kept
from ...widgets import rules_editor, text

# It is given the game, the finding that it answers if any, and the start of its widgets' keys.
Form = Callable[[AuditedGame, Finding | None, str], Fields]

_EDITS = {"Replace it": "replace", "Insert after it": "insert", "Strike it": "strike"}


def _hand(game: AuditedGame, finding: Finding | None, key: str) -> int:
    if finding and finding.hand:
        return finding.hand
    return int(kept(st.number_input, "Hand", 1, len(game.entries), key=f"{key}hand", width=160))


def _row(names: Sequence[str], start: Sequence[int], key: str) -> list[int]:
    box = partial(kept, st.number_input, step=1, width=140)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        return [
            int(box(text.literal(name), key=f"{key}{seat}", start=number))
            for seat, (name, number) in enumerate(zip(names, start, strict=True))
        ]


def _ruling(game: AuditedGame, finding: Finding | None, key: str, action: str) -> Fields:
    if finding:
        return {"kind": "ruling_made", "action": action, "finding": finding.key}
    address = game.record.addresses[game.entries[_hand(game, None, key) - 1].log.start]
    return {"kind": "ruling_made", "action": action, "hand": address}


def _players(game: AuditedGame, finding: Finding | None, ruling: Fields) -> Sequence[str]:
    hand = finding.hand if finding else game.hand_numbers[ruling["hand"]]
    return game.record.seating.in_hand(hand or 1)


def end(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    st.caption("The lowest total wins, and a half-played hand does not count.")
    return {"kind": "ruling_made", "action": "end"}


def substitute(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    last = game.ending.counted if game.ending.winners else len(game.entries) + 1
    with st.container(horizontal=True):
        box = partial(kept, st.number_input, start=last, width=140)
        hand = int(box("From hand", 1, last, key=f"{key}from{last}"))
        players = game.record.seating.in_hand(hand)
        seats = range(len(players))
        seat = kept(st.selectbox, "In place of", seats, 0, players.__getitem__, key=f"{key}seat")
        new = kept(st.text_input, "Substitute", key=f"{key}new", max_chars=limits.NAME_LENGTH)
    if not new.strip():
        raise RefusedError("type the substitute's name")
    return {"kind": "player_substituted", "seat": seat, "from_hand": hand, "player": new}


def adjust(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    fields = _ruling(game, finding, key, "adjust")
    players = _players(game, finding, fields)
    st.caption("Points to add to each player. They may be negative.")
    if not any(row := _row(players, [0] * len(players), f"{key}adjust")):
        raise RefusedError("give at least one player some points")
    return fields | {"adjust": row}


def void(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    fields = _ruling(game, finding, key, "void")
    hand = game.hand_numbers.get(fields.get("hand", ""))
    moved_on = deciding.pass_moved_on(game, hand, fields.get("finding"))
    label = "The next hand passes in the next direction"
    return fields | {
        "pass_moves_on": kept(st.checkbox, label, key=f"{key}on{hand}", start=moved_on)
    }


def penalty(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    fields = _ruling(game, finding, key, "revoke_penalty")
    players = _players(game, finding, fields)
    with st.container(horizontal=True):
        seat = finding.seat if finding else None
        if seat is None:
            seats = range(len(players))
            seat = kept(st.selectbox, "Offender", seats, 0, players.__getitem__, key=f"{key}seat")
        box = partial(kept, st.number_input, step=1)
        usual = "All of the hand's"
        points = box("The offender's points", value=None, placeholder=usual, key=f"{key}penalty")
        others = box("Everyone else's points", key=f"{key}others")
    return fields | {"seat": seat, "penalty": points, "others": others}


def score(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    number = _hand(game, finding, key)
    reported = game.entries[number - 1].reported
    choices = ["The hand's points (later totals follow)", "The totals after the hand"]
    mistyped = finding and mistyped_row(game, finding)
    start = choices[bool(mistyped and mistyped.are_totals)]
    part = kept(st.radio, "What was wrong", choices, key=f"{key}part", start=start)
    of_totals = part == choices[1]
    was = (reported.totals if of_totals else reported.points) or [0] * len(reported.totals)
    if mistyped and mistyped.are_totals == of_totals:
        was = mistyped.numbers
    names = game.record.in_hand(number).columns(len(was))
    row = _row(names, [n or 0 for n in was], f"{key}{number}{of_totals}")
    fields = deciding.stated_score(game, number, *((None, row) if of_totals else (row, None)))
    if game.entries[number - 1].score and number not in game.record.standing_rows:
        label = "Make this the official score, whatever the cards give"
        fields["stands"] = kept(st.checkbox, label, key=f"{key}stands")
    if row == list(was) and not fields.get("stands") and not mistyped:
        raise RefusedError("change the numbers that are wrong")
    try:
        after_deciding(game, fields)
    except DoubtedError:
        # For this row alone, so that the next slip is doubted too.
        fields["anyway"] = kept(st.checkbox, "Store it anyway", key=f"{key}anyway{number}{row}")
    return fields


def event(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    number = _hand(game, finding, key)
    listed = enumerate(placed_events(game, number).items(), start=1)
    events = {str(address): f"{place}. {words}" for place, (address, words) in listed}
    search = partial(kept, st.selectbox, filter_mode="contains")
    place = search("Entry", events, 0, events.__getitem__, key=f"{key}at{number}")
    op = _EDITS[kept(st.radio, "Change", _EDITS, horizontal=True, key=f"{key}op")]
    hint = "Such as 9D, North:9D, or an event as JSON"
    new = op != "strike" and kept(st.text_input, "New entry", placeholder=hint, key=f"{key}new")
    if op != "strike" and not new:
        raise RefusedError("type the new entry")
    return {"kind": "record_corrected", "edits": [deciding.make_edit(game, op, place, new or "")]}


def rules(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    if rules_editor.edit_rules(game.record.rules, key) is None:
        raise RefusedError("put the rules right first")
    if (change := rules_editor.change(key, game.record.rules)) is None:
        raise RefusedError("change the rules above")
    return {"kind": "rules_corrected", "rules": change}


def target(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    start = game.record.rules.target
    points = kept(st.number_input, "Played to", 1, step=1, key=f"{key}to", start=start, width=160)
    return {"kind": "rules_corrected", "rules": f"target={points}"}


def details(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
    record = game.record
    with st.container(horizontal=True):
        day = kept(
            st.date_input,
            "Played on",
            None,
            date(1900, 1, 1),
            key=f"{key}day",
            start=record.played_on,
            width=175,
        )
        title = kept(st.text_input, "Title", key=f"{key}title", start=record.title or "").strip()
    with st.container(horizontal=True):
        names = [
            kept(st.text_input, f"Player {seat + 1}", key=f"{key}name{seat}", start=old)
            for seat, old in enumerate(record.seating.starters)
        ]
        substitutes = []
        for (hand, seat), old in record.seating.substitutes.items():
            label, own = f"Player {seat + 1} from hand {hand}", f"{key}name{seat}-{hand}"
            if (new := kept(st.text_input, label, key=own, start=old).strip()) != old:
                substitutes.append({"seat": seat, "from_hand": hand, "player": new})
    if not all(name.strip() for name in names):
        raise RefusedError("type a name for each player")
    renamed = [
        new.strip() if new.strip() != old else None
        for new, old in zip(names, record.seating.starters, strict=True)
    ]
    fields = {
        "played_on": None if day == record.played_on else day,
        "title": None if title == (record.title or "") else title,
        "players": renamed if any(new is not None for new in renamed) else (),
        "substitutes": substitutes,
    }
    if list(fields.values()) == [None, None, (), []]:
        raise RefusedError("change the date, the title or a name")
    return {"kind": "details_corrected", **fields}


def fixed(fields: Fields) -> Form:
    """For a decision with nothing to fill in."""
    return lambda game, finding, key: fields
