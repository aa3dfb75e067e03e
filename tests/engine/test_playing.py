"""Whole games against the computer, with no browser."""

import json

import pytest
from helpers import changed, games_of, small_game

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.explain.explaining import explained_report
from hearts_events.services.keeping.appending import append_once
from hearts_events.services.keeping.store import audited
from hearts_events.services.logs.games import as_game
from hearts_events.services.table import matches, playing


def next_tap(screen):
    frame, passing = screen["hand"]["frames"][-1], screen["hand"]["pass"]
    if screen["mayExpose"]:
        return {"kind": "expose"}
    if screen["mayFinish"]:
        return {"kind": "finish"}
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


# A takes every point that was dealt in the first trick, and has two cards left.
DEAL = "AC 5D 9D / QS 6D 3S / 2H 7D 4S / 2C 8D 5S"


def after_the_first_trick(rules=""):
    rules = f"moon=none,points_on_first_trick=true,{rules}"
    (game,) = games_of(small_game(DEAL, "D: 2C AC QS 2H", rules))
    return game


def test_one_press_finishes_a_hand_whose_points_are_gone(store):
    game = after_the_first_trick()
    screen = playing.screen(adjudicate(game))
    assert (screen["stage"], screen["mayFinish"], screen["scores"]) == ("play", True, [])
    game = game.extended(playing.events_for({"kind": "finish"}, adjudicate(game)))
    assert sum(isinstance(event, he.CardPlayed) for event in game.events) == 12
    assert playing.screen(adjudicate(game))["stage"] == "deal"
    report = he.audit(game)
    assert (report.findings, report.hands[0].official) == ([], [14, 0, 0, 0])


@pytest.mark.parametrize(
    "rules",
    [
        "no_trick_points=-5",
        "hand_size=3,removed_cards=none",  # Twelve hearts were not dealt, which A cannot know.
        "hand_size=3,removed_cards=none,kitty=first_trick",
    ],
)
def test_a_hand_goes_on_while_the_person_cannot_know_that_its_score_is_settled(rules):
    game = adjudicate(after_the_first_trick(rules))
    screen = playing.screen(game)
    frame = screen["hand"]["frames"][-1]
    assert (screen["stage"], screen["mayFinish"], screen["scores"]) == ("play", False, [])
    assert (frame["score"], frame["totals"], frame["points"][0]) == (None, (0, 0, 0, 0), 14)
    against_it = changed(list(game.record.game.events), 0, extra={"computer": "easy"})
    assert matches.hidden_from(adjudicate(as_game(against_it))) == 1
    with pytest.raises(he.RefusedError):
        playing.events_for({"kind": "finish"}, game)


def test_the_cards_received_are_marked_until_the_persons_first_card(store):
    game_id = matches.start(store, "Ann", he.Rules.parse("standard"), "easy")
    game, marked = playing.dealt(store, audited(store, game_id)), []
    for _ in ("the pass", "the first card"):
        store.append(game_id, playing.events_for(next_tap(playing.screen(game)), game))
        game = audited(store, game_id)
        frame = playing.screen(game)["hand"]["frames"][-1]
        marked.append(set(frame["passed"]) & set(frame["hands"][0]))
    passes = [event for event in game.record.events if isinstance(event, he.CardsPassed)]
    assert marked == [next(set(each.cards) for each in passes if each.to == 0), set()]
