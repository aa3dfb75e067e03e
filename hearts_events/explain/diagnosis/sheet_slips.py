"""Slips of a scorekeeper's that run through a whole sheet."""

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.explain.diagnosis.evidence import Cause, Evidence, with_code
from hearts_events.game.passing import SCATTER, pass_offset
from hearts_events.wording import count


def examine_sheet(game: AuditedGame, evidence: Evidence) -> None:
    _pass_column(game, evidence)
    sums = {sum(row) for entry in game.folded if (row := whole_row(entry.reported.points))}
    impossible = with_code(game.findings, "impossible-score")
    if len(sums) == 1 and len(impossible) == len(game.entries) > 1:
        evidence.suspect(Cause("same-wrong-sum", str(sums.pop())), game, impossible)


def _pass_column(game: AuditedGame, evidence: Evidence) -> None:
    """One player's entries follow the cycle, but from another hand than everybody else's."""
    wrong = with_code(game.findings, "wrong-pass-direction")
    seats = {found.seat for found in wrong}
    rules = game.record.rules
    if SCATTER in rules.pass_cycle:
        return
    if len(wrong) < 2 or len(seats) != 1 or (seat := seats.pop()) is None:
        return
    cycle = [pass_offset(direction, rules.players) for direction in rules.pass_cycle]
    for role in ("to", "seat"):
        for shift in range(1, len(cycle)):
            fits = (
                (event.to - event.seat) % rules.players == cycle[(n + shift) % len(cycle)]
                for n, entry in enumerate(game.entries)
                for _, _, event in entry.log.passes
                if getattr(event, role) == seat
            )
            if next(fits, False) and all(fits):
                steps = count(min(shift, len(cycle) - shift), "hand")
                detail = f"{game.record.name(seat)}'s pass column is {steps} out of step"
                evidence.suspect(Cause("pass-column-out-of-step", detail), game, wrong)
                return
