"""The command that grades a game's moves."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, table, warn, write_json
from hearts_events.cli.reading_options import reads_files
from hearts_events.errors import HeartsError

if TYPE_CHECKING:
    from hearts_events.services.logs.files import ReadOptions
    from hearts_events.services.logs.games import AuditedGame
    from hearts_events.services.table.reviewing import GameReview

commands = typer.Typer()


@commands.command()
@reads_files()
def review(
    game: arg.GameOrFile,
    options: "ReadOptions",
    number: Annotated[
        int | None, typer.Option("--game", min=1, help="Only this game of a file.")
    ] = None,
    hand: Annotated[int | None, typer.Option(help="Only this hand.")] = None,
    seat: Annotated[str | None, typer.Option(help="Only this seat: a name or a number.")] = None,
    effort: Annotated[str, typer.Option(help="quick, normal or deep.")] = "normal",
    seed: Annotated[int, typer.Option(help="The same seed gives the same grades.")] = 0,
    forget: Annotated[
        bool, typer.Option("--forget", help="Drop what the store has kept of its reviews.")
    ] = False,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Grade each pass and play, from what its player had seen."""
    from hearts_events.services.logs.games import adjudicate
    from hearts_events.services.table.reviewing import ESTIMATES, Review, prepare_engine

    store = None if arg.names_a_file(game) or options.rules else arg.open_store(db)
    if forget and store is None:
        raise HeartsError("only the review of a stored game is kept; give its id")
    games = [arg.game_named(game, number, db, options)] if number else None
    results = []
    for each in games or arg.games_named(game, db, options):
        begun = Review(adjudicate(each), store, effort, seed)
        if forget:
            begun.drop()
            return say("The review is dropped.")
        if begun.waiting():
            prepare_engine(warn)
        results.append(begun.make(hand, seat, _with_progress))
        if not json:
            _show(results[-1], begun.game)
    if json:
        return write_json({"review": 1, "games": [each.model_dump() for each in results]})
    return say(ESTIMATES) if any(each.moves for each in results) else None


def _with_progress(hands: Sequence[int]) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    quiet = not sys.stderr.isatty()
    return track(hands, "Reviewing", console=Console(stderr=True), transient=True, disable=quiet)


def _show(result: "GameReview", game: "AuditedGame") -> None:
    from hearts_events.views.replay.review import move_sentence, summary_rows, ungraded_sentences

    say(f"Game {result.id[:8]}: {', '.join(result.players)}", "bold")
    if not result.moves:
        say("The log has no cards there, so there are no moves to review.")
        return
    for move in result.moves:
        if move.reason and move.loss:
            say(move_sentence(move, game.record.seating.in_hand(move.hand)))
    for line in ungraded_sentences(result.moves, game.record.seating):
        say(line)
    say()
    seats = (each.seat for each in result.seats)
    headings, *rows = summary_rows(result.moves, game.record.seating, seats)
    table(headings, rows, right=range(1, len(headings)))
    say()
