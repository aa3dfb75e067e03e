"""Appending a card to a stored game of 1,000 hands, against the same at 10 hands."""

from pathlib import Path
from statistics import fmean
from time import perf_counter

from hearts_events import CardPlayed, HandDealt, Rules, Store
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.events.codec import encode

from .measuring import Python, Results, medians

_RULES = "standard,target=100000"
_SIZES = (10, 1_000)
_HANDS_TIMED = 16
_COMMAND = (
    "import sys; sys.stdin = open(sys.argv.pop()); from hearts_events.cli import main; main()"
)


def run(folder: Path, results: Results) -> None:
    store = Store(folder / "games.db")
    start, *events = simulate_game(Rules.parse(_RULES), "0", _SIZES[-1] + _HANDS_TIMED + 1)
    deals = [at for at, event in enumerate(events) if isinstance(event, HandDealt)]
    games, to_come, times = [], [], ([], [])
    for size in _SIZES:
        games.append(store.new(start.players, _RULES))
        store.append(games[-1], events[: deals[size]])
        to_come.append(events[deals[size] : deals[size + _HANDS_TIMED]])
    for pair in zip(*to_come, strict=False):
        for game, event, seconds in zip(games, pair, times, strict=True):
            began = perf_counter()
            store.append(game, [event])
            seconds.append(perf_counter() - began)
    short, long = map(fmean, times)
    results.row("`Store.append` of one event at 10 hands, µs", short * 1e6)
    results.row("The same at 1,000 hands: times that", long / short)

    card = folder / "card.jsonl"
    card.write_text(encode(CardPlayed(seat=0, card="2C")), encoding="utf-8")
    commands = (
        Python(("-c", _COMMAND, "append", game, "--db", store.path, card)) for game in games
    )
    early, late = medians(*commands, rounds=11)
    results.row("The `append` command at 10 hands, ms", early.seconds * 1e3)
    results.row("The same at 1,000 hands: times that", late.seconds / early.seconds, most=1.1)
