"""Ending a game early, and a seat that changes hands."""

import json
import time
from contextlib import nullcontext
from datetime import date, timedelta
from functools import partial

import pytest
from helpers import REVOKE, audit_text, codes, plays_of, simulated

import hearts_events as he
from hearts_events import permission
from hearts_events.auditing.correct.seating import Seating
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.report.reporting import report_of
from hearts_events.engine.review.results import Move
from hearts_events.errors import NotAllowedError
from hearts_events.services.adjudicating.ending import end_after_this_hand, end_now
from hearts_events.services.adjudicating.substituting import seated_now, substitute
from hearts_events.services.evening.calls import hands_called
from hearts_events.services.evening.closing import allow_for_late_taps
from hearts_events.services.evening.seating import draw_tables
from hearts_events.services.keeping.appending import append_once
from hearts_events.services.keeping.store import audited, length_of
from hearts_events.services.table.live_game import events_for
from hearts_events.services.table.score_pad import pad_data
from hearts_events.views.replay.frames import hand_frames
from hearts_events.views.replay.review import ReviewSoFar, review_data, summary_rows

NAMES = ["Ann", "Bob", "Cy", "Di"]
SIGNED = {"by": "TD", "reason": "agreed"}
UNDO, END = {"kind": "undo"}, {"kind": "end_reported"}


def row(*points, **more):
    return {"kind": "score", "points": points, **more}


class Pad:
    def __init__(self, store, rules="standard"):
        self.store, self.id = store, store.new(NAMES, rules)

    @property
    def length(self):
        return length_of(self.store, self.id)

    def tap(self, tap, seen=None):
        """As the table's scorer."""
        with permission.calling_as(lambda: permission.Caller("scorer", "table", self.id)):
            make = partial(events_for, tap)
            return append_once(self.store, self.id, seen or self.length, make).length

    def report(self):
        """From the events alone, as after a restart. The audit that was kept must agree."""
        fresh = report_of(adjudicate(self.store.load(self.id)))
        assert report_of(audited(self.store, self.id)) == fresh
        return fresh

    def result(self):
        report = self.report()
        return report.winners, report.totals.official, report.verdict


@pytest.fixture
def pad(store):
    """The totals are 5, 6, 15 and 26."""
    pad = Pad(store)
    pad.tap(row(1, 2, 10, 13))
    pad.tap(row(4, 4, 5, 13))
    return pad


def test_the_leader_wins_and_withdrawing_takes_it_back(pad, decide):
    before = pad.result()
    decide("ruling", pad.id, "--end")
    assert pad.result() == ([0], [5, 6, 15, 26], before[2])
    (ruling,) = pad.report().decisions
    assert (ruling.summary, ruling.status) == ("The game ends after hand 2", "active")
    decide("withdraw", pad.id, ruling.seq)
    assert pad.result() == before


@pytest.mark.parametrize(
    ("rules", "points", "winners"),
    [("standard", (3, 3, 7, 13), [0, 1]), ("standard,teams=opposite", (0, 4, 17, 5), [1, 3])],
)
def test_ties_and_teams_share_the_win(store, rules, points, winners):
    pad = Pad(store, rules)
    pad.tap(row(*points))
    end_now(store, pad.id, "TD")
    assert (pad.report().winners, codes(pad.report())) == (winners, [])


def test_a_half_played_hand_does_not_count(pad, store):
    whole = pad.report().unchecked
    pad.tap({"kind": "card", "card": "2C", "seat": 0})
    end_now(store, pad.id, "TD")
    report = pad.report()
    assert (report.winners, report.findings, report.unchecked) == ([0], [], whole)
    assert [hand.counted for hand in report.hands] == [True, True, False]
    for tap in (row(26, 0, 26, 26), {"kind": "card", "card": "3C", "seat": 1}):
        with pytest.raises(he.RefusedError, match="ended after hand 2"):
            pad.tap(tap)


def test_a_game_with_no_hand_cannot_be_won(store):
    with pytest.raises(he.RefusedError, match="no hand is finished"):
        end_now(store, Pad(store).id, "TD")


