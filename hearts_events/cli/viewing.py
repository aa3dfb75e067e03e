"""Commands that show one game."""

from dataclasses import asdict
from typing import Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import pipe_is_closed, warn, write_data, write_json

commands = typer.Typer()
GameNumber = Annotated[int, typer.Option("--game", min=1, help="Which game of a file.")]


@commands.command()
def show(
    game: arg.GameOrFile,
    as_of: arg.AsOf = None,
    number: GameNumber = 1,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Report on one game, as `audit` does."""
    from hearts_events.adjudication.adjudicate import adjudicate
    from hearts_events.bulk.batch import Batch
    from hearts_events.cli.report_text import show_batch
    from hearts_events.formats.base import ReadOptions

    loaded = arg.game_named(game, number, db, ReadOptions())
    judged = adjudicate(loaded if as_of is None else loaded.as_of(as_of))
    batch = Batch()
    batch.add_game(judged)
    if json:
        write_json(batch.as_json())
    else:
        show_batch(batch, keys=True, unfolded=True)


@commands.command()
def replay(
    game: arg.GameOrFile,
    number: GameNumber = 1,
    hand: Annotated[int | None, typer.Option(help="The end of this hand.")] = None,
    trick: Annotated[int | None, typer.Option(help="After this trick; 0 is before play.")] = None,
    step: Annotated[str | None, typer.Option(metavar="SEQ", help="After this event.")] = None,
    seat: Annotated[str | None, typer.Option(help="Show only this seat's cards.")] = None,
    rules: arg.RulesOption = None,
    format: arg.FormatOption = None,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Show the table at any moment. Default: the last."""
    from hearts_events.adjudication.adjudicate import adjudicate
    from hearts_events.api.deciding import seat_named
    from hearts_events.api.moments import find_state
    from hearts_events.cli.table_text import show_state

    judged = adjudicate(
        arg.game_named(game, number, db, arg.options_from(rules, format, None, None))
    )
    state = find_state(judged, hand, trick, step)
    if seat is not None:
        state = state.seen_by(seat_named(judged.record.players, seat))
    if json:
        write_json({"players": judged.record.players, **asdict(state)})
    else:
        show_state(state, judged.report, with_findings=seat is None)


@commands.command()
def export(
    game: arg.GameOrFile,
    to: Annotated[str, typer.Option(help="events, notation, openspiel or csv.")] = "events",
    rules: arg.RulesOption = None,
    format: arg.FormatOption = None,
    db: arg.Db = None,
) -> None:
    """Write a stored game, or every game of a file, to standard output."""
    from hearts_events.api.exporting import export as export_game

    warned: set[str] = set()
    for each in arg.games_named(game, db, arg.options_from(rules, format, None, None)):
        exported = export_game(each, to)
        write_data(exported.text)
        for warning in exported.warnings:
            if warning not in warned:
                warned.add(warning)
                warn(f"warning: {warning}")
        if pipe_is_closed():
            return
