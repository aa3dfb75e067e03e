"""A game as a CSV sheet of its official points."""

import csv
import io

from hearts_events.auditing.passes import adjudicate
from hearts_events.events.game import Game
from hearts_events.wording import spreadsheet_text
from hearts_events.writing.export import Export, lossy


def write(game: Game) -> Export:
    judged = adjudicate(game)
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(["Hand", *map(spreadsheet_text, judged.record.players)])
    for entry in judged.counted:
        rows.writerow([entry.log.number, *(entry.ruled.points or "?" * len(game.players))])
    warning = "this is a sheet of official points, with no cards, rules or decisions"
    return Export(out.getvalue(), [lossy(warning)])
