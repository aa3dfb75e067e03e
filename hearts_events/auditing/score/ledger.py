"""A checked hand is ruled on and added to the totals, which gives the tally for the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from hearts_events.auditing.check import scores
from hearts_events.auditing.check.scores import Scored, TotalsBefore
from hearts_events.auditing.cut.clock import Clock
from hearts_events.auditing.cut.hand_log import HandLog, HandSet, Noted
from hearts_events.auditing.cut.logged_scores import CutHand, Reported, RunningTotal, whole_row
from hearts_events.auditing.findings import Finding, Note, Unchecked
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.lost_plays import is_a_trick_short
from hearts_events.auditing.score.rulings import Ruled, Rulings, rule_on
from hearts_events.events.observations import EndReported
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.passing import pass_due
from hearts_events.game.core.turns import opener_due
from hearts_events.game.ending import Row, added, carried, winners_after
from hearts_events.game.reducer import Due
from hearts_events.game.scoring import Score
from hearts_events.rules.cards import QUEEN_OF_SPADES
from hearts_events.rules.model import Rules


class Tally(NamedTuple):
    """What the hands so far hand on to the next.

    `known` adds up the official scores, which the `unscored` hands lack. `miscopied` says that the
    last totals were copied wrongly. `over` is the first hand that ended the game, or 0.
    `first_opener` is who opened the first deal, where the opening goes round the table.
    """

    columns: tuple[RunningTotal, ...]
    known: Row
    table: Row | None
    unscored: HandSet = 0
    passes: int = 0
    played: int = 0
    miscopied: bool = False
    over: int = 0
    over_at_table: int = 0
    first_opener: int | None = None

    def due(self, rules: Rules) -> Due:
        """What the next hand must do. A hand that is dealt again keeps its pass and its opener."""
        first = self.first_opener
        opener = None if first is None else opener_due(rules.table, first, self.passes)
        return Due(pass_due(rules.pass_cycle, self.passes), opener)

    def before(self, log: HandLog, clock: Clock) -> TotalsBefore:
        time_up = clock.is_up_at_scoring(log)
        return TotalsBefore(
            None if self.unscored else Standing(self.known, self.played, time_up),
            Standing(self.table, log.number - 1, time_up) if self.table else None,
            log.record.limit_is_assumed,
        )


class Outcome(NamedTuple):
    """What the standings need of a hand. `points` is None if it has no score or is void.

    `queen` has a bit for each seat that took Q♠, and is None if the cards are not known.
    """

    number: int
    points: Row | None
    shooter: int | None
    queen: int | None


def queen_in(taken: Row) -> int:
    return sum(1 << seat for seat, cards in enumerate(taken) if cards & QUEEN_OF_SPADES)


@dataclass(frozen=True)
class HandResult:
    """One hand in the ledger. `table` totals are those that the players were going by.

    If the kernel has passed the hand, only `hand` and `log` cost a fold, so loops avoid those two.
    """

    hand: AuditedHand
    reported: Reported
    score: Score | None
    shooter: int | None
    ruled: Ruled
    before: TotalsBefore
    official_totals: Row | None
    table_totals: Row | None
    time_up: bool
    doubts_limit: bool
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]

    is_passed: ClassVar[bool] = False

    @property
    def log(self) -> HandLog:
        return self.hand.log

    @property
    def number(self) -> int:
        return self.log.number

    @property
    def computed(self) -> Row | None:
        return self.score.points if self.score else None

    @cached_property
    def outcome(self) -> Outcome:
        points, haul = None if self.ruled.void else self.ruled.points, self.hand.haul
        return Outcome(self.number, points, self.shooter, queen_in(haul.cards) if haul else None)

    @property
    def ends(self) -> list[Noted[EndReported]]:
        return self.log.ends

    @property
    def opener(self) -> int | None:
        plays = self.hand.known.plays
        return plays[0][0] if plays else None

    @property
    def under_way(self) -> bool:
        """Whether the log stops in this hand, before it has a score."""
        log = self.log
        stopped = not (log.followed or log.final_scores or log.claim or self.hand.impossible)
        return stopped and self.ruled.points is None and len(log.plays) < log.whole

    def standing(self, at_table: bool = False) -> tuple[Standing, Row] | None:
        """The game before this hand and the totals after it, by which its end is judged."""
        before = self.before.table if at_table else self.before.official
        totals = self.table_totals if at_table else self.official_totals
        if totals is None:
            return None
        before = before or Standing(totals, self.log.number - 1)
        played = before.hands_played - (self.ruled.void and not at_table)
        return Standing(before.totals, played, self.time_up), totals

    def winners(self, at_table: bool = False, rules: Rules | None = None) -> Row:
        """Empty unless the game is over after this hand."""
        standing = self.standing(at_table)
        return winners_after(rules or self.log.record.rules, *standing) if standing else ()


def empty_tally(seats: int) -> Tally:
    return Tally((RunningTotal(),) * seats, (0,) * seats, (0,) * seats)


def enter(
    tally: Tally,
    cut: CutHand,
    hand: AuditedHand,
    scored: Scored,
    earlier: Sequence[HandResult],
    clock: Clock,
    rulings: Rulings,
) -> tuple[Tally, HandResult]:
    """It looks back at `earlier` hands only for totals that span them."""
    log, said, columns = cut
    rules, before = log.record.rules, tally.before(log, clock)
    computed = scored.score.points if scored.score else None
    notes = [*log.unreadable(), *said.notes, *hand.notes, *scored.notes]
    notes += [scored.mismatch] if scored.mismatch else []
    spanned, left_over = 0, None
    if said.spans:

        def points_of(number: int) -> Row | None:
            return computed if number == log.number else earlier[number - 1].computed

        # One fault, one finding: a hand's wrong score also spoils any step that covers it.
        wrong = any(isinstance(note, Finding) and note.code == "wrong-score" for note in notes)
        span_notes, spanned, left_over = scores.check_spans(log, said, points_of, wrong)
        notes += span_notes
    findings, unchecked = _sorted_out(notes)

    row = whole_row(said.points)
    standing_row = row if log.number in log.record.standing_rows else None
    ruled = rule_on(rulings, hand, findings, standing_row or computed or row, row)
    if standing_row and not scores.why_not_scorable(rules, standing_row, before):
        settled = (found.key for found in findings if found.code == "wrong-score")
        ruled = ruled._replace(keys=(*ruled.keys, *settled))
    known, unscored = tally.known, tally.unscored
    if ruled.points is None:
        unscored |= 1 << log.number
    else:
        known = added(known, ruled.points) if unscored else carried(rules, known, ruled.points)
    if left_over and not spanned & ~unscored:
        known, unscored = added(known, left_over), unscored & ~spanned
    at_table = row or computed
    by_the_table = carried(rules, tally.table, at_table) if tally.table and at_table else None
    by_cards = scored.score if standing_row in (None, computed) else None
    shooter = by_cards.shooter if by_cards else scores.shooter_by_row(rules, row)
    result = HandResult(
        hand=hand,
        reported=said,
        score=scored.score,
        shooter=shooter,
        ruled=ruled,
        before=before,
        official_totals=None if unscored else known,
        table_totals=_as_written(columns, said) or by_the_table,
        time_up=clock.is_up(log.stop),
        doubts_limit=scored.doubts_limit,
        findings=findings,
        unchecked=unchecked,
    )
    return Tally(
        columns=columns,
        known=known,
        table=result.table_totals,
        unscored=unscored,
        passes=tally.passes + ruled.pass_moves_on,
        played=tally.played + (not ruled.void),
        miscopied=scored.mismatch is not None and scored.mismatch.code == "wrong-total",
        over=tally.over or (log.number if result.winners() else 0),
        over_at_table=tally.over_at_table or (log.number if result.winners(at_table=True) else 0),
        first_opener=_first_opener(tally, hand),
    ), result


def _as_written(columns: tuple[RunningTotal, ...], said: Reported) -> Row | None:
    totals = whole_row(said.totals)
    if totals and any(column.owed for column in columns):
        return added(totals, [column.owed for column in columns])
    return totals


def _first_opener(tally: Tally, hand: AuditedHand) -> int | None:
    """The first opener that the log can be trusted for sets the rotation."""
    rules = hand.log.record.rules
    if not rules.table.opening_rotates or tally.first_opener is not None:
        return tally.first_opener
    if not hand.known.trusted or is_a_trick_short(hand.log):
        return None
    seat, _ = hand.tricks[0].plays[0] if hand.tricks else hand.known.plays[0]
    return None if seat is None else (seat - tally.passes) % rules.players


def _sorted_out(
    notes: Sequence[Note],
) -> tuple[tuple[Finding, ...], tuple[Unchecked, ...]]:
    """One reason is enough for each thing that is left unchecked, and the first is kept."""
    unchecked: dict[str, Unchecked] = {}
    for note in notes:
        if isinstance(note, Unchecked):
            unchecked.setdefault(note.what, note)
    return tuple(note for note in notes if isinstance(note, Finding)), tuple(unchecked.values())
