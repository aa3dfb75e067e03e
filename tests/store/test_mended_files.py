"""A file that was edited takes its game's place."""

import json

import pytest
from helpers import FIXTURES, simulated

import hearts_events as he
from hearts_events.reading.known.event_log import write

EVENING, MENDED = (
    (FIXTURES / "cases" / "record" / name).read_text()
    for name in ("evening.csv", "evening-mended.csv")
)


@pytest.fixture
def imported(cli, saved):
    return lambda text, name="evening.csv": cli("import", saved(text, name)).stderr


def totals(store):
    return [game.totals for game in store.games()]


def test_only_the_mended_game_counts(imported, store, cli):
    imported(EVENING)
    assert "in hand 3, Katharine's score changes from 5 to 2" in imported(MENDED)
    assert totals(store) == [[16, 10, 109, 21]]
    assert json.loads(cli("standings", "--json").stdout)["games"] == 1
    assert (imported(MENDED), len(store.games(archived=True))) == ("", 2)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (MENDED, "another.csv"),
        (MENDED.replace("12 March", "19 March"), "evening.csv"),
        (MENDED.replace("Dara", "Eve"), "evening.csv"),
        (MENDED.replace("4,0,20", "0,4,20").replace("3,1,19", "1,3,19"), "evening.csv"),
    ],
)
def test_another_name_date_or_player_or_half_the_hands_is_another_game(imported, store, text, name):
    imported(EVENING)
    imported(text, name)
    assert len(store.games()) == 2


def test_decisions_on_unchanged_hands_are_carried_over(imported, store, decide):
    imported(EVENING)
    game = store.games()[0].id
    decide("correct", game, "--hand", 3, "--points", "3 4 16 3")
    decide("correct", game, "--hand", 4, "--points", "0 1 22 3")
    decide("ruling", game, "--hand", 5, "--adjust", "Dara=5")
    said = imported(MENDED)
    assert "2 decisions carried over; not carried over: seq 13" in said
    assert totals(store) == [[15, 11, 109, 26]]


def test_a_ruling_follows_its_hand_when_a_row_is_put_in_before_it(imported, store, decide):
    imported(EVENING)
    decide("ruling", store.games()[0].id, "--hand", 4, "--void")
    rows = [row.partition(",")[2] for row in EVENING.splitlines()[2:]]
    numbered = (f"{n},{row}" for n, row in enumerate([rows[0], "9,9,0,8", *rows[1:]], start=1))
    imported("\n".join([*EVENING.splitlines()[:2], *numbered]))
    assert totals(store) == [[19 + 9 - 1, 7 + 9, 109 - 22, 21 + 8 - 3]]


def test_changing_the_file_back_restores_its_game_with_todays_decisions(imported, store, decide):
    imported(EVENING)
    first = store.games()[0].id
    decide("ruling", first, "--hand", 1, "--adjust", "Bob=5")
    imported(MENDED)
    second = store.games()[0].id
    decide("withdraw", second, 13)
    decide("ruling", second, "--hand", 2, "--adjust", "Dara=1")
    imported(EVENING)
    assert [(game.id, game.totals) for game in store.games()] == [(first, [19, 7, 109, 22])]


def test_archiving_the_mended_game_does_not_bring_back_the_slip(imported, store, decide):
    imported(EVENING)
    imported(MENDED)
    decide("archive", store.games()[0].id)
    assert store.games() == []


def test_a_log_of_cards_is_mended_too_and_its_other_games_stay(imported, store):
    first, second = (
        [events[0].model_copy(update={"id": None}), *events[1:]]
        for events in (simulated("standard", 1), simulated("standard", 2))
    )
    at = next(seq for seq, event in enumerate(second) if isinstance(event, he.CardPlayed))
    imported(write(first + second[:at] + second[at + 1 :]), "log.jsonl")
    imported(write(first + second), "log.jsonl")
    assert [game.verdict for game in store.games()] == ["clean", "clean"]


def test_a_repeated_row_is_matched_only_once(imported, store):
    for rows in (
        ["11,0,2,13", "13,0,0,13", "13,0,0,13", "5,6,2,13", "12,0,1,13", "12,1,0,13"],
        ["3,6,4,13", "1,11,1,13", "13,0,0,13", "12,0,1,13", "12,1,0,13", "12,1,0,13"],
    ):
        imported("\n".join(["Ann,Bob,Cy,Di", *rows]))
    assert len(store.games()) == 2


def test_a_mended_game_is_found_after_another_is_put_before_it(imported, store):
    def game(title, *scores):
        hands = (f"Hand {n}\nScore: {score}\n" for n, score in enumerate(scores, start=1))
        return f"Game: {title}\nPlayers: Ann, Bob, Cy, Di\n" + "".join(hands)

    imported(game("Late", "1 2 10 13", "13 13 0 0", "4 4 4 13"), "night.hearts")
    mended = game("Late", "1 2 10 13", "13 13 0 0", "4 4 5 13")
    imported(game("Early", "0 0 1 25") + mended, "night.hearts")
    assert totals(store) == [[18, 19, 15, 26], [0, 0, 1, 25]]


def test_stated_totals_are_not_carried_past_a_mended_hand(imported, store, decide):
    sheet = "Hand,Ann,Bob,Cy,Di\n1,{},3,13\n2,{},6,26\n3,{},9,39\n4,{},12,53\n"
    imported(sheet.format("4,6", "9,11", "10,20", "12,28"))
    decide("correct", store.games()[0].id, "--hand", 4, "--totals", "12 28 12 52")
    said = imported(sheet.format("6,4", "11,9", "12,18", "14,26"))
    assert ("not carried over" in said, len(store.games())) == (True, 1)
