"""The commands that test whether another program knows the rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import as_json, say, table, write_ascii, write_json

if TYPE_CHECKING:
    from hearts_events.services.conforming import Conformance

commands = typer.Typer()
Seed = Annotated[int, typer.Option(help="The same rules and seed give the same cases.")]

_EXIT_STATUS = {"passed": 0, "failed": 1, "broke-off": 2, "unanswered": 2}


@commands.command()
def cases(rules: arg.RulesOption = None, seed: Seed = 0) -> None:
    """Print questions about the rules, with their answers, as JSON Lines."""
    from hearts_events.services import conforming

    made = conforming.cases(rules or "standard", seed=seed)
    write_ascii("".join(as_json(case) + "\n" for case in made))


@commands.command()
def conform(
    command: Annotated[
        list[str],
        typer.Argument(metavar="-- COMMAND...", help="Your program, which answers the cases."),
    ],
    rules: arg.RulesOption = None,
    seed: Seed = 0,
    seconds: Annotated[float, typer.Option(help="How long to wait for each answer.")] = 5,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML, a test a rule.")
    ] = None,
    json: arg.Json = False,
) -> None:
    """Put the cases to a program, and name each rule that it gets wrong.

    The program has 10 more seconds to start. Wrong answers are laid on the rule that best fits them
    all, so one bug is usually named once.
    """
    from hearts_events.services import conforming

    result = conforming.conform(command, rules or "standard", seed=seed, seconds=seconds)
    if json:
        write_json(result.model_dump())
    else:
        _show(result)
    if junit:
        conforming.write_conformance_junit(junit, result)
    raise typer.Exit(_EXIT_STATUS[result.verdict])


def _show(result: "Conformance") -> None:
    from hearts_events.services.conforming import failure_lines, summary_lines

    say(f"Rules {result.rules}, seed {result.seed}")
    say()
    for failure in result.failures:
        say(f"{failure.rule}: {failure.statement}", "bold")
        for line in failure_lines(failure):
            say(f"  {line}")
        say()
    rows = [
        [kind.ask, *(f"{n:,}" for n in (kind.cases, kind.right, kind.wrong, kind.skipped))]
        for kind in result.kinds
        if kind.cases
    ]
    table(["Ask", "Cases", "Right", "Wrong", "Skipped"], rows, right=range(1, 5))
    say()
    for line in summary_lines(result):
        say(line)
