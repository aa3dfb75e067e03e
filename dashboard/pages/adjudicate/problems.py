"""A game's open problems, each with its likeliest fixes and what they do to the result."""

import streamlit as st

from hearts_events.errors import HeartsError
from hearts_events.services.adjudicating.fixes import Fix, Problem, after_deciding, fixes, problems
from hearts_events.services.logs.games import explained_report
from hearts_events.views.effects import result_change
from hearts_events.wording import sentence

from ...shell import navigation
from ...widgets import text
from ...widgets.paging import paged
from . import deciding
from . import decision_forms as forms

_PROBLEMS_A_PAGE = 3
_FIXES_SHOWN = 3
# Each fix's result takes an audit of the whole game, so a longer game shows it only when chosen.
_EVENTS_FOR_PREVIEWS = 5_000


def show(opened: navigation.Opened) -> None:
    with paged(
        problems(opened.report()), _PROBLEMS_A_PAGE, f"problems-{opened.report().id}"
    ) as some:
        for problem in some:
            with st.container(border=True, gap="xsmall"):
                _problem(opened, problem)


def _problem(opened: navigation.Opened, problem: Problem) -> None:
    finding = problem.first
    with st.container(horizontal=True, vertical_alignment="center"):
        text.finding(finding)
        if finding.trick:
            step = str(finding.address)
            navigation.link("replay", "Show on the table", **opened.address, step=step)
    for follower in problem.findings[1:]:
        text.item("", f"Also: {sentence(follower.message)}")
    offered = list(enumerate(fixes(opened.game, problem)))
    leads_with_a_penalty = finding.code == "revoke"
    if leads_with_a_penalty:
        _rulings(opened, problem)
    for number, fix in offered[:_FIXES_SHOWN]:
        _fix(opened, f"{finding.key}-{number}", fix, not number and not leads_with_a_penalty)
    if offered[_FIXES_SHOWN:]:
        with st.expander("Less likely fixes"):
            for number, fix in offered[_FIXES_SHOWN:]:
                _fix(opened, f"{finding.key}-{number}", fix, False)
    if not leads_with_a_penalty:
        _rulings(opened, problem)


def _fix(opened: navigation.Opened, name: str, fix: Fix, likeliest: bool) -> None:
    game, result = opened.game, None
    try:
        if len(game.record.events) < _EVENTS_FOR_PREVIEWS:
            after = explained_report(after_deciding(game, fix.fields))
            result = result_change(opened.report(), after)
    except HeartsError:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text.item(text.plain(fix.label), result)
        deciding.button(opened, name, "Use this fix", likeliest)
    deciding.panel(opened, name, forms.fixed(fix.fields), fix.reason)


def _rulings(opened: navigation.Opened, problem: Problem) -> None:
    finding = problem.first
    ways: dict[str, tuple[forms.Form, str]] = {}
    if finding.trick and finding.seat is not None:
        ways["Give a penalty"] = forms.penalty, "The club's penalty for breaking the rules"
    if problem.is_of_the_score:
        ways["Type the right score"] = forms.score, "The score was written down wrongly"
    elif problem.is_of_a_hand:
        ways["Adjust the points"] = forms.adjust, "To make up for the fault"
    if problem.is_of_a_hand:
        ways["Void the hand"] = forms.void, "The hand cannot be scored fairly"
    stand = {"kind": "ruling_made", "action": "stand", "finding": finding.key}
    ways["Let it stand"] = forms.fixed(stand), "The table accepted it"
    with st.container(horizontal=True):
        for label in ways:
            is_usual = finding.code == "revoke" and label == "Give a penalty"
            deciding.button(opened, f"{finding.key}-{label}", label, is_usual)
    for label, (form, reason) in ways.items():
        deciding.panel(opened, f"{finding.key}-{label}", form, reason, finding)
