"""Adjudicate: the three scores, each hand explained, decisions, and the report."""

from functools import partial

import streamlit as st

from hearts_events.api.auditing import Batch
from hearts_events.api.disputing import against_text, explanation_of
from hearts_events.api.files import Document
from hearts_events.api.games import AuditedGame, read_all, read_options
from hearts_events.api.importing import import_sources
from hearts_events.api.report_page import report_page
from hearts_events.api.rules import Rules
from hearts_events.api.store import Store
from hearts_events.errors import HeartsError, RefusedError
from hearts_events.views.verdict import unchecked_lines, verdict_sentence

from .. import navigation, text
from ..check_results import rules_of
from ..decision_forms import decide
from ..rules_editor import edit_rules
from ..scoreboard import score_table, totals_chart

_FINDINGS_A_PAGE = 8
_SAMPLE_SHEET = (
    "Hand  North  East  South  West\n1     4      13    6      3\n2     0      18    5      3"
)


def show() -> None:
    opened = navigation.opened_game()
    if opened is None:
        _start()
        return
    game, report = opened.game, opened.game.report
    text.heading(report.title or ", ".join(report.players), f"Rules: {rules_of(report)}")
    text.notice(
        verdict_sentence(report), {"clean": "good", "faulty": "warn"}.get(report.verdict, "info")
    )
    warnings = st.session_state.pop("import_warnings", [])
    for remark in filter(None, [*warnings, report.repair_outlook, *report.notes]):
        text.notice(text.without_flags(remark))
    with st.container(horizontal=True, vertical_alignment="center"):
        if opened.draft and st.button("Save, to make decisions", type="primary"):
            _save(opened.draft)
        page = partial(report_page, game.record.game, None if opened.draft else Store())
        name = f"adjudication-{report.id[:8]}.html"
        st.download_button("Download the report", page, name, "text/html", on_click="ignore")
        navigation.link("replay", "Replay this game →", **opened.address)
    scores, chart = st.columns([3, 2], gap="medium")
    with scores:
        score_table(report)
    with chart:
        totals_chart(report)
    names = ["Findings", "Each hand explained", "Compare a player's scores", "Decide", "History"]
    findings, hands, compare, decisions, history = st.tabs(names)
    with findings:
        _findings(opened)
    with hands:
        if game.entries:
            number = st.number_input("Hand to explain", 1, len(game.entries), width=160)
            text.lines(explanation_of(game, int(number)))
    with compare:
        _compare(game)
    with decisions:
        if opened.draft:
            st.write("Save the game first, so that decisions have somewhere to be kept.")
        else:
            decide(game)
    with history:
        rows = [[d.seq, d.at or "", d.by, d.summary, d.reason, d.status] for d in report.decisions]
        if rows:
            text.table(["Seq", "When", "By", "Decision", "Reason", "Status"], rows)
        else:
            st.write("No decisions have been made on this game.")


def _start() -> None:
    text.heading("Adjudicate", "Find where the numbers went wrong, decide, and hand over one page.")
    navigation.choose_game("adjudicate")
    sheet = st.text_area("Or type or paste a score sheet", height=200, placeholder=_SAMPLE_SHEET)
    known = st.toggle("I know which rules were played")
    rules = edit_rules(Rules.parse("standard"), "sheet") if known else None
    if st.button("Check the sheet", type="primary"):
        documents, options = (
            [Document("typed sheet", sheet.encode(errors="replace"))],
            read_options(rules),
        )
        games = list(read_all(documents, options))
        if len(games) > 1:
            raise RefusedError(f"the sheet holds {len(games)} games; use Check logs for several")
        navigation.go("adjudicate", **navigation.keep_draft(games[0], documents, options))


def _save(draft: navigation.Draft) -> None:
    """Saves what was checked, and opens this game in its stored form."""
    game, batch = draft.game.record.game, Batch(keep=0)
    own = [each for each in draft.documents if each.name == game.source or game.format == "fit2102"]
    imported = import_sources(Store().path, own, draft.options, batch)
    if batch.errors:
        raise RefusedError(batch.errors[0].message)
    # A game that has grown keeps the id under which it was first stored.
    place = [each.id for each in read_all(own, draft.options)].index(game.id)
    st.session_state["import_warnings"] = imported.warnings
    navigation.go("adjudicate", game=imported.ids[place])


def _findings(opened: navigation.Opened) -> None:
    report = opened.game.report
    listed = st.container(gap="xsmall")
    start = text.page_of(len(report.findings), _FINDINGS_A_PAGE, "findings")
    for found in report.findings[start : start + _FINDINGS_A_PAGE]:
        with listed, st.container(border=True, horizontal=True, vertical_alignment="center"):
            text.finding(found)
            if found.trick:
                navigation.link(
                    "replay", "Show on the table", **opened.address, step=str(found.address)
                )
    if not report.findings:
        st.write("No findings.")
    if report.repairs:
        st.write("**Repairs**, likeliest first. Apply one under Decide.")
        text.lines(f"Hand {repair.hand}: {repair.message}" for repair in report.repairs)
    if report.unchecked:
        st.write("**Not checked**")
        text.lines(unchecked_lines(report)[:50])


def _compare(game: AuditedGame) -> None:
    with st.form("compare", border=False):
        said = st.text_area(
            "The player's score sheet, or their totals after each hand, a line each"
        )
        if not st.form_submit_button("Compare with the cards"):
            return
    try:
        dispute = against_text(game, said)
    except HeartsError as error:
        text.problem(error)
        return
    text.notice(dispute.verdict, "warn" if dispute.explanation else "info")
    text.lines(dispute.explanation)
