"""From a document to games, each with its rules settled and its id."""

from collections.abc import Iterator
from functools import lru_cache

from pydantic import ValidationError

from hearts_events import limits
from hearts_events.advice import Message, advised, joined
from hearts_events.errors import FormatError, RulesError, past_limit
from hearts_events.events.codec import explain
from hearts_events.events.game import Game, own_id
from hearts_events.events.observations import GameStarted
from hearts_events.events.rule_sources import Settled, resettle, settle, settled_in, usual_preset
from hearts_events.reading.answers import options_for
from hearts_events.reading.base import Draft, Failure, Reader, ReadOptions, Stopped
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.tables import ignored_in_vain
from hearts_events.reading.inputs import Input
from hearts_events.reading.registry import format_for
from hearts_events.reading.sheet_edits import column_lettered
from hearts_events.rules.model import stored_form
from hearts_events.wording import excerpt

_settle_named = lru_cache(maxsize=256)(settle)


def games_in(
    found: Input, options: ReadOptions, may_be_empty: bool = False, read: Reader | None = None
) -> Iterator[Game | Failure]:
    """`read` stands in for the format's own reader."""
    name, empty = found.document.name, True
    options = options_for(name, options)
    options = options.for_readers()._replace(profile=found.profile or options.profile)
    try:
        chosen = format_for(found.format, options)
        notes = _notes_on(found.document, options, chosen.name)
        for draft in _until_hopeless((read or chosen.read)(found.document, options)):
            empty = False
            if isinstance(draft, Failure):
                advice = "; check the profile" if options.profile else ""
                yield Failure(draft.source, joined(draft.message, advice))
                continue
            draft.notes += notes
            try:
                yield finish(
                    draft, _rules_for(draft, options), name, chosen.name, found.document.encoding
                )
            except RulesError as error:
                yield Failure(name, joined(f"line {draft.line}: ", error.message))
    except FormatError as error:
        yield Stopped(name, error.message)
    except ValidationError as error:
        yield Stopped(name, f"cannot be read as {found.format}: {explain(error)}")
    else:
        if empty and not may_be_empty:
            yield Failure(name, f"no game was found in it, read as {found.format}")


def finish_in(found: Input, draft: Draft, options: ReadOptions) -> Game:
    """For a draft that was not read by `games_in`."""
    document = found.document
    draft.notes += _notes_on(document, options, found.format)
    return finish(draft, _rules_for(draft, options), document.name, found.format, document.encoding)


def _rules_for(draft: Draft, options: ReadOptions) -> str | None:
    origin = draft.start.rules_origin
    are_stated = origin != "assumed" if origin else bool(draft.start.rules or draft.implied.name)
    return None if are_stated and options.keep_stated_rules else options.rules


def _notes_on(document: Document, options: ReadOptions, format_name: str) -> list[Message]:
    notes: list[Message] = [
        advised(
            f"no column is headed {excerpt(heading)}, so none was left out",
            "; check --column ignore=",
            column="",
        )
        for heading in ignored_in_vain(document)
        if format_name != "score-sheet" or column_lettered(heading.rpartition("!")[2]) is None
    ]
    files = (document, *document.companions)
    if options.encoding is None and any(file.encoding == "cp1252" for file in files):
        notes.append(
            advised(
                "read as cp1252 (Western European); if names look wrong, give the file's encoding",
                ", such as --encoding cp1251",
                encoding="",
            )
        )
    return notes


def _until_hopeless(drafts: Iterator[Draft | Failure]) -> Iterator[Draft | Failure]:
    in_a_row = 0
    for draft in drafts:
        hopeless = isinstance(draft, Failure) or 0 < len(draft.events) == draft.unreadable_lines
        in_a_row = in_a_row + 1 if hopeless else 0
        if in_a_row > limits.UNREADABLE_GAMES_IN_A_ROW:
            place = "" if isinstance(draft, Failure) else f"line {draft.line}: "
            unit = "games in a row that cannot be read; check the format"
            raise past_limit(f"{place}has", limits.UNREADABLE_GAMES_IN_A_ROW, unit)
        yield draft


def finish(
    draft: Draft,
    user_rules: str | None,
    source: str | None,
    format_name: str,
    encoding: str | None = None,
) -> Game:
    start = draft.start
    if draft.questions:
        unread = dict.fromkeys([*start.unread, *(each.about for each in draft.questions)])
        start = draft.start = start.model_copy(update={"unread": tuple(unread)})
    # A game that has been read before keeps its first event, and so the head of its chain.
    read_before = start.rules_origin is not None and start.id == own_id(start.id) is not None
    if read_before:
        settled = settled_in(start)
        if user_rules and (changed := resettle(settled, user_rules)).rules != settled.rules:
            settled, start = changed, _with_rules(start, changed)
    else:
        seats = len(start.players)
        if user_rules and draft.needs:
            user_rules += f",{draft.needs}"
        choose = settle if isinstance(start.rules, dict) else _settle_named
        settled = choose(
            seats,
            usual_preset(seats, draft.showing_its_cards()),
            start.rules,
            draft.implied,
            user_rules,
        )
        start = _with_rules(start, settled, source_format=format_name, **_identity(draft))
    notes = (*draft.notes, *([settled.overridden] if settled.overridden else []))
    events, lines = draft.placed(start)
    game = Game(
        events=events,
        source=source,
        format=format_name,
        lines=lines,
        messages=notes,
        encoding=encoding,
        unused=tuple(draft.unused),
        questions=tuple(draft.questions),
        rivals=tuple(
            tuple(finish(each, user_rules, source, format_name) for each in rival)
            for rival in draft.rivals
        ),
    )
    vars(game)["rules"] = settled.rules  # Known already, so it need not be parsed again.
    return game


def _identity(draft: Draft) -> dict[str, object]:
    start = draft.start
    if own := start.id and own_id(start.id):
        return {"id": own}
    if start.id is not None:  # A label such as "7" is kept, but would clash between files.
        start = start.model_copy(update={"extra": start.extra | {"id": start.id}})
    return {"id": draft.content_id(start), "extra": start.extra}


def _with_rules(start: GameStarted, settled: Settled, **more: object) -> GameStarted:
    rules = settled.rules
    update = {"rules": stored_form(rules), **more}
    return start.model_copy(
        update=update | {"rules_origin": settled.origin, "assumed": settled.assumed}
    )
