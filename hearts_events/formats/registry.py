"""The formats that can be read, and which one a document is in."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, cast

from hearts_events.errors import FormatError
from hearts_events.formats.base import Format, ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.wording import unknown


class Listed(NamedTuple):
    module: str
    summary: str


# In the order of detection, surest signs first. A module is imported only when it is reached.
FORMATS = {
    "events": Listed("event_log", "Our event log: one JSON object a line"),
    "notation": Listed("notation", "Our notation, typed from a table or a photo"),
    "openspiel": Listed(
        "openspiel", "OpenSpiel trajectories, serialized games, playthroughs, states"
    ),
    "fit2102": Listed("programs.fit2102", "Monash FIT2102 tournament logs: a CSV for each player"),
    "trend-micro": Listed(
        "programs.trend_micro", "Trend Micro's 2018 contest: a client's log, or JSON"
    ),
    "cardstock": Listed("programs.cardstock", "CardStock transcripts in the 2018 layout"),
    "cards-with-cats": Listed(
        "programs.cards_with_cats", "Saved matches of the Cards With Cats app"
    ),
    "gym-hearts": Listed("programs.gym_hearts", "Console output of OpenAI-Gym-Hearts"),
    "heartsgym": Listed("programs.heartsgym", "Console output of HeartsGym"),
    "plays-table": Listed(
        "discovery.plays_table",
        "Any CSV, TSV, xlsx or JSON Lines with a row a play, or a row a trick",
    ),
    "score-sheet": Listed("score_sheet", "Scores with no cards: CSV, TSV, xlsx or pasted text"),
    "discovered": Listed("discovery.reading", "Any other log, read by the evidence of its cards"),
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise FormatError(unknown("format", name, FORMATS) + ", or the path of a .toml profile")
    return cast(Format, import_module(f"{__package__}.{FORMATS[name].module}").FORMAT)


def format_for(name: str, options: ReadOptions) -> Format:
    """The user's profile if there is one, else the format of this name."""
    if options.profile is None:
        return format_named(name)
    from hearts_events.formats.profiles.reading import profile_format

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
    roles = {role.strip().lower() for role, _ in options.columns}
    for name in list(FORMATS)[:-1]:
        # Whatever its headings are, a table with a column of cards is no score sheet.
        ruled_out = name == "score-sheet" and roles & {"card", "rank", "suit", "trick"}
        try:
            if ruled_out or not _detects(format_named(name), document, head, options):
                continue
        except FormatError:
            if not _gives_way(name, document, head, options):
                raise
            break
        return format_named("discovered" if _gives_way(name, document, head, options) else name)
    if _is_about_a_sheet(document, options) or roles:
        has_scores = _is_about_a_sheet(document, options) or roles & {"points", "totals", "score"}
        return format_named("score-sheet" if has_scores else "plays-table")
    return format_named("discovered")


def _detects(candidate: Format, document: Document, head: str, options: ReadOptions) -> bool:
    if candidate.detect_under:
        return candidate.detect_under(document, head, options)
    return candidate.detect(document, head)


def _is_about_a_sheet(document: Document, options: ReadOptions) -> bool:
    is_edited = any(edit.source in (None, document.name) for edit in options.sheet_edits)
    return bool(options.scores or options.layout or is_edited)


def _gives_way(name: str, document: Document, head: str, options: ReadOptions) -> bool:
    """Whether a format that is known only by its shape has less evidence than discovery."""
    if (
        name not in ("plays-table", "score-sheet")
        or options.columns
        or _is_about_a_sheet(document, options)
    ):
        return False
    words = re.findall(r"\w+", head[:50_000])
    # With no deck's worth of numbers, and few words, it has no plays to discover.
    is_too_small = len(set(words)) < 48 and sum(not word.isdigit() for word in words) < 48
    if is_too_small and not document.is_zip:
        return False
    from hearts_events.formats.discovery.rivals import outweighs_a_sheet, outweighs_a_table

    return (outweighs_a_table if name == "plays-table" else outweighs_a_sheet)(document, options)


def cutter_for(name: str, document: Document) -> Callable[[str], int] | None:
    cutter = format_named(name).cutter if name in FORMATS else None
    return cutter(document.head()) if cutter else None
