"""Doubting the record before the player.

Where a hand's record shows damage, and undoing one slip makes the hand legal, the slip is the one
finding, and nobody is accused of an illegal card. Some slips leave no damage. The illegal card is
then reported, as it may be real, with the slip that would explain the log as well.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import ILLEGAL_CARD_CODES, Finding, Note
from hearts_events.auditing.infer.breaks import duplicate
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.auditing.mend.slips import (
    Slip,
    doublings,
    exchange,
    last_losses,
    losses,
    miskeyings,
    swaps,
    undone,
)
from hearts_events.events.decisions import Edit
from hearts_events.game.reducer import Due
from hearts_events.rules.cards import pretty

_NOT_HELD = "card-not-held"
_SIGNS_OF_DAMAGE = ("duplicate-card", _NOT_HELD, "out-of-turn")

CheckCards = Callable[[HandLog, Due], AuditedHand]  # The passes from `infer` to `check`.


def mend_plays(checked: AuditedHand, check: CheckCards) -> AuditedHand:
    hand = checked.log
    if early := _first_play_too_early(hand):
        checked = checked._replace(notes=(early, *checked.notes))
    faults = _faults_of_play(checked)
    one_short = hand.closed and 0 < len(hand.plays) == hand.whole - 1
    one_short &= not (hand.claim or hand.gaps)
    if not (faults or one_short) or checked.known.at_play is None:
        return checked

    number_at = {hand.record.addresses[index]: n for n, index in enumerate(hand.play_indexes)}
    signs = {number_at[f.address]: f.code for f in faults if f.code in _SIGNS_OF_DAMAGE}
    if hand.record.rules.players == 2 and any(found.code == "wrong-opening" for found in faults):
        signs[0] = "wrong-opening"  # With two seats, the only sign that the first two are swapped.
    if signs or one_short:
        not_held = [number for number, code in signs.items() if code == _NOT_HELD]
        for slips in (
            doublings(hand),
            losses(checked),
            swaps(checked, min(signs)) if signs else (),
            miskeyings(checked, not_held),
        ):
            if explained := _explained(checked, faults, slips, check):
                return explained
    if any(found.code in _SIGNS_OF_DAMAGE for found in faults):
        return checked
    first = min(
        (number_at[f.address] for f in faults if f.code in ILLEGAL_CARD_CODES), default=None
    )
    slip = None if first is None else _slip_with_no_sign(checked, first, check)
    notes = [_with_a_way_out(checked, note, slip, check) for note in checked.notes]
    return checked._replace(notes=(*notes, _short_hand(hand)) if one_short else tuple(notes))


def _first_play_too_early(hand: HandLog) -> Finding | None:
    """The first card, logged just before the deal or the last pass."""
    if not hand.plays or (index := hand.play_indexes[0]) + 1 == hand.stop:
        return None
    late = hand.record.events[index + 1]
    if late is not hand.deal and not (hand.passes and hand.passes[-1].at == index + 1):
        return None
    card, what = hand.plays[0][1], "the deal" if late is hand.deal else "the last pass"
    message = f"two lines seem swapped, those of {pretty(card)} and {what}"
    finding = hand.finding("out-of-turn", index, message, card=card)
    edits = exchange(hand, index, index + 1)
    return _offering(finding, f"{what} should come first", edits)


def _faults_of_play(checked: AuditedHand) -> list[Finding]:
    return [note for note in checked.notes if isinstance(note, Finding) and note.trick]


def _explained(
    checked: AuditedHand, faults: list[Finding], slips: Iterable[Slip], check: CheckCards
) -> AuditedHand | None:
    """The hand with one finding for the slip, if one of these explains its faults."""
    hand = checked.log
    tried = [(slip, check(undone(hand, slip.edits), checked.due)) for slip in slips]
    fitting = [(slip, mended) for slip, mended in tried if not _faults_of_play(mended)]
    fitting = fitting or [pair for pair in tried if _leaves_real_faults(*pair, faults)]
    if not fitting:
        return None
    slip, mended = fitting[0]
    finding = _finding_for(checked, faults, slip)
    # Where several slips fit and would score differently, the log does not say which it was.
    is_sure = len(fitting) == 1 or {other.haul for _, other in fitting} == {mended.haul or ()}
    is_sure &= not is_a_trick_short(hand)  # A lost trick can look like a swap.
    if is_sure:
        outcome = "in turn" if _faults_of_play(mended) else "legal"
        finding = _offering(finding, f"every play is {outcome} with {slip.mending}", slip.edits)
    withheld = tuple(found for found in faults if found.key != finding.key)
    if is_sure and slip.kind == "swapped":  # Every card is there, so the hand can be scored.
        notes = (*mended.notes, finding)
        return mended._replace(log=hand, known=checked.known, notes=notes, withheld=withheld)
    others = [note for note in checked.notes if note not in faults]
    unsure = hand.not_checked(
        "play", f"from trick {hand.trick_of(slip.play)}: a play is {slip.kind}"
    )
    notes = (*others, finding, unsure)
    impossible = checked.impossible or bool(faults)
    return checked._replace(
        notes=notes, withheld=withheld, haul=None if faults else checked.haul, impossible=impossible
    )


def _leaves_real_faults(slip: Slip, mended: AuditedHand, faults: list[Finding]) -> bool:
    """Whether a swap explains all but some illegal cards, which the log as it stands shows too."""
    left = {(found.code, found.card) for found in _faults_of_play(mended)}
    illegal = {(found.code, found.card) for found in faults if found.code in ILLEGAL_CARD_CODES}
    return slip.kind == "swapped" and left <= illegal and len(left) + 1 < len(faults)


def _finding_for(checked: AuditedHand, faults: list[Finding], slip: Slip) -> Finding:
    hand = checked.log
    if slip.kind == "swapped":
        (seat, card), (_, next_card) = hand.plays[slip.play : slip.play + 2]
        message = f"two lines seem swapped, those of {pretty(card)} and {pretty(next_card)}"
        return hand.play_finding("out-of-turn", slip.play, message, seat=seat, card=card)
    if slip.kind == "lost":
        return next((found for found in faults if found.code == "out-of-turn"), _short_hand(hand))
    address = hand.record.addresses[hand.play_indexes[slip.play]]
    for found in faults:
        if found.code == "duplicate-card" or (found.code, found.address) == (_NOT_HELD, address):
            return found
    # The miskeyed card put a later one in the wrong hand before it came round a second time.
    again = max(n for n, (_, card) in enumerate(hand.plays) if card == hand.plays[slip.play][1])
    return duplicate(hand, hand.plays, again, checked.held)


def _short_hand(hand: HandLog) -> Finding:
    message = f"the hand has {len(hand.plays)} of its {hand.whole} plays, so one is lost"
    return hand.finding("out-of-turn", hand.play_indexes[-1], message)


def _slip_with_no_sign(checked: AuditedHand, first: int, check: CheckCards) -> Slip | None:
    """One that leaves the turns in order, and would clear the illegal cards from `first` on."""
    slips = chain(swaps(checked, first), last_losses(checked, first))
    return next((slip for slip in slips if _is_legal_with(checked, slip.edits, check)), None)


def _is_legal_with(checked: AuditedHand, edits: Sequence[Edit], check: CheckCards) -> bool:
    return not _faults_of_play(check(undone(checked.log, edits), checked.due))


def _with_a_way_out(checked: AuditedHand, note: Note, slip: Slip | None, check: CheckCards) -> Note:
    if not (isinstance(note, Finding) and note.code in ILLEGAL_CARD_CODES and note.trick):
        return note
    if slip and slip.kind == "swapped":
        offer = f"or else two lines are swapped, as every play is legal with {slip.mending}"
        return _offering(note, offer, slip.edits)
    if slip:  # Other cards may fit as well, so none is offered.
        trick = checked.log.trick_of(slip.play)
        return _offering(note, f"or else the log has lost a card of trick {trick}", ())
    edits = _tricks_exchanged(checked.log, note.trick) if note.code == "revoke" else ()
    if edits and _is_legal_with(checked, edits, check):
        offer = f"swapping tricks {note.trick} and {note.trick + 1} would clear it"
        return _offering(note, offer, edits)
    if note.trick > 1 and _may_be_in_a_lost_trick(checked, note.evidence):
        offer = f"or else the log has lost a trick with {pretty(note.evidence[0])} in it"
        return _offering(note, offer, ())
    return note


def _tricks_exchanged(hand: HandLog, trick: int) -> list[Edit]:
    """With the next, if that is whole."""
    seats = hand.record.rules.players
    both = hand.play_indexes[(trick - 1) * seats : (trick + 1) * seats]
    pairs = zip(both, both[seats:], strict=False) if len(both) == 2 * seats else ()
    return [edit for pair in pairs for edit in exchange(hand, *pair)]


def _may_be_in_a_lost_trick(checked: AuditedHand, evidence: list[str]) -> bool:
    """A hand that stops once its points are out does not show how many tricks were played."""
    hand = checked.log
    stops_early = checked.haul and hand.closed and not hand.claim and len(hand.plays) < hand.whole
    is_one_unplayed = len(evidence) == 1 and all(card != evidence[0] for _, card in hand.plays)
    return bool(stops_early and is_one_unplayed)


def _offering(finding: Finding, offer: str, edits: Iterable[Edit]) -> Finding:
    correction = [edit.model_dump(mode="json", exclude_none=True) for edit in edits]
    message = f"{finding.message}; {offer}"
    return finding.model_copy(update={"message": message, "correction": correction})
