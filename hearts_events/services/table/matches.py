"""Games against the computer, and what their one person may see of them."""

from dataclasses import replace

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.steps import has_ended, moments_of
from hearts_events.engine.review.results import LEVELS, level_named
from hearts_events.events.decisions import seq_of
from hearts_events.events.game import Game
from hearts_events.game.core.points import may_stop
from hearts_events.game.reducer import HandState
from hearts_events.game.scoring import haul_of
from hearts_events.game.seat_view import as_seen
from hearts_events.rules.cards import union
from hearts_events.rules.model import Rules
from hearts_events.services.keeping.store import Store, begin

PERSONS_SEAT = 0
_PLACES = {2: ["North"], 3: ["West", "East"], 4: ["West", "North", "East"]}


def start(store: Store, name: str, rules: Rules, level: str) -> str:
    name = name.strip() or "Player"
    usual = _PLACES.get(rules.players) or [f"Computer {n}" for n in range(1, rules.players)]
    others = ["Computer" if each.casefold() == name.casefold() else each for each in usual]
    return begin(
        store,
        rules,
        players=(name, *others),
        title=f"Against the computer ({level_named(level)})",
        extra={"computer": level},
    )


def level_of(game: Game) -> str | None:
    """The computer's level, or None for a game among people."""
    level = game.start.extra.get("computer")
    return level if isinstance(level, str) and level in LEVELS else None


def hidden_from(game: AuditedGame) -> int | None:
    """The seq at which a hand against the computer began, if it is still under way."""
    if not (level_of(game.record.game) and game.entries):
        return None
    *_, now = moments_of(game, entry := game.entries[-1])
    if has_ended(game.record.rules, entry, now) or is_seen_settled(game.record.rules, now.state):
        return None
    return seq_of(game.record.addresses[entry.log.start])


def is_seen_settled(rules: Rules, table: HandState) -> bool:
    """Whether the tricks alone show that the rest of the hand cannot change its score."""
    left = rules.table.deck & ~union(trick.cards for trick in table.tricks)
    return may_stop(rules.table, haul_of(rules, table.tricks, table.ace_exposed), left)


def as_the_person_sees(game: AuditedGame) -> AuditedGame:
    """With the computer's cards and passes face down in a hand that is under way."""
    stored, first = game.record.game, hidden_from(game)
    if first is None:
        return game
    seen = (as_seen(event, PERSONS_SEAT) for event in stored.events[first:])
    return adjudicate(replace(stored, events=(*stored.events[:first], *seen)))


def finished_hands(game: Game) -> Game:
    """For handing out: without a hand against the computer that is under way."""
    first = hidden_from(adjudicate(game)) if level_of(game) else None
    return game if first is None else game.as_of(first - 1)
