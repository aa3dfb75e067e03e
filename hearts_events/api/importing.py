"""Storing files: each whole or not at all, and nothing twice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hearts_events.api.inferring import suggest_rules
from hearts_events.api.summarising import save_summary
from hearts_events.auditing.audited_game import AuditedGame, adjudicate
from hearts_events.bulk.batch import Batch
from hearts_events.errors import ConflictError, FormatError, RefusedError
from hearts_events.events.codec import encode_all
from hearts_events.events.game import Game
from hearts_events.formats.base import Failure, ReadOptions
from hearts_events.formats.inputs import Input, Source, identify
from hearts_events.formats.reading import games_in
from hearts_events.store import files, identity, streams, summaries
from hearts_events.store.connection import Database, writing
from hearts_events.wording import count

_MOST_WARNINGS = 50


@dataclass
class Imported:
    """Counts of the games that were `added`, `extended` and `unchanged`."""

    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)


def import_sources(
    store: Path,
    sources: Sequence[Source],
    options: ReadOptions,
    batch: Batch,
    on_game: Callable[[], object] = lambda: None,
) -> Imported:
    imported = Imported()
    for found in identify(sources, options):
        if isinstance(found, Failure):
            batch.errors.append(found)
            continue
        try:
            result = _import_file(store, found, options, batch, on_game)
        except (FormatError, ConflictError, RefusedError) as error:
            failure = Failure(found.document.name, f"{error} (nothing in this file was stored)")
            batch.errors.append(failure)
            continue
        imported.counts.update(result.counts)
        imported.warnings += result.warnings
        imported.ids += result.ids
    suggest_rules(sources, options, batch)
    return imported


def _games(found: Input, options: ReadOptions) -> Iterator[Game]:
    for game in games_in(found, options):
        if isinstance(game, Failure):
            raise FormatError(game.message)
        yield game


def _import_file(
    store: Path, found: Input, options: ReadOptions, batch: Batch, on_game: Callable[[], object]
) -> Imported:
    result = Imported()
    games = _games(found, options)
    game = next(games, None)  # Read first, so that a hopeless file creates no store.
    with writing(store) as db:
        summaries.ensure_tables(db)
        kept = []
        for document in (found.document, *found.document.companions):
            with document.raw() as stream:
                kept.append((files.keep(db, stream), document.name))
        number = 0
        while game is not None:
            earlier = files.games_from(db, kept[0][0], number)
            stored = _store_game(db, game, kept[0][0], earlier, result)
            for file, name in kept:
                files.note_origin(db, file, number, stored.record.game.id, name)
            batch.add_game(stored)
            on_game()
            result.ids.append(stored.record.game.id)
            game, number = next(games, None), number + 1
    return result


def _store_game(
    db: Database, game: Game, file: str, earlier: list[str], result: Imported
) -> AuditedGame:
    def warn(message: str) -> None:
        if len(result.warnings) < _MOST_WARNINGS:
            result.warnings.append(message)

    match = identity.find_match(db, game, file, earlier)
    if match is None:
        supersedes = earlier[-1] if earlier else None
        streams.begin(db, game, identity.opening_of(game), supersedes)
        adjudication = adjudicate(game)
        head = streams.append(db, game.id, encode_all(game.events), game.lines)
        save_summary(db, adjudication, head)
        result.counts["added"] += 1
        if supersedes:
            warn(_supersession(db, game.id, supersedes))
        return adjudication

    new = [game.events[seq] for seq in match.new]
    lines = [game.line_of(seq) for seq in match.new]
    merged = replace(
        match.stored.extended(new),
        lines=[*match.stored.lines, *lines],
        source=game.source,
        notes=game.notes,
        encoding=game.encoding,
        unused=game.unused,
    )
    adjudication = adjudicate(merged)
    if new:
        save_summary(db, adjudication, streams.append(db, merged.id, encode_all(new), lines))
    result.counts["extended" if new else "unchanged"] += 1
    stated = game.start.rules_origin != "assumed"
    if stated and game.rules not in (merged.rules, adjudication.record.rules):
        warn(
            f"game {merged.id[:8]} is stored under {adjudication.record.rules.name}, and stays so; "
            f"to change that, run: hearts-events correct {merged.id[:8]} --rules {game.rules.name}"
        )
    return adjudication


def _supersession(db: Database, new_id: str, old_id: str) -> str:
    decisions = len(adjudicate(streams.load(db, old_id)).corrected.in_force())
    left = f"; its {count(decisions, 'decision')} did not carry over" if decisions else ""
    return (
        f"game {new_id[:8]} supersedes game {old_id[:8]}, an earlier reading of the same file"
        f"{left}; hide that one with `archive`"
    )
