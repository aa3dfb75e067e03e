"""A game that the kernel has passed as clean: its report, and what it shows of its program."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearts_events import limits
from hearts_events.auditing.agree import give_verdict
from hearts_events.auditing.correct.corrections import apply_corrections
from hearts_events.auditing.cut.clock import read_clock
from hearts_events.auditing.report.report import GameReport, HandReport
from hearts_events.auditing.report.reporting import game_report, hand_report
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.evidence import Evidence
from hearts_events.explain.diagnosis.play_slips import ACES_LOW
from hearts_events.explain.diagnosis.scoring_slips import (
    ScoredHand,
    could_contradict,
    note_contradictions,
)
from hearts_events.game.core.choices import COLUMNS, KINDS
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul
from hearts_events.kernel.checking import CHECK, RESULT, check_game, cycle_of
from hearts_events.kernel.records import Integers, Record, Records, rules_record
from hearts_events.kernel.tape import tape_of
from hearts_events.rules.table import NEVER


@dataclass
class PassedGame:
    """`game` need not hold more than its first events. `choices` is counted as in `Habits`."""

    game: Game
    check: Record
    hands: Records
    choices: Integers

    @property
    def report(self) -> GameReport:
        seats, last = self.game.rules.players, self.hands[-1]
        totals = tuple(last["totals"][:seats].tolist())
        return game_report(
            apply_corrections(self.game),
            (totals if last["is_reported"] else None, totals, totals),
            tuple(seat for seat in range(seats) if self.check["winners"] >> seat & 1),
            verdict="clean",
            hands=list(self._hand_reports()),
            findings=[],
            unchecked=[],
            decisions=[],
            archived=False,
        )

    def _hand_reports(self) -> Iterator[HandReport]:
        rules, hands = self.game.rules, self.hands
        rows = (hands[name][:, : rules.players].tolist() for name in ("points", "totals"))
        rest = (hands[name].tolist() for name in ("seq", "shooter", "is_reported"))
        for number, hand in enumerate(zip(*rows, *rest, strict=True), start=1):
            points, totals, seq, shooter, is_reported = hand
            yield hand_report(
                rules,
                (points if is_reported else None, points, points),
                totals,
                number=number,
                basis="cards",
                address=seq,
                shooter=None if shooter < 0 else shooter,
            )

    def deals(self) -> bytes:
        """The rows that `Deals` keeps."""
        seats, line = self.game.rules.players, self.game.line_of(0) or 0
        dealt, taken = self.hands["dealt"][:, :seats], self.hands["taken"][:, :seats]
        numbers = np.arange(1, len(dealt) + 1)
        rows = np.column_stack([np.full_like(numbers, line), numbers, dealt, taken])
        return bytes(rows[dealt[:, 0] != 0].tobytes())

    def examine(self, evidence: Evidence) -> None:
        """A clean game raises no suspicion, but can rule out those that other games raise."""
        evidence.add_clean_hands(len(self.hands), self.game.players)
        evidence.hands_with_seats += int(self.check["hands_with_seats"])
        if self.check["aces_are_high"]:
            evidence.contradicted.add(ACES_LOW)
        for is_a_moon in (False, True) if self.hands[0]["is_reported"] else ():
            if could_contradict(is_a_moon, evidence):
                for number in np.flatnonzero((self.hands["shooter"] >= 0) == is_a_moon).tolist():
                    note_contradictions(self.game.rules, self._scored(number), evidence)
                    if not could_contradict(is_a_moon, evidence):
                        break

    def _scored(self, number: int) -> ScoredHand:
        hand, seats = self.hands[number], self.game.rules.players
        points, taken, tricks = (
            tuple(hand[name][:seats].tolist()) for name in ("points", "taken", "tricks")
        )
        before = self.hands[number - 1]["totals"][:seats].tolist() if number else [0] * seats
        return ScoredHand(
            Haul(taken, tricks, bool(hand["ace_exposed"])),
            points,
            points,
            None if hand["shooter"] < 0 else int(hand["shooter"]),
            Standing(tuple(before), number, bool(hand["time_up"])),
            int(hand["earlier_tricks"]),
            int(hand["last_trick"]),
            len(self.hands) == 1,
        )


def passed(game: Game, events: Iterable[Any], watched: int, sought: int) -> PassedGame | None:
    """Checks the game's events after its first. A timed game must hold all of them itself."""
    rules = game.rules
    # The kernel finds nothing, so only the reader's doubts can keep the game from being clean.
    verdict = give_verdict((), (), game.questions, game.start.unread, ()).word
    tape = tape_of(events, rules.players) if verdict == "clean" else None
    if tape is None:
        return None
    checks, choices = np.zeros(1, CHECK), np.zeros((KINDS, COLUMNS), np.int64)
    check = checks[0]
    clock = read_clock(apply_corrections(game).record) if rules.minutes else None
    check["expiry"] = NEVER if clock is None or clock.expiry is None else clock.expiry
    check["watched"], check["sought"] = watched, sought
    results = np.empty(
        min(len(tape) // (rules.players * rules.hand_size), limits.HANDS_IN_A_GAME), RESULT
    )
    words = np.array(tape, np.int64)
    if not check_game(rules_record(rules), cycle_of(rules), words, checks, choices, results):
        return None
    hands = results[: check["hands"]]
    if clock:
        last_deal = int(hands[-1]["seq"])
        may_be_dealt = clock.is_up(last_deal) or clock.shows_time_left(last_deal - 1)
        if not (clock.has_evidence and may_be_dealt):
            return None
    return PassedGame(game, check, hands, choices)
