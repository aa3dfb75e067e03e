"""Seeded legal games, written out."""

from collections.abc import Callable, Iterator

from hearts_events.engine.review.results import level_named
from hearts_events.engine.simulation.games import player_names, simulate_game
from hearts_events.reading.known.event_log import write
from hearts_events.rules.model import Rules
from hearts_events.services.adjudicating.deciding import seat_named
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game, rules_name
from hearts_events.services.table.reviewing import prepare_engine


def simulated_logs(
    rules: str | None,
    games: int,
    seed: int,
    hands: int | None,
    to: str,
    engine: str | None,
    level: str,
    say: Callable[[str], object],
) -> Iterator[str]:
    """The text of each game, in the format `to`. `engine` lists the engine's seats."""
    parsed = Rules.parse(rules_name(rules) or "standard")
    names = player_names(parsed)
    words = names if engine == "all" else engine.split(",") if engine else []
    levels = {seat_named(names, word): level_named(level) for word in words}
    if levels:
        prepare_engine(say)
    for number in range(games):
        events = simulate_game(parsed, f"{seed}/{number}", hands, levels)
        yield write(events) if to == "events" else export(as_game(events), to).text
