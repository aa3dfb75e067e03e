"""The tables of scores in a view: their players' columns and names, and the columns beside them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from hearts_events import limits
from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.formats.dates import from_a_date_column, is_a_date
from hearts_events.formats.score_sheet import words
from hearts_events.formats.score_sheet.arithmetic import Fit, scorings
from hearts_events.formats.score_sheet.cells import hand_number, without_emphasis
from hearts_events.formats.score_sheet.columns import Column, columns_of, label_of_hands
from hearts_events.formats.score_sheet.final_scores import are_final_scores
from hearts_events.formats.score_sheet.players import Choice, choose_players
from hearts_events.formats.score_sheet.view import Section, View, sections_of
from hearts_events.wording import excerpt, listing

# A search takes time in proportion to the columns, so a file that is no sheet gets only so much.
_COLUMNS_SEARCHED_IN_VAIN = 400


@dataclass
class Table:
    """`span` is the columns that belong to it, and `fields` those with a role such as `hand`."""

    view: View
    section: Section
    span: range
    players: list[int]
    totals: list[int]
    names: list[str]
    names_row: int | None
    fields: dict[str, int]
    fit: Fit
    by_headings: bool
    says_hands: bool
    counts_hands: bool
    lists_final_scores: bool
    stands_alone: bool
    leaves_most_out: bool
    ignored: set[int]
    moon_flags: list[int]
    label_of_hands: str
    notes: list[str] = field(default_factory=list)


def tables_in(view: View, user: str | None) -> list[Table]:
    tables: list[Table] = []
    effort = _COLUMNS_SEARCHED_IN_VAIN
    for section in sections_of(view):
        label = label_of_hands(view, section)
        columns = columns_of(view, section, label)
        cost = sum(column.is_numeric for column in columns)
        choices = list(_games_abreast(columns, user, search=cost <= effort))
        if not any(
            each.fit.is_telling and (each.by_headings or each.fit.is_beyond_chance)
            for each in choices
        ):
            effort -= cost
        if label:  # Unless such rows add up as hands, they are the scores of whole games.
            choices = [c for c in choices if c.fit.is_telling or are_final_scores(c, user)]
        choices.sort(key=lambda choice: choice.players[0].at)
        found = [
            _table(view, section, columns, choice, span, user, label)
            for choice, span in zip(choices, _spans(columns, choices), strict=True)
        ]
        for table in found[1:]:
            if "hand" not in table.fields and "hand" in found[0].fields:
                table.fields["hand"] = found[0].fields["hand"]
        for table in found:
            table.stands_alone = len(found) == 1 and len(columns) == len(view.origins)
        tables += found
    return tables


def _games_abreast(columns: list[Column], user: str | None, search: bool) -> Iterator[Choice]:
    """Games may stand side by side, with hand numbers of their own or under the same ones."""
    runs = _runs(columns)
    if len(runs) > 1:
        choices = [choose_players(run, user, search) for run in runs]
        if sum(bool(each and each.fit.is_telling) for each in choices) > 1:
            yield from filter(None, choices)
            return
    if not (first := choose_players(columns, user, search)):
        return
    yield first
    sides = _either_side(columns, first) if first.fit.is_telling else []
    while sides:
        side = sides.pop()
        if (choice := choose_players(side, user, search)) and _is_another_game(choice, first):
            yield choice
            sides += _either_side(side, choice)


def _either_side(columns: list[Column], choice: Choice) -> list[list[Column]]:
    """Searched together, columns from both sides of a game could add up by chance."""
    taken = [column.at for column in (*choice.players, *choice.totals)]
    left = [column for column in columns if column.at < min(taken)]
    return [left, [column for column in columns if column.at > max(taken)]]


def _runs(columns: list[Column]) -> list[list[Column]]:
    runs: list[list[Column]] = [[]]
    for column in columns:
        numbers_hands = column.counts_hands or (column.role == "hand" and not column.is_numeric)
        is_labelled = not column.heading or column.role or columns[0].heading == column.heading
        if numbers_hands and is_labelled and sum(each.is_numeric for each in runs[-1]) > 2:
            runs.append([])
        runs[-1].append(column)
    return runs


def _is_another_game(choice: Choice, first: Choice) -> bool:
    names, known = ([column.heading for column in each.players] for each in (choice, first))
    if len(names) < len(known) and len(names) < 3:  # Such as a sum for each team.
        return False
    is_named = all(column.is_named or column.heading in known for column in choice.players)
    return choice.fit.is_telling and is_named


def _spans(columns: list[Column], choices: list[Choice]) -> Iterator[range]:
    """A table reaches left to the one before it, and right to an empty column or the next."""
    empty = [column.at for column in columns if column.is_empty]
    owned = [[each.at for each in (*choice.players, *choice.totals)] for choice in choices]
    start = columns[0].at
    for own, later in zip(owned, [*owned[1:], None], strict=False):
        stop = next((at for at in empty if at > max(own)), columns[-1].at + 1)
        if later and stop > min(later):
            stop = max(own) + 1
        yield range(min(start, *own), stop)
        start = stop


def _table(
    view: View,
    section: Section,
    columns: list[Column],
    choice: Choice,
    span: range,
    user: str | None,
    label: str,
) -> Table:
    players, totals = ([each.at for each in some] for some in (choice.players, choice.totals))
    names, names_row = _names(view, section, players, totals, span)
    beside = [
        each
        for each in columns
        if (each.at in span or each.given) and each.at not in (*players, *totals)
    ]
    ignored = {each.at for each in columns if each.given == "ignore"}
    beside = [each for each in beside if each.at not in ignored]
    fields = _fields(beside, choice, user)
    numbering = next((each for each in beside if each.at == fields.get("hand")), None)
    says_hands = numbering is not None and numbering.role == "hand"
    # The same names again are another game's, and are not left out.
    named = {each.heading or each.at for each in columns if each.is_named and each.is_numeric}
    leaves_most_out = len(named) >= 2 * len(players)
    flags = [each.at for each in beside if words.heads_an_aside(each.heading) and _of_moons(each)]
    table = Table(
        view,
        section,
        span,
        players,
        totals,
        names,
        names_row,
        fields,
        choice.fit,
        by_headings=choice.by_headings,
        says_hands=says_hands,
        counts_hands=numbering is not None and numbering.counts_hands,
        lists_final_scores=are_final_scores(choice, user),
        stands_alone=True,
        leaves_most_out=leaves_most_out,
        ignored=ignored,
        moon_flags=flags,
        label_of_hands=label,
    )
    table.notes += _notes(table, choice, beside)
    return table


def _of_moons(column: Column) -> bool:
    return "moon" in column.heading.casefold() or "shoot" in column.heading.casefold()


def _names(
    view: View, section: Section, players: list[int], totals: list[int], span: range
) -> tuple[list[str], int | None]:
    """From the header's row that tells the players apart best, and by name rather than by seat."""

    def merit(r: int) -> tuple[bool, int, bool, int]:
        names = _names_in(view, r, players, totals, span)
        distinct = {name for name in names if name and words.role_of(name) in (None, "other")}
        by_name = not all(map(words.names_a_seat, names))
        return view.row_roles.get(r) == "names", len(distinct), by_name, r

    row = max(section.header, key=merit, default=None)
    found = [""] * len(players) if row is None else _names_in(view, row, players, totals, span)
    if len(set(found)) == 1:
        found = [""] * len(players)
    return [name or f"Player {n}" for n, name in enumerate(found, start=1)], row


