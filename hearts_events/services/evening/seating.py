"""Drawing tables, and moving players before play starts. Nobody sits at two open tables."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from random import Random

from hearts_events import limits
from hearts_events.errors import RefusedError
from hearts_events.league.draw import draw
from hearts_events.league.draw import table_sizes as table_sizes
from hearts_events.rules.model import Rules
from hearts_events.rules.presets import PRESET_FOR_PLAYERS
from hearts_events.services.access import keys
from hearts_events.services.adjudicating.deciding import make_event
from hearts_events.services.evening.open_tables import refuse_if_seated
from hearts_events.services.evening.table_rules import rules_at
from hearts_events.services.evening.tables import (
    Table,
    day_of_next_draw,
    former_games,
    latest_evening,
    latest_first,
    title_of,
    unfinished,
)
from hearts_events.services.keeping.store import Search, Store, append_in, begin_in, new_game
from hearts_events.services.keeping.summarising import rebuild_outdated
from hearts_events.services.league.club import club_of
from hearts_events.services.league.standings import Season, stored_results
from hearts_events.store import summaries, tables
from hearts_events.store.connection import Database, writing
from hearts_events.wording import excerpt

MOST_PLAYERS = 200
_GAMES_REMEMBERED = 1000


def known_players(store: Store) -> list[str]:
    """Everyone in the standings, the latest to play first."""
    names: dict[str, str] = {}
    for game in reversed(stored_results(store, Season())[0]):
        for player in game.players:
            names.setdefault(player.name.casefold(), player.name)
    return list(names.values())


def draw_tables(
    store: Store,
    names: Sequence[str],
    day: date | None = None,
    rules: str | None = None,
    seed: int | None = None,
) -> list[Table]:
    """Starts a game for each table: all of them, or none."""
    players = _checked(names)
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise RefusedError(f"a draw takes from 2 to {MOST_PLAYERS} players, not {len(players)}")
    club, day = club_of(store), day or day_of_next_draw(latest_evening(store))
    rules_for = {size: rules_at(club, size, rules) for size in table_sizes(len(players))}
    seated = draw(players, _earlier_tables(store), Random(seed))
    with writing(store.path) as db:
        refuse_if_seated(db, store.path, players, day)
        round_number, first = _next_place(_tables_of(db, store.path, day), players)
        begun = {
            _begin(db, table, rules_for[len(table)], day, round_number, number)
            for number, table in enumerate(seated, first)
        }
        return list(latest_first(db, store.path, begun))[::-1]


def _earlier_tables(store: Store) -> list[list[str]]:
    """The latest first. A shared seat counts for whoever played most of it."""
    games = stored_results(store, Season())[0][-_GAMES_REMEMBERED:]
    return [[each.name for each in game.players if each.placed] for game in reversed(games)]


def _checked(names: Sequence[str]) -> list[str]:
    players: dict[str, str] = {}
    for name in map(str.strip, names):
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise RefusedError(f"a name has 1 to {limits.NAME_LENGTH} letters, not {excerpt(name)}")
        if name.casefold() in players:
            raise RefusedError(f"{name} is given twice; give each player a name of their own")
        players[name.casefold()] = name
    return list(players.values())


def _tables_of(db: Database, path: Path, day: date) -> list[Table]:
    that_day = summaries.find(db, Search(since=str(day), until=str(day)), None, 0)
    return list(latest_first(db, path, {game.id for game in that_day}))


def _next_place(evening: list[Table], players: list[str]) -> tuple[int, int]:
    """Late arrivals join the round that is being played. Anyone who has played begins the next."""
    latest = max((table.round for table in evening), default=0)
    last_round = [table for table in evening if table.round == latest]
    have_played = any(
        _seat_of(name, table.players) is not None for table in last_round for name in players
    )
    if have_played or not any(table.is_open for table in last_round):
        return latest + 1, 1
    return latest, max(table.number for table in last_round) + 1


def _begin(
    db: Database,
    players: list[str],
    rules: Rules,
    day: date,
    round_number: int,
    number: int,
    former: Sequence[str] = (),
) -> str:
    place: dict[str, object] = {"round": round_number, "number": number}
    game = new_game(
        rules,
        players=tuple(players),
        title=title_of(round_number, number),
        played_on=day,
        extra={tables.FIELD: place | ({"former_games": list(former)} if former else {})},
    )
    return begin_in(db, game)


def _seat_of(name: str, players: Sequence[str]) -> int | None:
    return next((n for n, each in enumerate(players) if each.casefold() == name.casefold()), None)


def move(store: Store, name: str, to: str | None, by: str, instead_of: str | None = None) -> None:
    """Seats a player, or a late arrival, at the table whose id is `to`. With None, they leave.

    Whoever they sit `instead_of` gets the seat that they had, if they had one.
    """
    (name,) = _checked([name])

    def rearranged(db: Database, waiting: dict[str, Table]) -> dict[str, list[str]]:
        seats = {game: table.players for game, table in waiting.items()}
        source = next((row for row in seats.values() if _seat_of(name, row) is not None), None)
        target = None if to is None else seats.get(to)
        if to is not None and target is None:
            raise RefusedError("that table has begun to play, or was changed in another window")
        if source is None:
            refuse_if_seated(db, store.path, [name], waiting[to].day if to else date.today())
        if source is target:
            raise RefusedError(f"{name} is {'at that table already' if source else 'at no table'}")
        own_seat = _seat_of(name, source or ())
        mover = source.pop(own_seat) if source and own_seat is not None else name
        if target is not None and instead_of is None:
            target.append(mover)
        elif target is not None and instead_of is not None:
            if (seat := _seat_of(instead_of, target)) is None:
                raise RefusedError(f"{instead_of} is no longer at that table")
            if source is not None:
                source.insert(own_seat or 0, target[seat])
            target[seat] = mover
        return seats

    _seat_again(store, by, rearranged)


def take_back_draw(store: Store, games: Sequence[str], by: str) -> None:
    """Clears those of these tables that have not begun to play."""
    _seat_again(store, by, lambda _, waiting: {game: [] for game in games if game in waiting})


def _seat_again(
    store: Store, by: str, rearranged: Callable[[Database, dict[str, Table]], dict[str, list[str]]]
) -> None:
    """A game's players and their number are fixed, so a changed table gets a new game."""
    club, successors = club_of(store), {}
    with writing(store.path) as db:
        rebuild_outdated(db)
        waiting = {t.id: t for t in unfinished(db, store.path) if not t.has_begun}
        for game, players in rearranged(db, waiting).items():
            table = waiting[game]
            if players == table.players:
                continue
            if players and len(players) not in PRESET_FOR_PLAYERS:
                raise RefusedError(
                    f"a table seats 2 to 6, and {table.title} would have {len(players)}"
                )
            archived = make_event("game_archived", by=by, reason="Seated again before play began")
            append_in(db, store.path, game, [archived])
            if players:
                rules = table.game.record.rules
                rules = (
                    rules if rules.players == len(players) else rules_at(club, len(players), None)
                )
                former = [*former_games(table.game), game]
                successors[game] = _begin(
                    db, players, rules, table.day, table.round, table.number, former
                )
                if endings := list(table.game.corrected.endings().values()):
                    append_in(db, store.path, successors[game], list(endings))
    for old, new in successors.items():
        keys.hand_on(store, old, new)
