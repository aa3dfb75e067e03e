"""A program that never resets its flag for broken hearts, and so obeys it only in hand 1."""

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.explain.diagnosis.evidence import Cause, Evidence, with_code
from hearts_events.rules.cards import BIT, HEARTS

STAY_BROKEN = Cause("hearts-stay-broken")
_HANDS_FOR_A_PATTERN = 2
# Early leads in fewer hands than one in this many are a player's slips.
_RAREST = 8


def examine_early_leads(game: AuditedGame, evidence: Evidence) -> None:
    played = [n for n, e in enumerate(game.entries, start=1) if e.is_passed or e.log.plays]
    if not played:
        return
    leads = with_code(game.findings, "early-point-lead")
    leads = [found for found in leads if BIT[found.card or "??"] & HEARTS]
    in_first_hand = any(found.hand == played[0] for found in leads)
    if not evidence.hands_played:
        evidence.opens_with_an_early_lead, evidence.players = in_first_hand, game.record.players
    evidence.hands_played += len(played)
    # Games of one hand may be the hands of one run, and share its flag.
    if in_first_hand and played[1:]:
        evidence.contradicted.add(STAY_BROKEN)
    # Other early leads have a likelier reason, such as that the queen breaks hearts.
    unprovoked = {found.hand for found in leads if "hearts_lead" in (found.legal_if or {})}
    evidence.hands_with_early_leads += len(unprovoked)
    evidence.suspect(STAY_BROKEN, game, leads)


def leads_early_from_the_start(evidence: Evidence) -> bool:
    return evidence.opens_with_an_early_lead or STAY_BROKEN in evidence.contradicted


def leads_early_often(evidence: Evidence) -> bool:
    return evidence.hands_with_early_leads >= max(
        _HANDS_FOR_A_PATTERN, evidence.hands_played / _RAREST
    )
