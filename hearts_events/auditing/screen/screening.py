"""The kernel takes over from the fold for as many hands as it can pass, and hands back a tally."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from hearts_events.auditing.check.scores import NO_TOTALS, TotalsBefore
from hearts_events.auditing.cut.clock import Clock
from hearts_events.auditing.cut.hand_log import HandLog, Noted, hands_from
from hearts_events.auditing.cut.logged_scores import Reported
from hearts_events.auditing.findings import Unchecked
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.auditing.infer.passing import CARDS_NOT_SHOWN, NO_PASS_READ
from hearts_events.auditing.score.ledger import HandResult, Tally
from hearts_events.auditing.score.rulings import Ruled
from hearts_events.auditing.screen.runs import Run
from hearts_events.events.observations import EndReported
from hearts_events.game.core.choices import COLUMNS, KINDS
from hearts_events.game.core.situations import IN_A_GAMES_MOON, IN_THE_TOTALS
from hearts_events.game.ending import Row
from hearts_events.game.reducer import Due
from hearts_events.game.scoring import Score, score_hand
from hearts_events.kernel import checking
from hearts_events.kernel.records import Integers, Records, rules_record
from hearts_events.rules.model import Rules
from hearts_events.rules.table import MOONS, NEVER

_WHY_UNCHECKED = {checking.WHOLE_PASS: NO_PASS_READ, checking.PASSED_CARDS: CARDS_NOT_SHOWN}
_NO_COUNTS = np.zeros((KINDS, COLUMNS), np.int64)


class Screen:
    """For one audit of a game with no decision. It is asked about hands in their order.

    It never passes a hand that ends the game, nor the last one. `check_cards` is the fold's, for
    when the cards of a hand that has passed are asked for after all.
    """

    def __init__(
        self, tape: Integers, clock: Clock, check_cards: Callable[[HandLog, Due], AuditedHand]
    ) -> None:
        self.clock, self.check_cards, self._tape = clock, check_cards, tape
        rules = self._rules = clock.record.rules
        self._as_arrays = rules_record(rules), checking.cycle_of(rules)
        self._room = checking.room_for_hands(rules, tape)
        self._checks = np.zeros(1, checking.CHECK)
        check = self._checks[0]
        check["is_a_part"], check["may_lack_passes"] = True, not clock.record.start.logs_passes
        check["expiry"] = NEVER if clock.expiry is None else clock.expiry

    def part_from(self, log: HandLog, tally: Tally) -> "Part | None":
        """None if this hand is for the fold."""
        check = self._checks[0]
        if log.followed and _is_plain(self._rules, tally):
            check["first_seq"], check["hands"] = log.start, tally.played
            check["totals"][: len(tally.known)] = tally.known
            check["at_table"][: len(tally.known)] = tally.table or tally.known
            check["first_opener"] = tally.first_opener or 0
            check["lacks_totals"] = bool(tally.unscored)
            check["lacks_a_row"] = any(column.without_a_row for column in tally.columns)
            check["may_end"] = not (tally.over or tally.unscored)
            check["may_end_at_table"] = not tally.over_at_table and tally.table is not None
            start, (results, rows) = self._checks.tobytes(), self._room
            if hands := self.check(self._checks, _NO_COUNTS, results, rows):
                self._room = results[hands:], rows[hands:]
                end = int(check["seq"]), bool(check["shows_passes"])
                return Part(self._rules, tally, results[:hands], rows[:hands], self, start, *end)
        check["shows_passes"] |= any(noted.event.cards for noted in log.passes)
        return None

    def check(self, checks: Records, counts: Integers, results: Records, rows: Integers) -> int:
        return checking.check_hands(*self._as_arrays, self._tape, checks, counts, results, rows)


def _is_plain(rules: Rules, tally: Tally) -> bool:
    """Whether a clean hand would only add its points. Just after a slip, it may settle more."""
    rows = (tally.columns, tally.known, tally.table or tally.known)
    lacks_a_row = {bool(column.without_a_row) for column in tally.columns}
    return (
        all(len(row) == rules.players for row in rows)
        and all(each.total == each.expected and not each.owed for each in tally.columns)
        and not tally.miscopied
        and (tally.table is not None or bool(tally.unscored))
        and not (rules.exact_totals and len(lacks_a_row) > 1)
        and (tally.first_opener is not None or not rules.table.opening_rotates)
    )


@dataclass
class Part(Run):
    """A run in a game whose other hands the fold has. `stop` is the index of the event after it."""

    screen: Screen
    start: bytes  # The kernel's record as it began.
    stop: int
    shows_passes: bool  # Whether the log has shown the cards of a pass by then.

    def entries(self) -> list["PassedHand"]:
        return [PassedHand(self, number) for number in self.numbers]

    def up_to(self, log: HandLog) -> "Part":
        """Without that hand or any later one."""
        kept = slice(log.number - self.numbers.start)
        stop = min(self.stop, log.start)
        return replace(self, results=self.results[kept], rows=self.rows[kept], stop=stop)

    @property
    def unchecked(self) -> Iterator[Unchecked]:
        each = map(self.unchecked_in, self.numbers, self.each("left_out"), self.each("shooter"))
        return chain.from_iterable(each)

    def unchecked_in(self, number: int, left_out: int, shooter: int) -> Iterator[Unchecked]:
        # Giving the `choices` spares a slow copy of their default.
        if left_out:
            yield Unchecked(hand=number, what="pass", why=_WHY_UNCHECKED[left_out], choices=[])
        if shooter >= 0 and self.before.unscored and self.rules.moon == "safety":
            yield Unchecked(hand=number, what="score", why=NO_TOTALS, choices=[])

    def choices(self, watched: int) -> list[list[int]]:
        """Counted as in `Habits`."""
        counts = np.zeros_like(_NO_COUNTS)
        self._again("watched", watched, counts)
        return list(counts.tolist())

    def situations(self, sought: int) -> int:
        if self.before.table is None:
            sought &= ~(IN_A_GAMES_MOON | IN_THE_TOTALS)
        return int(self._again("sought", sought, _NO_COUNTS)["found"][0]) & sought

    def _again(self, name: str, bits: int, counts: Integers) -> Records:
        """Only now that the run's end is known can the kernel look without seeing too much."""
        checks = np.frombuffer(bytearray(self.start), checking.CHECK)
        checks[name], checks["found"] = bits, 0
        if bits:
            self.screen.check(checks, counts, self.results, self.rows)
        return checks


