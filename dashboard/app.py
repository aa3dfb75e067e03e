"""Upload a log, see its findings, step through it."""

import streamlit as st

from hearts_events import HeartsError, audit, replay
from hearts_events.api.demo import demo_documents
from hearts_events.api.games import read_all, read_options
from hearts_events.formats.document import Document

st.title("Hearts events")
upload = st.file_uploader("A log")
documents = [Document(upload.name, upload.getvalue())] if upload else demo_documents()
try:
    games = list(read_all(documents, read_options()))
except HeartsError as error:
    st.text(str(error))
    st.stop()
game = st.selectbox("Game", games, format_func=lambda each: each.title or each.id[:8])
for finding in audit(game).findings:
    st.text(f"{finding.code}: {finding.message}")
states = list(replay(game))
state = states[st.slider("Step", 0, max(1, len(states) - 1)) % len(states)]
st.text(state.description)
st.dataframe({"Player": game.players, "Holds": [" ".join(cards) for cards in state.hands]})
