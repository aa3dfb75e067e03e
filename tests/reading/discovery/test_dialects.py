"""Games in randomly composed dialects are read with no options but the rules."""

from random import Random

import pytest
from dialects import Dialect, other_game
from helpers import ROOT, games_of, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_events import FormatError, audit


def outcome(text, rules):
    """Each hand's points, and the faults by hand, counting through the file."""
    points, faults = [], []
    for report in map(audit, games_of(text, rules=rules)):
        faults += [(len(points) + found.hand, found.code) for found in report.findings]
        points += [hand.computed for hand in report.hands]
    return points, faults


def check(seed, with_fault, count=5):
    dialect = Dialect(seed)
    hands = dialect.hands(count, with_fault)
    points, faults = outcome(dialect.write(hands), dialect.rules)
    planted = [(number, hand.fault) for number, hand in enumerate(hands, 1) if hand.fault]
    assert faults == planted, dialect
    turned = [[hand.points[n:] + hand.points[:n] for hand in hands] for n in range(4)]
    assert points in turned, dialect


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(seeds, st.booleans())
def test_a_planted_fault_is_found_and_nothing_else(seed, with_fault):
    check(seed, with_fault)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 5)
@given(seeds)
def test_a_game_with_trumps_is_refused(seed):
    with pytest.raises(FormatError, match="unknown format"):
        games_of(other_game(seed), format="discovered")


@pytest.mark.parametrize("path", ["docs/rules.md", "LICENSE", "tests/auditing/test_cards.py"])
def test_prose_and_source_code_are_refused(path):
    with pytest.raises(FormatError, match="unknown format: found"):
        games_of((ROOT / path).read_text(encoding="utf-8"))


def test_some_numbers_and_a_word_about_the_moon_are_no_score_sheet():
    page = "| | 3, 5, 7, 9, |\n| | pass, moon |\n  every\n  trick,"
    with pytest.raises(FormatError, match="unknown format"):
        games_of(page)


# Two columns of small numbers are a possible sheet of a game for two.
@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(seeds, st.integers(3, 9), st.sampled_from([13, 52, 100]), st.integers(40, 300))
def test_a_table_of_random_numbers_is_refused(seed, columns, top, rows):
    rng = Random(seed)
    table = (",".join(str(rng.randrange(top)) for _ in range(columns)) for _ in range(rows))
    with pytest.raises(FormatError, match="unknown format"):
        games_of("\n".join(table))
