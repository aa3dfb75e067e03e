"""The `hearts-events` command. It holds no rule and no SQL.

Commands import what they need when they run, which keeps each quick to start.
"""

import gc
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.models import CommandInfo

from hearts_events import starting
from hearts_events.cli.output import say, warn
from hearts_events.errors import HeartsError
from hearts_events.version import VERSION

# In the order of the help.
_MODULES = (
    "auditing",
    "viewing",
    "reviewing",
    "advising",
    "conforming",
    "exporting",
    "stored",
    "drawing",
    "league",
    "matches",
    "decisions",
    "reference",
    "keys",
)


def _declared() -> Iterator[tuple[str, CommandInfo]]:
    for module in _MODULES:
        for info in import_module(f"{__name__}.{module}").commands.registered_commands:
            yield info.name or info.callback.__name__, info


class _BuiltOnDemand(Mapping[str, Any]):
    """Typer would build every command at each start, and only one of them is run."""

    def __getitem__(self, wanted: str) -> Any:
        for name, info in _declared():
            if name == wanted:
                alone = typer.Typer(add_completion=False, rich_markup_mode=None)
                alone.registered_commands.append(info)
                return typer.main.get_command(alone)
        raise KeyError(wanted)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in _declared())

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _BuiltOnDemand()
        super().__init__(**settings)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except HeartsError as error:
            warn(f"error: {error}")
        except OSError as error:
            warn(f"error: {error.filename or 'cannot write'}: {error.strerror or error}")
        except KeyboardInterrupt:
            warn("interrupted before the work was done, so there is no result")
            raise typer.Exit(130) from None
        raise typer.Exit(2)


app = typer.Typer(
    name="hearts-events",
    cls=_Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"hearts-events {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Replay, audit and adjudicate games of Hearts."""


def main() -> None:
    starting.is_a_command = True
    gc.set_threshold(50_000)  # An audit makes millions of small objects, and few cycles.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="hearts-events")
    except SystemExit as stop:
        # Typer prints help itself, and calls a closed pipe a failure.
        if not isinstance(stop.__context__, BrokenPipeError):
            raise
    finally:
        gc.freeze()  # Spares a last collection as the process ends.
