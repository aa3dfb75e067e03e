"""A game in another format. Only `events` is whole; the others say what they drop."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from hearts_events.advice import advised
from hearts_events.auditing.audited_game import AuditedGame, adjudicate
from hearts_events.auditing.steps import moments_of
from hearts_events.errors import FormatError
from hearts_events.events.decisions import Event
from hearts_events.events.game import Game
from hearts_events.events.observations import HandDealt, misfit
from hearts_events.reading.known import event_log
from hearts_events.rules.cards import cards_in
from hearts_events.services.exports.replay_page import replay_page
from hearts_events.services.store.store import Store
from hearts_events.wording import listing, spreadsheet_text, unknown
from hearts_events.writing import notation as notation_writer
from hearts_events.writing.openspiel import trajectory

_WHOLE = "; only {flags} is whole"


class Export(NamedTuple):
    text: str
    warnings: list[str]


def as_saved(text: str, to: str) -> bytes:
    """A CSV file gets a byte-order mark, without which Excel garbles names such as Zoë."""
    return text.encode("utf-8-sig" if to == "csv" else "utf-8")


def _dropped(game: AuditedGame, *more: str) -> list[str]:
    lost = ["the game's id and chain", *more]
    if game.corrected.decisions:
        lost.append("the decisions (corrections are applied, rulings are not)")
    if any(event.at for event in game.record.events):
        lost.append("the times")
    if any(event.extra for event in game.record.events):
        lost.append("extra fields")
    return [advised(f"this format drops {listing(lost)}", _WHOLE, to="events")]


def _notation(game: Game) -> Export:
    judged = adjudicate(game)
    record = judged.record
    first = judged.entries[0].log.start if judged.entries else len(record.events)
    events: list[Event] = list(record.events[1:first])
    for entry in judged.entries:
        events += [] if entry.log.deal else [HandDealt()]
        events += [moment.event for moment in moments_of(judged, entry)]
    fitting = [
        event
        for event in events
        if not misfit(event, record.rules.players, record.rules.table.sides)
    ]
    rules = None if judged.corrected.rules_origin == "assumed" else record.rules.name
    text = notation_writer.write(record.players, record.title, rules, fitting, record.played_on)
    more = ["events that name no seat at the table"] if len(fitting) < len(events) else []
    return Export(text + "\n", _dropped(judged, *more))


def _openspiel(game: Game) -> Export:
    judged = adjudicate(game)
    lines, warnings = [], _dropped(judged, "names", "rules", "reported scores")
    for entry in judged.entries:
        log, deal = entry.log, entry.log.deal
        passes = [noted.event for noted in log.passes if noted.event.seat != noted.event.to]
        dealt = [cards_in(held) for held in next(moments_of(judged, entry)).state.held]
        if deal and deal.hands and not deal.after_pass and entry.hand.deal.all_shown:
            dealt = [cards or () for cards in deal.hands]
        try:
            if any(unchecked.what == "pass" for unchecked in entry.unchecked):
                raise ValueError("it needs the pass")
            if any(found.code == "out-of-turn" for found in entry.findings):
                raise ValueError("it has no seats, so it cannot show a play out of turn")
            lines.append(trajectory(dealt, passes, [card for _, card in log.plays]) + "\n")
        except ValueError as error:
            reason = f"hand {log.number} cannot be written as a trajectory: {error}"
            warnings.append(reason)
    if not lines:
        raise FormatError(warnings[1] if warnings[1:] else "the game has no hand to export")
    return Export("".join(lines), warnings)


def _csv(game: Game) -> Export:
    judged = adjudicate(game)
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(["Hand", *map(spreadsheet_text, judged.record.players)])
    for entry in judged.counted:
        rows.writerow([entry.log.number, *(entry.ruled.points or "?" * len(game.players))])
    warning = "this is a sheet of official points, with no cards, rules or decisions"
    return Export(out.getvalue(), [advised(warning, _WHOLE, to="events")])


_WRITERS: dict[str, Callable[[Game], Export]] = {
    "events": lambda game: Export(event_log.write(game.events), []),
    "notation": _notation,
    "openspiel": _openspiel,
    "csv": _csv,
}
_SUFFIXES = {
    "events": "jsonl",
    "notation": "hearts",
    "openspiel": "txt",
    "csv": "csv",
    "html": "html",
}


def export(game: Game, to: str, store: Store | None = None) -> Export:
    """With the store, a page has the game's review."""
    if to not in _SUFFIXES:
        raise FormatError(unknown("export format", to, _SUFFIXES))
    return Export(replay_page(game, store), []) if to == "html" else _WRITERS[to](game)


def file_name(game_id: str, to: str) -> str:
    return f"hearts-{game_id[:8]}.{_SUFFIXES[to]}"


def export_zip(
    games: Iterable[Game],
    to: str,
    store: Store | None,
    warn: Callable[[str], object] = str,
    notes: Mapping[str, str] | None = None,
) -> bytes:
    """A file a game, numbered so that importing the zip keeps their order.

    `notes` has the text to add at the end of a game's file, by its id.
    """
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for number, game in enumerate(games, start=1):
            text, warnings = export(game, to, store)
            text += (notes or {}).get(game.id, "")
            archive.writestr(f"{number:05}-{file_name(game.id, to)}", as_saved(text, to))
            list(map(warn, warnings))
    return out.getvalue()
