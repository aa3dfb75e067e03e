"""Adjudicate: what is wrong and how to settle it, beside the scores; then the report."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from hearts_events.errors import HeartsError, RefusedError
from hearts_events.services.adjudicating.disputing import against_text, explanation_of
from hearts_events.services.exports.report_page import report_page
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.files import Document
from hearts_events.services.logs.games import Game, games_and_failures, read_all, read_options
from hearts_events.services.rules import Rules
from hearts_events.services.table.matches import hidden_from
from hearts_events.views.questions import questions_in
from hearts_events.views.verdict import rules_of, title_of, unchecked_lines, verdict_sentence
from hearts_events.wording import count, day_in_words

from ...shell import kept, navigation
from ...widgets import game_list, questions, rules_editor, text
from ...widgets.paging import paged
from ...widgets.progress_bar import progress_bar
from ...widgets.scoreboard import scores_table, totals_chart
from ..check import inputs as check_inputs
from . import called_hand, deciding, problems
from . import decision_forms as forms

_SAMPLE_SHEET = """\
Hand  North  East  South  West
1     4      13    6      3
2     0      18    5      3"""
_STATUSES = {"withdrawn": "Withdrawn since.", "stale": "It no longer applies."}


def show() -> None:
    with progress_bar("Checking"):
        opened = navigation.opened_game()
        report = opened and opened.report()
    if opened is None or report is None:
        _start()
        return
    game = opened.game
    day = f"{day_in_words(report.played_on)} · " if report.played_on else ""
    text.heading(title_of(report), day + rules_of(report))
    if not opened.draft and hidden_from(game) is not None:
        text.notice("A hand against the computer is under way. Finish it first.")
        navigation.link("play", "Go on playing →", **opened.address)
        return
    recorded = deciding.just_recorded(opened)
    is_open = any(not found.ruled for found in report.findings)
    needs_you = is_open or any(entry.unread for entry in report.unchecked)
    text.notice(
        f"Recorded: {recorded} " * bool(recorded) + verdict_sentence(report),
        "warn" if needs_you else "good" if recorded or report.verdict == "clean" else "info",
    )
    _questions(opened)
    if report.readings_differ:
        return  # There is nothing to decide on until it is known what the file says.
    called_hand.show(opened)
    if is_open:
        settling, scores = st.columns([3, 2], gap="medium")
        more = st.container()
    else:
        scores, settling = st.columns([2, 3], gap="medium")
        more = settling
    with settling:
        problems.show(opened)
        _assumed_target(opened)
    with more:
        _more(opened)
    with scores:
        scores_table(report)
        with st.container(horizontal=True, vertical_alignment="center"):
            page = partial(report_page, game.record.game, None if opened.draft else Store())
            name = f"adjudication-{report.id[:8]}.html"
            kind: Literal["primary", "secondary"] = "secondary" if is_open else "primary"
            st.download_button(
                "Download the report", page, name, "text/html", on_click="ignore", type=kind
            )
            navigation.link("replay", "Replay →", **opened.address)
            if opened.draft and st.button("Save to my games"):
                with progress_bar("Saving"):
                    navigation.go("adjudicate", game=deciding.save(opened.draft))


def _start() -> None:
    text.heading("Adjudicate", "Find where the numbers went wrong, decide, and hand over one page.")
    typed, stored = st.columns(2, gap="large")
    with stored:
        st.write("**Or choose a stored game**")
        game_list.choose("adjudicate", "Adjudicate")
    with typed:
        label = "**Type or paste a score sheet**"
        sheet = kept.kept(st.text_area, label, key="sheet", height=230, placeholder=_SAMPLE_SHEET)
        with st.container(horizontal=True, vertical_alignment="center"):
            pressed = st.button("Check the sheet", type="primary")
            navigation.link("check", "It is in a file →")
        answer = st.container()
        usable = True
        if kept.kept(st.toggle, "Say which rules were played", key="sheet-rules"):
            usable = rules_editor.edit_rules(Rules.parse("standard"), "sheet") is not None
        if pressed and usable:
            try:
                _check(sheet or "")
            except HeartsError as error:
                with answer:
                    text.problem(error)


def _check(sheet: str) -> None:
    if not sheet.strip():
        raise RefusedError("type the players' names on one line, and each hand's scores under them")
    rules = kept.value("sheet-rules") and rules_editor.change("sheet", Rules.parse("standard"))
    documents = [Document("the sheet", sheet.encode(errors="replace"))]
    games = list(read_all(documents, options := read_options(rules or None)))
    if len(games) > 1 and not games[0].rivals:
        raise RefusedError(f"the sheet holds {len(games)} games; paste it into Check logs instead")
    navigation.go("adjudicate", **navigation.keep_draft(games[0], documents, options))


def _questions(opened: navigation.Opened) -> None:
    game = opened.game.record.game
    asked = questions_in(game.source, opened.game.unchecked)
    if draft := opened.draft:
        if trouble := st.session_state.pop("answer-trouble", None):
            text.problem(trouble)
        questions.show(asked, draft.documents, draft.options, partial(_check_again, draft))
    elif asked and (file := opened.source()):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            text.item(text.plain(asked[0].why), "Answer the question, and save the file again.")
            if st.button("Answer it in Check logs"):
                check_inputs.start_again()
                check_inputs.given().add(file)
                navigation.go("check")


def _check_again(draft: navigation.UnsavedGame, answers: questions.Answers) -> None:
    """Opens the game that the file now has at this one's place."""
    old, options = draft.game.record.game, draft.options._replace(answers=answers)
    found = [
        each for each in games_and_failures(draft.documents, options) if each.source == old.source
    ]
    if games := [each for each in found if isinstance(each, Game)]:
        game = max(games, key=lambda each: len(set(each.lines) & set(old.lines)))
        st.query_params.from_dict(navigation.keep_draft(game, draft.documents, options))
    else:
        why = "".join(
            f" {text.plain(each.message)}" for each in found if not isinstance(each, Game)
        )
        st.session_state["answer-trouble"] = f"With that answer the file cannot be read.{why}"