class PassedHand(HandResult):
    """The entry that the fold would make, worked out as it is asked for.

    Only `hand`, and so `log`, is slow.
    """

    is_passed = True
    findings = ()
    doubts_limit = False
    __setattr__ = object.__setattr__  # A frozen class's own is slow, and no field has a setter.

    def __init__(self, part: Part, number: int) -> None:
        self._part, self._number = part, number

    @property
    def number(self) -> int:
        return self._number

    @property
    def _index(self) -> int:
        return self._number - self._part.before.played - 1

    def _result(self, name: str) -> int:
        return int(self._part.results[name][self._index])

    @cached_property
    def hand(self) -> AuditedHand:
        part = self._part
        log = next(hands_from(part.screen.clock.record, self._number, self._result("seq")))
        return part.screen.check_cards(log, part.tally_after(self._index - 1).due(part.rules))

    @property
    def ends(self) -> list[Noted[EndReported]]:
        return []

    @property
    def under_way(self) -> bool:
        return False

    @property
    def opener(self) -> int:
        return self._result("opener")

    @property
    def computed(self) -> Row:
        return self._part.points[self._index]

    @property
    def reported(self) -> Reported:
        points = self.computed if self._part.is_reported else None
        totals, from_totals = self._part.reported_totals(self._index), self._result("from_totals")
        return Reported(self._result("scored_at"), points, totals, bool(from_totals), (), ())

    @property
    def shooter(self) -> int | None:
        return self._part.shooter(self._index)

    @property
    def score(self) -> Score:
        if self.shooter is None:
            return Score(self.computed)
        haul, choice = self._part.haul(self._index), MOONS[self._result("award")]
        return score_hand(self._part.rules, haul, self.before.official, choice)

    @property
    def ruled(self) -> Ruled:
        return Ruled(self.computed)

    @property
    def before(self) -> TotalsBefore:
        part, index = self._part, self._index
        return TotalsBefore(
            part.standing(index, part.official_totals(index - 1)),
            part.standing(index, part.table_totals(index - 1)),
            part.screen.clock.record.limit_is_assumed,
        )

    @property
    def official_totals(self) -> Row | None:
        return self._part.official_totals(self._index)

    @property
    def table_totals(self) -> Row | None:
        return self._part.table_totals(self._index)

    @property
    def time_up(self) -> bool:
        part, following = self._part, self._index + 1
        stop = part.results["seq"][following] if following < len(part) else part.stop
        return part.screen.clock.is_up(int(stop))

    @property
    def unchecked(self) -> tuple[Unchecked, ...]:
        facts = self._result("left_out"), self._result("shooter")
        return tuple(self._part.unchecked_in(self._number, *facts))
