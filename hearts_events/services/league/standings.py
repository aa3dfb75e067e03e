"""Standings over the store or over files, and what a decision would do to them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from hearts_events.advice import Message, advised
from hearts_events.errors import RefusedError
from hearts_events.league.chance import Comparison, Differences, always_after_one_player
from hearts_events.league.lookalikes import lookalikes
from hearts_events.league.results import GameResult, PlayerResult, result_of
from hearts_events.league.table import LeagueTable, table_of
from hearts_events.rules.model import Rules
from hearts_events.services.keeping.store import Store, summarised
from hearts_events.services.league.club import Club, club_of
from hearts_events.services.logs.games import AuditedGame, Game, adjudicate
from hearts_events.services.table.matches import level_of
from hearts_events.store import summaries
from hearts_events.views.standings import movement
from hearts_events.wording import count, excerpt, listing, unknown

# What is left out unless asked for, with the words for one game of each kind.
LEFT_OUT = {
    "archived": "archived game",
    "superseded": "superseded game",
    "demo": "demo game",
    "computer": "game against the computer",
}


class Season(NamedTuple):
    """Which games count, and how. `rules` is a name, or a part of one.

    The last three take the place of the club's settings, unless they are None.
    """

    since: date | None = None
    until: date | None = None
    rules: str | None = None
    include: Sequence[str] = ()
    place_points: Sequence[float] | None = None
    best_evenings: int | None = None
    least_games: int | None = None

    def over(self, club: Club) -> Club:
        own = {name: getattr(self, name) for name in self._fields[-3:]}
        return replace(club, **{name: value for name, value in own.items() if value is not None})


@dataclass(frozen=True)
class Standings:
    season: Season
    club: Club
    results: list[GameResult]
    table: LeagueTable
    notes: list[Message]
    lookalikes: list[tuple[str, str]]
    comparisons: list[Comparison]

    def as_json(self) -> dict[str, Any]:
        return {"standings": 1, **asdict(self.table)} | {
            "comparisons": list(map(asdict, self.comparisons)),
            "lookalikes": self.lookalikes,
            "notes": list(map(str, self.notes)),
        }


def place_points_from(text: str) -> tuple[float, ...]:
    words = re.split(r"[\s,;/]+", text.strip())
    if not all(re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]{1,3})?", word) for word in words):
        raise RefusedError(f"cannot read {excerpt(text)}; write each place's points, as 4/2/1/0")
    return tuple(map(float, words))


def stored_results(store: Store, season: Season) -> tuple[list[GameResult], list[Message]]:
    """In the order of play, with notes on what is left out."""
    with summarised(store) as db:
        rows = summaries.results(db)
    kinds, kept = dict.fromkeys(LEFT_OUT, 0), []
    for row, reasons in rows:
        if reason := next((each for each in reasons if each not in season.include), None):
            # A table that was seated again before play leaves an empty archived game.
            kinds[reason] += reason != "archived" or GameResult._make(row).hands > 0
        else:
            row[-1] = list(map(PlayerResult._make, row[-1]))
            kept.append(GameResult._make(row))
    fits = {name for name in {game.rules for game in kept} if _fits(name, season.rules)}
    return _within([game for game in kept if game.rules in fits], season, kinds)


def _fits(name: str, wanted: str | None) -> bool:
    """`standard` takes in every target, and `target=50` every preset."""
    if not wanted:
        return True
    rules, (head, _, options) = Rules.parse(name), wanted.partition(",")
    if head[0] == "+" or "=" in head:
        return rules.amend(wanted) == rules
    named = Rules.parse(head)
    is_same = (named.preset, named.variants) == (rules.preset, rules.variants)
    return is_same and (not options or rules.amend(options) == rules)


def _within(
    results: list[GameResult], season: Season, left_out: dict[str, int]
) -> tuple[list[GameResult], list[Message]]:
    if wrong := [word for word in season.include if word not in LEFT_OUT]:
        raise RefusedError(unknown("kind of game", wrong[0], LEFT_OUT))
    notes: list[Message] = []
    if unscored := sum(not game.hands for game in results):
        said = f"Left out: {count(unscored, 'game')} in which no hand has a score"
        notes.append(advised(said, "; `audit` or `show` says what is missing"))
    results = [game for game in results if game.hands]
    if kinds := [kind for kind, games in left_out.items() if games]:
        plural = {kind: LEFT_OUT[kind].replace("game", "games") for kind in kinds}
        some = listing(count(left_out[kind], LEFT_OUT[kind], plural[kind]) for kind in kinds)
        notes.append(advised(f"Left out: {some}", "; {flags} counts them", include=",".join(kinds)))
    if season.since or season.until:
        if undated := sum(game.played_on is None for game in results):
            said = f"Left out: {count(undated, 'game')} with no date"
            notes.append(advised(said, "; `correct GAME --date` gives one"))
        since, until = str(season.since or date.min), str(season.until or date.max)
        results = [game for game in results if since <= (game.played_on or "") <= until]
    if unfinished := sum(not game.places for game in results):
        notes.append(f"Counted for averages only, as not finished: {count(unfinished, 'game')}")
    if disputed := sum(game.disputed for game in results):
        notes.append(f"Counted, but with a problem that is still open: {count(disputed, 'game')}")
    return results, notes


def of_the_store(store: Store, season: Season) -> Standings:
    results, notes = stored_results(store, season)
    club = season.over(club_of(store))
    table = table_of(results, club)
    return Standings(season, club, results, table, notes, lookalikes(results), comparisons=[])


def of_games(games: Iterable[Game], season: Season) -> Standings:
    """For logs, which also says whether the differences are beyond chance."""
    found: dict[str, GameResult] = {}
    left_out, differences, twice = dict.fromkeys(LEFT_OUT, 0), Differences(), 0
    for game in map(adjudicate, games):
        result, own = result_of(game), game.record.game
        kind = "archived" if game.archived else "computer" if level_of(own) else None
        if kind and kind not in season.include:
            left_out[kind] += 1
        elif (key := f"{result.id} {result.played_on}") in found:
            twice += 1
        else:
            found[key] = result
            if _within([result], season, {})[0]:
                differences.add(game)
    in_order = sorted(found.values(), key=lambda game: game.played_on or "")
    results, notes = _within(in_order, season, left_out)
    notes += [f"Counted once, though given again: {count(twice, 'game')}"] * bool(twice)
    if fixed := always_after_one_player(results):
        notes.append(
            f"{listing(fixed[:8])} always played after the same player, which may matter as much "
            "as skill. Change their order round the table between games"
        )
    club = season.over(Club())
    table = table_of(results, club)
    return Standings(
        season, club, results, table, notes, lookalikes(results), differences.comparisons(table)
    )


def effect_on_standings(store: Store, before: AuditedGame, after: AuditedGame) -> str | None:
    """A sentence on the table of all stored games; None for a game that is no part of it."""
    old, new = result_of(before), result_of(after)
    season = Season(include=["archived"]) if before.archived else Season()
    if all(game.id != old.id for game in stored_results(store, season)[0]):
        return None
    others = [game for game in stored_results(store, Season())[0] if game.id != old.id]
    club = club_of(store)
    tables = [
        table_of([*others, *[result] * (not game.archived)], club, rated=False)
        for game, result in ((before, old), (after, new))
    ]
    return movement(*tables)
