"""A store with house rules, dates, titles and renamed players. It is never remade."""

import hashlib

from helpers import FIXTURES

import hearts_events as he

FROZEN = FIXTURES / "format-1-house-rules"
LOG = FROZEN / "games.jsonl"
IDS = [
    "4d6c8ac89e9303c95ead7306fdcde869",
    "46773bc340e2c11e39ca51dd550a9fbb",
    "da421f9addf184e8586078652279f3bb",
]


def test_the_files_are_as_they_were_frozen():
    digests = {p.name: hashlib.sha256(p.read_bytes()).hexdigest()[:16] for p in FROZEN.iterdir()}
    assert digests == {"hearts.db": "c6a216bd6f7795f4", "games.jsonl": "872972cf1ca885b4"}


def test_every_event_comes_back_and_nothing_is_imported_twice(opened, cli):
    assert cli("export", *IDS).stdout == LOG.read_text(encoding="utf-8")
    assert (opened.import_file(LOG), len(opened.games()), opened.verify().ok) == (IDS, 3, True)


def test_the_rules_and_decisions_still_hold(opened):
    jumping, teams, kitty = (he.audit(opened.load(game)) for game in IDS)
    # Ana's 26, 26, 25 and 23 make exactly 100, which goes back to 50.
    assert (jumping.totals.official, jumping.finished) == ([50, 41, 32, 61], False)
    assert (jumping.title, jumping.players[1]) == ("Spring evening", "Bob")
    assert (jumping.played_on, teams.played_on) == ("2026-03-12", "2026-03-19")
    assert (teams.teams, teams.team_totals.official) == ([[0, 2], [1, 3]], [34, 44])
    assert (kitty.verdict, kitty.rules["kitty"], kitty.title) == ("clean", "first_point", None)
    assert [each.status for each in kitty.decisions] == ["withdrawn", "active"]
