"""Keys: the links that let others in, to make, copy and revoke."""

import streamlit as st

from hearts_events import permission
from hearts_events.errors import StoreError
from hearts_events.permission import Kind
from hearts_events.services.access import keys
from hearts_events.services.access.keys import Key
from hearts_events.services.keeping.store import Search, Store, audited

from ...widgets import game_list, text
from ...widgets.paging import paged

_MAY = {
    "director": "It can do everything, so keep it to yourself.",
    "viewer": "It can read every game and the standings, and change nothing.",
    "scorer": "It can keep this game's score, and nothing else.",
}


def are_managed_here() -> bool:
    return permission.is_director() and permission.caller().key is not None


def show() -> None:
    text.heading("Keys", "Whoever has a link can use it, until you revoke it.")
    in_use = keys.keys_in_use(Store())
    for key in in_use:
        if key.kind == "director":
            _link(key, "The director's link")
    _link_or_offer("viewer", None, "The viewers' link", "Make a link for viewers")
    st.subheader("Scorers", anchor=False)
    with paged([key for key in reversed(in_use) if key.game], 5, "scorers") as scorers:
        for key in scorers:
            _link(key, _title_of(key.game or ""))
    st.write("**Make a scorer's link for a game**")
    search = Search(game_list.search_box("choose-keys"))
    game_list.show(search, 5, "keys", lambda game: _offer("scorer", game.id, "Make a link"))


def scorers_link(game_id: str) -> None:
    """For a game's Record page."""
    if are_managed_here():
        _link_or_offer("scorer", game_id, "The scorer's link", "Make a link for this game's scorer")


def _title_of(game_id: str) -> str:
    try:
        record = audited(Store(), game_id).record
    except StoreError:
        return f"Game {game_id[:8]}, which cannot be opened"
    return record.title or ", ".join(record.players)


def _link_or_offer(kind: Kind, game_id: str | None, title: str, offer: str) -> None:
    made = [key for key in keys.keys_in_use(Store()) if (key.kind, key.game) == (kind, game_id)]
    for key in made:
        _link(key, title)
    if not made:
        _offer(kind, game_id, offer)


def _offer(kind: Kind, game_id: str | None, label: str) -> None:
    has_one = any((k.kind, k.game) == (kind, game_id) for k in keys.keys_in_use(Store()))
    if st.button(label, key=f"make-{kind}-{game_id}", disabled=has_one):
        keys.key_for(Store(), kind, game_id)
        st.rerun()


def _link(key: Key, title: str) -> None:
    with st.container(border=True, key=f"link-{key.name}"):
        text.item(title, f"{_MAY[key.kind]} Its key is called {key.name}.", bold=True)
        link = keys.link_to(Store(), key)
        if key.kind != "director":
            st.code(link, language=None, wrap_lines=True)
            if st.button("Revoke", key=f"revoke-{key.name}"):
                keys.revoke(Store(), key.name)
                st.rerun()
            return
        # Folded away, as this page is shown to others. Revoking it here would shut its user out.
        with st.expander("Show the link"):
            st.code(link, language=None, wrap_lines=True)
            text.item("If somebody else has seen it, replace it with this command:")
            st.code(f"hearts-events keys --revoke {key.name} --director", language=None)
