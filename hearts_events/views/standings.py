"""Standings as rows and sentences."""

from collections.abc import Collection, Iterable, Sequence

from hearts_events.errors import RefusedError
from hearts_events.league.chance import FEWEST_HANDS, Comparison
from hearts_events.league.club import TABLE_SIZES, Club
from hearts_events.league.table import Average, Averages, LeagueTable, PlayerStanding, card_values
from hearts_events.rules.model import Rules
from hearts_events.rules.words import rules_in_words
from hearts_events.wording import count, listing, unknown

HEADINGS = {
    "rank": "Rank",
    "name": "Player",
    "games": "Games",
    "wins": "Wins",
    "league_points": "League points",
    "points_per_hand": "Points a hand",
    "margin": "Margin",
    "moons": "Moons",
    "queens": "Queens",
    "rating": "Rating",
}
LEADING = ("rank", "name", "league_points", "games", "wins")
DETAILS = ("name", "points_per_hand", "margin", "moons", "queens", "rating")
_HIGHEST_FIRST = {"games", "wins", "league_points", "moons", "rating"}
_KINDS = {
    "standard": "the usual card values",
    "standard+jd": "the jack of diamonds",
    "standard+spot": "spot hearts",
    "standard+jd+spot": "spot hearts and the jack of diamonds",
}
_MOST_TOLD = 4


def sorted_by(players: Sequence[PlayerStanding], column: str) -> list[PlayerStanding]:
    """With the best first, and blanks last."""
    if column not in HEADINGS:
        raise RefusedError(unknown("column", column, HEADINGS))
    if column == "name":
        return sorted(players, key=lambda player: player.name.casefold())
    sign = -1 if column in _HIGHEST_FIRST else 1
    return sorted(
        players, key=lambda p: (getattr(p, column) is None, sign * (getattr(p, column) or 0))
    )


def cell(player: Average, column: str) -> str:
    value = getattr(player, column)
    if value is None:
        return "-"
    if column in ("points_per_hand", "margin", "rating"):
        return f"{'± ' * (column == 'margin')}{value:.1f}"
    return f"{round(value, 2):,}" if column != "name" else str(value)


def headings_of(columns: Iterable[str]) -> list[str]:
    return [HEADINGS[column] for column in columns]


def rows_of(
    players: Iterable[PlayerStanding], columns: Collection[str] = HEADINGS
) -> list[list[str]]:
    return [[cell(player, column) for column in columns] for player in players]


def place_points_text(place_points: Sequence[float]) -> str:
    return "/".join(f"{points:.10g}" for points in place_points)


def counting_in_words(club: Club) -> list[str]:
    said = [f"League points by place are {place_points_text(club.place_points)}."]
    if club.best_evenings:
        best = (
            f"{club.best_evenings} evenings count" if club.best_evenings > 1 else "evening counts"
        )
        said.append(f"Each player's best {best}.")
    if club.least_games:
        said.append(f"A player needs {count(club.least_games, 'finished game')} for a rank.")
    return said


def club_in_words(club: Club) -> list[str]:
    rules = {size: rules_in_words(Rules.parse(club.rules_for(size))) for size in TABLE_SIZES}
    return [*counting_in_words(club), *(f"A table of {n}: {said}." for n, said in rules.items())]


def average_rows(averages: Averages) -> list[list[str]]:
    """The headings, and then a row a player."""
    columns = {"name": "Player", "hands": "Hands"}
    columns |= {name: HEADINGS[name] for name in ("points_per_hand", "margin")}
    return [list(columns.values()), *([cell(p, c) for c in columns] for p in averages.players)]


def kind_in_words(averages: Averages) -> str:
    known = (
        words for name, words in _KINDS.items() if card_values(name) == card_values(averages.rules)
    )
    own = f"the card values of these rules: {rules_in_words(Rules.parse(averages.rules))}"
    size = Rules.parse(averages.rules).players
    return f"{count(averages.games, 'game')} of {size} players with {next(known, own)}"


def comparison_sentences(comparisons: Sequence[Comparison]) -> list[str]:
    said = [
        f"{each.players[0]} takes {each.difference:.1f} ± {each.margin:.1f} points a hand fewer"
        f" than {each.players[1]}, over {count(each.hands, 'hand')}. "
        + ("That is beyond chance." if each.beyond_chance else "That could be chance.")
        for each in comparisons
        if each.hands >= FEWEST_HANDS
    ]
    if few := len(comparisons) - len(said):
        pairs = count(few, "pair of players has", "pairs of players have")
        said.append(
            f"{pairs} met in under {FEWEST_HANDS} hands, which is too few to tell who is better."
        )
    return said


def lookalike_sentence(rare: str, common: str) -> str:
    return f"{rare} and {common} may be one person. They are counted apart"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def _rank(player: PlayerStanding) -> str:
    return ordinal(player.rank) if player.rank else "no rank"


def movement(before: LeagueTable, after: LeagueTable) -> str:
    was = {player.name.casefold(): player for player in before.players}
    pairs = [(was[key], new) for new in after.players if (key := new.name.casefold()) in was]
    moves = [
        f"{new.name} goes from {_rank(old)} to {_rank(new)}"
        for old, new in pairs
        if old.rank != new.rank
    ] or [
        f"{new.name} goes from {cell(old, 'league_points')} to "
        f"{cell(new, 'league_points')} league points"
        for old, new in pairs
        if old.league_points != new.league_points
    ]
    if moves[_MOST_TOLD:]:
        moves[_MOST_TOLD:] = [f"{len(moves) - _MOST_TOLD} more move"]
    if moves:
        return f"In the standings, {listing(moves)}."
    if any(old.points_per_hand != new.points_per_hand for old, new in pairs):
        return "In the standings, only points a hand change."
    return "No rank or league point changes in the standings."
