"""What every page shares: navigation, style, and errors shown as plain messages."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from hearts_events import permission
from hearts_events.errors import HeartsError
from hearts_events.views.pages import score_html

from ..pages import (
    adjudicate,
    ask,
    check,
    games,
    home,
    keys,
    play,
    player,
    record,
    replay,
    standings,
)
from ..widgets import text
from ..widgets.components import address_of, asset, assets_named
from . import callers, navigation

_PAGES = {
    "home": ("Home", home.show),
    "games": ("Games", games.show),
    "replay": ("Replay", replay.show),
    "play": ("Play", play.show),
    "ask": ("Ask", ask.show),
    "check": ("Check logs", check.show),
    "adjudicate": ("Adjudicate", adjudicate.show),
    "record": ("Record", record.show),
    "standings": ("Standings", standings.show),
    "player": ("Player", player.show),
    "keys": ("Keys", keys.show),
}
# To spare people what would be refused. The refusing is done by the operations themselves.
_OFFERED = {
    "director": list(_PAGES),
    "viewer": ["home", "games", "replay", "ask", "standings", "player"],
    "scorer": ["record"],
}


def run() -> None:
    st.set_page_config(page_title="Hearts events", page_icon=asset("icon.svg"), layout="wide")
    st.logo(asset("icon.svg"))
    styles = "".join(asset(name) for name in sorted(assets_named("page*.css")))
    st.html(f"<style>{styles}{score_html.STYLE}</style>")
    with st.container(key="he-script"):
        st.html(f"<script>import('{address_of('page.js')}')</script>", unsafe_allow_javascript=True)
    with callers.for_this_run():
        try:
            pages = _pages()
            navigation.remember(pages)
            st.navigation(list(pages.values()), position="top").run()
        except HeartsError as error:
            text.problem(error)


def _pages() -> dict[str, StreamlitPage]:
    offered = _OFFERED[permission.caller().kind]
    return {
        name: st.Page(
            show,
            title=title,
            url_path=name,
            default=name == offered[0],
            visibility="hidden" if name == "player" else "visible",
        )
        for name, (title, show) in _PAGES.items()
        if name in offered and (name != "keys" or keys.are_managed_here())
    }
