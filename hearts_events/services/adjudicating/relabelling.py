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
    seating = game.record.seating
    players: list[str | None] = [None] * len(seating.starters)
    substitutes: list[dict[str, object]] = []
    for old, new in names.items():
        later = [place for place, own in seating.substitutes.items() if _is(own, old)]
        substitutes += ({"seat": seat, "from_hand": hand, "player": new} for hand, seat in later)
        seats = [seat for seat, own in enumerate(seating.starters) if _is(own, old)]
        for seat in seats if seats or later else [seat_named(seating.starters, old)]:
            players[seat] = new
    renamed = players if any(new is not None for new in players) else ()
    return {"played_on": day, "title": title, "players": renamed, "substitutes": substitutes}


def _is(own: str, typed: str) -> bool:
    return own.casefold() == typed.strip().casefold()


def rename_everywhere(
    store: Store, old: str, new: str, by: str, reason: str, dry_run: bool = False
) -> int:
    """Gives the number of games. Nothing is stored unless every one of them can take it."""

    def decide(game: AuditedGame) -> list[Event]:
        if all(own == new.strip() for _, own in game.record.seating.places() if _is(own, old)):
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
        names = [*decision.players, *(each.player for each in decision.substitutes)]
        given = {new.casefold() for new in names if new}
        if given == {name.strip().casefold()} and not decision.played_on and decision.title is None:
            then = apply_corrections(game.record.game.as_of(seq - 1)).record.seating
            was = [old for old, new in zip(then.starters, decision.players, strict=False) if new]
            was += (then.substitutes.get((s.from_hand, s.seat), "") for s in decision.substitutes)
            if any(was):
                found[seq] = next(filter(None, was))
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
