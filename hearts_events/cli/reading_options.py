"""The options that say how to read a file. Every command that reads one takes them all, so the
answer to a reader's question can be pasted after any of them."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hearts_events.cli.arguments import RulesOption, split_pair

if TYPE_CHECKING:
    from hearts_events.services.logs.files import ReadOptions

_COLUMN_HELP = "A column's role, by its heading or a sheet's letter; ignore=HEADING leaves one out."
_SCORES_HELP = "A score sheet's numbers: points, totals, negative or countdown."
_IGNORE_HELP = "Lines with this text, or the field or column of this name, mean nothing."
Command = Callable[..., None]


def _options_from(
    rules: RulesOption = None,
    format: Annotated[
        str | None, typer.Option(help="A format's name, or a TOML profile. See `formats`.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="ROLE=HEADING", help=_COLUMN_HELP)
    ] = None,
    row: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=N", help="The role of a sheet's row, such as ignore=12."),
    ] = None,
    cell: Annotated[
        list[str] | None,
        typer.Option(metavar="CELL=TEXT", help="Mend a sheet's cell, such as B4=13."),
    ] = None,
    layout: Annotated[
        str | None,
        typer.Option(metavar="WAY", help="hands-down, hands-across, oldest-first or newest-first."),
    ] = None,
    scores: Annotated[str | None, typer.Option(metavar="READING", help=_SCORES_HELP)] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as cp1251 or gbk. Default: detected.")
    ] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="TEXT", help=_IGNORE_HELP)] = None,
    reading: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Which of the readings that fit alike.")
    ] = None,
) -> "ReadOptions":
    from hearts_events.services.logs.games import read_options

    by_column, by_row = _roles(column, "--column ROLE=HEADING"), _roles(row, "--row ROLE=N")
    mended = dict(split_pair(text, "--cell B4=13") for text in cell or ())
    return read_options(
        rules, format, by_column, scores, encoding, by_row, mended, layout, ignore or (), reading
    )


def _roles(given: list[str] | None, form: str) -> dict[str, list[str]]:
    from hearts_events.services.logs.files import role_pairs

    roles: dict[str, list[str]] = {}
    for pair in (pair for text in given or () for pair in role_pairs(text)):
        role, place = split_pair(pair, form)
        roles.setdefault(role, []).append(place)
    return roles


def reads_files(*left_out: str) -> Callable[[Command], Command]:
    """Gives a command the reading options in place of its parameter `options`."""
    reading = inspect.signature(_options_from).parameters
    added = {name: each for name, each in reading.items() if name not in left_out}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            options = _options_from(**{name: given.pop(name) for name in added})
            command(options=options, **given)

        parameters = [
            each.replace(kind=each.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for each in (added.values() if name == "options" else [own])
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate
