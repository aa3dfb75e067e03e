"""Programs that are too strict, made by taking legal cards away from random players."""

import json
import random

import pytest
from helpers import FIXTURES, simulated, without_deals

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import dealt, play_card, seat_to_move
from hearts_events.reading.known import event_log
from hearts_events.rules.cards import DECK, cards_in, mask_of
from hearts_events.running.bulk import pieces
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.logs.games import as_game

TOO_STRICT = FIXTURES / "cases" / "logs" / "too-strict.hearts"


def played(rules, forbids, hands, seed=0):
    """The events, and how often the ban took a choice away."""
    name = f"american,pass_cycle=hold,target=none,{rules}"
    rng, rules, bans = random.Random(seed), he.Rules.parse(name), 0
    events = [he.GameStarted(players=tuple("ABCD"), rules=name)]
    for _ in range(hands):
        deck = rng.sample(DECK, 52)
        deal = tuple(tuple(deck[seat::4]) for seat in range(4))
        events.append(he.HandDealt(hands=deal))
        state = dealt(rules, tuple(map(mask_of, deal)))
        while (seat := seat_to_move(rules, state)) is not None:
            legal = cards_in(legal_cards(rules, state, seat))
            allowed = [card for card in legal if not forbids(state, card)] or legal
            bans += len(allowed) < len(legal)
            events.append(he.CardPlayed(seat=seat, card=rng.choice(allowed)))
            state = play_card(rules, state, seat, events[-1].card)
    return events, bans


def hints_of(*games):
    batch = Batch()
    for events in games:
        batch.add_game(adjudicate(as_game(events)))
    return {hint.code: hint.chances for hint in batch.hints()}


def suits_led(state):
    return [trick.plays[0][1][1] for trick in state.tricks]


def heart_fell(state):
    return any(card[1] == "H" for trick in state.tricks for _, card in trick.plays)


def discards_early(state, card):
    return state.trick and state.trick[0][1][1] != card[1] and not state.broken


def leads_a_heart(state, card):
    return not state.trick and card[1] == "H"


BANS = {
    "no-early-heart-discard": ("", lambda s, c: c[1] == "H" and discards_early(s, c)),
    "no-early-queen-discard": ("", lambda s, c: c == "QS" and discards_early(s, c)),
    "no-change-of-suit": ("", lambda s, c: not s.trick and s.tricks and c[1] != suits_led(s)[-1]),
    "no-heart-lead": ("", lambda s, c: leads_a_heart(s, c) and s.broken),
    "no-heart-lead-after-discard": (
        "",
        lambda s, c: leads_a_heart(s, c) and "H" not in suits_led(s),
    ),
    "no-heart-lead-after-queen": (
        "broken_by=point_card",
        lambda s, c: leads_a_heart(s, c) and not heart_fell(s),
    ),
    "no-early-heart-lead": (
        "hearts_lead=any_time",
        lambda s, c: leads_a_heart(s, c) and not s.broken,
    ),
    "no-early-queen-lead": ("", lambda s, c: c == "QS" and not s.trick and not s.broken),
    "no-first-trick-points": (
        "points_on_first_trick=true",
        lambda s, c: not s.tricks and (c == "QS" or c[1] == "H"),
    ),
}


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("code", BANS)
def test_each_ban_gets_its_hint_with_or_without_deals(code):
    events, bans = played(*BANS[code], hands=500 if "first-trick" in code else 200)
    assert hints_of(events) == hints_of(without_deals(events)) == {code: bans}


def test_a_heart_that_is_never_led_gets_one_hint():
    events, bans = played(*BANS["no-heart-lead"], hands=40)
    assert hints_of(events) == {"no-heart-lead": bans}


def test_one_choice_made_in_another_game_withdraws_the_hint():
    strict, _ = played(*BANS["no-change-of-suit"], hands=20)
    assert hints_of(strict)
    assert not hints_of(strict, played("", lambda state, card: False, 1, seed=1)[0])


@pytest.mark.parametrize("rules", ["standard", "american", "two-player", "black-maria"])
def test_ordinary_games_get_none(rules):
    assert not any(hints_of(simulated(rules, seed)) for seed in range(10))


def test_players_who_never_like_a_card_get_none():
    events, _ = played("", lambda state, card: card == "QS" and not state.trick, 200)
    assert not hints_of(events)


def test_a_hint_changes_no_verdict(cli):
    result = cli("audit", TOO_STRICT)
    assert result.exit_code == 0
    assert result.stdout.startswith("hint: Nobody ever discards a heart by choice before hearts")
    assert "1 clean" in result.stdout


def test_chances_add_up_across_pieces_and_workers(cli, saved, monkeypatch):
    games = [played(*BANS["no-change-of-suit"], hands=2, seed=seed) for seed in range(60)]
    log = saved("".join(event_log.write(events) for events, _ in games))
    monkeypatch.setattr(pieces, "PIECE_SIZE", 20_000)
    alone, shared = (json.loads(cli("audit", log, "--json", "--jobs", n).stdout) for n in (1, 2))
    assert alone == shared
    assert [hint["chances"] for hint in alone["hints"]] == [sum(bans for _, bans in games)]


@pytest.mark.parametrize("path", ["fit2102/clean", "gym-hearts", "cards-with-cats", "openspiel"])
def test_clean_real_logs_get_none(corpus, audit_json, path):
    assert audit_json(corpus / path)["hints"] == []
