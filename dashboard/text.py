"""Users' text stays text. Streamlit reads most strings as Markdown, and fetches images in them."""

import re
from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from hearts_events.views.verdict import Finding, legal_if

_SIGNS = {"clean": "✓", "partial": "◐", "faulty": "✕"}
_FLAG = r"(?<!\S)--(?:all|cell|column|encoding|format|layout|row|rules|scores)\b"
# From the clause or sentence that names a flag to the end, but for a bracket that it closes.
_ADVICE = re.compile(rf"[;.] (?:(?![;.] ).)*?{_FLAG}(?:[^()]*(?=\)$)|.*)")


def label(text: str) -> str:
    """For a widget's label: letters, digits and spaces only, so that none of it is Markdown."""
    return re.sub(r"[^\w ]|_", " ", text).strip()[:30] or "Player"


def safe(text: object) -> str:
    """Escaped HTML, with the red suits in red."""
    return re.sub("[♥♦]", r'<span class="he-red">\g<0></span>', escape(str(text)))


def without_flags(note: str) -> str:
    """A note's advice about the command line is of no use here."""
    return _ADVICE.sub("", note)


def heading(title: str, subtitle: str = "") -> None:
    st.html(f'<h1 class="he-title">{safe(title)}</h1><p class="he-quiet">{safe(subtitle)}</p>')


def notice(message: str, kind: str = "info") -> None:
    role = "alert" if kind == "bad" else "status"
    st.html(f'<p class="he-notice he-{kind}" role="{role}">{safe(message)}</p>')


def sentence(error: object) -> str:
    message = re.sub(r"; see `games`$", "", str(error))
    return message[:1].upper() + message[1:] if isinstance(error, Exception) else message


def problem(error: object) -> None:
    notice(sentence(error), "bad")


def lines(items: Iterable[str]) -> None:
    st.html('<ul class="he-list">' + "".join(f"<li>{safe(item)}</li>" for item in items) + "</ul>")


def badge(verdict: str) -> str:
    return f'<span class="he-badge he-{verdict}">{_SIGNS[verdict]} {verdict}</span>'


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: bool = False) -> None:
    head = "".join(f"<th>{safe(each)}</th>" for each in headings)
    body = "".join(f"<tr>{''.join(f'<td>{safe(cell)}</td>' for cell in row)}</tr>" for row in rows)
    kind = "he-table he-numbers" if numeric else "he-table"
    st.html(f'<div class="he-scroll"><table class="{kind}"><tr>{head}</tr>{body}</table></div>')


def game(title: str, verdict: str, scores: str, facts: Iterable[str | None]) -> None:
    st.html(
        f'<div class="he-game"><b>{safe(title)}</b> {badge(verdict)}<div>{safe(scores)}</div>'
        f'<div class="he-quiet">{safe(" · ".join(filter(None, facts)))}</div></div>'
    )


def finding(found: Finding, source_line: str | None = None) -> None:
    notes = [
        f"{found.source}, line {found.line}" if found.line else f"seq {found.address}",
        legal_if(found),
        "ruled on" if found.ruled else "",
    ]
    quoted = f'<pre class="he-source">{escape(source_line)}</pre>' if source_line else ""
    st.html(
        f'<div class="he-finding"><b>{found.code}</b> {safe(found.message)}'
        f'<div class="he-quiet">{safe(" · ".join(filter(None, notes)))}</div>{quoted}</div>'
    )


def page_of(total: int, size: int, key: str) -> int:
    """Draws the pager if one is needed, and gives the offset of the page."""
    pages = -(-total // size)
    if pages < 2:
        return 0
    page = st.number_input(f"Page (of {pages:,})", 1, pages, key=f"{key}-{pages}", width=160)
    return (int(page) - 1) * size
