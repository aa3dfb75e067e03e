"""Options of the rules in a player's words. Each is a clause that can follow "if"."""

from collections.abc import Callable, Mapping
from typing import Any

from hearts_events.rules.cards import DECK, RANK_NAMES, SUIT_NAMES, pretty
from hearts_events.rules.model import Rules, name_of
from hearts_events.rules.presets import PRESETS, VARIANT_TITLES
from hearts_events.wording import count, listing

_CHOICES: dict[str, dict[Any, str]] = {
    "opening": {
        "lowest_club": "the lowest club must open",
        "any_club": "the holder of the lowest club opens with any club",
        "lowest_club_holder": "the holder of the lowest club opens with any card",
        "left_of_dealer": "the player on the dealer's left opens",
        "any_card": "anyone may open, with any card",
    },
    "points_on_first_trick": {
        True: "points may fall on the first trick",
        False: "no points may fall on the first trick",
    },
    "hearts_lead": {
        "when_broken": "hearts may be led only once they are broken",
        "after_first_trick": "hearts may be led after the first trick",
        "any_time": "hearts may be led at any time",
    },
    "queen_lead": {
        "when_broken": "the queen of spades may be led only once hearts are broken",
        "any_time": "the queen of spades may be led at any time",
    },
    "heart_instead_of_queen": {
        True: "a player with only hearts and the queen of spades may lead any of them",
        False: "holding only hearts and the queen of spades frees no lead",
    },
    "broken_by": {
        "heart": "only a heart breaks hearts",
        "point_card": "the queen of spades breaks hearts too",
        "discard": "any discard breaks hearts",
    },
    "hearts_trump": {True: "hearts are trumps", False: "there are no trumps"},
    "moon": {
        "safety": "a moon is added to the others, unless that would lose the shooter the game",
        "add": "a moon is always added to the others",
        "subtract": "a moon is taken off the shooter",
        "choose": "the shooter chooses to add or subtract a moon",
        "none": "there is no shooting the moon",
        "multiply": "a moon multiplies the shooter's points",
    },
    "exposed_ace_doubles": {
        True: "exposing the ace of hearts doubles every heart",
        False: "no card is exposed",
    },
    "end_at": {
        "reach": "reaching the target ends the game",
        "exceed": "the target must be passed to end the game",
    },
    "ties": {
        "play_on": "a tie for first is played off",
        "shared": "a tie for first is shared",
        "both_over": "play goes on after a tie, or when everyone passes the target together",
    },
    "kitty": {
        "none": "nobody takes the cards left over",
        "first_trick": "the first trick takes the kitty",
        "first_point": "the first trick with a point in it takes the kitty",
        "last_trick": "the last trick takes the kitty",
    },
    "teams": {
        "none": "everyone plays alone",
        "opposite": "players opposite each other are partners",
    },
    "team_moon": {
        "player": "one player must shoot the moon alone",
        "team": "partners may shoot the moon together",
    },
}


def card_in_words(card: str) -> str:
    return f"the {RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}s"


def direction_words(direction: str) -> str:
    """As it reads after "passed"."""
    if direction[-1].isdigit():
        return f"{direction[-1]} seats to the {direction[:-1]}"
    return "one card to each other player" if direction == "scatter" else direction


def _passing(cycle: Any) -> str:
    ways = cycle.split("/") if isinstance(cycle, str) else list(cycle)
    if ways in (["any"], ["hold"]):
        return "the table may pass any way, or hold" if ways == ["any"] else "no cards are passed"
    if len(ways) == 1:
        return f"the pass is always {direction_words(ways[0])}"
    return f"the pass goes {', '.join(map(direction_words, ways))} in turn"


def _exact_totals(pairs: Any) -> str:
    def one(old: str, new: str) -> str:
        if new == "win":
            return f"exactly {old} wins the game"
        return f"exactly {old} goes {'back' if int(new) < int(old) else 'up'} to {new}"

    clauses = [one(*pair.split(":")) for pair in pairs]
    return f"a total of {listing(clauses)}" if clauses else "no total is special"


def _card_points(points: Any) -> str:
    return "the cards score " + ", ".join(f"{pretty(c)} {n}" for c, n in dict(points).items())


# A clause for a value, and one for none.
_VALUES: dict[str, tuple[Callable[[Any], str], str]] = {
    "players": (lambda n: f"there are {n} players", ""),
    "removed_cards": (
        lambda cards: f"the deck has no {listing(map(pretty, cards), 'or')}",
        "the whole deck is used",
    ),
    "hand_size": (lambda n: f"each player is dealt {count(n, 'card')}", ""),
    "pass_cycle": (_passing, ""),
    "pass_size": (lambda n: f"each player passes {count(n, 'card')}", ""),
    "card_points": (_card_points, "no card scores"),
    "moon_points": (lambda n: f"a moon is worth {n}", ""),
    "sun_points": (
        lambda n: f"taking every trick is worth {n}",
        "taking every trick is only a moon",
    ),
    "no_trick_points": (lambda n: f"taking no tricks scores {n}", ""),
    "doubling_card": (
        lambda card: f"{card_in_words(card)} doubles its taker's points",
        "no card doubles the points",
    ),
    "moon_multiplier": (lambda n: f"a moon multiplies by {n}", ""),
    "target": (lambda n: f"the game is played to {n}", "there is no target"),
    "minutes": (lambda n: f"the game lasts {count(n, 'minute')}", "there is no time limit"),
    "hands": (lambda n: f"the game lasts {count(n, 'hand')}", "any number of hands is played"),
    "moon_needs": (
        lambda cards: f"a moon also needs {listing(map(card_in_words, cards))}",
        "a moon needs only the point cards",
    ),
    "hand_floor": (lambda n: f"no hand scores less than {n}", "a hand may score below zero"),
    "exact_totals": (_exact_totals, "no total is special"),
}


def option_in_words(name: str, value: Any) -> str:
    if name in DECK:
        return f"{card_in_words(name)} scores {value or 'nothing'}"
    if name in _CHOICES:
        return _CHOICES[name][value]
    clause, without = _VALUES[name]
    return without if value in (None, (), [], {}) else clause(value)


def in_words(settings: Mapping[str, Any]) -> str:
    return listing(option_in_words(name, value) for name, value in settings.items())


def rules_in_words(rules: Rules) -> str:
    """As in "Standard rules with the jack of diamonds; the game is played to 50"."""
    name = name_of(rules)
    variants = listing(VARIANT_TITLES[variant] for variant in name.variants)
    head = f"{PRESETS[rules.preset].title} rules" + (f" with {variants}" if variants else "")
    preset = Rules.parse(rules.preset)
    changes = {k: v for k, v in name.settings.items() if k != "hand_size" or v != preset.hand_size}
    return f"{head}; {in_words(changes)}" if changes else head
