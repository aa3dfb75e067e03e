"""Users' text stays text. Streamlit reads most strings as Markdown, and fetches images in them."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import streamlit as st

from hearts_events.advice import Message, without_advice
from hearts_events.errors import HeartsError
from hearts_events.views.verdict import Finding, legal_if
from hearts_events.wording import count, sentence

from ..shell import kept
from .paging import paged

VERDICTS = {
    "under-way": "▸ Under way",
    "clean": "✓ All correct",
    "partial": "◐ Partly checked",
    "faulty": "✕ Has problems",
}


def literal(text: str) -> str:
    """For a widget's label: marks are escaped, so that none is Markdown.

    A screen reader says the escapes, so a hyphen or an apostrophe within a word is left alone.
    """
    return re.sub(r"(?!\b['-]\b)[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


def safe(text: object) -> str:
    """Escaped HTML, with the red suits in red."""
    return re.sub("[♥♦]", r'<span class="he-red">\g<0></span>', escape(str(text)))


def plain(message: Message | Exception) -> str:
    """As a sentence, and with no advice about the command line."""
    said = message.message if isinstance(message, HeartsError) else message
    return sentence(str(said) if isinstance(said, Exception) else without_advice(said))


def heading(title: str, subtitle: str = "") -> None:
    st.html(f'<h1 class="he-title">{safe(title)}</h1><p class="he-quiet">{safe(subtitle)}</p>')


def notice(message: str, kind: str = "info") -> None:
    role = "alert" if kind == "bad" else "status"
    st.html(f'<p class="he-notice he-{kind}" role="{role}">{safe(message)}</p>')


def problem(error: str | Exception) -> None:
    notice(plain(error) if isinstance(error, Exception) else error, "bad")


def item(main: str, *quiet: str | None, bold: bool = False, more: str = "") -> None:
    """A line with smaller ones under it. `more` is HTML."""
    first = f"<b>{safe(main)}</b>" if bold else safe(main)
    rest = "".join(f'<div class="he-quiet">{safe(each)}</div>' for each in quiet if each)
    st.html(f'<div class="he-finding">{first}{rest}{more}</div>')


def filters_are_on(said: str, keys: str) -> None:
    """Filters are kept, so each list says when it has any. `keys` begins their widgets' keys."""
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(said)
        st.button("Clear the filters", key=f"clear-{keys}", on_click=kept.forget, args=(keys,))


def details(*facts: object) -> str:
    """HTML for what only a programmer needs, folded away."""
    listed = safe(" · ".join(str(fact) for fact in facts if fact))
    return f'<details class="he-details"><summary>Details</summary>{listed}</details>'


def lines(items: Iterable[str]) -> None:
    st.html('<ul class="he-list">' + "".join(f"<li>{safe(item)}</li>" for item in items) + "</ul>")


def many_lines(items: Sequence[str], key: str) -> None:
    with paged(items, 20, key) as shown:
        lines(shown)


class Link(NamedTuple):
    """A table's cell that leads to a page of the dashboard."""

    label: str
    address: str


def _cell(cell: object) -> str:
    if isinstance(cell, Link):
        return f'<td class="he-name"><a href="{escape(cell.address)}">{safe(cell.label)}</a></td>'
    return f"<td>{safe(cell)}</td>"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: bool = False) -> None:
    head = "".join(f"<th>{safe(each)}</th>" for each in headings)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    kind = "he-table he-numbers" if numeric else "he-table"
    st.html(scrolling(f'<table class="{kind}"><tr>{head}</tr>{body}</table>', ", ".join(headings)))


def scrolling(html: str, name: str, kind: str = "") -> str:
    """HTML for what may be wider than the screen. The keyboard can scroll it too."""
    return (
        f'<div class="he-scroll {kind}" tabindex="0" role="region" aria-label="{escape(name)}">'
        f"{html}</div>"
    )


def game(
    title: str, verdict: str, result: str, facts: Iterable[str | None], rulings: int = 0
) -> None:
    badge = f'<span class="he-badge he-{verdict}">{VERDICTS[verdict]}</span>'
    badge += f' <span class="he-badge he-info">§ {count(rulings, "ruling")}</span>' * bool(rulings)
    st.html(
        f'<div class="he-game"><b>{safe(title)}</b> {badge}<div>{safe(result)}</div>'
        f'<div class="he-quiet">{safe(" · ".join(filter(None, facts)))}</div></div>'
    )


def finding(found: Finding, game: str | None = None, source_line: str | None = None) -> None:
    place = f"{found.source}, line {found.line}" if found.line else None
    quoted = f'<pre class="he-source">{escape(source_line)}</pre>' if source_line else ""
    item(
        sentence(found.message),
        " · ".join(filter(None, [game, place, "ruled on" * found.ruled])),
        legal_if(found) and game and f"{legal_if(found)}.",
        bold=True,
        more=quoted + details(found.code, f"seq {found.address}", f"key {found.key}"),
    )
