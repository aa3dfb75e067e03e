"""The engine against xinxin: two seats each, and every deal played from both sides."""

import os
from collections import Counter
from functools import partial
from pathlib import Path

import hearts_events as he

from . import calibration, xinxin
from .measuring import Results

DEALS = int(os.environ.get("HEARTS_EVENTS_BENCH_DEALS", 400))
_MATCHES = [("with the pass", xinxin.WITH_THE_PASS, 5), ("with no pass", xinxin.WITH_NO_PASS, 3.3)]
_SEED = 2026  # No training or tuning has used its deals.


def run(folder: Path, results: Results) -> None:
    if not xinxin.PEERS:
        results.row("The engine against xinxin", "not run: HEARTS_EVENTS_PEERS is not set")
        return
    bots = {"engine": "engine", "xinxin": partial(xinxin.answer, xinxin.build(folder))}
    he.match(["engine", "random"], deals=1)  # So that compiling is not counted.
    for name, rules, target in _MATCHES:
        log, before = folder / "match.jsonl", os.times()
        match = he.match(bots, rules=rules, deals=DEALS, seed=_SEED, seconds=10, out=log)
        ours, theirs = (
            now - then for now, then in zip(_cpu(os.times()), _cpu(before), strict=True)
        )
        engine, rival = match.bots
        gain, margin = rival.points_per_hand - engine.points_per_hand, match.comparisons[0].margin
        what = f"The engine against xinxin, {name}: points a hand better"
        results.row(what, gain, least=target, margin=margin)
        results.row("The same: CPU time, against its time", ours / theirs, most=0.5)
        # In a rare position xinxin never answers, and the match plays a random card for it.
        results.row("The same: faults, ours and its", f"{engine.faults} and {rival.faults}")
        moons = _moons(log)
        what = f"The same: moons in {match.hands} hands, ours and its"
        results.row(what, f"{moons['engine']} and {moons['xinxin']}")
        calibration.add_rows(results, "The same", log, "engine")


def _cpu(times: os.times_result) -> tuple[float, float]:
    """The engine plays in this process, and xinxin in one of its own."""
    return times.user + times.system, times.children_user + times.children_system


def _moons(log: Path) -> Counter[str]:
    return Counter(
        report.players[hand.computed.index(0)]
        for report in map(he.audit, he.read(log))
        for hand in report.hands
        if sum(hand.computed) > 26
    )
