import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from helpers import REVOKE, any_rules, codes, seeds, seqs_of, simulated, small_game
from hypothesis import given
from hypothesis import strategies as st

import hearts_events as he
from hearts_events.auditing.admission import admit
from hearts_events.auditing.passes import adjudicate
from hearts_events.events.game import chain
from hearts_events.services.logs.games import as_game

SIGNED = {"by": "TD", "reason": "asked to"}


@pytest.fixture
def game(store):
    return store.import_file(REVOKE)[0]


@pytest.fixture
def decide(cli, game, store):
    def run(command, *arguments):
        result = cli(command, game[:8], *arguments, "--by", "TD", "--reason", "asked to")
        assert result.exit_code == 0, result.stderr
        return he.audit(store.load(game))

    return run


def test_the_revoke_penalty_and_its_settings(decide):
    report = decide("ruling", "--finding", "revoke:29:0", "--revoke-penalty")
    first = report.hands[0]
    assert (first.official, first.computed, first.basis) == (
        [26, 0, 0, 0],
        [-4, 2, 14, 4],
        "ruling",
    )
    assert (report.findings[0].ruled, codes(report), report.finished) == (True, ["revoke"], False)
    report = decide("ruling", "--hand", 1, "--revoke-penalty", "--penalty", 13, "--others", -1)
    assert report.hands[0].official == [13, -1, -1, -1]


@pytest.mark.parametrize(
    ("first", "second", "official"),
    [
        ({}, {}, [0, 2, 2, 0]),
        ({"penalty": 10}, {"penalty": 5, "others": -1}, [-1, 10, 5, -1]),
        ({"penalty": 10, "others": -1}, {}, [0, 10, 2, 0]),
    ],
)
def test_two_seats_that_revoke_in_one_hand_both_pay(store, tmp_path, first, second, official):
    log = tmp_path / "game.hearts"
    # The only points in this deck are two hearts.
    text = small_game("2C 2H / 3C 2D / 4C 3D / 5C 3H", "A: 2C 2D 3D 5C; D: 3H 2H 3C 4C")
    log.write_text(text)
    (game,) = store.import_file(log)
    revokes = he.audit(store.load(game)).findings
    assert [(found.code, found.seat) for found in revokes] == [("revoke", 1), ("revoke", 2)]
    for found, settings in zip(revokes, (first, second), strict=True):
        ruling = he.RulingMade(action="revoke_penalty", finding=found.key, **settings, **SIGNED)
        report = store.append(game, [ruling]).after
    assert report.hands[0].official == official
    assert [decision.status for decision in report.decisions] == ["active", "active"]


def test_hands_after_a_newly_earlier_end_are_kept_but_not_counted(decide):
    report = decide("ruling", "--hand", 2, "--adjust", "East=50", "--adjust", "0=1")
    assert [hand.counted for hand in report.hands] == [True, True, False, False]
    assert (report.totals.official, report.winners, codes(report)) == (
        [1, 53, 32, -3],
        [3],
        ["revoke"],
    )


def test_a_void_hand_says_whether_the_pass_moves_on(decide):
    report = decide("ruling", "--hand", 1, "--void", "--pass-moves-on")
    assert (report.totals.official, codes(report)) == ([-1, 1, 37, 11], ["revoke"])
    assert "wrong-pass-direction" in codes(
        decide("ruling", "--hand", 1, "--void", "--pass-repeats")
    )


def test_a_void_hand_takes_the_pass_from_the_record_by_default(decide):
    assert codes(decide("ruling", "--hand", 2, "--void")) == ["revoke"]


def test_a_correction_makes_a_ruling_stale_and_its_withdrawal_revives_it(decide):
    decide("ruling", "--finding", "revoke:29:0", "--revoke-penalty")
    report = decide("correct", "--replace", "29=9D", "--replace", "32=QS")
    assert [decision.status for decision in report.decisions] == ["stale", "active"]
    assert report.hands[0].basis == "cards"
    report = decide("withdraw", 231)
    assert [decision.status for decision in report.decisions] == ["active", "withdrawn", "active"]
    assert decide("withdraw", 232).decisions[1].status == "active"


def test_an_inserted_event_has_an_address(decide):
    report = decide("correct", "--strike", 29, "--insert", "28=North:QS")
    assert [(found.key, found.seq) for found in report.findings] == [("revoke:230.0:0", 230)]
    assert decide("correct", "--strike", "230.0").hands[0].computed is None


def test_a_ruling_changes_a_later_safety_shoot(store, saved):
    seed = next(s for s in range(99) if sum(simulated("standard", s, 2)[-1].points) == 78)
    events = simulated("standard", seed, 2)
    shooter = events[-1].points.index(0)
    adjust = [60, 60, 60, 60]
    adjust[shooter], adjust[(shooter + 1) % 4], adjust[(shooter + 2) % 4] = 70, 0, 74
    ruling = he.RulingMade(action="adjust", hand=1, adjust=adjust, **SIGNED)
    report = he.audit([*events, ruling])
    assert report.hands[1].official == [-26 * (seat == shooter) for seat in range(4)]
    assert report.findings == []


def test_rules_scores_and_archiving(decide, store, cli, game):
    assert decide("correct", "--rules", "target=100").rules_name == "standard+jd"
    assert decide("correct", "--hand", 2, "--points", "5 0 18 -7").totals.reported == [
        -4,
        2,
        51,
        15,
    ]
    assert decide("archive").archived
    assert (store.games(), len(store.games(archived=True))) == ([], 1)
    assert len(json.loads(cli("history", game, "--json").stdout)["decisions"]) == 3
    before = json.loads(cli("show", game, "--as-of", 229, "--json").stdout)["games"][0]
    assert (before["decisions"], before["rules"]["target"]) == ([], 50)


