"""A game as a CSV sheet of its official points."""

import csv
import io

from hearts_events.auditing.passes import adjudicate
from hearts_events.events.game import Game
from hearts_events.wording import listing, spreadsheet_text
from hearts_events.writing.export import Export, lossy


def write(game: Game) -> Export:
    judged = adjudicate(game)
    out = io.StringIO()
    rows = csv.writer(out, lineterminator="\n")
    names = judged.record.players
    shared = [
        seat for seat, name in enumerate(judged.record.in_hand(1).players) if name != names[seat]
    ]
    rows.writerow(["Hand", *map(spreadsheet_text, names), *["Played by"] * bool(shared)])
    for entry in judged.counted:
        who = spreadsheet_text(listing(entry.log.record.name(seat) for seat in shared))
        points = entry.ruled.points or "?" * len(names)
        rows.writerow([entry.log.number, *points, *[who] * bool(shared)])
    warning = "this is a sheet of official points, with no cards, rules or decisions"
    return Export(out.getvalue(), [lossy(warning)])
