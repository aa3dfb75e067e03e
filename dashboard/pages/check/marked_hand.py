"""A log's first hand with what was recognised marked in it, beside the tricks made of that."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

import streamlit as st

from hearts_events.services.logs.profiling import FirstHand, MarkedLine, ShownTrick
from hearts_events.views.cards import cards_text
from hearts_events.wording import count, printable

from ...widgets.text import safe, scrolling

_LONGEST_OPEN_STRETCH = 4
_KEY = (
    '<span class="he-mark-card">card</span> <span class="he-mark-seat">seat</span> '
    '<span class="he-mark-score">score</span> <span class="he-unused">not used</span>'
)


def show(hand: FirstHand) -> None:
    if not hand.lines:
        return
    title = "The first hand" if hand.tricks else "The start of the log"
    key = _KEY if any(line.is_used for line in hand.lines) else ""
    notes = ["Each value or row is shown as its fields."] * hand.shows_fields
    notes += [f"Shown as far as line {hand.lines[-1].line:,}."] * hand.is_cut_short
    # With no tricks, the lines that are not used are those that the profile has yet to describe.
    rows = _folded(hand.lines) if hand.tricks else map(_line, hand.lines)
    st.html(
        f'<div class="he-reading"><div><p class="he-caption"><b>{title}</b> {key}</p>'
        f'<div class="he-log" tabindex="0" role="region" aria-label="{title}">{"".join(rows)}</div>'
        f'<p class="he-quiet">{" ".join(notes)}</p></div>{_tricks(hand.tricks)}</div>'
    )


def _folded(lines: list[MarkedLine]) -> Iterator[str]:
    for is_used, run in groupby(lines, key=lambda line: line.is_used):
        rows = [_line(line) for line in run]
        if is_used or len(rows) <= _LONGEST_OPEN_STRETCH:
            yield from rows
        else:
            summary = f"<summary>{count(len(rows), 'line')} not used</summary>"
            yield f"<details>{summary}{''.join(rows)}</details>"


def _line(line: MarkedLine) -> str:
    parts = ((escape(printable(part.replace("\t", "  "))), mark) for part, mark in line.parts)
    marked = "".join(
        f'<span class="he-mark-{mark}" title="{mark}">{part}</span>' if mark and part else part
        for part, mark in parts
    )
    kind = "he-line" if line.is_used else "he-line he-unused"
    return (
        f'<div class="{kind}"><span class="he-number">{line.line}</span><span>{marked}</span></div>'
    )


def _tricks(tricks: list[ShownTrick]) -> str:
    if not tricks:
        return ""
    head = "".join(f"<th>{each}</th>" for each in ("Trick", "Line", "Leader", "Cards", "Winner"))
    rows = "".join(_trick(number, trick) for number, trick in enumerate(tricks, 1))
    table = scrolling(f'<table class="he-table he-tricks"><tr>{head}</tr>{rows}</table>', "Tricks")
    return f'<div><p class="he-caption"><b>The tricks made of it</b></p>{table}</div>'


def _trick(number: int, trick: ShownTrick) -> str:
    cards = " ".join(
        f'<span title="{escape(player)}">{safe(cards_text([card]))}</span>'
        for player, card in trick.plays
    )
    winner = safe(trick.winner or "not known")
    if trick.reported_winner not in (None, trick.winner):
        winner += f' <span class="he-differs">(the log says {safe(trick.reported_winner)})</span>'
    cells = (number, trick.line, safe(trick.leader or "not known"), cards, winner)
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
