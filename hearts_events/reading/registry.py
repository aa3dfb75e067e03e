"""The formats that can be read, and which one a document is in."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, cast

from hearts_events.errors import FormatError
from hearts_events.reading.base import Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.wording import unknown


class Listed(NamedTuple):
    module: str
    summary: str


# In the order of detection, surest signs first. A module is imported only when it is reached.
FORMATS = {
    "events": Listed("known.event_log", "Our event log: one JSON object a line"),
    "notation": Listed("known.notation", "Our notation, typed from a table or a photo"),
    "openspiel": Listed(
        "known.openspiel", "OpenSpiel trajectories, serialized games, playthroughs, states"
    ),
    "fit2102": Listed(
        "known.programs.fit2102", "Monash FIT2102 tournament logs: a CSV for each player"
    ),
    "trend-micro": Listed(
        "known.programs.trend_micro", "Trend Micro's 2018 contest: a client's log, or JSON"
    ),
    "cardstock": Listed("known.programs.cardstock", "CardStock transcripts in the 2018 layout"),
    "cards-with-cats": Listed(
        "known.programs.cards_with_cats", "Saved matches of the Cards With Cats app"
    ),
    "gym-hearts": Listed("known.programs.gym_hearts", "Console output of OpenAI-Gym-Hearts"),
    "heartsgym": Listed("known.programs.heartsgym", "Console output of HeartsGym"),
    "plays-table": Listed(
        "guessing.plays_table",
        "Any CSV, TSV, xlsx or JSON Lines with a row a play, or a row a trick",
    ),
    "score-sheet": Listed(
        "guessing.score_sheet", "Scores with no cards: CSV, TSV, xlsx or pasted text"
    ),
    "discovered": Listed(
        "guessing.discovery.reading", "Any other log, read by the evidence of its cards"
    ),
}
# These have no sign of their own, and are known only by their shape.
GUESSED = ("plays-table", "score-sheet", "discovered")
# These are read from top to bottom, a few hands at a time, so they need not be loaded first.
STREAMED = ("plays-table", "discovered", "profile")


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise FormatError(unknown("format", name, FORMATS) + ", or the path of a .toml profile")
    return cast(Format, import_module(f"{__package__}.{FORMATS[name].module}").FORMAT)


def format_for(name: str, options: ReadOptions) -> Format:
    """The user's profile if there is one, else the format of this name."""
    if options.profile is None:
        return format_named(name)
    from hearts_events.reading.profiles.reading import profile_format

    return profile_format(options.profile)


def choose_format(document: Document, head: str, options: ReadOptions) -> Format:
    if not document.is_zip:
        if not head.strip():
            raise FormatError("the file is empty")
        if head.count("\x00") > 2 + len(head) // 1000:
            raise FormatError("not a text file or an xlsx workbook, so not a log")
    if options.profile is not None:
        # Not under its own name, which may be that of a listed format.
        return format_for("profile", options)._replace(name="profile")
    if options.format:
        return format_named(options.format)
    for name in (name for name in FORMATS if name not in GUESSED):
        if format_named(name).detect(document, head):
            return format_named(name)
    return format_named(_guess(document, head, options))


def _guess(document: Document, head: str, options: ReadOptions) -> str:
    """A file with plays in it is a log or a table of them, and one without is a score sheet."""
    from hearts_events.reading.guessing import plays_table
    from hearts_events.reading.guessing.discovery.search import has_plays
    from hearts_events.reading.guessing.discovery.spellings import names_many_cards

    roles = {role.strip().lower() for role, _ in options.columns}
    is_edited = any(edit.source in (None, document.name) for edit in options.sheet_edits)
    is_about_a_sheet = options.scores or options.layout or is_edited
    # Only these can be given to a field of any log. The others speak of a table's columns.
    fits_a_log = not is_about_a_sheet and roles <= {"winner", "game-winner", "points", "totals"}
    if plays_table.detect(document, head) or roles & {"card", "rank", "suit", "trick"}:
        is_other = fits_a_log and plays_table.gives_way(document, options)
        return "discovered" if is_other else "plays-table"
    if fits_a_log and names_many_cards(head[:50_000].split("\n")):
        return "discovered"
    from hearts_events.reading.guessing import score_sheet

    is_a_sheet = is_about_a_sheet or roles & {"points", "totals", "score"}
    if is_a_sheet or score_sheet.detect(document, head, options):
        return "discovered" if fits_a_log and has_plays(document, options) else "score-sheet"
    return "discovered" if fits_a_log else "plays-table"


def cutter_for(name: str, document: Document) -> Callable[[str], int] | None:
    cutter = format_named(name).cutter if name in FORMATS else None
    return cutter(document.head()) if cutter else None
