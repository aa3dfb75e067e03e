"""One player's record: game by game, against each other player, and in reviewed games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hearts_events import permission
from hearts_events.league.results import GameResult, PlayerResult
from hearts_events.league.table import kind_of
from hearts_events.services.adjudicating.relabelling import renamings
from hearts_events.services.keeping.store import Search, Store, audited, find_games
from hearts_events.services.table.matches import as_the_person_sees
from hearts_events.services.table.reviewing import FAULTS, Move, Review
from hearts_events.store import reviews
from hearts_events.store.connection import reading

MOST_REVIEWS_READ = 50
_NO_THEME = "general"


class Appearance(NamedTuple):
    """`place` is None in a game that is not finished, and for a lesser part of a shared seat."""

    game: GameResult
    place: int | None
    points_per_hand: float
    hands: int


class Mistake(NamedTuple):
    """A marked move, and its game's id."""

    game: str
    move: Move

    @property
    def place(self) -> tuple[str, str]:
        return self.game, str(self.move.address)

    @property
    def theme(self) -> str:
        return self.move.theme or _NO_THEME


class Reviewed(NamedTuple):
    """The games and hands in which the player was graded, and the mistakes, costliest first."""

    games: int
    hands: int
    mistakes: list[Mistake]


class ThemeCost(NamedTuple):
    """`theme` is a key of `THEMES`, and `loss` is the sum over its mistakes."""

    theme: str
    loss: float
    mistakes: list[Mistake]


def appearances(results: Sequence[GameResult], name: str) -> list[Appearance]:
    return [
        Appearance(game, _place(game, player), player.points / player.hands, player.hands)
        for game in results
        for player in game.players
        if player.name.casefold() == name.casefold()
    ]


def of_the_commonest_kind(played: Sequence[Appearance]) -> list[Appearance]:
    ((kind, _),) = Counter(kind_of(each.game.rules) for each in played).most_common(1)
    return [each for each in played if kind_of(each.game.rules) == kind]


def _place(game: GameResult, player: PlayerResult) -> int | None:
    if not (game.places and player.placed):
        return None
    return min(game.places[seat % len(game.places)] for seat in player.seats)


def head_to_head(played: Sequence[Appearance], name: str) -> list[tuple[str, int, int, int]]:
    """Each other player, and the finished games in which this one was ahead, level and behind."""
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    spelled: dict[str, str] = {}
    for game, own, *_ in played:
        for other in game.players:
            theirs, key = _place(game, other), other.name.casefold()
            if own and theirs and key != name.casefold():
                counts[spelled.setdefault(key, other.name)][(own >= theirs) + (own > theirs)] += 1
    rows = ((other, ahead, level, behind) for other, (ahead, level, behind) in counts.items())
    return sorted(rows, key=lambda row: -sum(row[1:]))


def reviewed(store: Store, name: str) -> Reviewed:
    """Over the player's latest reviewed games, those against the computer included."""
    permission.require_every_game()
    with reading(store.path) as db:
        have_reviews = reviews.reviewed_games(db)
    listed = find_games(store, Search(player=name))[0] if have_reviews else []
    moves: list[tuple[str, Move]] = []
    for game_id in [game.id for game in listed if game.id in have_reviews][:MOST_REVIEWS_READ]:
        game = as_the_person_sees(audited(store, game_id))
        seated = game.record.seating.in_hand
        every = (move for hand in Review(game, store).hands.values() for move in hand)
        own = (move for move in every if seated(move.hand)[move.seat].casefold() == name.casefold())
        moves += ((game_id, move) for move in own if move.loss is not None)
    hands = {(game_id, move.hand, move.seat) for game_id, move in moves}
    mistakes = [Mistake(game_id, move) for game_id, move in moves if move.grade in FAULTS]
    mistakes.sort(key=lambda each: -(each.move.loss or 0))
    return Reviewed(len({game_id for game_id, _ in moves}), len(hands), mistakes)


def costliest_themes(mistakes: Sequence[Mistake]) -> list[ThemeCost]:
    """Mistakes that fit no theme come last, as they name nothing to work on."""
    by_theme: defaultdict[str, list[Mistake]] = defaultdict(list)
    for each in mistakes:
        by_theme[each.theme].append(each)
    costs = (
        ThemeCost(theme, sum(each.move.loss or 0 for each in own), own)
        for theme, own in by_theme.items()
    )
    return sorted(costs, key=lambda cost: (cost.theme == _NO_THEME, -cost.loss))


def former_names(store: Store, name: str) -> Counter[str]:
    """The names that were changed to this one, each with its number of games."""
    listed = find_games(store, Search(player=name, archived=True, renamed=True))[0]
    games = (audited(store, game.id) for game in listed)
    return Counter(old for game in games for old in set(renamings(game, name).values()))
