import json

import pytest
from helpers import FIXTURES, REVOKE


def lines(*plays):
    return "\n".join(json.dumps({"type": "card_played", "seat": s, "card": c}) for s, c in plays)


def test_audit_prints_the_place_and_a_score_table(cli):
    result = cli("audit", REVOKE)
    assert result.exit_code == 1
    assert f"{REVOKE}:18: revoke: hand 1, trick 6: North played Q♠" in result.stdout
    assert ["Total", "-5", "3", "51", "15"] in [line.split() for line in result.stdout.splitlines()]


def test_suits_are_coloured_on_a_terminal(cli, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[31m6♦" in cli("audit", REVOKE).stdout


def test_partial_passes_unless_completeness_is_required(cli):
    log = "Players: A, B, C, D\nScore: 0 13 5 8"
    assert "partial" in cli("audit", "-", stdin=log).stdout
    assert cli("audit", "-", stdin=log).exit_code == 0
    assert cli("audit", "-", "--require-complete", stdin=log).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["audit", "nowhere.jsonl"], "check the path"),
        (["audit", FIXTURES.parent / "tests" / "compatibility" / "pins.json"], "--format"),
        (["audit", REVOKE, "--format", "bridge"], "use one of"),
        (["audit", REVOKE, "--rules", "standrad"], "did you mean standard"),
        (["audit", REVOKE, "--rules", "two-player"], "is for 2 players"),
        (["audit", REVOKE, "--rules", "missing.toml"], "missing.toml cannot be read"),
        (["show", "abc123"], "see `games`"),
        (["replay", REVOKE, "--hand", 9], "has 4 hands"),
    ],
)
def test_errors_are_one_line_that_says_what_to_do(cli, arguments, advice):
    result = cli(*arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert advice in result.stderr


def test_rules_from_a_file(audit_json, saved):
    rules = saved('preset = "standard+jd"\ntarget = 50\nmoon = "add"', "club.toml")
    (game,) = audit_json(REVOKE, "--rules", rules)["games"]
    assert game["rules_name"] == "standard+jd,moon=add,target=50"


def test_append_stores_an_illegal_play_and_strict_refuses_it(cli, store):
    game = cli("new", "A", "B", "C", "D", "--rules", "standard").stdout.strip()
    cli("append", game, stdin='{"type": "hand_dealt"}')
    assert cli("append", game, "--strict", stdin=lines((0, "5D"))).exit_code == 2
    assert len(store.load(game).events) == 2
    stored = cli("append", game, "--expect", 2, stdin=lines((0, "5D")))
    assert (stored.exit_code, len(store.load(game).events)) == (0, 3)
    assert "wrong-opening" in stored.stdout


def test_strict_takes_a_legal_card_that_proves_an_earlier_revoke(cli):
    game = cli("new", "--players", "A,B,C,D").stdout.strip()
    trick = lines((0, "2C"), (1, "5D"), (2, "AC"), (3, "3C"), (2, "KC"), (3, "4C"), (0, "5C"))
    assert cli("append", game, "--strict", stdin=trick).exit_code == 0
    proof = cli("append", game, "--strict", stdin=lines((1, "9C")))
    assert (proof.exit_code, "revoke: hand 1, trick 1: B" in proof.stdout) == (0, True)


def test_the_list_does_not_take_a_disputed_sheets_winner_for_certain(cli):
    cli("import", FIXTURES / "demo" / "1-clean.hearts")
    assert "as written" not in cli("games").stdout
    cli("import", FIXTURES / "demo" / "3-disputed-sheet.csv")
    assert "West, as written" in cli("games").stdout


def test_import_list_show_and_replay(cli):
    game = json.loads(cli("import", REVOKE, "--json").stdout)["games"][0]["id"]
    assert game[:8] in cli("games").stdout
    assert json.loads(cli("show", game[:8], "--json").stdout)["games"][0]["winners"] == [0]
    state = json.loads(cli("replay", game, "--hand", 1, "--trick", 1, "--seat", 1, "--json").stdout)
    assert (state["to_move"], state["hidden"], state["hands"][0]) == (0, [12, 0, 12, 12], [])
    assert "North plays Q♠" in cli("replay", REVOKE, "--step", 29).stdout


def test_simulate_is_seeded_and_legal(cli):
    first, again, other = (cli("simulate", "--seed", n, "--games", 2).stdout for n in (1, 1, 2))
    assert first == again != other
    assert "2 clean" in cli("audit", "-", stdin=first).stdout


def test_reference_commands(cli):
    assert json.loads(cli("rules", "standard+spot", "--json").stdout)["moon_points"] == 150
    assert "black-maria" in cli("rules").stdout
    assert "openspiel" in cli("formats").stdout
