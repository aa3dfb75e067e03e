import shutil

import pytest


@pytest.fixture(params=["the store", "the log"])
def opened(request, store):
    """The games in the test module's `FROZEN` folder, from its store or from their export."""
    frozen = request.module.FROZEN
    if request.param == "the log":
        store.import_file(frozen / "games.jsonl")
    else:
        store.path.parent.mkdir()
        shutil.copy(frozen / "hearts.db", store.path)
    return store
