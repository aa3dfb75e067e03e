"""The TOML files that users name on the command line: rules, and line-template profiles."""

from pathlib import Path
from typing import Any

from hearts_events import limits, permission
from hearts_events.errors import FormatError, RulesError
from hearts_events.reading.files.document import Document
from hearts_events.rules.names import RulesText, parse_name
from hearts_events.rules.options import write_settings


def names_a_file(text: str) -> bool:
    return text.strip().lower().endswith(".toml")


def settings_text(document: Document) -> str:
    if document.size > limits.SETTINGS_FILE:
        raise FormatError("is too large to be a settings file")
    return document.text()


def read_settings(path: str) -> str:
    permission.require_director("open a file on the server")
    try:
        return settings_text(Document(path, Path(path)))
    except FormatError as error:
        raise FormatError(f"{path} {error}") from None


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"not valid TOML: {error}") from None


def rules_text(rules: RulesText) -> str:
    """Rules as a name, whether they were given as a name or as an object of options."""
    name = parse_name(rules)
    if not any(name):
        raise RulesError("the rules are empty; give a preset such as standard")
    head = "+".join([name.preset or "", *name.variants])
    points = name.settings.get("card_points")
    settings = name.settings | ({} if points is None else {"card_points": dict(points)})
    return ",".join(part for part in (head, write_settings(settings)) if part)


def rules_from_user(text: str) -> str:
    """A name of rules, or the path of a TOML file of options, as a name."""
    if not names_a_file(text):
        return rules_text(text)
    content = read_settings(text)
    try:
        options = parse_toml(content)
        table = options.get("rules")
        return rules_text(table if isinstance(table, dict) and len(options) == 1 else options)
    except (FormatError, RulesError) as error:
        raise RulesError(f"{text}: {error}") from None
