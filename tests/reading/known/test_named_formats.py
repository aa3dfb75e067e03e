"""Other programs' logs: simulated games in their layouts, and the corpus where it is at hand."""

import json
import random
import re
from collections import Counter

import pytest
from helpers import FIXTURES, audit_text, codes, games_of

from hearts_events import audit, read
from hearts_events.errors import HeartsError
from hearts_events.reading.known.programs.python_literals import load_literal

FOLDER = FIXTURES / "formats"
CSV = "1767297600.csv"
SAMPLES = {
    "fit2102": f"ann/{CSV}",
    "trend-micro": "client.log",
    "cardstock": "transcript.txt",
    "cards-with-cats": "match.json",
    "gym-hearts": "console.txt",
}
BY_LINE = [name for name in SAMPLES if name != "cards-with-cats"]


def sample(name):
    return (FOLDER / name / SAMPLES[name]).read_text(encoding="utf-8")


def reports(path):
    return [audit(game) for game in read(path)]


def codes_in(lines):
    return [code for game in games_of("\n".join(lines)) for code in codes(audit(game))]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_legal_game_is_found_and_is_clean(name):
    (report,) = reports(FOLDER / name)
    assert (report.format, report.verdict) == (name, "clean")
    assert report.hands[0].reported == report.hands[0].computed is not None


@pytest.mark.parametrize("name", BY_LINE)
def test_a_line_cut_short_is_one_finding_at_that_line(name):
    lines = sample(name).splitlines()
    for at, line in list(enumerate(lines))[1 :: 1 + len(lines) // 60]:
        if len(line) > 50 and not line.startswith("N:"):
            report = audit_text("\n".join([*lines[:at], line[:-12], *lines[at + 1 :]]))
            assert [(f.code, f.line) for f in report.findings] == [("unreadable", at + 1)]


@pytest.mark.parametrize("name", ["trend-micro", "gym-hearts"])
def test_lost_or_swapped_messages_accuse_nobody(name):
    lines, rng = sample(name).splitlines(), random.Random(0)
    for at in range(2, len(lines) - 4, 7):
        lost = [*lines[:at], *lines[at + rng.choice([1, 2, 9, 40]) :]]
        swapped = [*lines[:at], *lines[at + 2 : at + 4], *lines[at : at + 2], *lines[at + 4 :]]
        assert {*codes_in(lost), *codes_in(swapped)} <= {"unreadable"}, at


@pytest.mark.parametrize("name", ["trend-micro", "gym-hearts"])
@pytest.mark.parametrize("lines_into_the_hand", [0, 28])
def test_a_log_may_begin_in_mid_game(name, lines_into_the_hand):
    lines = sample(name).splitlines()
    _, second = (n for n, line in enumerate(lines) if "new_deal" in line or "Start Round" in line)
    report = audit_text("\n".join(lines[second + lines_into_the_hand :]))
    assert (codes(report), report.verdict, len(report.hands)) == ([], "partial", 2)


@pytest.mark.parametrize(("name", "start", "size"), [("gym-hearts", 38, 90), ("cardstock", 75, 90)])
def test_a_long_stretch_of_lost_lines_accuses_nobody(name, start, size):
    lines = sample(name).splitlines()
    assert set(codes_in([*lines[:start], *lines[start + size :]])) == {"unreadable"}


@pytest.mark.parametrize("name", SAMPLES)
def test_wrecked_files_are_reported_or_refused(name):
    text, rng = sample(name), random.Random(0)
    for _ in range(10):
        lines, at = text.splitlines(), rng.randrange(len(text))
        rng.shuffle(lines)
        for wreck in (text[:at], text[at:], text + text, "\n".join(lines)):
            try:
                assert [audit(game) for game in games_of(wreck, format=name)]
            except HeartsError as error:
                assert str(error)


@pytest.mark.parametrize("name", ["trend-micro", "gym-hearts"])
@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(", ", ",\xa0"),
        lambda text: text.replace("'", "’"),
        lambda text: re.sub("'([^']*)'", r"‘\1’", text).replace(" ", "\xa0"),
    ],
)
def test_no_break_spaces_and_curly_quotes_change_nothing(name, retyped):
    report = audit_text(retyped(sample(name)))
    assert (report.format, report.verdict) == (name, "clean")
    assert report.id == audit_text(sample(name)).id


def test_a_curly_quote_in_a_name_is_kept():
    name = audit_text(sample("gym-hearts")).players[0]
    assert audit_text(sample("gym-hearts").replace(name, "O’Neil")).players[0] == "O’Neil"


def test_trend_micro_messages_are_read_as_json_too():
    lines = [line.partition(" INFO ")[2] for line in sample("trend-micro").splitlines()]
    pairs = zip(lines[::2], lines[1::2], strict=True)
    messages = [{"eventName": name, "data": load_literal(data)} for name, data in pairs]
    expected = audit_text(sample("trend-micro"))
    assert expected.players[1] == "Björn"
    for text in ("\n".join(map(json.dumps, messages)), json.dumps(messages, indent=1)):
        assert audit_text(text).id == expected.id


def test_a_save_states_its_rules_and_an_unreadable_round_spoils_no_other():
    save = json.loads(sample("cards-with-cats"))
    save["previousRounds"][0]["previousTricks"][3]["cards"] = "2C 1X"
    report = audit_text(json.dumps(save, indent=2))
    assert [(f.code, f.hand) for f in report.findings] == [("unreadable", 1)]
    assert (report.rules["target"], report.rules_origin) == (30, "log")
    assert len(report.hands) == len(save["previousRounds"])


