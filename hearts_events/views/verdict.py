"""A report in a sentence or two."""

from hearts_events.auditing.findings import Finding as Finding
from hearts_events.auditing.report import GameReport as GameReport
from hearts_events.auditing.report import Scores as Scores
from hearts_events.rules.options import write_settings
from hearts_events.wording import count, listing, number_ranges, numbers

FINDING_TITLES = {
    "unreadable": "A line cannot be read",
    "bad-deal": "An impossible deal",
    "duplicate-card": "A card played twice",
    "card-not-held": "A card that was not held",
    "bad-pass": "An impossible pass",
    "wrong-pass-direction": "Passed the wrong way",
    "out-of-turn": "Played out of turn",
    "wrong-opening": "The wrong opening",
    "revoke": "A revoke",
    "points-on-first-trick": "Points on the first trick",
    "early-point-lead": "Led too soon",
    "false-claim": "A false claim",
    "wrong-trick-winner": "The wrong trick winner",
    "wrong-score": "A wrong score",
    "impossible-score": "An impossible score",
    "wrong-total": "A wrong total",
    "ended-early": "Ended too soon",
    "played-past-end": "Played past the end",
    "wrong-winner": "The wrong winner",
}


def outcome(report: GameReport) -> str:
    totals, hands = (report.team_totals or report.totals).official, count(len(report.hands), "hand")
    if report.winners and totals:
        names = listing(report.players[seat] for seat in report.winners)
        return f"{names} won after {hands}, at {numbers(totals)}"
    end_unchecked = any(entry.what == "end" for entry in report.unchecked)
    state = "no known winner" if end_unchecked or not totals else "unfinished"
    return f"{state} after {hands}" + (f", at {numbers(totals)}" if totals else "")


def verdict_sentence(report: GameReport) -> str:
    ruled = sum(finding.ruled for finding in report.findings)
    if report.findings:
        found = f"the audit has {count(len(report.findings), 'finding')}"
        found += f" ({ruled} ruled on)" if ruled else ""
    else:
        found = "the audit has no finding"
    if report.unchecked and not any(hand.computed for hand in report.hands):
        found += ", and no score could be confirmed from cards"
    elif report.unchecked:
        found += ", and part of the game could not be checked"
    said = outcome(report)
    return f"{said if report.winners else said.capitalize()}; {found}."


def legal_if(finding: Finding) -> str:
    """The rules that would clear a finding; empty if there are none."""
    return f"legal if {write_settings(finding.legal_if)}" if finding.legal_if else ""


def unchecked_lines(report: GameReport) -> list[str]:
    """One line for each reason, with the hands that it applies to."""
    hands: dict[tuple[str, str], list[int]] = {}
    for entry in report.unchecked:
        hands.setdefault((entry.what, entry.why), []).extend([entry.hand] if entry.hand else [])
    return [
        f"{what} in hand{'s' * (len(some) > 1)} {number_ranges(some)}: {why}"
        if some
        else f"{what}: {why}"
        for (what, why), some in hands.items()
    ]