def _names_in(view: View, r: int, players: list[int], totals: list[int], span: range) -> list[str]:
    texts = [without_emphasis(cell.text).removesuffix(":") for cell in view.rows[r]]
    if not totals and not texts[players[-1]] and players[0] == span.start + 1:
        # The header has no cell for the hand numbers, so each name stands too far left.
        shifted = [texts[c - 1] for c in players]
        if all(shifted) and not words.role_of(shifted[0]):
            return shifted
    names = []
    for seat, c in enumerate(players):
        twin = totals[seat : seat + 1]
        merged = [c - 1] if c > span.start and c - 1 not in players and twin else []
        found = [texts[at] for at in (c, *twin, *merged) if texts[at]]
        plain = [text for text in found if words.role_of(text) in (None, "other")]
        name = next(iter(plain or found), "")
        names.append(words.without_score_word(name) if twin else name)
    return names


def _fields(beside: list[Column], choice: Choice, user: str | None) -> dict[str, int]:
    fields = {each.given: each.at for each in reversed(beside) if each.given}
    free = [each for each in beside if not each.given]
    for column in free:
        texts = [cell.text for cell in column.cells if cell.text]
        if "date" in column.heading.casefold():
            texts = list(map(from_a_date_column, texts))
        if texts and 2 * sum(map(is_a_date, texts)) > len(texts):
            fields.setdefault("date", column.at)
        elif column.role == "direction" or _lists_directions(column, texts):
            fields.setdefault("direction", column.at)
        elif column.role == "game":
            fields.setdefault("game", column.at)
    free = [each for each in free if each.at != fields.get("date")]
    if "hand" not in fields and (numbering := _numbering(free, choice, user)):
        fields["hand"] = numbering.at
        if fields.get("game") == numbering.at:
            del fields["game"]
    return fields


