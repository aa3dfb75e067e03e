"""A game that the kernel has passed as clean, from its first deal to its end."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hearts_events import limits
from hearts_events.auditing.agree import give_verdict
from hearts_events.auditing.correct.corrections import Corrected, apply_corrections
from hearts_events.auditing.cut.clock import read_clock
from hearts_events.auditing.report.report import GameReport
from hearts_events.auditing.report.reporting import game_report, reports_of_run
from hearts_events.auditing.score.ledger import empty_tally
from hearts_events.auditing.screen.runs import Run
from hearts_events.events.game import Game
from hearts_events.game.core.choices import COLUMNS, KINDS
from hearts_events.game.ending import Row
from hearts_events.kernel.checking import CHECK, check_hands, cycle_of, room_for_hands
from hearts_events.kernel.records import Integers, Record, rules_record
from hearts_events.rules.table import NEVER


@dataclass
class PassedGame:
    """`choices` is counted as in `Habits`."""

    game: Game
    tape: Integers
    check: Record
    run: Run
    choices: Integers

    @cached_property
    def corrected(self) -> Corrected:
        return apply_corrections(self.game, self.tape)

    @property
    def official_totals(self) -> Row | None:
        return self.run.official_totals(len(self.run) - 1)

    @property
    def winners(self) -> Row:
        seats = range(self.game.rules.players)
        return tuple(seat for seat in seats if self.check["winners"] >> seat & 1)

    @property
    def report(self) -> GameReport:
        totals = self.official_totals
        return game_report(
            self.corrected,
            (totals if self.run.is_reported else None, totals, totals),
            self.winners,
            verdict="clean",
            hands=list(reports_of_run(self.run, len(self.run))),
            findings=[],
            unchecked=[],
            decisions=[],
            archived=False,
        )


def passed(game: Game, tape: Integers | None, watched: int, sought: int) -> PassedGame | None:
    """Checks the tape of the game's events."""
    rules = game.rules
    # The kernel finds nothing, so only the reader's doubts can keep the game from being clean.
    if tape is None or give_verdict((), (), game.questions, game.start.unread, ()).word != "clean":
        return None
    checks, choices = np.zeros(1, CHECK), np.zeros((KINDS, COLUMNS), np.int64)
    check = checks[0]
    clock = read_clock(apply_corrections(game).record) if rules.minutes else None
    check["expiry"] = NEVER if clock is None or clock.expiry is None else clock.expiry
    check["watched"], check["sought"] = watched, sought
    results, rows = room_for_hands(rules, tape)
    hands = check_hands(rules_record(rules), cycle_of(rules), tape, checks, choices, results, rows)
    if not 0 < hands <= limits.HANDS_IN_A_GAME or check["at"] < len(tape):
        return None
    if clock:
        last_deal = int(results[hands - 1]["seq"])
        may_be_dealt = clock.is_up(last_deal) or clock.shows_time_left(last_deal - 1)
        if not (clock.has_evidence and may_be_dealt):
            return None
    run = Run(rules, empty_tally(rules.players), results[:hands], rows[:hands])
    return PassedGame(game, tape, check, run, choices)