def test_the_end_settles_a_log_that_stops_early_and_outlasts_a_longer_one(store, saved, decide):
    text = "Players: Ann, Bob, Cy, Di\nRules: standard\nHand 1\nScore: 1 2 10 13\n"
    (stopped,) = store.import_file(saved(f"{text}Winner: Ann\n".replace("Di", "Dee"), "a.hearts"))
    assert codes(he.audit(store.load(stopped))) == ["ended-early"]
    (growing,) = store.import_file(saved(text, "b.hearts"))
    for game in (stopped, growing):
        decide("ruling", game, "--end")
    store.import_file(saved(f"{text}Hand 2\nScore: 20 2 2 2\n", "b.hearts"))
    for game in (stopped, growing):
        report = he.audit(store.load(game))
        assert (report.winners, report.totals.official, codes(report)) == ([0], [1, 2, 10, 13], [])


def test_a_scorer_ends_the_game_once_and_can_undo_it(pad, store):
    seen = pad.length
    assert pad.tap(END, seen) == pad.tap(END, seen) == seen + 1
    assert (pad.report().winners, codes(pad.report())) == ([0], [])
    assert pad_data(audited(store, pad.id))["undo"] == "the end of the game"
    pad.tap(UNDO)
    assert (pad.report().finished, len(pad.report().hands)) == (False, 2)


def test_a_scorer_cannot_drop_hands_or_take_back_the_director_s_end(pad, store):
    end_after_this_hand(store, pad.id, "TD")
    scorer = {"by": "Scorekeeper", "reason": "x"}
    for event in (
        he.RulingMade(action="end", last_hand=1, **scorer),
        he.DecisionWithdrawn(seq=pad.length - 1, **scorer),
        he.PlayerSubstituted(seat=0, from_hand=3, player="Eve", **scorer),
    ):
        as_scorer = permission.calling_as(lambda: permission.Caller("scorer", "table", pad.id))
        with as_scorer, pytest.raises(NotAllowedError):
            store.append(pad.id, [event])


def test_the_last_hand_ends_the_game_however_its_row_arrives(pad, store):
    seen, late = pad.length, row(20, 0, 3, 3, typedFor=3)
    for _ in range(2):
        end_after_this_hand(store, pad.id, "TD")
    substitute(store, pad.id, "Di", "Eve", 3, "TD")
    store.append(pad.id, [he.RulingMade(action="adjust", hand=1, adjust=(0, 1, 0, 0), **SIGNED)])
    assert (audited(store, pad.id).record.last_hand, pad.report().finished) == (3, False)
    assert pad.tap(late, seen) == pad.tap(late, seen) == pad.length == seen + 5
    assert pad.result()[:2] == ([1], [25, 7, 18, 29])
    with pytest.raises(he.RefusedError, match="ended after hand 3"):
        pad.tap(row(1, 2, 10, 13))
    pad.tap(UNDO)
    assert not pad.report().finished
    pad.tap(row(0, 20, 3, 3))
    end_after_this_hand(store, pad.id, "TD")
    end_now(store, pad.id, "TD")
    assert (pad.result()[:2], codes(pad.report())) == (([0], [5, 27, 18, 29]), [])
    assert [each.summary for each in pad.report().decisions].count(
        "The game ends after hand 3"
    ) == 1


@pytest.mark.parametrize(
    ("minutes_ago", "last"), [((-1,), 3), ((4,), 4), ((9, 4), 5), ((9, 4, -1), 5)]
)
def test_the_last_hand_is_the_one_in_play_though_the_phone_was_behind(
    pad, store, minutes_ago, last
):
    seen, now = pad.length, time.time() * 1000
    typed = [
        row(20, 0, 3, 3, typedFor=hand, seen=seen, madeAt=now - 60_000 * ago)
        for hand, ago in enumerate(minutes_ago, 3)
    ]
    end_after_this_hand(store, pad.id, "TD")
    for _ in range(2):
        with permission.calling_as(lambda: permission.Caller("scorer", "table", pad.id)):
            allow_for_late_taps(store, audited(store, pad.id), typed)
    for hand in range(3, last + 1):
        assert not pad.report().finished
        seen = pad.tap(row(20, 0, 3, 3, typedFor=hand), seen)
    assert (pad.report().winners, len(pad.report().hands), codes(pad.report())) == ([1], last, [])


