"""A corrected score is stored as it was said, and what follows from it is worked out."""

from itertools import accumulate, permutations

import pytest
from helpers import FIXTURES, codes, games_of, plays_of, simulated

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import DoubtedError
from hearts_events.explain.explaining import explained_report
from hearts_events.services.adjudicating import fixes
from hearts_events.services.adjudicating.deciding import seat_named, stated_score
from hearts_events.services.exports.report_page import report_page
from hearts_events.services.keeping.store import audited
from hearts_events.services.logs.games import as_game
from hearts_events.services.table import live_game
from hearts_events.services.table.score_pad import pad_data

CASES = FIXTURES / "cases" / "record"
NAMES = ["Ann", "Bob", "Cy", "Di"]
SIGNED = ["--by", "TD", "--reason", "asked to"]
ROWS = [[4, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2], [3, 5, 18, 0], [13, 6, 4, 3]]


def official(game):
    return [hand.official for hand in explained_report(game).hands]


def corrected(game, hand, points=None, totals=None, **more):
    return fixes.after_deciding(game, stated_score(game, hand, points, totals, **more))


def running(rows):
    return list(accumulate(rows, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))


def sheet(points=None, totals=None, rules="standard"):
    events = [he.GameStarted(players=NAMES)]
    for hand in range(len(points or totals)):
        row = {"points": points and points[hand], "totals": totals and totals[hand]}
        events += [he.HandDealt(), he.ScoreReported(**row)]
    return adjudicate(as_game(events, rules))


def test_a_correction_reaches_hands_that_are_imported_later(store, saved, cli):
    (game,) = store.import_file(saved((CASES / "night-4.csv").read_text(), "night.csv"))
    assert cli("correct", game, "--hand", 2, "--points", "4 2 13 7", *SIGNED).exit_code == 0
    assert store.import_file(saved((CASES / "night-6.csv").read_text(), "night.csv")) == [game]
    rows = official(audited(store, game))
    assert (rows[1], rows[4], rows[5]) == ([4, 2, 13, 7], [5, 4, 13, 4], [3, 16, 2, 5])


def test_withdrawing_the_first_of_two_corrections_leaves_the_second(store, cli):
    (game,) = store.import_file(CASES / "two-slips.csv")
    first = len(store.load(game).events)
    cli("correct", game, "--hand", 2, "--points", "0 18 5 3", *SIGNED)
    cli("correct", game, "--hand", 5, "--points", "3 0 3 20", *SIGNED)
    cli("withdraw", game, first, *SIGNED)
    report = he.audit(store.load(game))
    assert [(found.code, found.hand) for found in report.findings] == [("impossible-score", 2)]
    assert report.hands[4].official == [3, 0, 3, 20]


def test_a_name_wins_over_a_seats_number(store, cli):
    (game,) = store.import_file(CASES / "numbered-players.csv")
    cli("ruling", game, "--hand", 1, "--adjust", "1=5", *SIGNED)
    assert official(audited(store, game))[0] == [9, 13, 6, 3]
    assert [seat_named(["1", "2", "3", "4"], text) for text in "1240"] == [0, 1, 3, 0]
    assert [seat_named(["al", "Al", "Cy"], text) for text in ("Al", "cy", "0")] == [1, 2, 0]


def test_a_review_takes_text_for_a_name_and_an_integer_for_a_number():
    start, *events = simulated("standard,pass_cycle=hold", 1, 1)
    log = [start.model_copy(update={"players": ("1", "2", "3", "4")}), *events]
    seats = [{move.seat for move in he.review(log, seat=s, effort="quick").moves} for s in ("1", 1)]
    assert seats == [{0}, {1}]


@pytest.mark.parametrize("kept", ["points", "totals", "both"])
def test_corrections_of_different_hands_commute(kept):
    written = [ROWS[0], [0, 28, 5, 3], ROWS[2], [3, 5, 8, 0], ROWS[4]]
    start = sheet(
        written if kept != "totals" else None, running(written) if kept != "points" else None
    )
    for order in permutations([2, 3, 4]):
        game = start
        for hand in order:
            game = corrected(game, hand, ROWS[hand - 1])
        assert (official(game), game.findings) == (ROWS, [])
        assert explained_report(game).totals.reported == running(ROWS)[-1]


