"""The pad's calls for the director, and how it learns of what happens away from the table."""

from starlette.requests import Request
from starlette.routing import Route

from hearts_events import permission
from hearts_events.errors import HeartsError
from hearts_events.services.evening import calls
from hearts_events.services.keeping.store import Store, audited
from hearts_events.services.logs.games import AuditedGame

from ...widgets import text
from ...widgets.components import state_of
from ...widgets.outbox import Answers
from ...widgets.watching import answer_with, redraw_when_it_changes

_ADDRESS = "/pad-stamp/{game}"


def store_calls(key: str, game_id: str) -> Answers:
    answers: Answers = {}
    for tap in (state_of(key, "calls") or {}).get("taps", []):
        try:
            calls.call_director(Store(), game_id, tap["hand"], tap["id"])
            answers[tap["id"]] = {}
        except HeartsError as error:
            answers[tap["id"]] = {"refused": text.plain(error)}
    return answers


def redraw_on_news(game: AuditedGame, called: list[int]) -> None:
    redraw_when_it_changes(_ADDRESS.format(game=game.record.game.id), _stamp(game, called))


def _stamp(game: AuditedGame, called: list[int]) -> str:
    return f"{game.record.game.id} {len(game.record.game.events)} {called}"


def _stamp_now(request: Request) -> str:
    # A scorer's key follows its table to a new game when the players are moved.
    game = audited(Store(), permission.caller().game or request.path_params["game"])
    return _stamp(game, calls.hands_called(Store(), game))


ROUTE = Route(_ADDRESS, answer_with(_stamp_now))
