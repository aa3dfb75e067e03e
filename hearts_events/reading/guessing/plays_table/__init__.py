"""`plays-table`: any table with a row a play, or a row a trick and a column a player."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from hearts_events import limits
from hearts_events.advice import Message, joined
from hearts_events.errors import FormatError
from hearts_events.events.codec import load_json
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions, Unused
from hearts_events.reading.building.games import ReadGame
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.json_records import json_records
from hearts_events.reading.files.tables import (
    Row,
    Sheet,
    peek,
    read_sheets,
    too_many_cells,
    without_ignored,
)
from hearts_events.reading.guessing.cost import MARGIN
from hearts_events.reading.guessing.discovery.samples import start_of
from hearts_events.reading.guessing.discovery.search import HANDS_SAMPLED, NotDiscovered, propose
from hearts_events.reading.guessing.fields.account import ReadLog, drafts_of
from hearts_events.reading.guessing.fields.timeline import Timeline
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.guessing.plays_table.columns import (
    Headings,
    check_roles,
    find_layout,
    names_a_player,
    no_layout,
)
from hearts_events.reading.guessing.plays_table.ordering import Numbering, read_game
from hearts_events.reading.guessing.plays_table.rows import (
    Places,
    PlayRow,
    read_entries,
    split_games,
)
from hearts_events.reading.numbers import whole_number
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.reading.records.record import RawRecord, Value
from hearts_events.rules.cards import find_card
from hearts_events.wording import count, excerpt, listing

_SAMPLE_SIZE = 150_000
_OTHER_ROWS = "other"


def _is_json(head: str) -> bool:
    return "".join(head[:200].split()).startswith(('{"', '[{"'))


def _json_sheet(records: Iterable[tuple[int, object]]) -> Sheet:
    """The keys are the header."""
    keys: dict[str, None] = {}
    objects = []
    for line, record in records:
        if not isinstance(record, dict):
            raise FormatError(f"line {line}: not a JSON object")
        flat: dict[str, object] = {}
        for key, value in record.items():
            flat |= _flattened(key, value) if isinstance(value, dict) else {key: value}
        keys |= dict.fromkeys(flat)
        objects.append((line, flat))
        if len(keys) * len(objects) > limits.CELLS:
            raise too_many_cells()
    rows = [
        Row(line, ["" if flat.get(key) is None else str(flat[key]).strip() for key in keys])
        for line, flat in objects
    ]
    return Sheet(None, [Row(0, list(keys)), *rows])


def _flattened(key: str, inner: dict[str, object]) -> dict[str, object]:
    """An object such as `winner` is known by its name; any other only wraps its fields."""
    known_by = next((inner[name] for name in ("name", "id", "seat") if name in inner), None)
    if known_by is not None and names_a_player(key) and not any(map(_is_a_card, inner.values())):
        return {key: known_by}
    flat: dict[str, object] = {}
    for name, value in inner.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{below}": each for below, each in value.items()}
        else:
            flat[name] = value
    return flat


def _is_a_card(value: object) -> bool:
    return isinstance(value, str) and find_card(value) is not None


def _filled(sheet: Sheet) -> list[Row]:
    return [row for row in sheet.rows if any(row.cells)]


def detect(document: Document, head: str) -> bool:
    if not _is_json(head):
        sheets = peek(document, head)
    else:
        try:
            lines = islice(filter(str.strip, head.split("\n")[:-1] or [head]), 20)
            sheets = [_json_sheet((0, load_json(line)) for line in lines)]
        except (ValueError, FormatError):
            try:
                sheets = [_json_sheet(islice(json_records(document), 200))]
            except FormatError:
                return False
    layouts = (find_layout(_filled(sheet), {}) for sheet in sheets)
    # Words and cards alone could be any console log.
    return any(found and (found.roles or _is_a_grid(found, sheets)) for found in layouts)


def _is_a_grid(layout: Headings, sheets: list[Sheet]) -> bool:
    return len(layout.hands) == len(layout.header.cells) <= 6 and len(sheets) == 1


class TableOfPlays(NamedTuple):
    """One sheet's games, and what it has beside its plays."""

    log: ReadLog
    notes: list[Message]
    unused: list[Unused]


