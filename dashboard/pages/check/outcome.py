"""What a check found: the verdict, a row a game, each problem, and the rules that fit."""

from functools import partial

import streamlit as st

from hearts_events.advice import Message, remedy_of, without_advice
from hearts_events.services.logs.files import unpacked
from hearts_events.services.logs.games import Game, games_and_failures
from hearts_events.services.logs.inferring import infer_from
from hearts_events.services.logs.source_lines import source_lines
from hearts_events.services.rules import OPTIONS, Rules, option_in_words, rules_in_words
from hearts_events.views import verdict as words
from hearts_events.views.verdict import FINDING_TITLES, Finding, GameReport, unchecked_lines
from hearts_events.wording import count, listing, sentence

from ...shell import navigation
from ...shell.kept import kept
from ...widgets import text
from ...widgets.paging import paged
from ...widgets.progress_bar import progress_bar
from . import inputs
from .inputs import Checked

_WORST_FIRST = ("faulty", "partial", "clean")
_SETTINGS = "You can set this under “Change the rules, or how the files are read”, below."
_NAMED_ENCODING = "If it is text, you can name its encoding in the settings below."
_NAMED_FORMAT = "If it is a log, you can name its format, or describe it in a profile, below."


def verdict(checked: Checked) -> None:
    batch, counts = checked.batch, checked.batch.counts
    if counts["games"]:
        needs_you = batch.findings or batch.errors or batch.questions
        tone = "warn" if needs_you else "info" if batch.unchecked else "good"
        text.notice(_overall(checked), tone)
    with paged(batch.errors, 5, "errors") as failures:
        for failure in failures:
            remedy = remedy_of(failure.message)
            advice = _NAMED_FORMAT if "format" in remedy else _SETTINGS if remedy else ""
            advice = _NAMED_ENCODING if "encoding" in remedy else advice
            text.problem(f"{failure.source}: {without_advice(failure.message)}. {advice}")
    with paged(batch.diagnoses(), 5, "diagnoses") as diagnoses:
        for number, diagnosis in enumerate(diagnoses):
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                text.item(diagnosis.message, more=text.details(diagnosis.code, diagnosis.rules))
                if diagnosis.rules:
                    _use_rules(diagnosis.rules, checked, f"diagnosis-{number}")
    for hint in batch.hints():
        text.item(f"Worth a look: {hint.message}")


def _overall(checked: Checked) -> str:
    batch, counts = checked.batch, checked.batch.counts
    games, faulty, partial = counts["games"], counts["faulty_games"], counts["partial_games"]

    def some(number: int) -> str:
        return "the game" if games == 1 else f"{number:,} of {games:,} games"

    said = [f"Checked {count(games, 'game')} with {count(counts['hands'], 'hand')}."]
    if faulty:
        said.append(f"Found {count(batch.findings.total(), 'problem')}, in {some(faulty)}.")
    elif not batch.questions:
        said.append("Nothing is wrong" + " in what could be checked" * bool(partial) + ".")
    if batch.questions:
        said.append(f"Answer {count(len(batch.questions), 'question')} to finish the check.")
    elif partial:
        said.append(f"Part of {some(partial)} could not be checked.")
    if unread := len(batch.errors):
        said.append(f"{count(unread, 'file or game', 'files or games')} could not be read.")
    if counts["decided_games"]:
        said.append(f"{count(counts['decided_games'], 'game')} came with corrections or rulings.")
    return " ".join(said)


def _use_rules(rules: str, checked: Checked, key: str) -> None:
    st.button("Use these rules", key=key, on_click=inputs.use_suggested, args=(rules, checked))


def games(checked: Checked) -> None:
    reports = sorted(checked.reports, key=lambda report: _WORST_FIRST.index(report.verdict))
    with paged(reports, 5, "checked") as shown, st.container(gap="xsmall"):
        for number, report in enumerate(shown):
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                facts = [report.source, f"read as {report.format}", words.rules_of(report)]
                result = words.verdict_sentence(report)
                text.game(words.title_of(report), report.verdict, result, facts)
                for page in ("replay", "adjudicate"):
                    if st.button(page.capitalize(), key=f"{page}-{number}"):
                        _open(page, report, checked)
    if more := checked.batch.counts["games"] - len(reports):
        st.caption(f"{count(more, 'more game')} with nothing wrong are not listed.")


def details(checked: Checked) -> None:
    """The notes on the sources that are explained further down the page are left out."""
    batch = checked.batch
    names = [f"Problems ({batch.findings.total():,})", "Not checked", "Rules that fit"]
    findings, unchecked, rules = st.tabs(names)
    with findings:
        _findings(checked)
    with unchecked:
        left = [f"{_name(r)}: {line}." for r in checked.reports for line in unchecked_lines(r)]
        text.many_lines(left or ["Nothing was left unchecked."], "unchecked")
        if batch.coverage.has_cards and (untested := batch.coverage.untested()):
            text.item(
                f"{count(len(untested), 'situation')} never came up.",
                "The logs do not show whether the program gets these right.",
                bold=True,
            )
            text.lines(situation.message for situation in untested)
    with rules:
        _rules_that_fit(checked)
    readings = [each for each in batch.readings.values() if each.source not in checked.logs]
    notes = [(reading.source, note) for reading in readings for note in reading.chosen]
    with paged(notes, 5, "notes") as shown:
        for number, (source, note) in enumerate(shown):
            _note(source, note, f"note-{number}")


def _note(source: str, note: Message, key: str) -> None:
    remedy = remedy_of(note)
    is_known = bool(remedy) and all(remedy.values())
    with st.container(horizontal=True, vertical_alignment="center"):
        text.item(f"{source}: {without_advice(note)}.", _SETTINGS * (bool(remedy) and not is_known))
        if is_known:
            label = inputs.remedy_in_words(remedy)
            st.button(label, key=key, on_click=inputs.apply_remedy, args=(remedy,))


def _name(report: GameReport) -> str:
    return report.title or f"Game {report.id[:8]}"


def _open(page: str, report: GameReport, checked: Checked, **more: str) -> None:
    documents, options = checked.documents, checked.options
    with progress_bar("Opening", inputs.given().lines_of_the_only_file()):
        for game in games_and_failures(documents, options):
            if isinstance(game, Game) and (game.id, game.source) == (report.id, report.source):
                address = navigation.keep_draft(game, unpacked(documents), options)
                navigation.go(page, **address, **more)


def _findings(checked: Checked) -> None:
    rows = [(report, found) for report in checked.reports for found in report.findings]
    if not rows:
        st.write("No problem was found.")
        return
    code = player = None
    if rows[5:]:
        kinds = sorted(checked.batch.findings)
        players = sorted(filter(None, {_player_at_fault(*row) for row in rows}))
        with st.container(horizontal=True):
            title = FINDING_TITLES.__getitem__
            box, key = partial(kept, st.selectbox, placeholder="Any"), inputs.PROBLEM_FILTERS
            code = box("Kind", kinds, None, title, key=f"{key}kind")
            player = box("Player", players, None, key=f"{key}player")
    in_all = len(rows)
    rows = [
        (report, found)
        for report, found in rows
        if code in (None, found.code) and player in (None, _player_at_fault(report, found))
    ]
    if code or player:
        text.filters_are_on(f"Showing {len(rows):,} of {in_all:,} problems.", key)
    with paged(rows, 10, "findings") as shown, st.container(gap="xsmall"):
        sources = {found.source for _, found in shown}
        lines = {
            d.name: source_lines(d, {f.line for _, f in shown if f.source == d.name and f.line})
            for d in unpacked(checked.documents)
            if d.name in sources
        }
        for number, (report, found) in enumerate(shown):
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                quoted = lines.get(found.source or "", {}).get(found.line or 0)
                text.finding(found, _name(report), quoted)
                if found.trick and st.button("Show on the table", key=f"finding-{number}"):
                    _open("replay", report, checked, step=str(found.address))


def _rules_that_fit(checked: Checked) -> None:
    is_asked = checked.inference is None and st.button("Find the rules that fit")
    with progress_bar("Trying rules", inputs.given().lines_of_the_only_file()):
        if is_asked:
            as_logged = checked.options._replace(rules=None)
            checked.inference, _ = infer_from(checked.documents, as_logged)
    if (inference := checked.inference) is None:
        return
    games = count(inference.games, "game")
    games = (
        f"the first {games} (the rest were not tried)" if inference.more_games else f"the {games}"
    )
    lead = (
        f"These rules fit {games}, best first"
        if inference.presets
        else f"No usual rules fit {games}. These come nearest"
    )
    left = inference.unexplained and f"{count(inference.unexplained, 'problem')} would remain."
    text.item(f"{lead}.", left or None, bold=True)
    with paged(inference.presets or [inference.best], 5, "fitting") as names:
        for name in names:
            with st.container(horizontal=True, vertical_alignment="center"):
                text.item(f"{rules_in_words(Rules.parse(name))}.", more=text.details(name))
                _use_rules(name, checked, f"fit-{name}")
    with st.expander("What the games rule out"):
        said = [
            f"It cannot be that {option_in_words(name, each.value)}."
            f" {sentence(each.finding.message)}"
            for name, values in inference.ruled_out.items()
            for each in values
        ]
        text.many_lines(said, "ruled-out")
        untested = listing(f"“{OPTIONS[name].meaning}”" for name in inference.untested)
        text.item("", untested and f"The games show nothing about {untested}.")


def _player_at_fault(report: GameReport, found: Finding) -> str | None:
    of_the_hand = report.hands[found.hand - 1].players if found.hand else None
    return None if found.seat is None else (of_the_hand or report.players)[found.seat]
