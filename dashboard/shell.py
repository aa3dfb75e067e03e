"""What every page shares: navigation, style, and errors shown as plain messages."""

import streamlit as st

from hearts_events.errors import HeartsError
from hearts_events.views import score_html

from . import navigation, text
from .components import asset, assets_named
from .views import adjudicate, check, games, home, play, player, record, replay, standings


def run() -> None:
    st.set_page_config(page_title="Hearts events", page_icon=asset("icon.svg"), layout="wide")
    st.logo(asset("icon.svg"))
    styles = "".join(asset(name) for name in sorted(assets_named("page*.css")))
    st.html(f"<style>{styles}{score_html.STYLE}</style>")
    with st.container(key="he-script"):
        st.html(f"<script>{asset('page.js')}</script>", unsafe_allow_javascript=True)
    pages = {
        "home": st.Page(home.show, title="Home", default=True),
        "games": st.Page(games.show, title="Games", url_path="games"),
        "replay": st.Page(replay.show, title="Replay", url_path="replay"),
        "play": st.Page(play.show, title="Play", url_path="play"),
        "check": st.Page(check.show, title="Check logs", url_path="check"),
        "adjudicate": st.Page(adjudicate.show, title="Adjudicate", url_path="adjudicate"),
        "record": st.Page(record.show, title="Record", url_path="record"),
        "standings": st.Page(standings.show, title="Standings", url_path="standings"),
        "player": st.Page(player.show, title="Player", url_path="player", visibility="hidden"),
    }
    navigation.remember(pages)
    try:
        st.navigation(list(pages.values()), position="top").run()
    except HeartsError as error:
        text.problem(error)
