"""The games that `--require-complete` fails although nothing in them is unchecked."""

from collections import Counter
from dataclasses import dataclass, field

from hearts_events.events.game import Game
from hearts_events.game.core.ending import has_limit
from hearts_events.rules.model import Rules
from hearts_events.wording import count

_NO_SCORE = "no score is stated"
_NOT_OVER = "the log stops before the rules end the game"


@dataclass
class Incomplete:
    """For each reason, the number of games and the place of the first."""

    games: Counter[str] = field(default_factory=Counter)
    first: dict[str, str] = field(default_factory=dict)

    def add(self, game: Game, rules: Rules, *, is_scored: bool, is_over: bool) -> None:
        if not is_scored:
            self.add_unscored(game, 1)
        if has_limit(rules.table) and not is_over:
            self._add(_NOT_OVER, game, 1)

    def add_unscored(self, like: Game, games: int) -> None:
        self._add(_NO_SCORE, like, games)

    def _add(self, reason: str, game: Game, games: int) -> None:
        self.games[reason] += games
        self.first.setdefault(reason, game.source or game.id[:8])

    def merge(self, later: "Incomplete") -> None:
        self.games.update(later.games)
        self.first = later.first | self.first

    def reasons(self) -> list[str]:
        return [
            f"{reason}, in {count(games, 'game')} (first in {self.first[reason]})"
            for reason, games in sorted(self.games.items())
        ]
