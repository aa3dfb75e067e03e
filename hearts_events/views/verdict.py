"""A report in a sentence or two."""

from hearts_events.auditing.findings import NOUNS, Unchecked
from hearts_events.auditing.findings import Finding as Finding
from hearts_events.auditing.report.report import GameReport as GameReport
from hearts_events.rules.model import Rules
from hearts_events.rules.words import in_words, rules_in_words
from hearts_events.wording import by_name, column_names, count, listing, number_ranges

FINDING_TITLES = {code: noun.capitalize() for code, noun in NOUNS.items()}
_ORIGINS = {"log": "from the log", "format": "from the format", "user": "as given"}
_UNCHECKED = {"end": "the end of the game", "play": "the play", "score": "the score"}


def title_of(report: GameReport) -> str:
    return report.title or listing(report.players)


def rules_of(report: GameReport) -> str:
    origin = _ORIGINS.get(report.rules_origin, "assumed")
    return f"{rules_in_words(Rules.parse(report.rules_name))} ({origin})"


def winning_sides(report: GameReport) -> list[str]:
    sides = len(report.teams) or len(report.players)
    return [
        name
        for side, name in enumerate(column_names(report.players, sides))
        if side in report.winners
    ]


def end_is_unknown(report: GameReport) -> bool:
    """A game whose log stops in one of its hands is known not to be over."""
    return any(entry.what == "end" and entry.hand is None for entry in report.unchecked)


def is_under_way(unchecked: list[Unchecked]) -> bool:
    """Whether all that is unchecked is the rest of the hand that the log stops in."""
    return bool(unchecked) and all(entry.what == "end" and entry.hand for entry in unchecked)


def outcome(report: GameReport) -> str:
    """Who won or who leads, and everyone's total."""
    if report.readings_differ:
        return "The file can be read in more than one way, so the result is not settled"
    totals = (report.team_totals or report.totals).official
    hands = count(sum(hand.counted for hand in report.hands), "hand")
    if not report.hands:
        return "No hand has been played"
    if not totals:
        return f"The totals after {hands} are not known"
    names, winners = column_names(report.players, len(totals)), winning_sides(report)
    ranked = sorted(
        zip(names, totals, strict=True), key=lambda each: (each[0] not in winners, each[1])
    )
    best = [name for name, total in ranked if total == ranked[0][1]]
    first = winners or best
    others = ranked[len(first) :]
    ahead = f", ahead of {by_name(*zip(*others, strict=True))}" if others else ""
    if winners:
        return f"{listing(first)} won with {ranked[0][1]} after {hands}{ahead}"
    verb = "leads" if len(first) == 1 and not report.teams else "lead"
    lead = f"{listing(first)} {verb} with {ranked[0][1]} after {hands}{ahead}"
    if end_is_unknown(report):
        return f"{lead}; it is not known whether the game is over"
    return f"{lead}; the game is not over"


def soundness(report: GameReport) -> str:
    """What the audit found, and what it could not look at."""
    ruled = sum(finding.ruled for finding in report.findings)
    if open_findings := len(report.findings) - ruled:
        more = f", and {ruled:,} more ruled on" if ruled else ""
        return (
            f"There {'is' if open_findings == 1 else 'are'} {count(open_findings, 'problem')}{more}"
        )
    if ruled:
        return (
            "The one problem has been ruled on" if ruled == 1 else "Every problem has been ruled on"
        )
    if not report.unchecked:
        return "Every card and score checks out"
    if any(entry.unread for entry in report.unchecked):
        return "Nothing is wrong in what was read, but part of the file is still in question"
    if is_under_way(report.unchecked):
        return f"Everything so far checks out, and hand {len(report.hands)} is not finished"
    if any(hand.computed for hand in report.hands):
        return "Nothing is wrong in what could be checked, but part of the game could not be"
    is_whole = all(entry.what != "score" for entry in report.unchecked) and report.hands
    if is_whole and all(hand.official or hand.teams for hand in report.hands):
        return "Every hand adds up, but there are no cards to confirm the scores"
    return "Nothing is wrong in what could be checked, but no score could be confirmed"


def verdict_sentence(report: GameReport) -> str:
    """While a row is impossible, the result is the repairs' to tell, and not the sheet's."""
    if report.readings_differ and not report.findings:
        return f"{outcome(report)}."
    if report.repair_outlook:
        return f"{soundness(report)}. {report.repair_outlook}"
    return f"{outcome(report)}. {soundness(report)}."


def legal_if(finding: Finding) -> str:
    """The rules that would clear a finding; empty if there are none."""
    return f"Correct if {in_words(finding.legal_if)}" if finding.legal_if else ""


def unchecked_lines(report: GameReport, with_unread: bool = True) -> list[str]:
    """One line for each reason, with the hands that it applies to."""
    hands: dict[tuple[str, str], list[int]] = {}
    for entry in (each for each in report.unchecked if with_unread or not each.unread):
        what = _UNCHECKED.get(entry.what, f"the {entry.what}")
        hands.setdefault((what, entry.why), []).extend([entry.hand] if entry.hand else [])
    return [
        f"{what} in hand{'s' * (len(some) > 1)} {number_ranges(some)}: {why}"
        if some
        else f"{what}: {why}"
        for (what, why), some in hands.items()
    ]
