"""What is being checked, and how it is to be read. All of it outlives the page."""

from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import PurePath
from typing import Any

import streamlit as st

from hearts_events.advice import without_advice
from hearts_events.errors import FormatError
from hearts_events.services.logs.auditing import Batch
from hearts_events.services.logs.demo_files import demo_documents
from hearts_events.services.logs.files import (
    Answer,
    Document,
    ReadOptions,
    format_summaries,
    unpacked,
)
from hearts_events.services.logs.games import read_options
from hearts_events.services.logs.profiling import Input
from hearts_events.services.rules import Rules
from hearts_events.views.verdict import GameReport

from ...shell import kept
from ...widgets import rules_editor, sheet_grid, text
from ...widgets.paging import paged
from . import how_read

RULES = "check"
PROBLEM_FILTERS = "problems-with-"
_KEEP_STATED = "reading-keep-stated-rules"
_PASTED = "pasted text"
_AS_FOUND = "As the file shows"
_SCORES = {
    None: _AS_FOUND,
    "points": "Each hand's points",
    "totals": "Running totals",
    "negative": "Points written negative",
    "countdown": "Totals that count down",
}
_WAYS = {None: _AS_FOUND, "hands-down": "Down the sheet", "hands-across": "Across the sheet"}
_ORDERS = {None: _AS_FOUND, "oldest-first": "Oldest first", "newest-first": "Newest first"}


@dataclass
class Checked:
    """One reading of the files. `reports` has every game with something to say, and some others."""

    documents: list[Document]
    options: ReadOptions
    batch: Batch
    reports: list[GameReport]
    logs: dict[str, Input]  # Those that a profile read or might read, by name.
    sheets: dict[str, Document]
    inference: Any = None
    saved: list[str] | None = None


@dataclass
class Given:
    documents: list[Document] = field(default_factory=list)
    profile_name: str | None = None
    profiles: how_read.Profiles = field(default_factory=how_read.Profiles)
    sheets: sheet_grid.Sheets = field(default_factory=sheet_grid.Sheets)
    answers: tuple[Answer, ...] = ()
    checks: dict[ReadOptions, Checked] = field(default_factory=dict, init=False)
    trouble: str | None = None
    uploads: int = 0
    _lines: dict[str, int] = field(default_factory=dict, init=False)

    @property
    def has_pasted_text(self) -> bool:
        return any(each.name == _PASTED for each in self.documents)

    def lines(self) -> dict[str, int]:
        """How many each file has."""
        if not self._lines:
            self._lines = {d.name: d.data().count(b"\n") + 1 for d in unpacked(self.documents)}
        return self._lines

    def lines_of_the_only_file(self) -> int | None:
        return sum(self.lines().values()) if len(self.lines()) == 1 else None

    def changed(self) -> None:
        kept.forget(PROBLEM_FILTERS)
        self._lines = {}
        self.checks.clear()
        self.profiles.forget_logs()
        self.sheets = sheet_grid.Sheets(self.sheets.edits)

    def answer(self, answers: tuple[Answer, ...]) -> None:
        self.answers = answers

    def add(self, document: Document) -> None:
        """Findings name their file, so no two may share a name."""
        if any((d.name, d.content) == (document.name, document.content) for d in self.documents):
            return
        path, taken = PurePath(document.name), {each.name for each in self.documents}
        others = (f"{path.stem} ({n}){path.suffix}" for n in count(2))
        name = (
            next(n for n in others if n not in taken) if document.name in taken else document.name
        )
        self.documents.append(Document(name, document.content))
        self.changed()

    def remove(self, name: str) -> None:
        if name == self.profile_name:
            self.profile_name, self.profiles = None, how_read.Profiles()
        self.documents = [each for each in self.documents if each.name != name]
        self.sheets.edits = tuple(each for each in self.sheets.edits if each.source != name)
        self.answers = tuple(
            each for each in self.answers if self.documents and each.source != name
        )
        self.changed()


def given() -> Given:
    found: Given = kept.memory().setdefault("given", Given())
    return found


def start_again() -> None:
    kept.memory()["given"] = Given(uploads=given().uploads + 1)
    kept.forget("reading-")
    rules_editor.reset(RULES)


