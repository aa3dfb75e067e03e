"""How quickly the dashboard steps, lists and opens."""

import os
import statistics
import time
from pathlib import Path

from playwright.sync_api import Page

import hearts_events as he
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.reading.known.event_log import write
from tests import browsing

from .measuring import Python, Results, medians

# From the key press to the first task after the next frame is painted.
_TIME_A_STEP = """() => new Promise((done) => {
    const start = performance.now();
    document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
})"""


def _store(folder: Path) -> tuple[he.Store, str]:
    store = he.Store(folder / "dashboard.db")
    rules = he.Rules.parse("standard,hands=1,ties=shared")
    log = folder / "many.jsonl"
    log.write_text("".join(write(simulate_game(rules, str(seed), 1)) for seed in range(10_000)))
    store.import_file(log)
    if corpus := os.environ.get("HEARTS_EVENTS_CORPUS"):
        return store, store.import_file(Path(corpus, "fit2102", "long"))[0]
    log.write_text(write(simulate_game(he.Rules.parse("fit2102,target=none"), "long", 1358)))
    return store, store.import_file(log)[0]


def run(folder: Path, results: Results) -> None:
    store, long_game = _store(folder)
    with browsing.dashboard(store.path) as url, browsing.browser() as chromium:
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{url}/replay?game={long_game}&step=1")
        page.wait_for_selector('.replay[data-step="1"]')
        for _ in range(30):
            page.keyboard.press("ArrowRight")
        landed = int(page.locator(".replay").get_attribute("data-step") or 0) - 1
        results.row("Quick key presses that land, of 30", landed, least=30)
        steps = [page.evaluate(_TIME_A_STEP) for _ in range(300)]
        results.row(
            "A step's repaint, 95th percentile, ms", statistics.quantiles(steps, n=20)[-1], most=50
        )

        hands = []
        for number in (700, 1358, 200, 1000, 450):
            step = page.locator(".replay").get_attribute("data-step")
            start = time.perf_counter()
            page.get_by_label("Hand", exact=True).select_option(str(number))
            page.wait_for_selector(f'.replay:not([data-step="{step}"])')
            hands.append(time.perf_counter() - start)
        results.row("A far hand of 1,358 opens, slowest of 5, s", max(hands))

        games, standings = zip(*(_open_both(page) for _ in range(7)), strict=True)
        results.row("The list of 10,001 games opens: seconds", statistics.median(games))
        ratio = statistics.median(standings) / statistics.median(games)
        results.row("The page of their standings: times that", ratio, most=2)
        results.row("The same, the first time: times the list's", standings[0] / games[0])
    commands = (
        ("-m", "hearts_events", name, "--db", store.path) for name in ("games", "standings")
    )
    listed, ranked = medians(*map(Python, commands), rounds=5)
    results.row(
        "The `standings` command on them: times `games`", ranked.seconds / listed.seconds, most=2
    )


def _open_both(page: Page) -> list[float]:
    seconds = []
    for name, last in (("Games", ".he-game >> nth=9"), ("Standings", ".he-name >> nth=3")):
        page.get_by_role("button", name="Check a program").click()
        page.get_by_role("menuitem", name="Check logs").click()
        page.wait_for_selector("input[type=file]", state="attached")
        page.get_by_role("button", name="Keep score").click()
        start = time.perf_counter()
        page.locator(f"a[data-testid^=stTopNav][href$='/{name.lower()}']").first.click()
        page.wait_for_selector(last)
        seconds.append(time.perf_counter() - start)
    return seconds
