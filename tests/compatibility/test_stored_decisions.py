"""Stores with every kind of decision, made by two releases. Each release gave its own results."""

import json
import shutil

import pytest
from helpers import FIXTURES

import hearts_events as he


def results(report):
    return {
        "players": report.players,
        "official": [hand.official for hand in report.hands],
        "reported": [hand.reported for hand in report.hands],
        "totals": report.totals.model_dump(),
        "winners": report.winners,
        "archived": report.archived,
        "findings": [[found.key, found.ruled] for found in report.findings],
        "decisions": [[decision.type, decision.status] for decision in report.decisions],
    }


@pytest.mark.parametrize("source", ["hearts.db", "games.jsonl"])
@pytest.mark.parametrize("release", ["ce8c8ad", "6139393"])
def test_stored_decisions_keep_their_effect(store, release, source):
    frozen = FIXTURES / f"format-1-decisions-{release}"
    if source == "hearts.db":
        store.path.parent.mkdir()
        shutil.copy(frozen / source, store.path)
    else:
        store.import_file(frozen / source)
    expected = json.loads((frozen / "results.json").read_text())
    listed = [game.id for game in store.games(archived=True)]
    assert {game: results(he.audit(store.load(game))) for game in listed} == expected
    assert store.verify().ok
