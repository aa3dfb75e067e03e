"""A game as OpenSpiel trajectories, one for each hand."""

from collections.abc import Sequence

from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.steps import moments_of
from hearts_events.errors import FormatError
from hearts_events.events.game import Game
from hearts_events.events.observations import CardsPassed
from hearts_events.reading.known.openspiel.actions import CARD_IDS, HAND_SIZE, PASS_SIZE, SEATS
from hearts_events.rules.cards import UNSEEN, Card, cards_in
from hearts_events.writing.export import Export, dropped


def write(game: Game) -> Export:
    judged = adjudicate(game)
    lines, warnings = [], dropped(judged, "names", "rules", "reported scores")
    for entry in judged.entries:
        log, deal = entry.log, entry.log.deal
        passes = [noted.event for noted in log.passes if noted.event.seat != noted.event.to]
        dealt = [cards_in(held) for held in next(moments_of(judged, entry)).state.held]
        if deal and deal.hands and not deal.after_pass and entry.hand.deal.all_shown:
            dealt = [cards or () for cards in deal.hands]
        try:
            if any(unchecked.what == "pass" for unchecked in entry.unchecked):
                raise ValueError("it needs the pass")
            if any(found.code == "out-of-turn" for found in entry.findings):
                raise ValueError("it has no seats, so it cannot show a play out of turn")
            lines.append(trajectory(dealt, passes, [card for _, card in log.plays]) + "\n")
        except ValueError as error:
            warnings.append(f"hand {log.number} cannot be written as a trajectory: {error}")
    if not lines:
        raise FormatError(warnings[1] if warnings[1:] else "the game has no hand to export")
    return Export("".join(lines), warnings)


def trajectory(
    dealt: Sequence[Sequence[Card]], passes: Sequence[CardsPassed], plays: Sequence[Card]
) -> str:
    """Raises ValueError, with the reason, for a hand that an action list cannot hold."""
    if len(dealt) != SEATS or any(len(cards) != HAND_SIZE for cards in dealt):
        raise ValueError("it needs a known deal of 13 cards to each of four seats")
    by_seat = sorted(passes, key=lambda event: event.seat)
    offsets = {(event.to - event.seat) % SEATS for event in passes}
    if passes and ([event.seat for event in by_seat] != list(range(SEATS)) or len(offsets) > 1):
        raise ValueError("it needs every seat to pass the same way")
    if any(len(event.cards or ()) != PASS_SIZE for event in passes):
        raise ValueError("it needs three known cards in each pass")
    cards = [
        *(card for turn in zip(*dealt, strict=True) for card in turn),
        *(card for event in by_seat for card in event.cards or ()),
        *plays,
    ]
    if UNSEEN in cards:
        raise ValueError("it has no way to write an unseen card")
    return " ".join(map(str, [min(offsets, default=0), *(CARD_IDS[card] for card in cards)]))
