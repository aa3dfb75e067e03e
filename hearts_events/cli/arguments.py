"""The arguments and options that several commands share."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_events.cli.output import say, warn
from hearts_events.errors import HeartsError
from hearts_events.wording import count, excerpt

if TYPE_CHECKING:
    from hearts_events.services.keeping.store import Store
    from hearts_events.services.logs.files import ReadOptions, Source
    from hearts_events.services.logs.games import Game

Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, zips or folders; - is standard input."),
]
GameId = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, or the start of it.")]
GameOrFile = Annotated[
    str, typer.Argument(metavar="GAME_OR_FILE", help="A stored game's id, or a log.")
]
GameNumber = Annotated[int, typer.Option("--game", min=1, help="Which game of a file.")]
Db = Annotated[
    Path | None,
    typer.Option("--db", help="The store. Default: HEARTS_EVENTS_DB, else your data folder."),
]
RulesOption = Annotated[
    str | None,
    typer.Option("--rules", help="Such as standard+jd,target=50, or a TOML file. See `rules`."),
]
Since = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first day.")]
Follow = Annotated[
    bool, typer.Option("--follow", help="Keep reading one log as it grows, until Ctrl-C.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AsOf = Annotated[
    int | None, typer.Option("--as-of", metavar="SEQ", help="The game as it stood at this event.")
]


def split_pair(text: str, form: str, *, at_last: bool = False) -> tuple[str, str]:
    left, equals, right = text.rpartition("=") if at_last else text.partition("=")
    if not equals:
        raise HeartsError(f"cannot read {excerpt(text)}; write {form}")
    return left.strip(), right.strip()


def split_names(text: str, form: str, known: Iterable[str]) -> tuple[str, str]:
    """OLD=NEW, where OLD may be a known name that has a `=` of its own."""
    for name in sorted(known, key=len, reverse=True):
        if text.strip().startswith(f"{name}="):
            return name, text.strip().removeprefix(f"{name}=").strip()
    return split_pair(text, form)


def day(text: str | None) -> date | None:
    from hearts_events.services.adjudicating.relabelling import day_from

    return None if text is None else day_from(text)


def write_new(out: Path, data: bytes, read: list[str], db: Path | None) -> None:
    """Never over the store, or over a file that the data was read from."""
    from hearts_events.services.logs.files import write_whole

    store = open_store(db, may_be_new=True)
    if out.resolve() in (store.path.resolve(), *(Path(each).resolve() for each in read)):
        raise HeartsError(f"{out} holds the game itself; name another file with --out")
    write_whole(out, data)
    say(f"Wrote {out}")


def open_store(path: Path | None, *, may_be_new: bool = False) -> "Store":
    """A mistyped --db must not pass for a store with no games in it."""
    from hearts_events.services.keeping.store import Store

    store = Store(path)
    if path and not may_be_new and not store.path.exists():
        raise HeartsError(f"there is no store at {store.path}; check the path given to --db")
    return store


@contextmanager
def sources_from(paths: list[str]) -> Iterator[list["Source"]]:
    """Standard input is spooled to disk, as a log is read more than once."""
    from hearts_events.services.logs.files import Document

    sources: list[Source] = []
    with ExitStack() as stack:
        for path in paths:
            if path != "-":
                sources.append(path)
                continue
            from tempfile import TemporaryDirectory

            spool = Path(stack.enter_context(TemporaryDirectory()), "stdin")
            with spool.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            sources.append(Document("<stdin>", spool))
        yield sources


def names_a_file(text: str) -> bool:
    looks_like_an_id = all(letter in "0123456789abcdefABCDEF" for letter in text)
    return not looks_like_an_id or (len(text) < 100 and Path(text).exists() and bool(text))


def games_named(text: str, db: Path | None, options: "ReadOptions") -> Iterator["Game"]:
    from hearts_events.services.logs.asking import without_guesses

    return without_guesses(_as_read(text, db, options), warn)


def game_named(text: str, number: int, db: Path | None, options: "ReadOptions") -> "Game":
    from hearts_events.services.logs.asking import without_guesses

    return next(without_guesses([game_as_read(text, number, db, options)], warn))


def game_as_read(text: str, number: int, db: Path | None, options: "ReadOptions") -> "Game":
    """For a command that asks the reader's questions itself."""
    seen = 0
    for seen, game in enumerate(_as_read(text, db, options), start=1):
        if seen == number:
            return game
    raise HeartsError(f"there is no game {number}; {text} holds {count(seen, 'game')}")


def _as_read(text: str, db: Path | None, options: "ReadOptions") -> Iterator["Game"]:
    from hearts_events.services.logs.games import as_game, read_all

    if names_a_file(text):
        with sources_from([text]) as sources:
            yield from read_all(sources, options)
    else:
        yield as_game(open_store(db).load(text), options.rules)
