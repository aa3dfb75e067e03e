"""Moving between pages, and finding the game that an address names."""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from hearts_events import permission
from hearts_events.errors import StoreError
from hearts_events.services.keeping.store import Store, audited, original_files
from hearts_events.services.logs.files import Document, ReadOptions
from hearts_events.services.logs.games import (
    AuditedGame,
    Game,
    adjudicate,
    explained_report,
    games_and_failures,
)
from hearts_events.services.table.matches import as_the_person_sees
from hearts_events.views.verdict import GameReport

from . import kept

_DRAFTS_KEPT = 20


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
        files = [Document(*file) for file in original_files(Store(), game.id)]
        # A game that has grown points into its longest file.
        own = [each for each in files if each.name == game.source] or files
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


@dataclass
class _Draft:
    """After a restart, the game is read from its files again."""

    game_id: str
    documents: list[Document]
    options: ReadOptions
    audited: AuditedGame | None = field(default=None, init=False)

    def opened(self) -> UnsavedGame | None:
        if self.audited is None:
            found = games_and_failures(self.documents, self.options)
            same = (each for each in found if isinstance(each, Game) and each.id == self.game_id)
            self.audited = next(map(adjudicate, same), None)
        return UnsavedGame(self.audited, self.documents, self.options) if self.audited else None


def keep_draft(game: Game, documents: list[Document], options: ReadOptions) -> dict[str, str]:
    """Gives the address at which this browser can open a game that is not saved."""
    own = [each for each in documents if each.name == game.source or game.format == "fit2102"]
    token, memory = f"{time.time_ns():x}", kept.memory()
    draft = memory[f"unsaved-{token}"] = _Draft(game.id, own, options)
    draft.audited = adjudicate(game)
    for old in sorted(key for key in memory if key.startswith("unsaved-"))[:-_DRAFTS_KEPT]:
        del memory[old]
    return {"game": game.id, "unsaved": token}


def stored_game(game: str) -> AuditedGame:
    return as_the_person_sees(audited(Store(), game))


def opened_game() -> Opened | None:
    game = st.query_params.get("game") or permission.caller().game
    token = st.query_params.get("unsaved")
    if not game:
        return None
    if (unsaved := kept.memory().get(f"unsaved-{token}")) and (draft := unsaved.opened()):
        return Opened(draft.game, {"game": game, "unsaved": token or ""}, draft)
    try:
        judged = stored_game(game)
    except StoreError:
        if token:
            raise StoreError(
                "that game was not saved, and this browser does not have it; check it again"
            ) from None
        raise
    return Opened(judged, {"game": judged.record.game.id})
