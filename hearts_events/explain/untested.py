"""The situations that the rules can reach, and that no game of a run did."""

from dataclasses import dataclass

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.core import situations as core
from hearts_events.game.situations import (
    TOTALS,
    Situation,
    bits_of,
    positions,
    reachable,
    situations_in,
)
from hearts_events.rules.cards import UNSEEN
from hearts_events.rules.model import Rules

_WITHOUT_CARDS = bits_of(TOTALS)


@dataclass
class Coverage:
    """A bit for each situation that the games' rules can reach, and for each that was seen."""

    possible: int = 0
    seen: int = 0

    @property
    def has_cards(self) -> bool:
        """False for bare score sheets."""
        return bool(self.possible & ~_WITHOUT_CARDS)

    def sought(self, rules: Rules) -> int:
        return reachable(rules) & ~self.seen

    def add(self, possible: int, found: int) -> None:
        self.possible |= possible
        self.seen |= found & possible

    def observe(self, game: AuditedGame) -> None:
        rules = game.record.rules
        possible = reachable(rules)
        for part in game.parts:
            self.add(possible, part.situations(possible & ~self.seen))
        for entry in game.folded:
            found = _in_the_score(rules, entry, possible & ~self.seen)
            if entry.log.passes:
                found |= core.of_pass(len(rules.pass_cycle), entry.log.number - 1)
            found |= _in_the_play(rules, entry.hand, possible & ~self.seen)
            self.add(possible if entry.log.plays else possible & _WITHOUT_CARDS, found)

    def untested(self) -> list[Situation]:
        return situations_in(self.possible & ~self.seen)


def _in_the_play(rules: Rules, hand: AuditedHand, sought: int) -> int:
    """A seat's positions count only if all its cards are known."""
    held, found = hand.held, 0
    plays = []
    for seat, card in (play for trick in hand.tricks for play in trick.plays):
        if seat is None or card == UNSEEN:
            break
        plays.append((seat, card))
    for (seat, _), position in zip(plays, positions(rules, held, plays), strict=True):
        if not core.may_yet_arise(rules.table, sought & ~found, position):
            break
        if held[seat].bit_count() == rules.hand_size:
            found |= core.of_position(rules.table, position)
    return found


def _in_the_score(rules: Rules, entry: HandResult, sought: int) -> int:
    """By the totals that the program was going by, even if they were wrong."""
    haul, before = entry.hand.haul, entry.before.table or entry.before.official
    points = whole_row(entry.reported.points) or entry.ruled.points
    found = 0
    if haul and sought & core.IN_A_HAND:
        found |= core.of_hand(rules.table, haul)
    if haul and before and sought & core.IN_A_GAMES_MOON:
        found |= core.of_moon_in_game(rules.table, haul, before)
    if points and before and sought & core.IN_THE_TOTALS:
        found |= core.of_totals(rules.table, before, points)
    return found
