"""What the first release stored. Every later one must open it whole, so it is never remade."""

import hashlib
import json

from helpers import FIXTURES

import hearts_events as he
from hearts_events.services.keeping.store import original_files

FROZEN = FIXTURES / "format-1"
LOG = FROZEN / "games.jsonl"
IDS = [
    "4db2424b036f6ee5bcd6be54cbc62f66",
    "3637ac39162f2082463e80dcf5985344",
    "13019afb3ad3e86b70527595f3ab9b3b",
]


def test_the_files_are_as_they_were_frozen():
    digests = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:16] for path in FROZEN.iterdir()
    }
    assert digests == {"games.jsonl": "26fef6388978cf51", "hearts.db": "3f135dc67ec200fe"}


def test_every_event_comes_back_with_its_chain(opened, cli):
    exported = [cli("export", game).stdout for game in IDS]
    assert "".join(exported) == LOG.read_text(encoding="utf-8")
    for game, text in zip(IDS, exported, strict=True):
        head = ""
        for line in text.splitlines():
            head = hashlib.sha256((head + line).encode()).hexdigest()
        assert (opened.head(game), opened.verify(game, head=head).ok) == (head, True)
    assert len({json.loads(line)["type"] for line in "".join(exported).splitlines()}) == 17


def test_the_decisions_still_hold(opened):
    cards, sheet, timed = (he.audit(opened.load(game)) for game in IDS)
    assert [(found.key, found.ruled) for found in cards.findings] == [("revoke:29:0", True)]
    assert [d.status for d in cards.decisions] == ["active", "withdrawn", *["active"] * 3]
    assert (cards.totals.computed, cards.totals.official) == ([-5, 3, 51, 15], [25, 1, 37, 16])
    assert [hand.official for hand in sheet.hands] == [[4, 13, 6, 3], [26, 0, 26, 26], None]
    assert (sheet.players[1], sheet.rules_name, sheet.archived) == (
        "李",
        "american,target=50",
        True,
    )
    assert (timed.totals.official, timed.winners) == ([0, -20], [1])
    assert [game.id for game in opened.games()] == [IDS[2], IDS[0]]


def test_it_can_be_added_to_and_nothing_is_imported_twice(opened):
    head = opened.head(IDS[1])
    assert opened.import_file(LOG) == IDS
    assert opened.import_file(FIXTURES / "examples" / "revoke.hearts") == IDS[:1]
    opened.append(IDS[1], [he.DecisionWithdrawn(seq=10, by="A", reason="B")], expect=11)
    assert (len(opened.games()), opened.verify(head=head).ok) == (3, True)
    assert original_files(opened, IDS[1])
