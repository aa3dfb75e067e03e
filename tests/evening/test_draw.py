"""The draw itself: the sizes of tables, and how it does over a season."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from hearts_events.league.draw import draw, table_sizes


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(2, [2]), (3, [3]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [4, 5]), (14, [4, 4, 3, 3])],
)
def test_tables_are_of_four_where_the_numbers_allow(players, sizes):
    assert table_sizes(players) == sizes


def test_any_number_from_2_to_60_is_seated_once():
    for number in range(2, 61):
        names = [f"P{each}" for each in range(number)]
        tables = draw(names, [], Random(number))
        assert sorted(name for table in tables for name in table) == sorted(names)
        odd = [len(table) for table in tables if len(table) != 4]
        assert odd == ([2] if number == 2 else [[], [5], [3, 3], [3]][number % 4])


def season(club, evenings, absent, remembers):
    """Every table in the order of play. Who comes does not depend on the draw."""
    names, attendance, luck, tables = [f"P{n}" for n in range(club)], Random(1), Random(2), []
    for _ in range(evenings):
        come = attendance.sample(names, club - attendance.randint(0, absent))
        tables += draw(come, tables[::-1] if remembers else [], luck)
    return tables


def repeats(tables):
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return sum(times - 1 for times in met.values())


def test_a_season_repeats_far_fewer_pairs_than_chance():
    drawn, by_chance = (repeats(season(28, 8, 4, remembers)) for remembers in (True, False))
    assert by_chance > 60
    assert drawn < by_chance / 4


def test_odd_tables_are_shared_out():
    # Six of the fourteen sit at a table of three, so fourteen evenings give each six turns.
    turns = Counter(name for table in season(14, 14, 0, True) if len(table) == 3 for name in table)
    assert len(turns) == 14
    assert set(turns.values()) <= {5, 6, 7}


def test_last_weeks_opponents_are_kept_apart_whatever_their_capitals():
    last_week = [list(row) for row in ("abcd", "efgh", "ijkl", "mnop")]
    for table in draw(list("ABCDEFGHIJKLMNOP"), last_week, Random(0)):
        assert [len({n.lower() for n in table} & set(old)) for old in last_week] == [1] * 4
