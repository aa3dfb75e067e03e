"""What a check found: verdicts, diagnoses, findings, what was unchecked, and rules that fit."""

import re
from collections.abc import Collection

import streamlit as st

from hearts_events.api.auditing import Batch
from hearts_events.api.files import Document, ReadOptions, unpacked
from hearts_events.api.games import Game, games_and_failures
from hearts_events.api.inferring import infer_from
from hearts_events.api.rules import write_value
from hearts_events.api.source_lines import source_lines
from hearts_events.views.verdict import GameReport, outcome, unchecked_lines
from hearts_events.wording import count

from . import navigation, text

_ROWS_A_PAGE = 10
_ORIGINS = {"log": "from the log", "format": "from the format", "user": "your choice"}


def rules_of(report: GameReport) -> str:
    return f"{report.rules_name} ({_ORIGINS.get(report.rules_origin, 'assumed')})"


def failures(batch: Batch) -> None:
    shown = batch.errors[:20]
    for failure in shown:
        text.problem(f"{failure.source}: {text.without_flags(failure.message)}")
    if any(re.search("--(column|format|rules)", failure.message) for failure in shown):
        st.caption(
            "You can choose a format, choose rules or name a table's columns under "
            "“Change the format or the rules”."
        )


def overview(batch: Batch, explained: Collection[str]) -> None:
    """The notes on the sources that are `explained` further down the page are left out."""
    counts = batch.counts
    verdicts = " ".join(
        f"{text.badge(verdict)} {counts[f'{verdict}_games']:,}&ensp;"
        for verdict in ("faulty", "partial", "clean")
        if counts[f"{verdict}_games"]
    )
    size = f"{count(counts['games'], 'game')}, {count(counts['hands'], 'hand')}"
    st.html(f'<p class="he-overview"><b>{size}</b>&emsp;{verdicts}</p>')
    for diagnosis in batch.diagnoses():
        text.notice(f"Diagnosis: {text.without_flags(diagnosis.message)}", "warn")
    for hint in batch.hints():
        text.notice(f"Hint: {hint.message}")
    if counts["decided_games"]:
        text.notice(f"{count(counts['decided_games'], 'game')} carried corrections or rulings.")
    elsewhere = tuple(f"{source}: " for source in explained)
    for note in [note for note in batch.notes if not note.startswith(elsewhere)][:5]:
        text.notice(text.without_flags(note))


def details(batch: Batch, documents: list[Document], options: ReadOptions) -> None:
    names = [f"Findings ({batch.findings.total():,})", "Games", "Unchecked", "Rules that fit"]
    findings, games, unchecked, rules = st.tabs(names, default=None if batch.findings else "Games")
    with findings:
        _findings(batch, documents, options)
    with games:
        _games(batch, documents, options)
    with unchecked:
        left = [f"{_name(r)}: {line}" for r in batch.reports for line in unchecked_lines(r)]
        text.lines(
            left[:200] or ["Nothing in these games was left unchecked."] * (not batch.unchecked)
        )
    with rules:
        _rules_that_fit(documents, options)


def _name(report: GameReport) -> str:
    return f"{report.source}, {report.title or f'game {report.id[:8]}'}"


def _open(
    page: str, report: GameReport, documents: list[Document], options: ReadOptions, **more: str
) -> None:
    for game in games_and_failures(documents, options):
        if isinstance(game, Game) and (game.id, game.source) == (report.id, report.source):
            navigation.go(page, **navigation.keep_draft(game, unpacked(documents), options), **more)


def _findings(batch: Batch, documents: list[Document], options: ReadOptions) -> None:
    rows = [(report, found) for report in batch.reports for found in report.findings]
    if not rows:
        st.write("No findings.")
        return
    players = sorted({r.players[f.seat] for r, f in rows if f.seat is not None})
    with st.container(horizontal=True):
        code = st.selectbox("Kind", sorted(batch.findings), None, placeholder="Any")
        player = st.selectbox("Player", players, None, placeholder="Any")
    rows = [
        (report, found)
        for report, found in rows
        if code in (None, found.code)
        and (player is None or (found.seat is not None and report.players[found.seat] == player))
    ]
    listed = st.container(gap="xsmall")
    start = text.page_of(len(rows), _ROWS_A_PAGE, "findings")
    rows = rows[start : start + _ROWS_A_PAGE]
    sources = {found.source for _, found in rows}
    lines = {
        each.name: source_lines(each, {f.line for _, f in rows if f.source == each.name and f.line})
        for each in unpacked(documents)
        if each.name in sources
    }
    for number, (report, found) in enumerate(rows):
        with listed, st.container(border=True, horizontal=True, vertical_alignment="center"):
            text.finding(found, lines.get(found.source or "", {}).get(found.line or 0))
            if found.hand and st.button("Show on the table", key=f"finding-{number}"):
                _open("replay", report, documents, options, step=str(found.address))


def _games(batch: Batch, documents: list[Document], options: ReadOptions) -> None:
    listed = st.container(gap="xsmall")
    start = text.page_of(len(batch.reports), _ROWS_A_PAGE, "checked")
    for number, report in enumerate(batch.reports[start : start + _ROWS_A_PAGE]):
        with listed, st.container(border=True, horizontal=True, vertical_alignment="center"):
            facts = [outcome(report), report.format, rules_of(report)]
            text.game(_name(report), report.verdict, "", facts)
            for page in ("replay", "adjudicate"):
                if st.button(page.capitalize(), key=f"{page}-{number}"):
                    _open(page, report, documents, options)
    if more := batch.counts["games"] - len(batch.reports):
        st.caption(f"And {count(more, 'more game')} with no finding.")


def _rules_that_fit(documents: list[Document], options: ReadOptions) -> None:
    if not st.button("Find the rules that fit"):
        return
    with st.spinner("Trying each preset and option", show_time=True):
        inference, _ = infer_from(documents, options._replace(rules=None))
    if inference is None:
        return
    if inference.presets:
        text.notice(f"Presets that fit, best first: {', '.join(inference.presets)}", "good")
    else:
        text.notice(f"No preset fits. The nearest rules are {inference.best}.", "warn")
    if inference.unexplained:
        text.notice(f"Even so, {count(inference.unexplained, 'finding')} would remain.")
    rows = [
        [name, write_value(each.value)[:40], f"line {each.finding.line}: {each.finding.message}"]
        for name, values in inference.ruled_out.items()
        for each in values
    ]
    text.table(["Option", "Cannot be", "Because"], rows)
    text.notice(f"Never tested: {', '.join(inference.untested)}")
