"""The command that writes games out."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import pipe_is_closed, warn, write_data
from hearts_events.cli.reading_options import reads_files
from hearts_events.errors import HeartsError

if TYPE_CHECKING:
    from hearts_events.services.logs.files import ReadOptions
    from hearts_events.services.logs.games import Game

commands = typer.Typer()


@commands.command()
@reads_files()
def export(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME_OR_FILE]...", help="Stored games' ids, or logs."),
    ] = None,
    *,
    options: "ReadOptions",
    to: Annotated[
        str, typer.Option(help="events, notation, openspiel, csv, plays or html.")
    ] = "events",
    out: Annotated[
        Path | None,
        typer.Option(help="A file; a .zip gets a file a game. Default: standard output."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every stored game; as events, archived ones too.")
    ] = False,
    player: Annotated[str | None, typer.Option(help="This player's stored games.")] = None,
    since: arg.Since = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day.")] = None,
    db: arg.Db = None,
) -> None:
    """Write out stored games, or every game of some files."""
    from hearts_events.services.exports import exporting
    from hearts_events.services.keeping.backups import damage_in, export_notes
    from hearts_events.services.keeping.store import Search, find_games

    names = games or []
    notes: dict[str, str] = {}
    if every or player or since or until:
        first, last = (text and str(arg.day(text)) for text in (since, until))
        # No other format can say that a game is archived or superseded.
        whole, source = every and to == "events", arg.open_store(db)
        search = Search(player=player, since=first, until=last, archived=whole)
        listed = find_games(source, search)[0]
        notes = export_notes(source) if whole else {}
        for damage in damage_in(source) if whole else ():
            warn(f"warning: the store is damaged, and the export will not show it: {damage}")
        names = [*names, *(game.id for game in reversed(listed))]
    if not names:
        raise HeartsError("there is no game to export; name one, or select some, as with --all")
    store = None if all(map(arg.names_a_file, names)) else arg.open_store(db)
    chosen = (game for name in names for game in arg.games_named(name, db, options))
    warn_once = cache(lambda warning: warn(f"warning: {warning}"))

    def texts(some: "Iterator[Game]") -> Iterator[str]:
        for number, game in enumerate(some):
            exported = exporting.export(game, to, store)
            repeated_header = exporting.writer_of(to).header if number else ""
            yield exported.text.removeprefix(repeated_header) + notes.get(game.id, "")
            list(map(warn_once, exported.warnings))

    if out and out.suffix.lower() == ".zip":
        return arg.write_new(out, exporting.as_zip(chosen, to, store, warn_once, notes), names, db)
    if out and out.suffix.lower() == ".parquet":
        if to != "plays":
            raise HeartsError("only the plays can be written as Parquet; add --to plays")
        return arg.write_new(out, exporting.plays_as_parquet(chosen, store), names, db)
    if to == "html":
        if len(first_two := list(islice(chosen, 2))) > 1:
            raise HeartsError("a page holds one game; give --out games.zip to get a page for each")
        chosen = (game for game in first_two)
    if out:
        return arg.write_new(out, exporting.as_saved("".join(texts(chosen)), to), names, db)
    for text in texts(chosen):
        write_data(text)
        if pipe_is_closed():
            break
    return None
