"""A long log or table is read a passage at a time, and gives what it would if read at once."""

import json
import tracemalloc
from contextlib import contextmanager
from random import Random

import pytest
from dialects import Dialect, play_hand
from helpers import games_of, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_events import FormatError, audit, read
from hearts_events.reading.building import games
from hearts_events.reading.files import document
from hearts_events.reading.guessing import passages
from hearts_events.reading.guessing.plays_table import from_json, stretches

NAMES = ["Ann", "Bob", "Cleo", "Dev"]
RULES = "american,target=none,pass_cycle=hold"


@contextmanager
def in_small_passages(hands=12):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "RECORDS_IN_A_PASSAGE", 1)
        patch.setattr(passages, "HANDS_IN_A_PASSAGE", hands)
        patch.setattr(games, "_HANDS_IN_A_PART", 3)
        patch.setattr(games, "_FACTS_THAT_SEAT", 500)
        patch.setattr(games, "_HANDS_THAT_SEAT", 5)
        patch.setattr(stretches, "PLAYS_IN_A_STRETCH", 200)
        patch.setattr(document, "_BLOCK", 4_000)
        yield


def as_read(text, **options):
    try:
        found = games_of(text, **options)
    except FormatError as error:
        return str(error)
    return [(game.events, list(game.lines), game.questions, game.unused) for game in found]


def check_alike(text, **options):
    whole = as_read(text, **options)
    with in_small_passages():
        assert as_read(text, **options) == whole
    return whole


def hands_played(count, seed=0):
    rng = Random(seed)
    return [play_hand(rng, number, False) for number in range(count)]