@pytest.fixture
def tournament(saved, tmp_path):
    def audit_with(**edits):
        for folder in (FOLDER / "fit2102").iterdir():
            rows = edits.get(folder.name, list)((folder / CSV).read_text().splitlines())
            if rows:
                saved("\n".join(rows), f"logs/{folder.name}/{CSV}")
        (report,) = reports(tmp_path / "logs")
        return report

    return audit_with


def test_a_missing_player_has_no_name_and_no_score(tournament):
    report = tournament(ben=lambda rows: [])
    assert report.players == ["ann", "Column 1", "chen", "dara"]
    assert (codes(report), report.hands[0].reported[1]) == ([], None)


def test_a_row_that_is_repeated_is_reported_and_not_counted_again():
    rows = next((FIXTURES / "formats" / "fit2102").rglob("*.csv")).read_text().splitlines()
    report = audit_text("\n".join([*rows, rows[0]]))
    assert [(found.code, found.line) for found in report.findings] == [("unreadable", 4)]
    assert report.hands[3].official is None


def test_a_row_lost_from_one_file_shifts_no_score(tournament):
    report = tournament(ann=lambda rows: rows[1:])
    assert (codes(report), len(report.hands), len(report.notes)) == ([], 3, 1)


def test_files_that_disagree_about_the_tricks_are_reported(tournament):
    report = tournament(chen=lambda rows: [rows[0].replace("SQ", "SK"), *rows[1:]])
    assert [(f.code, f.hand) for f in report.findings] == [("unreadable", 1)]
    assert "chen" in report.findings[0].message


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "Tournament\n\n" + text.lower(),
        lambda text: text.replace('"', "").replace(",", " , "),
        lambda text: text.replace(";", "\t"),
        lambda text: "\n".join(row.replace(",", ";", 4) for row in text.splitlines()),
    ],
)
def test_a_csv_gives_the_same_game_however_it_is_saved(save):
    assert audit_text(save(sample("fit2102"))).id == audit_text(sample("fit2102")).id


def test_python_2_literals():
    text = r"""{u'a': [1L, True, None], 'b': (u'\xe9\u4e2d', "it's 1L")}"""
    assert load_literal(text) == {"a": [1, True, None], "b": ["é中", "it's 1L"]}


@pytest.mark.parametrize(
    "text",
    ["[" * 10**5, "'" + "\\'" * 10**5, "9" * 10**5, "print('x')", r"'\ud800'", r"'\Uffffffff'"],
    ids=range(6),
)
def test_anything_but_a_modest_literal_is_refused(text):
    with pytest.raises(ValueError):
        load_literal(text)


@pytest.mark.parametrize(
    ("path", "games"),
    [
        (
            "fit2102/clean",
            [(10, [78, 9, 68, 105]), (7, [100, 105, 77, 56]), (14, [79, 93, 101, 91])],
        ),
        ("cards-with-cats/default-finished.json", [(11, [49, 76, 100, 61])]),
        ("cards-with-cats/default-midhand.json", [(5, [20, 27, 24, 33])]),
        ("cards-with-cats/jd-queenbreaks-firsttrick-finished.json", [(16, [19, 114, 56, 67])]),
    ],
)
def test_corpus_clean_games(corpus, path, games):
    found = reports(corpus / path)
    assert [(len(report.hands), report.totals.computed) for report in found] == games
    assert {(r.verdict, r.finished) for r in found} == {
        ("partial", False) if "midhand" in path else ("clean", True)
    }


def test_corpus_long_game(corpus):
    (report,) = reports(corpus / "fit2102/long")
    moons = sum(hand.shooter is not None for hand in report.hands)
    assert (codes(report), len(report.hands), moons) == ([], 1358, 75)
    assert report.totals.computed == [9732, 10010, 9619, 9847]


def test_corpus_early_logger(corpus):
    (scrambled,) = reports(corpus / "fit2102/scrambled")
    assert {found.hand for found in scrambled.findings} == set(range(1, 13))
    assert scrambled.totals.reported == [90, 101, 89, 84]
    assert scrambled.totals.computed == [157, 72, 81, 54]
    (swapped,) = reports(corpus / "fit2102/two-player-swapped")
    assert (len(swapped.hands), Counter(codes(swapped))) == (225, {"wrong-score": 198})
    assert (swapped.totals.reported, swapped.totals.computed) == ([2841, 3009], [3009, 2841])


def test_corpus_trend_micro(corpus):
    games = list(read(corpus / "trend-micro/contest.log"))
    whole, stopped = map(audit, games)
    scores = [[0, 4, 10, 17], [4, 17, 0, 36], [12, 0, 8, 23], [0, 0, 0, -312]]
    assert [hand.computed for hand in whole.hands] == scores
    assert (whole.verdict, whole.totals.reported) == ("clean", [16, 21, 18, -236])
    assert (codes(stopped), stopped.finished) == ([], False)
    assert sum(event.type == "card_played" for event in games[1].events) == 4


def test_corpus_cardstock(corpus):
    found = reports(corpus / "cardstock/transcript.txt")
    slip = {"wrong-trick-winner", "wrong-score"}
    faulty = {n: set(codes(report)) for n, report in enumerate(found, 1) if report.findings}
    assert len(found) == 18
    assert faulty == {2: slip} | {n: slip | {"revoke"} for n in (3, 4, 5, 9, 10, 15)}
    (hand,) = found[2].hands
    assert (hand.reported, hand.computed) == ([14, 0, 4, 8], [14, 0, 6, 6])
    assert [f.trick for f in found[2].findings if f.code == "revoke"] == [10, 10]


def test_corpus_gym_hearts(corpus):
    (report,) = reports(corpus / "gym-hearts/console.txt")
    assert (len(report.hands), report.totals.computed) == (7, [61, 39, 47, 35])
    expected = [("wrong-pass-direction", hand) for hand in (2, 3, 4, 6, 7)]
    assert [(f.code, f.hand) for f in report.findings] == expected
