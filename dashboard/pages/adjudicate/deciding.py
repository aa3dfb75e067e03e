"""Making a decision: one button opens it, with its effect shown, and one more records it."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from hearts_events import limits
from hearts_events.errors import ConflictError, HeartsError, RefusedError
from hearts_events.services.adjudicating.deciding import make_event
from hearts_events.services.adjudicating.fixes import Fields, after_deciding
from hearts_events.services.keeping.appending import append_once, append_to_saved
from hearts_events.services.keeping.importing import import_sources
from hearts_events.services.keeping.store import Store
from hearts_events.services.league.standings import effect_on_standings
from hearts_events.services.logs.auditing import Batch
from hearts_events.services.logs.games import Game, explained_report, games_and_failures
from hearts_events.views.effects import effects
from hearts_events.views.verdict import Finding

from ...shell import kept, navigation
from ...widgets import rules_editor, text
from .decision_forms import Form

_FIELDS = "decision-"


@dataclass
class _Open:
    """The decision being made. `seen` is the length of the game that it was made from."""

    name: str
    seen: int
    trouble: str | None = None


def _slot(opened: navigation.Opened) -> str:
    return f"open-decision-{opened.game.record.game.id}"


def _keys(opened: navigation.Opened, name: str) -> str:
    return f"{_FIELDS}{opened.game.record.game.id}-{name}-"


def is_open(opened: navigation.Opened, name: str) -> bool:
    found = kept.memory().get(_slot(opened))
    return found is not None and found.name == name


def button(opened: navigation.Opened, name: str, label: str, primary: bool = False) -> None:
    def begin() -> None:
        kept.memory()[_slot(opened)] = _Open(name, len(opened.game.record.game.events))

    leads = primary and not is_open(opened, name)
    st.button(label, key=f"begin-{name}", type="primary" if leads else "secondary", on_click=begin)


def panel(
    opened: navigation.Opened, name: str, form: Form, reason: str, finding: Finding | None = None
) -> None:
    """Draws nothing unless the button of this name was pressed. `reason` is a suggestion."""
    if not is_open(opened, name):
        return
    state, key = kept.memory()[_slot(opened)], _keys(opened, name)
    with st.container(border=True):
        # In one slot, so that the fields below stay put, with whatever is being typed in them.
        with st.container():
            fields = _previewed(opened, lambda: form(opened.game, finding, key))
        with st.container(horizontal=True):
            by = kept.decided_by(max_chars=limits.NAME_LENGTH, width=190)
            why = kept.kept(st.text_input, "Reason", key=f"{key}reason", start=reason)
        with st.container(horizontal=True):
            label = "Save the game and record this" if opened.draft else "Record this decision"
            # Never disabled, as the click may come with the very keystroke that completes the form.
            pressed = st.button(label, type="primary", key="record-decision")
            st.button("Cancel", on_click=kept.memory().pop, args=(_slot(opened), None))
        if pressed and fields:
            _record(opened, state, fields, by, why or "")
        if state.trouble:
            text.problem(state.trouble)


def _previewed(opened: navigation.Opened, filled_in: Callable[[], Fields]) -> Fields | None:
    try:
        fields = filled_in()
        after = after_deciding(opened.game, fields)
    except HeartsError as error:
        text.item("", text.plain(error))
        return None
    report = explained_report(after)
    text.item(text.plain(report.decisions[-1].summary), bold=True)
    in_the_standings = effect_on_standings(Store(), opened.game, after)
    text.lines(filter(None, [*effects(opened.report(), report), in_the_standings]))
    return fields


def _record(opened: navigation.Opened, state: _Open, fields: Fields, by: str, why: str) -> None:
    game_id = opened.game.record.game.id
    try:
        if not by.strip() or not why.strip():
            raise RefusedError("say who decided, and why")
        decision = make_event(**fields, by=by, reason=why)
        if opened.draft:
            game_id = save(opened.draft)
            change = append_to_saved(Store(), game_id, opened.game.record.game, decision)
        else:
            change = append_once(Store(), game_id, state.seen, lambda _: [decision]).change
    except HeartsError as error:
        state.trouble = text.plain(error)
        if isinstance(error, ConflictError):
            state.seen = len(opened.game.record.game.events)
        return
    del kept.memory()[_slot(opened)]
    kept.memory()[f"decided-{game_id}"] = change.seq
    rules_editor.reset(_keys(opened, state.name))
    kept.forget(_keys(opened, state.name))
    navigation.go("adjudicate", game=game_id)


def just_recorded(opened: navigation.Opened) -> str | None:
    """The last decision, if it was made here and nothing has happened since."""
    game = opened.game.record.game
    is_last = kept.memory().get(f"decided-{game.id}") == len(game.events) - 1
    return text.plain(opened.report().decisions[-1].summary) if is_last else None


def save(draft: navigation.UnsavedGame) -> str:
    """Saves what was checked, and gives this game's id in the store."""
    game, own, batch = draft.game.record.game, draft.documents, Batch(keep=0)
    imported = import_sources(Store().path, own, draft.options, batch, whole_files=False)
    # A game that has grown keeps the id under which it was first stored.
    read = [each.id for each in games_and_failures(own, draft.options) if isinstance(each, Game)]
    if len(imported.ids) < len(read):
        raise RefusedError(batch.errors[0].message)
    game_id = imported.ids[read.index(game.id)]
    kept.memory()[f"warnings-{game_id}"] = imported.messages
    return game_id
