"""Downloading a backup of the store, and merging an uploaded store into it."""

from datetime import date
from functools import partial

import streamlit as st

from hearts_events import permission
from hearts_events.errors import HeartsError
from hearts_events.services.keeping.backups import backup_bytes, damage_in
from hearts_events.services.keeping.imported import Imported
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.files import Document
from hearts_events.wording import count

from ...widgets import text


def show() -> None:
    if not permission.is_director():
        return
    with st.expander("Back up or merge"):
        _backup()
        _merge()


def _backup() -> None:
    # A download cannot show an error, so the store is checked before one is offered.
    if st.button("Make a backup", disabled=not Store().path.exists()):
        if damage := damage_in(Store()):
            text.problem(f"The store is damaged, so no backup was made: {damage[0]}.")
        else:
            name, data = f"hearts-{date.today()}.db", partial(backup_bytes, Store())
            st.download_button("Download the backup", data, name, on_click="ignore", type="primary")


def _merge() -> None:
    upload = st.file_uploader("Merge a backup, or another store, into this one", key="merge-file")
    if upload is None:
        return
    other, key = Document(upload.name, upload.getvalue()), f"merged-{upload.file_id}"

    def merge(*theirs: str) -> None:
        try:
            st.session_state[key] = Store().merge(other, theirs=theirs)
        except HeartsError as error:
            st.session_state[key] = error

    st.button("Merge", on_click=merge)
    outcome: Imported | HeartsError | None = st.session_state.get(key)
    if isinstance(outcome, HeartsError):
        text.problem(outcome)
    elif outcome:
        counts = outcome.counts
        text.notice(
            f"Added {count(counts['added'], 'game')}; {counts['extended']:,} extended, "
            f"{counts['unchanged']:,} left as they were.",
            "good",
        )
        for warning in outcome.messages:
            text.notice(text.plain(warning), "warn")
        for game_id in outcome.can_take_theirs:
            label = f"Add their decisions to game {game_id[:8]}"
            st.button(text.label(label), on_click=partial(merge, game_id))
