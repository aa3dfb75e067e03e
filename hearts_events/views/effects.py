"""What a decision changed, in words."""

from collections.abc import Sequence

from hearts_events.auditing.admission import Change
from hearts_events.wording import listing, numbers


def effects(change: Change) -> list[str]:
    """What a decision changes, a sentence a thing."""
    before, after = change.before, change.after
    said = []
    if before.rules_name != after.rules_name:
        said.append(f"Rules: {before.rules_name} -> {after.rules_name}")
    old_hands = {hand.address: hand for hand in before.hands}
    for hand in after.hands:
        old = old_hands.pop(hand.address, None)
        if old is None:
            said.append(f"Hand {hand.number} is new")
            continue
        if old.official != hand.official:
            said.append(f"Hand {hand.number}: {_row(old.official)} -> {_row(hand.official)}")
        if old.counted != hand.counted:
            said.append(f"Hand {hand.number} {'now' if hand.counted else 'no longer'} counts")
    said += [f"Hand {hand.number} is gone" for hand in old_hands.values()]
    if before.totals.official != after.totals.official:
        said.append(f"Totals: {_row(before.totals.official)} -> {_row(after.totals.official)}")
    if before.winners != after.winners:
        was, now = (
            listing(r.players[s] for s in r.winners) or "nobody yet" for r in (before, after)
        )
        said.append(f"Winner: {was} -> {now}")
    old_findings = {found.key: found for found in before.findings}
    for found in after.findings:
        known = old_findings.pop(found.key, None)
        if known is None:
            said.append(f"New finding: {found.code}: {found.message}")
        elif known.ruled != found.ruled:
            said.append(f"{'Ruled on' if found.ruled else 'Open again'}: {found.key}")
    said += [f"Cleared: {found.code}: {found.message}" for found in old_findings.values()]
    for old_decision, decision in zip(before.decisions, after.decisions, strict=False):
        if old_decision.status != decision.status:
            said.append(f"The decision at seq {decision.seq} is now {decision.status}")
    if before.archived != after.archived:
        said.append(f"The game is {'hidden from' if after.archived else 'back in'} the list")
    return said or ["No score or finding changes"]


def _row(row: Sequence[int] | None) -> str:
    return numbers(row) if row else "unknown"
