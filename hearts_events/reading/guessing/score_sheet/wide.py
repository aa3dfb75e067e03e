"""Proposes tables with a column for each player, and takes their rows down as they stand."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hearts_events.reading.dates import from_a_date_column, is_a_date
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.cells import (
    BLANK,
    Cell,
    Kind,
    folded,
    hand_number,
    is_a_legend,
    says_moon,
    without_emphasis,
)
from hearts_events.reading.guessing.score_sheet.columns import (
    Column,
    PlayerColumns,
    columns_of,
    fields_of,
    seatings,
    tables_abreast,
)
from hearts_events.reading.guessing.score_sheet.entries import Entry, Run, ScoreBlock
from hearts_events.reading.guessing.score_sheet.view import Section, TurnedGrid, sections_of
from hearts_events.wording import excerpt

_NO_NAMES = 4.0  # Bits. Players have names, and hands have numbers.
_ROWS_TO_A_TITLE = 4
_ROWS_TO_A_SENTENCE = 8
_USUAL_MOON = 26
_NO = ("", "0", "no", "n", "false", "-", "none")


def proposals_in(view: TurnedGrid, user: str | None) -> Iterator[tuple[int, list[ScoreBlock]]]:
    """For each block of scores, its width and the ways in which its columns may be meant."""
    for section in sections_of(view):
        columns = columns_of(view, section)
        spans = list(tables_abreast(columns, user))
        is_alone = len(spans) == 1 and len(columns) == len(view.origins)
        numbering: dict[str, int] = {}  # Games abreast may share the first one's hand numbers.
        given = [column for column in columns if column.given]
        for span in spans:
            tables = []
            for seating in seatings(span, user):
                taken = {column.at for column in (*seating.players, *seating.totals)}
                beside = [each for each in (*span, *given) if each.at not in taken]
                fields = numbering | fields_of(beside, seating.players[0].at)
                tables.append(_Reader(view, section, span, seating, fields).table(is_alone))
            if tables and "hand" in tables[0].fields:
                numbering = {"hand": tables[0].fields["hand"]}
            yield len(span), tables
        if not spans:
            yield len(columns), []


class _Reader:
    def __init__(
        self,
        view: TurnedGrid,
        section: Section,
        span: list[Column],
        seating: PlayerColumns,
        fields: dict[str, int],
    ) -> None:
        self.view, self.section, self.seating, self.fields = view, section, seating, fields
        self.players = [column.at for column in seating.players]
        self.totals = [column.at for column in seating.totals]
        self.span = [column.at for column in span if column.given != "ignore"]
        self.beside = [c for c in self.span if c not in (*self.players, *self.totals)]
        self.flags = [c.at for c in span if c.at in self.beside and words.heads_moons(c.heading)]
        self.says_hands = any(c.role == c.pattern == "hand" for c in span if c.at in self.beside)
        is_counted = "hand" in fields or "game" in fields
        before = [] if is_counted else [c for c in span if c.at < self.players[0] and not c.given]
        self.groups = [column.at for column in before if column.numbers_groups]
        self.used: dict[tuple[int, int], str] = {}
        self.names_row = max(section.header, key=self._merit, default=None)
        found = [] if self.names_row is None else self._names_in(self.names_row)
        found = found if len(set(found)) > 1 else self._names_above() or [""] * len(self.players)
        found = self._names_beside() or words.without_shared_part(found)
        self.names = [name or f"Player {n}" for n, name in enumerate(found, start=1)]

    def table(self, is_alone: bool) -> ScoreBlock:
        body = self.section.body
        first = next((r for r in body if self._has_scores(r)), body.start)
        top = first if self.names_row is None else self.names_row
        title, date = self._heading_above(top, is_alone)
        run = Run(self._line(top), self.names, title or self.view.grid.name, date=date)
        runs = list(self._runs(run))
        if self.view.turned:
            self._winner_below(runs[-1])
        for r in (r for r in self.section.header if r >= top):
            self._mark(r, [*self.players, *self.totals], "name" if r == top else "heading")
            self._mark(r, list(self.fields.values()), "heading")
        has_names = not all(name[-1].isdigit() for name in self.names)
        price = self.seating.price + (0 if has_names else _NO_NAMES)
        spare = {column.at: column.heading for column in self.seating.spare}
        table = ScoreBlock(self.view, runs, price, self.players, self.totals, self.fields, spare)
        table.used, table.has_names, table.says_hands = self.used, has_names, self.says_hands
        table.is_plain, table.body = self.seating.is_plain, body
        for column in self.seating.players:
            if len(column.cells) > 1 and not any(cell.text for cell in column.cells):
                where = f"{self.view.column_noun} {self.view.column_label(column.at)}"
                run.notes.append(f"{where} ({excerpt(column.heading)}) is empty, and read as 0")
        return table

    def _merit(self, r: int) -> tuple[object, ...]:
        """Names come from the row that tells the players apart best, and not by seat or number."""
        names = self._names_in(r)
        distinct = {name for name in names if name and words.role_of(name) in (None, "other")}
        by_name = not all(map(words.names_a_seat, names))
        are_words = not all(any(map(str.isdigit, name)) for name in names)
        says_so = any(words.role_of(self.view.rows[r][c].text) == "player" for c in self.beside)
        return self.view.row_roles.get(r) == "names", len(distinct), by_name, are_words, says_so, r

    def _names_beside(self) -> list[str]:
        """Each score may have its player's name before it, on every row."""
        rows = [self.view.rows[r] for r in self.section.body[:8] if self._has_scores(r)]
        before = [{row[c - 1] for row in rows} for c in self.players if c - 1 in self.beside]
        names = {
            cell.text: c for c in before for cell in c if len(c) == 1 and cell.kind is Kind.WORDS
        }
        return list(names) if len(names) == len(self.players) else []

    def _names_above(self) -> list[str]:
        """With no header, a sentence above the scores may list the players."""
        first = next((r for r in self.section.body if self._has_scores(r)), 0)
        for r in reversed(range(max(0, first - _ROWS_TO_A_SENTENCE), first)):
            text = ", ".join(cell.text.rstrip(",") for cell in self.view.rows[r] if cell.text)
            if len(names := words.names_listed(text)) == len(self.players):
                return names
        return []

    def _names_in(self, r: int) -> list[str]:
        texts = [without_emphasis(cell.text).removesuffix(":") for cell in self.view.rows[r]]
        named = [texts[c] for c in self.span if texts[c]]
        is_short = not texts[self.players[-1]] and len(named) == len(self.players)
        if is_short and not self.totals and not words.role_of(named[0]):
            return named  # The header has no cell for the hand numbers.
        names = []
        for seat, c in enumerate(self.players):
            twin = self.totals[seat : seat + 1]
            merged = [c - 1] if twin and c - 1 in self.span and c - 1 not in self.players else []
            found = [texts[at] for at in (c, *twin, *merged) if texts[at]]
            plain = [text for text in found if words.role_of(text) in (None, "other")]
            name = next(iter(plain or found), "")
            names.append(words.without_score_word(name) if twin else name)
        return names

    def _line(self, r: int) -> int:
        return self.view.line(r, self.span[0])

    def _mark(self, r: int, columns: list[int], part: str) -> None:
        self.used.update((self.view.place(r, c), part) for c in columns)

    def _field(self, r: int, role: str) -> str:
        return self.view.rows[r][self.fields[role]].text if role in self.fields else ""

    def _has_scores(self, r: int) -> bool:
        row = self.view.rows[r]
        return any(row[c].is_score and not row[c].is_nothing for c in self.players)

    def _named(self, text: str) -> str | None:
        """What follows "Winner:", if that names somebody."""
        named = words.winner_text(text)
        partners = (name for each in self.names for name in words.partners_in(each) or ())
        return named if named and words.named_in(named, [*self.names, *partners]) else None

    def _runs(self, run: Run) -> Iterator[Run]:
        entries = {r: entry for r in self.section.body if (entry := self._entry(r))}
        run.newest_first = _shape(list(entries.values()), self.names)
        label, title, follows, date, last, has_a_hand = "", None, "", "", None, False
        for r in self.section.body:
            text = " ".join(filter(None, (self.view.rows[r][c].text for c in self.span)))
            if (entry := entries.get(r)) is None:
                if named := self._named(text):
                    run.winners = (self._line(r), named)
                    self._mark(r, self.span, "winner")
                elif is_a_date(text) and not says_moon(text):
                    follows, date = "date" if text != date else "gap", text
                    self._mark(r, self.span, "date")
                if words.is_a_game_s_title(text) and not words.labels_statistics(text):
                    title = text
                    self._mark(r, self.span, "title")
                elif words.numbers_a_part(text) and not is_a_date(text):
                    follows = "label"
                elif r not in self.view.row_roles and hand_number(self._field(r, "hand")) is None:
                    follows = follows or "gap"
                continue
            if entry.may_be_a_hand:
                written = from_a_date_column(self._field(r, "date"))
                if is_a_date(written) and _day(written) != _day(date):
                    follows, date = "date", written
                if run.entries and self._begins_a_group(r, run.entries[-1].row):
                    follows = "label"
                new_label = self._field(r, "game") or label
                goes_on = last is not None and entry.number == last + 1
                begins = bool(title or run.winners) and not goes_on
                begins |= label not in ("", new_label) or entry.given == "new-game"
                begins |= _restarts(last, entry, run)
                if begins and has_a_hand and entry.given != "same-game":
                    yield run
                    run = Run(entry.line, run.players, newest_first=run.newest_first)
                    last, has_a_hand = None, False
                if not has_a_hand:
                    run.title = title or (f"Game {new_label}" if new_label else run.title)
                entry.follows, last = follows, last if entry.number is None else entry.number
                label, title, follows, has_a_hand = new_label, None, "", True
            entry.date = date
            run.entries.append(entry)
        yield run

    def _begins_a_group(self, r: int, above: int) -> bool:
        rows = self.view.rows
        return any(rows[r][c].value not in (None, rows[above][c].value) for c in self.groups)

    def _aligned(self, r: int) -> list[Cell]:
        """In typed text, totals with a label too many or too few stand one column off."""
        row, first, last = self.view.rows[r], self.players[0], self.players[-1]
        scored = [c for c, cell in enumerate(row[: last + 2]) if cell.value is not None]
        if scored == [c + 1 for c in self.players] and row[first].kind is Kind.WORDS:
            return [*row[:first], *row[first + 1 :], row[first]]
        is_unlabelled = scored == [c - 1 for c in self.players] and not row[last].text
        if is_unlabelled and (row[first - 1].value or 0) > len(self.section.body):
            return [*row[: first - 1], BLANK, *row[first - 1 : last], *row[last + 1 :]]
        return row

    def _entry(self, r: int) -> Entry | None:
        """None for a row with nothing that could be scores."""
        row = self._aligned(r)
        texts = [row[c].text for c in self.span]
        if not any(texts) or words.winner_text(" ".join(texts).strip()) is not None:
            return None
        if "hand" not in self.fields and words.role_of(texts[0]) == "hand" and not any(texts[2:]):
            return None  # "Hand 2", on a line above its scores.
        cells = _with_any_word_for_a_moon([row[c] for c in self.players])
        entry = Entry(self._line(r), cells, totals=[row[c] for c in self.totals] or None, row=r)
        numbered = row[self.fields["hand"]].text if "hand" in self.fields else ""
        is_worded = numbered[:1].isalpha() and words.labels_sums(numbered)
        entry.number = None if is_worded else hand_number(numbered)
        entry.direction, entry.given = self._field(r, "direction"), self.view.row_roles.get(r, "")
        worded = [c for c in self.beside if row[c].kind in (Kind.WORDS, Kind.MOON, Kind.STRUCK)]
        if entry.number is not None and not words.cancels(numbered) and not says_moon(numbered):
            worded = [c for c in worded if c != self.fields["hand"]]
        worded = [c for c in worded if c != self.fields.get("date")]
        labels = (row[c].text for c in worded if c < self.players[0] or row[c].text == numbered)
        entry.label = next((text for text in labels if not words.direction_in(text)), "")
        remarks = [row[c].text for c in worded if not words.direction_in(row[c].text)]
        remarks += (cell.text for cell in cells if cell.kind is Kind.WORDS)
        entry.remark = " ".join(remarks)
        is_flagged = any(folded(row[c].text) not in _NO for c in self.flags)
        entry.says_moon = is_flagged or says_moon(entry.remark)
        if entry.says_moon and len(named := words.named_in(entry.remark, self.names)) == 1:
            entry.shooter = named[0]
        if entry.says_moon and not self._has_scores(r) and self._place_the_moon(entry):
            return None if entry.number is None and self._is_a_footnote(entry) else entry
        bad = [cell for cell in cells if not cell.is_score]
        figures = sum(any(map(str.isdigit, cell.text)) for cell in cells)
        has_scores = self._has_scores(r) or any(c.value is not None for c in entry.totals or ())
        is_a_sentence = len(bad) > 1 and 2 * figures <= len(cells) and entry.number is None
        is_a_sentence |= any(cell.text in self.names for cell in bad) and figures < 2
        is_crossed = all(cell.kind is Kind.MOON for cell in cells)
        is_scored = has_scores or (entry.number is not None and figures)
        if is_a_sentence or is_crossed or not is_scored:
            return None
        entry.problem = f"{excerpt(bad[0].text)} is not a whole number" if bad else None
        entry.text = ", ".join(texts)
        return entry

    def _place_the_moon(self, entry: Entry) -> bool:
        """The shooter is the one who is named, or else the one in whose column the words stand."""
        worded = [seat for seat, cell in enumerate(entry.cells) if says_moon(cell.text)]
        if entry.shooter is None and len(worded) == 1:
            entry.shooter = worded[0]
        if entry.shooter is not None:
            entry.cells, entry.label = [BLANK] * len(entry.cells), ""
        return entry.shooter is not None

    def _is_a_footnote(self, entry: Entry) -> bool:
        """Words about a moon that explain a mark, name another hand, or stand apart at the end."""
        text, r = entry.remark, entry.row
        if is_a_legend(text) or re.search(r"\b(?:hand|round|in|on) #?\d|moons", text.casefold()):
            return True
        is_last = not any(map(self._has_scores, range(r + 1, self.section.body.stop)[:8]))
        follows_sums = any(words.labels_sums(cell.text) for cell in self.view.rows[r - 1])
        return is_last and (follows_sums or not self._has_scores(r - 1))

    def _heading_above(self, top: int, is_alone: bool) -> tuple[str | None, str]:
        """The title, and any date, in the sheet's rows just above the table."""
        view, grid = self.view, self.view.grid
        below = view.place(top, min(self.players[0], self.fields.get("hand", self.players[0])))[0]
        whole = view.turned or is_alone
        columns = range(grid.width) if whole else sorted({view.origins[c] for c in self.span})
        title, date, is_nearest = None, "", True
        for r in reversed(range(max(0, below - _ROWS_TO_A_TITLE), below)):
            cells = {(r, c): grid.rows[r][c] for c in columns if grid.rows[r][c].text}
            text = " ".join(cell.text for cell in cells.values())
            if not cells or grid.row_roles.get(r) == "ignore":
                continue
            numbers = sum(cell.value is not None for cell in cells.values())
            if numbers > max(1, len(cells) / 3) or words.winner_text(text) is not None:
                break
            if is_nearest and numbers < 2:
                title = text
                self.used.update(dict.fromkeys(cells, "title"))
            is_nearest = False
            if not date and is_a_date(text):
                date = text
                self.used.update({at: "date" for at, cell in cells.items() if is_a_date(cell.text)})
        return title, date or (grid.name if grid.name and is_a_date(grid.name) else "")

    def _winner_below(self, run: Run) -> None:
        """With a row a player, the winner is still written under the table."""
        grid, last = self.view.grid, self.view.origins[max([*self.players, *self.totals])]
        for r in range(last + 1, min(last + _ROWS_TO_A_TITLE, len(grid.rows))):
            texts = [cell.text for cell in grid.rows[r] if cell.text]
            if len(texts) < 4 and (named := self._named(" ".join(texts))):
                run.winners = (grid.lines[r], named)
                self.used.update({(r, c): "winner" for c in range(grid.width)})
                return


