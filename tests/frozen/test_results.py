"""Reports, states, ids and chain heads stay as they were, unless a commit names a correction."""

import pytest
from frozen_cases import SEEDED, differences, fixture_cases, frozen, result, seeded_case
from helpers import IS_LONG_RUN

STEP = 1 if IS_LONG_RUN else 29


def assert_unchanged(cases):
    was = frozen()
    changes = [line for name, read in cases for line in differences(was[name], result(read), name)]
    assert not changes, "\n".join(changes[:50])


def test_the_fixtures():
    assert_unchanged(fixture_cases())


@pytest.mark.slow
def test_seeded_games():
    assert_unchanged(map(seeded_case, range(0, SEEDED, STEP)))


def test_a_change_is_shown_with_its_place():
    was, now = ([{"findings": [{"code": "revoke", "trick": trick}]}] for trick in (4, 5))
    assert list(differences(was, now, "a")) == ["a > 1 > findings > 1 > trick: was 4, is 5"]