def test_a_phone_moves_the_last_hand_only_so_far_and_the_director_is_then_called(pad, store):
    seen, earlier = pad.length, time.time() * 1000 - 60_000
    typed = [row(7, 6, 7, 6, seen=seen, madeAt=earlier) for _ in range(6)]
    end_after_this_hand(store, pad.id, "TD")
    for rows in (2, 4, 6):
        with permission.calling_as(lambda: permission.Caller("scorer", "table", pad.id)):
            allow_for_late_taps(store, audited(store, pad.id), typed[:rows])
    game = audited(store, pad.id)
    assert (game.record.last_hand, hands_called(store, game)) == (3 + 3, [6])


@pytest.mark.parametrize(("cards", "last"), [(51, 3), (52, 4), (60, 4)])
def test_cards_tapped_before_the_call_tell_the_last_hand_too(pad, store, cards, last):
    waiting = {"kind": "card", "seen": pad.length, "madeAt": time.time() * 1000 - 60_000}
    plays = plays_of(simulated("standard", 1, 2))[:cards]
    taps = [waiting | {"card": play.card, "seat": play.seat} for play in plays]
    end_after_this_hand(store, pad.id, "TD")
    allow_for_late_taps(store, audited(store, pad.id), taps)
    seen = waiting["seen"]
    for tap in taps:
        seen = pad.tap(tap, seen)
    assert (audited(store, pad.id).record.last_hand, pad.report().finished) == (last, False)


@pytest.mark.parametrize("days_ago", [1, 2])
def test_a_tables_code_changes_its_result_only_until_the_next_day_is_over(pad, store, days_ago):
    day = date.today() - timedelta(days=days_ago)
    pad.id = draw_tables(store, ["Ed", "Fay", "Gus", "Hal"], day)[0].id
    pad.tap(row(1, 2, 10, 13))
    pad.tap(END)
    with pytest.raises(NotAllowedError) if days_ago > 1 else nullcontext():
        pad.tap(row(2, 1, 10, 13, hand=1))


def test_a_waiting_undo_still_undoes_what_it_showed(pad, store):
    seen = pad.tap(row(2, 1, 10, 13, hand=1))
    substitute(store, pad.id, "Di", "Eve", 3, "TD")
    pad.tap(UNDO, seen)
    assert pad.report().totals.official == [5, 6, 15, 26]


def test_a_waiting_row_does_not_follow_a_change_to_the_hands(pad, store):
    seen = pad.length
    edits = [he.Edit(op="strike", seq=seq) for seq in (3, 4)]
    store.append(pad.id, [he.RecordCorrected(edits=edits, **SIGNED)])
    with pytest.raises(he.ConflictError):
        pad.tap(row(20, 0, 3, 3), seen)


def test_the_rules_own_end_comes_first(store):
    pad = Pad(store, "standard,target=20")
    pad.tap(row(1, 2, 10, 13))
    end_after_this_hand(store, pad.id, "TD")
    pad.tap(row(1, 2, 20, 3, hand=1))
    assert (pad.report().winners, codes(pad.report())) == ([0], [])


@pytest.fixture
def shared(pad, decide):
    """Eve plays hand 3 of 3 in Ann's seat, which wins, and shoots the moon."""
    decide("correct", pad.id, "--substitute", "ann=Eve", "--hand", 3)
    pad.tap(row(0, 26, 26, 26))
    decide("ruling", pad.id, "--end")
    return pad


def season(cli, *options):
    players = json.loads(cli("standings", "--json", *options).stdout)["players"]
    fields = "games", "wins", "league_points", "hands", "points_per_hand", "moons"
    return {each["name"]: [each[field] for field in fields] for each in players}


