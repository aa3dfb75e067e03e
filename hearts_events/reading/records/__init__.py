"""Any log as records: lines of text, JSON values with their paths, or the rows of a table."""

import re
from collections.abc import Iterator
from itertools import chain, compress, count, starmap
from typing import Literal

from hearts_events.errors import FormatError
from hearts_events.reading.files.document import Document
from hearts_events.reading.records.html_text import html_lines
from hearts_events.reading.records.json_values import json_records
from hearts_events.reading.records.record import RawRecord
from hearts_events.reading.records.rows import row_records

Source = Literal["text", "html", "json", "table"]
# Unicode has a picture for each card, and one for a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + column: f"{rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJ-QK")
}
_PICTURES |= dict.fromkeys(map(ord, "⑩⑽⒑⓾❿➉➓Ⅹ"), "10")  # So that every rank is one column wide.
_FACES = {"V": "J", "B": "J", "D": "Q", "R": "K"}  # As in French and German.
_FOREIGN_FACE = re.compile(r"\b[VBDR](?=[♣♦♥♠♧♢♡♤])")
# Python prints <Suit.CLUBS: 0>, and the number would pass for a rank.
_ENUM = re.compile(r"(?i)<(\w*(?:suit|rank)\w*\.\w+): [^<>\n]{1,12}>")


def records_in(document: Document, source: Source) -> Iterator[RawRecord]:
    if source == "table":
        return row_records(document)
    if document.is_zip:
        raise FormatError('a workbook can only be read by a profile that has source = "table"')
    if source == "json":
        return json_records(document)
    if source == "html":
        return (RawRecord(n, _with_usual_cards(text).strip()) for n, text in html_lines(document))
    return chain.from_iterable(starmap(_lines_in, document.numbered_blocks()))


def _lines_in(first: int, block: str) -> Iterator[RawRecord]:
    texts = list(map(str.strip, _with_usual_cards(block).split("\n")))
    return map(RawRecord, compress(count(first), texts), filter(None, texts))


def _with_usual_cards(text: str) -> str:
    if not text.isascii():
        text = _FOREIGN_FACE.sub(lambda face: _FACES[face[0]], text.translate(_PICTURES))
    return _ENUM.sub(r"\1", text) if "<" in text else text
