"""Correcting a game's date, title or names, and a player's name in every game."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

from hearts_events.auditing.correct.corrections import apply_corrections
from hearts_events.auditing.report.report import GameReport
from hearts_events.errors import RefusedError
from hearts_events.events.decisions import DetailsCorrected
from hearts_events.reading.dates import dates_in
from hearts_events.services.adjudicating.deciding import make_event, seat_named
from hearts_events.services.keeping.store import Search, Store, append_to_each
from hearts_events.services.logs.games import AuditedGame, Event
from hearts_events.wording import day_in_words, excerpt, listing


def day_from(text: str) -> date:
    days = set(dates_in(text))
    if len(days) != 1:
        either = listing(map(day_in_words, sorted(days)), "or")
        problem = f"could be {either}" if days else "is not a date"
        raise RefusedError(f"{excerpt(text)} {problem}; write it as 2026-03-12")
    return days.pop()


def details(
    game: AuditedGame, day: date | None, title: str | None, names: Mapping[str, str]
) -> dict[str, Any]:
    """The fields of the decision. `names` maps an old name, or a seat's number, to the new one."""
    players: list[str | None] = [None] * len(game.record.players)
    for old, new in names.items():
        for seat in _seats(game, old) or [seat_named(game.record.players, old)]:
            players[seat] = new
    return {"played_on": day, "title": title, "players": players if names else ()}


def _seats(game: AuditedGame, name: str) -> list[int]:
    folded = name.strip().casefold()
    return [seat for seat, own in enumerate(game.record.players) if own.casefold() == folded]


def rename_everywhere(
    store: Store, old: str, new: str, by: str, reason: str, dry_run: bool = False
) -> int:
    """Gives the number of games. Nothing is stored unless every one of them can take it."""

    def decide(game: AuditedGame) -> list[Event]:
        if all(game.record.players[seat] == new.strip() for seat in _seats(game, old)):
            return []
        fields = details(game, None, None, {old: new})
        return [make_event("details_corrected", by=by, reason=reason, **fields)]

    otherwise = f"no stored game has a player {excerpt(old)} to rename"
    return _in_games_of(store, old, decide, dry_run, otherwise)


def renamings(game: AuditedGame, name: str) -> dict[int, str]:
    """The decisions in force that did nothing but give this name, by seq, with the name before."""
    found = {}
    for seq, decision in game.corrected.in_force().items():
        if not isinstance(decision, DetailsCorrected):
            continue
        given = {(new or "").casefold() for new in decision.players} - {""}
        if given == {name.strip().casefold()} and not decision.played_on and decision.title is None:
            seat = next(seat for seat, new in enumerate(decision.players) if new)
            found[seq] = apply_corrections(game.record.game.as_of(seq - 1)).record.players[seat]
    return found


def undo_renaming(
    store: Store, old: str, new: str, by: str, reason: str, dry_run: bool = False
) -> int:
    def decide(game: AuditedGame) -> list[Event]:
        return [
            make_event("decision_withdrawn", seq=seq, by=by, reason=reason)
            for seq, was in renamings(game, new).items()
            if was.casefold() == old.strip().casefold()
        ]

    otherwise = f"{excerpt(old)} was not renamed to {excerpt(new)} in any game"
    return _in_games_of(store, new, decide, dry_run, otherwise)


def stored_under_other_rules(store: Store, reports: Iterable[GameReport]) -> dict[str, str]:
    """Of the games for which the user chose rules, those stored under others: id to rules."""
    chosen = {each.id: each.rules_name for each in reports if each.rules_origin == "user"}
    stored = {game.id: game.rules for game in store.games(archived=True)} if chosen else {}
    return {game: rules for game, rules in chosen.items() if stored.get(game, rules) != rules}


def correct_rules(store: Store, rules: Mapping[str, str], by: str, reason: str) -> int:
    """`rules` are by game. Gives the number of games, which are all corrected or none."""

    def decide(game: AuditedGame) -> list[Event]:
        return [
            make_event("rules_corrected", rules=rules[game.record.game.id], by=by, reason=reason)
        ]

    return append_to_each(store, Search(archived=True), decide, dry_run=False, only=rules)


def _in_games_of(
    store: Store,
    name: str,
    decide: Callable[[AuditedGame], list[Event]],
    dry_run: bool,
    otherwise: str,
) -> int:
    search = Search(player=name, archived=True)
    changed = append_to_each(store, search, decide, dry_run) if name.strip() else 0
    if not changed:
        raise RefusedError(otherwise)
    return changed
