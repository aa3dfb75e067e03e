"""Disputed scores: a hand explained, and a player's own account set beside the game."""

import re

from hearts_events.analysis.dispute import Dispute as Dispute
from hearts_events.analysis.dispute import compare_hands, compare_totals
from hearts_events.analysis.explanation import explain_hand
from hearts_events.api.deciding import parse_row
from hearts_events.api.games import read_all
from hearts_events.auditing.audited_game import AuditedGame, adjudicate
from hearts_events.errors import RefusedError
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.inputs import Source
from hearts_events.game.ending import subtracted
from hearts_events.views.moments import hand_numbered
from hearts_events.wording import count


def explanation_of(game: AuditedGame, hand: int) -> list[str]:
    """How a hand came to its score, a sentence a step."""
    return explain_hand(game, hand_numbered(game, hand))


def is_typed_totals(text: str) -> bool:
    return bool(re.fullmatch(r"[-−+\d\s,;/|\[\]()]+", text))


def against_totals(game: AuditedGame, text: str, scores: str | None = None) -> Dispute:
    """One row of final totals, or a row for each hand, parted by `;` or new lines."""
    seats = game.record.rules.players
    words = re.findall(r"[-−+]?\d+|-", text)
    if not words or len(words) % seats:
        raise RefusedError(f"give {seats} totals, or {seats} for each hand; there are {len(words)}")
    rows = [
        parse_row(" ".join(words[at : at + seats]), seats) for at in range(0, len(words), seats)
    ]
    if scores == "points":
        return compare_hands(game, rows)
    if len(rows) == 1 and len(game.entries) > 1:
        return compare_totals(game, rows[0])
    return compare_hands(game, list(map(subtracted, rows, [(0,) * seats, *rows])))


def against_sheet(game: AuditedGame, sheet: Source, scores: str | None = None) -> Dispute:
    """Columns are matched by name if the names are the same, and otherwise by seat."""
    games = list(read_all([sheet], ReadOptions(rules=game.record.rules.name, scores=scores)))
    if len(games) != 1:
        raise RefusedError(f"the sheet holds {count(len(games), 'game')}; give just the one")
    theirs = [name.casefold() for name in games[0].players]
    ours = [name.casefold() for name in game.record.players]
    by_name = set(theirs) == set(ours) and len(set(ours)) == len(ours)
    order = [theirs.index(name) for name in ours] if by_name else range(len(ours))
    rows = [entry.reported.points for entry in adjudicate(games[0]).entries]
    return compare_hands(game, [row and tuple(row[seat] for seat in order) for row in rows])