def _shape(entries: list[Entry], names: list[str]) -> bool:
    """Notes how each row differs from most, and says whether the hand numbers fall."""
    first = next((entry.label for entry in entries), "")
    usual = first if sum(entry.label == first for entry in entries) > 1 else None
    kinds = ["a name" if e.label in names else re.sub(r"\d", "", e.label) for e in entries]
    counts = Counter(kinds)
    is_uniform = 2 * max(counts.values(), default=0) > len(entries)
    numbered = [entry for entry in entries if entry.number is not None]
    for entry, kind in zip(entries, kinds, strict=True):
        label = "" if entry.label in (usual, *names) else entry.label
        if words.labels_sums(label or ("" if entry.label else entry.remark)):
            entry.says = "" if entry.says_moon else "sums"
        elif words.labels_statistics(label) and entry.number is None:
            entry.says, entry.shape = "statistics", "odd"
        elif words.cancels(entry.remark):
            entry.says = "cancelled"
        if entry.number is None and not entry.says_moon and not entry.shape:
            is_odd = label and (
                3 * len(numbered) > len(entries) or (is_uniform and counts[kind] < 2)
            )
            entry.shape = "odd" if is_odd else "bare" if numbered else ""
    for before, entry, after in zip(numbered, numbered[1:], numbered[2:], strict=False):
        low, high = before.number or 0, after.number or 0
        if high - low == 2 == after.row - before.row and entry.says != "sums":
            entry.number = low + 1  # A mistyped number is plain from its neighbours.
    steps = [(b.number or 0) - (a.number or 0) for a, b in pairwise(numbered)]
    return steps.count(-1) > steps.count(1)


def _day(written: str) -> str:
    """A timestamp on each hand changes with every row."""
    return written.partition(":")[0][:-2].rstrip("T ") if ":" in written else written


def _restarts(last: int | None, entry: Entry, run: Run) -> bool:
    """A second hand 1 straight after the first may be its totals, or its replay."""
    number = entry.number
    if last is None or number is None:
        return False
    return last <= 1 < number if run.newest_first else number <= 1 and number < last


def _with_any_word_for_a_moon(cells: list[Cell]) -> list[Cell]:
    """Beside 26 for everyone else, a word in any language marks the shooter."""
    worded = [cell for cell in cells if cell.kind is Kind.WORDS]
    if len(worded) != 1 or len(cells) < 3 or any(map(str.isdigit, worded[0].text)):
        return cells
    if {cell.value for cell in cells if cell is not worded[0]} != {_USUAL_MOON}:
        return cells
    mark = worded[0]._replace(kind=Kind.MOON, marks_a_moon=True)
    return [mark if cell is worded[0] else cell for cell in cells]
