"""What holds for every generated sheet, whatever is done to it."""

import random
import re

import pytest
from helpers import IS_LONG_RUN, games_of
from sheet_styles import laid_out

import hearts_events as he

SEEDS = range(500 if IS_LONG_RUN else 6)
PLAIN = {"file": ",", "seats": 4, "games": 1}


def passes(data):
    """Whether `audit` would exit 0."""
    try:
        reports = list(map(he.audit, games_of(data, rules="american")))
    except he.FormatError:
        return False
    return not any(r.findings or any(each.unread for each in r.unchecked) for r in reports)


def scores_in(seed):
    """A sheet, and where its scores and totals are. Nothing else in it changes with the game."""
    fixed = {"aside": None, "side_table": False, "footer": False, "date": False, "prefilled": False}
    laid = laid_out(seed, False, PLAIN | fixed | {"moon": None})
    rows = [line.split(",") for line in laid.data.decode().splitlines()]
    top = 2 * laid.style["title"]
    is_numbered, is_across = laid.style["hand"] is not None, laid.style["across"]
    places = [
        (r, c)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if re.fullmatch(r"-?\d+(/\d+)?", cell)
        and not (is_numbered and (r - top if is_across else c) == 0)
    ]
    return rows, places


def changed(rows, places, rng):
    rows = [list(row) for row in rows]
    for r, c in places:
        *points, last = rows[r][c].split("/")
        # One sign, so that two changes in a hand cannot make up for each other.
        rows[r][c] = "/".join([*points, str(int(last) + rng.choice([1, 2, 4]))])
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize("seed", SEEDS)
def test_changing_any_score_never_passes(seed):
    rng, (rows, places) = random.Random(seed), scores_in(seed)
    assert passes(changed(rows, [], rng))
    for place in [places[0], places[-1], *rng.sample(places, 3)]:
        assert not passes(changed(rows, [place], rng)), place


@pytest.mark.parametrize("seed", SEEDS)
def test_more_damage_never_makes_a_sheet_pass(seed):
    rng, (rows, places) = random.Random(seed), scores_in(seed)
    rng.shuffle(places)
    for count in (2, 5, len(places) // 4, len(places) // 2, len(places)):
        assert not passes(changed(rows, places[:count], rng)), count


@pytest.mark.parametrize("seed", sorted({*SEEDS, 16, 42, 53}))
def test_a_sound_sheet_that_is_cut_at_any_line_accuses_nobody(seed):
    lines = laid_out(seed, False, {"file": ",", "seats": 4}).data.splitlines(keepends=True)
    for end in range(1, len(lines)):
        try:
            games = games_of(b"".join(lines[:end]), rules="american")
        except he.FormatError:
            continue
        assert [found.code for game in games for found in he.audit(game).findings] == [], end
