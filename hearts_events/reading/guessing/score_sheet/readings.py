"""Ranks what the generators propose by the one cost, and keeps the doubt where several survive."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from hearts_events import limits
from hearts_events.advice import advised, changeable
from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.guessing.cost import MARGIN, survivors
from hearts_events.reading.guessing.score_sheet import long, wide
from hearts_events.reading.guessing.score_sheet.arithmetic import rules_for
from hearts_events.reading.guessing.score_sheet.asking import SheetDoubt, doubt, readings_to_choose
from hearts_events.reading.guessing.score_sheet.entries import ScoreBlock, total_of
from hearts_events.reading.guessing.score_sheet.grid import Grid
from hearts_events.reading.guessing.score_sheet.styles import Kept, ways_to_keep
from hearts_events.reading.guessing.score_sheet.view import view_of
from hearts_events.wording import listing

_ACROSS = 2.0  # Bits.
_BEYOND_CHANCE = -3 * MARGIN  # Among the many sets of columns that are tried, some add up a little.
_RUNS_WEIGHED = 4
_MOST_ROWS_TURNED = 400
_COLUMNS_SEARCHED_IN_VAIN = 400  # A file that is no sheet gets only so much time.
_A_SLIP = 3  # A hand that is out by no more than this still looks like one.
_FEWEST_HANDS = 6  # In a game. One hand with the hearts at face value can be worth five plain ones.


@dataclass
class TableReading:
    """A table, with the best way to keep each of its first runs."""

    table: ScoreBlock
    kept: list[Kept]
    fits_the_user_s_rules: bool

    @property
    def cost(self) -> float:
        # However wrong its rows are, they cost no more than rows that are not read at all.
        slips = sum(kept.cost for kept in self.kept) - self.evidence
        return self.table.price + self.evidence + min(slips, 4 * MARGIN)

    @property
    def evidence(self) -> float:
        return sum(kept.rows.evidence(kept.tallies[0]) for kept in self.kept)

    @property
    def names(self) -> list[str]:
        return self.table.runs[0].players

    @property
    def looks_like_hearts(self) -> bool:
        """Any table of numbers has the shape of a sheet, so its rows must look like hands."""
        table = self.table
        hands = [(row, k.rows.scoring) for k in self.kept for row in k.hands if None not in row]
        right = sum(kept.tallies[0].right for kept in self.kept)
        if table.says_hands and table.is_plain and (table.has_names or table.is_long or right):
            return True
        proof = sum(k.rows.scoring.cost(k.tallies[0].right, len(k.hands)) for k in self.kept)
        if proof + table.price < _BEYOND_CHANCE and 3 * right > len(hands):
            return True
        if table.has_names and proof + table.price / 2 < -MARGIN and 3 * right > 2 * len(hands):
            return len(self.names) > 2 or right == len(hands)
        if not table.is_plain or not hands or (table.view.turned and not table.has_names):
            return False
        if len(self.names) == 2:  # Almost any two numbers are a hand, where cards are left out.
            is_meant = self.kept[0].teams or self.fits_the_user_s_rules
            return proof < -MARGIN or (4 * right >= len(hands) and is_meant)
        near = sum(
            scoring.miss(total_of(row)) <= _A_SLIP and 2 * max(n or 0 for n in row) >= scoring.whole
            for row, scoring in hands
        )
        all_add_up = all(scoring.miss(total_of(row)) <= 1 for row, scoring in hands)
        is_close = 4 * near >= 3 * len(hands) or (right > 0 and all_add_up)
        return 2 * right >= len(hands) or is_close

    @property
    def has_the_size_of_hands(self) -> bool:
        misses = [k.rows.scoring.miss(total_of(row)) for k in self.kept for row in k.hands]
        is_a_table = self.table.is_plain and self.table.has_names and len(self.names) > 2
        return is_a_table and 2 * sum(miss <= 2 * _A_SLIP for miss in misses) > len(misses) > 2

    @property
    def lists_final_scores(self) -> bool:
        """Each row is too large for a hand, and scores rise and fall, as running totals do not."""
        if not self.kept or self.table.totals or self.evidence < -MARGIN:
            return False
        own, entries = self.kept[0].rows.own, [e for run in self.table.runs for e in run.entries]
        rows = [entry.values for entry in entries]
        steps = [b - a for was, now in pairwise(rows) for a, b in zip(was, now, strict=False)]
        rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
        if not own.sums or not rises or 3 * min(rises, falls) < max(rises, falls):
            return False

        def ends_a_game(row: tuple[int, ...]) -> bool:
            hands, rest = divmod(sum(row), own.whole or 1)
            reaches_the_target = own.rules.target is not None and max(row) >= own.rules.target
            return reaches_the_target or (not rest and hands >= _FEWEST_HANDS)

        are_large = all(sum(row) > max(own.sums) for row in rows)
        return are_large and 2 * sum(map(ends_a_game, rows)) > len(rows)


@dataclass
class Layout:
    """A grid's tables, if its hands run `way`. `others` are tables that do not look like games."""

    way: str
    games: list[TableReading] = field(default_factory=list)
    others: list[TableReading] = field(default_factory=list)
    doubts: list[SheetDoubt] = field(default_factory=list)

    @property
    def cost(self) -> float:
        price = _ACROSS if self.way == "across" else 0
        if self.games:
            return price + sum(each.cost for each in self.games)
        return price + min(each.cost for each in self.others)


