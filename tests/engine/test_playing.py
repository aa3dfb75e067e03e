"""Whole games against the computer, with no browser."""

import json

import pytest

import hearts_events as he
from hearts_events.explain.explaining import explained_report
from hearts_events.services.keeping.appending import append_once
from hearts_events.services.keeping.store import audited
from hearts_events.services.table import matches, playing


def next_tap(screen):
    frame, passing = screen["hand"]["frames"][-1], screen["hand"]["pass"]
    if screen["mayExpose"]:
        return {"kind": "expose"}
    return {
        "pass": lambda: {"kind": "pass", "cards": frame["hands"][0][: passing["size"]]},
        "play": lambda: {"kind": "card", "card": frame["legal"][-1]},
        "moon": lambda: {"kind": "moon", "choice": "subtract"},
        "deal": lambda: {"kind": "deal"},
    }[screen["stage"]]()


@pytest.mark.parametrize(
    ("rules", "level"),
    [
        ("standard,hands=1,ties=shared", "hard"),
        ("openspiel,hands=2,ties=shared,exposed_ace_doubles=true,moon=choose", "easy"),
        ("two-player,hands=1,ties=shared", "easy"),
        ("five-player+timed,hands=2,ties=shared,pass_cycle=scatter/hold", "medium"),
        ("black-maria,hands=2,ties=shared,opening=left_of_dealer", "medium"),
    ],
)
def test_a_game_is_legal_and_shows_its_person_no_other_hand(store, rules, level):
    game_id = matches.start(store, "Ann", he.Rules.parse(rules), level)
    game = playing.dealt(store, audited(store, game_id))
    while (screen := playing.screen(game))["stage"] != "over":
        seen = matches.as_the_person_sees(game)
        if game.entries[-1].under_way:
            deal = seen.entries[-1].log.deal
            assert (any(deal.hands[1:]), deal.dead) == (False, None)
            assert json.dumps(playing.screen(seen)["hand"]["frames"][:-1]) == json.dumps(
                screen["hand"]["frames"][:-1]
            )
            assert (
                len(matches.finished_hands(store.load(game_id)).events)
                == game.entries[-1].log.start
            )
        tap = next_tap(screen)
        append_once(
            store, game_id, screen["length"], lambda game, t=tap: playing.events_for(t, game)
        )
        game = audited(store, game_id)
    assert (explained_report(game).findings, explained_report(game).finished) == ([], True)


def test_a_move_sent_twice_is_made_once_and_an_illegal_one_not_at_all(store):
    game_id = matches.start(store, "", he.Rules.parse("standard"), "hard")
    screen = playing.screen(playing.dealt(store, audited(store, game_id)))

    def send(tap):
        return append_once(store, game_id, 2, lambda game: playing.events_for(tap, game)).length

    for tap in ({"kind": "pass", "cards": ["2C"] * 3}, {"kind": "card", "card": "2C"}):
        with pytest.raises(he.RefusedError):
            send(tap)
    assert send(next_tap(screen)) == send(next_tap(screen)) == len(store.load(game_id).events)