def read_tables(document: Document, options: ReadOptions) -> list[TableOfPlays]:
    given = check_roles(options.columns)
    is_json = _is_json(document.head())
    sheets = (
        without_ignored(document, [_json_sheet(json_records(document))])
        if is_json
        else read_sheets(document)
    )
    tables, others = [], []
    for sheet in sheets:
        if layout := find_layout(rows := _filled(sheet), given):
            tables.append(_read_table(layout, rows, options))
        elif rows:
            others.append(f"sheet {excerpt(sheet.name)} was not read: it is no table of plays")
    if not tables:
        raise no_layout([row for sheet in sheets for row in _filled(sheet)[:10]], given)
    tables[0].notes.extend(others)
    return tables


def _read_table(layout: Headings, rows: list[Row], options: ReadOptions) -> TableOfPlays:
    entries, skipped = read_entries(layout, rows)
    parts = split_games(entries)
    shape, places, notes = _shape(layout, parts), Places(entries, skipped), list[Message]()
    games: list[ReadGame | FormatError] = []
    for part in parts:
        try:
            games.append(read_game(part, shape, places, options.rules, notes))
        except FormatError as error:
            line = "" if str(error).startswith("line ") else f"line {part[0].row.line}: "
            games.append(FormatError(joined(line, error.message)))
    timeline = Timeline(games)
    records = [_record(layout, row, is_a_play) for row, is_a_play in places.rows]
    facts = [play.fact for hand in timeline.hands for play in hand.plays]
    if unread := layout.unread():
        notes.append(f"columns that were not read: {listing(map(excerpt, unread[:12]))}")
    if skipped:
        lines = ", ".join(str(row.line) for row in skipped[:5]) + (", ..." if skipped[5:] else "")
        notes.append(f"no play was read from {count(len(skipped), 'row')} (line {lines})")
    log = ReadLog(records, facts, games, timeline, CardCodes(), is_text=False)
    return TableOfPlays(log, list(dict.fromkeys(notes)), list(_unused(layout, records)))


def _record(layout: Headings, row: Row, is_a_play: bool) -> RawRecord:
    """What there is to account for. Winners and leaders that were read agree with themselves."""
    kept = {layout.roles.get(role) for role in ("player", "winner", "leader", "kind")}
    read = {*layout.roles.values(), *layout.hands} - kept if is_a_play else set()
    cells = enumerate(zip(layout.header.cells, row.cells, strict=False))
    fields: dict[str, Value] = {heading: text for n, (heading, text) in cells if n not in read}
    return RawRecord(row.line, ", ".join(row.cells), "" if is_a_play else _OTHER_ROWS, fields)


def _unused(layout: Headings, records: list[RawRecord]) -> Iterator[Unused]:
    for heading in layout.unread():
        if filled := [each for each in records if not each.path and each.fields.get(heading)]:
            yield Unused(heading, str(filled[0].fields[heading])[:120], filled[0].line, len(filled))
    if others := [each for each in records if each.path]:
        yield Unused("a row with no play", others[0].text[:120], others[0].line, len(others))


def _shape(layout: Headings, games: list[list[PlayRow]]) -> Numbering:
    hands = [{whole_number(entry.hand) or 0 for entry in game} for game in games]
    runs_on = len(games) > 1 and all(max(a) < min(b) for a, b in pairwise(hands))
    from_zero = any(entry.hand == "0" for game in games for entry in game)
    first_trick = 0 if any(entry.trick == "0" for game in games for entry in game) else 1
    return Numbering(bool(layout.hands), None if runs_on else int(not from_zero), first_trick)


def read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    for log, notes, unused in read_tables(document, options):
        drafts = drafts_of(log, document.name, options, ("winner",))
        for first in [draft for draft in drafts if isinstance(draft, Draft)][:1]:
            first.notes, first.unused = notes, unused
        yield from drafts


def gives_way(document: Document, options: ReadOptions) -> bool:
    """Whether a reading that ignores the headings costs clearly less, as one with scores does."""
    try:
        tables = read_tables(start_of(document, _SAMPLE_SIZE), options._replace(columns=()))
    except FormatError:
        tables = []
    hands = [hand for table in tables for hand in table.log.timeline.hands][:HANDS_SAMPLED]
    weight = Weight(hands)
    # Cards that come again and again are offers or reprints, whatever the headings say.
    plays = sum(len(hand.plays) for hand in hands)
    is_repetitive = plays > 100 and sum(weight.slips_by_hand) > plays / 5
    is_misread = not hands or is_repetitive or weight.is_nonsense
    if not is_misread and not any(table.unused for table in tables):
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
