"""A log that is imported cut short, and then whole, is one game."""

import gzip
import json

import pytest
from helpers import IS_LONG_RUN, REVOKE, codes, games_of, places
from samples import PROFILE, samples

import hearts_events as he
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.event_log import write
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.keeping.importing import import_sources

HEADINGS = "Hand,Ann,Bo,Cy,Di\n"
SHEET = HEADINGS + "1,4,6,3,13\n2,0,3,5,18\n"
EVENTS = (
    '{"type":"hand_dealt"}\n{"type":"card_played","card":"2C"}\n'
    '{"type":"score_reported","points":[4,22]}\n'
)
START = '{"type":"game_started","players":["A","B"]}\n'
START_WITH_ID = START.replace("}", f',"id":"{"7" * 32}"}}')
# A header, and what follows it.
SMALL_LOGS = {
    "events": (START, EVENTS),
    "events with an id": (START_WITH_ID, EVENTS),
    "notation": (
        "Players: A, B, C, Zoë\n",
        "Hand 1\nDeal A: 2C 10♦\nPass A to B: 2C\nB: 2C 3C 4C AC\nScore: 4 6 3 13\nWinner: C\n",
    ),
    "notation with late rules": ("Players: A, B\n", "Score: 4 22\nRules: two-player,target=20\n"),
    "sheet": (HEADINGS, "9,4,6,3,13\n10,0,3,5,18\nTotal,4,9,8,31\n"),
    "running totals": (HEADINGS, "1,4,6,3,13\n2,4,9,8,31\n3,30,9,34,57\n"),
    "long sheet": ("player,hand,points\n", "A,1,4\nB,1,6\nC,1,3\nD,1,13\nA,2,26\n"),
    "plays table": ("trick,player,card\n", "1,Ann,2C\n1,Bo,3C\n1,Cy,4C\n1,Di,10C\n2,Di,5D\n"),
}
PROGRAMS = ["trajectories", "playthrough", "cardstock", "fit2102", "gym-hearts", "heartsgym"]


def imported(store, content, name="log", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return import_sources(store.path, [Document(name, data)], ReadOptions(**options), Batch(keep=0))


def result(game):
    report = he.audit(game)
    hands = [(hand.reported, hand.computed, hand.official) for hand in report.hands]
    return report.players, report.rules, hands, report.winners, places(report), report.unchecked


def check_cuts(folder, whole, cuts, **options):
    expected = [result(game) for game in games_of(whole, **options)]
    for cut in cuts:
        store = he.Store(folder / f"{cut}.db")
        before = [store.load(game) for game in imported(store, whole[:cut], **options).ids]
        ids = imported(store, whole, **options).ids
        assert [result(store.load(game)) for game in ids] == expected, cut
        assert {game.id for game in store.games()} == set(ids), cut
        for game in before:
            assert store.load(game.id).events[: len(game.events)] == game.events, cut


STEP = 1 if IS_LONG_RUN else 5


@pytest.mark.sampled(one_in=2)
@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL_LOGS)
def test_a_cut_at_any_byte(name, tmp_path):
    header, rest = (part.encode() for part in SMALL_LOGS[name])
    check_cuts(tmp_path, header + rest, range(len(header), len(header + rest), STEP))


def test_a_cut_at_any_byte_of_a_log_with_a_profile(tmp_path):
    whole = b"".join(samples()["my-program"][0].splitlines(keepends=True)[:5])
    check_cuts(tmp_path, whole, range(1, len(whole), STEP), profile=PROFILE)


