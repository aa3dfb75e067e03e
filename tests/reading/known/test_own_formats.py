import json

import jsonschema
import pytest
from helpers import FIXTURES, REVOKE, audit_text, changed, codes, games_of, simulated

import hearts_events as he
from hearts_events.events.codec import json_schema
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

EVENTS = (FIXTURES / "examples" / "revoke.jsonl").read_text()


@pytest.mark.parametrize(
    "line",
    [
        '{"type": "card_played", "seat": 1, "card": "1X"}',
        '{"type": "card_played", "seat": 9, "card": "2C"}',
        '{"type": "card_played", "card": "2C", "card": "3C"}',
        '{"type": "card_flipped"}',
        '{"type": "card_pl',
        "[1, 2]",
    ],
)
@pytest.mark.parametrize("number", [1, 7])
def test_a_malformed_line_is_a_finding_and_other_games_are_read(line, number):
    lines = EVENTS.splitlines()
    if number == 1:
        line = '{"type": "game_started", "players": ["North", '
    lines[number - 1] = line
    first, second = map(he.audit, games_of("\n".join(lines) + "\n" + EVENTS))
    assert [(found.code, found.line) for found in first.findings] == [("unreadable", number)]
    assert codes(second) == ["revoke"]


def test_a_newer_format_or_an_unknown_option_is_an_error():
    with pytest.raises(he.FormatError, match=r"line 1.*format '2'.*upgrade"):
        games_of(EVENTS.replace('"format": 1', '"format": 2'))
    with pytest.raises(he.FormatError, match=r"line 1.*unknown option 'jokers'"):
        games_of(EVENTS.replace("target=50", "jokers=3"))


def test_comments_fences_and_a_json_list():
    as_list = json.dumps([json.loads(line) for line in EVENTS.splitlines()], indent=1)
    for text in (f"# Friday\n{EVENTS}", f"```json\n{EVENTS}```\n", as_list):
        (found,) = audit_text(text).findings
        assert found.code == "revoke"
        assert "QS" in "".join(text.splitlines()[found.line - 1 : found.line + 4])


def test_unknown_fields_are_kept():
    (game,) = games_of(EVENTS.replace('"card": "2C"', '"card": "2C", "ms": 12', 1))
    assert game.events[6].extra == {"ms": 12}
    assert games_of(export(game, "events").text)[0].events[6].extra == {"ms": 12}


def test_the_schema_takes_our_events_and_refuses_others():
    validator = jsonschema.Draft202012Validator(json_schema())
    for line in export(games_of(EVENTS)[0], "events").text.splitlines()[:70]:
        validator.validate(json.loads(line))
    assert not validator.is_valid({"type": "card_played"})


def test_names_that_look_like_cards_or_keywords_survive_the_notation():
    names = ("JD", "Score", 'Mary "Ann": #1, to', "李 明")
    game = as_game(changed(simulated("standard", 1, 2), 0, players=names, title='Table #2 "A"'))
    (again,) = games_of(export(game, "notation").text)
    assert (again.players, again.title, he.audit(again).verdict) == (names, game.title, "clean")


def test_a_mistyped_trick_is_one_unreadable_line():
    report = audit_text(REVOKE.read_text().replace("North: 4C 8C QC TC", "North: 4C 8C QX TC"))
    assert [(found.code, found.line) for found in report.findings] == [("unreadable", 15)]
    assert [hand.computed is None for hand in report.hands] == [True, False, False, False]


def test_a_hand_typed_alone_keeps_its_number_and_so_its_pass():
    header, *hands = REVOKE.read_text().split("\n\n")
    report = audit_text(header + "\n" + hands[2].rpartition("Totals")[0])
    assert (report.findings, report.hands[2].computed) == ([], [1, 0, 1, 14])


def test_user_rules_replace_or_amend_the_log_s():
    amended = audit_text(EVENTS, rules="target=100")
    assert (amended.rules_name, amended.rules_origin) == ("standard+jd", "user")
    replaced = audit_text(EVENTS, rules="american")
    assert "the jack of diamonds scores -10" in replaced.notes[0]
    assert replaced.id == amended.id


def test_a_recorder_writes_a_log_that_reads_back(tmp_path):
    with he.Recorder(tmp_path / "game.jsonl", ["A", "B"], "two-player") as log:
        log.deal()
        log.play(0, "2c")
        with pytest.raises(he.RefusedError, match="not a card"):
            log.play(1, "zz")
    (game,) = he.read(tmp_path / "game.jsonl")
    assert game.events[1:] == (he.HandDealt(), he.CardPlayed(seat=0, card="2C"))


def test_notation_as_people_type_it():
    report = audit_text("Players: Ann, Bo, Cy and Di\n1. Bo: 2C 3C AC 4C\nTrick 2: Di: KC 5C")
    assert (report.players, codes(report)) == (["Ann", "Bo", "Cy", "Di"], [])


TRICKS = ["Bo: 2C 3C AC 4C", "Di: KC 5C 6C 7C", "Di: QC 8C 9C TC", "Di: AD 2D 3D 4D"]


def numbered(numbers, tricks=TRICKS):
    lines = (f"{number}. {trick}" for number, trick in zip(numbers, tricks, strict=True))
    return "\n".join(["Players: Ann, Bo, Cy, Di", *lines])


@pytest.mark.parametrize(
    ("numbers", "lines_asked_about"),
    [
        ((1, 2, 3, 4), []),
        ((0, 1, 2, 3), []),
        ((1, 3, 2, 4), [3]),
        ((1, 2, 4, 5), [4]),
        ((1, 2, 2, 3), [4]),
        ((2, 3, 4, 5), [2]),
    ],
)
def test_a_trick_s_number_is_held_to_its_place(numbers, lines_asked_about):
    (game,), (usual,) = games_of(numbered(numbers)), games_of(numbered((1, 2, 3, 4)))
    assert [entry.line for entry in he.audit(game).unchecked if entry.unread] == lines_asked_about
    assert game.id == usual.id


def test_trick_numbers_may_start_again_or_run_on_in_the_next_hand():
    for first in (1, 5):
        second = numbered(range(first, first + 4)).partition("\n")[2]
        (game,) = games_of(f"{numbered((1, 2, 3, 4))}\nHand 2\n{second}")
        assert game.questions == ()


def test_an_unreadable_trick_does_not_put_later_numbers_in_doubt():
    (game,) = games_of(numbered((1, 2, 3, 4), [TRICKS[0], "Di: KC 5X 6C 7C", *TRICKS[2:]]))
    assert (game.questions, codes(he.audit(game))) == ((), ["unreadable"])
