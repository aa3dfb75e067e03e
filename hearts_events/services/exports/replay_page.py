"""A replay in one HTML file, which needs no server and makes no request."""

import re
from base64 import b64encode
from functools import cache
from importlib.resources import files

from hearts_events.explain.explaining import explained_report
from hearts_events.services.exports.report_page import render_page
from hearts_events.services.table.reviewing import Review
from hearts_events.views import verdict
from hearts_events.views.pages import score_html
from hearts_events.views.replay.replay_data import replay_data
from hearts_events.views.replay.review import ReviewSoFar
from hearts_events.views.score_table import score_table

_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')
# A hand takes about 40 kB in each view, so a long game has only the view of all hands.
MOST_HANDS_WITH_VIEWS = 25


def replay_page(review: Review) -> str:
    """The page has as much of the review as has been made."""
    judged, reviewed = review.game, ReviewSoFar(review.hands)
    record, report = judged.record, explained_report(judged)
    numbers = range(1, len(judged.entries) + 1)
    has_cards = any(entry.log.plays or any(entry.hand.deal.held) for entry in judged.entries)
    seats = range(len(record.players) * (len(numbers) <= MOST_HANDS_WITH_VIEWS))
    viewers = (None, *seats) if has_cards else ()
    views = [replay_data(judged, numbers, seat, reviewed) for seat in viewers]
    return render_page(
        "replay.html",
        report=report,
        views=views,
        words=verdict,
        scores=score_html.scores_for_any_screen(score_table(report)),
        style=_asset("cards.css") + _asset("table.css") + _asset("chances.css"),
        score_style=score_html.STYLE,
        modules=_modules("offline.js"),
    )


@cache
def _modules(name: str) -> dict[str, str]:
    """The import map of a module and of all that it imports, each as a `data:` URL."""
    source = _asset(name)
    # Nothing can be relative to a `data:` URL, so "./cards.js" becomes the map's "cards.js".
    encoded = b64encode(_IMPORT.sub(r'from "\1"', source).encode()).decode()
    modules = {name: f"data:text/javascript;base64,{encoded}"}
    for imported in _IMPORT.findall(source):
        modules |= _modules(imported)
    return modules


def _asset(name: str) -> str:
    return (files("hearts_events.dashboard") / "browser" / name).read_text(encoding="utf-8")
