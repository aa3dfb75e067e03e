"""Whether a hand was legal, but logged with each trick's cards against the wrong seats."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from hearts_events.auditing.check.scores import agrees
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.explain.diagnosis.evidence import with_code
from hearts_events.game.core.play import openings, playable
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.reducer import Trick, finish_trick
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.cards import BIT, SUIT_OF, SUITS, Card, mask_of, union
from hearts_events.rules.model import Rules

# Legal play puts about four cards in five in each trick's commonest suit; random cards, half.
_COHERENT = 0.62
_MANY_TRICKS = 8


def looks_scrambled(entry: HandResult) -> bool:
    """Many cards at fault, although the tricks would be legal with their cards in other hands."""
    log, rules = entry.log, entry.log.record.rules
    cards = [card for _, card in log.plays]
    if mask_of(cards).bit_count() != log.whole or any(seat is None for seat, _ in log.plays):
        return False
    tricks = [log.plays[at : at + rules.players] for at in range(0, log.whole, rules.players)]
    revokers = [found.seat for found in with_code(entry.findings, "revoke")]
    if revokers or with_code(entry.findings, "wrong-score"):
        # The usual slip: cards are written as they fell, under headings that mean seats.
        by_seat = [[card for _, card in sorted(trick)] for trick in tricks]
        for step in (1, -1):
            reread = _legal_in_order(rules, [row[::step] for row in by_seat])
            if reread and _is_borne_out(entry, reread, len(revokers)):
                return True
    if not (len(revokers) >= 3 and len(set(revokers)) >= 2) and _misplaced(entry) < len(cards) / 4:
        return False
    suits = [Counter(card[1] for _, card in trick) for trick in tricks]
    coherent = sum(max(trick.values()) for trick in suits) / len(cards) >= _COHERENT
    return coherent and _could_follow_suit(rules, suits)


def _legal_in_order(rules: Rules, rows: Sequence[Sequence[Card]]) -> list[Trick] | None:
    """The tricks, if the hand opens rightly and follows suit with each row in the order of play."""
    seats, leader = rules.players, 0
    held, tricks = [0] * seats, []
    for cards in rows:
        plays = tuple((to_the_left(seats, leader, n), card) for n, card in enumerate(cards))
        for seat, card in plays:
            held[seat] |= BIT[card]
        tricks.append(finish_trick(rules, plays))
        leader = tricks[-1].winner or 0
    if not BIT[rows[0][0]] & openings(rules.table, held[0], union(held)):
        return None
    for trick in tricks:
        led = SUIT_OF[trick.plays[0][1]]
        for player, card in trick.plays:
            if not BIT[card] & playable(rules.table, held[player or 0], led, False, True):
                return None
        held = [cards & ~trick.cards for cards in held]
    return tricks


def _is_borne_out(entry: HandResult, reread: list[Trick], revokes: int) -> bool:
    """A wrong reading is often legal by luck, so it must also give the reported score."""
    rules, said = entry.log.record.rules, entry.reported.points
    if said is None:
        return revokes >= 3
    # With no revoke, only a whole row for a hand of many tricks is witness enough.
    if not revokes and (None in said or len(reread) < _MANY_TRICKS):
        return False
    if not with_code(entry.findings, "wrong-score") and revokes < 2:
        return False
    # Nothing shows which seat opened, or which way round the headings go.
    points = score_hand(rules, haul_of(rules, reread)).points
    rows = (points, points[::-1])
    return any(agrees(said, row[at:] + row[:at]) for row in rows for at in range(len(row)))


def _misplaced(entry: HandResult) -> int:
    if not with_code(entry.findings, "card-not-held"):
        return 0
    theirs = list(entry.hand.deal.held)
    for noted in entry.log.passes:
        theirs[noted.event.to] |= mask_of(noted.event.cards or ())
    return sum(not BIT[card] & theirs[seat or 0] for seat, card in entry.log.plays)


def _could_follow_suit(rules: Rules, tricks: Sequence[Counter[str]]) -> bool:
    """Once only n seats follow a suit, no later trick can hold more than n cards of it."""

    @cache
    def fits(number: int, holders: tuple[int, ...]) -> bool:
        if number == len(tricks):
            return True
        counts = [tricks[number][suit] for suit in SUITS]
        return all(count <= most for count, most in zip(counts, holders, strict=True)) and any(
            count and fits(number + 1, (*holders[:led], count, *holders[led + 1 :]))
            for led, count in enumerate(counts)
        )

    return fits(0, (rules.players,) * len(SUITS))
