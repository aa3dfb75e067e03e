"""The rules at a table of each size, when the director asks for other rules than the club's."""

from hearts_events.advice import joined
from hearts_events.errors import RulesError
from hearts_events.events.rule_sources import for_seats
from hearts_events.rules.model import Rules, build_rules, name_of
from hearts_events.rules.names import RulesName, parse_name
from hearts_events.services.league.club import Club
from hearts_events.services.logs.games import rules_name

_FOR_ONE_SIZE = (
    "players",
    "hand_size",
    "removed_cards",
    "pass_cycle",
    "kitty",
    "teams",
    "team_moon",
)


def rules_at(club: Club, size: int, asked: str | None) -> Rules:
    """A preset holds at tables of its size. Variants and options, such as a target, hold at all."""
    own, change = name_of(Rules.parse(club.rules_for(size))), parse_name(rules_name(asked) or "")
    if change.preset and build_rules(change).players != size:
        settings = {name: new for name, new in change.settings.items() if name not in _FOR_ONE_SIZE}
        change = RulesName(None, change.variants, settings)
    try:
        return for_seats(build_rules(own.amended(change)), size)
    except RulesError as error:
        raise RulesError(joined(f"at a table of {size}: ", error.message)) from None
