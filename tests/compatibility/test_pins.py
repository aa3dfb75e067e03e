"""What programs may rely on. A later release may add to `pins.json`, and never takes from it."""

import dataclasses
import inspect
import json
import sys
from pathlib import Path

import typer
from helpers import FIXTURES, REVOKE
from pydantic import BaseModel

import hearts_events as he
from hearts_events.auditing.findings import CODES
from hearts_events.cli import app
from hearts_events.explain.diagnosis.causes import MESSAGES
from hearts_events.explain.diagnosis.choices import CHOICES
from hearts_events.explain.diagnosis.unfair_deals import FEATURES, REPEATED_DEAL
from hearts_events.reading.registry import FORMATS
from hearts_events.rules.presets import PRESETS, VARIANTS
from hearts_events.testing.conformance.rulebook import STATEMENTS

PINS = json.loads(Path(__file__).with_name("pins.json").read_text(encoding="utf-8"))


def signature(function):
    """Each parameter with its place, unless it can only be named."""
    return [
        f"{'*' if p.kind == p.KEYWORD_ONLY else place} {p.name}"
        + ("" if p.default is p.empty else f"={p.default!r}")
        for place, p in enumerate(inspect.signature(function).parameters.values())
    ]


def members(kind):
    if issubclass(kind, Exception):
        return [base.__name__ for base in kind.__mro__]
    fields = list(kind.model_fields) if issubclass(kind, BaseModel) else []
    fields += [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    own = [name for name in vars(kind) if not name.startswith(("_", "model_"))]
    return sorted({*fields, *own} - ({"table"} if kind is he.Rules else set()))  # Internal.


def python_api(store):
    (game,) = store.import_file(REVOKE)
    change = store.append(game, [he.TimeExpired()], dry_run=True)
    returned = [
        change,
        store.games()[0],
        store.verify(),
        list(he.replay(store.load(game)))[-1].tricks[0],
        review := he.review(store.load(game), hand=1, seat=0, effort="quick"),
        review.moves[0],
        review.moves[0].options[0],
        review.seats[0],
        match := he.match(["random", lambda question: None], deals=2),
        match.bots[1],
        match.bots[1].first_faults[0],
        match.comparisons[0],
    ]
    things = {name: getattr(he, name) for name in he.__all__}
    things |= {f"returned {type(each).__name__}": type(each) for each in returned}
    found = {"__all__": he.__all__}
    for name, thing in things.items():
        if inspect.isfunction(thing):
            found[name] = signature(thing)
        elif inspect.isclass(thing):
            found[name] = members(thing)
            methods = [*found[name], *["__init__"] * (name in ("Store", "Recorder"))]
            for method in methods:
                if inspect.isfunction(getattr(thing, method, None)):
                    found[f"{name}.{method}"] = signature(getattr(thing, method))
    return found


def commands():
    return {
        name: [
            f"{place} argument" if p.param_type_name == "argument" else flag
            for place, p in enumerate(command.params)
            for flag in (*p.opts, *p.secondary_opts)
        ]
        for name, command in typer.main.get_command(app).commands.items()
    }


def shape(value, path=""):
    """Each field's path and type. Keys that are data, such as codes and ids, are left out."""
    if isinstance(value, list):
        return {found for item in value for found in shape(item, f"{path}[]")}
    keyed_by_data = (
        "findings",
        "points",
        "unchecked",
        "legal_if",
        "right_if",
        "options",
        "ruled_out",
    )
    if isinstance(value, dict) and not path.endswith(keyed_by_data):
        return {found for key, item in value.items() for found in shape(item, f"{path}.{key}")}
    return set() if value is None else {f"{path}: {type(value).__name__}"}


def json_outputs(cli, store):
    no_answers = store.path.with_name("bot.py")
    log = FIXTURES / "format-1" / "games.jsonl"
    (game,) = store.import_file(REVOKE)
    cli("ruling", game, "--hand", 1, "--stand", "--by", "A", "--reason", "B")
    no_answers.write_text("def play(question): pass")
    runs = {
        "audit": [
            log,
            FIXTURES / "demo",
            FIXTURES / "formats" / "my-program" / "game.log",
            "missing",
        ],
        "import": [REVOKE],
        "infer": [REVOKE],
        "show": [game, "--hand", 1, "--against", "9 2 1 4; 13 3 19 -3"],
        "replay": [game, "--step", 28],
        "history": [game, "--events"],
        "games": [],
        "verify": ["--head", "0" * 64],
        "rules": ["standard"],
        "review": [game, "--hand", 1, "--effort", "quick"],
        "advise": ["--holding", "AS 3S 4D", "--trick", "5S", "--effort", "quick"],
        "match": ["random", f"{no_answers}:play", "--deals", 2],
        "standings": [FIXTURES / "format-1-house-rules" / "games.jsonl", FIXTURES / "demo"],
    }
    shapes = {
        name: shape(json.loads(cli(name, *run, "--json").stdout)) for name, run in runs.items()
    }
    too_strict = FIXTURES / "cases" / "logs" / "too-strict.hearts"
    shapes["audit"] |= shape(json.loads(cli("audit", too_strict, "--json").stdout))
    house_rules = cli("audit", FIXTURES / "format-1-house-rules" / "games.jsonl", "--json")
    shapes["audit"] |= shape(json.loads(house_rules.stdout))
    followed = cli("import", "-", "--follow", "--json", stdin=REVOKE.read_text(encoding="utf-8"))
    shapes["follow"] = shape(list(map(json.loads, followed.stdout.splitlines())))
    for program in ([FIXTURES / "adapter.py"], ["-c", "pass"]):
        run = cli("conform", "--json", "--", sys.executable, *program)
        paths = {path for path in shape(json.loads(run.stdout)) if ".case." not in path}
        shapes["conform"] = shapes.get("conform", set()) | paths
    cases = cli("cases", "--rules", "two-player,moon=choose,pass_cycle=left").stdout
    shapes["cases"] = shape(list(map(json.loads, cases.splitlines())))
    # These hold the audit's report, which is pinned once.
    shapes |= {name: shapes[name] - shapes["audit"] for name in ("import", "show")}
    return {name: sorted(paths) for name, paths in shapes.items()}


def names():
    kinds = {"findings": CODES, "diagnoses": MESSAGES, "formats": FORMATS, "variants": VARIANTS}
    kinds["hints"] = [*CHOICES, REPEATED_DEAL, *FEATURES]
    kinds["conformance rules"] = STATEMENTS
    return {kind: list(values) for kind, values in kinds.items()} | {"presets": list(PRESETS)}


def assert_pinned(part, now):
    """Equality, so that whatever is added is pinned from then on."""
    assert {key: sorted(value) for key, value in now.items()} == {
        key: sorted(value) for key, value in PINS[part].items()
    }


def test_the_python_api(store):
    assert_pinned("python", python_api(store))


def test_the_commands_and_their_options():
    assert_pinned("commands", commands())


def test_the_json(cli, store):
    assert_pinned("json", json_outputs(cli, store))


def test_codes_and_names():
    assert_pinned("names", names())
