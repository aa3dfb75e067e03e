"""Disputed scores: a hand explained, and a player's own account set beside the game."""

import re
from os.path import exists

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import FormatError, RefusedError
from hearts_events.explain.disputes.account_matching import compare
from hearts_events.explain.disputes.dispute import Dispute as Dispute
from hearts_events.explain.disputes.explanation import explain_hand
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.score_sheet.accounts import Account, accounts_in
from hearts_events.reading.inputs import Input, Source, documents_in, identify
from hearts_events.services.logs.asking import without_guesses
from hearts_events.services.logs.games import read_all
from hearts_events.views.replay.moments import hand_numbered
from hearts_events.wording import count


def explanation_of(game: AuditedGame, hand: int) -> list[str]:
    """How a hand came to its score, a sentence a step."""
    return explain_hand(game, hand_numbered(game, hand))


def is_typed(text: str) -> bool:
    """Whether an argument is the scores themselves, and not the name of a file."""
    has_scores = re.search(r"(?:^|[\s,;:\[(])[-−+]?\d+(?:[-–—]-?\d+)*(?:$|[\s,;/|\])])", text)
    return bool(has_scores) and not re.search(r"\.[a-z]{2,6}$", text) and not exists(text)  # noqa: PTH110


def against_text(game: AuditedGame, text: str, scores: str | None = None) -> Dispute:
    """Points or totals, of every player or of one, with hands parted by `;` or new lines."""
    return against_sheet(
        game, Document("the player's scores", text.encode(errors="replace")), scores
    )


def against_sheet(game: AuditedGame, sheet: Source, scores: str | None = None) -> Dispute:
    """Columns are matched by name, and otherwise by seat."""
    rules = game.record.rules
    options = ReadOptions(rules=rules.name, scores=scores)
    document, *more = documents_in(sheet)
    if isinstance(document, Failure):
        raise FormatError(f"{document.source}: {document.message}")
    found = next(identify([document], options), None)
    if more or (isinstance(found, Input) and found.format not in ("score-sheet", "discovered")):
        return compare(game, [_logged(sheet, options)])
    return compare(game, accounts_in(document, options, {rules.players, len(rules.sides)}))


def _logged(log: Source, options: ReadOptions) -> Account:
    """The scores that a log in some other format reports."""
    games = list(without_guesses(read_all([log], options)))
    if len(games) != 1:
        raise RefusedError(f"the sheet holds {count(len(games), 'game')}; give just the one")
    entries = enumerate(adjudicate(games[0]).entries, start=1)
    rows = {number: entry.reported.points for number, entry in entries if entry.reported.points}
    if not rows:
        raise RefusedError("the log reports no score to compare")
    return Account(games[0].players[: len(next(iter(rows.values())))], "points", rows)
