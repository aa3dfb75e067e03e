"""A button that downloads a stored game."""

import streamlit as st

from hearts_events.services.exports.exporting import as_saved, export, file_name
from hearts_events.services.keeping.store import Store
from hearts_events.services.table.matches import finished_hands


def button(label: str, game_id: str, to: str) -> None:
    def saved() -> bytes:
        return as_saved(export(finished_hands(Store().load(game_id)), to, Store()).text, to)

    st.download_button(
        label, saved, file_name(game_id, to), key=f"{to}-{game_id}", on_click="ignore"
    )
