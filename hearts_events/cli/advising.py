"""The command that advises on one position."""

from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, table, warn, write_json
from hearts_events.cli.reading_options import reads_files
from hearts_events.errors import HeartsError

if TYPE_CHECKING:
    from hearts_events.services.logs.files import ReadOptions
    from hearts_events.services.table.advising import Advice

commands = typer.Typer()


@commands.command()
@reads_files()
def advise(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME_OR_FILE]", help="A stored game's id, or a log.")
    ] = None,
    *,
    options: "ReadOptions",
    holding: Annotated[
        str | None, typer.Option(metavar="CARDS", help="Your cards, for a position from memory.")
    ] = None,
    trick: Annotated[
        str, typer.Option(metavar="CARDS", help="The trick so far, in order of play.")
    ] = "",
    gone: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help="Any cards of earlier tricks.")
    ] = None,
    void: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER=SUITS", help="Suits that a player lacks, such as left=C."),
    ] = None,
    passed: Annotated[str, typer.Option(metavar="CARDS", help="The cards that you passed.")] = "",
    to: Annotated[
        str | None,
        typer.Option(metavar="WAY", help="Where the pass goes. With a full hand, asks for a pass."),
    ] = None,
    taken: Annotated[
        str | None,
        typer.Option(metavar="POINTS", help="Taken this hand, from you going left: 0,13,2,0."),
    ] = None,
    totals: Annotated[
        str | None,
        typer.Option(metavar="POINTS", help="Before this hand, from you going left: 60,95,80,50."),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", min=1, help="Which game of a file.")
    ] = None,
    seat: Annotated[
        str | None, typer.Option(help="In a game, whom to advise if several may move.")
    ] = None,
    effort: Annotated[str, typer.Option(help="quick, normal or deep.")] = "normal",
    seed: Annotated[int, typer.Option(help="The same seed gives the same advice.")] = 0,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Weigh each choice where a log stops, or in a position from memory.

    From memory, the other players are left, across and right, and left2 or right2 at a larger
    table. Without --trick, you lead. With --totals, the advice plays for the game, and not only for
    this hand.

    What you leave out is guessed up to 16 times, and the costs are the average. A card that you
    would remember, such as QS, counts as unplayed unless you name it or the rest shows it gone.
    """
    from hearts_events.services.rules import Rules
    from hearts_events.services.table import advising
    from hearts_events.services.table.reviewing import prepare_engine

    if game is not None:
        if holding is not None or any([trick, gone, void, passed, to, taken, totals]):
            raise HeartsError("give either a game or a position from memory, not both")
        chosen = arg.game_named(game, number or 1, db, options)
        prepare_engine(warn)
        advice = advising.advice_on_game(chosen, seat, effort, seed)
    elif holding is None:
        raise HeartsError('name a game or a log, or give your cards, as in --holding "QS 4S 9H"')
    elif seat or number:
        raise HeartsError("--seat and --game are for a log; with --holding, the advice is for you")
    else:
        memory = advising.read_memory(
            Rules.parse(options.rules or "standard"),
            holding,
            trick=trick,
            gone=" ".join(gone or ()),
            voids=void or (),
            passed=passed,
            to=to,
            taken=taken,
            totals=totals,
        )
        prepare_engine(warn)
        advice = advising.advice_on_memory(memory, effort, seed)
    if json:
        write_json({"advice": 1, **advice.model_dump()})
    else:
        _show(advice)


def _show(advice: "Advice") -> None:
    from hearts_events.services.table.reviewing import ESTIMATES
    from hearts_events.views.advice import COSTS, headline, option_rows

    say(headline(advice), "bold")
    say()
    rows = option_rows(advice)
    if rows[0].win:
        table(["Choice", "Cost", "Win game", "Moon", "Why"], rows, right=[1, 2, 3])
    else:
        without_wins = [(row.cards, row.cost, row.moon, row.reason) for row in rows]
        table(["Choice", "Cost", "Moon", "Why"], without_wins, right=[1, 2])
    say()
    for line in (*advice.assumed, COSTS, ESTIMATES):
        say(line)
