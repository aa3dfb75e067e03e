"""Doubting the record before the player.

Where a hand's record shows damage, and undoing one slip makes the hand legal, the slip is the one
finding, and nobody is accused of an illegal card.
"""

from collections.abc import Callable, Iterable

from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import ILLEGAL_CARD_CODES, Finding, Note
from hearts_events.auditing.infer.breaks import duplicate
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.auditing.mend.slips import (
    Slip,
    doublings,
    exchange,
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
    notes = [_with_a_way_out(checked, note, check) for note in checked.notes]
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


def _with_a_way_out(checked: AuditedHand, note: Note, check: CheckCards) -> Note:
    """Two tricks in the wrong order leave no sign, so the revoke stands, and says so."""
    hand, seats = checked.log, checked.log.record.rules.players
    if not (isinstance(note, Finding) and note.code == "revoke" and note.trick):
        return note
    start = (note.trick - 1) * seats
    if start + 2 * seats > len(hand.plays):
        return note
    pairs = zip(
        hand.play_indexes[start : start + seats], hand.play_indexes[start + seats :], strict=False
    )
    edits = [edit for pair in pairs for edit in exchange(hand, *pair)]
    if _faults_of_play(check(undone(hand, edits), checked.due)):
        return note
    return _offering(
        note, f"swapping tricks {note.trick} and {note.trick + 1} would clear it", edits
    )


def _offering(finding: Finding, offer: str, edits: Iterable[Edit]) -> Finding:
    correction = [edit.model_dump(mode="json", exclude_none=True) for edit in edits]
    message = f"{finding.message}; {offer}"
    return finding.model_copy(update={"message": message, "correction": correction})