@pytest.mark.parametrize("name", [*PROGRAMS, "trend-micro", "my-program"])
def test_cuts_in_a_programs_log(name, tmp_path):
    whole = samples()[name][0]
    check_cuts(tmp_path, whole, range(1, len(whole), len(whole) // 7))


def test_a_discovered_log_is_read_anew_when_it_is_whole(store):
    whole = samples()["my-program"][0]
    assert imported(store, whole[:-4]).ids == (ids := imported(store, whole).ids)
    assert result(store.load(ids[0])) == result(games_of(whole)[0])


def test_a_cut_in_the_second_game_leaves_the_first_alone(tmp_path):
    first = "Players: A, B\nScore: 4 22\n"
    whole = (first + "Players: A, B\nScore: 4 22\nScore: 6 20\n").encode()
    check_cuts(tmp_path, whole, range(len(first), len(whole)))


@pytest.mark.parametrize("start", [START, START_WITH_ID])
def test_a_log_imported_after_each_byte_is_one_game_in_any_order(store, start):
    whole = start + EVENTS
    copies = [whole[:cut] for cut in range(len(start), len(whole) + 1)]
    (game,) = {game for copy in copies for game in imported(store, copy).ids}
    head = store.head(game)
    older = [copy + "\n" * (copy == whole) for copy in copies[::-9]]
    assert {game for copy in older for game in imported(store, copy).ids} == {game}
    assert (store.head(game), store.verify().ok) == (head, True)
    assert result(store.load(game)) == result(games_of(whole)[0])


def test_a_correction_replaces_a_number_that_was_cut_short(store):
    (game,) = imported(store, SHEET[:-2]).ids
    assert imported(store, SHEET).counts == {"extended": 1}
    *_, cut, correction = store.load(game).events
    (edit,) = correction.edits
    assert (cut.points, edit.op, edit.event.points) == ((0, 3, 5, 1), "replace", (0, 3, 5, 18))
    assert imported(store, SHEET, name="copy.csv").ids == [game]


def test_a_ruling_on_the_cut_game_keeps_its_effect(store, cli):
    (game,) = imported(store, SHEET[:-4]).ids
    cli("ruling", game, "--hand", 1, "--adjust", "0=5", "--by", "TD", "--reason", "late")
    imported(store, SHEET)
    assert he.audit(store.load(game)).totals.official == [9, 9, 8, 31]


def test_a_cut_line_that_somebody_corrected_is_named(store):
    (game,) = imported(store, SHEET[:-2]).ids
    edit = he.Edit(op="replace", seq=4, event=he.ScoreReported(points=(0, 3, 22, 1)))
    store.append(game, [he.RecordCorrected(by="TD", reason="a guess", edits=(edit,))])
    (warning,) = imported(store, SHEET).warnings
    assert "TD had corrected at seq 5" in warning
    assert he.audit(store.load(game)).totals.official == [4, 9, 8, 31]


def test_decisions_after_a_cut_still_name_the_right_events(store, cli, tmp_path):
    (game,) = imported(store, SHEET).ids
    for points in ("0=5", "1=7"):
        cli("ruling", game, "--hand", 2, "--adjust", points, "--by", "TD", "--reason", "late")
    store.append(game, [he.DecisionWithdrawn(by="TD", reason="wrong player", seq=5)])
    whole = write(store.load(game).events).encode()
    assert he.audit(games_of(whole)[0]).totals.official == [4, 16, 8, 31]
    check_cuts(tmp_path, whole, range(whole.index(b"\n") + 1, len(whole), 23))


def test_a_stores_own_export_adds_nothing_however_it_grows(store, cli):
    (game,) = imported(store, SHEET).ids
    imported(store, write(store.load(game).events), name="export")
    cli("ruling", game, "--hand", 2, "--adjust", "0=5", "--by", "TD", "--reason", "late")
    assert imported(store, write(store.load(game).events), name="export").counts == {"unchanged": 1}


def test_a_games_own_id_joins_a_cut_copy_under_another_name(store):
    whole = START_WITH_ID + EVENTS
    assert imported(store, whole[:-9], name="a").ids == imported(store, whole, name="b").ids
    assert result(store.load("7777")) == result(games_of(whole)[0])


@pytest.mark.parametrize("cut", [len(HEADINGS) + 3, len(HEADINGS) + 9, len(SHEET) - 9])
def test_two_games_that_begin_alike_stay_two(store, cut):
    other = SHEET[:-9] + "26,0,0,0\n"
    for whole in (SHEET, other):
        imported(store, whole[:cut])
        imported(store, whole)
    assert [game.totals for game in store.games()] == [[30, 6, 3, 13], [4, 9, 8, 31]]


def test_events_appended_by_hand_are_not_overwritten(store):
    (game,) = imported(store, HEADINGS + "1,4,6,3,13\n").ids
    store.append(game, [he.HandDealt(), he.ScoreReported(points=(13, 13, 0, 0))])
    imported(store, SHEET)
    assert [game.totals for game in store.games()] == [[4, 9, 8, 31], [17, 19, 3, 13]]


def test_a_file_named_by_another_path_is_still_the_same_file(store, saved):
    text = REVOKE.read_text()
    ids = store.import_file(saved(text[:600], "logs/friday.hearts"))
    assert imported(store, text, name="friday.hearts").ids == ids
    assert codes(he.audit(store.load(ids[0]))) == ["revoke"]


def test_an_edited_sheet_names_the_first_game_and_what_differs(store, saved, cli):
    (first,) = store.import_file(saved(SHEET.replace("18", "19"), "scores.csv"))
    cli("ruling", first, "--hand", 1, "--adjust", "0=5", "--by", "TD", "--reason", "late")
    run = cli("import", saved(SHEET, "scores.csv"), "--json")
    (warning,) = json.loads(run.stdout)["imported"]["warnings"]
    assert f"game {first[:8]}: in hand 2, Di's score changes from 19 to 18" in warning
    assert "1 decision did not carry over" in warning
    assert warning in run.stderr


def test_an_edit_that_only_shortens_the_file_is_not_dropped_in_silence(store):
    imported(store, SHEET)
    (warning,) = imported(store, SHEET[:-2]).warnings
    assert "Di's score changes from 18 to 1" in warning


def test_a_name_used_again_for_another_game_gives_no_warning(store):
    imported(store, SHEET)
    again = imported(store, HEADINGS + "1,13,13,0,0\n2,1,2,3,20\n")
    assert (again.counts, again.warnings) == ({"added": 1}, [])


@pytest.mark.parametrize("order", [("wide sheet", "xlsx"), ("xlsx", "wide sheet")])
def test_one_game_in_two_kinds_of_file_gives_a_warning(store, order):
    first, second = (imported(store, samples()[name][0], name) for name in order)
    (warning,) = second.warnings
    assert f"the same game as {first.ids[0][:8]}" in warning


def test_a_log_that_was_cut_and_then_gzipped_is_one_game_too(store):
    whole = REVOKE.read_bytes()
    cut = b"".join(whole.splitlines(keepends=True)[:8])
    first, second = (imported(store, gzip.compress(each), "log.gz").ids for each in (cut, whole))
    assert first == second == [game.id for game in store.games()]
    assert result(store.load(first[0])) == result(games_of(whole)[0])
