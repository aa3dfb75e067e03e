"""The start of a log as shapes, under each guess at its kind, its cards and its players' names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.discovery.spellings import (
    Spellings,
    code_spellings,
    codes_for,
    find_spellings,
)
from hearts_events.reading.guessing.discovery.streams import CardSource, card_sources
from hearts_events.reading.guessing.fields.lines import line_shapes, mask_lines, name_sets
from hearts_events.reading.guessing.fields.shapes import Shape, field_shapes, with_joined_cards
from hearts_events.reading.records import Source
from hearts_events.reading.records.record import CARD_FIELD, RawRecord

RECORDS_SAMPLED = {"text": 16_000, "html": 16_000, "json": 8_000, "table": 2_000}
_SAMPLE_SIZE = 1_000_000


class Sample(NamedTuple):
    """`stop` is the number of its records, and `is_whole` whether they are all of the log's."""

    source: Source
    shapes: list[Shape]
    sources: list[CardSource]
    spellings: Spellings
    options: ReadOptions
    stop: int
    is_whole: bool

    def fields(self, shape: Shape, names: Sequence[str]) -> list[str]:
        """Its own fields among these, less those that the user has said mean nothing."""
        own = (name for name in names if not name.startswith("../"))
        return [n for n in own if not any(shape.is_called(n, text) for text in self.options.ignore)]

    def is_told(self, role: str, shape: Shape, name: str) -> bool:
        return any(shape.is_called(name, text) for r, text in self.options.columns if r == role)


def kinds_of(document: Document) -> Iterator[Source]:
    head = document.head()
    lines = [line for line in head.split("\n", 200)[:200] if line.strip()]
    if re.search(r"""\{\s*u?["']|^\s*\[\s*\[""", head):
        yield "json"
    if len(re.findall(r"(?i)<(?:br|/p|/div|/tr|/li|/span)\b", head)) > 10:
        yield "html"
    widths = [Counter(line.count(delimiter) for line in lines) for delimiter in ",;\t|"]
    is_even = any(width and rows > 0.8 * len(lines) for c in widths for width, rows in c.items())
    if document.is_zip or is_even or all(line.count(",") > 1 or "\t" in line for line in lines):
        yield "table"
    if not document.is_zip:
        yield "text"


def start_of(document: Document, size: int = _SAMPLE_SIZE) -> Document:
    """Enough of the log to go by. A workbook, or one JSON value, cannot be cut."""
    text = ""
    for block in () if document.is_zip else document.blocks():
        if len(text := text + block) > size:
            break
    cut = text.rfind("\n", 0, size) if len(text) > size else -1
    if cut < 0 or text[: text.find("\n")].rstrip().endswith(("[", "{", ",")):
        return document
    return replace(document, content=text[:cut].encode(), is_piece=True)


def samples_of(
    records: Sequence[RawRecord], source: Source, options: ReadOptions, is_whole: bool
) -> Iterator[Iterator[Sample]]:
    """For each way of spelling the cards, a sample under each likely set of names."""
    is_text = source in ("text", "html")
    values = (value for record in records for value in record.fields.values())
    texts = [text for value in values for text in (value if isinstance(value, list) else [value])]
    texts = [record.text for record in records] if is_text else texts
    placed = dict(enumerate(records))
    fields = [] if is_text else field_shapes(placed)

    def sample(shapes: list[Shape], of_cards: list[Shape], spellings: Spellings) -> Sample:
        sources = card_sources(of_cards, codes_for(spellings.rivals[0]))
        return Sample(source, shapes, sources, spellings, options, len(records), is_whole)

    def under(spellings: Spellings) -> Iterator[Sample]:
        masked = mask_lines(placed, spellings.regex) if is_text else {}
        for names in [*name_sets(masked.values()), []]:
            shapes = line_shapes(placed, masked, names) if is_text else fields
            yield sample(shapes, shapes, spellings)

    if spelled := find_spellings(texts):
        yield under(spelled)
    if not (spelled and is_text):
        yield from map(under, code_spellings(texts))
    if not spelled:  # The rank and the suit may be two numbers.
        whole = line_shapes(placed, mask_lines(placed, None), []) if is_text else fields
        for shape in (shape for shape in whole if len(shape.opens) >= 52):
            if joined := with_joined_cards(shape):
                shapes = [joined, *(each for each in whole if each is not shape)]
                for spellings in code_spellings(map(str, joined.fields[CARD_FIELD])):
                    yield iter([sample(shapes, [joined], spellings)])
                break
