import json

import pytest


@pytest.fixture
def decide(cli):
    def run(*arguments, db=None):
        result = cli(*arguments, "--by", "TD", "--reason", "agreed", *(["--db", db] if db else []))
        assert result.exit_code == 0, result.stderr

    return run


@pytest.fixture
def contents(cli):
    """Every game with its head and its state, and the standings."""

    def of(store):
        games = json.loads(cli("games", "--archived", "--json", "--db", store.path).stdout)
        return games, json.loads(cli("standings", "--json", "--db", store.path).stdout)

    return of
