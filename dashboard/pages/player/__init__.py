"""A player: results over time, head to head, mistakes, and their name."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import streamlit as st

from hearts_events import limits, permission
from hearts_events.errors import HeartsError
from hearts_events.services.adjudicating import relabelling
from hearts_events.services.keeping.store import Store
from hearts_events.services.league import players
from hearts_events.services.league.standings import stored_results
from hearts_events.views.standings import ordinal
from hearts_events.wording import count

from ...shell import navigation
from ...shell.kept import decided_by, kept
from ...widgets import text
from ...widgets.paging import paged
from ..standings import say_what_is_chosen, season
from . import mistakes

_GAMES_CHARTED = 200


def show() -> None:
    name = st.query_params.get("name", "").strip()
    if not name:
        navigation.go("standings")
    played = players.appearances(stored_results(Store(), season())[0], name)
    wins = sum(each.place == 1 for each in played)
    text.heading(name, f"{count(len(played), 'game')} in the standings, and {count(wins, 'win')}.")
    say_what_is_chosen()
    if "to" in st.query_params:
        _naming(name)
    if played:
        chart, others = st.columns([3, 2], gap="large")
        with chart:
            _chart(played)
        with others:
            _head_to_head(played, name)
    mistakes.show(name)
    if "to" not in st.query_params:
        _naming(name)
    navigation.link("standings", "← Standings")


def _chart(played: Sequence[players.Appearance]) -> None:
    st.subheader("Points a hand, game by game", anchor=False)
    alike = players.of_the_commonest_kind(played)
    hands = accumulate(each.hands for each in alike)
    points = accumulate(each.hands * each.points_per_hand for each in alike)
    values = [
        {
            "Game": number,
            "Date": each.game.played_on or "not known",
            "Place": ordinal(each.place) if each.place else "none",
            "Result": _result(each),
            "Points a hand": round(each.points_per_hand, 1),
            "Average so far": round(total / so_far, 2),
        }
        for number, (each, so_far, total) in enumerate(zip(alike, hands, points, strict=True), 1)
    ][-_GAMES_CHARTED:]
    x = {"field": "Game", "type": "quantitative", "axis": {"tickMinStep": 1, "format": "d"}}
    result = {"field": "Result", "legend": {"orient": "bottom", "title": None}}
    dots = {
        "y": {"field": "Points a hand", "type": "quantitative"},
        "color": result,
        "shape": result,
    }
    line = {"y": {"field": "Average so far", "type": "quantitative", "title": "Points a hand"}}
    layers = [
        {"mark": {"type": "line", "color": "#888"}, "encoding": line},
        {
            "mark": {"type": "point", "filled": True, "size": 90, "tooltip": {"content": "data"}},
            "encoding": dots,
        },
    ]
    st.vega_lite_chart(
        values, {"encoding": {"x": x | {"scale": {"zero": False}}}, "layer": layers, "height": 300}
    )
    others = len(played) - len(alike)
    text.item(
        "",
        "Lower is better. The line is the average so far.",
        f"Left out, for another size of table or other card values: {count(others, 'game')}."
        if others
        else None,
    )


def _result(played: players.Appearance) -> str:
    if played.place:
        return "Won" if played.place == 1 else "Did not win"
    return "Played a part" if played.game.places else "Unfinished"


def _head_to_head(played: Sequence[players.Appearance], name: str) -> None:
    if not (opponents := players.head_to_head(played, name)):
        return
    st.subheader("Head to head", anchor=False)
    with paged(opponents, 10, "head-to-head") as rows:
        text.table(["Against", "Finished ahead", "Level", "Behind"], rows, numeric=True)


def _naming(name: str) -> None:
    if not permission.is_director():
        return
    suggested = st.query_params.get("to", "")
    with st.expander("Change this name in every game", expanded=bool(suggested)):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            length = limits.NAME_LENGTH
            key = f"new-name-{name}-{suggested}"
            new = kept(st.text_input, "New name", key=key, start=suggested, max_chars=length)
            by = decided_by()
            why = kept(st.text_input, "Reason", key="rename-why", start="It is the same person")
            pressed = st.button("Rename", type="primary")
        if pressed:
            _change(relabelling.rename_everywhere, name, new or "", by, why, new or "")
        for number, (old, games) in enumerate(players.former_names(Store(), name).items()):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.item(f"{old} was renamed to {name} in {count(games, 'game')}.")
                pressed = st.button("Withdraw", key=f"withdraw-{number}")
            if pressed:
                _change(relabelling.undo_renaming, old, name, by, "It was made by mistake", old)


def _change(change: Callable[..., int], old: str, new: str, by: str, why: str, then: str) -> None:
    try:
        change(Store(), old, new, by, why)
    except HeartsError as error:
        text.problem(error)
    else:
        navigation.go("player", name=then.strip())
