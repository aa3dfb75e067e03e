"""The one place that gives a verdict, from the findings and from what reading left in doubt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding, Unchecked, Verdict
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.events.game import Game
from hearts_events.events.observations import Unread
from hearts_events.events.questions import Question

# For each thing that may be unread: what is then unchecked, and what the log seems to do.
_UNREAD: dict[Unread, tuple[str, str]] = {
    "deal": ("deal", "show deals"),
    "pass": ("pass", "show passes"),
    "play": ("play", "have more plays"),
    "trick_winner": ("play", "name the winners of tricks"),
    "score": ("score", "give scores"),
    "winner": ("end", "name the winners of games"),
}


def agree(game: AuditedGame, findings_of: Callable[[Game], list[Finding]]) -> AuditedGame:
    """`findings_of` audits a game as another reading of the file has it."""
    read, unread = game.record.game, game.record.start.unread
    rivals = ([found for each in games for found in findings_of(each)] for games in read.rivals)
    findings, unchecked = give_verdict(
        game.findings, game.unchecked, read.questions, unread, rivals
    )
    keys = {found.key for found in findings}
    entries = [_with_only(keys, each) for each in game.entries] if read.rivals else game.entries
    return replace(game, entries=entries, findings=findings, unchecked=unchecked)


def _with_only(standing: set[str], entry: HandResult) -> HandResult:
    """So that no replay, explanation or diagnosis tells of a finding that does not stand."""
    findings = tuple(found for found in entry.findings if found.key in standing)
    return replace(entry, findings=findings) if entry.findings else entry


def give_verdict(
    findings: Sequence[Finding],
    unchecked: Sequence[Unchecked],
    questions: Sequence[Question],
    unread: Iterable[Unread],
    rivals: Iterable[Iterable[Finding]],
) -> Verdict:
    """A finding stands only if every rival reading has it too."""
    for rival in rivals:
        shared = set(map(_gist, rival))
        findings = [found for found in findings if _gist(found) in shared]
    return Verdict(list(findings), [*unchecked, *unread_in(questions, unread)])


def unread_in(questions: Sequence[Question], unread: Iterable[Unread]) -> list[Unchecked]:
    """A stored game has lost its reader's `questions`, and keeps only the kinds left `unread`."""
    asked = {question.about for question in questions}
    kept = [_UNREAD[kind] for kind in unread if kind in _UNREAD and kind not in asked]
    doubts = [
        Unchecked(
            hand=None, what=what, why=f"the log seems to {claim}, which were not read", unread=True
        )
        for what, claim in kept
    ]
    return [*map(_asking, questions), *doubts]


def _gist(finding: Finding) -> tuple[object, ...]:
    """Readings may number the hands differently, so the place in the message is left out."""
    said = finding.message.partition(": ")[2] if finding.hand else finding.message
    return finding.code, finding.line, said


def _asking(question: Question) -> Unchecked:
    return Unchecked(
        hand=None,
        what=_UNREAD[question.about][0] if question.about in _UNREAD else "end",
        why=question.text,
        unread=True,
        line=question.line,
        cell=question.cell,
        choices=list(question.choices),
    )