def inputs(files: Given) -> None:
    upload, paste = st.columns(2, gap="large")
    with upload:
        # A new one after each upload, as the list of files is ours to keep.
        key = f"uploads-{files.uploads}"
        label = "**Logs or score sheets**, and a .toml profile if they need one"
        st.file_uploader(label, accept_multiple_files=True, key=key, on_change=_take, args=(key,))
        st.button("Try a sample", on_click=_take_sample)
    with paste:
        kept.kept(st.text_area, "**Or paste the text**", key="pasted", height=130)
        st.button("Check the text", on_click=_take_text)


def file_list(files: Given) -> None:
    names = [each.name for each in files.documents] + [n for n in [files.profile_name] if n]
    with paged(names, 10, "files") as shown:
        for name in shown:
            with st.container(horizontal=True, vertical_alignment="center"):
                text.item(name)
                st.button("Remove", key=f"remove-{name}", on_click=files.remove, args=(name,))


def _take(key: str) -> None:
    files = given()
    files.trouble, files.uploads = None, files.uploads + 1
    for file in st.session_state[key]:
        document = Document(file.name, file.getvalue())
        if not file.name.lower().endswith(".toml"):
            files.add(document)
            continue
        try:
            files.profiles = how_read.Profiles(document.text() or None)
            files.profile_name = file.name
        except FormatError as error:
            files.trouble = f"{file.name}: {without_advice(error.message)}"


def _take_text() -> None:
    if (typed := kept.value("pasted", "")).strip():
        given().remove(_PASTED)
        given().add(Document(_PASTED, typed.encode(errors="replace")))


def _take_sample() -> None:
    for document in reversed(demo_documents()[-3:]):
        given().add(Document(document.name, document.data()))


def reading(files: Given) -> ReadOptions:
    """From the settings, which are drawn further down, and with the files' own rules."""
    profile, typed = files.profiles.in_use, kept.value("reading-columns") or ""
    pairs = [pair.partition("=") for pair in typed.split(",") if pair.strip()]
    layout = (kept.value("reading-way"), kept.value("reading-order"))
    return ReadOptions(
        format=None if profile else kept.value("reading-format"),
        profile=profile,
        columns=tuple((role.strip(), heading.strip()) for role, _, heading in pairs),
        scores=kept.value("reading-scores"),
        encoding=read_options(encoding=kept.value("reading-encoding") or None).encoding,
        layout=tuple(filter(None, layout)),
        sheet_edits=files.sheets.edits,
        answers=files.answers,
        keep_stated_rules=bool(kept.value(_KEEP_STATED)),
    )


def use_suggested(rules: str, checked: Checked) -> None:
    """Rules that were found for games that state none are not forced on the others."""
    rules_editor.use(RULES, rules)
    if any(each.findings and each.rules_origin == "assumed" for each in checked.reports):
        kept.put(_KEEP_STATED, True)


def apply_remedy(remedy: dict[str, str]) -> None:
    for option, value in remedy.items():
        if option == "rules":
            rules_editor.use(RULES, value)
        elif option == "layout":
            kept.put("reading-way" if value in _WAYS else "reading-order", value)
        else:
            kept.put(f"reading-{option}", value)


def remedy_in_words(remedy: dict[str, str]) -> str:
    words = [
        (_SCORES | _WAYS | _ORDERS).get(value, "With those rules") for value in remedy.values()
    ]
    return f"Read it again: {', '.join(words).lower()}"


def settings(files: Given, as_found: Rules) -> None:
    formats: dict[str | None, str] = {None: _AS_FOUND}
    formats |= {name: f"{name}: {summary}" for name, summary in format_summaries().items()}
    choices = {
        "format": ("Format", formats),
        "scores": ("A sheet's numbers are", _SCORES),
        "way": ("Its hands run", _WAYS),
        "order": ("Its order is", _ORDERS),
    }
    rules_editor.edit_rules(as_found, RULES)
    kept.kept(st.checkbox, "Only for games that do not state their own rules", key=_KEEP_STATED)
    st.button("Go back to the rules as read", on_click=rules_editor.reset, args=(RULES,))
    with st.container(horizontal=True):
        choose = partial(kept.kept, st.selectbox, width=220)
        for name, (label, words) in choices.items():
            is_fixed = name == "format" and bool(files.profiles.in_use)
            choose(label, words, 0, words.__getitem__, key=f"reading-{name}", disabled=is_fixed)
        hints = {"columns": "card=Karte, player=Spieler", "encoding": "Such as cp1251"}
        for name, label in (("columns", "A table's columns"), ("encoding", "The text's encoding")):
            key = f"reading-{name}"
            kept.kept(st.text_input, label, key=key, placeholder=hints[name], live=False, width=220)
