"""Drawing tables in a store, moving players, calls, and closing time."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from functools import partial

import pytest

import hearts_events as he
from hearts_events.errors import NotAllowedError, RefusedError
from hearts_events.permission import Caller, calling_as
from hearts_events.services.access import keys
from hearts_events.services.adjudicating.deciding import make_event
from hearts_events.services.adjudicating.substituting import substitute
from hearts_events.services.evening import calls, closing
from hearts_events.services.evening.board import board_of
from hearts_events.services.evening.seating import draw_tables, move, take_back_draw
from hearts_events.services.evening.tables import former_games, latest_evening, seated_twice
from hearts_events.services.keeping.store import audited
from hearts_events.services.table import live_game
from hearts_events.services.table.score_pad import pad_data

SEVEN = ["Ann", "Bob", "Cy", "Di", "Ed", "Fay", "Gus"]
SIGNED = {"by": "TD", "reason": "asked to"}


def score(store, table, *points, hand=None):
    store.append(table.id, live_game.score(audited(store, table.id), points, hand, sure=False))


def seats(store):
    return [table.players for table in latest_evening(store)]


def test_draw_starts_a_game_for_each_table_under_rules_of_its_size(cli, store, tmp_path):
    arguments = ("draw", *SEVEN, "--date", "2026-03-06", "--seed", 5, "--json")
    tables = json.loads(cli(*arguments).stdout)["tables"]
    reports = [he.audit(store.load(table["id"])) for table in tables]
    assert [report.players for report in reports] == [table["players"] for table in tables]
    assert [report.rules_name for report in reports] == ["standard", "three-player"]
    assert {game.played_on for game in store.games()} == {"2026-03-06"}
    again = json.loads(cli(*arguments, "--db", tmp_path / "other.db").stdout)["tables"]
    assert [table["players"] for table in again] == [table["players"] for table in tables]


def test_rules_for_a_draw_reach_the_odd_tables(cli, store):
    assert cli("draw", *SEVEN, "--rules", "standard,target=50").exit_code == 0
    assert [table.game.record.rules.target for table in latest_evening(store)] == [50, 50]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Ann"], "from 2 to"),
        (["Ann", "Bob", " ann"], "ann is given twice"),
        (["Ann", " "], "a name has 1 to"),
        (["Ann", "Bob", "--rules", "nonsense"], "nonsense"),
    ],
)
def test_a_bad_draw_is_refused_and_stores_nothing(cli, store, arguments, said):
    result = cli("draw", *arguments)
    assert (result.exit_code, said in result.stderr, store.path.exists()) == (2, True, False)


def test_nobody_is_drawn_for_a_second_open_table(store):
    def try_to_draw(_):
        try:
            return len(draw_tables(store, SEVEN))
        except RefusedError:
            return 0

    with ThreadPoolExecutor(3) as tabs:
        assert sorted(tabs.map(try_to_draw, range(3))) == [0, 0, 2]
    with pytest.raises(RefusedError, match="Gus is still at an open table: Round 1"):
        draw_tables(store, ["Hal", "GUS"], date(2031, 1, 1))
    with pytest.raises(RefusedError, match="Gus is still"):
        store.new(["Hal", "Gus"])
    store.new(["Hal", "Ida"])
    with pytest.raises(RefusedError, match="Hal is still at an open table"):
        draw_tables(store, ["Hal", "Jo"])
    assert len(store.games()) == 3


def test_a_substitute_cannot_come_from_an_open_table(cli, store):
    four, three = draw_tables(store, SEVEN)
    score(store, four, 4, 13, 6, 3)
    signed = ("--hand", 2, "--by", "TD", "--reason", "left")
    leaver, busy = four.players[0], three.players[0]
    refused = cli("correct", four.id, "--substitute", f"{leaver}={busy}", *signed)
    assert (refused.exit_code, "still at an open table" in refused.stderr) == (2, True)
    assert cli("correct", four.id, "--substitute", f"{leaver}=Hal", *signed).exit_code == 0
    with pytest.raises(RefusedError, match="Hal is still"):
        draw_tables(store, ["Hal", "Ida"])
    assert draw_tables(store, [leaver, "Ida"])


def test_late_arrivals_join_the_round_and_the_next_round_parts_opponents(store):
    names = list("ABCDEFGHIJKLMNOP")
    first = draw_tables(store, names[:12]) + draw_tables(store, names[12:])
    for table in first:
        score(store, table, 4, 13, 6, 3)
        closing.end(store, table.id, "TD")
    second = draw_tables(store, names)
    assert [(t.round, t.number) for t in first + second] == [
        (r, n) for r in (1, 2) for n in (1, 2, 3, 4)
    ]
    assert {len(set(old.players) & set(new.players)) for old in first for new in second} == {1}
    assert [table["id"] for table in board_of(latest_evening(store))] == [t.id for t in second]


def test_players_move_before_play_and_the_tables_codes_stay_good(store):
    four, three = draw_tables(store, SEVEN)
    (a, b, c, d), (e, f, g) = four.players, three.players
    secret = keys.key_for(store, "scorer", three.id).secret
    move(store, b, three.id, "TD", instead_of=g)
    assert seats(store) == [[a, g, c, d], [e, f, b]]
    move(store, "Hal", latest_evening(store)[1].id, "TD")
    move(store, a, None, "TD")
    assert seats(store) == [[g, c, d], [e, f, b, "Hal"]]
    tables = latest_evening(store)
    assert [table.game.record.rules.name for table in tables] == ["three-player", "standard"]
    assert keys.caller_with(store, secret).game == tables[1].id
    assert [former_games(table.game)[0] for table in tables] == [four.id, three.id]
    assert len(store.games()) == 2


def test_a_move_is_refused_whole_once_a_table_has_begun(store):
    four, three = draw_tables(store, SEVEN)
    score(store, four, 4, 13, 6, 3)
    before = seats(store)
    for name, to, said in (
        (three.players[0], four.id, "has begun to play"),
        (four.players[0], three.id, "still at an open table"),
        (three.players[0], three.id, "at that table already"),
    ):
        with pytest.raises(RefusedError, match=said):
            move(store, name, to, "TD")
    assert seats(store) == before
    take_back_draw(store, [four.id, three.id], "TD")
    assert seats(store) == before[:1]


def test_a_call_waits_for_the_directors_decision_on_its_hand(store, tmp_path):
    four, three = draw_tables(store, SEVEN)
    score(store, four, 4, 13, 6, 3)
    score(store, four, 0, 18, 5, 3)
    first, second = audited(store, four.id).hand_numbers

    def void(hand):
        return store.append(
            four.id, [make_event("ruling_made", action="void", hand=hand, **SIGNED)]
        )

    def called(where=store):
        return [table.called for table in latest_evening(where)]

    with calling_as(partial(Caller, "scorer", "scorer-1", four.id)):
        for _ in range(2):
            calls.call_director(store, four.id, 2, "tap")
        score(store, four, 1, 17, 5, 3, hand=2)
        for forbidden in (
            partial(calls.call_director, store, three.id, 1, "tap"),
            partial(calls.dismiss, store, four.id, 2),
            partial(latest_evening, store),
        ):
            with pytest.raises(NotAllowedError):
                forbidden()
    with calling_as(partial(Caller, "viewer")), pytest.raises(NotAllowedError):
        calls.call_director(store, four.id, 1, "tap")
    void(first)
    assert called() == [[2], []]
    (merged := he.Store(tmp_path / "merged.db")).merge(store.path)
    assert called(merged) == [[2], []]

    ruling = void(second).seq
    assert called() == [[], []]
    store.append(four.id, [make_event("decision_withdrawn", seq=ruling, **SIGNED)])
    assert called() == [[2], []]
    calls.dismiss(store, four.id, 2)
    calls.call_director(store, four.id, 2, "tap")  # The phone has not heard that it arrived.
    assert called() == [[], []]
    calls.call_director(store, four.id, 1, "another")
    assert called() == [[1], []]


def test_last_hand_ends_each_table_when_its_own_hand_is_in(store):
    four, three = draw_tables(store, SEVEN)
    score(store, four, 4, 13, 6, 3)

    def progress():
        return [table["progress"] for table in board_of(latest_evening(store))]

    closing.call_last_hand(store, "TD")
    closing.play_on(store, "TD")
    assert progress() == ["Hand 2", "Hand 1"]
    closing.call_last_hand(store, "TD")
    closing.call_last_hand(store, "TD")
    move(store, "Hal", three.id, "TD", instead_of=three.players[0])
    three = latest_evening(store)[1]
    assert progress() == ["Hand 2, the last", "Hand 1, the last"]
    score(store, four, 0, 18, 5, 3)
    assert progress() == ["Finished after 2 hands", "Hand 1, the last"]
    score(store, three, 13, 6, 7)
    assert [(game.winners, game.findings) for game in store.games()] == [([1], 0), ([0], 0)]


@pytest.mark.parametrize(
    ("rules", "sweeps"), [("standard", [(26, 0, 0, 0)]), ("standard,moon=none", [])]
)
def test_the_pad_is_told_which_rows_mean_a_moon(store, rules, sweeps):
    assert pad_data(audited(store, store.new(SEVEN[:4], rules)))["sweeps"][0] == sweeps


@pytest.fixture
def clock(monkeypatch):
    class Clock(datetime):
        shows = datetime(2026, 3, 6, 20)

        @classmethod
        def now(cls):
            return cls.shows

    monkeypatch.setattr("hearts_events.services.evening.tables.datetime", Clock)
    return Clock


def test_an_evening_goes_on_past_midnight_but_not_into_the_next_one(store, clock):
    first = draw_tables(store, ["Ann", "Bob"])
    clock.shows = datetime(2026, 3, 7, 0, 30)
    late = draw_tables(store, ["Cy", "Di"])
    clock.shows = datetime(2026, 3, 7, 19)
    next_day = draw_tables(store, ["Ed", "Fay"])
    assert [(t.day.day, t.number) for t in first + late + next_day] == [(6, 1), (6, 2), (7, 1)]


def test_tables_of_another_date_neither_hide_nor_date_tonight_s(store, clock):
    tonight = draw_tables(store, SEVEN)
    draw_tables(store, ["Hal", "Ida"], date(2026, 2, 27))
    assert [table.id for table in latest_evening(store)] == [table.id for table in tonight]
    tonight += draw_tables(store, ["Jo", "Kit"])
    closing.call_last_hand(store, "TD")
    assert [audited(store, table.id).record.last_hand for table in tonight] == [1, 1, 1]


def test_the_draw_remembers_those_who_shared_a_seat(store):
    (table,) = draw_tables(store, list("ABCD"))
    for points in [(4, 13, 6, 3)] * 3:
        score(store, table, *points)
    for old, new in zip("ABCD", "WXYZ", strict=True):
        substitute(store, table.id, old, new, 3, "TD")
    closing.end(store, table.id, "TD")
    for seed in range(4):
        drawn = draw_tables(store, list("ABCDEFGHIJKLMNOP"), seed=seed)
        assert [len(set(each.players) & set("ABCD")) for each in drawn] == [1, 1, 1, 1]
        take_back_draw(store, [each.id for each in drawn], "TD")


def test_a_row_can_be_undone_after_its_player_has_gone_to_another_table(store):
    (table,) = draw_tables(store, SEVEN[:4])
    score(store, table, 4, 13, 6, 3)
    substitute(store, table.id, "Ann", "Hal", 2, "TD")
    draw_tables(store, ["Ann", "Ida"])
    store.append(table.id, live_game.undo(audited(store, table.id)))
    assert audited(store, table.id).entries == []


def test_a_new_name_cannot_seat_a_player_twice(cli, store):
    four, three = draw_tables(store, SEVEN)
    signed = ("--by", "TD", "--reason", "misspelt")
    for command in (
        ("rename", four.players[0], three.players[0]),
        ("correct", four.id, "--rename", f"{four.players[0]}={three.players[0]}"),
        ("correct", store.new(["Hal", "Ida"]), "--rename", "Hal=Gus"),
    ):
        refused = cli(*command, *signed)
        assert (refused.exit_code, "still at an open table" in refused.stderr) == (2, True)
    assert cli("rename", "Ann", "Anne", *signed).exit_code == 0


def test_an_undo_cannot_reopen_a_table_whose_players_have_moved_on(store):
    (cleared,) = draw_tables(store, SEVEN[:4])
    take_back_draw(store, [cleared.id], "TD")
    (ended,) = draw_tables(store, SEVEN[:4])
    score(store, ended, 4, 13, 6, 3)
    closing.end(store, ended.id, "TD")
    (won,) = draw_tables(store, SEVEN[:4], rules="target=20")
    score(store, won, 20, 1, 2, 3)
    draw_tables(store, SEVEN[:4])
    for table, undoing in (
        (cleared, [make_event("decision_withdrawn", seq=1, **SIGNED)]),
        (ended, [make_event("decision_withdrawn", seq=3, **SIGNED)]),
        (won, live_game.undo(audited(store, won.id))),
    ):
        with pytest.raises(RefusedError, match="Ann is still at an open table: Round 3"):
            store.append(table.id, undoing)


def test_a_true_score_may_reopen_a_table_and_the_director_is_told(store):
    (won,) = draw_tables(store, SEVEN[:4], rules="target=20")
    score(store, won, 20, 1, 2, 3)
    draw_tables(store, ["Ann", "Hal"])
    score(store, won, 19, 2, 2, 3, hand=1)
    twice = seated_twice([table for table in latest_evening(store) if table.is_open])
    assert {name: [table.round for table in at] for name, at in twice.items()} == {"Ann": [1, 2]}