def test_each_player_of_a_shared_seat_has_their_own_hands(shared, store, cli, tmp_path):
    assert season(cli) == {
        "Ann": [1, 1, 2.667, 2, 2.5, 0],
        "Eve": [1, 0, 1.333, 1, 0, 1],
        "Bob": [1, 0, 2, 3, 10.667, 0],
        "Cy": [1, 0, 1, 3, 13.667, 0],
        "Di": [1, 0, 0, 3, 17.333, 0],
    }
    report = shared.report()
    assert (report.players[0], [hand.players[0] for hand in report.hands]) == (
        "Ann/Eve",
        ["Ann", "Ann", "Eve"],
    )
    assert report.decisions[0].summary == "Eve takes Ann's seat from hand 3"
    assert all(shared.id[:8] in cli("games", "--player", name).stdout for name in ("Ann", "eve"))
    cli("export", "--all", "--out", tmp_path / "all.jsonl")
    cli("import", tmp_path / "all.jsonl", "--db", tmp_path / "other.db")
    assert season(cli, "--db", tmp_path / "other.db") == season(cli)


def test_the_exports_say_who_played_each_hand(shared, cli, saved):
    sheet = cli("export", shared.id, "--to", "csv").stdout
    assert [line.rpartition(",")[2] for line in sheet.splitlines()[1:]] == ["Ann", "Ann", "Eve"]
    assert cli("audit", saved(sheet, "game.csv")).exit_code == 0
    typed = cli("export", shared.id, "--to", "notation").stdout
    assert "Hand 3\nSubstitute Ann: Eve\n" in typed and "Ann/Eve" not in typed
    path = saved(typed, "game.hearts")
    (report,) = json.loads(cli("audit", path, "--json").stdout)["games"]
    assert [hand["players"][0] for hand in report["hands"]] == ["Ann", "Ann", "Eve"]
    again = he.Store(path.with_name("other.db"))
    assert again.import_file(path) == again.import_file(path)
    assert season(cli, "--db", again.path)["Eve"][3:] == [1, 0, 1]


@pytest.mark.parametrize(
    ("line", "found"),
    [("Ann: Eve", []), ("Ann: Bob", ["unreadable"]), ("Flo: Eve", ["unreadable"])],
)
def test_a_substitute_in_the_notation_needs_a_seat_of_their_own(line, found):
    text = f"Players: Ann, Bob, Cy, Di\nScore: 4 13 6 3\nSubstitute {line}\nScore: 4 13 6 3"
    report = audit_text(text)
    assert (codes(report), report.players[0]) == (found, "Ann" if found else "Ann/Eve")


def test_a_review_sums_up_each_player_of_a_shared_seat():
    seating = Seating(("Ann", "Bob"), {(2, 0): "Eve"})
    played = {"seq": 1, "address": 1, "trick": 1, "seat": 0, "kind": "play", "cards": ["QS"]}
    moves = [
        Move(**played, hand=1, loss=8, margin=1, grade="blunder"),
        Move(**played, hand=2, loss=1, margin=1, grade="good"),
    ]
    assert summary_rows(moves, seating, [0])[1:] == [
        ["Ann", "8.0", "0", "0", "1"],
        ["Eve", "1.0", "0", "0", "0"],
    ]
    review = ReviewSoFar({1: moves[:1], 2: moves[1:]})
    whole = review_data(review, seating, [2], None)["seats"]
    own = review_data(review, seating, [2], 0)["moves"][0]["summary"]
    told = [(each["player"], each["blunders"]) for each in [*whole, own]]
    assert told == [("Ann", 1), ("Eve", 0), ("Bob", 0), ("Eve", 0)]


def test_either_player_can_be_renamed(shared, cli, decide):
    decide("rename", "Eve", "Eva")
    decide("rename", "Ann", "Anna")
    assert shared.report().players[0] == "Anna/Eva"
    assert shared.report().decisions[2].summary == "Eve is now called Eva"
    assert "same name" in cli("rename", "Eva", "Bob", "--by", "TD", "--reason", "x").stderr
    decide("rename", "Eve", "Eva", "--withdraw")
    assert set(season(cli)) == {"Anna", "Eve", "Bob", "Cy", "Di"}
    decide("withdraw", shared.id, shared.report().decisions[0].seq)
    assert season(cli)["Anna"] == [1, 1, 4, 3, 1.667, 1]


def test_a_substitute_who_never_plays_is_in_no_result(pad, store, cli):
    substitute(store, pad.id, "Ann", "Eve", 3, "TD")
    game = audited(store, pad.id)
    assert list(seated_now(game)) == list(pad_data(game)["players"]) == ["Eve", *NAMES[1:]]
    assert pad_data(game)["headings"][0] == "Ann/Eve"
    end_now(store, pad.id, "TD")
    assert (pad.report().players, list(season(cli))) == (NAMES, NAMES)


