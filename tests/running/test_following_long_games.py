"""A line of a long game costs what a line of a short one does, and the same is told and stored."""

from collections import Counter
from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest
from dialects import Dialect, play_hand
from helpers import simulated

import hearts_events as he
from hearts_events.auditing import passes
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.live import window
from hearts_events.services.exports.exporting import export
from hearts_events.services.keeping.live_import import LiveImport
from hearts_events.services.logs.following import follow
from hearts_events.services.logs.games import as_game, read_options
from hearts_events.store import streams

ENDLESS = "standard,target=100000"
# Console text with a line a play, and with each deal and each row of scores over four lines.
CONSOLE = next(
    seed
    for seed, each in enumerate(map(Dialect, range(1000)))
    if (each.container, each.layout, each.scores, each.deals) == ("text", "play", "totals", True)
    and each.spelling != "code"
)


def log_of(kind, hands, seed=0):
    """The lines, and the rules to read them under."""
    if kind == "console":
        dialect, rng = Dialect(CONSOLE), Random(seed)
        text = dialect.write([play_hand(rng, n, dialect.passing) for n in range(hands)])
        return text.partition("Traceback")[0].encode().splitlines(keepends=True), dialect.rules
    text = export(as_game(simulated(ENDLESS, seed, hands)), kind).text
    return text.encode().splitlines(keepends=True), None


def work_on_the_last_hand(kind, hands, store):
    lines, rules = log_of(kind, hands)
    a_hand, work = len(lines) // hands, Counter()
    cut = len(lines) - a_hand

    def feed():
        yield b"".join(lines[: cut - a_hand])
        yield from lines[cut - a_hand : cut - a_hand + 6]
        yield b"".join(lines[cut - a_hand + 6 : cut])
        with (
            patch.object(window, "games_in", wraps=window.games_in) as read,
            patch.object(passes, "infer_holdings", wraps=passes.infer_holdings) as check,
            patch.object(streams, "decode", wraps=streams.decode) as load,
        ):
            yield from lines[cut : cut + 6]
        work["lines read"] = sum(c.args[0].document.content.count(b"\n") for c in read.mock_calls)
        work["hands checked"], work["events loaded"] = check.call_count, load.call_count

    keeper = LiveImport(store.path.with_name(f"{hands}.db"), "log")
    list(follow("log", feed(), read_options(rules), Batch(0), keeper))
    return work


@pytest.mark.parametrize(
    "kind", ["events", "notation", pytest.param("console", marks=pytest.mark.slow)]
)
def test_the_work_for_a_line_does_not_grow_with_the_game(kind, store, monkeypatch):
    monkeypatch.setattr(window, "_PLAYS_TO_KEEP_A_GUESS", 200)
    early, late = (work_on_the_last_hand(kind, hands, store) for hands in (7, 14))
    assert late["events loaded"] == 0
    assert all(0 < late[what] <= 1.1 * early[what] for what in ("lines read", "hands checked"))


def damaged(lines, rng):
    lines = list(lines)
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(lines) // 2, len(lines) - 2)
        one, other = lines[at : at + 2]
        lines[at : at + 2] = rng.choice(
            [[other, one], [other], [one, one, other], [one[:9] + b"\n", other]]
        )
    return lines


def outcome(pieces, rules, path):
    """What was told after each piece, the reports, and what was stored."""
    sent, batch, store = [], Batch(), he.Store(path)
    feed = (sent.append(piece) or piece for piece in [*pieces, None])
    news = follow("log", feed, read_options(rules), batch, LiveImport(path, "log"))
    told = [(len(sent), type(each), each) for each in news]
    games = [store.load(each.id) for each in store.games()]
    stored = [[event.model_copy(update={"at": None}) for event in game.events] for game in games]
    return told, list(batch.reports), stored, [game.lines for game in games]


@pytest.mark.slow
@pytest.mark.sampled(one_in=10)
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", ["events", "notation", "console"])
def test_the_same_is_told_and_stored_as_when_all_is_read_again(kind, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(window, "_PLAYS_TO_KEEP_A_GUESS", 200)
    rng = Random(seed)
    lines, rules = log_of(kind, 8, seed)
    lines = damaged(lines + log_of(kind, 2, seed + 1)[0] * (kind != "console"), rng)
    cuts = [0, *sorted(rng.sample(range(len(lines) // 2, len(lines)), 20)), len(lines)]
    pieces = [b"".join(lines[a:b]) for a, b in pairwise(cuts)]
    abridged = outcome(pieces, rules, tmp_path / "abridged.db")
    monkeypatch.setattr(window.Window, "read_on", lambda self: None)
    monkeypatch.setattr(LiveImport, "_go_on", lambda *_: None)
    assert abridged == outcome(pieces, rules, tmp_path / "whole.db")
