"""Audit reports, for people."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from hearts_events.cli.output import say, table, warn
from hearts_events.services.logs.auditing import Batch, Diagnosis
from hearts_events.services.rules import write_settings
from hearts_events.views.questions import Asked, as_typed
from hearts_events.views.score_table import ScoreCell, score_table
from hearts_events.views.verdict import (
    Finding,
    GameReport,
    legal_if,
    outcome,
    rules_of,
    unchecked_lines,
)
from hearts_events.wording import count, numbers

if TYPE_CHECKING:
    from hearts_events.services.adjudicating.disputing import Dispute
    from hearts_events.services.keeping.imported import Imported

GAMES_SHOWN = 20
_QUESTIONS_SHOWN = 20
_GAMES_WITH_TABLES = 3
_HANDS_IN_A_TABLE = 40
_VERDICT_STYLES = {"clean": "bold green", "partial": "bold yellow", "faulty": "bold red"}


def show_finding(finding: Finding, game_id: str, with_key: bool = False) -> None:
    place = f"{game_id[:8]} seq {finding.address}"
    if finding.source and finding.line:
        place = f"{finding.source}:{finding.line}"
    notes = [
        f"{legal_if(finding)}: {write_settings(finding.legal_if)}" if finding.legal_if else "",
        f"follows from {finding.caused_by}" if finding.caused_by else "",
        "`correct --finding` mends it" if with_key and finding.correction else "",
        "ruled" if finding.ruled else "",
        f"key {finding.key}" if with_key else "",
    ]
    tail = "".join(f" [{note}]" for note in notes if note)
    say(f"{place}: {finding.code}: {finding.message}{tail}")


def show_batch(
    batch: Batch,
    *,
    brief: bool = False,
    keys: bool = False,
    unfolded: bool = False,
    untested: bool = False,
) -> None:
    tables = batch.counts["games"] <= _GAMES_WITH_TABLES and not brief
    folded: dict[str, set[str]] = {}
    firsts: list[tuple[str, str]] = []
    diagnoses = batch.diagnoses()
    show_remarks(batch, diagnoses)
    for diagnosis in diagnoses:
        explained = [(game, key) for game, some in diagnosis.findings.items() for key in some]
        firsts += explained[:1]
        for game, key in () if unfolded else explained:
            folded.setdefault(game, set()).add(key)
    # The first of each stays, as a place to start looking.
    for game, key in firsts:
        folded.get(game, set()).discard(key)
    for reading in batch.readings.values() if unfolded else ():
        for each in reading.unused:
            say(f"{reading.source}:{each.line}: not used, {count(each.count, 'time')}: {each.kind}")
    all_explained = 0
    for report in batch.reports:
        hidden_keys = folded.get(report.id, set())
        if not tables and report.findings and len(hidden_keys) == len(report.findings):
            all_explained += 1
        else:
            show_game(report, tables, hidden_keys, keys)
    if all_explained:
        say(f"... and {count(all_explained, 'more faulty game')} explained above; --all lists each")
    if not brief and (hidden := batch.counts["games"] - len(batch.reports)):
        say(f"... and {count(hidden, 'more game')} with no finding")
    if untested:
        show_untested(batch, unfolded)
    show_questions(list(batch.questions.values()))
    if batch.counts["games"]:
        show_summary(batch)
    show_errors(batch)


def show_untested(batch: Batch, unfolded: bool) -> None:
    """Nothing is said of bare score sheets unless all is asked for, as they test no program."""
    untested = batch.coverage.untested()
    if unfolded:
        for situation in untested:
            say(f"untested: {situation.code}: {situation.message}")
    elif untested and batch.coverage.has_cards:
        possible = batch.coverage.possible.bit_count()
        say(
            f"untested: {len(untested)} of the {possible} situations that test a program "
            "never came up; --all lists each"
        )


def show_questions(questions: list[Asked], write: Callable[[str], None] = say) -> None:
    for asked in questions[:_QUESTIONS_SHOWN]:
        games = f" [in {count(asked.games, 'game')}]" if asked.games > 1 else ""
        write(": ".join(filter(None, [asked.place, "unread", asked.why])) + games)
        for choice in asked.choices:
            write(f"  {choice.label}: {as_typed(choice)}")
    if hidden := len(questions[_QUESTIONS_SHOWN:]):
        write(f"... and {count(hidden, 'more question')}; --json lists each")


def show_remarks(batch: Batch, diagnoses: list[Diagnosis]) -> None:
    for diagnosis in diagnoses:
        say(f"diagnosis: {diagnosis.message}", "bold")
        if diagnosis.rules:
            say(f"  If those are the rules, say so with --rules {diagnosis.rules}")
    for hint in batch.hints():
        say(f"hint: {hint.message}")
    for note in batch.notes:
        say(f"note: {note}")


def show_imported(imported: "Imported", store: Path, only_warnings: bool) -> None:
    for warning in imported.warnings:
        warn(f"warning: {warning}")
    counts = imported.counts
    if counts.total() and not only_warnings:
        say(
            f"Stored {count(counts['added'], 'new game')} in {store}; "
            f"{counts['extended']:,} extended, {counts['unchanged']:,} there already."
        )


def show_dispute(dispute: "Dispute") -> None:
    say(dispute.verdict, "bold")
    for line in dispute.explanation:
        say(f"  {line}")
    if any(hand.said for hand in dispute.hands):
        marks = {True: "", False: "differs", None: "cannot tell"}
        rows = [
            [str(h.number), numbers(h.said or ()), numbers(h.cards or ()), marks[h.agrees]]
            for h in dispute.hands
        ]
        say()
        table(["Hand", "The player has", "The cards give", ""], rows, right=[0])


def why_incomplete(batch: Batch) -> list[str]:
    """What `--require-complete` fails for."""
    if not batch.counts["games"]:
        return ["there is no game"]
    left = sorted(batch.unchecked.items())
    unchecked = [f"the {what} is unchecked, in {count(n, 'game')}" for what, n in left]
    return [*batch.incomplete.reasons(), *unchecked]


def show_errors(batch: Batch) -> None:
    for failure in batch.errors:
        warn(f"error: {failure.source}: {failure.message}")


def show_game(report: GameReport, with_table: bool, folded: Collection[str], keys: bool) -> None:
    title = f" ({report.title})" if report.title else ""
    source = f"{report.source}: " if report.source else ""
    heading = f"{source}game {report.id[:8]}{title}: {report.verdict}"
    has_totals = bool((report.team_totals or report.totals).official)
    as_written = "As written, " if report.repair_outlook and has_totals else ""
    say(f"{heading}. {as_written}{outcome(report)}", _VERDICT_STYLES[report.verdict])
    if with_table:
        say(f"  {rules_of(report)} [{report.rules_name}], read as {report.format}")
    for finding in report.findings:
        if finding.key not in folded:
            show_finding(finding, report.id, keys)
    if explained := sum(finding.key in folded for finding in report.findings):
        say(f"  {count(explained, 'finding')} explained above; --all lists each")
    for repair in report.repairs if with_table else ():
        say(f"  repair for hand {repair.hand}: {repair.message}")
    if report.repair_outlook:
        say(f"  {report.repair_outlook}" + ("" if with_table else " `show` lists the repairs."))
    for line in unchecked_lines(report, with_unread=False):  # Those are asked at the end.
        say(f"  unchecked: {line}", "yellow")
    for decision in report.decisions:
        status = "" if decision.status == "active" else f" [{decision.status}]"
        say(
            f"  {decision.by} decided: {decision.summary} ({decision.reason}) "
            f"[seq {decision.seq}]{status}"
        )
    if with_table and report.hands:
        say()
        if report.readings_differ:
            say("One of the readings:")
        _show_scores(report)
        say()


def _show_scores(report: GameReport) -> None:
    scores = score_table(report)
    shown, width = scores.rows[-_HANDS_IN_A_TABLE:], len(scores.headings)
    rows = [["...", *[""] * width, "earlier hands are in --json"]] * (len(shown) < len(scores.rows))
    for hand, cells, _, jumped in shown:
        notes = _differences(cells)
        notes += ["moon"] * (hand.shooter is not None)
        notes += [f"totals jump to {numbers([cell.total for cell in cells])}"] * jumped
        notes += {"ruling": ["ruling"], "reported": ["as reported"]}.get(hand.basis, [])
        notes += ["not counted"] * (not hand.counted)
        rows.append([str(hand.number), *_official(cells), ", ".join(notes)])
    rows.append(["Total", *_official(scores.totals), ", ".join(_differences(scores.totals))])
    table(["Hand", *scores.headings, ""], rows, right=range(width + 1))


def _official(cells: list[ScoreCell]) -> list[str]:
    return [numbers([cell.official]) for cell in cells]


def _differences(cells: list[ScoreCell]) -> list[str]:
    notes = []
    for name in ("reported", "computed"):
        row = [getattr(cell, name) for cell in cells]
        if any(number is not None for number in row):
            whole = [c.official if n is None else n for n, c in zip(row, cells, strict=True)]
            notes.append(f"{name} {numbers(whole)}")
    return notes


def show_summary(batch: Batch) -> None:
    counts = batch.counts
    verdicts = ", ".join(
        f"{games:,} {kind}"
        for kind in ("faulty", "partial", "clean")
        if (games := counts[f"{kind}_games"])
    )
    line = f"{count(counts['games'], 'game')}, {count(counts['hands'], 'hand')}: {verdicts}."
    if batch.findings:
        found = ", ".join(f"{number:,} {code}" for code, number in batch.findings.most_common())
        line += f" Findings: {found}."
    if batch.unchecked:
        left = ", ".join(
            f"{what} in {count(n, 'game')}" for what, n in sorted(batch.unchecked.items())
        )
        line += f" Unchecked: {left}."
    if counts["unread_games"]:
        line += f" Something is unread in {count(counts['unread_games'], 'game')}."
    if counts["decided_games"]:
        line += f" Corrections or rulings in {count(counts['decided_games'], 'game')}."
    if batch.errors:
        line += f" Not read: {count(len(batch.errors), 'file or game', 'files or games')}."
    say(line, "bold")
