"""One sheet of plays, read a stretch at a time, with a tally of what it has beside its plays."""

from collections.abc import Iterator

from hearts_events.advice import Message, joined
from hearts_events.errors import FormatError
from hearts_events.reading.base import ReadOptions, Unused
from hearts_events.reading.building.games import ReadGame
from hearts_events.reading.files.tables import Row, StreamedSheet
from hearts_events.reading.guessing.passages import Passage, Passages
from hearts_events.reading.guessing.plays_table.columns import Headings
from hearts_events.reading.guessing.plays_table.ordering import GameRows, read_game
from hearts_events.reading.guessing.plays_table.rows import (
    GameKeys,
    Places,
    PlayRow,
    read_entries,
    split_games,
)
from hearts_events.reading.guessing.plays_table.stretches import Survey
from hearts_events.reading.numbers import whole_number
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.reading.records.leftovers import Leftovers
from hearts_events.reading.records.record import RawRecord
from hearts_events.wording import count, excerpt, listing

_OTHER_ROWS = "other"
_MOST_NOTES = 100


def filled_rows(sheet: StreamedSheet) -> Iterator[Row]:
    return (row for row in sheet.rows() if any(row.cells))


class TableOfPlays:
    """`notes` and `unused` are complete once the passages have all gone by."""

    def __init__(self, sheet: StreamedSheet, layout: Headings, options: ReadOptions) -> None:
        self._said: list[Message] = []
        self._sheet, self._layout, self._rules = sheet, layout, options.rules
        self._passages = Passages(CardCodes(), False, options.ignore)
        self._columns, self._skipped = Leftovers(), Leftovers()

    def passages(self) -> Iterator[Passage]:
        return self._passages.of(self._games())

    def _entries(self) -> Iterator[PlayRow | Row]:
        rows = filled_rows(self._sheet)
        if not self._layout.header.line:  # The header of JSON, which grows as the rows go by.
            self._layout = self._layout._replace(header=next(rows))
        return read_entries(self._layout, rows)

    def _games(self) -> Iterator[ReadGame | FormatError]:
        survey, keys = Survey(self._entries()), GameKeys()
        seating, first_hand = None, None
        for stretch in survey.stretches(self._entries()):
            places = Places(stretch.plays, stretch.others, self._passages.records_read)
            games: list[ReadGame | FormatError] = []
            for entries in split_games(stretch.plays, keys, not (seating or stretch.goes_on)):
                goes_on = stretch.goes_on and entries[-1] is stretch.plays[-1]
                numbering = survey.numbering
                if seating:
                    numbering = numbering._replace(first_hand=first_hand)
                rows = GameRows(entries, bool(self._layout.hands), numbering, seating, goes_on)
                games.append(game := self._read(rows, places))
                seating = game.table.seating if goes_on and isinstance(game, ReadGame) else None
                first_hand = (whole_number(entries[-1].hand) or 0) + 1
            self._note(places, games)
            yield from games

    def _read(self, rows: GameRows, places: Places) -> ReadGame | FormatError:
        try:
            return read_game(rows, places, self._rules, self._said)
        except FormatError as error:
            line = "" if str(error).startswith("line ") else f"line {rows.entries[0].row.line}: "
            return FormatError(joined(line, error.message))

    def _note(self, places: Places, games: list[ReadGame | FormatError]) -> None:
        self._said = list(dict.fromkeys(self._said))[:_MOST_NOTES]
        records = list(self._records(places))
        hands = (hand for game in games if isinstance(game, ReadGame) for hand in game.hands)
        facts = [play.fact for hand in hands for trick in hand.tricks for play in trick.plays]
        self._passages.add(records, facts)
        for heading in self._layout.unread():
            for record in records:
                if not record.path and (value := record.fields.get(heading)):
                    self._columns.add(record, heading, value)
        for record in (record for record in records if record.path):
            self._skipped.add(record, "a row with no play")

    def _records(self, places: Places) -> Iterator[RawRecord]:
        """What is left to account for. Winners and leaders that were read explain themselves."""
        header, roles, hands = self._layout
        kept = {roles.get(role) for role in ("player", "winner", "leader", "kind")}
        every = list(enumerate(header.cells))
        left = [column for column in every if column[0] not in {*roles.values(), *hands} - kept]
        for row, is_a_play in places.rows:
            cells = row.cells
            fields = {
                name: cells[n] for n, name in (left if is_a_play else every) if n < len(cells)
            }
            yield RawRecord(row.line, ", ".join(cells), "" if is_a_play else _OTHER_ROWS, fields)

    def notes(self) -> list[Message]:
        notes, skipped = list(self._said), self._skipped
        if unread := self._layout.unread():
            notes.append(f"columns that were not read: {listing(map(excerpt, unread[:12]))}")
        if skipped.count:
            lines = ", ".join(map(str, sorted(row.line for row in skipped.first)))
            more = ", ..." * (skipped.count > len(skipped.first))
            notes.append(
                f"no play was read from {count(skipped.count, 'row')} (line {lines}{more})"
            )
        return notes

    def unused(self) -> list[Unused]:
        return [*self._columns.kinds.values(), *self._skipped.kinds.values()]
