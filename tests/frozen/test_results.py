"""Reports, states, ids and chain heads stay as they were, unless a commit names a correction."""

import os

import pytest
from frozen_cases import RESULTS, SEEDED, fixture_cases, result, seeded_case

FROZEN = dict(line.split("\t") for line in RESULTS.read_text("utf-8").splitlines())
STEP = 1 if os.environ.get("HYPOTHESIS_PROFILE") == "long" else 17


def test_the_fixtures():
    found = {name: result(read) for name, read in fixture_cases()}
    assert found == {name: FROZEN[name] for name in found}


@pytest.mark.slow
@pytest.mark.hypothesis  # So that `make fuzz` runs every case.
def test_seeded_games():
    found = {name: result(read) for name, read in map(seeded_case, range(0, SEEDED, STEP))}
    assert found == {name: FROZEN[name] for name in found}
