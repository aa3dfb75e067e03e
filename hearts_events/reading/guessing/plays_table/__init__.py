"""`plays-table`: any table with a row a play, or a row a trick and a column a player."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from hearts_events.advice import Message
from hearts_events.errors import FormatError
from hearts_events.events.codec import load_json
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.json_records import json_records
from hearts_events.reading.files.tables import (
    Row,
    Sheet,
    StreamedSheet,
    peek,
    rows_not_ignored,
    streamed_sheets,
)
from hearts_events.reading.guessing.cost import MARGIN
from hearts_events.reading.guessing.discovery.samples import start_of
from hearts_events.reading.guessing.discovery.search import HANDS_SAMPLED, NotDiscovered, propose
from hearts_events.reading.guessing.drafting import drafts_of, with_notes
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.guessing.plays_table.columns import (
    ROWS_LOOKED_AT,
    Headings,
    check_roles,
    find_layout,
    no_layout,
)
from hearts_events.reading.guessing.plays_table.from_json import is_json, json_rows
from hearts_events.reading.guessing.plays_table.table import TableOfPlays, filled_rows
from hearts_events.wording import excerpt

_SAMPLE_SIZE = 150_000


def detect(document: Document, head: str) -> bool:
    if not is_json(head):
        sheets = peek(document, head)
    else:
        try:
            lines = islice(filter(str.strip, head.split("\n")[:-1] or [head]), 20)
            sheets = [Sheet(None, list(json_rows((0, load_json(line)) for line in lines)))]
        except (ValueError, FormatError):
            try:
                sheets = [Sheet(None, list(json_rows(islice(json_records(document), 200))))]
            except FormatError:
                return False
    layouts = (find_layout([row for row in sheet.rows if any(row.cells)], {}) for sheet in sheets)
    # Words and cards alone could be any console log.
    return any(found and (found.roles or _is_a_grid(found, sheets)) for found in layouts)


def _is_a_grid(layout: Headings, sheets: list[Sheet]) -> bool:
    return len(layout.hands) == len(layout.header.cells) <= 6 and len(sheets) == 1


def _tables(document: Document, options: ReadOptions) -> tuple[list[TableOfPlays], list[Message]]:
    """The sheets of plays, and a note on each other sheet."""
    given, is_of_objects = check_roles(options.columns), is_json(document.head())
    objects = StreamedSheet(None, partial(_rows_of_objects, document))
    tables, notes, first_rows = [], list[Message](), list[Row]()
    for sheet in [objects] if is_of_objects else streamed_sheets(document):
        rows = list(islice(filled_rows(sheet), ROWS_LOOKED_AT))
        first_rows += rows[:10]
        if layout := find_layout(rows, given):
            tables.append(TableOfPlays(sheet, layout, options))
        elif rows:
            notes.append(f"sheet {excerpt(sheet.name)} was not read: it is no table of plays")
    if not tables:
        raise no_layout(first_rows, given)
    return tables, notes


def _rows_of_objects(document: Document) -> Iterator[Row]:
    return rows_not_ignored(document, json_rows(json_records(document, streamed=True)))


def read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    tables, notes = _tables(document, options)
    for table in tables:
        drafts = drafts_of(table.passages(), document.name, options, ("winner",))
        yield from with_notes(drafts, lambda: [*table.notes(), *notes], table.unused)  # noqa: B023
        notes = []


def gives_way(document: Document, options: ReadOptions) -> bool:
    """Whether a reading that ignores the headings costs clearly less, as one with scores does."""
    try:
        tables, _ = _tables(start_of(document, _SAMPLE_SIZE), options._replace(columns=()))
        passages = [passage for table in tables for passage in table.passages()]
    except FormatError:
        tables, passages = [], []
    hands = [hand for passage in passages for hand in passage.hands][:HANDS_SAMPLED]
    weight = Weight(hands)
    # Cards that come again and again are offers or reprints, whatever the headings say.
    plays = sum(len(hand.plays) for hand in hands)
    is_repetitive = plays > 100 and sum(weight.slips_by_hand) > plays / 5
    is_misread = not hands or is_repetitive or weight.is_nonsense
    if not is_misread and not any(table.unused() for table in tables):
        return False
    try:
        rival = propose(document, options)[0]
    except NotDiscovered:
        return is_repetitive
    if is_misread:
        return rival.weight.cost < weight.cost - MARGIN and rival.weight.revokes <= len(rival.hands)
    alike = min(len(hands), len(rival.hands))
    ours, theirs = Weight(hands[:alike]), Weight(rival.hands[:alike])
    return theirs.claims > ours.claims and theirs.cost < ours.cost - MARGIN


FORMAT = Format("plays-table", detect, read)
