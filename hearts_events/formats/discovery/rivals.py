"""Formats that are known only by their shape give way to discovery where it has better evidence."""

from hearts_events.errors import FormatError
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.building.games import ReadGame
from hearts_events.formats.discovery.evidence import weigh
from hearts_events.formats.discovery.plays_table import TableOfPlays, read_table
from hearts_events.formats.discovery.proposal import Proposal
from hearts_events.formats.discovery.search import NotDiscovered, propose, start_of
from hearts_events.formats.files.document import Document

_TABLE_SAMPLE = 150_000


def _proposed(document: Document, options: ReadOptions) -> Proposal | NotDiscovered:
    try:
        return propose(document, options.rules)
    except NotDiscovered as error:
        return error


def outweighs_a_sheet(document: Document, options: ReadOptions) -> bool:
    """Whether the numbers, or the words between them, are plays."""
    found = _proposed(document, options)
    return isinstance(found, Proposal) or found.cards > 200


def outweighs_a_table(document: Document, options: ReadOptions) -> bool:
    """Whether the headings lead to nonsense, or leave out rows that give scores or winners."""
    try:
        table = read_table(start_of(document, _TABLE_SAMPLE), options)
    except FormatError:
        table = TableOfPlays([], [], False)
    games: list[ReadGame] = [entry[0] for entry in table.games if isinstance(entry, tuple)]
    seen = weigh(games)
    # Cards that come again and again are offers or reprints, whatever the headings say.
    is_repetitive = seen.plays > 100 and seen.repeats > seen.plays / 5
    is_nonsense = not games or is_repetitive or seen.revokes > 4 * seen.hands
    is_nonsense |= not seen.is_orderly and seen.hands > 2
    if not is_nonsense and not table.skips_rows:
        return False
    found = _proposed(document, options)
    if not isinstance(found, Proposal):
        return is_repetitive
    has_winners = any(t.winner is not None for g in games for h in g.hands for t in h.tricks)
    reads_more = found.of_kind("scores") or (found.of_kind("trick_winner") and not has_winners)
    rival = found.evidence
    is_better = rival.flawless > 0.8 * rival.hands and rival.revokes <= rival.hands
    return is_better if is_nonsense else bool(reads_more)