def test_who_may_take_a_seat(pad, store):
    substitute(store, pad.id, "Ann", "Eve", 2, "TD")
    for old, new, hand, why in [
        ("Bob", "cy", 3, "already at the table"),
        ("Eve", "Eve", 3, "already at the table"),
        ("Bob", "Ann", 3, "has another seat"),
        ("Bob", "Eve", 1, "has another seat"),
        ("Ann", "Flo", 3, "is not one seat"),
        ("Bob", "Flo", 4, "no hand 4 yet"),
        ("Bob", "Flo", 0, "from_hand"),
    ]:
        with pytest.raises(he.RefusedError, match=why):
            substitute(store, pad.id, old, new, hand, "TD")
    substitute(store, pad.id, "Eve", "Ann", 3, "TD")
    assert seated_now(audited(store, pad.id))[0] == "Ann"


def test_what_is_said_of_a_hand_names_who_played_it(store, cli):
    (game,) = store.import_file(REVOKE)
    before = he.audit(store.load(game))
    (revoke,) = before.findings
    old = before.players[revoke.seat]
    substitute(store, game, old, "Eve", 1, "TD")
    substitute(store, game, "Eve", "Flo", 2, "TD")
    assert he.audit(store.load(game)).findings[0].message == revoke.message.replace(old, "Eve")
    for command in (["replay", "--hand", 1, "--trick", 4], ["export", "--to", "plays"]):
        said = cli(command[0], game, *command[1:]).stdout
        assert ("Eve" in said, "Eve/Flo" in said, old in said) == (True, False, False), command
    assert "Flo" not in "".join(
        state.description for state in list(he.replay(store.load(game)))[1:50]
    )
    frames = hand_frames(audited(store, game), 1)
    assert frames["seated"]["players"][revoke.seat] == "Eve"
    assert "Flo" not in str(frames) + cli("show", game, "--hand", 1).stdout.split("Hand 1")[-1]


@pytest.mark.parametrize(("mended", "carried"), [("2,1,3,20", 2), ("1,2,3,20\n0,0,13,13", 0)])
def test_a_mended_sheet_keeps_them_only_if_its_hands_keep_their_numbers(
    store, saved, mended, carried
):
    sheet = "Ann,Bob,Cy,Di\n{}\n4,4,5,13\n0,18,5,3\n17,2,5,2\n"
    (old,) = store.import_file(saved(sheet.format("1,2,3,20"), "a.csv"), rules="standard")
    substitute(store, old, "Ann", "Eve", 3, "TD")
    end_now(store, old, "TD")
    (new,) = store.import_file(saved(sheet.format(mended), "a.csv"), rules="standard")
    assert [game.id for game in store.games()] == [new] != [old]
    assert len(he.audit(store.load(new)).decisions) == carried


def strike(pad, *seqs):
    edits = [he.Edit(op="strike", seq=seq) for seq in seqs]
    return pad.store.append(pad.id, [he.RecordCorrected(edits=edits, **SIGNED)]).seq


def insert_a_hand(pad, after):
    events = he.HandDealt(), he.ScoreReported(points=(13, 13, 0, 0))
    edits = [he.Edit(op="insert", seq=after, event=event) for event in events]
    return pad.store.append(pad.id, [he.RecordCorrected(edits=edits, **SIGNED)]).seq


def first_seat(pad):
    """Who had it in each hand that counts, and what they took."""
    return [(hand.players[0], hand.official[0]) for hand in pad.report().hands if hand.counted]


