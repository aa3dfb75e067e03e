"""Reading and auditing games, one at a time."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from hearts_events.advice import joined
from hearts_events.auditing.audited_game import AuditedGame as AuditedGame
from hearts_events.auditing.passes import adjudicate as adjudicate
from hearts_events.auditing.report.report import GameReport
from hearts_events.auditing.report.reporting import decision_reports as decision_reports
from hearts_events.errors import FormatError
from hearts_events.events.decisions import Event as Event
from hearts_events.events.game import Game as Game
from hearts_events.events.observations import GameStarted
from hearts_events.explain.explaining import explained_report as explained_report
from hearts_events.reading.base import Draft, Failure, ReadOptions
from hearts_events.reading.files.decoding import encoding_named
from hearts_events.reading.files.settings_files import names_a_file, read_settings, rules_from_user
from hearts_events.reading.games import finish, games_in
from hearts_events.reading.inputs import Source, identify
from hearts_events.reading.registry import format_for, format_named
from hearts_events.reading.sheet_edits import LAYOUTS, SCORE_READINGS, cell_edit, row_edit
from hearts_events.rules.model import Rules
from hearts_events.wording import unknown

# The heading of each role's column. `ignore` may have several, as may a sheet's `player`.
Columns = Mapping[str, str | Sequence[str]]
# For a score sheet: the numbers of each role's rows, and new text for cells such as B4.
Rows = Mapping[str, int | str | Sequence[int | str]]
Cells = Mapping[str, int | str]


def rules_name(rules: Rules | str | None) -> str | None:
    """Checks what can be checked before the game is known."""
    if rules is None or isinstance(rules, Rules):
        return rules.name if rules else None
    name = rules_from_user(rules)
    if name[0] != "+" and "=" not in name.partition(",")[0]:
        Rules.parse(name)
    return name


def read_options(
    rules: Rules | str | None = None,
    format: str | os.PathLike[str] | None = None,
    columns: Columns | None = None,
    scores: str | None = None,
    encoding: str | None = None,
    rows: Rows | None = None,
    cells: Cells | None = None,
    layout: str | None = None,
    ignore: str | Sequence[str] = (),
    reading: int | None = None,
) -> ReadOptions:
    if scores is not None and scores not in SCORE_READINGS:
        raise FormatError(unknown("reading of scores", scores, SCORE_READINGS))
    ways = tuple(word.strip().lower() for word in layout.split(",")) if layout else ()
    if wrong := [word for word in ways if word not in LAYOUTS]:
        raise FormatError(unknown("layout", wrong[0], LAYOUTS))
    ignored = (ignore,) if isinstance(ignore, str) else tuple(ignore)
    if not all(map(str.strip, ignored)):
        raise FormatError("the text to ignore is empty; give some words of the line, or a name")
    if reading is not None and reading < 1:
        raise FormatError(f"there is no reading {reading}; readings count from 1")
    roles = (
        row_edit(role, str(row))
        for role, given in (rows or {}).items()
        for row in ([given] if isinstance(given, int | str) else given)
    )
    mends = (cell_edit(place, str(text)) for place, text in (cells or {}).items())
    options = ReadOptions(
        rules_name(rules),
        columns=tuple(
            (role, heading)
            for role, given in (columns or {}).items()
            for heading in ([given] if isinstance(given, str) else given)
        ),
        scores=scores,
        encoding=None if encoding is None else encoding_named(encoding),
        layout=ways,
        sheet_edits=(*roles, *mends),
        ignore=ignored,
        reading=reading,
    )
    if format is None:
        return options
    if names_a_file(name := os.fspath(format)):
        options = options._replace(format=name, profile=read_settings(name))
        try:
            format_for(name, options)
        except FormatError as error:
            raise FormatError(f"{name}: {error}") from None
        return options
    return options._replace(format=format_named(name.strip().lower()).name)


def games_and_failures(sources: Iterable[Source], options: ReadOptions) -> Iterator[Game | Failure]:
    for found in identify(sources, options):
        yield from [found] if isinstance(found, Failure) else games_in(found, options)


def read_all(sources: Iterable[Source], options: ReadOptions) -> Iterator[Game]:
    failures = []
    for game in games_and_failures(sources, options):
        if isinstance(game, Failure):
            failures.append(game)
        else:
            yield game
    if failures:
        more = f" (and {len(failures) - 1} more)" if failures[1:] else ""
        raise FormatError(joined(f"{failures[0].source}: ", failures[0].message, more))


def read(
    path: str | os.PathLike[str],
    *,
    rules: Rules | str | None = None,
    format: str | os.PathLike[str] | None = None,
    columns: Columns | None = None,
    scores: str | None = None,
    encoding: str | None = None,
    rows: Rows | None = None,
    cells: Cells | None = None,
    layout: str | None = None,
    ignore: str | Sequence[str] = (),
    reading: int | None = None,
) -> Iterator[Game]:
    """The games in a file, a zip or a folder.

    If anything could not be read, FormatError is raised after the games that could.
    """
    options = read_options(
        rules, format, columns, scores, encoding, rows, cells, layout, ignore, reading
    )
    return read_all([path], options)


def as_game(game: Game | Iterable[Event], rules: Rules | str | None = None) -> Game:
    """A game with its rules settled, from a game or from bare events."""
    if isinstance(game, Game) and rules is None and game.start.rules_origin:
        return game
    events = list(game.events if isinstance(game, Game) else game)
    if not events or not isinstance(events[0], GameStarted):
        raise FormatError("a game's first event must be GameStarted")
    if any(isinstance(event, GameStarted) for event in events[1:]):
        raise FormatError("these events hold several games; give one at a time")
    settled = finish(Draft(events[0], None, events=events[1:]), rules_name(rules), None, "events")
    return replace(game, events=settled.events) if isinstance(game, Game) else settled


def audit(game: Game | Iterable[Event], *, rules: Rules | str | None = None) -> GameReport:
    """The report on one game. `rules` replace or amend those that it was read under."""
    return explained_report(adjudicate(as_game(game, rules)))
