"""The command that seats an evening's players."""

from typing import Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import table, write_json

commands = typer.Typer()


@commands.command()
def draw(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Who has come.")],
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="Default: this evening.")
    ] = None,
    rules: Annotated[str | None, typer.Option("--rules", help="Default: the club's.")] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the draw repeatable.")] = None,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Seat the players away from recent opponents, and start a game for each table.

    It takes up to 200 players. A preset in --rules holds at tables of its size, and variants and
    options such as the target hold at all of them.
    """
    from hearts_events.services.evening.seating import draw_tables

    drawn = draw_tables(arg.open_store(db, may_be_new=True), names, arg.day(date), rules, seed)
    if json:
        write_json({"tables": [{"id": each.id, "players": each.players} for each in drawn]})
    else:
        rows = [[each.id[:8], each.title, ", ".join(each.players)] for each in drawn]
        table(["Game", "Table", "Players, clockwise"], rows)
