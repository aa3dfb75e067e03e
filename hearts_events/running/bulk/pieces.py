"""Inputs cut into pieces that hold whole games, so that memory stays flat and work can spread."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.reading.base import Failure
from hearts_events.reading.files.document import Document, line_ends
from hearts_events.reading.inputs import Input
from hearts_events.reading.registry import STREAMED, cutter_for

PIECE_SIZE = limits.MEGABYTE
# Each job has a cost of its own, so the pieces of a long file grow a little each time.
_GROWTH, _MOST_GROWTH = 1.1, 4
MANY_HANDS = 2_000  # Fewer take the fold a second or so, which repays no compiling.
_BYTES_A_HAND = {"openspiel": 330, "notation": 700, "events": 3_500}
_BYTES_A_HAND |= dict.fromkeys(STREAMED, 1_000)

Piece = Input | Failure


def parcels(inputs: Iterable[Piece], is_for_a_cluster: bool = False) -> Iterator[list[Piece]]:
    """For a cluster, every piece carries its bytes, so a worker needs no access to the files."""
    parcel: list[Piece] = []
    for piece in (piece for found in inputs for piece in _pieces(found, is_for_a_cluster)):
        parcel.append(piece)
        if len(parcel) >= 200 or size_of(parcel) >= PIECE_SIZE // 2:
            yield parcel
            parcel = []
    if parcel:
        yield parcel


def look_ahead(all_parcels: Iterator[list[Piece]]) -> tuple[bool, Iterator[list[Piece]]]:
    """Whether there are enough hands to be worth loading the kernel, and the same parcels."""
    seen, hands = [], 0.0
    for parcel in all_parcels:
        seen.append(parcel)
        inputs = (piece for piece in parcel if isinstance(piece, Input))
        hands += sum(size_of([each]) / _BYTES_A_HAND.get(each.format, 5_000) for each in inputs)
        if hands >= MANY_HANDS:
            return True, chain(seen, all_parcels)
    return False, iter(seen)


def size_of(parcel: list[Piece]) -> int:
    documents = [piece.document for piece in parcel if isinstance(piece, Input)]
    return sum(each.size for document in documents for each in (document, *document.companions))


def _pieces(found: Piece, is_for_a_cluster: bool) -> Iterator[Piece]:
    if isinstance(found, Failure):
        yield found
        return
    try:
        if last_start := cutter_for(found.format, found.document):
            yield from (found._replace(document=each) for each in _cut(found.document, last_start))
        elif found.format in STREAMED and not is_for_a_cluster:
            yield found
        else:
            yield found._replace(document=_loaded(found.document))
    except FormatError as error:
        yield Failure(found.document.name, error.message)


def _loaded(document: Document) -> Document:
    companions = tuple(map(_loaded, document.companions))
    data, encoding = document.data(), document.encoding
    return replace(document, content=data, companions=companions, known_encoding=encoding)


@cache
def _reuse_memory() -> None:
    """Once it has freed a block this large, glibc keeps the room of each piece for the next."""
    bytes(6 * _MOST_GROWTH * PIECE_SIZE)


def _cut(document: Document, last_start: Callable[[str], int]) -> Iterator[Document]:
    """If the text breaks off, the games that are whole before that place are still given."""
    _reuse_memory()
    line, size, wanted = document.first_line, 0, float(PIECE_SIZE)
    blocks: list[bytes] = []

    def piece() -> Iterator[Document]:
        text, blocks[:] = b"".join(blocks), []
        if text and not text.isspace():
            yield Document(
                document.name, text, line, is_piece=True, known_encoding=document.encoding
            )

    def before_the_last_game(block: bytes) -> bytes:
        text = block.decode()
        return text[: last_start(text)].encode()

    try:
        for first, block in document.utf8_blocks():
            if size + len(block) >= wanted and (whole := before_the_last_game(block)):
                blocks.append(whole)
                yield from piece()
                line, size, block = first + line_ends(whole), 0, block[len(whole) :]
                wanted = min(_GROWTH * wanted, _MOST_GROWTH * PIECE_SIZE)
            blocks.append(block)
            if (size := size + len(block)) > limits.STREAMED_GAME:
                blocks.clear()
                megabytes = limits.STREAMED_GAME // limits.MEGABYTE
                raise FormatError(f"line {line}: one game is more than the limit of {megabytes} MB")
    except FormatError:
        blocks[:] = [before_the_last_game(b"".join(blocks))]
        yield from piece()
        raise
    yield from piece()
