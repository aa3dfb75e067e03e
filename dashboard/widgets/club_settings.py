"""The club's settings, for the director to change."""

from dataclasses import replace

import streamlit as st

from hearts_events import permission
from hearts_events.errors import HeartsError, RefusedError
from hearts_events.services.keeping.store import Store
from hearts_events.services.league.club import TABLE_SIZES, Club, club_of, save_club
from hearts_events.services.league.standings import place_points_from
from hearts_events.services.rules import Rules
from hearts_events.views.standings import club_in_words, place_points_text

from ..shell import kept
from . import rules_editor, text

_FORM = "club-form-"


def show() -> None:
    """Draws nothing for anyone but the director."""
    if not permission.is_director():
        return
    box = st.expander("The club's settings", key="club-settings", on_change="rerun")
    if box.open:
        with box:
            _form(club_of(Store()))


def _form(club: Club) -> None:
    points = place_points_text(club.place_points)
    # Each key has the stored value, so that a box follows a change that was made elsewhere.
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = kept.kept(
            st.text_input, "League points by place", key=f"{_FORM}points{points}", start=points
        )
        best = _number("Best evenings that count (0 for all)", "best", club.best_evenings)
        least = _number("Games needed for a rank", "least", club.least_games)
    label = "Rules for a table of"
    size = kept.kept(st.radio, label, TABLE_SIZES, horizontal=True, key="club-size", start=4)
    rules_editor.edit_rules(Rules.parse(club.rules_for(size)), f"{_FORM}{size}")
    if st.button("Save the settings", type="primary"):
        try:
            counting = replace(
                club, place_points=place_points_from(typed), best_evenings=best, least_games=least
            )
            save_club(Store(), replace(counting, rules=_chosen_rules(club)))
        except HeartsError as error:
            text.problem(error)
        else:
            for each in TABLE_SIZES:
                rules_editor.reset(f"{_FORM}{each}")
            kept.forget(_FORM)
            st.session_state["club-saved"] = True
            st.rerun()
    if st.session_state.pop("club-saved", False):
        text.notice("Saved. Games that have begun keep their rules.", "good")
    st.caption("As saved")
    text.lines(club_in_words(club))


def _number(label: str, name: str, stored: int) -> int:
    key = f"{_FORM}{name}{stored}"
    return int(kept.kept(st.number_input, label, 0, step=1, key=key, start=stored))


def _chosen_rules(club: Club) -> dict[int, str]:
    chosen = {}
    for size in TABLE_SIZES:
        start = Rules.parse(club.rules_for(size))
        try:
            rules = start.amend(rules_editor.change(f"{_FORM}{size}", start) or "")
        except HeartsError as error:
            raise RefusedError(f"the rules for a table of {size}: {text.plain(error)}") from None
        if rules.players != size:
            raise RefusedError(f"the rules for a table of {size} are for {rules.players} players")
        chosen[size] = rules.name
    return chosen
