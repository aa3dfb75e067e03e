"""Check logs: nothing is stored until the user saves."""

import json
from functools import partial
from typing import NamedTuple

import streamlit as st

from hearts_events.api.auditing import Batch, audit_sources
from hearts_events.api.files import Document, ReadOptions, format_summaries
from hearts_events.api.importing import import_sources
from hearts_events.api.rules import Rules
from hearts_events.api.store import Store
from hearts_events.errors import FormatError
from hearts_events.wording import count, listing

from .. import check_results, how_read, navigation, sheet_grid, text
from ..rules_editor import edit_rules

_GAMES_KEPT = 200
_AUTOMATIC = "Found from the content"
_READINGS = {
    "Told from the numbers": None,
    "Each hand's points": "points",
    "Running totals": "totals",
    "Points written negative": "negative",
    "Totals that count down": "countdown",
}
_LAYOUTS = {
    "Told from the numbers": (),
    "Down, oldest first": ("hands-down", "oldest-first"),
    "Down, newest first": ("hands-down", "newest-first"),
    "Across, oldest first": ("hands-across", "oldest-first"),
    "Across, newest first": ("hands-across", "newest-first"),
}


class _Given(NamedTuple):
    documents: list[Document]
    profiles: how_read.Profiles
    batches: dict[ReadOptions, Batch]
    sheets: sheet_grid.Sheets


def show() -> None:
    text.heading("Check logs", "Logs from any Hearts program, score sheets, or a zip of a folder.")
    _inputs()
    given = st.session_state.get("given")
    if isinstance(given, str):
        text.problem(given)
        return
    if not given:
        return
    with st.expander("Change the format or the rules"):
        options = _reading(given)
        as_found = _checked(given, options)
        if st.toggle("Use other rules", key="other-rules"):
            chosen = Rules.parse(as_found.reports[0].rules_name if as_found.reports else "standard")
            options = options._replace(rules=edit_rules(chosen, "check"))
    # One container for all that varies, so that the profile's editor keeps its place below.
    with st.container():
        batch = _checked(given, options)
        logs = given.profiles.logs(given.documents, options, batch)
        sheets = given.sheets.among(given.documents, options, batch)
        check_results.failures(batch)
        if batch.reports:
            text.notice(_how_read(batch, given.profiles))
            check_results.overview(batch, explained={*logs, *sheets})
            _actions(given, options)
            check_results.details(batch, given.documents, options)
    if sheets:
        sheet_grid.show(given.sheets, sheets, options, batch)
    if logs:
        how_read.show(given.profiles, logs, options, batch)


def _how_read(batch: Batch, profiles: how_read.Profiles) -> str:
    rules = listing(dict.fromkeys(check_results.rules_of(report) for report in batch.reports[:50]))
    if profiles.edited is not None:
        return f"Read with your edited profile, under {rules}."
    formats = list(dict.fromkeys(report.format for report in batch.reports))
    if formats == ["discovered"] and profiles.uploaded is None:
        return f"Read with a discovered profile, under {rules}. See “How it was read” below."
    return f"Read as {listing(formats)}, under {rules}."


def _inputs() -> None:
    files, pasted = st.tabs(["Files", "Paste text"])
    files.file_uploader(
        "Logs, and a .toml profile if they need one",
        accept_multiple_files=True,
        key="uploads",
        on_change=_take_uploads,
    )
    with pasted.form("paste", border=False):
        st.text_area("A log or a score sheet", key="pasted", height=160)
        st.form_submit_button("Check the text", on_click=_take_text)


def _take_uploads() -> None:
    documents = [Document(file.name, file.getvalue()) for file in st.session_state["uploads"]]
    profiles = [each for each in documents if each.name.lower().endswith(".toml")]
    logs = [each for each in documents if each not in profiles]
    try:
        profile = (profiles[-1].text() or None) if profiles else None
    except FormatError as error:
        st.session_state["given"] = f"{profiles[-1].name}: {text.without_flags(str(error))}"
    else:
        given = _Given(logs, how_read.Profiles(profile), {}, sheet_grid.Sheets())
        st.session_state["given"] = given if logs else None


def _take_text() -> None:
    pasted = Document("pasted text", st.session_state["pasted"].encode(errors="replace"))
    st.session_state["given"] = _Given([pasted], how_read.Profiles(), {}, sheet_grid.Sheets())


def _reading(given: _Given) -> ReadOptions:
    profile = given.profiles.in_use
    with st.container(horizontal=True):
        chosen = st.selectbox("Format", [_AUTOMATIC, *format_summaries()], disabled=bool(profile))
        scores = _READINGS[st.selectbox("A score sheet's numbers", _READINGS)]
        layout = _LAYOUTS[st.selectbox("Its hands run", _LAYOUTS)]
        columns = st.text_input("A table's columns", placeholder="card=Karte, player=Spieler")
    pairs = [pair.partition("=") for pair in columns.split(",") if pair.strip()]
    return ReadOptions(
        format=None if profile or chosen == _AUTOMATIC else chosen,
        profile=profile,
        columns=tuple((role.strip(), heading.strip()) for role, _, heading in pairs),
        scores=scores,
        layout=layout,
        sheet_edits=given.sheets.edits,
    )


def _checked(given: _Given, options: ReadOptions) -> Batch:
    if options not in given.batches:
        total = max(1, sum(document.size for document in given.documents))
        bar, batch = st.progress(0.0, "Checking"), Batch(_GAMES_KEPT)

        def advance(done: int) -> None:
            bar.progress(min(1.0, done / total), f"Checked {count(batch.counts['hands'], 'hand')}")

        given.batches[options] = audit_sources(given.documents, options, batch, advance)
        bar.empty()
    return given.batches[options]


def _whole_report(documents: list[Document], options: ReadOptions) -> str:
    return json.dumps(audit_sources(documents, options, Batch()).as_json())


def _actions(given: _Given, options: ReadOptions) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        save = st.button("Save to my games", type="primary")
        report = partial(_whole_report, given.documents, options)
        st.download_button("Download the JSON report", report, "report.json", on_click="ignore")
        st.caption("Nothing is stored until you save.")
    if save:
        with st.spinner("Saving", show_time=True):
            batch = Batch(keep=0)
            imported = import_sources(Store().path, given.documents, options, batch)
        counts = imported.counts
        known = counts["unchanged"] + counts["extended"]
        text.notice(f"Saved {count(counts['added'], 'new game')}; {known:,} there already.", "good")
        for warning in [*imported.warnings, *(failure.message for failure in batch.errors)][:10]:
            text.notice(text.without_flags(warning))
        if imported.ids:
            navigation.link("games", "See your games →")
