"""Users' text stays text, on any console and through any pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, REVOKE

NAME = "N\x1b]0;owned\x07\x9b2J\u202e\rorth"
DECIDED = ("--by", NAME, "--reason", NAME)


def test_control_characters_reach_no_terminal(cli, store, saved):
    log = REVOKE.with_suffix(".jsonl").read_text().replace('"North"', json.dumps(NAME))
    path = saved(log.replace('"format"', f'"note": {json.dumps(NAME)}, "format"'))
    (game,) = store.import_file(path)
    commands = [
        ("audit", path),
        ("audit", path, "--json"),
        ("audit", NAME),
        ("audit", path, "--rules", NAME),
        ("infer", path),
        ("ruling", game, "--hand", 1, "--adjust", "0=5", *DECIDED),
        ("show", game),
        ("show", game, "--hand", 1),
        ("replay", game, "--step", 29),
        ("history", game),
        ("history", game, "--events"),
        ("games",),
        ("export", game, "--to", "csv"),
    ]
    for command in commands:
        result = cli(*command)
        printed = result.stdout + result.stderr
        assert printed
        assert not set(printed) & set("\x1b\x07\x9b\u202e\r"), command


@pytest.mark.sampled(one_in=2)
@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf_8(encoding, saved):
    path = saved(REVOKE.read_text().replace("North", "李"), "Zoë #1 100%.hearts")
    environment = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONUTF8": "0"}

    def run(*arguments):
        return subprocess.run([*COMMAND, *arguments], env=environment, capture_output=True)

    audit = run("audit", path)
    assert (audit.returncode, audit.stderr) == (1, b"")
    assert b"\\u674e played QS on a diamond lead" in audit.stdout
    assert '"李"'.encode() in run("export", path).stdout


def test_a_store_may_have_any_name(cli, tmp_path):
    path = tmp_path / "Zoë's games #1 100%" / "a b&c=d.db"
    assert cli("import", REVOKE, "--db", path).exit_code == 0
    assert [each.name for each in path.parent.iterdir()] == [path.name]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["simulate", "--games", "1000000"], 0),
        (["audit", REVOKE], 1),
        (["audit", REVOKE, "--json"], 1),
        (["rules"], 0),
        (["--help"], 0),
    ],
)
def test_a_closed_pipe_is_no_error(arguments, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = subprocess.run(
            [*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE, timeout=120
        )
    assert (result.returncode, result.stderr) == (status, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full")
def test_output_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run([*COMMAND, "export", REVOKE], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


def test_a_report_sent_to_a_pipe_has_no_control_codes(cli, store):
    game = store.new(["Ann\x1b]0;title\x07", "Bo\x9b2J"], title="\x1b[2J")
    page = cli("report", game).stdout
    assert "Ann\\x1b]0;title\\x07" in page
    assert not set(page) & set("\x1b\x07\x9b")
