"""Where the game ended and who won, and whether the log agrees."""

from typing import Any, NamedTuple

from hearts_events.auditing.clock import Clock
from hearts_events.auditing.findings import Finding, Unchecked
from hearts_events.auditing.hand_log import Noted
from hearts_events.auditing.ledger import HandResult, limit_is_assumed
from hearts_events.auditing.record import Record
from hearts_events.auditing.rulings import Rulings
from hearts_events.events.observations import EndReported
from hearts_events.game.core.ending import Standing, limit_met
from hearts_events.game.ending import Row, has_limit, leaders, winners_after
from hearts_events.rules.model import Rules, varied
from hearts_events.wording import count, listing, numbers

_OTHER_ENDINGS = (
    ("ties", "shared"),
    ("ties", "play_on"),
    ("ties", "both_over"),
    ("end_at", "exceed"),
    ("end_at", "reach"),
)


class Ending(NamedTuple):
    """`counted` is how many hands count. `winners` is empty until the game is finished."""

    counted: int
    winners: Row
    findings: list[Finding]
    unchecked: list[Unchecked]


class EndCheck:
    """An ending that is right by official totals, or by the table's own, is no finding."""

    def __init__(
        self, record: Record, entries: list[HandResult], clock: Clock, rulings: Rulings
    ) -> None:
        self._record, self._entries, self._clock, self._rulings = record, entries, clock, rulings
        self._rules = record.rules
        self._findings: list[Finding] = []
        self._unchecked: list[Unchecked] = []
        self._declared = next((entry for entry in entries if entry.log.ends), None)

    def run(self) -> Ending:
        counted, winners = self._decide() if self._entries else (0, ())
        ends = [(entry, noted) for entry in self._entries for noted in entry.log.ends]
        for entry, noted in ends[1:] if self._has("ended-early") else ends:
            if not self._has("wrong-winner"):
                winners = self._check_winner(entry, noted, winners)
        if self._rules.minutes and counted > 1 and not self._unchecked:
            self._check_time_for(self._entries[counted - 1])
        return Ending(counted, winners, self._findings, self._unchecked)

    def _has(self, code: str) -> bool:
        return any(found.code == code for found in self._findings)

    def _check_time_for(self, entry: HandResult) -> None:
        deal = entry.log.start
        if not (self._clock.is_up(deal) or self._clock.shows_time_left(deal - 1)):
            self._leave_unchecked(f"the log does not show time left for hand {entry.log.number}")

    def _decide(self) -> tuple[int, Row]:
        entries, declared, last = self._entries, self._declared, self._entries[-1]
        if not has_limit(self._rules):
            if declared is None:
                return len(entries), ()
            if declared is not last and self._played_on(declared, "the log ended the game"):
                return len(entries), self._as_the_log_ends()
            if declared.official_totals is None:
                return self._give_up("the final totals are not known")
            return declared.log.number, leaders(declared.official_totals)

        over = next((entry for entry in entries if self._winners(entry)), None)
        early = declared if declared and not self._ends_by_either(declared) else None
        if early and over and over.log.number < early.log.number:
            early = None
        if "end" in self._record.game.start.unread and over not in (None, last):
            return self._give_up("nothing in the log shows where one game ends and the next begins")
        if limit_is_assumed(self._record):
            played_on = over is not None and over is not last
            disagrees = played_on or any(entry.doubts_limit for entry in entries)
            if disagrees or (early and not self._gives_a_tie_to_one(early)):
                limit = "target" if self._rules.target else "minutes"
                return self._give_up(
                    f"the log disagrees with the assumed {limit}={getattr(self._rules, limit)}, so "
                    f"every hand counts; give the real limit in the rules, as {limit}=N"
                )
        if over is None and self._rules.minutes and not self._clock.has_evidence:
            return self._give_up("the game is timed, and the log shows nothing of the time")
        if early:
            if early.official_totals is None:
                return self._give_up("the final totals are not known")
            if not self._clock.shows_time_left(early.log.ends[0].at) and not self._limit_met(early):
                return self._give_up("the log does not show whether time had run out")
            if self._ended_early(early):
                return early.log.number, leaders(early.official_totals)
        if over is None:
            if any(entry.official_totals is None for entry in entries[-2:] if not entry.under_way):
                return self._give_up("the totals are not known after each hand")
            return len(entries), ()

        at_table = next((e for e in entries[:-1] if self._winners(e, at_table=True)), None)
        if at_table and over is not last:
            latest = max(over, at_table, key=lambda entry: entry.log.number)
            totals = numbers(over.official_totals or ())
            why = f"the game was over after hand {over.log.number}, at {totals}"
            if latest.log.gaps and latest.log.gaps[-1].at == latest.log.stop - 1:
                self._leave_unchecked("an unreadable line may have begun another game")
            elif self._played_on(latest, why):
                return len(entries), self._as_the_log_ends() or self._winners(last)
        return over.log.number, self._winners(over)

    def _standing(self, entry: HandResult, at_table: bool = False) -> tuple[Standing, Row] | None:
        before = entry.before.table if at_table else entry.before.official
        totals = entry.table_totals if at_table else entry.official_totals
        if totals is None:
            return None
        before = before or Standing(totals, entry.log.number - 1)
        played = before.hands_played - (entry.ruled.void and not at_table)
        time_up = self._clock.is_up_before_next_deal(entry.log)
        return Standing(before.totals, played, time_up), totals

    def _winners(
        self, entry: HandResult, at_table: bool = False, rules: Rules | None = None
    ) -> Row:
        standing = self._standing(entry, at_table)
        return winners_after(rules or self._rules, *standing) if standing else ()

    def _limit_met(self, entry: HandResult) -> bool:
        standing = self._standing(entry)
        return standing is not None and limit_met(self._rules.table, *standing)

    def _ends_by_either(self, entry: HandResult) -> bool:
        return bool(self._winners(entry) or self._winners(entry, at_table=True))

    def _gives_a_tie_to_one(self, entry: HandResult) -> bool:
        """Wrong whatever the limit was."""
        named = entry.log.ends[0].event.winners or ()
        tracks = (entry.official_totals, entry.table_totals)
        tied = all(totals and len(leaders(totals)) > 1 for totals in tracks)
        return tied and len(named) == 1 and self._rules.ties != "shared"

    def _as_the_log_ends(self) -> Row:
        last = self._entries[-1]
        return leaders(last.official_totals) if last.log.ends and last.official_totals else ()

    def _give_up(self, why: str) -> tuple[int, Row]:
        self._leave_unchecked(why)
        return len(self._entries), self._as_the_log_ends()

    def _leave_unchecked(self, why: str) -> None:
        self._unchecked.append(Unchecked(hand=None, what="end", why=why))

    def _report(self, code: str, index: int, hand: int, message: str, **details: Any) -> bool:
        """Gives whether a ruling lets it stand."""
        finding = self._record.finding(code, index, message, hand=hand, **details)
        self._findings.append(finding)
        return self._rulings.lets_stand(finding)

    def _legal_if(self, entry: HandResult, should_end: bool) -> dict[str, str] | None:
        for name, value in _OTHER_ENDINGS:
            rules = varied(self._rules, f"{name}={value}")
            if rules and has_limit(rules) and bool(self._winners(entry, rules=rules)) == should_end:
                return {name: value}
        return None

    def _played_on(self, entry: HandResult, why: str) -> bool:
        more = count(len(self._entries) - entry.log.number, "more hand")
        return self._report(
            "played-past-end",
            entry.log.stop,
            entry.log.number + 1,
            f"{why}, but the log goes on for {more}",
            legal_if=self._legal_if(entry, should_end=False),
        )

    def _ended_early(self, entry: HandResult) -> bool:
        totals, rules = entry.official_totals or (), self._rules
        if len(leaders(totals)) > 1 and (self._limit_met(entry) or limit_is_assumed(self._record)):
            why = f"{self._names(leaders(totals))} are tied for first"
        elif self._limit_met(entry):
            why = "every seat crossed the target in the same hand"
        elif rules.target is not None:
            why = f"nobody has {'passed' if rules.end_at == 'exceed' else 'reached'} {rules.target}"
        else:
            why = (
                f"the game is {count(rules.hands, 'hand')}" if rules.hands else "there is time left"
            )
        return self._report(
            "ended-early",
            entry.log.ends[0].at,
            entry.log.number,
            f"the log ends the game at {numbers(totals)}, but {why}",
            legal_if=self._legal_if(entry, should_end=True),
        )

    def _check_winner(self, entry: HandResult, end: Noted[EndReported], winners: Row) -> Row:
        index, _, event = end
        named = tuple(sorted(set(event.winners or ())))
        totals = entry.official_totals
        if not named or totals is None:
            return winners
        if named in (winners, leaders(totals), leaders(entry.table_totals or totals)):
            return winners
        message = (
            f"the log gives the game to {self._names(named)}, "
            f"but at {numbers(totals)} it belongs to {self._names(leaders(totals))}"
        )
        seat = named[0] if len(named) == 1 else None
        stands = self._report("wrong-winner", index, entry.log.number, message, seat=seat)
        return named if stands and winners else winners

    def _names(self, seats: Row) -> str:
        return listing(map(self._record.name, seats))
