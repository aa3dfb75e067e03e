"""The fold over hands. Each is checked, scored and ruled on, given the totals so far."""

from typing import NamedTuple

from hearts_events.auditing.checks.scores import (
    Scored,
    Standings,
    agrees,
    check_possible,
    compute,
    report_wrong_score,
)
from hearts_events.auditing.clock import Clock
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.hand import CheckedHand, check_hand
from hearts_events.auditing.hand_log import HandLog
from hearts_events.auditing.logged_scores import Reported, Span, read_scores, whole_row
from hearts_events.auditing.record import Record
from hearts_events.auditing.rulings import Ruled, Rulings
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import sole_taker
from hearts_events.game.ending import Row, added, subtracted
from hearts_events.game.passing import pass_direction
from hearts_events.game.possible_scores import (
    can_be_searched,
    is_plain_row,
    is_two_hands,
    moon_rows,
)
from hearts_events.game.scoring import Score
from hearts_events.wording import number_ranges, numbers


class HandResult(NamedTuple):
    """One hand in the ledger. `table` totals are those that the players were going by."""

    hand: CheckedHand
    reported: Reported
    score: Score | None
    ruled: Ruled
    before: Standings
    official_totals: Row | None
    table_totals: Row | None
    doubts_limit: bool = False

    @property
    def log(self) -> HandLog:
        return self.hand.log

    @property
    def shooter(self) -> int | None:
        """By the cards, or on a score sheet by a row that only one seat's moon can give."""
        if self.score:
            return self.score.shooter
        rules, row = self.log.record.rules, whole_row(self.reported.points)
        if row is None or not can_be_searched(rules) or is_plain_row(rules, row):
            return None
        shooters = {sole_taker(rules.table, haul) for haul in moon_rows(rules).get(row, ())}
        return shooters.pop() if len(shooters) == 1 else None

    @property
    def under_way(self) -> bool:
        """Whether the log stops in this hand, before it has a score."""
        log = self.log
        stopped = not (log.followed or log.final_scores or log.claim or self.hand.impossible)
        return stopped and self.ruled.points is None and len(log.plays) < log.whole


def limit_is_assumed(record: Record) -> bool:
    rules = record.rules
    return ("target" in record.assumed and rules.target is not None) or (
        "minutes" in record.assumed and rules.minutes is not None
    )


