"""The manual's examples run, and it leaves nothing out."""

import json
import re
import shlex
import shutil

import pytest
import typer
from helpers import FIXTURES, ROOT, audit_text

import hearts_events as he
from hearts_events import limits
from hearts_events.auditing.findings import CODES
from hearts_events.cli import app
from hearts_events.engine.review.results import THEMES
from hearts_events.events.codec import EVENT_TYPES, json_schema
from hearts_events.explain.diagnosis.causes import MESSAGES
from hearts_events.explain.diagnosis.choices import CHOICES
from hearts_events.explain.diagnosis.unfair_deals import FEATURES, REPEATED_DEAL
from hearts_events.reading.registry import FORMATS
from hearts_events.rules.options import OPTIONS
from hearts_events.rules.presets import PRESETS, VARIANTS
from hearts_events.testing.conformance.rulebook import STATEMENTS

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


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(page, in_a_clone):
    for example in blocks(page, "python"):
        exec(example, {})
    assert len(next(he.read("self-play.jsonl")).events) == 4


def test_the_sample_profile_reads_the_sample_log(audit_json, saved):
    (profile,) = blocks("profiles.md", "toml")
    log = FIXTURES / "formats" / "my-program" / "game.log"
    report = audit_json(log, "--format", saved(profile, "profile.toml"))
    assert report["summary"]["findings"] == {"revoke": 1}


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("commands.md", typer.main.get_command(app).commands),
        ("rules.md", [*OPTIONS, *PRESETS, *VARIANTS]),
        ("findings.md", [*CODES, *MESSAGES, *CHOICES, REPEATED_DEAL, *FEATURES]),
        ("formats.md", FORMATS),
        ("events.md", EVENT_TYPES),
        ("python.md", set(he.__all__) - {"__version__"}),
        ("json.md", [*he.GameReport.model_fields, *he.Finding.model_fields, *THEMES]),
        ("json.md", set(STATEMENTS) - {*CODES, *CHOICES}),
    ],
)
def test_each_name_is_documented(page, names):
    assert set(names) - set(re.findall(r"`([\w-]+)", PAGES[page])) == set()


def test_each_limit_is_stated():
    for name in filter(str.isupper, vars(limits)):
        value = int(getattr(limits, name))
        stated = f"{value:,}" if value % limits.MEGABYTE else f"{value // limits.MEGABYTE} MB"
        assert re.search(rf" {stated}(?!,?\d)", PAGES["limits.md"]), name


def test_the_schema_is_current():
    published = (ROOT / "docs" / "events.schema.json").read_text(encoding="utf-8")
    assert json.loads(published) == json_schema()


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = ROOT / ("" if page == "README.md" else "docs") / (target or page)
        headings = re.findall(r"^#+ (.*)", PAGES.get(path.name, ""), re.MULTILINE)
        assert path.exists()
        assert anchor in [
            "",
            *(each.lower().replace(".", "").replace(" ", "-") for each in headings),
        ]


def test_each_file_that_the_architecture_names_is_there():
    folders = ("hearts_events", "dashboard", "tests", "tools", "fixtures")
    paths = [
        f"/{path.relative_to(ROOT).as_posix()}/" for f in folders for path in (ROOT / f).rglob("*")
    ]
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/-]+(?:/|\.py|\.js|\.npz))`", text)
    assert [name for name in named if not any(f"/{name}" in path for path in paths)] == []
