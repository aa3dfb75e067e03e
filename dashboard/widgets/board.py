"""The board of an evening's tables, and its results once they have all finished."""

import streamlit as st
from starlette.routing import Route

from hearts_events import permission
from hearts_events.services.evening.board import board_of
from hearts_events.services.evening.tables import Table, latest_evening
from hearts_events.services.keeping.store import Store
from hearts_events.services.league.standings import Season, of_the_store
from hearts_events.views import standings as words

from . import text
from .components import component
from .watching import answer_with, redraw_when_it_changes

_TABLES, _STAGE = "/evening-tables", "/evening-stage"
_COLUMNS = ("rank", "name", "league_points", "games")


def show(evening: list[Table]) -> None:
    data = {"address": _TABLES, "tables": board_of(evening), "opensCalls": permission.is_director()}
    component("board.js", "cards.css", "board.css")(key="board", data=data)


def redraw_when_it_moves_on(evening: list[Table]) -> None:
    redraw_when_it_changes(_STAGE, _stage(evening))


def _stage(evening: list[Table]) -> str:
    """What the page around the board depends on. An open game's rows are no part of it."""
    return repr(
        [
            (
                each.id,
                each.has_begun,
                each.called,
                each.is_open or len(each.game.record.game.events),
            )
            for each in evening
        ]
    )


def results(evening: list[Table]) -> None:
    day = evening[0].day
    seasons = {"The evening's results": Season(day, day, least_games=0), "The season": Season()}
    columns = st.container(key="he-results").columns(2, gap="large")
    for column, (title, season) in zip(columns, seasons.items(), strict=True):
        with column:
            st.subheader(title, anchor=False)
            players = of_the_store(Store(), season).table.players
            text.table(words.headings_of(_COLUMNS), words.rows_of(players, _COLUMNS), numeric=True)


ROUTES = [
    Route(_TABLES, answer_with(lambda _: board_of(latest_evening(Store())))),
    Route(_STAGE, answer_with(lambda _: _stage(latest_evening(Store())))),
]
