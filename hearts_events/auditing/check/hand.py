"""Every check on the play of one hand, and the cards that each seat took."""

from collections.abc import Iterable, Iterator

from hearts_events.auditing.check.claims import check_claim
from hearts_events.auditing.check.plays import check_card, check_turn, check_winner
from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.findings import Finding, Note
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.hindsight import Knowledge
from hearts_events.auditing.play import Step, as_play_begins
from hearts_events.events.observations import TrickReported
from hearts_events.game.core.dealing import dead_cards
from hearts_events.game.core.points import Haul, may_stop
from hearts_events.game.reducer import HandState, Trick
from hearts_events.game.scoring import haul_of
from hearts_events.rules.cards import UNSEEN, union


def check_plays(inferred: AuditedHand, steps: Iterable[Step]) -> AuditedHand:
    hand, known = inferred.log, inferred.known
    if known.at_play is None:
        return inferred
    state, in_the_play = _check_steps(hand, known, steps)
    haul = None if inferred.has_a_break else _haul(hand, state, known)
    at_the_end = () if inferred.has_a_break else _check_ending(hand, state, known, haul)
    notes = _one_wrong_turn_a_trick([*inferred.notes, *in_the_play, *at_the_end])
    return inferred._replace(notes=notes, tricks=state.tricks, haul=haul)


def _check_steps(
    hand: HandLog, known: Knowledge, steps: Iterable[Step]
) -> tuple[HandState, list[Note]]:
    """The state after the last play that can be trusted, and what the checks say until then."""
    notes: list[Note] = []
    state, trusted = known.at_deal, known.trusted
    for step in steps:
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


def _one_wrong_turn_a_trick(notes: Iterable[Note]) -> tuple[Note, ...]:
    first: dict[object, Note] = {}
    for number, note in enumerate(notes):
        trick = note.trick if isinstance(note, Finding) and note.code == "out-of-turn" else None
        first.setdefault(("trick", trick) if trick else number, note)
    return tuple(first.values())


def _haul(hand: HandLog, state: HandState, known: Knowledge) -> Haul | None:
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

    left = (state.in_play | unplaced) & ~taken
    if table.kitty:
        dead = dead_cards(table, left | taken)
        haul = haul_of(rules, state.tricks, state.ace_exposed, dead)
        left |= dead & ~union(haul.cards)
    return haul if state.tricks and may_stop(table, haul, left) else None


def _check_ending(
    hand: HandLog, state: HandState, known: Knowledge, haul: Haul | None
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
