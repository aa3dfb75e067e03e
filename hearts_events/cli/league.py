"""Commands for a season: its standings, the club's settings, and its players' names."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.decisions import By, DryRun, Reason
from hearts_events.cli.output import say, table, warn, write_data, write_json
from hearts_events.cli.reading_options import reads_files
from hearts_events.errors import HeartsError
from hearts_events.wording import count

if TYPE_CHECKING:
    from hearts_events.services.league.standings import Standings
    from hearts_events.services.logs.files import ReadOptions

commands = typer.Typer()

PlacePoints = Annotated[str | None, typer.Option(help="League points by place, as 4/2/1/0.")]
BestEvenings = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Count each player's best N; 0 for all.")
]
LeastGames = Annotated[int | None, typer.Option(min=0, metavar="N", help="Needed for a rank.")]


@commands.command()
@reads_files()
def standings(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH]...", help="Logs. Default: the store.")
    ] = None,
    *,
    options: "ReadOptions",
    since: arg.Since = None,
    until: Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last day.")] = None,
    place_points: PlacePoints = None,
    best_evenings: BestEvenings = None,
    least_games: LeastGames = None,
    include: Annotated[
        str, typer.Option(metavar="KINDS", help="Any of archived, superseded, demo and computer.")
    ] = "",
    sort: Annotated[str, typer.Option(metavar="COLUMN", help="A field of the JSON.")] = "rank",
    json: arg.Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write a .csv, an .xlsx, or an .html page to print.")
    ] = None,
    db: arg.Db = None,
) -> None:
    """Rank the players by their official scores.

    In the store, --rules says which games count: `standard` takes that preset with any options, and
    `+jd` any game with the jack. The club's settings apply to the store, and the defaults to logs.

    A list of fewer than four --place-points is filled up with zeros. An evening is a date, or a
    game that has none. In logs, seats that share a name are one player, who scores their average.
    """
    from hearts_events.services.league import standings as league
    from hearts_events.services.league import standings_files as files
    from hearts_events.services.logs.asking import without_guesses
    from hearts_events.services.logs.games import read_all

    kinds = include.replace(",", " ").split()
    points = None if place_points is None else league.place_points_from(place_points)
    season = league.Season(
        arg.day(since), arg.day(until), options.rules, kinds, points, best_evenings, least_games
    )
    store = None if paths else arg.open_store(db)
    with arg.sources_from(paths or []) as sources:
        games = without_guesses(read_all(sources, options), warn)
        found = league.of_the_store(store, season) if store else league.of_games(games, season)
    if out:
        writers = {
            ".csv": lambda: files.as_csv(found, sort).encode("utf-8-sig"),
            ".xlsx": lambda: files.as_xlsx(found, sort),
            ".html": lambda: files.as_page(found, store).encode(),
        }
        if out.suffix.lower() not in writers:
            raise HeartsError(f"cannot tell what to write to {out}; end it in .csv, .xlsx or .html")
        arg.write_new(out, writers[out.suffix.lower()](), [*(paths or ())], db)
    elif json:
        write_json(found.as_json())
    elif csv:
        write_data(files.as_csv(found, sort))
        for note in found.notes:
            warn(f"note: {note}")
    else:
        _show(found, sort)


def _show(found: "Standings", sort: str) -> None:
    from hearts_events.views import standings as words

    players = words.sorted_by(found.table.players, sort)
    say(f"Standings after {count(found.table.games, 'game')}", "bold")
    if players:
        table(list(words.HEADINGS.values()), words.rows_of(players), right=[0, *range(2, 10)])
    if others := found.table.averages[1:]:
        say(f"Points a hand are over {words.kind_in_words(found.table.averages[0])}.")
    for averages in others:
        say()
        say(words.kind_in_words(averages), "bold")
        headings, *rows = words.average_rows(averages)
        table(headings, rows, right=range(1, 4))
    said = words.counting_in_words(found.club) + words.comparison_sentences(found.comparisons)
    said += [f"{note}." for note in found.notes]
    said += [f"{words.lookalike_sentence(*pair)}; see `rename`." for pair in found.lookalikes]
    for line in [""] * bool(said) + said:
        say(line)


@commands.command()
def club(
    rules: Annotated[
        list[str] | None, typer.Option(help="The rules for tables of their size. Can be repeated.")
    ] = None,
    place_points: PlacePoints = None,
    best_evenings: BestEvenings = None,
    least_games: LeastGames = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults.")] = False,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Show or change the club's settings: its rules, and how its season is counted."""
    from hearts_events.services.keeping.store import Store
    from hearts_events.services.league.club import TABLE_SIZES, Club, club_of, save_club
    from hearts_events.services.league.standings import Season, place_points_from
    from hearts_events.services.rules import rules_named
    from hearts_events.views.standings import club_in_words

    points = None if place_points is None else place_points_from(place_points)
    given = Season(place_points=points, best_evenings=best_evenings, least_games=least_games)
    is_a_change = reset or rules or given != Season()
    store = Store(db) if is_a_change else arg.open_store(db)
    settings = given.over(Club() if reset else club_of(store))
    for name in rules or ():
        settings = settings.with_rules(rules_named(name))
    if is_a_change:
        save_club(store, settings)
    if json:
        by_size = {str(size): settings.rules_for(size) for size in TABLE_SIZES}
        write_json({"club": 1, **asdict(settings), "rules": by_size})
    else:
        for line in club_in_words(settings):
            say(line)


@commands.command()
def rename(
    old: Annotated[str, typer.Argument(help="The name as it is now.")],
    new: Annotated[str, typer.Argument(help="The name as it should be.")],
    by: By,
    reason: Reason,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Undo this renaming.")] = False,
    dry_run: DryRun = False,
    db: arg.Db = None,
) -> None:
    """Rename a player in every stored game. For one game, use `correct`."""
    from hearts_events.services.adjudicating.relabelling import rename_everywhere, undo_renaming

    change = undo_renaming if withdraw else rename_everywhere
    games = count(change(arg.open_store(db), old, new, by, reason, dry_run), "game")
    was, now = (new, old) if withdraw else (old, new)
    say(f"{was} {'would be' if dry_run else 'is now'} called {now} in {games}.")
