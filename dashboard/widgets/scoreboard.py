"""The score table, and the chart of running totals."""

import streamlit as st

from hearts_events.views.pages.score_html import scores_html
from hearts_events.views.score_table import score_table
from hearts_events.views.verdict import GameReport
from hearts_events.wording import column_names

from .paging import paged

_HANDS_A_PAGE = 25
_DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [4, 5], [13, 3]]


def scores_table(report: GameReport) -> None:
    table = score_table(report)
    with paged(table.rows, _HANDS_A_PAGE, f"hands-{report.id}") as rows:
        # Drawn for two widths, of which the style sheet shows the one that fits.
        forms = (
            f'<div class="he-{name}">{scores_html(table._replace(rows=list(rows)), room)}</div>'
            for name, room in (("roomy", 54), ("tight", 30))
        )
        st.html(
            f'<div class="he-scores" data-columns="{len(table.headings)}">{"".join(forms)}</div>'
        )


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
    values = [
        {"Hand": number, "Player": name, "Total": total}
        for number, totals in ({0: [0] * len(names)} | hands).items()
        for name, total in zip(names, totals, strict=True)
    ]
    player = {
        "field": "Player",
        "sort": names,
        "legend": {"orient": "bottom", "title": None, "symbolSize": 700, "columns": 2},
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
