"""The command that plays bots against each other."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, table, warn, write_json
from hearts_events.wording import count, listing

if TYPE_CHECKING:
    from hearts_events.services.matching import Fault, MatchResult

commands = typer.Typer()
_KINDS = {
    "illegal": ("illegal move", "illegal moves"),
    "broken": ("broken answer", "broken answers"),
    "crash": ("crash", "crashes"),
    "late": ("late answer", "late answers"),
    "unasked": ("turn after it was given up on", "turns after it was given up on"),
}


@commands.command()
def match(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...",
            help="random, engine, engine:LEVEL, FILE.py:FUNCTION or cmd:COMMAND. "
            "NAME= before one names it.",
        ),
    ],
    rules: arg.RulesOption = None,
    deals: Annotated[int, typer.Option(min=1, help="Each is played once for each bot.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same deals.")] = 0,
    seconds: Annotated[float, typer.Option(help="The time for each answer.")] = 5,
    out: Annotated[Path | None, typer.Option(metavar="LOG", help="Write an event log.")] = None,
    as_json: arg.Json = False,
    jobs: Annotated[int, typer.Option(min=1, max=61, help="Tables that play at once.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Play bots against each other on the same deals, and say which is stronger.

    With fewer bots than seats, they alternate. No shell reads a cmd: bot's command, and its process
    has 10 more seconds to start. It is started again after a crash. With --scheduler, the workers
    need the bots' files.
    """
    from hearts_events.cli.progress import counting_bar
    from hearts_events.services import matching

    with counting_bar(deals, "deal") as advance:
        result = matching.match(
            bots,
            rules=rules,
            deals=deals,
            seed=seed,
            seconds=seconds,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            progress=advance,
            say=warn,
        )
    if as_json:
        write_json({"match": 1, **asdict(result)})
        return
    _show_faults(result)
    _show_scores(result)
    if out:
        say(f"Wrote {out}")


def _show_scores(result: "MatchResult") -> None:
    from hearts_events.views.standings import comparison_sentences

    deals = count(result.deals, "deal")
    say(f"{deals} under the {result.rules} rules, each played {len(result.bots)} times", "bold")
    say()
    rows = [
        [
            bot.name,
            f"{bot.points_per_hand:.2f}" + ("" if bot.margin is None else f" ± {bot.margin:.2f}"),
            f"{bot.faults:,}",
        ]
        for bot in sorted(result.bots, key=lambda bot: bot.points_per_hand)
    ]
    table(["Bot", "Points a hand", "Faults"], rows, right=[1, 2])
    say()
    ties = [each for each in result.comparisons if each.difference == each.margin == 0]
    for tie in ties:
        say(f"{listing(tie.players)} took the same points on every deal.")
    for line in comparison_sentences([each for each in result.comparisons if each not in ties]):
        say(line)
    if faulty := [bot.name for bot in result.bots if bot.faults]:
        say(f"These figures include the random cards that were played for {listing(faulty)}.")


def _show_faults(result: "MatchResult") -> None:
    for bot in (bot for bot in result.bots if bot.faults):
        kinds = listing(count(times, *_KINDS[kind]) for kind, times in bot.faults_by_kind.items())
        say(f"{bot.name} had {kinds}. The first of each kind:", "bold")
        for kind in bot.faults_by_kind:
            _show_fault(bot.name, next(each for each in bot.first_faults if each.kind == kind))
        say()


def _show_fault(name: str, fault: "Fault") -> None:
    from hearts_events.views.cards import cards_text

    asked = fault.question
    moment = f"trick {fault.trick}" if fault.trick else "the pass"
    place = f"deal {fault.deal} (game {fault.game}, hand {fault.hand}), {moment}, seat {fault.seat}"
    say(f"  {place}: {name} {fault.message}")
    say(f"    held: {cards_text(asked['held'])}")
    if fault.trick:
        on_the_table = asked["plays"][(fault.trick - 1) * len(asked["totals"]) :]
        say(f"    trick so far: {cards_text([card for _, card in on_the_table]) or 'its lead'}")
        say(f"    legal: {cards_text(asked['legal'])}")
    say(f"    {'played' if fault.trick else 'passed'} for it: {cards_text(fault.played)}")
    for line in fault.errors.splitlines():
        say(f"    | {line}")
