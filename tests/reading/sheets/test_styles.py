"""Seeded games in randomly combined styles, with and without a wrong row."""

import pytest
from helpers import IS_LONG_RUN, games_of
from sheet_styles import laid_out

import hearts_events as he

SEEDS = range(5000 if IS_LONG_RUN else 40)


def findings_due(game, target):
    """A wrong row may also bring somebody to the target before the last hand."""
    if not game.wrong:
        return []
    late = []
    for played in range(1, len(game.hands)):
        lowest, second, *_, highest = sorted(map(sum, zip(*game.hands[:played], strict=True)))
        if target and highest >= target and lowest < second:
            late.append(("played-past-end", played + 1))
    return [("impossible-score", game.wrong), *late[:1]]


def outcome(laid):
    """Right, asked (with no false finding), refused or misread."""
    rules = "american" if len(laid.games[0].players) == 4 else None
    try:
        games = games_of(laid.data, rules=rules)
    except he.FormatError:
        return "refused"
    found = [
        (
            r.players,
            [h.reported for h in r.hands],
            [(f.code, f.hand) for f in r.findings],
            r.played_on,
        )
        for r in map(he.audit, games)
    ]
    due = [
        (game.players, game.hands, findings_due(game, rules and 100), game.date)
        for game in laid.games
    ]
    if not any(game.questions for game in games):
        return "right" if found == due else "misread"
    said, true = ({each for game in some for each in game[2]} for some in (found, due))
    return "asked" if said <= true else "misread"


@pytest.mark.slow
@pytest.mark.parametrize("with_a_wrong_row", [False, True])
def test_nearly_every_sheet_is_read_rightly_and_none_wrongly(with_a_wrong_row):
    outcomes = {
        seed: outcome(laid_out(2 * seed + with_a_wrong_row, with_a_wrong_row)) for seed in SEEDS
    }
    assert [seed for seed, result in outcomes.items() if result == "misread"] == []
    assert list(outcomes.values()).count("right") >= 0.95 * len(SEEDS)


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(2357, id="games abreast, under headers of two heights"),
        pytest.param(9062, id="games abreast, with totals under every hand"),
        pytest.param(7600, id="the same sentence for two moons in a row"),
        pytest.param(5368, id="a moon by a player called Sum"),
        pytest.param(6135, id="hand numbers beside moons with no points"),
        pytest.param(1573, id="a player called Day who seldom scores"),
        pytest.param(974, id="a player whose scores count up"),
        pytest.param(2914, id="two moons abreast are no header"),
        pytest.param(28661, id="two moons abreast and a note are no header"),
        pytest.param(2958, id="a first hand's moon is no header"),
        pytest.param(15633, id="games abreast, each with a column that checks the sum"),
        pytest.param(50015, id="a short game of negative points beside a long one"),
        pytest.param(50046, id="games abreast, whose columns of sums add up as a pair"),
        pytest.param(18495, id="hands across, where some columns add up by chance"),
    ],
)
def test_rare_combinations_of_styles(seed):
    assert outcome(laid_out(seed, bool(seed % 2))) == "right"


@pytest.mark.parametrize("heading", ["Date", "Datum"])
def test_players_may_all_have_names_that_look_like_marks_of_a_moon(heading):
    hands = [[10, 13, 3], [3, 20, 3], [20, 6, 0], [13, 1, 12]]
    rows = [f"2026-03-12,{a},{b},{c}" for a, b, c in hands]
    [game] = games_of("\n".join([f"{heading},M,X,Moon", *rows]).encode())
    report = he.audit(game)
    assert report.players == ["M", "X", "Moon"]
    assert [hand.reported for hand in report.hands] == hands
    assert not report.findings
