"""Files as people save them give the same result as clean ones."""

import gzip
import io
import re
import zipfile

import pytest
from helpers import REVOKE, audit_text

EVENTS = REVOKE.with_suffix(".jsonl")
FORMS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "colour": lambda text: re.sub(r"(\wH)\b", "\x1b[91m\\1\x1b[0m", text).encode(),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "spaces and blank lines": lambda text: text.replace("\n", " \t\n\n  ").encode(),
    "suit symbols": lambda text: re.sub(r"\b(\w)S\b", r"♠\1", text).encode(),
    "tens": lambda text: re.sub(r"\bT([CDHS])\b", r"10\1", text).encode(),
    "long names": lambda text: text.replace("QS", "queen of spades").encode(),
}


@pytest.mark.parametrize("path", [REVOKE, EVENTS])
@pytest.mark.parametrize("form", FORMS)
def test_the_same_result(path, form):
    report = audit_text(FORMS[form](path.read_text().replace("North", "Zoë")))
    assert report.players[0].lower() == "zoë"
    assert [(found.code, found.card) for found in report.findings] == [("revoke", "QS")]
    assert (report.totals.official, report.winners) == ([-5, 3, 51, 15], [0])


def test_one_unreadable_file_in_a_folder_is_reported_and_the_rest_audited(saved, cli, audit_json):
    folder = saved(REVOKE.read_text(), "logs/game.hearts").parent
    saved("Dear all,\nsee you on Friday.", "logs/notes.txt")
    report = audit_json(folder)
    assert [error["source"] for error in report["errors"]] == [str(folder / "notes.txt")]
    assert (report["summary"]["games"], cli("audit", folder).exit_code) == (1, 2)


def test_a_zip_of_a_folder(saved, audit_json):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("logs/game.hearts", REVOKE.read_text())
        archive.writestr("__MACOSX/logs/._game.hearts", b"\0\5")
    report = audit_json(saved(packed.getvalue(), "logs.zip"))
    assert (report["errors"], report["summary"]["findings"]) == ([], {"revoke": 1})
