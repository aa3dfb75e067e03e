"""A player's mistakes by theme, from the reviews that are stored."""

import streamlit as st

from hearts_events.services.keeping.store import Store
from hearts_events.services.league import players
from hearts_events.services.table.reviewing import ESTIMATES, THEMES
from hearts_events.views.replay.review import place_of, verdict_of, what_was_done
from hearts_events.wording import count

from ...shell import navigation
from ...widgets import text
from ...widgets.paging import paged
from ...widgets.reviewing import how_to_review

_FEW_GAMES = 5
_THEMES_A_PAGE = 3
_EXAMPLES_A_PAGE = 2


def show(name: str) -> None:
    st.subheader("Mistakes", anchor=False)
    games, hands, mistakes = players.reviewed(Store(), name)
    if not hands:
        text.item("None of this player's games has been reviewed.", how_to_review())
        return
    serious = sum(each.move.grade in ("mistake", "blunder") for each in mistakes)
    over = f"{count(hands, 'hand')} of {count(games, 'reviewed game')}"
    too_few = f"That is too few games to show a player's habits. {how_to_review()}"
    with st.container(horizontal=True, vertical_alignment="center"):
        text.item(
            f"{serious / hands:.1f} mistakes and blunders a hand, over {over}.",
            ESTIMATES,
            too_few if games < _FEW_GAMES else None,
        )
        if mistakes:
            navigation.link("practise", "Practise my mistakes →", name=name)
    with paged(players.costliest_themes(mistakes), _THEMES_A_PAGE, f"themes-{name}") as themes:
        for cost in themes:
            with st.container(border=True):
                _theme(cost, name, hands)


def _theme(cost: players.ThemeCost, name: str, hands: int) -> None:
    theme, moves = THEMES[cost.theme], count(len(cost.mistakes), "move")
    with st.container(horizontal=True, vertical_alignment="center"):
        said = f"{theme.name}: {cost.loss / hands:.1f} points a hand, in {moves}"
        text.item(said, theme.advice, bold=True)
        navigation.link("practise", "Practise these", name=name, theme=cost.theme)
    with paged(cost.mistakes, _EXAMPLES_A_PAGE, f"examples-{cost.theme}-{name}") as examples:
        for game_id, move in examples:
            with st.container(horizontal=True, vertical_alignment="center"):
                did = what_was_done(move, [name] * (move.seat + 1))
                text.item(f"{place_of(move)}: {did}. {verdict_of(move)}.", move.reason)
                navigation.link("replay", "Show", game=game_id, step=str(move.seq - 1))
