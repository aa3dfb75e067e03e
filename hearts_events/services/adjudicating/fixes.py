"""A game's open problems, each with the decisions that would settle it, likeliest first."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from hearts_events.auditing.admission import admit
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import could_score
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.findings import END_CODES, Finding
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.report.report import GameReport, Repair
from hearts_events.errors import HeartsError
from hearts_events.events.decisions import Edit, Event
from hearts_events.events.descriptions import describe
from hearts_events.events.observations import CardPlayed
from hearts_events.game.ending import Row, carried, narrowed
from hearts_events.rules.cards import pretty
from hearts_events.rules.options import write_settings
from hearts_events.rules.words import in_words
from hearts_events.services.adjudicating import deciding
from hearts_events.services.adjudicating.mistyped_rows import guesses, mistyped_row
from hearts_events.views.replay.moments import hand_at, trick_at
from hearts_events.wording import count

Fields = dict[str, Any]  # Those of a decision, with its `kind`, and without `by` and `reason`.

_EDITS_TOLD = 3
_OF_THE_SCORE = ("wrong-score", "impossible-score", "wrong-total", "unreadable")


class Fix(NamedTuple):
    """`label` says what it does. `reason` is offered to whoever decides."""

    label: str
    fields: Fields
    reason: str


class Problem(NamedTuple):
    """Findings that one fix would clear together."""

    findings: list[Finding]
    repairs: list[Repair]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def is_of_the_score(self) -> bool:
        return self.first.code in _OF_THE_SCORE and self.first.hand is not None

    @property
    def is_of_a_hand(self) -> bool:
        return self.first.code not in END_CODES and self.first.hand is not None


def problems(report: GameReport) -> list[Problem]:
    found: list[Problem] = []
    for finding in (each for each in report.findings if not each.ruled):
        own = [each for each in report.repairs if each.hand == finding.hand]
        if found and _goes_with(finding, found[-1]):
            found[-1].findings.append(finding)
            found[-1].repairs.extend(each for each in own if each not in found[-1].repairs)
        else:
            found.append(Problem([finding], own if finding.code in _OF_THE_SCORE else []))
    for problem in found:
        problem.findings.sort(key=lambda each: each.code == "wrong-total")  # It follows the rest.
    return found


def _goes_with(finding: Finding, problem: Problem) -> bool:
    if finding.caused_by in [each.key for each in problem.findings]:
        return True
    hands = [str(problem.first.hand), *(problem.repairs[0].points if problem.repairs else ())]
    is_unreadable = "unreadable" in (finding.code, problem.first.code)
    is_a_sum = finding.code in _OF_THE_SCORE and not is_unreadable
    return is_a_sum and problem.is_of_the_score and str(finding.hand) in hands


def fixes(game: AuditedGame, problem: Problem) -> Iterator[Fix]:
    finding = problem.first
    for repair in problem.repairs:
        yield Fix(repair.message, deciding.repair_decision(game, repair), repair.message)
    if finding.correction:
        edits = deciding.offered_edits(game, finding.key)
        label = "; ".join(_edit_in_words(game, edit) for edit in edits[:_EDITS_TOLD])
        label += f"; and {count(len(more), 'more change')}" if (more := edits[_EDITS_TOLD:]) else ""
        label = label[0].upper() + label[1:]
        yield Fix(label, {"kind": "record_corrected", "edits": edits}, "A slip in the record")
    if finding.hand and problem.is_of_the_score:
        yield from _by_the_numbers(game, finding, finding.hand)
    if finding.code == "unreadable":
        yield from _mended_cells(game, finding)
        struck = {"kind": "record_corrected", "edits": [Edit(op="strike", seq=finding.address)]}
        label = "Leave the line out"
        if finding.hand and not game.entries[finding.hand - 1].ruled.points:
            label += f", so that hand {finding.hand} has no score"
        yield Fix(label, struck, "The line is no part of the game")
    if finding.legal_if and not any(repair.rules for repair in problem.repairs):
        words = in_words(finding.legal_if)
        rules = {"kind": "rules_corrected", "rules": write_settings(finding.legal_if)}
        yield Fix(f"Nothing is wrong if {words}", rules, f"At this table, {words}")


def _edit_in_words(game: AuditedGame, edit: Edit) -> str:
    index = game.record.addresses.index(edit.seq)
    record = game.record.in_hand(hand_at(game, index))
    old, new = game.record.events[index], edit.event
    trick = trick_at(game, edit.seq)
    where = f" in trick {trick}" if trick else ""
    was, now = (event and f"“{describe(event, record.players)}”" for event in (old, new))
    if edit.op == "insert":
        return f"add {now} after {was}{where}"
    if isinstance(old, CardPlayed) and isinstance(new, CardPlayed) and old.seat == new.seat:
        whose = "the" if old.seat is None else f"{record.name(old.seat)}'s"
        return f"change {whose} {pretty(old.card)}{where} to {pretty(new.card)}"
    return f"change {was}{where} to {now}" if new else f"strike out {was}{where}"


def _mended_cells(game: AuditedGame, finding: Finding) -> Iterator[Fix]:
    """Each number for a row's one unreadable cell with which the row is possible."""
    if not finding.hand or not (row := mistyped_row(game, finding)):
        return
    whose = game.record.in_hand(finding.hand).columns(len(row.numbers))[row.column]
    for number in guesses(game, finding.hand, row):
        edit = Edit(op="replace", seq=finding.address, event=row.score_with(number))
        fields = {"kind": "record_corrected", "edits": [edit]}
        with suppress(HeartsError):
            entry = after_deciding(game, fields).entries[finding.hand - 1]
            points = whole_row(entry.reported.points)
            if points and could_score(game.record.rules, points, entry.before):
                label = f"Change {whose}'s “{row.text}” in hand {finding.hand} to {number}"
                yield Fix(label, fields, "The number was mistyped")


def _by_the_numbers(game: AuditedGame, finding: Finding, hand: int) -> Iterator[Fix]:
    entry = game.entries[hand - 1]
    if finding.code == "wrong-score" and entry.score and (row := entry.reported.points):
        fields = deciding.stated_score(game, hand, narrowed(entry.score.points, len(row)))
        yield Fix("Write the score that the cards give", fields, "The cards show it")
    elif finding.code == "wrong-total" and entry.reported.from_totals and entry.score:
        fields = deciding.stated_score(game, hand, entry.score.points, later_totals_stay=True)
        yield Fix("Write the totals that the cards give", fields, "A total was miscopied")
    elif finding.code == "wrong-total" and (totals := _added_again(game, hand)):
        label = "Add the totals up again from this hand on"
        fields = deciding.stated_score(game, hand, None, totals)
        yield Fix(label, fields, "The totals were added up wrongly")


def _added_again(game: AuditedGame, hand: int) -> Row | None:
    """The totals after the hand by its points, if they are known and are not those written."""
    entry = game.entries[hand - 1]
    before, points = entry.before.table, whole_row(entry.reported.points)
    totals = carried(game.record.rules, before.totals, points) if before and points else None
    return None if totals == entry.reported.totals else totals


def after_deciding(game: AuditedGame, fields: Fields) -> AuditedGame:
    """The game as it would be. Nothing is stored, so it need not be in a store."""
    return after_admitting(game, [deciding.make_event(**fields, by="Preview", reason="Preview")])


def after_admitting(game: AuditedGame, events: list[Event]) -> AuditedGame:
    return adjudicate(game.record.game.extended(admit(game, events, datetime.now(UTC))))