def layout_of(grid: Grid, options: ReadOptions) -> Layout:
    """The best, with a doubt if another survives."""
    found = [each for each in _layouts(grid, options) if each.games or each.others]
    found = [each for each in found if each.games] or found
    best, *rivals = survivors(found, lambda each: each.cost) or [Layout("down")]
    grid.hands_across, grid.is_long = best.way == "across", best.way == "long"
    if grid.hands_across and "hands-across" not in options.layout:
        grid.notes.append(changeable("the hands run across the sheet", layout="hands-down"))
    ways = [each.way for each in (best, *rivals) if each.way != "long"]
    if len(ways) > 1 and best.games and not grid.is_long:
        choices = tuple(Choice(f"The hands run {way}", "layout", f"hands-{way}") for way in ways)
        said = "the hands may run down the sheet or across it"
        best.doubts.append(doubt(said, None, choices))
    return best


def _layouts(grid: Grid, options: ReadOptions) -> Iterator[Layout]:
    is_across = "hands-across" in options.layout or "player" in grid.row_roles.values()
    is_down = "hands-down" in options.layout
    if not is_across:
        view, refusal = view_of(grid, turned=False), None
        try:
            blocks = [] if is_down else [(0, list(long.proposals_in(view)))]
            listed = _layout("long", blocks, options)
        except FormatError as error:
            listed, refusal = Layout("long"), error
        listed.others = [each for each in listed.others if each.table.is_plain]
        yield listed
        if any(each.table.says_hands or each.evidence < _BEYOND_CHANCE for each in listed.games):
            return
        yield (down := _layout("down", wide.proposals_in(view, options.rules), options))
        is_sure = any(e.table.is_plain and e.evidence < _BEYOND_CHANCE for e in down.games)
        if refusal and not is_sure:
            raise refusal
        if is_down or (is_sure and not down.others) or len(grid.rows) > _MOST_ROWS_TURNED:
            return
    yield _layout("across", wide.proposals_in(view_of(grid, turned=True), options.rules), options)


def _layout(
    way: str, blocks: Iterable[tuple[int, list[ScoreBlock]]], options: ReadOptions
) -> Layout:
    layout, effort = Layout(way), _COLUMNS_SEARCHED_IN_VAIN
    for width, tables in blocks:
        readings = [_reading(table, options) for table in tables]
        ranked = survivors([each for each in readings if each.kept], lambda each: each.cost)
        for table in tables:
            table.order = len(layout.games) + len(layout.others)
        if ranked[1:] and options.reading:
            ranked = [ranked[min(options.reading, len(ranked)) - 1]]
        if ranked[1:]:
            ranked[0].table.doubts.append(_which_columns([each.table for each in ranked]))
        if ranked and ranked[0].looks_like_hearts and not ranked[0].lists_final_scores:
            layout.games.append(ranked[0])
            continue
        layout.others += ranked[:1] or [
            each for each in readings if len(each.names) > limits.PLAYERS
        ]
        if (effort := effort - width) < 0 and not layout.games:
            break
    return layout


def _reading(table: ScoreBlock, options: ReadOptions) -> TableReading:
    kept = [each for run in table.runs[:_RUNS_WEIGHED] for each in ways_to_keep(run, options)[:1]]
    fits = bool(options.rules and rules_for(len(table.runs[0].players), options.rules))
    return TableReading(table, [each for each in kept if each.tallies[0].hands], fits)


def _which_columns(tables: list[ScoreBlock]) -> SheetDoubt:
    view, (best, rival, *_) = tables[0].view, tables
    noun, line = view.column_noun, best.runs[0].line
    if best.is_long:
        labels = [view.column_label(table.players[0]) for table in tables]
        choices = [
            view.column_choice(f"The scores are in column {label}", "points", table.players[0])
            for label, table in zip(labels, tables, strict=True)
        ]
        said = f"the scores may be in column {' or '.join(labels)}"
    elif len(tables) == 2 and len(differing := set(best.players) ^ set(rival.players)) == 1:
        (c,) = differing
        choices = [
            view.column_choice("It is a player's", "player", c),
            view.column_choice("It is nobody's score", "ignore", c),
        ][:: 1 if c in best.players else -1]
        said = f"{noun} {view.column_label(c)} may or may not be a player's"
    else:
        labels = [listing(map(view.column_label, table.players)) for table in tables]
        choices = readings_to_choose(*(f"The players are {noun}s {label}" for label in labels))
        said = f"the players may be {noun}s {', or '.join(labels)}"
    return doubt(said, line, choices)


def games_among(layouts: list[Layout], options: ReadOptions) -> list[TableReading]:
    """A short game may have no right row, but then it is laid out like the others."""
    known = {tuple(each.names) for layout in layouts for each in layout.games}
    others = [each for layout in layouts for each in layout.others]
    if not known and not options.scores and others and all(e.lists_final_scores for e in others):
        said = (
            f"line {others[0].table.runs[0].entries[0].line}: these look like the final scores "
            "of whole games, and an audit needs the score of each hand"
        )
        raise FormatError(advised(said, "; {flags} reads them as hands", scores="points"))

    def is_a_game(reading: TableReading) -> bool:
        table, entries = reading.table, reading.table.runs[0].entries
        if not known:
            return bool(options.scores) or not reading.lists_final_scores
        is_familiar = tuple(reading.names) in known and table.has_names
        is_bare = any(not entry.label and not entry.says for entry in entries)
        is_given = "player" in table.view.column_roles.values()
        is_alike = (is_familiar and is_bare) or reading.has_the_size_of_hands
        return not reading.lists_final_scores and (is_given or is_alike)

    found = []
    for layout in layouts:
        games = [*layout.games, *filter(is_a_game, layout.others)]
        found += sorted(games, key=lambda each: each.table.order)
    for reading in found:
        if (seats := len(reading.names)) > limits.PLAYERS:
            line = reading.table.runs[0].line
            raise FormatError(f"line {line}: {seats:,} players; the limit is {limits.PLAYERS}")
    return found