@pytest.mark.parametrize("row_comes_first", [True, False])
@pytest.mark.parametrize(
    ("correct", "earlier"),
    [
        (lambda pad: strike(pad, 1, 2), [4]),
        (lambda pad: strike(pad, 3, 4), [1]),
        (lambda pad: insert_a_hand(pad, 0), [13, 1, 4]),
        (lambda pad: insert_a_hand(pad, 4), [1, 4, 13]),
    ],
)
def test_they_stay_with_their_hand_when_an_earlier_one_is_added_or_struck(
    pad, store, decide, correct, earlier, row_comes_first
):
    substitute(store, pad.id, "Ann", "Eve", 3, "TD")
    end_after_this_hand(store, pad.id, "TD")
    if row_comes_first:
        pad.tap(row(20, 0, 3, 3))
    correction = correct(pad)
    if not row_comes_first:
        assert not pad.report().finished
        pad.tap(row(20, 0, 3, 3))
    assert first_seat(pad) == [*(("Ann", points) for points in earlier), ("Eve", 20)]
    assert pad.report().finished
    ending = pad.report().decisions[1].summary
    assert ending == f"The game ends after hand 3 (now hand {len(earlier) + 1})"
    decide("withdraw", pad.id, correction)
    assert (first_seat(pad), pad.report().finished) == ([("Ann", 1), ("Ann", 4), ("Eve", 20)], True)


def test_they_stay_with_their_hand_when_an_earlier_correction_is_withdrawn(pad, store, decide):
    pad.tap(row(20, 0, 3, 3))
    correction = strike(pad, 1, 2)
    substitute(store, pad.id, "Ann", "Eve", 2, "TD")
    end_now(store, pad.id, "TD")
    decide("rename", "Eve", "Eva")
    decide("withdraw", pad.id, correction)
    assert (first_seat(pad), pad.report().finished) == ([("Ann", 1), ("Ann", 4), ("Eva", 20)], True)


def test_hands_that_are_undone_and_typed_again_keep_their_numbers(pad, store):
    substitute(store, pad.id, "Ann", "Eve", 3, "TD")
    end_after_this_hand(store, pad.id, "TD")
    for tap in (UNDO, row(5, 3, 5, 13), row(20, 0, 3, 3)):
        pad.tap(tap)
    assert (first_seat(pad), pad.report().finished) == ([("Ann", 1), ("Ann", 5), ("Eve", 20)], True)


def test_a_substitute_s_only_hand_is_struck(pad, store, decide):
    pad.tap(row(20, 0, 3, 3))
    substitute(store, pad.id, "Ann", "Flo", 3, "TD")
    substitute(store, pad.id, "Ann", "Eve", 2, "TD")
    decide("rename", "Eve", "Eva")
    strike(pad, 3, 4)
    assert first_seat(pad) == [("Ann", 1), ("Flo", 20)]


def test_a_game_stays_over_when_its_last_hand_is_struck(pad, store):
    end_now(store, pad.id, "TD")
    strike(pad, 3, 4)
    assert pad.result()[:2] == ([0], [1, 2, 10, 13])


def test_a_new_name_goes_when_its_substitute_is_withdrawn(pad, store, decide):
    substitute(store, pad.id, "Ann", "Eve", 2, "TD")
    instead = substitute(store, pad.id, "Eve", "Flo", 2, "TD").seq
    decide("rename", "Flo", "Fay")
    decide("withdraw", pad.id, instead)
    assert first_seat(pad) == [("Ann", 1), ("Eve", 4)]


def test_a_name_may_have_an_equals_sign(pad, decide):
    decide("correct", pad.id, "--rename", "Ann=E=mc2")
    decide("correct", pad.id, "--substitute", "E=mc2=x=y", "--hand", 2)
    assert first_seat(pad) == [("E=mc2", 1), ("x=y", 4)]


def test_a_mended_sheet_does_not_take_one_whose_number_is_out_of_date(store, saved, decide):
    sheet = "Ann,Bob,Cy,Di\n{}\n4,4,5,13\n0,18,5,3\n17,2,5,2\n"
    (old,) = store.import_file(saved(sheet.format("1,2,3,20"), "a.csv"), rules="standard")
    second = [hand.address for hand in he.audit(store.load(old)).hands][1:3]
    edits = [he.Edit(op="strike", seq=seq) for seq in range(*second)]
    struck = store.append(old, [he.RecordCorrected(edits=edits, **SIGNED)]).seq
    substitute(store, old, "Ann", "Eve", 3, "TD")
    decide("withdraw", old, struck)
    (new,) = store.import_file(saved(sheet.format("2,1,3,20"), "a.csv"), rules="standard")
    assert he.audit(store.load(new)).players == NAMES
