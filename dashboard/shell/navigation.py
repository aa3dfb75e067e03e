"""Moving between pages, and finding the game that an address names."""

import secrets
from collections import OrderedDict
from typing import Any, NamedTuple

import streamlit as st

from hearts_events import permission
from hearts_events.errors import StoreError
from hearts_events.services.keeping.store import Store, audited, original_files
from hearts_events.services.logs.files import Document, ReadOptions
from hearts_events.services.logs.games import AuditedGame, Game, adjudicate, explained_report
from hearts_events.services.table.matches import as_the_person_sees
from hearts_events.views.verdict import GameReport

_DRAFTS_KEPT = 50


class UnsavedGame(NamedTuple):
    """A game that has been checked but not saved, and what it was read from."""

    game: AuditedGame
    documents: list[Document]
    options: ReadOptions


class Opened(NamedTuple):
    game: AuditedGame
    address: dict[str, str]
    draft: UnsavedGame | None = None

    def report(self) -> GameReport:
        """Kept from one click to the next, as explaining a game takes further audits."""
        last: tuple[AuditedGame, GameReport] | None = st.session_state.get("explained")
        if last is None or last[0] is not self.game:
            last = st.session_state["explained"] = self.game, explained_report(self.game)
        return last[1]

    def source(self) -> Document | None:
        game = self.game.record.game
        if self.draft:
            return next((each for each in self.draft.documents if each.name == game.source), None)
        kept = [Document(*file) for file in original_files(Store(), game.id)]
        # A game that has grown points into its longest file.
        own = [each for each in kept if each.name == game.source] or kept
        return max(own, key=lambda each: each.size, default=None)


def remember(pages: dict[str, Any]) -> None:
    st.session_state["pages"] = pages


def is_offered(page: str) -> bool:
    """Whether the caller's key has any use for the page."""
    return page in st.session_state["pages"]


def go(page: str, **address: str) -> None:
    if not is_offered(page):
        raise permission.refusal("open this game")
    st.switch_page(st.session_state["pages"][page], query_params=address)


def link(page: str, label: str, **address: str) -> None:
    if is_offered(page):
        st.page_link(st.session_state["pages"][page], label=label, query_params=address)


# In the server's memory rather than the session's, so that a reload still finds them.
_drafts: OrderedDict[str, UnsavedGame] = OrderedDict()


def keep_draft(game: Game, documents: list[Document], options: ReadOptions) -> dict[str, str]:
    token = secrets.token_hex(8)
    _drafts[token] = UnsavedGame(adjudicate(game), documents, options)
    while len(_drafts) > _DRAFTS_KEPT:
        _drafts.popitem(last=False)
    return {"game": game.id, "unsaved": token}


def stored_game(game: str) -> AuditedGame:
    return as_the_person_sees(audited(Store(), game))


def opened_game() -> Opened | None:
    game = st.query_params.get("game") or permission.caller().game
    token = st.query_params.get("unsaved")
    if not game:
        return None
    if draft := _drafts.get(token or ""):
        permission.require_every_game()
        return Opened(draft.game, {"game": game, "unsaved": token or ""}, draft)
    try:
        judged = stored_game(game)
    except StoreError:
        if token:
            raise StoreError(
                "that game was not saved, and is no longer in memory; check it again"
            ) from None
        raise
    return Opened(judged, {"game": judged.record.game.id})
