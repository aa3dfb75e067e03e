"""Past a limit, a real process refuses in one line and within 1 GB."""

import gzip
import json
import subprocess
import sys

import pytest
from helpers import COMMAND, REVOKE
from samples import workbook_parts, zipped

from hearts_events import limits

MB = limits.MEGABYTE
START = b'{"type": "game_started", "players": ["A", "B", "C", "D"]}\n'
PLAY = b'{"type": "card_played", "card": "2C"}\n'
SHEET = "xl/worksheets/sheet1.xml"
# A child's peak memory starts from its parent's, so a small process is put in between.
WEIGHER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def workbook_with(rows):
    parts = workbook_parts()
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


TOO_MUCH = {
    "line": (lambda: START + b"x" * (5 * MB), "limit of 4 MB"),
    "players": (lambda: START.replace(b'"A"', b", ".join([b'"A"'] * 99)), "limit of 12"),
    "players in the notation": (lambda: b"Players: " + b"Ann, " * 9999, "limit of 12"),
    "events": (lambda: START + PLAY * 1_500_001, "limit of 1,500,000 events"),
    "events in the notation": (
        lambda: b"Players: A B C D\n" + b"A: 2C 3C 4C 5C\n" * 375_001,
        "limit of 1,500,000 events",
    ),
    "hands": (lambda: START + b'{"type": "hand_dealt"}\n' * 99_999, "limit of 20,000 hands"),
    "no play": (lambda: START + b'{"type": "time_expired"}\n' * 99_999, "limit of 2,000 events"),
    "no such seat": (lambda: START + PLAY.replace(b'"card"', b'"seat": 7, "card"') * 9999, "1,000"),
    "lines": (lambda: b"Players: A B C D\n" + b"A\n" * (30 * MB), "limit of 2,000,000 lines"),
    "rows": (lambda: b"player,card\n" + b"A,2C\n" * 600_001, "limit of 600,000 rows"),
    "rows of scores": (lambda: b"A,B,C,D\n" + b"0,13,5,8\n" * 100_001, "limit of 100,000 rows"),
    "unreadable games": (
        lambda: " ".join(map(str, range(30))).encode() + b"\nx" * 99_999,
        "limit of 1,000 games",
    ),
    "json": (lambda: b"[" + START + b",[]\n,[],[],[],[]" * 999_999 + b"]", "2,000,000 JSON values"),
    "unreadable lines": (lambda: START + b"what\n" * 9999, "limit of 1,000 lines"),
    "file": (lambda: REVOKE.read_bytes() + (b"#" * 999 + b"\n") * 70_000, "limit of 64 MB"),
    "cells": (lambda: b"hand,A,B,C,D\n" + b"1,0,13,5,8,,,,,,,,,\n" * 400_000, "cells"),
    "gzip": (lambda: gzip.compress(START) + gzip.compress(b"\n" * MB) * 2000, "unpacks to"),
    "zip": (lambda: zipped({"log": b"\n" * (65 * MB)}), "unpacks to"),
    "files in a zip": (lambda: zipped(dict.fromkeys(map(str, range(10_001)), b"")), "10,000 files"),
    "xlsx": (lambda: zipped(workbook_parts() | {SHEET: b" " * (65 * MB)}), "unpacks to"),
    "cells in xlsx": (lambda: workbook_with(b'<row><c r="XFD1"><v>1</v></c></row>' * 999), "cells"),
    "tags in xlsx": (lambda: workbook_with(b"<row>" + b"<c/>" * (9 * MB) + b"</row>"), "XML tags"),
}


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's figure for peak memory")
@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused(what, saved):
    make, limit = TOO_MUCH[what]
    command = [sys.executable, "-c", WEIGHER, *COMMAND, "audit", saved(make()), "--jobs", "1"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    status, megabytes = map(int, result.stdout.split())
    assert (status, result.stderr.count("\n")) == (2, 1)
    assert limit in result.stderr
    assert megabytes < 1000


@pytest.mark.parametrize("depth", [40, 100_000])
def test_deep_nesting_is_unreadable(depth, saved, audit_json):
    line = PLAY[:-2] + b', "note": ' + b"[" * depth + b"]" * depth + b"}"
    (finding,) = audit_json(saved(START + line))["games"][0]["findings"]
    assert (finding["code"], "limit of 32" in finding["message"]) == ("unreadable", True)


def test_an_empty_file_or_folder_is_an_error(cli, saved, tmp_path):
    (tmp_path / "empty").mkdir()
    for path in (saved(""), tmp_path / "empty", saved("x", "hidden/.keep").parent):
        result = cli("audit", path)
        assert (result.exit_code, result.stdout, str(path) in result.stderr) == (2, "", True)


def test_a_zip_writes_nothing(cli, saved, tmp_path, monkeypatch):
    names = ["../outside.hearts", str(tmp_path / "absolute.hearts"), "..\\back.hearts"]
    archive = saved(zipped(dict.fromkeys(names, REVOKE.read_bytes())), "place/logs.zip")
    monkeypatch.chdir(archive.parent)
    assert json.loads(cli("audit", archive, "--json").stdout)["summary"]["games"] >= 2
    assert sorted(tmp_path.rglob("*")) == [archive.parent, archive]


def test_a_literal_is_never_evaluated(cli, saved, tmp_path):
    proof = tmp_path / "evaluated"
    log = f"{{'event_name': 'NewGame', 'data': open({str(proof)!r}, 'w')}}\n"
    assert cli("audit", saved(log), "--format", "gym-hearts").exit_code != 0
    assert not proof.exists()
