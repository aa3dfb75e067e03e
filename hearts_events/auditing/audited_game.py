"""One game from its events to its findings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from hearts_events.auditing.agree import Verdict, give_verdict
from hearts_events.auditing.correct.corrections import Corrected, apply_corrections
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.clock import Clock, read_clock
from hearts_events.auditing.cut.hand_log import HandLog, split_hands
from hearts_events.auditing.end import Ending, check_end
from hearts_events.auditing.findings import Finding, Unchecked
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.auditing.score.ledger import HandResult, Tally, empty_tally, enter
from hearts_events.auditing.score.rulings import Rulings, by_subject, letting_stand
from hearts_events.events.decisions import Address, Decision, GameArchived
from hearts_events.events.game import Game
from hearts_events.game.ending import Row
from hearts_events.wording import count

_OPEN_HANDS = 2  # New events can change the last hand, and the one before, which looks ahead to it.
_HANDS_BETWEEN_MOVES = 16


@dataclass(frozen=True)
class AuditedGame:
    """All that was worked out about a game.

    `settled` is the tally of the hands that no later observation can change, and `tally` of all.
    """

    corrected: Corrected
    before_play: HandLog
    entries: list[HandResult]
    settled: Tally
    tally: Tally
    ending: Ending
    clock: Clock
    findings: list[Finding]
    unchecked: list[Unchecked]
    stale: set[int]

    @property
    def record(self) -> Record:
        return self.corrected.record

    @property
    def verdict(self) -> str:
        return Verdict(self.findings, self.unchecked).word

    @property
    def counted(self) -> list[HandResult]:
        counted = self.entries[: self.ending.counted]
        return counted[:-1] if counted and counted[-1].under_way else counted

    @property
    def official_totals(self) -> Row | None:
        counted = self.counted
        return counted[-1].official_totals if counted else (0,) * self.record.rules.players

    @property
    def archived(self) -> bool:
        return any(isinstance(each, GameArchived) for each in self.corrected.in_force().values())

    @cached_property
    def hand_numbers(self) -> dict[Address, int]:
        return {self.record.addresses[e.log.start]: e.log.number for e in self.entries}


def adjudicate(game: Game, earlier: AuditedGame | None = None) -> AuditedGame:
    """`earlier` is the audit of a start of this game. It saves work, and changes no result."""
    if earlier and not earlier.record.game.rivals:
        new = game.events[len(earlier.record.game.events) :]
        if not new:
            return earlier
        if not any(isinstance(event, Decision) for event in new):
            corrected = earlier.corrected.extended(game)
            goes_on = _goes_on_from(corrected.record, earlier.record)
            return adjudicate_record(corrected, earlier if goes_on else None)
    return adjudicate_record(apply_corrections(game))


def _goes_on_from(record: Record, earlier: Record) -> bool:
    """A new event can change what follows from a corrected score, even in an earlier hand."""
    if not record.derived and not earlier.derived:
        return True
    return list(record.events[: len(earlier.events)]) == list(earlier.events)


def adjudicate_record(corrected: Corrected, earlier: AuditedGame | None = None) -> AuditedGame:
    record, rulings = corrected.record, by_subject(corrected.in_force())
    clock = read_clock(record, earlier.clock if earlier else None)
    if earlier and len(earlier.entries) > _OPEN_HANDS and earlier.clock.start == clock.start:
        before_play, tally = earlier.before_play, earlier.settled
        entries, first = earlier.entries[:-_OPEN_HANDS], earlier.entries[-_OPEN_HANDS].log
        logs = split_hands(record, first.number, first.start)
        if first.number // _HANDS_BETWEEN_MOVES < logs[-_OPEN_HANDS].number // _HANDS_BETWEEN_MOVES:
            entries = [_moved_to(record, entry) for entry in entries]
    else:
        before_play, *logs = split_hands(record)
        entries, tally = [], empty_tally(record.rules.players)
    settled = tally
    for log, following in zip_longest(logs, logs[1:]):
        tally, entry = enter(tally, log, following, entries, clock, rulings)
        entries.append(entry)
        if log.number == logs[-1].number - _OPEN_HANDS:
            settled = tally
    ending = check_end(entries, tally, clock, rulings)
    findings, stale = _findings(record, before_play, entries, ending, rulings)
    unchecked = [note for entry in entries for note in entry.unchecked] + [*ending.unchecked]
    unchecked += _unchecked_in_the_game(before_play, entries)
    findings, unchecked = give_verdict(
        findings, unchecked, record.game.questions, record.start.unread, _rival_findings(record)
    )
    if record.game.rivals:
        entries = [_with_only(findings, entry) for entry in entries]
    stale |= corrected.stale
    return AuditedGame(
        corrected, before_play, entries, settled, tally, ending, clock, findings, unchecked, stale
    )


def _rival_findings(record: Record) -> Iterator[list[Finding]]:
    """What each other reading of the file finds, under the same rules if it has the same seats."""
    for games in record.game.rivals:
        found = []
        for corrected in map(apply_corrections, games):
            if corrected.record.rules.players == record.rules.players:
                under = replace(corrected.record, rules=record.rules, assumed=record.assumed)
                corrected = corrected._replace(record=under)
            found += adjudicate_record(corrected).findings
        yield found


def _with_only(standing: list[Finding], entry: HandResult) -> HandResult:
    """So that no replay, explanation or diagnosis tells of a finding that does not stand."""
    keys = {found.key for found in standing}
    return entry._replace(findings=tuple(found for found in entry.findings if found.key in keys))


def _moved_to(record: Record, entry: HandResult) -> HandResult:
    """A hand holds the record that it was checked in. Unmoved, each would keep a copy alive."""
    return entry._replace(hand=entry.hand._replace(log=replace(entry.log, record=record)))


def _findings(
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


def _unchecked_in_the_game(before_play: HandLog, entries: list[HandResult]) -> Iterator[Unchecked]:
    if not any(e.log.plays or e.log.scores or any(e.hand.deal.held) for e in entries):
        yield Unchecked(hand=None, what="play", why="the game has no cards or scores")
    yield from _hands_that_may_lack_a_trick(entries)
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


def _hands_that_may_lack_a_trick(entries: list[HandResult]) -> Iterator[Unchecked]:
    """Some programs stop a hand once its points are out. The other hands show if this one does."""
    if not entries:
        return
    rules = entries[0].log.record.rules
    scored = [entry for entry in entries if entry.hand.haul]
    short = [e for e in scored if len(e.hand.tricks) < rules.hand_size and not e.log.claim]
    if not short:
        return
    last_tricks = [e.hand.tricks[-1] for e in scored if len(e.hand.tricks) == rules.hand_size]
    plays_on = any(not trick.cards & rules.table.scoring_cards for trick in last_tricks)
    stands_out = last_tricks and len(short) == 1 and is_a_trick_short(short[0].log)
    for entry in short if plays_on or stands_out else ():
        if entry.log.closed and all(note.what != "play" for note in entry.unchecked):
            tricks = count(len(entry.hand.tricks), "trick")
            why = f"the hand has {tricks}, where others in the log play all {rules.hand_size}"
            yield entry.log.not_checked("play", why)
