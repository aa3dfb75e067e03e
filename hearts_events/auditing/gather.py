"""What was found and what was left unchecked, in all the hands and in the game as a whole."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.hand_log import HandLog
from hearts_events.auditing.end import Ending
from hearts_events.auditing.findings import Finding, Unchecked
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.auditing.score.rulings import Rulings, letting_stand
from hearts_events.auditing.screen.stretches import folded, stretches
from hearts_events.game.reducer import finish_trick
from hearts_events.rules.cards import cards_in, union
from hearts_events.rules.model import Rules
from hearts_events.wording import count

if TYPE_CHECKING:
    from hearts_events.auditing.screen.screening import Part


def all_findings(
    record: Record,
    before_play: HandLog,
    entries: list[HandResult],
    ending: Ending,
    rulings: Rulings,
) -> tuple[list[Finding], set[int]]:
    """Every finding in the record's order, and the rulings that found nothing to rule on."""
    of_the_game = [*before_play.unreadable(), *ending.findings]
    findings = [found for entry in entries for found in entry.findings] + of_the_game
    stale = {seq for about in rulings.values() for seq in about}
    if rulings or record.standing_rows:
        ruled = {key for entry in entries for key in entry.ruled.keys}
        ruled |= {found.key for found in of_the_game if letting_stand(rulings, found)}
        stale -= {seq for entry in entries for seq in entry.ruled.rulings}
        stale -= {seq for found in of_the_game for seq in letting_stand(rulings, found)}
        findings = [f.model_copy(update={"ruled": True}) if f.key in ruled else f for f in findings]
    # Only an inserted event, whose address is not its seq, can be out of the order of seqs.
    if all(found.address == found.seq for found in findings):
        return sorted(findings, key=lambda found: found.seq), stale
    place = {address: index for index, address in enumerate(record.addresses)}
    return sorted(findings, key=lambda found: place[found.address]), stale


def all_unchecked(
    before_play: HandLog, entries: list[HandResult], parts: Sequence["Part"], ending: Ending
) -> Iterator[Unchecked]:
    entries = entries[: ending.counted] if ending.by_ruling else entries
    for each in stretches(entries, parts):
        yield from each.unchecked
    yield from ending.unchecked
    entries = folded(entries, parts)
    if not parts and not any(e.log.plays or e.log.scores or any(e.hand.deal.held) for e in entries):
        yield Unchecked(hand=None, what="play", why="the game has no cards or scores")
    yield from _hands_that_may_lack_a_trick(before_play.record.rules, entries, parts)
    if before_play.trick_reports:
        yield Unchecked(hand=None, what="play", why="a trick is awarded before any deal")
    if before_play.ends:
        yield Unchecked(hand=None, what="end", why="the log ends the game before any deal")
    if entries and _stops_in(last := entries[-1]):
        plays = f"{len(last.log.plays)} of its {last.log.whole} plays"
        yield last.log.not_checked("end", f"the log stops in this hand, after {plays}")


def _stops_in(entry: HandResult) -> bool:
    log = entry.log
    return not (log.closed or log.claim or entry.ruled.rulings) and len(log.plays) < log.whole


def _hands_that_may_lack_a_trick(
    rules: Rules, entries: list[HandResult], parts: Sequence["Part"]
) -> Iterator[Unchecked]:
    """Some programs stop a hand once its points are out. The other hands show if this one does."""
    scored = [entry for entry in entries if entry.hand.haul]
    short = [e for e in scored if len(e.hand.tricks) < rules.hand_size and not e.log.claim]
    last_tricks = [e.hand.tricks[-1].cards for e in scored if len(e.hand.tricks) == rules.hand_size]
    last_tricks += (cards for part in parts if short for cards in part.each("last_trick"))
    plays_on = any(not cards & rules.table.scoring_cards for cards in last_tricks)
    stands_out = len(short) == 1 and is_a_trick_short(short[0].log)
    stands_out = stands_out and (bool(last_tricks) or _has_room_for_a_trick(rules, short[0].hand))
    for entry in short if plays_on or stands_out else ():
        if entry.log.closed and all(note.what != "play" for note in entry.unchecked):
            tricks = count(len(entry.hand.tricks), "trick")
            why = f"the hand has {tricks}, where others in the log play all {rules.hand_size}"
            why = why if last_tricks else f"the hand has {tricks}, so one may be lost from the log"
            yield entry.log.not_checked("play", why)


def _has_room_for_a_trick(rules: Rules, hand: AuditedHand) -> bool:
    """Whether the cards left could have made an earlier trick, which its leader won."""
    played = union(trick.cards for trick in hand.tricks)
    left = [cards_in(cards & ~played) for cards in hand.known.given]
    if any(len(cards) != 1 for cards in left):
        return True
    plays = tuple((seat, card) for seat, (card,) in enumerate(left))
    leaders = {trick.winner or 0 for trick in hand.tricks[:-1]}
    return any(finish_trick(rules, plays[seat:] + plays[:seat]).winner == seat for seat in leaders)