@pytest.mark.parametrize(
    "arguments",
    [
        ["ruling", "--hand", 9, "--void"],
        ["ruling", "--hand", 1, "--adjust", "7=1"],
        ["ruling", "--hand", 2, "--revoke-penalty"],
        ["ruling", "--finding", "revoke:30:0", "--stand"],
        ["correct", "--strike", 999],
        ["correct", "--strike", 0],
        ["correct", "--replace", "29=Nobody:2C"],
        ["correct", "--rules", "two-player"],
        ["withdraw", 5],
    ],
)
def test_a_decision_that_names_nothing_real_stores_nothing(cli, store, game, arguments):
    result = cli(arguments[0], game, *arguments[1:], "--by", "TD", "--reason", "x")
    assert (result.exit_code, len(store.load(game).events)) == (2, 230)


def test_a_dry_run_shows_the_change_and_stores_nothing(cli, store, game):
    result = cli(
        "ruling", game, "--hand", 1, "--adjust", "0=9", "--by", "T", "--reason", "x", "--dry-run"
    )
    assert "East now wins, not North" in result.stdout
    assert len(store.load(game).events) == 230


@given(any_rules, seeds, st.data())
def test_a_withdrawn_decision_leaves_everything_as_it_was(rules, seed, data):
    game = as_game(simulated(rules, seed, 3))
    seats, events = len(game.players), game.events
    hand = st.sampled_from(seqs_of(events, he.HandDealt))
    seq = st.integers(1, len(events) - 1)
    edit = st.builds(he.Edit, op=st.just("strike"), seq=seq) | st.builds(
        he.Edit,
        op=st.sampled_from(["replace", "insert"]),
        seq=seq,
        event=st.sampled_from(events[1:]),
    )
    decision = data.draw(
        st.one_of(
            st.lists(edit, min_size=1, max_size=3).map(
                lambda e: he.RecordCorrected(edits=e, **SIGNED)
            ),
            hand.map(lambda h: he.RulingMade(action="void", hand=h, **SIGNED)),
            hand.map(
                lambda h: he.RulingMade(action="adjust", hand=h, adjust=[99] * seats, **SIGNED)
            ),
            hand.map(lambda h: he.RulingMade(action="revoke_penalty", hand=h, seat=1, **SIGNED)),
            st.just(he.RulesCorrected(rules="QS=2,target=7", **SIGNED)),
            st.just(he.GameArchived(**SIGNED)),
        )
    )
    decisions = [decision, he.DecisionWithdrawn(seq=len(events), **SIGNED)]
    undone = game.extended(admit(adjudicate(game), decisions, datetime.now(UTC)))
    assert undone.events[: len(events)] == events
    assert he.audit(undone).model_copy(update={"decisions": []}) == he.audit(game)


def test_export_and_import_carry_decisions_whole(decide, cli, store, game, tmp_path):
    decide("correct", "--rules", "target=40", "--strike", 29, "--insert", "28=North:QS")
    report = decide("ruling", "--hand", 1, "--revoke-penalty")
    other = he.Store(tmp_path / "other.db")
    exported = cli("export", game).stdout
    assert "[seq 232]" in cli("import", "-", "--db", other.path, stdin=exported).stdout
    assert other.head(game) == store.head(game)
    assert he.audit(other.load(game)).decisions == report.decisions


def behind_its_back(store, *statements):
    with closing(sqlite3.connect(store.path)) as db, db:
        for (name,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            db.execute(f"DROP TRIGGER {name}")
        return [db.execute(*statement).fetchall() for statement in statements]


@pytest.mark.parametrize(
    "statements",
    [
        ["UPDATE events SET body = replace(body, 'QS', '9D') WHERE seq = 29"],
        ["DELETE FROM events WHERE seq = 29"],
        [
            "UPDATE events SET seq = -seq WHERE seq IN (29, 30)",
            "UPDATE events SET seq = 59 + seq WHERE seq < 0",
        ],
    ],
)
def test_verify_names_the_game_and_the_event(cli, store, game, statements):
    behind_its_back(store, *([statement] for statement in statements))
    result = cli("verify")
    assert (result.exit_code, f"game {game}, event 29" in result.stdout) == (1, True)


@pytest.mark.parametrize("forgery", ["shortened", "recomputed"])
def test_only_the_head_exposes_a_thorough_forgery(cli, store, game, decide, forgery):
    head = store.head(game)
    decide("archive")
    assert cli("verify", "--head", head).exit_code == 0
    (rows,) = behind_its_back(store, ["SELECT body FROM events ORDER BY seq"])
    bodies = [body.replace("North", "Nobody") for (body,) in rows]
    update = "UPDATE events SET body = ?, hash = ? WHERE seq = ?"
    rewrites = [
        (update, (b, h, n)) for n, (b, h) in enumerate(zip(bodies, chain(bodies), strict=True))
    ]
    cut = [["DELETE FROM events WHERE seq > 200"], ["DELETE FROM games"]]
    behind_its_back(store, *(cut if forgery == "shortened" else rewrites))
    behind_its_back(store, ["DELETE FROM heads"])
    assert (cli("verify").exit_code, cli("verify", "--head", head).exit_code) == (0, 1)
