"""Who held what in one hand. Where no holdings fit the record, that is a finding."""

from collections.abc import Iterator
from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding, Note, Unchecked
from hearts_events.auditing.infer.breaks import first_break, with_seats
from hearts_events.auditing.infer.deal import check_deal
from hearts_events.auditing.infer.hindsight import Knowledge, hindsight, without_hindsight
from hearts_events.auditing.infer.holdings import Holdings, read_deal
from hearts_events.auditing.infer.pass_direction import is_scatter
from hearts_events.auditing.infer.passing import check_pass
from hearts_events.game.core.points import Haul
from hearts_events.game.passing import SCATTER
from hearts_events.game.reducer import Due, Trick
from hearts_events.rules.cards import BIT, UNSEEN, Mask, pretty, union

# In our own formats a deal or a pass is written all at once, so a short one is a fault.
_WHOLE_EVENTS = (None, "events", "notation")


class AuditedHand(NamedTuple):
    """What is known of a hand's cards. `check` adds the tricks, and a haul if they settle it."""

    log: HandLog
    due: Due
    deal: Holdings
    known: Knowledge
    notes: tuple[Note, ...]
    impossible: bool = False
    has_a_break: bool = False
    tricks: tuple[Trick, ...] = ()
    haul: Haul | None = None
    withheld: tuple[Finding, ...] = ()  # What a slip in the record explains away.

    @property
    def kitty(self) -> Mask:
        """The dead cards that a seat took."""
        if self.haul is None or not self.log.record.rules.table.kitty:
            return 0
        in_play = self.known.at_play.in_play if self.known.at_play else 0
        return union(self.haul.cards) & ~in_play

    @property
    def held(self) -> tuple[Mask, ...]:
        """What each seat is proved to have held as play began."""
        state = self.known.at_play
        return tuple(cards & ~state.doubted for cards in state.held) if state else ()


def infer_holdings(hand: HandLog, due: Due) -> AuditedHand:
    deal = read_deal(hand)
    as_passed = due._replace(direction=SCATTER) if is_scatter(hand, due.direction) else due
    notes: list[Note]
    if cut := _cut_short(hand):
        return AuditedHand(hand, due, deal, without_hindsight(hand, deal, as_passed), (cut,))
    if bad_deal := check_deal(hand, deal):
        passed, notes = None, [bad_deal]
    else:
        passed, notes = check_pass(hand, deal, due.direction)
    if passed is None:
        if hand.plays:
            notes.append(hand.not_checked("play", "the deal or the pass is impossible"))
        known = without_hindsight(hand, deal, as_passed)
        return AuditedHand(hand, due, deal, known, tuple(notes), impossible=True)
    notes += _check_exposures(hand, passed)

    plays = with_seats(hand, passed)
    broke = first_break(hand, plays, passed)
    known = hindsight(hand, deal, passed, plays, broke.trusted if broke else len(plays), as_passed)
    if not broke:
        return AuditedHand(hand, due, deal, known, tuple(notes))
    why = f"from trick {hand.trick_of(broke.trusted)}: {broke.why}"
    notes += [broke.finding] if broke.finding else []
    notes.append(hand.not_checked("play", why if plays else "no cards are logged"))
    return AuditedHand(hand, due, deal, known, tuple(notes), bool(broke.finding), has_a_break=True)


def _cut_short(hand: HandLog) -> Unchecked | None:
    """A log that stops in a deal or a pass shows too few cards, through nobody's fault."""
    rules, written_as = hand.record.rules, hand.record.game.start.source_format
    if hand.plays or hand.closed or written_as in _WHOLE_EVENTS:
        return None
    if hand.passes:
        sizes = [len(event.cards) for _, _, event in hand.passes if event.cards is not None]
        is_short = any(size < rules.pass_size for size in sizes)
        return hand.not_checked("pass", "the log stops in the pass") if is_short else None
    if hand.deal is None or hand.deal.hands is None:
        return None
    sizes = [len(cards) for cards in hand.deal.hands if cards is not None]
    is_short = len(hand.deal.hands) < rules.players or min(sizes, default=0) < rules.hand_size
    if sizes and is_short and max(sizes) <= rules.hand_size:
        return hand.not_checked("deal", "the log stops in the deal")
    return None


def _check_exposures(hand: HandLog, passed: Holdings) -> Iterator[Finding]:
    for index, _, event in hand.exposures:
        seat, card = event.seat, event.card
        played_by_another = any(
            other == card != UNSEEN and player not in (None, seat) for player, other in hand.plays
        )
        if BIT[card] & ~(passed.held if played_by_another else passed.possible)[seat]:
            message = f"{hand.record.name(seat)} exposed {pretty(card)}, which they did not hold"
            yield hand.finding("card-not-held", index, message, seat=seat, card=card)
