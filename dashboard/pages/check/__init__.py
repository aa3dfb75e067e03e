"""Check logs: the verdict first. Nothing is stored until the user saves."""

import json
from functools import partial
from itertools import count as counting

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hearts_events.errors import HeartsError
from hearts_events.progress import tell
from hearts_events.services.adjudicating.relabelling import correct_rules, stored_under_other_rules
from hearts_events.services.keeping.importing import import_sources
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.auditing import Batch, audit_sources
from hearts_events.services.logs.files import Document, ReadOptions, format_summaries
from hearts_events.services.logs.games import Game
from hearts_events.services.logs.profiling import profiled_logs
from hearts_events.services.logs.sheets import sheets_among
from hearts_events.services.rules import Rules
from hearts_events.wording import count, listing

from ...shell import kept, navigation
from ...widgets import questions, rules_editor, sheet_grid, text
from ...widgets.progress_bar import progress_bar
from . import how_read, inputs, outcome
from .inputs import Checked, Given

_CLEAN_GAMES_KEPT = 2_000
_CHECKS_KEPT = 6


def show() -> None:
    text.heading("Check logs", "Logs from any Hearts program, score sheets, or a zip of a folder.")
    files = inputs.given()
    if files.trouble:
        text.problem(files.trouble)
    if not files.documents:
        inputs.file_list(files)
        inputs.inputs(files)
        return
    if kept.is_only_in_memory("given"):
        st.caption("These files could not be kept on disk, so a restart would lose them.")
    # Each part has a place of its own, so that what is being typed in one keeps its focus.
    results, reading, settings = st.container(), st.container(), st.container()
    as_found = Rules.parse("standard")
    with results:
        try:
            options = inputs.reading(files)
            checked = _checked(files, options)
            as_found = Rules.parse(checked.reports[0].rules_name) if checked.reports else as_found
            options = options._replace(rules=rules_editor.change(inputs.RULES, as_found))
            checked = _checked(files, options)
        except HeartsError as error:
            text.problem(f"Nothing was checked, as a setting below is wrong. {text.plain(error)}")
        else:
            _results(files, checked, reading)
    with settings:
        with st.expander("Change the rules, or how the files are read"):
            inputs.settings(files, as_found)
        # What was pasted stays in sight, to be mended and checked again.
        with st.expander(f"Add or remove files ({len(files.documents):,})", files.has_pasted_text):
            inputs.file_list(files)
            inputs.inputs(files)


def _results(files: Given, checked: Checked, below: DeltaGenerator) -> None:
    batch, options = checked.batch, checked.options
    outcome.verdict(checked)
    questions.show(list(batch.questions.values()), files.documents, options, files.answer)
    _actions(checked)
    if checked.reports:
        outcome.games(checked)
        outcome.details(checked)
    with below:
        if checked.sheets:
            sheet_grid.show(files.sheets, checked.sheets, options)
        if checked.logs:
            how_read.show(files.profiles, checked.logs, options, batch)


def _checked(files: Given, options: ReadOptions) -> Checked:
    with progress_bar("Checking", files.lines_of_the_only_file()):
        if options not in files.checks:
            files.checks[options] = _check(files.documents, options, files.lines())
            for old in list(files.checks)[1:-_CHECKS_KEPT]:
                del files.checks[old]
    return files.checks[options]


def _check(documents: list[Document], options: ReadOptions, lines: dict[str, int]) -> Checked:
    reached: dict[str | None, int] = {}
    done, of = 0, sum(lines.values())

    def advance(game: Game) -> None:
        nonlocal done
        further = max(0, (game.lines[-1] or 0 if game.lines else 0) - reached.get(game.source, 0))
        reached[game.source], done = reached.get(game.source, 0) + further, done + further
        tell("line", done, of)

    batch = audit_sources(documents, options, Batch(), screen=False, on_game=advance)
    clean = counting()
    reports = [r for r in batch.reports if r.verdict != "clean" or next(clean) < _CLEAN_GAMES_KEPT]
    formats = {reading.format for reading in batch.readings.values()}
    with_readers = format_summaries().keys() - {"discovered"}
    logs, sheets = {}, {}
    if options.profile or batch.errors or formats - with_readers:
        logs = {log.document.name: log for log in profiled_logs(documents, options)}
    if batch.errors or "score-sheet" in formats:
        sheets = {sheet.name: sheet for sheet in sheets_among(documents, options)}
    return Checked(documents, options, batch, reports, logs, sheets)


def _whole_report(batch: Batch) -> str:
    return json.dumps(batch.as_json())


def _actions(checked: Checked) -> None:
    games, is_saving = checked.batch.counts["games"], False
    with st.container(horizontal=True, vertical_alignment="center"):
        if games and checked.saved is None:
            some = f"Save the {count(games, 'game')} that could be read"
            label = some if checked.batch.errors else "Save to my games"
            is_saving = st.button(label, type="secondary" if checked.batch.questions else "primary")
        elif games:
            navigation.link("games", "See your games →")
        if games:
            report = partial(_whole_report, checked.batch)
            st.download_button("Download the JSON report", report, "report.json", on_click="ignore")
        st.button("Check something else", on_click=inputs.start_again)
        if games and checked.saved is None:
            st.caption("Nothing is stored until you save.")
    with progress_bar("Saving", inputs.given().lines_of_the_only_file()):
        if is_saving:
            checked.saved = _save(checked)
            st.rerun()
    if checked.saved:
        text.item(checked.saved[0], bold=True)
        text.many_lines(checked.saved[1:], "saved")
        _offer_to_correct_rules(checked)


def _offer_to_correct_rules(checked: Checked) -> None:
    if not (rules := stored_under_other_rules(Store(), checked.reports)):
        return
    games = count(len(rules), "stored game")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        by = kept.decided_by(width=190)
        if st.button(f"Give {games} the rules used here", type="primary"):
            correct_rules(Store(), rules, by, "Checked again under these rules")
            checked.saved = [f"Corrected the rules of {games}."]
            st.rerun()


def _save(checked: Checked) -> list[str]:
    """What happened, in sentences."""
    batch, documents, options = Batch(keep=0), checked.documents, checked.options

    def advance() -> None:
        tell("game", batch.counts["games"], checked.batch.counts["games"])

    imported = import_sources(Store().path, documents, options, batch, advance, whole_files=False)
    done = {
        "added": "saved",
        "extended": "brought up to date",
        "unchanged": "in your games already",
    }
    told = [f"{count(n, 'game')} {done[what]}" for what, n in imported.counts.items()]
    refused = [each for each in batch.errors if each not in checked.batch.errors]
    return [
        f"{listing(told) or 'Nothing was saved'}.",
        *(f"Not saved: {each.source}. {text.plain(each.message)}" for each in refused),
        *map(text.plain, imported.messages),
    ]
