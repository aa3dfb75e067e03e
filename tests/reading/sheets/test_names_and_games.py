"""Who the players are, and where one game ends, told by shape and arithmetic in any language."""

import json

import pytest
from helpers import games_of

import hearts_events as he

NAMES = ["Ann", "Bob", "Cat", "Dan"]
UNNAMED = [f"Player {n}" for n in (1, 2, 3, 4)]
FIRST = [[4, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2], [1, 1, 11, 13]]
SECOND = [[13, 4, 6, 3], [5, 18, 0, 3], [2, 2, 5, 17]]
SENT = "3/4/26, 8:00 PM - "


def lines(pattern, rows=FIRST):
    return "".join(pattern.format(*row, n=n) + "\n" for n, row in enumerate(rows, 1))


def read(text):
    """Each game's players, hands, findings and what its questions are about."""
    return [
        (
            report.players,
            [hand.reported for hand in report.hands],
            [(found.code, found.hand) for found in report.findings],
            [question.about for question in game.questions],
        )
        for game in games_of(text)
        for report in [he.audit(game)]
    ]


@pytest.mark.parametrize(
    "hand",
    [
        "{} {} {} {}",
        "{},{},{},{}",
        "{n}. {}-{}-{}-{}",
        "Hand {n}: {}, {}, {}, {}",
        "Hand {n}: Ann {}, Bob {}, Cat {}, Dan {}",
        "Hand {n}\n{} {} {} {}",
        "Hand {n}\nScore: {} {} {} {}",
    ],
)
def test_scores_under_a_line_of_players(hand):
    assert read("Players: Ann, Bob, Cat, Dan\n" + lines(hand)) == [(NAMES, FIRST, [], [])]


@pytest.mark.parametrize(
    ("rows", "wrong"),
    [
        (
            [[4, 6, 3, 13], [0, 3, 5, 19], [9, 9, 8, 0]],
            [2, 3],
        ),  # In the last, nobody has the queen.
        ([[13, 3, 15, 21], [17, 3, 6, 0]], [1]),
        ([[20, 0, 1, 5], [3, 4, 15, 16]], [2]),
    ],
)
def test_numbers_that_keep_falling_are_not_totals(rows, wrong):
    findings = [("impossible-score", hand) for hand in wrong]
    assert read("Ann,Bob,Cat,Dan\n" + lines("{},{},{},{}", rows)) == [(NAMES, rows, findings, [])]


def test_more_hands_on_the_first_hand_s_line_are_asked_about():
    games = games_of("Ann,Bob,Cat,Dan\n4,6,3,13 / 0,3,5,19 / 9,9,8,0")
    assert {question.about for game in games for question in game.questions} == {"score"}


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Points [{}]", "{}"),
        ("How many points did they take? ({})", "{}"),
        ("Punkte {}", "{}"),
        ("score_{}", "{}"),
        ("{} (Punkte)", "{}"),
        ("{}'s points", "{}"),
        ("{} score", "{}"),
        ("{} Smith", "{} Smith"),
    ],
)
def test_the_part_that_all_headings_share_is_no_name(heading, name):
    text = ",".join(["Round", *map(heading.format, NAMES)]) + "\n" + lines("{n},{},{},{},{}")
    assert read(text) == [(list(map(name.format, NAMES)), FIRST, [], [])]


@pytest.mark.parametrize("hand", ["{} {} {} {}", "{}, {}, {}, {}", "{}-{}-{}-{}"])
@pytest.mark.parametrize(
    ("messages", "players"),
    [
        (["Bob: Who is keeping score"], UNNAMED),
        (["Bob: vale vamos a jugar"], UNNAMED),
        (["Ann: Order is Ann, Bob, Cat, Dan", "Bob: I will keep score"], NAMES),
    ],
)
def test_talk_before_the_scores_in_a_chat_names_nobody(messages, players, hand):
    text = "".join(f"{SENT}{message}\n" for message in messages) + lines(f"{SENT}Ann: {hand}")
    assert read(text) == [(players, FIRST, [], [])]


def test_names_in_lower_case_are_known_by_a_sender_among_them():
    text = f"{SENT}Ann: ann bob cat dan\n" + lines(SENT + "Ann: {} {} {} {}")
    assert read(text) == [(["ann", "bob", "cat", "dan"], FIRST, [], [])]


def two_games(between, first=FIRST, end=""):
    row = ";{};{};{};{}"
    return f";Ann;Bob;Cat;Dan\n{lines(row, first)}{between}\n{lines(row, SECOND)}{end}"


def test_totals_that_start_again_part_two_games():
    text = two_games("Total;22;34;27;21", end="Total;20;24;11;23")
    assert read(text) == [(NAMES, FIRST, [], []), (NAMES, SECOND, [], [])]


def test_totals_that_go_on_keep_one_game_whole():
    text = two_games("Total;22;34;27;21", end="Total;42;58;38;44")
    assert read(text) == [(NAMES, FIRST + SECOND, [], [])]


def test_a_label_after_a_finished_game_begins_the_next():
    text = two_games("Partida 2", FIRST * 3)
    assert read(text) == [(NAMES, FIRST * 3, [], []), (NAMES, SECOND, [], [])]


def test_a_label_after_an_unfinished_game_is_asked_about():
    text = two_games("Partida 2")
    assert read(text) == [(NAMES, FIRST, [], ["end"]), (NAMES, SECOND, [], ["end"])]


def test_totals_in_the_middle_of_an_unfinished_game_are_asked_about():
    assert read(two_games("Total;22;34;27;21")) == [(NAMES, FIRST + SECOND, [], ["end"])]


def test_a_column_that_numbers_groups_of_hands_may_number_games():
    rows = lines("1;{};{};{};{}") + lines("2;{};{};{};{}", SECOND)
    games = read("Partida;Ann;Bob;Cat;Dan\n" + rows)
    assert games == [(NAMES, FIRST, [], ["end"]), (NAMES, SECOND, [], ["end"])]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"hands": FIRST, "notes": [{"text": "tea", "hand": 1, "trick": 6, "seat": 0}]}),
        ",1,2,3,4\n" + lines(",{},{},{},{}"),
    ],
)
def test_the_numbers_of_the_seats_are_no_hand(text):
    ((_, *found),) = read(text)
    assert found == [FIRST, [], []]
