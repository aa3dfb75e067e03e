"""Downloading a backup of the store, and merging an uploaded store into it."""

from dataclasses import dataclass, field
from datetime import date

import streamlit as st

from hearts_events import permission
from hearts_events.errors import HeartsError
from hearts_events.services.keeping.backups import backup_bytes, damage_in
from hearts_events.services.keeping.imported import Imported
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.files import Document
from hearts_events.wording import count

from ...shell.kept import memory
from ...widgets import text
from ...widgets.progress_bar import progress_bar


def show() -> None:
    if not permission.is_director():
        return
    with st.expander("Back up or merge"):
        _backup()
        _merge()


def _backup() -> None:
    # A download can show neither progress nor an error, so the backup is made before it is offered.
    if not st.button("Make a backup", disabled=not Store().path.exists()):
        return
    with progress_bar("Backing up"):
        if damage := damage_in(Store()):
            text.problem(f"The store is damaged, so no backup was made: {damage[0]}.")
        else:
            name, data = f"hearts-{date.today()}.db", backup_bytes(Store())
            st.download_button("Download the backup", data, name, on_click="ignore", type="primary")


@dataclass
class _ToMerge:
    file: Document
    outcome: Imported | HeartsError | None = field(default=None, init=False)


def _take_upload() -> None:
    if upload := st.session_state["merge-file"]:
        memory()["to-merge"] = _ToMerge(Document(upload.name, upload.getvalue()))
    else:
        memory().pop("to-merge", None)


def _merge() -> None:
    label = "Merge a backup, or another store, into this one"
    upload = st.file_uploader(label, key="merge-file", on_change=_take_upload)
    other: _ToMerge | None = memory().get("to-merge")
    if other is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if upload is None:  # A reload empties Streamlit's box.
            text.item(other.file.name)
            st.button("Remove", on_click=memory().pop, args=("to-merge", None))
        st.button("Merge", on_click=st.session_state.update, args=({"merging": []},))
    with progress_bar("Merging"):
        if (theirs := st.session_state.pop("merging", None)) is not None:
            try:
                other.outcome = Store().merge(other.file, theirs=theirs)
            except HeartsError as error:
                other.outcome = error
            st.rerun()  # The list of games is drawn above.
    outcome = other.outcome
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
            st.button(
                text.literal(label),
                on_click=st.session_state.update,
                args=({"merging": [game_id]},),
            )
