"""The score table, and the chart of running totals."""

import textwrap

import streamlit as st

from hearts_events.views.pages.score_html import scores_for_any_screen
from hearts_events.views.score_table import score_table
from hearts_events.views.verdict import GameReport
from hearts_events.wording import column_names

from .paging import paged

_HANDS_A_PAGE = 25
_LEGEND_LETTERS = 32  # What fits across a phone.
_LEGEND_LINE_HEIGHT = 26
_DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 5], [13, 3]]


def scores_table(report: GameReport) -> None:
    table = score_table(report)
    with paged(table.rows, _HANDS_A_PAGE, f"hands-{report.id}") as rows:
        st.html(scores_for_any_screen(table._replace(rows=list(rows))))


def totals_chart(report: GameReport) -> None:
    sides = column_names(report.players, len(report.teams) or len(report.players))
    hands = {
        hand.number: totals
        for hand in report.hands
        if hand.counted and (totals := hand.team_totals_after or hand.totals_after)
    }
    if not hands:
        return
    twins = len(set(sides)) < len(sides)
    names = [f"{name} ({side + 1})" if twins else name for side, name in enumerate(sides)]
    names = [textwrap.fill(name, _LEGEND_LETTERS) for name in names]
    columns = 1 if max(map(len, names)) > _LEGEND_LETTERS // 3 else 2
    lines = sum(len(name.splitlines()) for name in names) // columns
    values = [
        {"Hand": number, "Player": name, "Total": total}
        for number, totals in ({0: [0] * len(names)} | hands).items()
        for name, total in zip(names, totals, strict=True)
    ]
    player = {
        "field": "Player",
        "sort": names,
        "legend": {
            "orient": "bottom",
            "title": None,
            "symbolSize": 700,
            "columns": columns,
            "labelLimit": 0,
            "labelExpr": r"split(datum.label, '\n')",
        },
    }
    spec = {
        "mark": {"type": "line", "tooltip": True, "strokeWidth": 2.5},
        "height": 320 + _LEGEND_LINE_HEIGHT * lines,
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
