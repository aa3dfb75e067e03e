"""Check logs: nothing is stored until the user saves."""

import json
from functools import partial
from typing import NamedTuple

import streamlit as st

from hearts_events.api.auditing import audit_sources
from hearts_events.api.importing import import_sources
from hearts_events.api.store import Store
from hearts_events.bulk.batch import Batch
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.formats.registry import FORMATS
from hearts_events.game.rules import Rules
from hearts_events.wording import count, listing

from .. import check_results, navigation, text
from ..rules_editor import edit_rules

_GAMES_KEPT = 200
_AUTOMATIC = "Found from the content"
_READINGS = {
    "Told from the numbers": None,
    "Each hand's points": "points",
    "Running totals": "totals",
}


class _Given(NamedTuple):
    documents: list[Document]
    profile: str | None
    batches: dict[ReadOptions, Batch]


def show() -> None:
    text.heading("Check logs", "Logs from any Hearts program, score sheets, or a zip of a folder.")
    _inputs()
    given = st.session_state.get("given")
    if not given:
        return
    with st.expander("Change the format or the rules"):
        options = _reading(given)
        as_found = _checked(given, options)
        if as_found.reports and st.toggle("Use other rules", key="other-rules"):
            chosen = Rules.parse(as_found.reports[0].rules_name)
            options = options._replace(rules=edit_rules(chosen, "check"))
    batch = _checked(given, options)
    for failure in batch.errors[:20]:
        text.problem(f"{failure.source}: {failure.message}")
    if not batch.reports:
        return
    formats = listing(dict.fromkeys(report.format for report in batch.reports))
    rules = listing(dict.fromkeys(check_results.rules_of(report) for report in batch.reports[:50]))
    text.notice(f"Read as {formats}, under {rules}.")
    check_results.overview(batch)
    _actions(given, options)
    check_results.details(batch, given.documents, options)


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
    with profiles[-1].raw() if profiles else Document("", b"").raw() as stream:
        profile = stream.read().decode("utf-8-sig", "replace") or None
    st.session_state["given"] = _Given(logs, profile, {}) if logs else None


def _take_text() -> None:
    pasted = Document("pasted text", st.session_state["pasted"].encode(errors="replace"))
    st.session_state["given"] = _Given([pasted], None, {})


def _reading(given: _Given) -> ReadOptions:
    with st.container(horizontal=True):
        chosen = st.selectbox("Format", [_AUTOMATIC, *FORMATS], disabled=bool(given.profile))
        scores = _READINGS[st.selectbox("A score sheet's numbers", _READINGS)]
        columns = st.text_input("A table's columns", placeholder="card=Karte, player=Spieler")
    pairs = [pair.partition("=") for pair in columns.split(",") if pair.strip()]
    return ReadOptions(
        format=None if chosen == _AUTOMATIC else chosen,
        profile=given.profile,
        columns=tuple((role.strip(), heading.strip()) for role, _, heading in pairs),
        scores=scores,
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
            text.notice(warning)
        if imported.ids:
            navigation.link("games", "See your games →")
