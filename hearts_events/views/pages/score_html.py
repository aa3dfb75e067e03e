"""The score table as HTML, for the dashboard and for the pages that it prints."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from hearts_events.views.names import short_names
from hearts_events.views.score_table import ScoreCell, ScoreRow, ScoreTable
from hearts_events.wording import numbers

STYLE = (files(__package__) / "scores.css").read_text(encoding="utf-8")


def scores_for_any_screen(table: ScoreTable) -> str:
    """Drawn for three widths, of which the style sheet shows the one that fits."""
    forms = (
        f'<div class="he-{name}">{_scores(table, room)}</div>'
        for name, room in (("wide", 70), ("roomy", 54), ("tight", 30))
    )
    return f'<div class="he-scores" data-columns="{len(table.headings)}">{"".join(forms)}</div>'


def _scores(table: ScoreTable, room: int) -> str:
    """`room` is how many letters fit across it. Names are cut only if a word would not fit."""
    width = max(4, room // max(1, len(table.headings)))
    fits = all(len(word) <= width for name in table.headings for word in name.split())
    names = table.headings if fits else short_names(table.headings, width)
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
    totals = "".join(_cell(cell, "") for cell in table.totals)
    cut = [f"{a} is {b}." for a, b in zip(names, table.headings, strict=True) if a != b]
    return (
        f'<table class="scores"><thead><tr><th>Hand</th>{head}</tr></thead>'
        f"<tbody>{''.join(map(_row, table.rows))}</tbody>"
        f"<tfoot><tr><th>Total</th>{totals}</tr></tfoot></table>"
        f'<p class="scores-key">{escape(" ".join([*_key(table.rows), *cut]))}</p>'
    )


def _marks(row: ScoreRow) -> dict[str, str]:
    hand = row.hand
    marks = {
        "✕": row.faulty and "✕ has a problem.",
        "§": hand.basis == "ruling" and "§ was ruled on.",
        "☾": hand.shooter is not None and "☾ is a moon.",
        "↷": row.jumped and "↷ has a total that landed exactly, and jumped.",
    }
    return {mark: meaning for mark, meaning in marks.items() if meaning}


def _row(row: ScoreRow) -> str:
    kinds = " ".join(["faulty"] * row.faulty + ["uncounted"] * (not row.hand.counted))
    cells = "".join(_cell(cell, f" <small>{numbers([cell.total])}</small>") for cell in row.cells)
    return (
        f'<tr class="{kinds}"><th scope="row">{row.hand.number}'
        f" {''.join(_marks(row))}</th>{cells}</tr>"
    )


def _cell(cell: ScoreCell, total: str) -> str:
    others = [("written", cell.reported), ("cards", cell.computed)]
    if cell.reported == cell.computed:
        others = [("was", cell.reported)]
    differing = "".join(f"<i>{name} {n}</i>" for name, n in others if n is not None)
    return f"<td>{numbers([cell.official])}{total}{differing}</td>"


def _key(rows: Sequence[ScoreRow]) -> list[str]:
    meanings = dict.fromkeys(meaning for row in rows for meaning in _marks(row).values())
    struck = ["A struck row does not count."] * any(not row.hand.counted for row in rows)
    return ["The small figure is the total so far.", *meanings, *struck] if rows else []
