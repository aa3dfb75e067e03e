"""Getting each table's score pad onto a phone."""

import os
import shlex
import subprocess
import sys
from html import escape
from pathlib import Path
from shutil import which

import streamlit as st

from hearts_events.services.evening.codes import TableCode, code_of, page_to_print
from hearts_events.services.evening.tables import Table
from hearts_events.services.keeping.store import Store

from ...shell import navigation
from ...widgets import text
from .. import keys


def how_to_start() -> None:
    if keys.are_managed_here():
        return
    text.notice(
        "Phones cannot reach this dashboard, as it listens only on this computer. Stop it with "
        "Ctrl-C, run the command below, and open the director's link that it prints. Your tables "
        "are kept, and each then gets a QR code. The phones must be on this computer's network."
    )
    words = [*_program(), "dashboard", "--address", "0.0.0.0", "--db", str(Store().path.resolve())]
    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    st.code(command, language=None, wrap_lines=True)


def _program() -> list[str]:
    """After `make run`, the command is not on the PATH."""
    found = which("hearts-events")
    is_ours = found and Path(found).parent == Path(sys.executable).parent
    return ["hearts-events"] if is_ours else [sys.executable, "-m", "hearts_events"]


def codes(playing: list[Table]) -> None:
    if keys.are_managed_here():
        with st.expander("QR codes for the scorers", not all(each.has_begun for each in playing)):
            made = [code_of(Store(), table) for table in playing]
            text.item("", "Whoever scans a code can keep that table's score.")
            st.html(f'<div class="he-codes">{"".join(map(_card, made))}</div>')
            page = page_to_print(made)
            st.download_button("Download a page to print", page, "tables.html", on_click="ignore")
    with st.expander("Keep a table's score here"), st.container(horizontal=True):
        for table in playing:
            navigation.link("record", f"{text.literal(table.title)} →", game=table.id)


def _card(code: TableCode) -> str:
    # Not a link: following it would swap the director's key for the scorer's.
    return (
        f"<figure><b>{text.safe(code.title)}</b>"
        f'<img src="{code.picture}" alt="QR code for {escape(code.title)}">'
        f"<figcaption>{text.safe(', '.join(code.players))}"
        f'<details class="he-details"><summary>Its link</summary>{escape(code.link)}</details>'
        "</figcaption></figure>"
    )