def _lists_directions(column: Column, texts: list[str]) -> bool:
    is_marks = {text.casefold() for text in texts} <= {"x", "n", "no"}
    is_unclaimed = not column.role and not words.heads_an_aside(column.heading)
    return is_unclaimed and not is_marks and all(map(words.direction_in, texts))


def _numbering(beside: list[Column], choice: Choice, user: str | None) -> Column | None:
    """The column of hand numbers. A round may be a game, and a game a hand."""
    if headed := [each for each in beside if each.role == "hand"]:
        return next((each for each in headed if each.counts_hands), headed[0])
    for column in beside:
        if column.at > choice.players[0].at or words.heads_an_aside(column.heading):
            continue
        numbers = [hand_number(cell.text) for cell in column.cells if cell.text]
        if column.role == "game":
            if column.counts_hands and _could_be_one_game(choice, user):
                return column
        elif column.role in (None, "player") and (
            column.counts_hands or (_rises(numbers) and (not column.heading or numbers == [1]))
        ):
            return column
    return None


def _rises(numbers: list[int | None]) -> bool:
    known = [n for n in numbers if n is not None]
    return bool(known) and all(b > a or b <= 1 for a, b in pairwise(known))


def _could_be_one_game(choice: Choice, user: str | None) -> bool:
    """False for a list of games of one hand each, which runs on past any target."""
    among = scorings(len(choice.players), user)
    target = among[0].rules.target if among else None
    if target is None or not choice.fit.is_telling:
        return False
    never_fall = all((step or 0) >= 0 for each in choice.players for step in each.steps)
    before_the_last = (sum(filter(None, each.points[:-1])) for each in choice.players)
    return never_fall or max(before_the_last) < target


def _notes(table: Table, choice: Choice, beside: list[Column]) -> Iterator[str]:
    view, noun = table.view, table.view.column_noun
    for column in beside:
        is_spare = column.at not in table.fields.values() and not column.given
        if is_spare and column.is_named and column.is_numeric and choice.fit.is_telling:
            label = view.column_label(column.at)
            heading = f" ({excerpt(column.heading)})" if column.heading else ""
            yield advised(
                f"{noun} {label}{heading} is not taken for a player, as the hands add up "
                "without it",
                f"; --{noun} player={label} changes that",
            )
    for column in (*choice.players, *beside) if choice.fit.share < 1 else ():
        if column.is_named and column.heading and not any(cell.text for cell in column.cells):
            yield (
                f"{noun} {view.column_label(column.at)} ({excerpt(column.heading)}) is empty; "
                "if a player's scores are missing, that may be why hands do not add up"
            )
    if choice.rival:
        labels = listing(view.column_label(column.at) for column in choice.rival)
        yield advised(
            f"the players could as well be {noun}s {labels}",
            f"; --{noun} player={noun.upper()} and --{noun} ignore={noun.upper()} choose",
        )


def refuse_too_many_players(table: Table) -> None:
    if len(table.players) > limits.PLAYERS:
        line = table.view.line(table.names_row or 0, table.players[0])
        raise FormatError(
            f"line {line}: {len(table.players):,} players; the limit is {limits.PLAYERS}"
        )


def refuse_final_scores(table: Table) -> None:
    if table.lists_final_scores:
        line = table.view.line(table.section.body.start, table.players[0])
        said = (
            f"line {line}: these look like the final scores of whole games, "
            "and an audit needs the score of each hand"
        )
        raise FormatError(advised(said, "; {flags} reads them as hands", scores="points"))
