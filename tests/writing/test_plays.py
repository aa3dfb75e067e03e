import pandas as pd
import pytest
from dialects import _legal
from helpers import REVOKE, seqs_of, simulated

import hearts_events as he
from hearts_events.reading.known import event_log


@pytest.mark.parametrize(("suffix", "load"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
def test_two_games_load_as_one_table(cli, saved, tmp_path, suffix, load):
    games = [simulated("american", seed, 1) for seed in (1, 2)]
    out = tmp_path / f"plays.{suffix}"
    cli("export", saved("".join(map(event_log.write, games))), "--to", "plays", "--out", out)
    table = load(out)
    played = [(e.seat, e.card) for game in games for e in game if isinstance(e, he.CardPlayed)]
    assert list(zip(table.seat, table.card, strict=True)) == played
    for _, hand in table.groupby(["game", "seat"]):
        assert [sorted(held.split()) for held in hand.held] == [
            sorted(hand.card[n:]) for n in range(13)
        ]
    for row in table.fillna({"trick_so_far": ""}).itertuples():
        trick = [(None, card) for card in row.trick_so_far.split()]
        due = _legal(row.held.split(), trick, row.trick == 1, row.hearts_broken)
        assert set(row.legal.split()) == set(due)
    scores = [e.points for game in games for e in game if isinstance(e, he.ScoreReported)]
    assert list(table.hand_points) == [scores[n // 52][seat] for n, (seat, _) in enumerate(played)]


def test_a_stored_game_has_its_finding_and_its_grades(cli, store, tmp_path):
    (game,) = store.import_file(REVOKE)
    cli("review", game, "--hand", 1)
    cli("export", game, "--to", "plays", "--out", out := tmp_path / "plays.csv")
    table = pd.read_csv(out)
    (revoke,) = table[table.finding == "revoke"].itertuples()
    assert revoke.card not in revoke.legal.split()
    assert set(table[table.grade.notna()].hand) == {1}


def test_a_program_can_play_on_once_the_points_are_gone():
    def points_go_early(events):
        plays = [e.card for e in events if isinstance(e, he.CardPlayed)]
        return not any(card[1] == "H" or card == "QS" for card in plays[-8:])

    events = next(filter(points_go_early, (simulated("american", n, 1) for n in range(200))))
    for seq in seqs_of(events, he.CardPlayed)[-8:]:
        *_, state = he.replay(events[:seq])
        seat, card = events[seq].seat, events[seq].card
        assert state.to_move == state.seen_by(seat).to_move == seat and card in state.legal
        assert [card] in [option.cards for option in he.advise(events[:seq], effort="quick")]
    assert list(he.replay(events))[-1].to_move is None
