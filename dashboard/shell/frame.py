"""What every page shares: navigation, style, and errors shown as plain messages."""

from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from hearts_events import permission
from hearts_events.errors import HeartsError
from hearts_events.views.pages import score_html

from ..pages import keys
from ..widgets import text
from ..widgets.components import address_of, asset
from . import callers, kept, navigation

# The title of each folder in `pages/`, whose `show` draws the page, by what a person came to do.
_GROUPS = {
    "": {"home": "Home", "games": "Games"},
    "Learn": {"replay": "Replay", "play": "Play", "ask": "Ask", "practise": "Practise"},
    "Keep score": {
        "evening": "Evening",
        "board": "Board",
        "record": "Record",
        "adjudicate": "Adjudicate",
        "standings": "Standings",
        "player": "Player",
        "keys": "Keys",
    },
    "Check a program": {"check": "Check logs"},
}
PAGES = {name: title for group in _GROUPS.values() for name, title in group.items()}
# To spare people what would be refused. The refusing is done by the operations themselves.
_OFFERED = {
    "director": list(PAGES),
    "viewer": ["home", "games", "replay", "ask", "board", "standings", "player", "practise"],
    "scorer": ["record"],
}


def run() -> None:
    st.set_page_config(page_title="Hearts events", page_icon=asset("icon.svg"), layout="wide")
    st.logo(asset("icon.svg"))
    st.html(f"<style>{asset('page.css')}{score_html.STYLE}</style>")
    with st.container(key="he-script"):
        st.html(f"<script>import('{address_of('page.js')}')</script>", unsafe_allow_javascript=True)
    with callers.for_this_run():
        try:
            pages = _pages()
            navigation.remember(pages)
            with kept.saving():
                st.navigation(_grouped(pages), position="top").run()
        except HeartsError as error:
            text.problem(error)
    with st.container(key="he-end"):  # `page.js` looks for it.
        st.html("<span></span>")


def _grouped(pages: dict[str, StreamlitPage]) -> dict[str, list[StreamlitPage]]:
    groups = {
        title: [pages[name] for name in names if name in pages] for title, names in _GROUPS.items()
    }
    return {title: group for title, group in groups.items() if group}


def _pages() -> dict[str, StreamlitPage]:
    offered = _OFFERED[permission.caller().kind]
    return {
        name: st.Page(
            import_module(f"hearts_events.dashboard.pages.{name}").show,
            title=title,
            url_path=name,
            default=name == offered[0],
            visibility="hidden" if name in ("player", "practise") else "visible",
        )
        for name, title in PAGES.items()
        if name in offered and (name != "keys" or keys.are_managed_here())
    }
