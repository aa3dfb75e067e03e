"""Commands that show one game."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, write_data, write_json
from hearts_events.cli.reading_options import reads_files

if TYPE_CHECKING:
    from hearts_events.services.logs.files import ReadOptions

commands = typer.Typer()


@commands.command()
@reads_files()
def show(
    game: arg.GameOrFile,
    options: "ReadOptions",
    hand: Annotated[int | None, typer.Option(help="Explain this hand's score.")] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="SHEET",
            help='A score sheet, or points or totals such as "0 13 5 8; 4 20 9 19".',
        ),
    ] = None,
    as_of: arg.AsOf = None,
    number: arg.GameNumber = 1,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Report on one game as `audit` does, explain a hand, or compare a player's scores.

    The scores of --against may be points or totals, for every player or for one, as in "South: 14
    32 33". The reading that is closest to the cards is the one compared.
    """
    from hearts_events.cli.report_text import show_batch, show_dispute
    from hearts_events.services.adjudicating import disputing
    from hearts_events.services.logs.auditing import Batch
    from hearts_events.services.logs.games import adjudicate

    find = arg.game_as_read if hand is None and against is None else arg.game_named
    loaded = find(game, number, db, options)
    judged = adjudicate(loaded if as_of is None else loaded.as_of(as_of))
    batch = Batch()
    batch.add_game(judged)
    explanation = None if hand is None else disputing.explanation_of(judged, hand)
    dispute = None
    if against is not None and against != "-" and disputing.is_typed(against):
        dispute = disputing.against_text(judged, against, options.scores)
    elif against is not None:
        with arg.sources_from([against]) as (sheet,):
            dispute = disputing.against_sheet(judged, sheet, options.scores)
    if json:
        more = {"explanation": explanation, "dispute": dispute and dispute.model_dump()}
        return write_json(batch.as_json() | {name: v for name, v in more.items() if v})
    for line in explanation or ():
        say(line)
    if dispute:
        show_dispute(dispute)
    elif not explanation:
        show_batch(batch, keys=True, unfolded=True)
    return None


@commands.command()
@reads_files()
def report(
    game: arg.GameOrFile,
    options: "ReadOptions",
    out: Annotated[Path | None, typer.Option(help="Default: standard output.")] = None,
    as_of: arg.AsOf = None,
    number: arg.GameNumber = 1,
    db: arg.Db = None,
) -> None:
    """Write the adjudication as one HTML page."""
    from hearts_events.services.exports.report_page import report_page

    loaded = arg.game_named(game, number, db, options)
    store = None if arg.names_a_file(game) else arg.open_store(db)
    page = report_page(loaded if as_of is None else loaded.as_of(as_of), store)
    if out is None:
        return write_data(page)
    return arg.write_new(out, page.encode(), [game], db)


@commands.command()
@reads_files()
def replay(
    game: arg.GameOrFile,
    options: "ReadOptions",
    number: arg.GameNumber = 1,
    hand: Annotated[int | None, typer.Option(help="The end of this hand.")] = None,
    trick: Annotated[int | None, typer.Option(help="After this trick; 0 is before play.")] = None,
    step: Annotated[str | None, typer.Option(metavar="SEQ", help="After this event.")] = None,
    seat: Annotated[str | None, typer.Option(help="Show only what this seat had seen.")] = None,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Show the table at any moment. Default: the last."""
    from hearts_events.cli.table_text import show_state
    from hearts_events.services.adjudicating.deciding import seat_of
    from hearts_events.services.logs.games import adjudicate, explained_report
    from hearts_events.views.replay.moments import find_state

    judged = adjudicate(arg.game_named(game, number, db, options))
    state = find_state(judged, hand, trick, step)
    if seat is not None:
        state = state.seen_by(seat_of(judged, seat))
    if json:
        write_json({"players": judged.record.seating.in_hand(state.hand or 1), **asdict(state)})
    else:
        show_state(state, explained_report(judged), with_findings=seat is None)
