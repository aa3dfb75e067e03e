"""How often the dealing hints are given, for fair dealers and for rigged ones."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

import hearts_events as he
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.deals import Deals
from hearts_events.explain.diagnosis.unfair_deals import dealing_hints
from hearts_events.rules.cards import BIT, DECK, SUIT_MASKS, cards_in, mask_of

from .measuring import Results

HIGH_CARDS = mask_of(card for card in DECK if card[0] in "JQKA")
FAIR_RULES = ("standard", "three-player", "five-player", "six-player", "two-player")
FAIR_RUNS = {10: 1_000, 100: 1_000, 1_000: 900, 10_000: 100}  # By the deals in a run.
BIASED_RUNS = 100
rng = np.random.default_rng(0)

Dealer = Callable[[he.Rules, int], np.ndarray]


def fair(rules: he.Rules, deals: int) -> np.ndarray:
    deck = np.array([BIT[card] for card in cards_in(rules.table.deck)])
    dealt = rng.permuted(np.tile(deck, (deals, 1)), axis=1)[:, : rules.players * rules.hand_size]
    return dealt.reshape(deals, rules.players, rules.hand_size).sum(axis=2)


def rigged(share: float, is_wanted: Callable[[np.ndarray], np.ndarray]) -> Dealer:
    """In this share of the deals, it shuffles until the first seat has a hand that is wanted."""

    def deal(rules: he.Rules, deals: int) -> np.ndarray:
        hands, waiting = fair(rules, deals), rng.random(deals) < share
        while (waiting := waiting & ~is_wanted(hands[:, 0])).any():
            hands[waiting] = fair(rules, int(waiting.sum()))
        return hands

    return deal


def runs_with_a_hint(dealer: Dealer, name: str, deals: int, runs: int) -> int:
    rules, hinted = he.Rules.parse(name), 0
    game = Game(events=(he.GameStarted(players=tuple("ABCDEF"[: rules.players])),))
    for _ in range(runs):
        hands, kept = dealer(rules, deals), Deals()
        rows = np.column_stack([np.ones(deals, int), np.arange(deals), hands, 0 * hands])
        kept.add(game, rules, rows.astype(np.int64).tobytes())
        hinted += any(dealing_hints(kept))
    return hinted


def run(folder: Path, results: Results) -> None:
    for deals, runs in FAIR_RUNS.items():
        each = runs // len(FAIR_RULES)
        hinted = sum(runs_with_a_hint(fair, name, deals, each) for name in FAIR_RULES)
        results.row(f"Runs with a hint, of {runs:,} runs of {deals:,} fair deals", str(hinted))
    wanted = {
        "the queen of spades": lambda hands: hands & BIT["QS"] != 0,
        "six high cards or more": lambda hands: np.bitwise_count(hands & HIGH_CARDS) >= 6,
        "a void": lambda hands: np.any([hands & suit == 0 for suit in SUIT_MASKS], axis=0),
    }
    for what, is_wanted in wanted.items():
        for share, deals in ((1, 10), (0.3, 100), (0.1, 1_000)):
            hinted = runs_with_a_hint(rigged(share, is_wanted), "standard", deals, BIASED_RUNS)
            rigging = f"{what} in {share:.0%} of {deals:,} deals"
            results.row(f"Runs with a hint, of {BIASED_RUNS} with {rigging}", str(hinted))