class Ledger:
    def __init__(self, record: Record, clock: Clock, rulings: Rulings) -> None:
        self._record, self._clock, self._rulings = record, clock, rulings
        self.entries: list[HandResult] = []
        self._known: Row = (0,) * record.rules.players
        self._table: Row | None = self._known
        self._unscored: set[int] = set()
        self._passes = self._played = 0
        self._miscopied: Row | None = None

    def enter_all(self, hands: list[HandLog]) -> list[HandResult]:
        rows = read_scores(hands, self._record.rules.players)
        for number, (log, said) in enumerate(zip(hands, rows, strict=True), start=1):
            following = (hands[number], rows[number]) if number < len(hands) else None
            self._enter(log, said, following)
        return self.entries

    def _enter(
        self, log: HandLog, said: Reported, following: tuple[HandLog, Reported] | None
    ) -> None:
        hand = check_hand(log, pass_direction(self._record.rules, self._passes))
        log.findings += [note for note in hand.notes if isinstance(note, Finding)]
        log.unchecked += [note for note in hand.notes if not isinstance(note, Finding)]
        before = self._standings(log)
        if hand.haul is None:
            scored, self._miscopied = check_possible(hand, said, before), None
        else:
            scored = compute(hand, hand.haul, said.points, before)
            self._compare(hand, said, scored, following)
        computed = scored.score.points if scored.score else None
        recovered = self._check_spans(log, said, computed)

        row = whole_row(said.points)
        ruled = self._rulings.rule_on(hand, computed or row, row)
        if ruled.points is None:
            self._unscored.add(log.number)
        else:
            self._known = added(self._known, ruled.points)
        if recovered and self._unscored.issuperset(recovered[0]):
            self._unscored -= set(recovered[0])
            self._known = added(self._known, recovered[1])
        at_table = row or computed
        carried = added(self._table, at_table) if self._table and at_table else None
        self._table = whole_row(said.totals) or carried
        self._passes += ruled.pass_moves_on
        self._played += not ruled.void
        totals = None if self._unscored else self._known
        self.entries.append(
            HandResult(
                hand, said, scored.score, ruled, before, totals, self._table, scored.doubts_limit
            )
        )

    def _standings(self, log: HandLog) -> Standings:
        time_up = self._clock.is_up_at_scoring(log)
        return Standings(
            None if self._unscored else Standing(self._known, self._played, time_up),
            Standing(self._table, log.number - 1, time_up) if self._table else None,
            limit_is_assumed(self._record),
        )

    def _compare(
        self,
        hand: CheckedHand,
        said: Reported,
        scored: Scored,
        following: tuple[HandLog, Reported] | None,
    ) -> None:
        slip, self._miscopied = self._miscopied, None
        if said.points is None or scored.score is None or hand.haul is None:
            return
        if slip is not None or any(agrees(said.points, row) for row in scored.accepted):
            return
        row = whole_row(said.points)
        if row and said.from_totals and following:
            error = subtracted(row, scored.score.points)
            if _next_step_cancels(error, *following):
                self._miscopied = error
                totals = whole_row(said.totals) or row
                message = (
                    f"the totals are {numbers(totals)}, but the cards, and the totals after the "
                    f"next hand, both give {numbers(subtracted(totals, error))}"
                )
                hand.log.report("wrong-total", said.at, message)
                return
        report_wrong_score(hand, hand.haul, said, scored.score)

    def _check_spans(
        self, log: HandLog, said: Reported, computed: Row | None
    ) -> tuple[list[int], Row] | None:
        """Checks a step that covers several hands, and gives what it leaves for unscored ones."""
        if not said.spans:
            return None

        def points_of(number: int) -> Row | None:
            if number == log.number:
                return computed
            score = self.entries[number - 1].score
            return score.points if score else None

        def left_over(span: Span) -> int:
            return span.points - sum(row[span.seat] for n in span.hands if (row := points_of(n)))

        covered = said.spans[0].hands
        place = f"over hands {number_ranges(n for span in said.spans for n in span.hands)}"
        checkable = [span for span in said.spans if all(map(points_of, span.hands))]
        if errors := [(span, left_over(span)) for span in checkable if left_over(span)]:
            parts = ", ".join(
                f"{self._record.name(span.seat)} by {span.points}, not {span.points - error}"
                for span, error in errors
            )
            if all(found.code != "wrong-score" for found in log.findings):
                log.report("wrong-score", said.at, f"{place} the totals rise for {parts}")
        seats = self._record.rules.players
        if len(said.spans) < seats or any(span.hands != covered for span in said.spans):
            return None
        unscored = [number for number in covered if points_of(number) is None]
        step = tuple(left_over(span) for span in said.spans)
        if len(unscored) == 2 and is_two_hands(self._record.rules, step) is False:
            message = f"{place} the totals rise by {numbers(step)}, which no two hands can give"
            log.report("impossible-score", said.at, message)
        elif len(unscored) > 2:
            log.leave_unchecked("score", f"the rise in the totals {place} was not tested")
        return (unscored, step) if unscored else None


def _next_step_cancels(error: Row, log: HandLog, said: Reported) -> bool:
    """Whether the next hand's step is wrong by just the opposite amount."""
    row = whole_row(said.points)
    if row is None or not said.from_totals:
        return False
    trial = check_hand(log.blank_copy(), "any")
    if trial.haul is None:
        return False
    mended = added(row, error)
    scored = compute(trial, trial.haul, mended, Standings(None, None))
    return mended in scored.accepted
