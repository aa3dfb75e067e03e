"""Merging another store into ours: all of it or none, and nothing twice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hearts_events import permission
from hearts_events.advice import advised
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import FormatError
from hearts_events.events.codec import encode
from hearts_events.events.decisions import BaseDecision, Event
from hearts_events.events.game import Game
from hearts_events.progress import counted
from hearts_events.reading.files.document import Document
from hearts_events.reading.inputs import Source
from hearts_events.services.keeping import club_settings
from hearts_events.services.keeping.carrying import carry_over, in_words
from hearts_events.services.keeping.imported import Imported
from hearts_events.services.keeping.summarising import rebuild_outdated, save_summary
from hearts_events.store import (
    calls,
    connection,
    copying,
    files,
    identity,
    logged,
    lookup,
    mending,
    practice,
    replacements,
    streams,
    summaries,
)
from hearts_events.store.connection import Database


def store_in(source: Source) -> Document | None:
    """The source, if its first bytes are those of an SQLite file."""
    try:
        if not isinstance(source, Document) and not Path(source).is_file():
            return None
        document = source if isinstance(source, Document) else Document(str(source), Path(source))
        with document.raw() as stream:
            return document if stream.read(len(connection.MAGIC)) == connection.MAGIC else None
    except (OSError, FormatError):
        return None  # Reading it as a log will say what is wrong.


def merge(
    store: Path,
    other: Document,
    take_theirs: Sequence[str] = (),
    on_game: Callable[[AuditedGame], object] = lambda _: None,
) -> Imported:
    """`take_theirs` names the games that get their decisions even where we have made our own."""
    permission.require_director("merge a store")
    with _on_disk(other) as path, connection.private_copy(path, other.name) as theirs:
        copying.intact(theirs, other.name, "nothing was merged")
        chosen = {streams.find_id(theirs, each) for each in take_theirs}
        with connection.writing(store) as ours:
            return _Merge(ours, theirs, other.name, chosen).run(on_game)


@contextmanager
def _on_disk(document: Document) -> Iterator[Path]:
    if isinstance(document.content, Path):
        yield document.content
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload.db")
        path.write_bytes(document.content)
        yield path


class _Merge:
    def __init__(self, ours: Database, theirs: Database, name: str, chosen: set[str]) -> None:
        self._ours, self._theirs, self._name, self._chosen = ours, theirs, name, chosen
        self._result = Imported()
        self._added: list[str] = []
        # For each game, the seqs here of the events that only one of the stores had.
        self._only_ours: dict[str, list[int]] = {}
        self._only_theirs: dict[str, list[int]] = {}

    def run(self, on_game: Callable[[AuditedGame], object]) -> Imported:
        ours, theirs = self._ours, self._theirs
        rebuild_outdated(ours)
        lookup.ensure_tables(ours)
        superseded_before = summaries.successors(ours)
        own_ids = {}
        for game_id in counted("game", streams.ids(theirs)):
            audited = self._merge_game(streams.load(theirs, game_id))
            own_ids[game_id] = audited.record.game.id
            on_game(audited)
        self._result.ids = list(own_ids.values())
        for row in replacements.every(theirs):
            old, new = (own_ids.get(each, each) for each in (row.old, row.new))
            replacements.keep(ours, row._replace(old=old, new=new))
        copying.copy_originals(theirs, ours, own_ids)
        practice.copy_missing(theirs, ours, own_ids)
        if said := club_settings.adopt(ours, club_settings.stored(theirs), self._name):
            self._result.messages.append(said)
        calls.copy_missing(theirs, ours, own_ids)
        lookup.rebuild(ours)
        self._follow_replacements(superseded_before)
        self._warn_of_doubles()
        return self._result

    def _merge_game(self, as_stored: Game) -> AuditedGame:
        game = identity.told_apart(self._ours, as_stored)
        if streams.exists(self._ours, game.id):
            return self._bring_together(streams.load(self._ours, game.id), game, as_stored.id)
        bodies = streams.bodies(self._theirs, as_stored.id)
        if game is not as_stored:
            bodies[0] = encode(game.start)
        copying.copy_stream(self._theirs, self._ours, as_stored.id, game.id)
        self._added.append(game.id)
        self._only_theirs[game.id] = logged.by_hand(game)
        self._result.counts["added"] += 1
        return self._append(game, bodies, game.lines)

    def _bring_together(self, ours: Game, theirs: Game, their_id: str) -> AuditedGame:
        missing, only_ours = _differences(ours, theirs)
        self._only_ours[ours.id] = only_ours
        if theirs.rules != ours.rules:
            self._result.messages.append(
                f"game {ours.id[:8]} began with the rules {theirs.rules.name} in {self._name}, "
                f"and with {ours.rules.name} here; it keeps ours"
            )
        both_played = _has_play(ours, only_ours) and _has_play(theirs, list(missing))
        both_decided = _has_decision(ours, only_ours) and _has_decision(theirs, list(missing))
        if both_played or (both_decided and their_id not in self._chosen):
            self._result.conflicts.append(ours.id)
            self._report(ours, only_ours, theirs, list(missing), both_played)
            missing = {}
        self._result.counts["extended" if missing else "unchanged"] += 1
        if not missing:
            return adjudicate(ours)
        self._only_theirs[ours.id] = [len(ours.events) + at for at in range(len(missing))]
        # An event keeps its very bytes if it can, so that the two chains have the same head.
        stored = streams.bodies(self._theirs, their_id)
        bodies = [
            stored[seq] if event == theirs.events[seq] else encode(event)
            for seq, event in missing.items()
        ]
        lines = [theirs.line_of(seq) for seq in missing]
        return self._append(ours.extended(missing.values()), bodies, lines)

    def _append(self, game: Game, bodies: list[str], lines: Sequence[int | None]) -> AuditedGame:
        audited = adjudicate(game)
        save_summary(self._ours, audited, streams.append(self._ours, game.id, bodies, lines))
        return audited

    def _report(
        self, ours: Game, our_seqs: list[int], theirs: Game, their_seqs: list[int], played: bool
    ) -> None:
        short = ours.id[:8]
        what = "went on differently" if played else "has been decided on"
        said = (
            f"game {short} {what} here and in {self._name}, and stays as it is here. "
            f"Ours: {_listed(ours, our_seqs)}. Theirs: {_listed(theirs, their_seqs)}"
        )
        remedy = (
            ". If theirs is right, correct the game here"
            if played
            else f". To append theirs, import again with --theirs {short}"
        )
        self._result.messages.append(advised(said, remedy))
        if not played:
            self._result.can_take_theirs.append(ours.id)

    def _follow_replacements(self, superseded_before: dict[str, str]) -> None:
        """One store may have decided on a game that the other has since replaced."""
        for old, new in summaries.successors(self._ours).items():
            if not streams.exists(self._ours, old):
                continue
            was_here = old not in self._added
            if was_here and old not in superseded_before:
                game = streams.load(self._ours, old)
                seqs = self._only_ours.get(old, logged.by_hand(game))
            elif new not in self._added and new not in self._only_ours:  # They do not have it.
                game, seqs = streams.load(self._ours, old), self._only_theirs.get(old, [])
                if not seqs:
                    continue
            else:
                continue
            _, decisions = carry_over(self._ours, game, streams.load(self._ours, new), seqs)
            self._result.messages.append(f"game {new[:8]} supersedes game {old[:8]}{decisions}")

    def _warn_of_doubles(self) -> None:
        """Each store may have imported its own copy of one sheet. Nothing says which is right."""
        theirs, superseded = set(self._result.ids), summaries.successors(self._ours)
        for game_id in self._added:
            if game_id in superseded:
                continue
            others = {
                other
                for name, number in files.places_of(self._ours, game_id)
                for file in lookup.files_called(self._ours, name)
                for other in files.games_from(self._ours, file, number)
            }
            for other in sorted(others - theirs - set(superseded)):
                pair = [streams.load(self._ours, each) for each in (other, game_id)]
                if mending.is_mended(*pair) or mending.is_mended(*reversed(pair)):
                    self._result.messages.append(
                        f"game {game_id[:8]} from {self._name} has the players and most of the "
                        f"hands of game {other[:8]} here. Both count until one is archived"
                    )


def _differences(ours: Game, theirs: Game) -> tuple[dict[int, Event], list[int]]:
    """Their events that we lack, by their seq and as we would append them, and our seqs that
    they lack. An earlier merge may have appended some of theirs after some of ours."""
    pairs = enumerate(zip(ours.events, theirs.events, strict=False))
    shortest = min(len(ours.events), len(theirs.events))
    fork = next((seq for seq, (a, b) in pairs if seq and not _same(a, b)), shortest)
    unmatched = list(range(fork, len(ours.events)))
    places: dict[int, int] = {}
    missing: dict[int, Event] = {}
    in_order = True
    for seq in range(fork, len(theirs.events)):
        event = logged.readdressed(theirs.events[seq], places)
        if isinstance(event, BaseDecision):
            twin = next((at for at in unmatched if _same(ours.events[at], event)), None)
        else:
            # Play must agree event for event, or the two have gone different ways.
            plays = (at for at in unmatched if not isinstance(ours.events[at], BaseDecision))
            twin = next(plays, None)
            in_order = in_order and twin is not None and ours.events[twin] == event
            twin = twin if in_order else None
        if twin is None:
            places[seq] = len(ours.events) + len(missing)
            missing[seq] = event
        else:
            places[seq] = twin
            unmatched.remove(twin)
    return missing, unmatched


def _same(one: Event, other: Event) -> bool:
    """Two stores that import the same files make the same corrections, at different times."""
    if isinstance(one, BaseDecision) and one.by == logged.IMPORTER:
        return one.model_copy(update={"at": other.at}) == other
    return one == other


def _has_play(game: Game, seqs: list[int]) -> bool:
    return any(not isinstance(game.events[seq], BaseDecision) for seq in seqs)


def _has_decision(game: Game, seqs: list[int]) -> bool:
    events = (game.events[seq] for seq in seqs)
    return any(isinstance(each, BaseDecision) and each.by != logged.IMPORTER for each in events)


def _listed(game: Game, seqs: list[int]) -> str:
    """Every decision, and the first of the other events."""
    plays = [seq for seq in seqs if not isinstance(game.events[seq], BaseDecision)]
    hidden = set(plays[2:])
    more = f"; and {len(hidden):,} more of the play" if hidden else ""
    return "; ".join(in_words(game, seq) for seq in seqs if seq not in hidden) + more
