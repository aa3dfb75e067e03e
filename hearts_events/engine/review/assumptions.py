"""What the answer to a remembered position took for granted, in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hearts_events.engine.review.clashes import surely_gone
from hearts_events.engine.review.histories import can_have_been_played
from hearts_events.engine.review.memory import Memory, player_at, ways_to_pass
from hearts_events.engine.review.pasts import memorable_cards
from hearts_events.engine.review.position import SeatPosition
from hearts_events.game.chances import has_an_end
from hearts_events.game.core.play import barred_leads
from hearts_events.rules.cards import BIT, HEARTS, cards_in, mask_of, pretty, pretty_cards, union
from hearts_events.wording import count, listing


def assumptions(memory: Memory, positions: Sequence[SeatPosition]) -> Iterator[str]:
    rules, own = memory.rules, mask_of(memory.holding)
    gone = [union(trick.cards for trick in each.table.tricks) for each in positions]
    played = memory.finished * rules.players
    if unnamed := played - surely_gone(memory).bit_count():
        yield (
            f"Of the {played} cards in earlier tricks, {unnamed} had to be made up. The answer is "
            f"the average over {count(len(positions), 'guess', 'guesses')} that fit what you gave."
        )
    ways = dict.fromkeys(each.table.due.direction for each in positions)
    pasts = [replace(memory, to=way) for way in ways] if memory.passed else [memory]
    if not any(map(can_have_been_played, pasts)):
        yield "The earlier tricks could go in too many ways to check that one fits all you gave."
    watched = memorable_cards(rules) | mask_of(memory.passed)
    for card in cards_in(watched & ~own & ~mask_of(memory.trick + memory.gone) if unnamed else 0):
        times = sum(bool(cards & BIT[card]) for cards in gone)
        if times in (0, len(gone)):
            yield f"{pretty(card)} is taken to be {'gone' if times else 'still unplayed'}."
        else:
            yield f"{pretty(card)} is already gone in {times} of the {len(gone)} guesses."
    if memory.taken is None and union(gone) & rules.table.scoring_cards:
        yield "Who took the points so far is guessed. That decides who can still shoot the moon."
    barred = own & barred_leads(rules.table, first_trick=False, broken=False)
    if barred and unnamed and not memory.trick and not mask_of(memory.gone) & HEARTS:
        if not barred & positions[0].choices:
            yield (
                f"Hearts are taken to be unbroken, so you cannot lead {pretty_cards(barred)}. "
                "If they are broken, name a heart that is gone."
            )
        elif all(each.table.broken for each in positions):
            yield "Hearts are taken to be broken."
    if memory.passed and memory.to is None:
        yield f"Your pass is taken to have gone {listing(ways, 'or')}."
    if len(set(positions[0].offsets)) > 1:
        yield "The cards of a pass are in the order of their receivers, going left."
    if memory.trick:
        yield f"The trick was led by {player_at(rules, memory.leader)}."
    if memory.totals is None and has_an_end(rules.table):
        yield "Without the totals, the hand is played for its points, and not for the game."
    had_a_pass = ways_to_pass(rules) and memory.to != "hold" and not memory.asks_the_pass
    but = ", only from what passes are usually like" if had_a_pass else ""
    yield (
        "The cards that you cannot see are dealt in ways that fit what you gave. Nothing is read "
        f"from how the others played{but}."
    )
