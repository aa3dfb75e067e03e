"""Zips and folders, and the profiles that come in them."""

import pytest
from helpers import FIXTURES, REVOKE
from samples import FORMATS, PROFILE, workbook_parts, zipped

import hearts_events as he
from hearts_events import limits
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.services.logs.games import games_and_failures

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


def test_a_damaged_member_loses_no_other(saved, audit_json):
    data = bytearray(zipped({"a.hearts": REVOKE.read_bytes(), "b.hearts": REVOKE.read_bytes()}))
    data[100] ^= 0xFF
    report = audit_json(path := saved(bytes(data), "logs.zip"))
    assert [error["source"] for error in report["errors"]] == [f"{path}/a.hearts"]
    assert [game["source"] for game in report["games"]] == [f"{path}/b.hearts"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_that_is_not_flagged_as_utf8(encoding, saved):
    name = "Zoë".encode(encoding)
    data = zipped({"#" * len(name) + ".hearts": REVOKE.read_bytes()})
    (game,) = he.read(saved(data.replace(b"#" * len(name) + b".h", name + b".h"), "logs.zip"))
    assert game.source.endswith("/Zoë.hearts")


def test_a_spreadsheet_of_another_kind_gets_one_message():
    usual = b"schemas.openxmlformats.org/officeDocument/2006"
    strict = b"purl.oclc.org/ooxml/officeDocument"
    parts = {name: part.replace(usual, strict) for name, part in workbook_parts().items()}
    for data in (zipped(parts), (FIXTURES / "cases" / "sheets" / "sheet.ods").read_bytes()):
        (error,) = _errors(data)
        assert "save it as xlsx" in error
