"""Every check on one hand's cards, in the order in which each depends on the last."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hearts_events.auditing.check.claims import check_claim
from hearts_events.auditing.check.plays import check_card, check_turn, check_winner
from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding, Note, Unchecked
from hearts_events.auditing.infer.breaks import first_break, with_seats
from hearts_events.auditing.infer.deal import check_deal
from hearts_events.auditing.infer.hindsight import Knowledge, hindsight, without_hindsight
from hearts_events.auditing.infer.holdings import Holdings, read_deal
from hearts_events.auditing.infer.pass_direction import is_scatter
from hearts_events.auditing.infer.passing import check_pass
from hearts_events.auditing.play import as_play_begins, steps_of
from hearts_events.events.observations import TrickReported
from hearts_events.game.core.points import Taken, is_sun, shooter_of
from hearts_events.game.passing import SCATTER
from hearts_events.game.reducer import Due, HandState, Trick
from hearts_events.game.scoring import haul_of
from hearts_events.rules.cards import BIT, UNSEEN, Mask, pretty, union

# In our own formats a deal or a pass is written all at once, so a short one is a fault.
_WHOLE_EVENTS = (None, "events", "notation")


class CheckedHand(NamedTuple):
    """`haul` is None unless the cards settle the score."""

    log: HandLog
    due: Due
    deal: Holdings
    known: Knowledge
    notes: tuple[Note, ...]
    tricks: tuple[Trick, ...] = ()
    haul: Taken | None = None
    impossible: bool = False
    withheld: tuple[Finding, ...] = ()  # What a slip in the record explains away.

    @property
    def direction(self) -> str:
        return self.due.direction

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


def check_hand(hand: HandLog, due: Due) -> CheckedHand:
    """Checks the hand as it is logged."""
    deal = read_deal(hand)
    as_passed = due._replace(direction=SCATTER) if is_scatter(hand, due.direction) else due
    notes: list[Note]
    if cut := _cut_short(hand):
        return CheckedHand(hand, due, deal, without_hindsight(hand, deal, as_passed), (cut,))
    if bad_deal := check_deal(hand, deal):
        passed, notes = None, [bad_deal]
    else:
        passed, notes = check_pass(hand, deal, due.direction)
    if passed is None:
        notes += [hand.not_checked("play", "the deal or the pass is impossible")] * bool(hand.plays)
        known = without_hindsight(hand, deal, as_passed)
        return CheckedHand(hand, due, deal, known, _once(notes), impossible=True)
    notes += _check_exposures(hand, passed)

    plays = with_seats(hand, passed)
    broke = first_break(hand, plays, passed)
    if broke:
        why = f"from trick {hand.trick_of(broke.trusted)}: {broke.why}"
        notes += [broke.finding] if broke.finding else []
        notes.append(hand.not_checked("play", why if plays else "no cards are logged"))
    known = hindsight(hand, deal, passed, plays, broke.trusted if broke else len(plays), as_passed)
    state, in_the_play = _check_steps(hand, known)
    notes += in_the_play
    haul = None if broke else _haul(hand, state, known)
    if not broke:
        notes += _check_ending(hand, state, known, haul)
    impossible = bool(broke and broke.finding)
    return CheckedHand(hand, due, deal, known, _once(notes), state.tricks, haul, impossible)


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


def _check_steps(hand: HandLog, known: Knowledge) -> tuple[HandState, list[Note]]:
    """The state after the last play that can be trusted, and what the checks say until then."""
    notes: list[Note] = []
    state, trusted = known.at_deal, known.trusted
    for step in steps_of(hand, known):
        _, number, event, before, after = step
        if number is not None:
            if number == trusted:
                break
            if note := check_turn(hand, known, number, before):
                notes.append(note)
            if note := check_card(hand, known, number, before):
                notes.append(note)
        elif type(event) is TrickReported and event.winner < hand.record.rules.players:
            notes += check_winner(hand, step, event.winner)
        state = after
    return as_play_begins(known, state), notes


def _once(notes: Iterable[Note]) -> tuple[Note, ...]:
    """The first reason to leave each thing unchecked, and the first wrong turn of each trick."""
    first: dict[object, Note] = {}
    for number, note in enumerate(notes):
        if isinstance(note, Unchecked):
            first.setdefault(note.what, note)
        else:
            first.setdefault(
                (note.code, note.trick) if note.code == "out-of-turn" else number, note
            )
    return tuple(first.values())


def _check_exposures(hand: HandLog, passed: Holdings) -> Iterator[Finding]:
    for index, _, event in hand.exposures:
        seat, card = event.seat, event.card
        played_by_another = any(
            other == card != UNSEEN and player not in (None, seat) for player, other in hand.plays
        )
        if BIT[card] & ~(passed.held if played_by_another else passed.possible)[seat]:
            message = f"{hand.record.name(seat)} exposed {pretty(card)}, which they did not hold"
            yield hand.finding("card-not-held", index, message, seat=seat, card=card)


def _haul(hand: HandLog, state: HandState, known: Knowledge) -> Taken | None:
    rules, table = hand.record.rules, hand.record.rules.table
    if any(trick.winner is None for trick in state.tricks):
        return None
    if rules.exposed_ace_doubles and hand.gaps and not hand.exposures:
        return None
    haul = haul_of(rules, state.tricks, state.ace_exposed)
    tricks_left = rules.hand_size - len(state.tricks)
    if not tricks_left:
        return haul

    taken = union(haul.cards)
    unplaced = 0 if state.in_play.bit_count() == hand.whole else union(known.maybe)
    if hand.claim:
        if unplaced & ~state.in_play & table.scoring_cards:
            return None
        rest = Trick((), state.in_play & ~taken, hand.claim.event.seat)
        return haul_of(rules, [*state.tricks, *[rest] * tricks_left], state.ace_exposed)

    # A hand may stop once nothing in its remaining tricks could change the score.
    if not state.tricks or (state.in_play | unplaced) & ~taken & table.scoring_cards:
        return None
    if table.kitty:
        dead = table.deck & ~(state.in_play | unplaced | taken)
        haul = haul_of(rules, state.tricks, state.ace_exposed, dead)
        if dead & table.scoring_cards & ~union(haul.cards):
            return None
    shooter = shooter_of(table, haul)
    if shooter is None:
        return None if rules.no_trick_points and not all(haul.tricks) else haul
    return None if is_sun(table, haul, shooter) else haul  # The sun may still be lost.


def _check_ending(
    hand: HandLog, state: HandState, known: Knowledge, haul: Taken | None
) -> Iterator[Note]:
    played = len(hand.plays)
    if hand.claim:
        all_open = not any(known.maybe) and all(card != UNSEEN for _, card in hand.plays)
        if note := check_claim(hand, state._replace(claimer=None), hand.claim, all_open):
            yield note
    if any(claim.plays_before < played for claim in hand.claims):
        yield hand.not_checked("claim", "play went on after the claim, so the cards decide")
    if hand.closed and not hand.claim and played < hand.whole:
        # A hand may stop as its last scoring card is taken. Anywhere else, a trick may be lost.
        if not played:
            yield hand.not_checked("play", "no cards are logged, so the score cannot be confirmed")
        elif not (haul and state.tricks[-1].cards & hand.record.rules.table.scoring_cards):
            yield hand.not_checked("play", f"only {played} of {hand.whole} plays are logged")
    elif haul is None and (hand.closed or hand.claim):
        yield hand.not_checked("score", "it depends on cards that the log does not show")
