"""An evening is the tables that were drawn for one day. All of it is read from their games."""

from collections.abc import Container, Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from hearts_events import permission
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.services.adjudicating.substituting import seated_now
from hearts_events.services.evening import calls
from hearts_events.services.keeping.recent_games import audit_stored
from hearts_events.services.keeping.store import Search, Store, summarised
from hearts_events.store import summaries, tables
from hearts_events.store.connection import Database, reading

# Until six in the morning, it may still be the evening before.
_SMALL_HOURS = timedelta(hours=6)
_LONGEST_EVENING = timedelta(hours=24)


class Table(NamedTuple):
    """`called` has the hands about which the table waits for the director."""

    game: AuditedGame
    round: int
    number: int
    called: list[int]

    @property
    def id(self) -> str:
        return self.game.record.game.id

    @property
    def title(self) -> str:
        return self.game.record.title or title_of(self.round, self.number)

    @property
    def day(self) -> date:
        return self.game.record.played_on or date.min

    @property
    def drawn_at(self) -> datetime:
        return (self.game.record.game.start.at or datetime.fromtimestamp(0, UTC)).astimezone(UTC)

    @property
    def players(self) -> list[str]:
        return list(seated_now(self.game))

    @property
    def is_open(self) -> bool:
        return not self.game.ending.winners

    @property
    def has_begun(self) -> bool:
        return bool(self.game.entries) or not self.is_open


def title_of(round_number: int, number: int) -> str:
    return f"Round {round_number}, table {number}"


def place_of(game: AuditedGame) -> tuple[int, int] | None:
    """The round and the table's number, for a game that a draw began."""
    match game.record.game.start.extra.get(tables.FIELD):
        case {"round": int(round_number), "number": int(number)}:
            return round_number, number
    return None


def former_games(game: AuditedGame) -> list[str]:
    """The ids that this table had before its players were moved."""
    match game.record.game.start.extra.get(tables.FIELD):
        case {"former_games": list(ids)}:
            return list(map(str, ids))
    return []


def latest_first(db: Database, path: Path, among: Container[str] | None = None) -> Iterator[Table]:
    permission.require_every_game()
    for game_id in tables.latest_first(db):
        if among is not None and game_id not in among:
            continue
        game = audit_stored(db, path, game_id)
        if (place := place_of(game)) and not game.archived:
            yield Table(game, *place, calls.waiting(db, game))


def latest_evening(store: Store) -> list[Table]:
    """Tonight's tables, or else those of the day of the last draw, by round and number."""
    with reading(store.path) as db:
        found = latest_first(db, store.path)
        if (last := next(found, None)) is None:
            return []
        # A table with another date, drawn or corrected meanwhile, must not hide those before it.
        since, days = last.drawn_at - _LONGEST_EVENING, [*_tonight(), last.day]
        recent = [last, *takewhile(lambda each: each.day in days or each.drawn_at > since, found)]
    day = next(day for day in days if any(table.day == day for table in recent))
    return sorted((t for t in recent if t.day == day), key=lambda t: (t.round, t.number))


def unfinished(db: Database, path: Path) -> list[Table]:
    """Of any evening. The summaries must be up to date."""
    games = summaries.find(db, Search(unfinished=True), None, 0)
    return list(latest_first(db, path, {game.id for game in games}))


def left_open(store: Store, evening: list[Table]) -> list[Table]:
    """The unfinished tables of other evenings, whose players can be given no seat."""
    shown = {table.id for table in evening}
    with summarised(store) as db:
        return [table for table in unfinished(db, store.path) if table.id not in shown]


def seated_twice(playing: list[Table]) -> dict[str, list[Table]]:
    """A corrected score can reopen a game whose players have gone on to the next round."""
    seats: dict[str, tuple[str, list[Table]]] = {}
    for table in playing:
        for name in table.players:
            seats.setdefault(name.casefold(), (name, []))[1].append(table)
    return {name: at for name, at in seats.values() if len(at) > 1}


def still_shown(evening: list[Table]) -> list[Table]:
    """The latest round, and any earlier table that is still playing or calling."""
    return [
        each for each in evening if each.round == evening[-1].round or each.is_open or each.called
    ]


def day_of_next_draw(evening: list[Table]) -> date:
    days = _tonight()
    return evening[0].day if evening and evening[0].day in days else days[0]


def _tonight() -> list[date]:
    """Today, and the day on which tonight began."""
    now = datetime.now()
    return [now.date(), (now - _SMALL_HOURS).date()]
