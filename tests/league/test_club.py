"""The club's settings, and a season that is counted by them."""

import json
from dataclasses import replace

import pytest

import hearts_events as he
from hearts_events import permission
from hearts_events.errors import NotAllowedError
from hearts_events.league.table import spread
from hearts_events.services.league.club import Club, club_of, save_club

OURS = Club(rules={3: "black-maria"}, place_points=(6, 3, 1, 0), best_evenings=2, least_games=2)
ONE_HAND = "target=none,hands=1,ties=shared"


@pytest.fixture
def play(store, saved):
    def one_hand(day, **points):
        preset = {3: "three-player", 4: "standard", 5: "five-player"}[len(points)]
        text = (
            f"Players: {', '.join(points)}\nRules: {preset},{ONE_HAND}\nDate: 2026-03-{day:02}\n"
            f"Hand 1\nScore: {' '.join(map(str, points.values()))}"
        )
        return store.import_file(saved(text, f"{len(store.games())}.hearts"))[0]

    return one_hand


@pytest.fixture
def season(store, play):
    """By 6/3/1/0, Ann's evenings are worth 6, 3 + 1 and 0, and Bob's 3, 6 + 6 and 1."""
    save_club(store, OURS)
    return [
        play(5, Ann=1, Bob=2, Cy=3, Di=20),
        play(12, Ann=2, Bob=1, Cy=3, Di=20),
        play(12, Ann=3, Bob=1, Cy=2, Di=20),
        play(19, Ann=20, Bob=3, Cy=2, Eve=1),
    ]


def table(cli, *options):
    players = json.loads(cli("standings", "--json", *options).stdout)["players"]
    return [(each["rank"], each["name"], each["league_points"]) for each in players]


def test_the_best_evenings_count_and_a_rank_needs_enough_games(season, cli):
    assert table(cli) == [
        (1, "Bob", 15),
        (2, "Ann", 10),
        (3, "Cy", 7),
        (4, "Di", 0),
        (None, "Eve", 6),
    ]
    assert table(cli, "--best-evenings", 0, "--least-games", 0)[:4] == [
        (1, "Bob", 16),
        (2, "Ann", 10),
        (3, "Cy", 8),
        (4, "Eve", 6),
    ]
    assert cli("standings", "--csv").stdout.splitlines()[-1].startswith(",Eve,1,1,6,")


def test_a_preview_counts_as_the_club_does(season, cli):
    def preview(game):
        signed = "--by", "TD", "--reason", "Agreed", "--dry-run"
        return cli("ruling", game, "--hand", 1, "--adjust", "Bob=30", *signed).stdout

    assert "Bob goes from 15 to 13 league points" in preview(season[0])
    assert "Bob goes" not in preview(season[3])  # It is not one of his best two.


def test_the_printed_page_leads_with_rank_points_and_games(season, cli, tmp_path):
    cli("standings", "--out", page := tmp_path / "page.html")
    lead, details = page.read_text(encoding="utf-8").split("<h2>Details</h2>")
    assert "<td>1</td><td class=name>Bob</td><td>15</td><td>4</td>" in lead
    assert "best 2 evenings count" in lead
    assert ("Rating" in lead, "Rating" in details) == (False, True)


@pytest.mark.parametrize(
    ("points", "sides", "expected"),
    [
        ((4, 2, 1, 0), 2, [4, 0]),
        ((4, 2, 1, 0), 3, [4, 1.5, 0]),
        ((4, 2, 1, 0), 4, [4, 2, 1, 0]),
        ((4, 2, 1, 0), 5, [4, 2.5, 1.5, 0.75, 0]),
        ((4, 2, 1, 0), 6, [4, 2.8, 1.8, 1.2, 0.6, 0]),
        ((3, 1), 4, [3, 1, 0, 0]),
        ((4, 2, 1, 0, 0), 5, [4, 2, 1, 0, 0]),
    ],
)
def test_place_points_are_spread_along_the_list(points, sides, expected):
    assert spread(points, sides) == pytest.approx(expected)


def test_sizes_of_table_are_kept_apart_and_a_tie_is_broken_against_each_field(play, cli):
    play(5, Ann=3, Bob=4, Cy=5, Di=14)  # Ann is 3.5 under the average: 0.80 deviations.
    play(5, Eve=4, Flo=10, Gus=12)  # Eve takes more than Ann, but is 1.37 deviations under.
    assert table(cli) == [
        (1, "Eve", 4),
        (2, "Ann", 4),
        (3, "Bob", 2),
        (4, "Flo", 1.5),
        (5, "Cy", 1),
        (6, "Gus", 0),  # 0.98 deviations over, and Di 1.71.
        (7, "Di", 0),
    ]
    averages = json.loads(cli("standings", "--json").stdout)["averages"]
    assert [len(kind["players"]) for kind in averages] == [4, 3]


@pytest.mark.parametrize("file", ["copy.db", "all.jsonl", "all.zip"])
def test_the_settings_go_with_the_store(season, store, cli, tmp_path, file):
    path, other = tmp_path / file, he.Store(tmp_path / "other.db")
    cli("backup", path) if file == "copy.db" else cli("export", "--all", "--out", path)
    assert "settings are now those of" in cli("import", path, "--db", other.path).stderr
    assert club_of(other) == OURS
    assert table(cli, "--db", other.path) == table(cli)
    assert "settings" not in cli("import", path, "--db", other.path).stderr
    save_club(other, own := replace(OURS, least_games=9))
    assert "those of this store are kept" in cli("import", path, "--db", other.path).stderr
    assert club_of(other) == own


def test_a_damaged_line_of_settings_stores_nothing(season, cli, saved, tmp_path):
    text = cli("export", "--all").stdout.replace('"least_games": 2', '"least_games": -2')
    result = cli("import", saved(text, "all.jsonl"), "--db", tmp_path / "other.db")
    assert (result.exit_code, (tmp_path / "other.db").exists()) == (2, False)
    assert "cannot be below 0" in result.output


def test_the_command_changes_only_what_it_is_given(store, cli):
    assert club_of(store).rules_for(5) == "five-player"
    cli("club", "--rules", "black-maria", "--place-points", "6/3/1/0", "--best-evenings", 2)
    assert "A table of 3: Black Maria" in cli("club", "--least-games", 2).stdout
    assert cli("club", "--place-points", "lots").exit_code == 2
    assert club_of(store) == OURS
    assert json.loads(cli("club", "--reset", "--json").stdout)["rules"]["3"] == "three-player"


def test_rules_must_fit_their_table():
    with pytest.raises(he.RulesError, match="for 4 players"):
        Club(rules={3: "standard"})
    with pytest.raises(he.RefusedError, match="2 to 6 players, not 7"):
        Club().rules_for(7)


@pytest.mark.parametrize("kind", ["viewer", "scorer"])
def test_only_the_director_changes_them(store, kind):
    with permission.calling_as(lambda: permission.Caller(kind)), pytest.raises(NotAllowedError):
        save_club(store, OURS)
    assert club_of(store) == Club()


def test_an_unfinished_game_does_not_count_towards_a_rank(season, store, cli):
    game = store.new(["Eve", "Ann", "Bob", "Cy"], "standard")
    store.append(game, [he.HandDealt(), he.ScoreReported(points=(1, 2, 3, 20))])
    assert table(cli)[-1] == (None, "Eve", 6)
    store.append(game, [he.RulingMade(action="end", by="TD", reason="Closing time")])
    assert table(cli)[:3] == [(1, "Bob", 15), (2, "Eve", 12), (3, "Ann", 10)]
