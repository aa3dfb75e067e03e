"""The three scores side by side, and the chart of running totals."""

from collections.abc import Sequence
from itertools import accumulate

import streamlit as st

from hearts_events.views.verdict import GameReport

from .text import page_of, safe

_HANDS_A_PAGE = 25
_DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 5], [13, 3]]
_KINDS = ("Official", "Reported", "Computed")
Row = Sequence[int | None] | None


def _cells(row: Row, official: Row, seats: int) -> str:
    cells = []
    for seat in range(seats):
        points = row[seat] if row else None
        differs = points is not None and official is not None and points != official[seat]
        kind = " ".join(["he-first"] * (seat == 0) + ["he-differs"] * differs)
        shown = "–" if points is None else f"{'≠ ' * differs}{points}"
        cells.append(f'<td class="{kind}">{shown}</td>')
    return "".join(cells)


def score_table(report: GameReport) -> None:
    seats = len(report.players)
    faulty = {finding.hand for finding in report.findings}

    def row(name: str, kind: str, official: Row, *others: Row) -> str:
        cells = "".join(_cells(each, official, seats) for each in (official, *others))
        return f'<tr class="{kind}"><th>{name}</th>{cells}</tr>'

    start = page_of(len(report.hands), _HANDS_A_PAGE, "hands")
    rows = [
        row(
            f"{hand.number}{' ✕' * (hand.number in faulty)}{' §' * (hand.basis == 'ruling')}",
            "" if hand.counted else "he-uncounted",
            hand.official,
            hand.reported,
            hand.computed,
        )
        for hand in report.hands[start : start + _HANDS_A_PAGE]
    ]
    totals = report.totals
    rows.append(row("Total", "he-total", totals.official, totals.reported, totals.computed))
    kinds = "".join(
        f'<th class="he-first he-kind" colspan="{seats}">{kind}</th>' for kind in _KINDS
    )
    names = "".join(
        f'<th class="{"" if seat else "he-first"}">{safe(name)}</th>'
        for seat, name in enumerate(report.players)
    )
    st.html(
        f'<div class="he-scroll"><table class="he-table he-numbers"><tr><th></th>{kinds}</tr>'
        f"<tr><th>Hand</th>{names * len(_KINDS)}</tr>{''.join(rows)}</table></div>"
        '<p class="he-quiet">≠ differs from official · ✕ has a finding · § ruled on · '
        "a struck row is not counted</p>"
    )


def totals_chart(report: GameReport) -> None:
    hands = [
        (hand.number, hand.official) for hand in report.hands if hand.official and hand.counted
    ]
    if not hands:
        return
    twins = len(set(report.players)) < len(report.players)
    names = [f"{name} ({seat})" if twins else name for seat, name in enumerate(report.players)]
    values = [
        {"Hand": number, "Player": name, "Total": total}
        for seat, name in enumerate(names)
        for number, total in zip(
            [0, *(number for number, _ in hands)],
            accumulate((points[seat] for _, points in hands), initial=0),
            strict=True,
        )
    ]
    player = {
        "field": "Player",
        "sort": names,
        "legend": {"orient": "bottom", "title": None, "symbolSize": 700},
    }
    spec = {
        "mark": {"type": "line", "tooltip": True, "strokeWidth": 2.5},
        "height": 330,
        "encoding": {
            "x": {
                "field": "Hand",
                "type": "quantitative",
                "axis": {"tickMinStep": 1, "format": "d"},
            },
            "y": {"field": "Total", "type": "quantitative", "title": "Official total"},
            "color": player | {"scale": {"scheme": "tableau10"}},
            "strokeDash": player | {"scale": {"range": _DASHES}},
        },
    }
    st.vega_lite_chart(values, spec)