def test_a_mended_miscopy_survives_the_correction_of_an_earlier_hand():
    totals = running([[4, 23, 6, 3], *ROWS[1:]])
    totals[2] = [totals[2][0] + 5, *totals[2][1:]]
    game = sheet(totals=totals)
    (miscopy,) = (each for each in explained_report(game).repairs if each.kind == "miscopied-total")
    game = fixes.after_deciding(game, fixes.deciding.repair_decision(game, miscopy))
    assert (
        explained_report(game).decisions[0].summary
        == "Ann's total after hand 3 changes from 26 to 21"
    )
    assert official(corrected(game, 1, ROWS[0])) == ROWS


def test_stating_what_is_already_so_changes_nothing():
    game = corrected(sheet(totals=running([ROWS[0], [0, 28, 5, 3], *ROWS[2:]])), 2, ROWS[1])
    for hand in range(1, 6):
        for said in ((ROWS[hand - 1], None), (None, running(ROWS)[hand - 1])):
            assert corrected(game, hand, *said).record.events == game.record.events


def test_totals_that_were_right_all_along_stay():
    game = sheet([ROWS[0], [0, 8, 5, 3], *ROWS[2:]], running(ROWS))
    assert corrected(game, 2, ROWS[1]).findings == []


def test_totals_that_were_added_to_a_wrong_total_follow_it():
    game = sheet(ROWS, running([ROWS[0], [0, 28, 5, 3], *ROWS[2:]]))
    (problem,) = fixes.problems(explained_report(game))
    after = fixes.after_deciding(game, next(fixes.fixes(game, problem)).fields)
    assert (after.findings, explained_report(after).totals.reported) == ([], running(ROWS)[-1])


def test_a_second_try_at_an_unreadable_row_moves_no_total():
    text = "Ann,Bob,Cy,Di\n4,13,6,3\n4,3l,11,6\n21,33,16,8\n24,38,34,8\n"
    game = corrected(adjudicate(games_of(text)[0]), 2, [18, 0, 5, 3])
    assert official(corrected(game, 2, ROWS[1])) == ROWS[:4]


def test_a_total_that_no_longer_lands_exactly_does_not_jump():
    # Ann's 25 and 25 made exactly 50, which went back to 0.
    totals = [[25, 1, 0, 0], [0, 2, 0, 0], [3, 15, 6, 4]]
    game = corrected(sheet(totals=totals, rules="standard,exact_totals=50:0"), 1, [24, 2, 0, 0])
    assert official(game) == [[24, 2, 0, 0], [25, 1, 0, 0], [3, 13, 6, 4]]
    assert (explained_report(game).totals.reported, game.findings) == ([52, 16, 6, 4], [])


def test_a_teams_row_moves_the_totals_of_a_sheet_kept_by_seat():
    game = corrected(sheet(totals=running(ROWS[:3]), rules="standard,teams=opposite"), 2, [6, 20])
    assert [hand.teams.official for hand in explained_report(game).hands] == [
        [10, 16],
        [6, 20],
        [22, 4],
    ]


def test_an_audit_that_is_resumed_agrees_with_a_fresh_one():
    start, *events = simulated("standard", 3, 5)
    game = adjudicate(as_game([start, *events[:20]]))
    game = corrected(game, 1, [13, 13, 0, 0], stands=True)
    for at in range(20, len(events), 7):
        game = adjudicate(game.record.game.extended(events[at : at + 7]), game)
        assert explained_report(game) == explained_report(adjudicate(game.record.game))
    assert official(game)[0] == [13, 13, 0, 0]


def test_an_impossible_row_is_doubted_on_every_route(store, cli):
    (game,) = store.import_file(CASES / "night-4.csv")
    arguments = ["correct", game, "--hand", 1, "--points", "25 0 11 0", *SIGNED]
    assert "add up to 36, not 26; to store it even so, add --anyway" in cli(*arguments).stderr
    with pytest.raises(DoubtedError, match="add up to 36"):
        store.append(game, [he.ScoreCorrected(hand=1, points=(25, 0, 11, 0), by="A", reason="B")])
    with pytest.raises(DoubtedError, match="add up to 36"):
        live_game.score(audited(store, game), [25, 0, 11, 0], 1, False)
    assert cli(*arguments, "--anyway").exit_code == 0
    assert official(audited(store, game))[0] == [25, 0, 11, 0]


