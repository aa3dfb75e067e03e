"""Making a decision: fill it in, see what it would change, then record it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import streamlit as st

from hearts_events.api import deciding
from hearts_events.api.games import AuditedGame, Event
from hearts_events.api.store import Store
from hearts_events.errors import HeartsError, RefusedError
from hearts_events.views.effects import effects
from hearts_events.views.moments import listed_events

from . import text
from .rules_editor import edit_rules

Fields = dict[str, Any]
_ACTIONS = {
    "Let it stand": "stand",
    "Adjust points": "adjust",
    "Void the hand": "void",
    "Revoke penalty": "revoke_penalty",
}
_EDITS = {"Replace it": "replace", "Insert after it": "insert", "Strike it": "strike"}


class _Pending(NamedTuple):
    game: str
    expect: int
    decision: Event
    summary: str
    effects: list[str]


def decide(game: AuditedGame) -> None:
    forms: dict[str, Callable[[AuditedGame], Fields]] = {
        "Ruling": _ruling,
        "Use a repair": _repair,
        "Undo a slip": _slip,
        "Correct a score": _score,
        "Correct an event": _event,
        "Change the rules": _rules,
        "Withdraw": _withdrawal,
        "Archive": lambda _: {"kind": "game_archived"},
    }
    report = game.report
    offered = {
        "Use a repair": report.repairs,
        "Undo a slip": any(found.correction for found in report.findings),
        "Withdraw": any(decision.status != "withdrawn" for decision in report.decisions),
        "Archive": not report.archived,
    } | dict.fromkeys(("Ruling", "Correct a score", "Correct an event"), report.hands)
    kinds = [kind for kind in forms if offered.get(kind, True)]
    kind = st.radio("Decision", kinds, horizontal=True, label_visibility="collapsed")
    fields: Fields | HeartsError
    try:
        # In one slot, so that the fields below stay put, with whatever is being typed in them.
        with st.container():
            fields = forms[kind](game)
    except HeartsError as error:
        fields = error
    with st.container(horizontal=True, vertical_alignment="bottom"):
        by = st.text_input("Your name", key="decided-by", width=220)
        reason = st.text_input("Reason", key="decided-because")
        wanted = st.button("Preview")
    if wanted:
        st.session_state.pop("pending", None)
        try:
            if isinstance(fields, HeartsError):
                raise fields
            _preview(game, fields, by, reason)
        except HeartsError as error:
            text.problem(error)
    _confirm(game)


def _preview(game: AuditedGame, fields: Fields, by: str, reason: str) -> None:
    if not by.strip() or not reason.strip():
        raise RefusedError("a decision needs your name and a reason")
    decision = deciding.make_event(**fields, by=by, reason=reason)
    seen = game.record.game
    change = Store().append(seen.id, [decision], dry_run=True)
    summary = change.after.decisions[-1].summary
    pending = _Pending(seen.id, len(seen.events), decision, summary, effects(change))
    st.session_state["pending"] = pending


def _confirm(game: AuditedGame) -> None:
    pending = st.session_state.get("pending")
    if outcome := st.session_state.pop("decided", None):
        text.notice(*outcome)
    if pending and pending.game == game.record.game.id:
        with st.container(border=True):
            text.notice(f"Not recorded yet: {pending.summary}")
            text.lines(pending.effects)
            with st.container(horizontal=True):
                st.button("Record this decision", type="primary", on_click=_record)
                st.button("Discard", on_click=st.session_state.pop, args=("pending", None))


def _record() -> None:
    # A second click finds nothing pending, and a second tab is stopped by `expect`.
    if pending := st.session_state.pop("pending", None):
        try:
            Store().append(pending.game, [pending.decision], expect=pending.expect)
            st.session_state["decided"] = (f"Recorded: {pending.summary}", "good")
        except HeartsError as error:
            st.session_state["decided"] = (str(error), "bad")


def _hand(game: AuditedGame) -> int:
    return int(st.number_input("Hand", 1, len(game.entries), width=160))


def _row(game: AuditedGame, start: list[int], key: str) -> list[int]:
    with st.container(horizontal=True):
        return [
            int(
                st.number_input(text.label(name), value=start[seat], key=f"{key}-{seat}", width=140)
            )
            for seat, name in enumerate(game.record.players)
        ]


def _ruling(game: AuditedGame) -> Fields:
    players = game.record.players
    subjects = {found.key: f"{found.code}: {found.message}" for found in game.findings[:200]}
    subjects["hand"] = "A whole hand"
    subject = st.selectbox("Rule on", subjects, format_func=subjects.__getitem__)
    fields: Fields = {"kind": "ruling_made", "finding": subject}
    number = _hand(game) if subject == "hand" else None
    if number:
        fields = {"kind": "ruling_made", "hand": game.report.hands[number - 1].address}
    fields["action"] = action = _ACTIONS[st.radio("Ruling", _ACTIONS, horizontal=True)]
    if action == "adjust":
        st.caption("Points to add to each player. They may be negative.")
        fields["adjust"] = _row(game, [0] * len(players), "adjust")
    elif action == "void":
        fields["pass_moves_on"] = st.checkbox(
            "The pass moves on", deciding.pass_moved_on(game, number, subject)
        )
    elif action == "revoke_penalty":
        with st.container(horizontal=True):
            fields["seat"] = st.selectbox(
                "Offender",
                range(len(players)),
                None,
                players.__getitem__,
                placeholder="The seat in the finding",
            )
            fields["penalty"] = st.number_input(
                "Offender's points", value=None, step=1, placeholder="The hand's whole points"
            )
            fields["others"] = st.number_input("Everyone else's points", value=0)
    return fields


def _repair(game: AuditedGame) -> Fields:
    repairs = game.report.repairs
    names = [f"Hand {repair.hand}: {repair.message}" for repair in repairs]
    chosen = st.selectbox("Repair", range(len(repairs)), format_func=names.__getitem__)
    return deciding.repair_decision(game, repairs[chosen])


def _slip(game: AuditedGame) -> Fields:
    slips = {found.key: found.message for found in game.findings if found.correction}
    key = st.selectbox("Slip in the record", slips, format_func=slips.__getitem__)
    return {"kind": "record_corrected", "edits": deciding.offered_edits(game, key)}


def _score(game: AuditedGame) -> Fields:
    number = _hand(game)
    reported = game.entries[number - 1].reported
    choices = ["The hand's points (later totals follow)", "The totals after the hand"]
    of_totals = st.radio("What was wrong", choices, horizontal=True) == choices[1]
    was = (reported.totals if of_totals else reported.points) or [0] * len(game.record.players)
    row = _row(game, [points or 0 for points in was], f"score-{number}-{was}")
    edits = deciding.score_edits(game, number, *((None, row) if of_totals else (row, None)))
    return {"kind": "record_corrected", "edits": edits}


def _event(game: AuditedGame) -> Fields:
    listed = listed_events(game, _hand(game))
    events = {str(row.seq): f"{row.seq}: {row.description}" for row in listed}
    place = st.selectbox("Event", events, format_func=events.__getitem__)
    op = _EDITS[st.radio("Edit", _EDITS, horizontal=True)]
    hint = "A card such as 9D, a name and a card such as North:9D, or an event as JSON"
    new = "" if op == "strike" else st.text_input("New event", placeholder=hint)
    return {"kind": "record_corrected", "edits": [deciding.make_edit(game, op, place, new)]}


def _rules(game: AuditedGame) -> Fields:
    return {"kind": "rules_corrected", "rules": edit_rules(game.record.rules, "corrected")}


def _withdrawal(game: AuditedGame) -> Fields:
    standing = [each for each in game.report.decisions if each.status != "withdrawn"]
    names = {each.seq: f"{each.seq}: {each.summary}" for each in reversed(standing)}
    seq = st.selectbox("Decision to withdraw", names, format_func=names.__getitem__)
    return {"kind": "decision_withdrawn", "seq": seq}
