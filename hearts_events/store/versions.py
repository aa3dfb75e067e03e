"""Earlier imports of a file: copies that were shorter, longer or otherwise different."""

from collections.abc import Sequence
from functools import cache, partial

from sqlite_utils import Database

from hearts_events.store import files, lookup

_EDITS_COMPARED = 3
_A_FEW_GAMES = 20
_PLACES_MOVED = 3  # How far a game is looked for, in a file that has gained or lost others.


class Versions:
    """`kept` is the hash and name of the file, and of any others that hold parts of its games."""

    def __init__(self, db: Database, kept: Sequence[tuple[str, str]]) -> None:
        self._db = db
        self.file, name = kept[0]
        self._own = {file for file, _ in kept}
        self._begins = cache(partial(files.is_start_of, db))
        named = [each for _, name in kept for each in lookup.files_called(db, name)]
        self._namesakes = [each for each in dict.fromkeys(named) if each not in self._own]
        self._related = sorted(
            other
            for other in self._namesakes
            if any(self._begins(other, own) or self._begins(own, other) for own in self._own)
        )
        at_this_path = lookup.files_at(db, name, _EDITS_COMPARED)
        self._edited = [each for each in at_this_path if each not in {*self._related, *self._own}]

    def same_bytes(self, number: int) -> list[str]:
        """The games that were read from this place in this very file, oldest first."""
        return files.games_from(self._db, self.file, number)

    def edited(self, number: int) -> list[str]:
        """The games at this place in other files that were imported from the same path."""
        return self._games(self._edited, number)

    def namesakes(self, number: int, moved: bool = False) -> list[str]:
        """The games at this place in other files of this name; if `moved`, those near it."""
        # A log of thousands of games that is written afresh each night must stay quick to import.
        latest = self._namesakes if number < _A_FEW_GAMES else self._namesakes[:1]
        reach = _PLACES_MOVED if moved else 0
        near = (files.games_near(self._db, file, number, reach) for file in latest)
        return [game_id for some in near for game_id in some]

    def had_instead(self, other_id: str, game_id: str) -> bool:
        """Whether another file of this name had the other game, and not this one."""
        having = files.files_of(self._db, other_id) - files.files_of(self._db, game_id)
        return not having.isdisjoint(self._namesakes)

    def shorter(self, number: int | None = None) -> list[str]:
        """The games, at this place or any, that came from nothing but the start of this file.

        One that has since grown another way is another game, however alike the two began.
        """
        found = []
        for game_id in self._games(self._related, number):
            origins = files.files_of(self._db, game_id)
            is_start = (any(self._begins(old, own) for own in self._own) for old in origins)
            if not self._own <= origins and all(is_start):
                found.append(game_id)
        return found

    def longer(self, number: int) -> list[str]:
        """The games at this place in files of which this one is only the start."""
        found = []
        for game_id in self._games([*self._related, self.file], number):
            origins = files.files_of(self._db, game_id)
            copies = [[old for old in origins if self._begins(own, old)] for own in self._own]
            if all(copies) and any(set(each) - self._own for each in copies):
                found.append(game_id)
        return found

    def _games(self, among: Sequence[str], number: int | None) -> list[str]:
        """Each file's latest reading comes first."""
        games = (reversed(files.games_from(self._db, file, number)) for file in among)
        return list(dict.fromkeys(game_id for some in games for game_id in some))