def test_a_total_that_follows_from_a_correction_cannot_be_replaced_unseen(store, cli):
    (game,) = store.import_file(CASES / "night-4.csv")
    cli("correct", game, "--hand", 2, "--points", "4 2 13 7", *SIGNED)
    row = '6={"type": "score_reported", "totals": [10, 28, 25, 15]}'
    assert "follows from the correction" in cli("correct", game, "--replace", row, *SIGNED).stderr


@pytest.fixture
def tapped(store):
    """A game on the pad whose one hand was scored by its cards, and a way to tap."""
    game = store.new(NAMES, "standard,pass_cycle=hold")
    store.append(game, [he.HandDealt(), *plays_of(simulated("standard,pass_cycle=hold", 1, 1))])

    def tap(action, *arguments):
        store.append(game, action(audited(store, game), *arguments))
        return audited(store, game)

    return audited(store, game), tap


def test_a_row_changed_on_the_pad_stands_whatever_happens_to_the_cards(tapped):
    before, tap = tapped
    game = tap(live_game.score, [25, 0, 1, 0], 1, False)
    assert official(game) == [[25, 0, 1, 0]] != official(before)
    assert [(found.code, found.ruled) for found in game.findings] == [("wrong-score", True)]
    assert "whatever the cards give" in report_page(game.record.game, None)
    others = plays_of(simulated("standard,pass_cycle=hold", 2, 1))
    edits = [he.Edit(op="replace", seq=seq, event=play) for seq, play in enumerate(others, 2)]
    game = fixes.after_deciding(game, {"kind": "record_corrected", "edits": edits})
    assert explained_report(game).hands[0].computed not in (None, official(before)[0])
    assert official(game) == [[25, 0, 1, 0]]


def test_an_impossible_row_for_a_hand_with_cards_is_doubted_and_stays_a_problem(tapped):
    _, tap = tapped
    with pytest.raises(DoubtedError, match="add up to 36, not 26"):
        tap(live_game.score, [25, 0, 11, 0], 1, False)
    game = tap(live_game.score, [25, 0, 11, 0], 1, True)
    assert (official(game), len(pad_data(game)["problems"])) == ([[25, 0, 11, 0]], 1)


def test_undo_takes_back_each_change_to_a_row_and_then_the_last_card(tapped):
    before, tap = tapped
    tap(live_game.score, [25, 0, 1, 0], 1, False)
    tap(live_game.score, [24, 0, 2, 0], 1, False)
    assert official(tap(live_game.undo)) == [[25, 0, 1, 0]]
    game = tap(live_game.undo)
    assert (official(game), codes(explained_report(game))) == (official(before), [])
    assert len(tap(live_game.undo).entries[0].log.plays) == 51


def test_the_pad_does_not_change_a_row_that_a_ruling_has_set(store, cli):
    (game,) = store.import_file(CASES / "night-4.csv")
    cli("ruling", game, "--hand", 1, "--void", *SIGNED)
    with pytest.raises(he.RefusedError, match="withdraw that ruling"):
        live_game.score(audited(store, game), ROWS[1], 1, False)


def test_a_row_typed_for_a_hand_that_is_already_there_is_refused():
    with pytest.raises(he.RefusedError, match="hand 1 is already there"):
        live_game.score(sheet(ROWS[:1]), ROWS[0], None, True, typed_for=1)


def test_the_pad_offers_each_row_the_moon_of_its_own_totals():
    # At 80 for Bob, adding 26 would end the game with Ann behind Cy, so her moon is subtracted.
    rows = [[0, 20, 0, 6], [13, 13, 0, 0], [13, 13, 0, 0], [13, 13, 0, 0], [5, 21, 0, 0]]
    data = pad_data(sheet(rows, rules="standard,moon=safety"))
    assert (data["rows"][0]["moons"][0], data["moons"][0]) == ([(0, 26, 26, 26)], [(-26, 0, 0, 0)])


def test_a_correction_that_is_withdrawn_leaves_an_earlier_ruling_as_it_was():
    """The ruling's finding is one that an earlier release made and this one does not."""
    signed = {"by": "TD", "reason": "asked to"}
    ruling = he.RulingMade(action="void", finding="impossible-score:2:-", hand=1, **signed)
    game = sheet(ROWS[:2]).record.game.extended([ruling])
    correction = he.ScoreCorrected(hand=3, points=ROWS[2], **signed)
    withdrawal = he.DecisionWithdrawn(seq=len(game.events), **signed)
    assert official(adjudicate(game.extended([correction, withdrawal]))) == [[0] * 4, ROWS[1]]
