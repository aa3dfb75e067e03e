"""Hints of unfair dealing: a deal that comes twice, or a seat whose cards defy chance."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from operator import countOf
from typing import NamedTuple

from hearts_events.explain.diagnosis.deal_odds import (
    Odds,
    Pack,
    log_chance_of_repeats,
    log_chance_of_total,
    mean_of,
    odds_of_cards,
    odds_of_voids,
)
from hearts_events.explain.diagnosis.deals import Deals, LoggedDeal
from hearts_events.explain.diagnosis.hints import Hint
from hearts_events.rules.cards import DECK, QUEEN_OF_SPADES, Mask, mask_of
from hearts_events.wording import count

FALSE_HINTS = 0.01  # The share of fair runs that may get one. All the tests divide it up.
REPEATED_DEAL = "repeated-deal"
_HIGH_CARDS = mask_of(card for card in DECK if card[0] in "JQKA")


class Feature(NamedTuple):
    """Something that a hand has a number of."""

    dealt: str
    odds: Callable[[Pack], Odds]
    total: Callable[[Pack, Sequence[Mask]], int]


def _cards(dealt: str, cards: Mask) -> Feature:
    return Feature(
        dealt,
        lambda pack: odds_of_cards(pack, cards),
        lambda pack, hands: sum(map(int.bit_count, map(cards.__and__, hands))),
    )


def _voids(pack: Pack, hands: Sequence[Mask]) -> int:
    return sum(countOf(map(suit.__and__, hands), 0) for suit in pack.suits)


FEATURES = {
    "uneven-queen": _cards("the queen of spades", QUEEN_OF_SPADES),
    "uneven-high-cards": _cards("a jack, queen, king or ace", _HIGH_CARDS),
    "uneven-voids": Feature("no card of a suit", odds_of_voids, _voids),
}


@dataclass(slots=True)
class _Meetings:
    """Where a deal first came, and where it first came again."""

    first: LoggedDeal
    in_its_game: LoggedDeal | None = None
    in_another_game: LoggedDeal | None = None
    players_moved: bool = False

    @property
    def repeat(self) -> LoggedDeal | None:
        """A duplicate match gives a deal to several games on purpose, with the players moved."""
        return self.in_its_game or (None if self.players_moved else self.in_another_game)

    def add(self, deal: LoggedDeal) -> None:
        players = self.first.origin.players
        if deal.origin.players != players:
            seats = zip(deal.origin.players, players, strict=False)
            self.players_moved |= any(now != was and now in players for now, was in seats)
        if self._is_a_copy(deal):
            return
        if (deal.origin, deal.line) == (self.first.origin, self.first.line):
            self.in_its_game = self.in_its_game or deal
        else:
            self.in_another_game = self.in_another_game or deal

    def _is_a_copy(self, deal: LoggedDeal) -> bool:
        """Whether it is the same hand, in a file that was given twice or in a copy of it."""
        first = self.first
        is_played_alike = first.taken == deal.taken or not (any(first.taken) and any(deal.taken))
        is_read_again = first.origin.source != deal.origin.source or first.line == deal.line
        return first.hand == deal.hand and is_played_alike and is_read_again


def dealing_hints(deals: Deals) -> Iterator[Hint]:
    packs = deals.packs()
    # For each pack: repeats, and too much or too little of each feature in each seat.
    tests = sum(1 + 2 * len(FEATURES) * pack.seats for pack in packs)
    for pack in packs:
        log_limit = log(FALSE_HINTS / tests)
        times_met = Counter(deals.each_dealt(pack))
        yield from _repeated(deals, pack, times_met, log_limit)
        # A deal counts once, or the rotations of a match would multiply its luck.
        by_seat = [list(filter(None, hands)) for hands in zip(*times_met, strict=True)]
        for code in FEATURES:
            yield from _uneven(code, deals, pack, by_seat, log_limit)


def _repeated(
    deals: Deals, pack: Pack, times_met: Counter[tuple[Mask, ...]], log_limit: float
) -> Iterator[Hint]:
    met_again: dict[tuple[Mask, ...], _Meetings] = {}
    for deal in deals.dealt_from(pack) if times_met.total() > len(times_met) else ():
        if deal.dealt in met_again:
            met_again[deal.dealt].add(deal)
        elif times_met[deal.dealt] > 1:
            met_again[deal.dealt] = _Meetings(deal)
    repeats = [(each.first, each.repeat) for each in met_again.values() if each.repeat]
    if not repeats:
        return
    seats_shown = min(pack.seats - dealt.count(0) for dealt in times_met)
    if log_chance_of_repeats(pack, seats_shown, times_met.total(), len(repeats)) < log_limit:
        first, again = repeats[0]
        others = f" The same goes for {count(len(repeats) - 1, 'other deal')}." * (len(repeats) > 1)
        message = (
            f"The deal of {first} comes again in {again}.{others} The program may "
            "reuse its seed or not shuffle, unless deals are repeated on purpose."
        )
        yield Hint(code=REPEATED_DEAL, message=message, chances=times_met.total())


def _uneven(
    code: str, deals: Deals, pack: Pack, by_seat: list[list[Mask]], log_limit: float
) -> Iterator[Hint]:
    """Only the seat that strays furthest is named, since what it gets the others lack."""
    feature = FEATURES[code]
    odds = feature.odds(pack)
    totals = {seat: feature.total(pack, hands) for seat, hands in enumerate(by_seat) if hands}
    log_chance, seat = min(
        (log_chance_of_total(odds, len(by_seat[seat]), total), seat)
        for seat, total in totals.items()
    )
    if log_chance < log_limit:
        hands = len(by_seat[seat])
        names = {origin.players[seat] for origin, _ in deals.runs if origin.pack == pack}
        who = names.pop() if len(names) == 1 else f"Seat {seat}"
        message = (
            f"{who} was dealt {feature.dealt} {count(totals[seat], 'time')} in "
            f"{count(hands, 'deal')}, where a fair shuffle gives about "
            f"{hands * mean_of(odds):,.0f}. Luck seldom strays so far, so the program may deal "
            "unfairly."
        )
        yield Hint(code=code, message=message, chances=hands)
