"""Seeded legal games, written out."""

from collections.abc import Iterator

from hearts_events.analysis.simulation.games import simulate_game
from hearts_events.api.exporting import export
from hearts_events.api.games import as_game, rules_name
from hearts_events.formats.event_log import write
from hearts_events.rules.model import Rules


def simulated_logs(
    rules: str | None, games: int, seed: int, hands: int | None, to: str
) -> Iterator[str]:
    """The text of each game, in the format `to`."""
    parsed = Rules.parse(rules_name(rules) or "standard")
    for number in range(games):
        events = simulate_game(parsed, f"{seed}/{number}", hands)
        yield write(events) if to == "events" else export(as_game(events), to).text
