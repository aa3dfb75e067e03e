"""The hand that the address names, as when a scorer has called the director about it."""

import streamlit as st

from hearts_events.services.adjudicating.disputing import explanation_of
from hearts_events.services.adjudicating.fixes import Fields
from hearts_events.services.evening import calls
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.games import AuditedGame
from hearts_events.views.verdict import Finding

from ...shell import kept, navigation
from ...widgets import text
from ...widgets.watching import redraw_when_it_grows
from . import deciding
from . import decision_forms as forms

_WAYS: dict[str, forms.Form] = {
    "Correct its score": forms.score,
    "Add or take off points": forms.adjust,
    "Give a revoke's penalty": forms.penalty,
    "Void it": forms.void,
}


def show(opened: navigation.Opened) -> None:
    game, named = opened.game, st.query_params.get("hand", "")
    called = [] if opened.draft else calls.hands_called(Store(), game)
    asked = [int(named)] if named.isdecimal() and len(named) < 7 else []
    for hand in dict.fromkeys([*asked, *called]):
        if hand in called or 0 < hand <= len(game.entries):
            with st.container(border=True):
                _hand(opened, hand, hand in called)
    if any(hand > len(game.entries) for hand in called):
        redraw_when_it_grows(game)


def _hand(opened: navigation.Opened, hand: int, is_called: bool) -> None:
    text.item(f"Hand {hand}" + ": the scorer has called you" * is_called, bold=True)
    is_stored = hand <= len(opened.game.entries)
    if is_stored:
        text.lines(explanation_of(opened.game, hand))
    else:
        text.item("It has no score yet. You can rule on it once the scorer has added its row.")
    ways = {f"hand-{hand}-{label}": label for label in _WAYS if is_stored}
    with st.container(horizontal=True, gap="xsmall"):
        for name, label in ways.items():
            deciding.button(opened, name, label)
        if is_called and st.button("Clear the call", key=f"clear-call-{hand}"):
            calls.dismiss(Store(), opened.game.record.game.id, hand)
            st.rerun()
    for name, label in ways.items():
        deciding.panel(opened, name, _starting_at(hand, _WAYS[label]), "")


def _starting_at(hand: int, form: forms.Form) -> forms.Form:
    def filled_in(game: AuditedGame, finding: Finding | None, key: str) -> Fields:
        kept.memory().setdefault(f"{key}hand", hand)
        return form(game, finding, key)

    return filled_in
