"""Storing files: each whole or not at all, and nothing twice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TypeVar

from hearts_events import permission
from hearts_events.advice import advised, joined
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.corrections import apply_corrections
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import ConflictError, FormatError, RefusedError, StoreError
from hearts_events.events.codec import encode_all
from hearts_events.events.game import Game, bodies_of
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.inputs import Source, identify
from hearts_events.rules.words import rules_in_words
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.keeping import club_settings, import_warnings, merging, store_notes
from hearts_events.services.keeping.imported import Imported
from hearts_events.services.keeping.intake import Checked, Intake
from hearts_events.services.keeping.summarising import save_summary
from hearts_events.services.keeping.superseding import Superseding
from hearts_events.services.logs.auditing import announcing_a_compile
from hearts_events.services.logs.inferring import suggest_rules
from hearts_events.store import (
    files,
    identity,
    logged,
    lookup,
    replacements,
    story,
    streams,
    summaries,
)
from hearts_events.store.connection import Database, writing
from hearts_events.store.versions import Versions

C = TypeVar("C", bound=Checked)


def import_sources(
    store: Path,
    sources: Sequence[Source],
    options: ReadOptions,
    batch: Batch,
    on_game: Callable[[], object] = lambda: None,
    *,
    whole_files: bool = True,
    theirs: Sequence[str] = (),
    say: Callable[[str], object] = lambda said: None,
) -> Imported:
    """Without `whole_files`, a file's readable games are stored though others in it are not.

    A source that is a store is merged, and `theirs` names the games that get its decisions too.
    `say` is told of a wait for the compiler.
    """
    permission.require_director("add games")
    imported = Imported()
    stores = [merging.store_in(source) for source in sources]
    if theirs and sum(map(bool, stores)) != 1:
        raise RefusedError("--theirs is for merging; give it with exactly one store to import")

    def show(game: Checked) -> None:
        if isinstance(game, AuditedGame):
            batch.add_game(game)
        else:
            batch.add_passed(game)
        on_game()

    for other in filter(None, stores):
        try:
            imported.add(merging.merge(store, other, theirs, show))
        except (StoreError, RefusedError) as error:
            batch.errors.append(Failure(other.name, error.message))
    sources = [source for source, other in zip(sources, stores, strict=True) if not other]
    for found in identify(sources, options):
        if isinstance(found, Failure):
            batch.errors.append(found)
            continue
        try:
            intake = Intake(found, options, batch)
            games = intake.games(None if whole_files else batch.errors)
            with announcing_a_compile(say) if intake.is_large else nullcontext():
                result = _import_file(store, intake, games, show, is_first=not imported.ids)
        except (FormatError, ConflictError, RefusedError) as error:
            said = joined(error.message, " (nothing in this file was stored)")
            batch.errors.append(Failure(found.document.name, said))
            continue
        imported.add(result)
    suggest_rules(sources, options, batch)
    return imported


def _import_file(
    store: Path,
    intake: Intake,
    games: Iterator[tuple[int, Game]],
    show: Callable[[Checked], object],
    is_first: bool,
) -> Imported:
    result, found = Imported(), intake.found
    first = next(games, None)  # Read first, so that a hopeless file creates no store.
    if first is None:
        return result
    notes, club = store_notes.notes_in(found.document) if found.format == "events" else ({}, None)
    with writing(store) as db, streams.in_bulk(db) if intake.is_large else nullcontext():
        summaries.ensure_tables(db)
        result.warn(club_settings.adopt(db, club, found.document.name))
        (lookup.rebuild_if_incomplete if is_first else lookup.ensure_tables)(db)
        kept = []
        for document in (found.document, *found.document.companions):
            with document.raw() as stream:
                kept.append((files.keep(db, stream), document.name))
        versions = Versions(db, kept)
        taken = set[str]()
        all_ids = cache(lambda: {game.id for _, game in intake.games([])})
        superseding = Superseding(db, versions, lambda each: each in taken or each in all_ids())
        for number, as_read in chain([first], games):
            game = identity.told_apart(db, as_read)
            note = notes.get(game.id)
            # Its own store kept it apart from the game that it superseded, however alike they are.
            is_new = note and note.supersedes and not streams.exists(db, game.id)
            if stored := _unchanged(db, game, intake, result):
                same = stored.corrected.record.game
                old = None if note else superseding.outdated_by_stored(same, game, result)
            elif not is_new and (match := identity.find_match(db, game, versions, number, taken)):
                stored = extend_game(db, match, game, result)
                old = None if note else superseding.outdated_by_stored(match.stored, game, result)
            else:
                old = None if is_new else superseding.outdated_by_new(game, number)
                if not (old or is_new):
                    result.warn(import_warnings.about_new_game(db, game, versions, number))
                stored = add_game(db, game, result, note, intake.check)
            if old:
                stored = superseding.replace(old, stored.corrected.record.game, result)
            for row in note.replacements() if note else ():
                replacements.keep(db, row)
            game_id = stored.corrected.record.game.id
            for file, name in kept:
                files.note_origin(db, file, number, game_id, name)
            show(stored)
            result.ids.append(game_id)
            taken.add(game_id)
        for game_id in versions.shorter():
            if not superseding.is_superseded(game_id):
                _retire(db, streams.load(db, game_id), found.document.name, result)
        for file, name in kept:
            lookup.note_file(db, file, name)
    return result


def _unchanged(db: Database, game: Game, intake: Intake, result: Imported) -> "Checked | None":
    """A game of a large file that is stored just so, with nothing to decide or to warn of."""
    is_plain = intake.is_large and not game.start.unread
    same = identity.stored_as_it_is(db, game) if is_plain else None
    if same is None or (checked := intake.check(same)).corrected.decisions:
        return None
    result.counts["unchanged"] += 1
    return checked


def add_game(
    db: Database,
    game: Game,
    result: Imported,
    note: store_notes.Note | None = None,
    check: Callable[[Game], C] = adjudicate,  # type: ignore[assignment]
) -> C:
    added_at = note.added_at.isoformat() if note and note.added_at else None
    if note and note.source:
        game = replace(game, source=note.source)
    streams.begin(db, game.id, game.source, story.opening_of(game), added_at)
    checked = check(game)
    save_summary(db, checked, streams.append(db, game.id, bodies_of(game), game.lines))
    lookup.note_game(db, game)
    result.counts["added"] += 1
    result.warn(import_warnings.about_unread(checked.corrected.record))
    return checked


def extend_game(
    db: Database, match: logged.StoredVersion, game: Game, result: Imported
) -> AuditedGame:
    match = logged.with_answers(match, game)
    new, lines = [event for event, _ in match.new], [line for _, line in match.new]
    merged = replace(
        match.stored.extended(new),
        lines=[*match.stored.lines, *lines],
        source=game.source,
        messages=game.messages,
        encoding=game.encoding,
        unused=game.unused,
    )
    unread = apply_corrections(merged).record.start.unread
    merged = replace(merged, questions=tuple(q for q in game.questions if q.about in unread))
    audited = adjudicate(merged)
    result.warn(import_warnings.about_unread(audited.record))
    if new:
        save_summary(db, audited, streams.append(db, merged.id, encode_all(new), lines))
        lookup.note_game(db, logged.as_logged(merged))
    result.counts["extended" if new else "unchanged"] += 1
    for warning in import_warnings.about_stored_game(match, game):
        result.warn(warning)
    stated = game.start.rules_origin != "assumed"
    if stated and game.rules not in (merged.rules, audited.record.rules):
        result.warn(
            advised(
                f"game {merged.id[:8]} is stored already, and keeps its rules "
                f"({rules_in_words(audited.record.rules)})",
                f"; to change them, run: hearts-events correct {merged.id[:8]} "
                f"--rules {game.rules.name}",
            )
        )
    return audited


def _retire(db: Database, old: Game, source: str, result: Imported) -> None:
    """Hides a game that only a cut made the file seem to hold, unless people have worked on it."""
    if import_warnings.is_archived(old):
        return
    untouched = not logged.by_hand(old)
    if untouched:
        event = logged.archiving("it was read from a file that was cut short")
        head = streams.append(db, old.id, encode_all([event]))
        save_summary(db, adjudicate(old.extended([event])), head)
    result.warn(import_warnings.about_cut_reading(old, source, archived=untouched))
