"""A file is read in one encoding, which is disclosed when in doubt and can be overruled."""

import pytest
from helpers import FIXTURES, REVOKE, audit_text, codes
from samples import workbook_parts, zipped

import hearts_events as he
from hearts_events import limits
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.inputs import identify
from hearts_events.running.bulk.pieces import parcels

SHEETS = FIXTURES / "cases" / "sheets"
EVENTS = REVOKE.with_suffix(".jsonl").read_text()
ZOE = EVENTS.replace("North", "Zoë")
PADDING = ("#" * 999 + "\n") * 1500


@pytest.mark.parametrize(
    ("name", "encoding"), [("script-ru1251.csv", "cp1251"), ("script-zhgbk.csv", "gbk")]
)
def test_another_script_gets_a_note_and_is_right_when_named(name, encoding, audit_json, cli, store):
    path = SHEETS / name
    names = path.read_text(encoding).splitlines()[0].split(";")[1:]
    assert any("cp1252" in note and "--encoding" in note for note in audit_json(path)["notes"])
    report = audit_json(path, "--encoding", encoding)
    assert report["games"][0]["players"] == names
    assert not any("--encoding" in note for note in report["notes"])
    (game,) = he.read(path, encoding=encoding)
    assert store.import_file(path, encoding=encoding) == [game.id]
    assert names[0] in cli("export", path, "--to", "csv", "--encoding", encoding).stdout


@pytest.mark.parametrize("name", ["klingon", "zip", "rot13", "", "a\0"])
def test_an_unknown_encoding(name, cli):
    with pytest.raises(he.FormatError, match="unknown encoding"):
        he.read(REVOKE, encoding=name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32"])
def test_a_late_accent_is_read_and_every_piece_knows_the_encoding(encoding):
    document = Document("log", (EVENTS + PADDING + ZOE).encode(encoding))
    pieces = [each for parcel in parcels(identify([document], ReadOptions())) for each in parcel]
    assert [piece.document.encoding for piece in pieces] == [encoding] * 2
    assert "Zoë" in pieces[1].document.text()


def test_a_late_byte_that_does_not_fit_names_its_line(saved, audit_json, monkeypatch):
    before = ZOE + PADDING
    monkeypatch.setattr(limits, "WHOLE_FILE", len(before))  # No more is held to tell the encoding.
    (error,) = audit_json(saved(before.encode() + ZOE.encode("cp1252")))["errors"]
    line = before.count("\n") + 1
    assert error["message"] == (
        f"line {line} is not utf-8 text; name the file's encoding with --encoding"
    )


def test_a_log_cut_in_the_middle_of_a_character_loses_only_that_line():
    report = audit_text("Players: Zoë B C D\nZoë: 2♣ 3♣ 4♣ 5♣\nD: 6♣".encode()[:-1])
    assert (report.players[0], codes(report)) == ("Zoë", ["unreadable"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_colour_does_not_sway_the_encoding(encoding):
    text = REVOKE.read_text().replace("North", "Zoë").replace("H ", "\x1b[91mH\x1b[0m ")
    assert Document("log", text.encode(encoding)).encoding == encoding


def test_a_workbook_has_no_encoding():
    assert Document("book", zipped(workbook_parts())).encoding is None


def test_valid_utf8_is_read_as_written():
    path = SHEETS / "hebrew-names.csv"
    (game,) = he.read(path)
    assert game.encoding == "utf-8"
    assert all(name in path.read_text("utf-8") for name in game.players)


def test_plain_ascii_raises_no_doubt():
    assert Document("log", b"abc,def\n1,2\n").encoding == "utf-8"
