"""What a seat can tell of the other hands, if it takes their play to be legal."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.play import playable
from hearts_events.game.core.turns import opening_card
from hearts_events.game.seat_view import View
from hearts_events.rules.cards import BIT, CLUBS, Mask, cards_in, mask_of
from hearts_events.rules.table import RuleTable


def ruled_out(table: RuleTable, views: Sequence[View]) -> list[Mask]:
    """The cards that each seat cannot hold. A play that is since shown illegal implies nothing."""
    now = views[-1].table
    plays = now.plays
    lacks = [0] * table.seats
    for number, seat, cards in _implications(table, views):
        later = (card for player, card in plays[number:] if player == seat)
        if cards & ~lacks[seat] and not cards & (mask_of(later) | now.held[seat]):
            lacks[seat] |= cards
    return lacks


def _implications(table: RuleTable, views: Sequence[View]) -> Iterator[tuple[int, int, Mask]]:
    """How many cards had been played before, a seat, and the cards that it did not then hold."""
    for (_, before, _), (event, after, _) in pairwise(views):
        if not isinstance(event, CardPlayed) or after == before:
            continue
        number = len(before.tricks) * table.seats + len(before.trick)
        seat, card = (after.trick or after.tricks[-1].plays)[-1]
        if seat is None:
            continue
        if not number and (club := opening_card(table, table.deck)):
            yield from from_the_opening(table, seat, BIT[card], club)
            if not table.club_holder_leads_any:
                continue
        state = before.led, not before.tricks, before.broken
        yield number, seat, would_forbid(table, BIT[card], *state)


def from_the_opening(
    table: RuleTable, opener: int, card: Mask, club: Mask
) -> Iterator[tuple[int, int, Mask]]:
    is_the_lowest = card & CLUBS and not (table.any_club_opens or table.club_holder_leads_any)
    for seat in range(table.seats):
        if is_the_lowest and table.dead_count:
            yield 0, seat, card - 1
        elif seat != opener:
            yield 0, seat, club


@lru_cache(maxsize=4096)
def would_forbid(table: RuleTable, card: Mask, led: Mask, first: bool, broken: bool) -> Mask:
    """The cards with any of which in hand this one could not have been played."""
    others = cards_in(table.deck)
    return mask_of(
        c for c in others if not card & playable(table, card | BIT[c], led, first, broken)
    )
