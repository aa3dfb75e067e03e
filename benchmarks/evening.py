"""How quickly rows from 20 scorers are acknowledged, and reach the board.

Twenty browsers would swamp the machine, so each scorer is a websocket client that sends and asks
what the pad does. The board and the director's Evening page are in a real browser.
"""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

import hearts_events as he
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.reading.known.event_log import write
from hearts_events.services.access import keys
from hearts_events.services.evening.seating import draw_tables
from tests import browsing

from .measuring import Results

SCORERS, EARLIER_GAMES = 20, 500
SPREAD_HANDS, SECONDS_A_HAND = 8, 5  # A real hand takes some five minutes.
HANDS_AT_ONCE = 3
_ROW = [13, 4, 6, 3]
_PAD_LOOKS_SECONDS, _PAD_RESENDS_SECONDS = 2, 1.5

# When each table's heading first showed each hand.
_WATCH_THE_BOARD = """board => {
    window.shown = {};
    const note = () => board.querySelectorAll("section").forEach((table) => {
        const hand = table.querySelector("small").textContent;
        shown[`${table.dataset.key} ${hand}`] ??= Date.now() / 1000;
    });
    new MutationObserver(note).observe(board, {subtree: true, characterData: true});
}"""


class Row(NamedTuple):
    game: str
    hand: int
    sent: float
    acknowledged: float


class Scorer:
    def __init__(self, url: str, key: keys.Key, done: Event) -> None:
        self._host, self._game = urlsplit(url).netloc, key.game or ""
        self._cookie = {"Cookie": f"hearts_events_key_{urlsplit(url).port}={key.secret}"}
        self._socket = connect(
            f"ws://{self._host}/_stcore/stream",
            additional_headers=self._cookie,
            proxy=None,
            max_queue=None,
        )
        self._rerun(None)
        self._id, self._data = self._next_pad(None)
        Thread(target=self._keep_looking, args=(done,), daemon=True).start()

    def _keep_looking(self, done: Event) -> None:
        connection = HTTPConnection(self._host)
        while not done.wait(_PAD_LOOKS_SECONDS):
            connection.request("GET", f"/pad-stamp/{self._game}", headers=self._cookie)
            assert json.load(connection.getresponse())
        self._socket.close()

    def _rerun(self, state: object) -> None:
        message = BackMsg()
        message.rerun_script.SetInParent()
        if state:
            widgets = message.rerun_script.widget_states.widgets
            widgets.add(id=self._id, json_value=json.dumps(state))
        self._socket.send(message.SerializeToString())

    def _next_pad(self, patience: float | None) -> tuple[str, dict]:
        while True:
            message = ForwardMsg.FromString(self._socket.recv(patience, decode=False))
            part = message.delta.new_element.bidi_component
            if part.component_name == "hearts_pad":
                return part.id, json.loads(part.json)

    def add_row(self, at: float) -> Row:
        time.sleep(max(0, at - time.time()))
        hand, sent = self._data["hand"], time.time()
        tap = {"kind": "score", "points": _ROW[hand % 4 :] + _ROW[: hand % 4], "typedFor": hand}
        tap |= {"id": f"row-{hand}", "seen": self._data["length"]}
        while tap["id"] not in self._data["answers"]:
            self._rerun({"outbox": {"taps": [tap], "sending": time.time()}})
            try:
                while tap["id"] not in self._data["answers"]:
                    _, self._data = self._next_pad(_PAD_RESENDS_SECONDS)
            except TimeoutError:
                continue
        assert "length" in self._data["answers"][tap["id"]], self._data["answers"]
        return Row(self._game, hand, sent, time.time())


def _opened(chromium: Browser, store: he.Store, kind: keys.Kind, path: str) -> Page:
    page = chromium.new_page(viewport={"width": 1920, "height": 1080})
    page.goto(keys.link_to(store, keys.key_for(store, kind)).replace("/?", f"{path}?"))
    page.wait_for_selector(".board section", timeout=120_000)
    return page


def _play(scorers: list[Scorer], hands: int, spread: float) -> list[Row]:
    """Each hand's rows are sent at random moments within `spread` seconds."""
    start = time.time() + 1

    def keep_score(number: int) -> list[Row]:
        luck = Random(number)
        moments = (start + hand * SECONDS_A_HAND + luck.uniform(0, spread) for hand in range(hands))
        return [scorers[number].add_row(at) for at in moments]

    with ThreadPoolExecutor(len(scorers)) as pool:
        return [row for rows in pool.map(keep_score, range(len(scorers))) for row in rows]


def _report(results: Results, when: str, rows: list[Row], board: Page) -> None:
    board.wait_for_timeout(4000)
    shown = board.evaluate("shown")

    def on_the_board(row: Row) -> float:
        """The board may pass over a hand, if the next row follows before it looks."""
        later = (shown.get(f"{row.game} Hand {row.hand + step}") for step in (1, 2, 3))
        return next(filter(None, later), float("inf")) - row.sent

    acknowledged = statistics.quantiles([row.acknowledged - row.sent for row in rows], n=20)[-1]
    results.row(f"{when}: acknowledged, 95th percentile, s", acknowledged, most=1)
    results.row(f"{when}: on the board, slowest, s", max(map(on_the_board, rows)), most=3)


def run(folder: Path, results: Results) -> None:
    store, log, done = he.Store(folder / "evening.db"), folder / "season.jsonl", Event()
    rules = he.Rules.parse("standard,hands=1,ties=shared")
    log.write_text("".join(write(simulate_game(rules, str(n), 1)) for n in range(EARLIER_GAMES)))
    store.import_file(log)
    for game in store.games():  # Each table of the season has left a key.
        keys.key_for(store, "scorer", game.id)
    tables = draw_tables(store, [f"Player {n + 1}" for n in range(4 * SCORERS)], seed=0)
    with browsing.dashboard(store.path, keys=True) as url, browsing.browser() as chromium:
        _opened(chromium, store, "director", "/evening")
        board = _opened(chromium, store, "viewer", "/board")
        board.locator(".board").evaluate(_WATCH_THE_BOARD)
        try:
            scorers = [Scorer(url, keys.key_for(store, "scorer", t.id), done) for t in tables]
            rows = _play(scorers, SPREAD_HANDS, SECONDS_A_HAND)
            _report(results, f"{SCORERS} scorers, a row each every {SECONDS_A_HAND} s", rows, board)
            rows = _play(scorers, HANDS_AT_ONCE, 0)
            _report(results, "All of them at the same instant", rows, board)
        finally:
            done.set()
    assert {len(he.audit(store.load(t.id)).hands) for t in tables} == {SPREAD_HANDS + HANDS_AT_ONCE}
