"""How a reader's doubt reaches the user: exit status, message, store and other commands."""

import json
import shlex

import asking_reader
import pytest
from asking_reader import HANDS, MARK, TWO_WAYS, UNREAD, WRONG_BOTH_WAYS
from helpers import codes

import hearts_events as he


@pytest.fixture(autouse=True)
def _asking(monkeypatch):
    asking_reader.install(monkeypatch)


def test_the_option_in_the_message_can_be_pasted_and_settles_it(cli, saved):
    path = saved(UNREAD)
    asked = cli("audit", path)
    assert asked.exit_code == 2
    assert f"{path}:3: unread: it may be a score" in asked.stdout
    option = next(line[line.index("--") :] for line in asked.stdout.split("\n") if "--ign" in line)
    assert cli("audit", path, *shlex.split(option)).exit_code == 0


def test_a_finding_outranks_a_question_and_an_error_outranks_both(cli, saved):
    path = saved(UNREAD + "Score: 1 1 1 1\n")
    assert cli("audit", path).exit_code == 1
    assert cli("audit", path, "nowhere.log").exit_code == 2
    assert cli("audit", saved(UNREAD), "--require-complete").exit_code == 2


@pytest.mark.parametrize("options", [[], ["--summary"], ["--all"]])
def test_a_question_about_many_games_and_files_is_printed_once(cli, saved, options):
    paths = [saved(UNREAD * 30, name) for name in ("a.hearts", "b.hearts")]
    result = cli("audit", *paths, *options)
    assert (result.exit_code, result.output.count("it may be a score [in 60 games]")) == (2, 1)
    assert result.output.count("it may be a score") == 1


def test_the_json_summary_has_the_question(audit_json, saved):
    report = audit_json(saved(UNREAD), "--summary")
    (asked,) = report["questions"]
    assert (report["summary"]["unread_games"], asked["line"], asked["games"]) == (1, 3, 1)
    assert asked["choices"] == [{"label": f"Leave out {MARK}", "option": "ignore", "value": MARK}]


def test_following_asks_once(cli, saved):
    result = cli("audit", "-", "--follow", "--json", stdin=UNREAD * 3)
    types = [json.loads(line)["type"] for line in result.stdout.splitlines()]
    assert (result.exit_code, types) == (2, ["question", "summary"])
    assert cli("audit", "-", "--follow", stdin=UNREAD * 3).stdout.count("--ignore") == 1


def test_one_reading_blames_nobody_and_names_no_leader(cli, saved, audit_json):
    path = saved(TWO_WAYS)
    result, (game,) = cli("audit", path), audit_json(path)["games"]
    assert (result.exit_code, game["findings"], game["repairs"]) == (2, [], [])
    assert game["readings_differ"] and "lead" not in result.stdout
    assert [cli("audit", path, "--reading", n).exit_code for n in (1, 2)] == [1, 0]


def test_a_finding_of_every_reading_stands(saved):
    (game,) = he.read(saved(WRONG_BOTH_WAYS))
    assert [(f.code, f.hand) for f in he.audit(game).findings] == [("impossible-score", 3)]


@pytest.mark.parametrize(
    "command", ["import", "report", "replay", "review", "export", "standings", "infer"]
)
def test_no_command_goes_on_from_a_guess(cli, saved, store, command):
    result = cli(command, saved(TWO_WAYS))
    assert (result.exit_code, result.stdout, store.games()) == (2, "", [])
    assert "--reading 2 (It is 18)" in result.stderr
    assert cli(command, saved(TWO_WAYS), "--reading", 2).exit_code == 0


@pytest.mark.parametrize("command", ["import", "report", "replay", "export", "standings", "infer"])
def test_every_command_warns_of_what_was_not_read(cli, saved, command):
    result = cli(command, saved(UNREAD))
    assert result.exit_code == 0
    assert "was not read" in result.stderr and "--ignore" in result.output


def test_show_asks_and_explains_no_guess(cli, saved):
    assert "--reading 2" in cli("show", saved(TWO_WAYS)).stdout
    assert cli("show", saved(TWO_WAYS), "--hand", 2).exit_code == 2


def test_a_guess_is_not_stored_by_the_api_or_while_following(cli, saved, store):
    with pytest.raises(he.FormatError, match="--reading 2"):
        store.import_file(saved(TWO_WAYS))
    result = cli("import", "-", "--follow", stdin=TWO_WAYS)
    assert (result.exit_code, store.games()) == (2, [])
    assert "--reading 2" in result.stderr


def is_unread(store, game):
    return any(entry.unread for entry in he.audit(store.load(game)).unchecked)


def test_importing_again_with_the_answer_settles_the_stored_game(cli, saved, store):
    path = saved(UNREAD)
    (game,) = store.import_file(path)
    cli("correct", game, "--rename", "Ann=Anne", "--by", "Director", "--reason", "Spelling")
    assert is_unread(store, game) and "--ignore" in cli("import", path).stdout

    assert store.import_file(path, ignore=[MARK]) == [game]
    assert not is_unread(store, game)
    assert he.audit(store.load(game)).players[0] == "Anne"

    head = store.head(game)
    assert store.import_file(path, ignore=[MARK]) == store.import_file(path) == [game]
    assert (store.head(game), store.verify().ok) == (head, True)


def test_an_answer_that_changes_the_events_supersedes_the_stored_game(cli, saved, store):
    path = saved(f"{HANDS}Score: 0 18 5 3 # {MARK}\n")
    (old,) = store.import_file(path)
    assert f"supersedes game {old[:8]}" in cli("import", path, "--ignore", MARK).stderr
    (new,) = (game for game in store.games() if game.id != old)
    assert (new.totals, is_unread(store, new.id)) == ([4, 13, 6, 3], False)


def test_require_complete_says_what_is_lacking(cli):
    def lacks(log, *options):
        result = cli("audit", "-", "--require-complete", *options, stdin=log)
        said = [line for line in result.stdout.splitlines() if line.startswith("incomplete: ")]
        assert result.exit_code == (1 if said else 0)
        return [line.removeprefix("incomplete: ").partition(", in ")[0] for line in said]

    whole = cli("simulate").stdout
    unscored = "\n".join(line for line in whole.splitlines() if "score_reported" not in line)
    two_hands = cli("simulate", "--hands", 2).stdout
    assert lacks(whole) == lacks(two_hands, "--rules", "target=none") == []
    assert lacks(unscored) == ["no score is stated"]
    assert lacks(two_hands) == ["the log stops before the rules end the game"]


@pytest.mark.parametrize("options", [{"ignore": [" "]}, {"reading": 0}])
def test_an_empty_answer_is_refused(saved, options):
    assert codes(he.audit(next(he.read(saved(HANDS))))) == []
    with pytest.raises(he.FormatError):
        he.read(saved(HANDS), **options)