def _assumed_target(opened: navigation.Opened) -> None:
    game, target = opened.game, opened.game.record.rules.target
    is_in_doubt = opened.report().repairs or game.ending.unchecked
    if target and game.record.limit_is_assumed and is_in_doubt:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.item(
                f"Was the game played to {target}?",
                "The record does not say, and who won may depend on it.",
            )
            deciding.button(opened, "target", "Set the target")
        deciding.panel(opened, "target", forms.target, "This is what the game was played to")


def _more(opened: navigation.Opened) -> None:
    parts: dict[str, Callable[[navigation.Opened], None]] = {
        f"Decisions ({len(opened.report().decisions)})": _decisions,
        "What was checked": _checked,
        "Explain a hand": _explained,
        "Compare scores": _compare,
        "Chart": lambda opened: totals_chart(opened.report()),
    }
    for tab, draw in zip(st.tabs(list(parts)), parts.values(), strict=True):
        with tab:
            draw(opened)


def _decisions(opened: navigation.Opened) -> None:
    report = opened.report()
    with paged(report.decisions[::-1], 5, f"decisions-{report.id}") as decisions:
        for decision in decisions:
            day = f" on {day_in_words(decision.at[:10])}" if decision.at else ""
            name = f"withdraw-{decision.seq}"
            with st.container(horizontal=True, vertical_alignment="center"):
                text.item(
                    text.plain(decision.summary),
                    f"Decided by {decision.by}{day}. Reason: {text.plain(decision.reason)}",
                    _STATUSES.get(decision.status),
                    more=text.details(decision.type, f"seq {decision.seq}", decision.at),
                )
                if decision.status != "withdrawn":
                    deciding.button(opened, name, "Withdraw")
            withdrawal = forms.fixed({"kind": "decision_withdrawn", "seq": decision.seq})
            deciding.panel(opened, name, withdrawal, "It was made by mistake")
    ways: dict[str, forms.Form] = {
        "Change the date, title or names": forms.details,
        "Change the rules": forms.rules,
        "Seat a substitute": forms.substitute,
    }
    if report.hands:
        ways |= {
            "Correct a score": forms.score,
            "Correct a card": forms.event,
            "Adjust a hand": forms.adjust,
            "Penalise a revoke": forms.penalty,
            "Void a hand": forms.void,
        }
    ways |= {"End the game": forms.end} if report.hands and not report.finished else {}
    ways |= {} if report.archived else {"Archive the game": forms.fixed({"kind": "game_archived"})}
    st.caption("Make another decision. Each one can be withdrawn, and the record keeps them all.")
    with st.container(horizontal=True, gap="xsmall"):
        for label in ways:
            deciding.button(opened, label, label)
    for label, form in ways.items():
        deciding.panel(opened, label, form, "")


def _checked(opened: navigation.Opened) -> None:
    game, report = opened.game, opened.report()
    said = [f"Not checked: {line}." for line in unchecked_lines(report)]
    warnings = kept.memory().get(f"warnings-{report.id}", [])
    said += map(text.plain, [*game.record.game.messages, *warnings])
    if not game.unchecked:
        hands = count(len(game.entries), "hand")
        said.insert(0, f"Every deal, pass, card and score of the {hands} was checked.")
    text.many_lines(said, "checked")
    st.html(text.details(f"game {report.id}", report.rules_name, report.source))


def _explained(opened: navigation.Opened) -> None:
    game = opened.game
    if game.entries:
        key, last = f"explain-{opened.report().id}", len(game.entries)
        if kept.value(key, 1) > last:
            kept.put(key, last)
        number = kept.kept(st.number_input, "Hand to explain", 1, last, key=key, width=160)
        text.lines(explanation_of(game, int(number)))


def _compare(opened: navigation.Opened) -> None:
    label = "A player's own scores, as points or as totals, with a line for each hand"
    said = kept.kept(st.text_area, label, key=f"compare-{opened.report().id}")
    st.button("Compare with the cards")  # Leaving the box is what sends it.
    if not said or not said.strip():
        return
    try:
        dispute = against_text(opened.game, said)
    except HeartsError as error:
        text.problem(error)
        return
    text.item(dispute.verdict, bold=True)
    text.many_lines(dispute.explanation, "compared")
