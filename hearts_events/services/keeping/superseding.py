"""Letting a mended file, or a new reading of one, take the place of the game stored before."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hearts_events.advice import advised
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.events.game import Game
from hearts_events.services.keeping import import_warnings
from hearts_events.services.keeping.carrying import carry_over
from hearts_events.services.keeping.imported import Imported
from hearts_events.store import files, identity, mending, replacements, story, streams, summaries
from hearts_events.store.connection import Database
from hearts_events.store.logged import as_logged
from hearts_events.store.versions import Versions


class Outdated(NamedTuple):
    game: Game
    why: replacements.Why


class Superseding:
    """For the games of one file. One game in it never replaces another that `is_in_the_file`."""

    def __init__(
        self, db: Database, versions: Versions, is_in_the_file: Callable[[str], bool]
    ) -> None:
        self._db, self._versions, self._is_in_the_file = db, versions, is_in_the_file
        self._successors = summaries.successors(db)
        self._originals = mending.Originals(db)
        self._replaced = set[str]()

    def is_superseded(self, game_id: str) -> bool:
        return game_id in self._successors or game_id in self._replaced

    def outdated_by_new(self, game: Game, number: int) -> Outdated | None:
        for old_id in self._counting(reversed(self._versions.same_bytes(number))):
            if not self._is_in_the_file(old_id):
                return Outdated(streams.load(self._db, old_id), "reread")
        # A game at another place in the file must have the title too.
        nearby = self._versions.namesakes(number, moved=True)
        if not nearby or identity.has_own_id(game):
            return None
        titled = [each for each in nearby if self._originals.title_of(each) == game.title]
        others = [*self._versions.namesakes(number), *titled]
        for old in self._originals.of(game, self._counting(others)):
            if not self._is_in_the_file(old.id):
                return Outdated(old, "mended")
        return None

    def outdated_by_stored(self, stored: Game, game: Game, result: Imported) -> Outdated | None:
        """A file that was edited, and then changed back, counts again."""
        successor = self._successors.get(stored.id)
        if successor is None or self._is_in_the_file(successor):
            return None
        said = f"game {stored.id[:8]} is stored already, and game {successor[:8]} supersedes it"
        is_whole = len(story.seqs(game.events)) >= len(story.seqs(as_logged(stored).events))
        if self._versions.file in files.files_of(self._db, successor):
            remedy = f"; to go back to it, run: hearts-events archive {successor[:8]}"
            result.warn(advised(f"{said}, as another reading of the same file", remedy))
        elif is_whole and self._versions.had_instead(successor, stored.id):
            return Outdated(streams.load(self._db, successor), "mended")
        else:
            result.warn(said)
        return None

    def replace(self, old: Outdated, new: Game, result: Imported) -> AuditedGame:
        """Gives the game with the decisions that it took over."""
        replacements.note(self._db, old.game.id, new.id, old.why)
        self._replaced.add(old.game.id)
        audited, decisions = carry_over(self._db, old.game, new)
        # Past any limit on warnings, as each may list decisions that no longer count.
        result.messages.append(
            import_warnings.about_superseding(old.game, new, old.why) + decisions
        )
        return audited

    def _counting(self, ids: Iterable[str]) -> list[str]:
        """Each game in the version of it that counts."""
        latest = dict.fromkeys(self._successors.get(each, each) for each in ids)
        return [game_id for game_id in latest if game_id not in self._replaced]
