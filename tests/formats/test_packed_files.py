"""Zips and folders, and the profiles that come in them."""

import pytest
from helpers import REVOKE
from samples import FORMATS, PROFILE, workbook_parts, zipped

import hearts_events as he
from hearts_events import limits
from hearts_events.api.games import games_and_failures
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.files.document import Document

LOG = FORMATS / "my-program" / "game.log"
BROKEN = PROFILE.replace("{card}", "{crad}")


def test_a_profile_is_used_for_its_log_and_for_nothing_else(saved, audit_json, store):
    members = {
        "logs/game.log": LOG.read_bytes(),
        "revoke.hearts": REVOKE.read_bytes(),
        "sheet.csv": "Hand,A,B,C,D\n1,4,13,6,3\n",
        "z.toml": PROFILE,
    }
    (named,) = he.read(LOG, format=LOG.with_name("my-program.toml"))
    folder = [saved(content, f"all/{name}") for name, content in members.items()][-1].parent
    for path in (folder, saved(zipped(members), "all.zip")):
        report = audit_json(path)
        assert report["errors"] == []
        formats = {game["format"]: game["id"] for game in report["games"]}
        assert formats.keys() == {"my-program", "notation", "score-sheet"}
        assert formats["my-program"] == named.id
        assert named.id in store.import_file(path)


def test_a_mistake_in_a_profile_is_blamed_on_the_profile(saved, audit_json):
    path = saved(zipped({"game.log": LOG.read_bytes(), "mine.toml": BROKEN}), "logs.zip")
    (error,) = audit_json(path)["errors"]
    assert (error["source"], "crad" in error["message"]) == (f"{path}/mine.toml", True)
    (failure,) = games_and_failures([LOG, LOG], ReadOptions(profile=BROKEN))
    assert (failure.source, "crad" in failure.message) == ("the profile", True)


def test_a_profile_alone_is_no_log(saved, audit_json):
    (error,) = audit_json(saved(PROFILE, "mine.toml"))["errors"]
    assert "--format" in error["message"]


def test_backslashes_part_folders(saved):
    files = (FORMATS / "fit2102").glob("*/*")
    members = {f"logs\\{file.parent.name}\\{file.name}": file.read_bytes() for file in files}
    (game,) = he.read(saved(zipped({"logs\\": b""} | members), "logs.zip"))
    assert sorted(game.players) == ["ann", "ben", "chen", "dara"]


def test_a_zip_in_a_zip(saved):
    inner = zipped({"game.hearts": REVOKE.read_bytes(), "book.xlsx": zipped(workbook_parts())})
    games = he.read(saved(zipped({"inner.zip": inner}), "outer.zip"))
    assert [game.format for game in games] == ["score-sheet", "notation"]


def _errors(data):
    found = games_and_failures([Document("outer.zip", data)], ReadOptions())
    return [each.message for each in found if not isinstance(each, he.Game)]


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("FILES_IN_A_ZIP", 3, "limit of 3 files"), ("UNPACKED", 25_000, "unpacks to")],
)
def test_inner_zips_share_the_limits(limit, value, words, monkeypatch):
    inner = zipped({"game.hearts": REVOKE.read_bytes().ljust(15_000, b"\n")})
    monkeypatch.setattr(limits, limit, value)
    (error,) = _errors(zipped({"a.zip": inner, "b.zip": inner}))
    assert words in error


def test_zips_go_only_so_deep():
    data = REVOKE.read_bytes()
    for _ in range(limits.ZIPS_DEEP):
        data = zipped({"inner": data})
    assert _errors(data) == []
    assert "limit of 4 zips" in _errors(zipped({"inner": data}))[0]
