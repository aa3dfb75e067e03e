"""Signs that a profile or a choice of columns has turned a log into nonsense."""

from itertools import pairwise

from hearts_events.analysis.diagnosis.evidence import Cause, Evidence, with_code
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.checks.scores import agrees
from hearts_events.auditing.ledger import HandResult
from hearts_events.formats.registry import FORMATS
from hearts_events.rules.cards import pretty
from hearts_events.wording import listing

MISREAD = Cause("probably-misread")
# One slip can leave a few findings in its hand, but not this many, and not in this many hands.
_MANY_SIGNS, _MANY_HANDS = 8, 3


def is_read_as_told(format_name: str) -> bool:
    """Whether the user's profile or columns may have decided what the log means."""
    return format_name == "plays-table" or format_name not in FORMATS


def examine_reading(game: AuditedGame, evidence: Evidence) -> None:
    if not is_read_as_told(game.record.game.format):
        return
    for entry in game.entries:
        if entry.log.plays:
            evidence.first_trick = evidence.first_trick or _first_trick(game, entry)
            evidence.hands_read_as_told += 1
            signs = _signs_of_nonsense(entry) if entry.findings else 0
            evidence.nonsense_hands += bool(signs)
            evidence.nonsense_signs += signs
    evidence.suspect(MISREAD, game, game.findings)


def is_nonsense(evidence: Evidence) -> bool:
    many = evidence.nonsense_hands >= _MANY_HANDS or evidence.nonsense_signs >= _MANY_SIGNS
    return many and evidence.nonsense_hands > evidence.hands_read_as_told / 2


def _signs_of_nonsense(entry: HandResult) -> int:
    findings = entry.findings
    # A deal that is a card short, or of another size, is how a program goes wrong.
    deals = [f for f in with_code(findings, "bad-deal") if len(f.evidence) != 1 and not f.legal_if]
    signs = len(deals) + len(with_code(findings, "duplicate-card", "card-not-held"))
    if out_of_turn := len(with_code(findings, "out-of-turn")):
        signs += out_of_turn if entry.hand.impossible or _out_of_step(entry) else 0
    # One seat's revokes are that player's, and a score that agrees vouches for the reading.
    revokers = [found.seat for found in with_code(findings, "revoke")]
    said = entry.reported.points
    vouched_for = entry.score and said and None not in said and agrees(said, entry.score.points)
    return signs + (len(revokers) if len(set(revokers)) > 1 and not vouched_for else 0)


def _out_of_step(entry: HandResult) -> bool:
    """Within tricks, and more than once. The wrong seat leading is a program's own slip."""
    seats = entry.log.record.rules.players
    orders = ([seat or 0 for seat, _ in trick.plays] for trick in entry.hand.tricks)
    return sum(any((b - a) % seats != 1 for a, b in pairwise(order)) for order in orders) > 1


def _first_trick(game: AuditedGame, entry: HandResult) -> str:
    record, log, tricks = game.record, entry.log, entry.hand.tricks
    plays = tricks[0].plays if tricks else log.plays[: record.rules.players]
    lines = map(record.line, log.play_indexes)
    trick = listing(
        f"{record.name(seat)} played {pretty(card)}" + (f" (line {line})" if line else "")
        for (seat, card), line in zip(plays, lines, strict=False)
    )
    source = f" of {record.game.source}" if record.game.source else ""
    return f"The first trick{source} was read as: {trick}"