def console(hands, names=NAMES, scores=lambda points, totals: [("Points", points)]):
    lines, totals = [], [0] * 4
    for hand in hands:
        lines += [f"{names[seat]} plays {card}" for trick in hand.tricks for seat, card in trick]
        totals = [a + b for a, b in zip(totals, hand.points, strict=True)]
        lines += [f"{word}: {' '.join(map(str, row))}" for word, row in scores(hand.points, totals)]
    return lines


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 20)
@given(seeds, st.sampled_from([None, 0, 2]))
def test_any_dialect_is_read_alike_with_a_fault_and_a_lost_or_doubled_line(seed, copies):
    dialect = Dialect(seed)
    lines = dialect.write(dialect.hands(42, True)).split("\n")
    if copies is not None and dialect.container != "json":
        at = Random(seed).randrange(len(lines) // 2, len(lines))
        lines[at : at + 1] = lines[at : at + 1] * copies
    found = check_alike("\n".join(lines), rules=dialect.rules)
    assert isinstance(found, list) or copies is not None


def test_totals_that_no_pattern_reads_are_held_to_the_hands_of_earlier_passages():
    profile = '[patterns]\nplay = "{seat} plays {card}"\n'
    lines = console(hands_played(45), scores=lambda points, totals: [("Totals", totals)])
    with in_small_passages():
        assert games_of("\n".join(lines), profile=profile, rules=RULES)[0].questions == ()
        lines[40 * 53 - 1] = "Totals: 901 902 903 904"
        (game,) = games_of("\n".join(lines), profile=profile, rules=RULES)
    assert [(question.about, question.line) for question in game.questions] == [("score", 40 * 53)]


@pytest.mark.slow
@pytest.mark.parametrize("program", ["gym-hearts-pypi/render.log", "hearts-engine/g1.json"])
def test_a_real_log_is_read_alike_wherever_its_seams_fall(program, corpus):
    text = (corpus / "programs" / program).read_bytes()
    whole = as_read(text)
    with in_small_passages(3):
        assert as_read(text) == whole


def test_a_row_that_lacks_a_number_is_not_made_whole_by_parting_another():
    lines = console(hands := hands_played(8))
    lines[5 * 53 - 1] = "Points: 11 15 0"
    (report,) = map(audit, games_of("\n".join(lines), rules=RULES))
    assert [hand.reported and list(hand.reported) for hand in report.hands] == [
        None if number == 4 else hand.points for number, hand in enumerate(hands)
    ]
    assert not report.findings


def test_totals_that_fit_nothing_are_asked_about_beside_points_that_were_read():
    lines, rng = [], Random(0)
    for number, hand in enumerate(hands_played(8)):
        lines += console([hand], scores=lambda *_: [])
        for name, points in zip(NAMES, hand.points, strict=True):
            lines.append(f"{name} scored {points}, total {8 * number + rng.randrange(5, 40)}")
    (game,) = games_of("\n".join(lines), rules=RULES)
    assert ("score", 53) in [(question.about, question.line) for question in game.questions]


def test_a_way_of_playing_that_first_comes_late_is_read():
    hands = hands_played(45)
    lines = console(hands)
    for at in range(38 * 53 + 7, len(lines) - 53, 53):
        lines[at] = lines[at].replace("plays", "is forced to throw")
    with in_small_passages():
        (report,) = map(audit, games_of("\n".join(lines), rules=RULES))
    assert report.verdict == "clean"
    assert [list(hand.computed) for hand in report.hands] == [hand.points for hand in hands]


def test_winners_that_are_first_named_just_before_a_seam_are_held_to_the_cards():
    hands = hands_played(30)
    hands[11].winners[4] = (hands[11].winners[4] + 1) % 4
    lines = []
    for number, hand in enumerate(hands):
        for trick, winner in zip(hand.tricks, hand.winners, strict=True):
            lines += [f"{NAMES[seat]} plays {card}" for seat, card in trick]
            lines += [f"{NAMES[winner]} takes the trick"] * (number >= 10)
    profile = '[patterns]\nplay = "{seat} plays {card}"\n'
    with in_small_passages():
        (game,) = games_of("\n".join(lines), profile=profile, rules=RULES)
    asked = [(question.about, question.line) for question in game.questions]
    assert asked == [("trick_winner", 10 * 52 + 65 + 5 * 5)]


def test_a_log_that_stops_making_sense_accuses_nobody():
    hands = hands_played(48)
    for hand in hands[24:]:
        cards = [card for trick in hand.tricks for _, card in trick]
        Random(0).shuffle(cards)
        hand.tricks = [list(enumerate(cards[at : at + 4])) for at in range(0, 52, 4)]
    with in_small_passages(), pytest.raises(FormatError, match=r"what follows line 1,?273"):
        games_of("\n".join(console(hands)), rules=RULES)


def test_a_bug_in_a_logs_last_hands_is_reported_as_it_is_in_a_short_log():
    """They are most of the last passage, and a seventh of the log."""
    lines = console(hands_played(72))
    del lines[62 * 53 + 30 :: 53]
    with in_small_passages(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "RECORDS_IN_A_PASSAGE", 30 * 53)
        (report,) = map(audit, games_of("\n".join(lines), rules=RULES))
    assert {finding.hand for finding in report.findings} == set(range(63, 73))


def rows_of(hands, hands_a_game):
    return [
        {"game": n // hands_a_game + 1, "hand": n % hands_a_game + 1, "trick": trick}
        | {"player": NAMES[seat], "card": card, "order": order}
        for n, hand in enumerate(hands)
        for trick, plays in enumerate(hand.tricks, 1)
        for order, (seat, card) in enumerate(plays, 1)
    ]


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in [rows[0], *map(dict.values, rows)])


ORDERS = {
    "as played": lambda rows: rows,
    "by player": lambda rows: sorted(rows, key=lambda row: row["player"]),
    "tables in turn": lambda rows: sorted(rows, key=lambda row: (row["hand"], row["trick"])),
    "one row late": lambda rows: [*rows[:70], *rows[71:], rows[70]],
    "newest first": lambda rows: sorted(rows, key=lambda row: -row["game"]),
    "a hand left out": lambda rows: [row for row in rows if row["hand"] != 5],
    "a stray word": lambda rows: [*rows[:207], rows[207] | {"hand": "?"}, *rows[208:]],
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("hands_a_game", [6, 18])
def test_a_table_is_read_alike_however_it_is_sorted(order, hands_a_game):
    rows = ORDERS[order](rows_of(hands_played(18), hands_a_game))
    assert len(check_alike(as_csv(rows), rules=RULES)) == 18 // hands_a_game


@pytest.mark.parametrize("hands_before", [0, 3])
def test_no_hand_of_a_long_game_is_judged_without_the_others(hands_before):
    """Alone, a hand with a wrong winner for every trick seems to name the winner of the game."""
    hands = hands_played(hands_before + 9)
    rows = [row | {"game": 0} for row in rows_of(hands[:hands_before], 9)]
    rows += rows_of(hands[hands_before:], 9)
    winners = [seat for hand in hands for seat in hand.winners]
    first = 13 * (hands_before or 8)
    wrong = 13 - winners[first : first + 13].count(0)
    winners[first : first + 13] = [0] * 13
    rows = [row | {"winner": NAMES[winners[n // 4]]} for n, row in enumerate(rows)]
    with in_small_passages():
        report = audit(games_of(as_csv(rows), rules=RULES)[-1])
    assert [finding.code for finding in report.findings] == ["wrong-trick-winner"] * wrong


def test_games_with_no_label_are_told_apart_after_a_cut():
    rows = [{key: row[key] for key in list(row)[1:]} for row in rows_of(hands_played(20), 10)]
    assert len(check_alike("\n".join(map(json.dumps, rows)), rules=RULES)) == 2


def test_a_key_that_first_comes_late_is_held_to_the_cards():
    hands = hands_played(13)
    hands[11].winners[4] = (hands[11].winners[4] + 1) % 4
    rows = rows_of(hands, 13)
    for n in range(10 * 52, len(rows)):
        rows[n]["to"] = NAMES[hands[n // 52].winners[n % 52 // 4]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(from_json, "_OBJECTS_AT_A_TIME", 500)
        (game,) = games_of("\n".join(map(json.dumps, rows)), rules=RULES)
    assert [question.about for question in game.questions] == ["trick_winner"]


def test_a_quoted_cell_may_run_over_the_end_of_a_block():
    rows = [row | {"remark": '"a\nb\nc"'} for row in rows_of(hands_played(6), 3)]
    assert len(check_alike(as_csv(rows), rules=RULES)) == 2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["console", "table"])
def test_four_times_the_games_take_about_the_same_memory(kind, saved):
    def peak(count):
        hands = hands_played(count)
        lines = []
        for at in range(0, count, 5):
            lines += console(hands[at : at + 5], scores=lambda _, totals: [("Totals", totals)])
        path = saved("\n".join(lines) if kind == "console" else as_csv(rows_of(hands, 5)))
        next(found := read(path, rules=RULES))
        tracemalloc.start()
        try:
            assert sum(1 for _ in found) == count // 5 - 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with in_small_passages():
        assert peak(320) < 1.5 * peak(80)
