"""Games to test with, and ways to damage them."""

import os
import sys
from functools import cache
from itertools import combinations
from pathlib import Path

from hypothesis import strategies as st

from hearts_events import CardPlayed, HandDealt, Rules, audit
from hearts_events.engine.simulation.games import simulate_game
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.rules.presets import PRESETS, VARIANTS
from hearts_events.services.logs.games import read_all

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
REVOKE = FIXTURES / "examples" / "revoke.hearts"
COMMAND = [sys.executable, "-m", "hearts_events"]
IS_LONG_RUN = os.environ.get("HYPOTHESIS_PROFILE") == "long"  # As in `make fuzz`.

ALL_RULES = [
    *PRESETS,
    *("+".join(["standard", *some]) for n in range(1, 6) for some in combinations(VARIANTS, n)),
    *(f"{preset}+spot+sun" for preset in ("two-player", "three-player", "six-player")),
    "two-player-52+jd",
    "five-player+jd+always-pass+timed",
    "standard,moon=choose,no_trick_points=-5,end_at=exceed,opening=any_club",
]
any_rules = st.sampled_from(ALL_RULES)
seeds = st.integers(0, 10**6)


@cache
def _simulated(rules, seed, hands):
    return tuple(simulate_game(Rules.parse(rules), str(seed), hands))


def simulated(rules="standard", seed=0, hands=None):
    return list(_simulated(rules, seed, hands))


def games_of(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return list(read_all([Document("log", data)], ReadOptions(**options)))


def audit_text(text, **options):
    (game,) = games_of(text, **options)
    return audit(game)


def codes(report):
    return [finding.code for finding in report.findings]


def places(report):
    return [(found.code, found.hand, found.trick, found.seat) for found in report.findings]


def unchecked(report):
    return [entry.what for entry in report.unchecked]


def seqs_of(events, kind):
    return [seq for seq, event in enumerate(events) if isinstance(event, kind)]


def changed(events, seq, **fields):
    return [*events[:seq], events[seq].model_copy(update=fields), *events[seq + 1 :]]


def without(events, *kinds):
    return [event for event in events if not isinstance(event, kinds)]


def without_deals(events):
    return [HandDealt(at=e.at) if isinstance(e, HandDealt) else e for e in events]


def plays_of(events):
    return [event for event in events if isinstance(event, CardPlayed)]


def small_game(deal, play, rules="", names="A B C D"):
    """One hand in the notation, with a deck of only the cards in `deal` (seats parted by /)."""
    hands = [cards.split() for cards in deal.split("/")]
    dealt = {card for cards in hands for card in cards}
    removed = "/".join(r + s for r in "23456789TJQKA" for s in "CDHS" if r + s not in dealt)
    lines = [
        f"Players: {names}",
        f"Rules: standard,removed_cards={removed or 'none'},pass_cycle=hold,{rules}",
        *(
            f"Deal {who}: {' '.join(cards)}"
            for who, cards in zip(names.split(), hands, strict=True)
        ),
        *(line.strip() for line in play.split(";")),
    ]
    return "\n".join(lines)


def hidden(text):
    """The same notation with no deal."""
    return "\n".join(line for line in text.splitlines() if not line.startswith("Deal"))
