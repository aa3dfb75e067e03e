"""What each kind of key may do, tried on the operations themselves and not through a page."""

import json
from functools import partial

import pytest
from helpers import REVOKE

import hearts_events as he
from hearts_events.errors import NotAllowedError
from hearts_events.permission import Caller, calling_as
from hearts_events.services.keeping.appending import append_once
from hearts_events.services.keeping.demo import add_demo_games
from hearts_events.services.keeping.store import audited, length_of, original_files
from hearts_events.services.league import players
from hearts_events.services.league.standings import Season, of_the_store
from hearts_events.services.rules import rules_named
from hearts_events.services.table import live_game
from hearts_events.services.table.practising import Practice
from hearts_events.services.table.reviewing import Review

NAMES = ["Ann", "Ben", "Cat", "Dan"]
AS_THE_PAD = {"by": live_game.SCOREKEEPER, "reason": live_game.CHANGED}


def holding(kind, game=None):
    return calling_as(lambda: Caller(kind, f"{kind}-1", game))


def tap(store, game, make, *arguments):
    store.append(game, make(audited(store, game), *arguments))


@pytest.fixture
def game(store):
    game = store.new(NAMES)
    tap(store, game, live_game.score, [13, 13, 0, 0], None, False)
    return game


def test_a_scorer_adds_changes_and_undoes_rows(store, game):
    def totals():
        return audited(store, game).official_totals

    with holding("scorer", game):
        tap(store, game, live_game.score, [1, 2, 3, 20], None, False)
        assert totals() == (14, 15, 3, 20)
        tap(store, game, live_game.score, [0, 0, 13, 13], 1, False)
        assert totals() == (1, 2, 16, 33)
        tap(store, game, live_game.undo)
        assert totals() == (14, 15, 3, 20)
        tap(store, game, live_game.undo)
        assert totals() == (13, 13, 0, 0)


@pytest.mark.parametrize(
    "decision",
    [
        he.RulingMade(action="void", hand=1, **AS_THE_PAD),
        he.RulesCorrected(rules="standard+jd", **AS_THE_PAD),
        he.DetailsCorrected(title="Mine", **AS_THE_PAD),
        he.GameArchived(**AS_THE_PAD),
        he.DecisionWithdrawn(seq=3, **AS_THE_PAD),
        he.RecordCorrected(edits=[he.Edit(op="strike", seq=2)], by="Dee", reason="Not the pad"),
    ],
    ids=lambda decision: decision.type,
)
def test_a_scorer_makes_no_other_decision(store, game, decision):
    store.append(game, [he.RulingMade(action="adjust", hand=1, adjust=[5, 0, 0, 0], **AS_THE_PAD)])
    with holding("scorer", game), pytest.raises(NotAllowedError):
        store.append(game, [decision])
    assert store.append(game, [decision]).seq == 4


@pytest.mark.parametrize(
    "decision",
    [
        he.RulingMade(action="adjust", hand=1, adjust=[5, 0, 0, 0], by="Dee", reason="Late"),
        he.ScoreCorrected(hand=1, points=[13, 12, 1, 0], by="Dee", reason="Miscounted"),
    ],
    ids=lambda decision: decision.type,
)
def test_a_scorer_cannot_get_rid_of_the_directors_decision(store, game, decision):
    store.append(game, [decision])
    decided = audited(store, game).official_totals
    with holding("scorer", game):
        with pytest.raises(he.RefusedError):
            tap(store, game, live_game.undo)
        with pytest.raises(he.RefusedError):
            tap(store, game, live_game.score, [0, 0, 13, 13], 1, False)
        tap(store, game, live_game.score, [1, 2, 3, 20], None, False)
        tap(store, game, live_game.undo)
    assert audited(store, game).official_totals == decided


def test_a_scorer_learns_nothing_of_other_games(store, game):
    (other,) = store.import_file(REVOKE)
    of_a_game = [store.load, store.head]
    of_a_game += [partial(read, store) for read in (audited, length_of, original_files)]
    of_a_game += [partial(store.append, events=[he.TimeExpired()])]
    reads = [partial(read, named) for read in of_a_game for named in (other, "no-such-game")]
    reads += [store.games, store.verify, partial(of_the_store, store, Season())]
    reads += [partial(players.reviewed, store, "North"), partial(Practice, store, {})]
    with holding("scorer", game):
        assert store.load(game[:8]).id == game
        for read in reads:
            with pytest.raises(NotAllowedError, match="only keep the score of its own game"):
                read()


@pytest.mark.parametrize("kind", ["scorer", "viewer"])
def test_only_a_director_adds_games_or_opens_the_servers_files(store, game, kind, saved):
    rules = saved('preset = "standard"', "rules.toml")
    attempts = [
        partial(store.new, NAMES),
        partial(store.import_file, REVOKE),
        partial(add_demo_games, store),
        Review(audited(store, game), store).drop,
        lambda: list(he.read(REVOKE)),
        partial(rules_named, str(rules)),
    ]
    for attempt in attempts:
        with holding(kind, game), pytest.raises(NotAllowedError):
            attempt()
    assert len(store.games()) == 1
    with holding("director"):
        for attempt in attempts:
            attempt()


def test_a_viewer_reads_and_cannot_append(store, game):
    with holding("viewer"):
        assert [each.id for each in store.games()] == [game]
        with pytest.raises(NotAllowedError, match="can only read"):
            tap(store, game, live_game.score, [1, 2, 3, 20], None, False)
        assert length_of(store, game) == 3


def test_a_decision_has_the_name_of_the_key_that_made_it(store, game, cli):
    claims = he.DetailsCorrected(title="Final", by="Dee", reason="Named", access_key="another")
    with holding("director"):
        for _ in range(2):  # A write that arrives twice is still recognised.
            append_once(store, game, 3, lambda _: [claims])
    store.append(game, [he.GameArchived(by="Dee", reason="Done")])
    listed = json.loads(cli("history", game, "--json").stdout)["decisions"]
    assert [each["access_key"] for each in listed] == ["director-1", None]
    assert "director-1" in cli("history", game).stdout
    assert cli("export", game).stdout.count("access_key") == 1
