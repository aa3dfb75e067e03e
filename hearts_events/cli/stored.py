"""Commands that work on the store."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from hearts_events import limits
from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, table, write_json
from hearts_events.errors import HeartsError, RefusedError
from hearts_events.wording import count, listing, numbers, unknown

commands = typer.Typer()
_VERDICTS = ("clean", "partial", "faulty")


@commands.command()
def new(
    names: Annotated[list[str] | None, typer.Argument(help="The players, clockwise.")] = None,
    players: Annotated[str | None, typer.Option(help="Or the players, parted by commas.")] = None,
    rules: arg.RulesOption = None,
    title: Annotated[str | None, typer.Option(help="A name for the game.")] = None,
    db: arg.Db = None,
) -> None:
    """Start a game in the store, and print its id."""
    given = [*(players.split(",") if players else ()), *(names or ())]
    given = given[0].split(",") if len(given) == 1 else given
    if len(given) < 2:
        raise HeartsError("name the players, as in: hearts-events new North East South West")
    say(arg.open_store(db, may_be_new=True).new(given, rules, title=title))


@commands.command()
def append(
    game: arg.GameId,
    expect: Annotated[
        int | None, typer.Option(metavar="SEQ", help="The seq that the first event must get.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Refuse a faulty event.")] = False,
    db: arg.Db = None,
) -> None:
    """Append event lines from standard input: all of them, or none.

    Prints any new finding. Even with --strict, a legal card is stored though it proves an earlier
    revoke.
    """
    from hearts_events.cli.report_text import show_finding
    from hearts_events.services.keeping.cold_appending import append_cold
    from hearts_events.services.logs.files import events_to_append

    events = events_to_append(sys.stdin.buffer.read(limits.WHOLE_FILE + 1))
    if not events:
        raise RefusedError("there is no event on standard input; send one JSON object a line")
    game_id, seq, findings = append_cold(arg.open_store(db), game, events, expect, strict)
    for finding in findings:
        show_finding(finding, game_id)
    say(f"Stored {count(len(events), 'event')}; the next seq is {seq + len(events)}.")


@commands.command()
def games(
    player: Annotated[str | None, typer.Option(help="Only this player's games.")] = None,
    verdict: Annotated[str | None, typer.Option(help="clean, partial or faulty.")] = None,
    archived: Annotated[
        bool, typer.Option("--archived", help="Archived and superseded games too.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="At most this many.")] = None,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """List stored games, newest first."""
    from hearts_events.services.keeping.store import Search, find_games

    if verdict not in (None, *_VERDICTS):
        raise HeartsError(unknown("verdict", str(verdict), _VERDICTS))
    store = arg.open_store(db)
    search = Search(player=player, verdict=verdict, archived=archived)
    found, total = find_games(store, search, limit or (None if json else 200))
    if json:
        return write_json({"games": [asdict(game) for game in found], "total": total})
    if not found:
        return say(f"No games found in {store.path}. Add some with `import` or `new`.")
    rows = [
        [
            game.id[:8],
            game.date or "",
            ", ".join(game.players),
            game.rules,
            str(game.hands),
            numbers(game.totals) if game.totals else "?",
            listing(game.players[seat] for seat in game.winners)
            + ", as written" * bool(game.winners and game.verdict == "faulty"),
            game.verdict + ", archived" * game.archived + ", superseded" * bool(game.superseded_by),
            game.title or "",
        ]
        for game in found
    ]
    headings = ["Game", "Date", "Players", "Rules", "Hands", "Totals", "Winner", "Verdict", "Title"]
    table(headings, rows, right=[4])
    if total > len(found):
        say(f"... and {count(total - len(found), 'older game')}; raise --limit to see them")
    return None


@commands.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    db: arg.Db = None,
) -> None:
    """Write a whole, verified copy of the store. Others may go on using it."""
    copied = arg.open_store(db).backup(file)
    say(f"Wrote {file}: {count(copied.games, 'game')}, {count(copied.events, 'event')}, intact.")


@commands.command()
def verify(
    game: Annotated[str | None, typer.Argument(help="One game. Default: all.")] = None,
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="Also prove that this history is held.")
    ] = None,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """Check that no stored event was changed, moved or removed.

    It checks the original files too, and makes a game's summary again if that was changed by hand.
    """
    store = arg.open_store(db)
    if not store.path.exists():
        raise HeartsError(f"there is no store at {store.path}; name one with --db")
    result = store.verify(game, head=head)
    if json:
        write_json(asdict(result) | {"ok": result.ok})
    elif result.ok:
        say(f"Intact: {count(result.games, 'game')}, {count(result.events, 'event')}.")
        if result.head_game:
            say(f"The head is that of game {result.head_game} at seq {result.head_seq}.")
        else:
            say("Only --head, with a hash kept elsewhere, shows a chain shortened or recomputed.")
    else:
        for problem in result.problems:
            say(f"FAILED: {problem.message}", "bold red")
    raise typer.Exit(0 if result.ok else 1)
