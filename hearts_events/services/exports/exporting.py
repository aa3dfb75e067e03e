"""Games as files to pass on: in one of the formats of `writing/`, or as a page."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from zipfile import ZIP_DEFLATED, ZipFile

from hearts_events.advice import Message
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import FormatError
from hearts_events.events.game import Game
from hearts_events.services.exports.replay_page import replay_page
from hearts_events.services.keeping.store import Store
from hearts_events.services.table.reviewing import Review
from hearts_events.wording import unknown
from hearts_events.writing import plays
from hearts_events.writing.export import Export
from hearts_events.writing.formats import WRITERS, Writer


def writer_of(to: str, store: Store | None = None) -> Writer:
    """These two are here, and not in `writing/`, because they have the store's review."""
    page = Writer(lambda game: Export(replay_page(Review(adjudicate(game), store)), []), "html")
    table = Writer(
        lambda game: Export(plays.as_csv(_plays(game, store)), []), "csv", "utf-8-sig", plays.HEADER
    )
    writers = WRITERS | {"html": page, "plays": table}
    if to not in writers:
        raise FormatError(unknown("export format", to, writers))
    return writers[to]


def export(game: Game, to: str, store: Store | None = None) -> Export:
    """With the store, a page has the game's review."""
    return writer_of(to, store).write(game)


def _plays(game: Game, store: Store | None) -> Iterator[plays.ExportedPlay]:
    review = Review(adjudicate(game), store)
    grades = {
        move.address: plays.Graded(move.grade, move.loss, " ".join(move.best or ()) or None)
        for moves in review.hands.values()
        for move in moves
    }
    return plays.plays_of(review.game, grades)


def plays_as_parquet(games: Iterable[Game], store: Store | None) -> bytes:
    return plays.as_parquet(play for game in games for play in _plays(game, store))


def as_saved(text: str, to: str) -> bytes:
    return text.encode(writer_of(to).encoding)


def file_name(game_id: str, to: str) -> str:
    return f"hearts-{game_id[:8]}.{writer_of(to).suffix}"


def as_zip(
    games: Iterable[Game],
    to: str,
    store: Store | None,
    warn: Callable[[Message], object] = str,
    notes: Mapping[str, str] | None = None,
) -> bytes:
    """A file a game, numbered so that importing the zip keeps their order.

    `notes` has the text to add at the end of a game's file, by its id.
    """
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for number, game in enumerate(games, start=1):
            text, warnings = export(game, to, store)
            text += (notes or {}).get(game.id, "")
            archive.writestr(f"{number:05}-{file_name(game.id, to)}", as_saved(text, to))
            list(map(warn, warnings))
    return out.getvalue()
