"""Standings to pass on: for a spreadsheet, and as a page to print."""

import csv
import io

from hearts_events.advice import without_advice
from hearts_events.services.exports.report_page import render_page
from hearts_events.services.keeping.store import Search, Store, find_games
from hearts_events.services.league.standings import Standings
from hearts_events.views import standings as words
from hearts_events.wording import printable, spreadsheet_text


def _values(standings: Standings, sort: str) -> list[list[object]]:
    players = words.sorted_by(standings.table.players, sort)
    return [[getattr(player, column) for column in words.HEADINGS] for player in players]


def as_csv(standings: Standings, sort: str) -> str:
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(words.HEADINGS.values())
    for row in _values(standings, sort):
        rows.writerow(spreadsheet_text(each) if isinstance(each, str) else each for each in row)
    return out.getvalue()


def as_xlsx(standings: Standings, sort: str) -> bytes:
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Standings", "A2"
    sheet.append(list(words.HEADINGS.values()))
    for row in _values(standings, sort):
        sheet.append([printable(each) if isinstance(each, str) else each for each in row])
    for column in sheet.columns:
        sheet.column_dimensions[column[0].coordinate[0]].width = 14
    for name in sheet["B"]:
        name.data_type, name.number_format = "s", "@"  # Or a name such as =1+1 is a formula.
    book.save(out)
    return out.getvalue()


def evenings_of(standings: Standings) -> list[str]:
    """The latest first."""
    return sorted({game.played_on for game in standings.results if game.played_on}, reverse=True)


def as_page(standings: Standings, store: Store | None) -> str:
    """With a store, the page begins with the last evening's results."""
    evening = next(iter(evenings_of(standings)), None)
    counted = {game.id for game in standings.results if game.played_on == evening}
    listed = Search(since=evening, until=evening, archived=True)
    games = find_games(store, listed)[0][::-1] if store and evening else []
    return render_page(
        "standings.html",
        evening=evening,
        games=[game for game in games if game.id in counted],
        season=standings.season,
        counting=words.counting_in_words(standings.club),
        table=standings.table,
        notes=list(map(without_advice, standings.notes)),
        comparisons=standings.comparisons,
        words=words,
    )
