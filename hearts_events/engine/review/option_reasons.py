"""Each option's cost and reason, over one position or over several guesses at the same one."""

from collections.abc import Sequence
from statistics import fmean, stdev

import numpy as np

from hearts_events.engine.review.grading import moon_chance
from hearts_events.engine.review.position import SeatPosition, alike_cards
from hearts_events.engine.review.reasons import named, reason
from hearts_events.engine.review.results import AdvisedOption
from hearts_events.engine.review.search import Choice, Estimate, scale_of, weigh
from hearts_events.game.core.play import winning_card
from hearts_events.game.core.points import value_of
from hearts_events.kernel.playouts import SHOOTER, TAKEN, WON_TRICK
from hearts_events.rules.cards import (
    SUIT_MASKS,
    SUIT_NAMES,
    SUITS,
    cards_in,
    mask_of,
    pretty_cards,
    union,
)
from hearts_events.wording import count, listing, sentence

_LEAST_SHARE = 0.25  # Of the effort, for each of several guesses.
_NEGLIGIBLE = 0.1  # In a hand of 26 points.
_MOON_WORTH_A_WORD = 0.1


def advised_options(positions: Sequence[SeatPosition], effort: float) -> list[AdvisedOption]:
    """Best first. The positions give the same seat the same choices."""
    position, share = positions[0], max(_LEAST_SHARE, 1 / len(positions))
    guesses = [_by_choice(each, weigh(each, effort * share)) for each in positions]
    weighed = {cards: [guess[cards] for guess in guesses] for cards in guesses[0]}
    best, *_ = ranked = sorted(weighed, key=lambda cards: _pooled(cards, weighed[cards]).cost)
    options = []
    for cards in ranked:
        own, leader = _pooled(cards, weighed[cards]), _pooled(best, weighed[best])
        if cards == best:
            why = _prospects(position, own)
        elif all(guess[cards] is guess[best] for guess in guesses):
            why = f"It comes to the same as {named(best)}."
        elif own.cost - leader.cost <= _margin(position, weighed[cards], weighed[best]):
            why = f"It is too close to {named(best)} to tell them apart."
        else:
            why = reason(positions, *_on_the_same_deals(cards, best, weighed)).text
        options.append(
            AdvisedOption(
                cards=[cards_in(card)[0] for card in cards],
                points=round(own.points, 2) + 0.0,
                cost=round(own.cost - leader.cost, 2),
                win=own.win and round(own.win, 3),
                moon=round(fmean(moon_chance(position, each) for each in weighed[cards]), 2),
                reason=" ".join([*map(sentence, _certainties(position, cards)), why]),
            )
        )
    return options


def _by_choice(position: SeatPosition, estimates: Sequence[Estimate]) -> dict[Choice, Estimate]:
    """Equivalent cards share an estimate."""
    if position.offsets:
        return {each.cards: each for each in estimates}
    runs = {run[0]: run for run in alike_cards(position)}
    return {(card,): each for each in estimates for card in runs[each.cards[0]]}


def _pooled(cards: Choice, found: Sequence[Estimate], deals: int | None = None) -> Estimate:
    """Each guess gives as many deals as any other, so that it counts as much."""
    deals = deals or min(each.outcomes.shape[1] for each in found)
    outcomes = np.concatenate([each.outcomes[:, :deals] for each in found], axis=1)
    cost, points = fmean(each.cost for each in found), fmean(each.points for each in found)
    win = None if found[0].win is None else fmean(each.win or 0 for each in found)
    return Estimate(cards, cost, points, win, found[0].margin, outcomes)


def _on_the_same_deals(
    cards: Choice, best: Choice, weighed: dict[Choice, list[Estimate]]
) -> tuple[Estimate, Estimate]:
    deals = min(each.outcomes.shape[1] for each in weighed[cards] + weighed[best])
    return _pooled(cards, weighed[cards], deals), _pooled(best, weighed[best], deals)


def _margin(position: SeatPosition, own: Sequence[Estimate], best: Sequence[Estimate]) -> float:
    """The gap that sampling alone could make, 95 times in 100."""
    gaps = [one.cost - other.cost for one, other in zip(own, best, strict=True)]
    margin = 1.96 * stdev(gaps) / len(gaps) ** 0.5 if len(gaps) > 1 else own[0].margin
    return max(margin, _NEGLIGIBLE * scale_of(position.rules))


def _certainties(position: SeatPosition, cards: Choice) -> list[str]:
    """What the choice does whatever is guessed, from the seat's own cards and the trick alone."""
    table, state, chosen = position.rules.table, position.table, union(cards)
    does = []
    if state.trick:
        trick = mask_of(card for _, card in state.trick) | chosen
        if (winner := winning_card(table, trick, state.led)) != chosen:
            follows = chosen & state.led
            does.append(f"ducks under {pretty_cards(winner)}" if follows else "loses the trick")
        elif len(state.trick) == table.seats - 1:
            does.append(f"wins the trick, with {count(value_of(table, trick), 'point')} in it")
    if kept := state.held[position.seat] & ~chosen:
        suits = zip(SUITS, SUIT_MASKS, strict=True)
        emptied = [SUIT_NAMES[name] for name, suit in suits if chosen & suit and not kept & suit]
        if emptied:
            does.append(f"gets rid of your last {listing(emptied)}")
    subject = "this pass" if position.offsets else named(cards)
    return [f"{subject} {' and '.join(does)}"] if does else []


def _prospects(position: SeatPosition, best: Estimate) -> str:
    table, outcomes = position.rules.table, best.outcomes
    is_forced = position.choices.bit_count() == len(best.cards)
    said = ["It is your only choice." if is_forced else "It does best in the play-outs."]
    is_open = len(position.table.trick) < table.seats - 1 and not position.offsets
    if is_open and (wins := round(100 * outcomes[WON_TRICK].mean())):
        said.append(f"It wins this trick about {count(wins, 'time')} in 100.")
    if (moon := moon_chance(position, best)) >= _MOON_WORTH_A_WORD:
        said.append(f"You shoot the moon about {round(100 * moon)} times in 100.")
    elif len(hauls := outcomes[TAKEN][outcomes[SHOOTER] < 0]):
        points = fmean(value_of(table, cards) for cards in hauls.tolist())
        who = "you end" if table.sides == table.seats else "your side ends"
        said.append(f"If nobody shoots, {who} the hand with about {points:.1f} points.")
    return " ".join(said)
