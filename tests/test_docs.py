"""The manual's examples run, and it leaves nothing out."""

import re
import shlex
import shutil

import pytest
from helpers import FIXTURES, ROOT, audit_text

PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md")}
PAGES["README.md"] = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def pages_with(language):
    return sorted(page for page in PAGES if blocks(page, language))


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_manual_shows(page, cli, in_a_clone):
    for session in "".join(blocks(page, "console")).split("$ hearts-events ")[1:]:
        command, *shown = session.splitlines()
        result = cli(*shlex.split(command))
        assert result.exit_code in (0, 1), result.stderr
        printed = " ".join(result.stdout.split())
        assert [line for line in shown if " ".join(line.split()) not in printed] == [], command


@pytest.mark.parametrize("language", ["jsonl", "hearts"])
def test_sample_logs_have_no_finding(language):
    (sample,) = blocks("events.md", language)
    assert audit_text(sample).findings == []
