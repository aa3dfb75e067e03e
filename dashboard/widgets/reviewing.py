"""The server's half of a review in the replay."""

from typing import Any

import streamlit as st

from hearts_events import permission
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.games import AuditedGame
from hearts_events.services.table.reviewing import Review
from hearts_events.services.table.warming import wait_for_engine
from hearts_events.views.replay.review import ReviewSoFar

from ..shell.navigation import Opened


def start_the_engine() -> None:
    """Says so if there is a wait. A toast does not move what is on the page."""
    wait_for_engine(lambda said: st.toast(said, duration=30))


def line_from(game: AuditedGame, step: str, cards: list[str], seat: int | None) -> dict[str, Any]:
    start_the_engine()
    from hearts_events.views.replay.lines import other_line

    return other_line(game, step, cards, seat)


def how_to_review() -> str:
    if permission.is_director():
        return 'To add a game, open it in Replay and click "Review the moves".'
    return "To add a game, ask the director to review it."


def review_of(opened: Opened) -> Review:
    if opened.draft:
        return _draft_review(opened.address["unsaved"], opened.game)
    return Review(opened.game, Store())


@st.cache_resource(max_entries=20, show_spinner=False)
def _draft_review(token: str, _game: AuditedGame) -> Review:
    return Review(_game, None)


def answer(opened: Opened, asked: dict[str, Any]) -> ReviewSoFar:
    """Does what is `asked`, once: reviews one more hand, or drops the review."""
    review = review_of(opened)
    answered: set[str] = st.session_state.setdefault("reviews-answered", set())
    if asked and asked["id"] not in answered:
        permission.require_director("change the review")
        if asked["action"] == "drop":
            review.drop()
        elif waiting := review.waiting(asked["hand"]):
            start_the_engine()
            review.of_hand(waiting[0])
        answered.add(asked["id"])
    return ReviewSoFar(review.hands, review.waiting())
